"""Results one after another, as JSON lines, CSV or text. Every reader takes all three back."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardcapture.formats.keys import COUNT_KEYS
from cardcapture.formats.writing.games import keys_to_text, name_to_text, round_to_text, value_to_text
from cardcapture.formats.writing.printable import printable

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
#: For new games that no seed deals.
DEAL_COLUMNS = ("enemy_order", "draw_order", "random")
#: For games that are more than a seed.
TABLE_COLUMNS = (
    *("played", "phase", "reshuffles", "row", "hand", "discard", "lost", "buried"),
    *("enemy", "enemy_order", "draw", "draw_order", "random", "random_used", "exact"),
    *(column for column in _PARTS if column.startswith(("foresight", "no_peek"))),
)
_TEXT_KEYS = (
    *("date", "seed", "name", "rules", "shuffle", *DEAL_COLUMNS, "verdict", "played_discard"),
    *(*COUNT_KEYS, "optimal", "fair", "difficulty", "level", "par", "best", "version", "format"),
)
_BETWEEN_ROUNDS = {"csv": " | ", "text": "\n  "}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'", " ")  # a reader of CSV may drop a leading space
# Spreadsheets in many countries split a row at semicolons, and only heed a quote that starts a cell. So to them, each
# of these starts a cell, even inside quotes.
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[ "']*+[-=+@])""")
_NEEDS_QUOTES = re.compile('[,"\r\n]')
_TEXT_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')
_BLANK = re.compile(r'"<(\w+)>"|<(\w+)>')


@dataclass(frozen=True, slots=True)
class Catalogue:
    """A way to write results, which are given as their JSON keys. Each entry ends with a newline."""

    format: str
    columns: tuple[str, ...] = SEED_COLUMNS
    separators: tuple[str, str] = (",", ":")
    is_for_terminal: bool = False

    def header(self) -> str:
        """What goes before the first entry; it may be empty."""
        return ",".join(self.columns) + "\n" if self.format == "csv" else ""

    def entry(self, result: Mapping[str, Any]) -> str:
        if self.format != "json" and "line" in result:
            result = {**result, "line": _BETWEEN_ROUNDS[self.format].join(map(round_to_text, result["line"]))}
        return self._written(result)

    def entries(self, shared: Mapping[str, Any], varying: Mapping[str, Sequence[Any]], lines: Any) -> str:
        """Many results that differ only in some numbers, flags, grades and names, and in their packed `lines`, if any.

        `shared` is a result with a placeholder such as ``<seed>`` for each key of `varying`. It is written once, as a
        template, which is then filled in for each result.
        """
        varying = dict(varying)
        for key in varying.keys() & {"name", "grade"}:
            varying[key] = list(map(self._quoted_text, varying[key]))
        if lines is not None:
            varying["line"] = self._lines_written(lines)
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
            return ",".join(self._cell(result, column) for column in self.columns) + "\n"
        line = f"line:\n  {result['line']}\n" if "line" in result else ""
        return keys_to_text({key: result.get(key) for key in _TEXT_KEYS}) + f"{line}---\n"

    def _cell(self, result: Mapping[str, Any], column: str) -> str:
        key, part = _PARTS.get(column, (column, None))
        value = result.get(key) if part is None else result.get(key, {}).get(part)
        if value is None or value == []:
            # A blank cell is a pile left out, which would take the cards that no other names.
            return "" if value is None else "none"
        return self._quoted_text(value) if column == "name" else _quoted(value_to_text(value), _NEEDS_QUOTES)

    def _quoted_text(self, text: str) -> str:
        if self.format != "csv":
            return json.dumps(text) if self.format == "json" else name_to_text(text)
        return text_cell(printable(text) if self.is_for_terminal else text)


def text_cell(text: str) -> str:
    """A user's text as a CSV cell. What follows an apostrophe is no formula, and our reader removes it."""
    text = _INNER_FORMULA.sub("'", text)
    return _quoted(f"'{text}" if text.startswith(_FORMULA_STARTS) else text, _TEXT_NEEDS_QUOTES)


def _quoted(text: str, special: re.Pattern[str]) -> str:
    return '"' + text.replace('"', '""') + '"' if special.search(text) else text
