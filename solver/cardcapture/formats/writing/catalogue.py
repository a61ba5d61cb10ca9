"""The three formats of `generate`. Each holds seed, rules and certificate, and is read back by every reader."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

from cardcapture.formats.keys import COUNT_KEYS
from cardcapture.formats.reading.values import parse_word
from cardcapture.formats.writing.games import keys_to_text, round_to_text, value_to_text

CATALOGUE_FORMATS = ("text", "json", "csv")

_TEXT_KEYS = ("seed", "rules", "verdict", *COUNT_KEYS, "optimal", "fair", "difficulty", "format", "line")
_COLUMNS = ("seed", "rules", "verdict", *COUNT_KEYS, "optimal", "fair", "difficulty", "score", "format", "line")


def catalogue_header(format_name: str) -> str:
    """What goes before the first entry; it may be empty."""
    return _csv_row(_COLUMNS) if parse_word(format_name, CATALOGUE_FORMATS) == "csv" else ""


def catalogue_entry(result: Mapping[str, Any], format_name: str) -> str:
    """A seed's result, given as its JSON keys. The text is ASCII and ends with a newline."""
    format_name = parse_word(format_name, CATALOGUE_FORMATS)
    if format_name == "json":
        return json.dumps(result, separators=(",", ":")) + "\n"
    if format_name == "text":
        return keys_to_text({key: result.get(key) for key in _TEXT_KEYS}) + "---\n"
    difficulty = result.get("difficulty") or {}
    line = " | ".join(map(round_to_text, result.get("line") or ()))
    cells = {**result, "difficulty": difficulty.get("grade"), "score": difficulty.get("score"), "line": line}
    return _csv_row("" if cells.get(column) is None else value_to_text(cells[column]) for column in _COLUMNS)


def _csv_row(cells: Iterable[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()
