"""Results one after another, as JSON lines, CSV or text. Every reader takes all three back."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardcapture.formats.keys import COUNT_KEYS
from cardcapture.formats.writing.games import keys_to_text, round_to_text, value_to_text

CATALOGUE_FORMATS = ("text", "json", "csv")

# A column holds the key of its name, or a part of a key that is an object.
_PARTS = {
    "difficulty": ("difficulty", "grade"),
    "score": ("difficulty", "score"),
    "cause": ("cause", "kind"),
    "cause_text": ("cause", "text"),
    **{f"lower_bound_{part}": ("lower_bound", part) for part in ("rounds", "retreats")},
    **{f"best_{part}": ("best", part) for part in ("rounds", "retreats", "optimal")},
    **{f"foresight_{part}": ("foresight", part) for part in ("won", "lost", "unknown", "low", "high")},
    **{f"no_peek_{part}": ("no_peek", part) for part in ("won", "played", "low", "high")},
}
#: Programs may find these columns by their position, so new ones are only ever added after them.
SEED_COLUMNS = ("seed", "rules", "verdict", *COUNT_KEYS, "optimal", "fair", "difficulty", "score", "format", "line")
ANSWER_COLUMNS = ("name", "shuffle", "lower_bound_rounds", "lower_bound_retreats", "nodes", "cause", "cause_text")
#: For games that are more than a seed.
TABLE_COLUMNS = (
    *("played", "phase", "reshuffles", "row", "hand", "discard", "lost", "buried"),
    *("enemy", "enemy_order", "draw", "draw_order", "random", "random_used", "exact"),
    *(column for column in _PARTS if column.startswith(("foresight", "no_peek"))),
)
_TEXT_KEYS = (
    *("date", "seed", "name", "rules", "shuffle", "verdict", "played_discard"),
    *(*COUNT_KEYS, "optimal", "fair", "difficulty", "level", "par", "best", "version", "format"),
)
_BETWEEN_ROUNDS = {"csv": " | ", "text": "\n  "}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'", " ")  # a reader of CSV may drop a leading space
_BLANK = re.compile(r'"<(\w+)>"|<(\w+)>')


@dataclass(frozen=True, slots=True)
class Catalogue:
    """A way to write results, which are given as their JSON keys. Each entry ends with a newline."""

    format: str
    columns: tuple[str, ...] = SEED_COLUMNS
    separators: tuple[str, str] = (",", ":")

    def header(self) -> str:
        """What goes before the first entry; it may be empty."""
        return _csv_row(self.columns) if self.format == "csv" else ""

    def entry(self, result: Mapping[str, Any]) -> str:
        if self.format != "json" and "line" in result:
            result = {**result, "line": _BETWEEN_ROUNDS[self.format].join(map(round_to_text, result["line"]))}
        return self._written(result)

    def entries(self, shared: Mapping[str, Any], varying: Mapping[str, Sequence[object]], lines: Any) -> str:
        """Many results that differ only in some integers and flags, and in their packed `lines`, if any.

        `shared` is a result with a placeholder such as ``<seed>`` for each key of `varying`. It is written once, as a
        template, which is then filled in for each result.
        """
        if lines is not None:
            varying = {**varying, "line": self._lines_written(lines)}
        form = self._written(shared)
        values = [varying[quoted or bare] for quoted, bare in _BLANK.findall(form)]
        return "".join(map(_BLANK.sub("%s", form.replace("%", "%%")).__mod__, zip(*values, strict=True)))

    def _lines_written(self, lines: Any) -> list[str]:
        from cardcapture.formats.writing.packed import lines_as_json, lines_as_text

        if self.format == "json":
            return lines_as_json(lines, *self.separators)
        return lines_as_text(lines, _BETWEEN_ROUNDS[self.format])

    def _written(self, result: Mapping[str, Any]) -> str:
        if self.format == "json":
            return json.dumps(result, separators=self.separators) + "\n"
        if self.format == "csv":
            return _csv_row(_cell(result, column) for column in self.columns)
        return keys_to_text({key: result.get(key) for key in _TEXT_KEYS}) + f"line:\n  {result['line']}\n---\n"


def _cell(result: Mapping[str, Any], column: str) -> str:
    key, part = _PARTS.get(column, (column, None))
    value = result.get(key) if part is None else result.get(key, {}).get(part)
    if value == []:
        return "none"  # a blank cell is a pile left out, which would take the cards that no other names
    text = "" if value is None else value_to_text(value)
    # A spreadsheet shows what follows an apostrophe as text, and our reader removes it.
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _csv_row(cells: Iterable[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\r\n").writerow(cells)  # so that a cell with either character is quoted
    return text.getvalue().removesuffix("\r\n") + "\n"
