"""Telling a file's format from its first lines, and where its titles end. Its name is never used."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from cardcapture.formats.keys import GAME_KEYS, PILE_KEYS
from cardcapture.formats.reading.asides import Aside, aside_of_line
from cardcapture.formats.reading.cards import mentions_cards
from cardcapture.formats.reading.items import Item, Unparsed
from cardcapture.formats.reading.json_file import json_items
from cardcapture.formats.reading.seed_list import LABEL, is_meant_as_seeds, list_items
from cardcapture.formats.reading.seeds import holds_seeds
from cardcapture.formats.reading.source import Lines, error_at, place
from cardcapture.formats.reading.spreadsheet import Header, header_of, sheet_items
from cardcapture.formats.reading.text_file import DIVIDER, key_and_value, text_items
from cardcapture.formats.reading.values import content_of, quoted

MAX_TITLE_LINES = 1_000

_JSON_START = re.compile(r'\{|\[\s*+(?:[\[\]{"]|$|[0-9](?![^\]]*\]\s*\w))')
_OUR_HEADING = re.compile(r'(?:Seed \d+|Hidden game|Stacked deal|Table(?: with seed \d+)?)(?: ".*")?, \S+ rules\b')
_PUZZLE_SHEET = re.compile(r"Card Capture puzzles, \S+ rules \(version ")
_DATA_KEYS = frozenset(GAME_KEYS) - {"name", "rules", "shuffle"}

_Rows = list[tuple[int, str]]


def items_in(lines: Lines, name: str) -> Iterator[Item | Unparsed]:
    """A file's games and asides, in the order in which they end.

    A title may look like a header, a seed or a key, so this reads on until some line is unmistakably data.
    """
    head: _Rows = []
    header, below_header, keys, seeds = None, 0, set[str](), 0
    for number, row in islice(lines, MAX_TITLE_LINES):
        head.append((number, row))
        key, value, is_sure = key_and_value(row)
        seeds += holds_seeds(row)
        if header.is_above(row) if header else seeds > 1:
            return _seed_items(head, lines, name, header, below_header)
        if _JSON_START.match(content_of(row)):
            return chain(_titles(head[:-1], name, beside_a_game=True), json_items(chain(head[-1:], lines), name))
        if (is_sure and _starts_a_table(key, value)) or ("seed" in keys and DIVIDER.fullmatch(content_of(row))):
            return text_items(chain(head, lines), name)
        if not is_sure and (found := header_of(row)):
            header, below_header = found, number
        elif key not in (None, "seeds"):
            keys.add(key if key and is_sure and value.strip() else "")
        if number == 1 and _PUZZLE_SHEET.match(row):
            raise error_at(name, None, "this sheet is for printing: make the same puzzles with --json to use them here")
    # No line was unmistakable, as in a file of one seed.
    if not (seeds or keys & _DATA_KEYS) and head and _OUR_HEADING.match(head[0][1][:200]):
        raise error_at(name, 1, "this answer is for people, and cannot be read back: ask for it with --json")
    has_list = header or any(is_meant_as_seeds(row) and key_and_value(row)[0] != "seed" for _, row in head)
    if keys & _DATA_KEYS or (keys and not has_list):
        return text_items(chain(head, lines), name)
    return _seed_items(head, lines, name, header, below_header)


def _starts_a_table(key: str | None, value: str) -> bool:
    return key == "random" or (key in (*PILE_KEYS, "line") and (mentions_cards(value) or not value.strip()))


def _seed_items(head: _Rows, lines: Lines, name: str, header: Header | None, start: int) -> Iterator[Item]:
    """A spreadsheet or a plain list. If there is a `header`, the data begins at `head[start]`."""
    listed = [at for at in range(start, len(head)) if is_meant_as_seeds(head[at][1])]
    if listed and not header:
        # "Seeds: 3" is a title if other seeds follow it.
        start = next((at for at in listed if not LABEL.match(head[at][1])), listed[0])
        _refuse_rows_as_titles(head[:start], name)
    is_one_line = sum(at >= start for at in listed) == 1
    yield from _titles(head[: start - bool(header)], name)
    rest = chain(head[start:], lines)
    if header and len(header.headings) > 1:
        yield from sheet_items(rest, name, header)
    else:
        yield from list_items(rest, name, is_column=bool(header), is_one_line=is_one_line)


def _titles(rows: _Rows, name: str, *, beside_a_game: bool = False) -> list[Aside]:
    return [aside_of_line(row, place(name, at), beside_a_game=beside_a_game) for at, row in rows if content_of(row)]


def _refuse_rows_as_titles(titles: _Rows, name: str) -> None:
    """One line such as ``Week,12`` may be a title, but two are the rows of a spreadsheet that has no header."""
    rows = [(at, row.strip()) for at, row in titles if any(map(holds_seeds, re.split("[\t,;|]", content_of(row))))]
    if len(rows) > 1:
        fix = "list seeds alone, or below a header with a column `seed`. If it is only a title, put # before it"
        raise error_at(name, rows[0][0], f"{quoted(rows[0][1])} holds what may be a seed: {fix}")
