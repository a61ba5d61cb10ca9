"""Seeds from a plain list: one seed or range a line, or all on one line."""

import re
from collections.abc import Iterator
from itertools import chain

from cardcapture.errors import InputError
from cardcapture.formats.reading.asides import DATE_OR_TIME, aside_of_line
from cardcapture.formats.reading.items import Item
from cardcapture.formats.reading.seeds import (
    ERROR_CELL,
    SEED_HEADINGS,
    could_be_one_seed,
    holds_seeds,
    parse_range,
    parse_seed,
    parse_seeds,
)
from cardcapture.formats.reading.source import Lines, error_at, place
from cardcapture.formats.reading.values import WORD, content_of

LABEL = re.compile(r"(?i)\s*+seeds? *+[:=] *")
_LABEL_OR_BULLET = re.compile(r"(?i)seeds? *+[:=] *|^[-*•] +")


def _listed_text(row: str) -> str:
    """A line without its comment, its bullet or ``Seeds:`` label, and a spreadsheet's empty cells."""
    if ERROR_CELL.match(row):
        return row.strip()
    return _LABEL_OR_BULLET.sub("", content_of(row), count=1).strip("\t,;| \"'")


def is_meant_as_seeds(row: str) -> bool:
    """Whether a line of a list is seeds, rightly typed or not. A title such as "2026 season" or a date is not."""
    text = _listed_text(row)
    is_number = re.match(r"[-+]?\d", text) and not WORD.search(text) and not DATE_OR_TIME.match(text)
    return bool(is_number or ERROR_CELL.match(text))


def list_items(lines: Lines, name: str, *, is_column: bool, is_one_line: bool) -> Iterator[Item]:
    """The seeds and notes below any titles. Several seeds may share a line only if it is the whole list."""
    for number, row in lines:
        text = row.rstrip()
        if not text.isdigit():
            text = _listed_text(row)
            if not text.strip("-=_*") or row.strip("\t,;| \"'\r\n").lower() in SEED_HEADINGS:
                continue
            if not text[0].isdigit() and not is_meant_as_seeds(row):
                yield aside_of_line(row, place(name, number), among_data=True)
                continue
        try:
            is_one_cell = (is_column or row.startswith('"')) and not text.isdigit()  # so a comma only groups digits
            seeds = (parse_range(text) or (parse_seed(text),)) if is_one_cell else parse_seeds(text)
        except InputError as error:
            parts = re.split(r"[\t,;|]\s*|(?<=\d) +(?=\d)", text)
            if not (is_one_line and all(map(holds_seeds, parts))) or could_be_one_seed(text):
                yield error_at(name, number, error)
                continue
            seeds = chain.from_iterable(map(parse_seeds, parts))
        for seed in seeds:
            yield number, seed
