"""Telling a file's format from its first lines, and where its titles end. Its name is never used."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from cardcapture.formats.keys import GAME_KEYS, PILE_KEYS
from cardcapture.formats.reading.asides import Aside, aside_of_line
from cardcapture.formats.reading.cards import mentions_cards
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.json_file import json_entries
from cardcapture.formats.reading.seed_list import LABEL, BareSeed, is_meant_as_seeds, list_items
from cardcapture.formats.reading.seeds import holds_seeds
from cardcapture.formats.reading.source import Lines, error_at, place
from cardcapture.formats.reading.spreadsheet import Header, header_of, sheet_items
from cardcapture.formats.reading.text_file import DIVIDER, key_and_value, text_items
from cardcapture.formats.reading.values import content_of, quoted

MAX_TITLE_LINES = 1_000

_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"]|$|[0-9](?![^\]]*\]\s*\w))')
_OUR_HEADING = re.compile(r'(?:Seed \d+|Hidden game|Stacked deal|Table(?: with seed \d+)?)(?: ".*")?, \S+ rules\b')
_PUZZLE_SHEET = re.compile(r"Card Capture puzzles, \S+ rules \(version ")
_DATA_KEYS = frozenset(GAME_KEYS) - {"name", "rules", "shuffle"}


def items_in(lines: Lines, name: str) -> Iterator[Entry | BareSeed | Aside]:
    """A file's games and asides, in the order in which they end."""
    head: list[tuple[int, str]] = []
    form, header, start = _layout_of(lines, head, name)
    if form == "text":
        return text_items(chain(head, lines), name)
    titles = [(number, row) for number, row in head[: start - bool(header)] if content_of(row)]
    asides = [aside_of_line(row, place(name, number), beside_a_game=form == "json") for number, row in titles]
    rest = chain(head[start:], lines)
    if form == "json":
        return chain(asides, json_entries(rest, name, start + 1))
    if header and len(header.headings) > 1:
        return chain(asides, sheet_items(rest, name, header))
    seed_lines = [at for at in range(start, len(head)) if is_meant_as_seeds(head[at][1])]
    if seed_lines and not header:
        _refuse_rows_as_titles(titles, name)
    return chain(asides, list_items(rest, name, is_column=bool(header), is_one_line=len(seed_lines) == 1))


def _layout_of(lines: Lines, head: list[tuple[int, str]], name: str) -> tuple[str, Header | None, int]:
    """The format, any header, and how many lines lie above the data. The lines that it reads are added to `head`.

    A title may look like a header, a seed or a key, so this reads on until some line is unmistakably data.
    """
    header, start, keys, seeds = None, 0, set[str](), 0
    for number, row in islice(lines, MAX_TITLE_LINES):
        if number == 1 and _PUZZLE_SHEET.match(row):
            raise error_at(name, None, "this sheet is for printing: make the same puzzles with --json to use them here")
        head.append((number, row))
        content, (key, value, is_sure) = content_of(row), key_and_value(row)
        seeds += holds_seeds(row)
        if header.is_above(row) if header else seeds > 1:
            break
        if _JSON_START.match(content):
            return "json", None, number - 1
        is_pile = is_sure and key in (*PILE_KEYS, "line") and (mentions_cards(value) or not value.strip())
        if is_pile or (is_sure and key == "random") or ("seed" in keys and DIVIDER.fullmatch(content)):
            return "text", None, 0
        if not is_sure and (found := header_of(row)):
            header, start = found, number
        elif key not in (None, "seeds"):
            keys.add(key if key and is_sure and value.strip() else "")
    else:
        if not (seeds or keys & _DATA_KEYS) and head and _OUR_HEADING.match(head[0][1][:200]):
            raise error_at(name, 1, "this answer is for people, and cannot be read back: ask for it with --json")
        has_list = header or any(is_meant_as_seeds(row) and key_and_value(row)[0] != "seed" for _, row in head)
        if keys & _DATA_KEYS or (keys and not has_list):
            return "text", None, 0
    listed = [at for at, (_, row) in enumerate(head) if is_meant_as_seeds(row)]
    bare = [at for at in listed if not LABEL.match(head[at][1])]  # "Seeds: 3" is a title if other seeds follow it
    return "seeds", header, start if header else next(iter(bare or listed), 0)


def _refuse_rows_as_titles(titles: list[tuple[int, str]], name: str) -> None:
    """One line such as ``Week,12`` may be a title, but two are the rows of a spreadsheet that has no header."""
    rows = [(number, row.strip()) for number, row in titles if any(map(holds_seeds, re.split("[\t,;|]", row)))]
    if len(rows) > 1:
        fix = "list seeds alone, or below a header with a column `seed`. If it is only a title, put # before it"
        raise error_at(name, rows[0][0], f"{quoted(rows[0][1])} holds what may be a seed: {fix}")
