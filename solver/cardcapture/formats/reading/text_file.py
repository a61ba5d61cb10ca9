"""Entries from ``key: value`` text, or from two columns of a spreadsheet. A line of dashes ends a game."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS, KNOWN_KEYS, PILE_KEYS
from cardcapture.formats.reading.cards import parse_cards
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.rounds import is_round, rounds_in_text
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.source import MAX_GAME_CHARACTERS, Lines, error_at
from cardcapture.formats.reading.titles import content_of, pass_over_title
from cardcapture.formats.reading.values import (
    is_read_by,
    nearest,
    option_advice,
    parse_rules,
    parse_shuffle,
    plain_key,
    quoted,
)

# A key may be an item of a list, quoted, or in Markdown's bold.
_KEY = r"""(?:(?:[-*+•◦▪·–—>|]|[0-9]+[.)])\s*+)?["'*`]*+(?P<key>[^\W\d][\w \t-]{0,40}?)["'*`]*+"""
_KEY_AND_VALUE = re.compile(rf"{_KEY}\s*+[:=](?:\*\*(?=\s))?(?P<value>.*)", re.DOTALL)
_TWO_COLUMNS = re.compile(rf"[,;]*+{_KEY} *+[\t,;|](?!\s*[:=])(?P<value>.*)", re.DOTALL)
_KEY_WITHOUT_COLON = re.compile(r"((?:enemy|draw)[ _-](?:order|count)|\w+)[\s,;]+(.+)", re.IGNORECASE)
_QUOTED_NAME = re.compile(r'("(?:[^"\\]|\\.)*+")\s*(?:#.*)?')
_DIVIDER = re.compile(r"-{3,}|={3,}")
_EMPTY_CELLS = re.compile(r"[\t,; ]*|\|[-|: ]*")


@dataclass(slots=True)
class _Field:
    """A key, and the numbered lines of its value."""

    key: str
    rows: list[tuple[int, str]] = field(default_factory=list)

    def value(self) -> str | None:
        text = "\n".join(row for _, row in self.rows)
        return text if text.strip() or self.key in (*PILE_KEYS, "name") else None


def key_and_value(content: str) -> tuple[str, str] | None:
    """Any words before a colon are taken for a key, but only a game's key in the first of two columns."""
    if (match := _TWO_COLUMNS.fullmatch(content)) and plain_key(match["key"]) in GAME_KEYS:
        return plain_key(match["key"]), match["value"].strip("\t,;| ")
    if match := _KEY_AND_VALUE.fullmatch(content):
        return plain_key(match["key"]), match["value"]
    return None


def is_value(text: str) -> bool:
    """Whether the text is something that a key could hold, and so no part of a title or a header."""
    return any(is_read_by(parse, text) for parse in (parse_cards, parse_seed, parse_rules, parse_shuffle))


def text_entries(lines: Lines, name: str) -> Iterator[Entry]:
    fields: list[_Field] = []
    size = 0
    for number, row in lines:
        content = content_of(row)
        size += len(row)
        if size > MAX_GAME_CHARACTERS:
            raise error_at(name, number, f"one game is over the limit of {MAX_GAME_CHARACTERS:,} characters")
        if _DIVIDER.fullmatch(content):
            if fields:
                yield _entry(fields, name)
            fields, size = [], 0
        elif not _EMPTY_CELLS.fullmatch(content):
            try:
                _add_line(fields, number, content, row)
            except InputError as error:
                raise error_at(name, number, error) from None
            if not fields:
                pass_over_title(content, name, number)
    if fields:
        yield _entry(fields, name)


def _add_line(fields: list[_Field], number: int, content: str, row: str) -> None:
    """Start a field with the line, or add it to the last. A title changes nothing."""
    has_empty_cell = row.rstrip("\r\n").endswith("\t") and "\t" not in content
    key, value = key_and_value(content + "\t" * has_empty_cell) or (None, "")
    last = fields[-1].key if fields else None
    # Below `line:`, "discard: 3D" is the pile, unless another step follows it.
    round_text = content.partition(";")[2] if key in KNOWN_KEYS else content
    if last == "line" and (key is None or is_round(round_text)):
        fields[-1].rows.append((number, content))
    elif key is not None:
        if key in KNOWN_KEYS and any(key == earlier.key for earlier in fields):
            raise InputError(f"the key {key!r} is repeated: keep one, or put a line of --- between two games")
        # A title may have a colon too; but what may be a misspelt key is never passed over.
        if fields or key in KNOWN_KEYS or _is_misspelt(key) or is_value(value) or option_advice(key, value):
            fields.append(_Field(key, [(number, _name_in(row) if key == "name" else value)]))
    elif (match := _KEY_WITHOUT_COLON.fullmatch(content)) and _is_meant_as_key(plain_key(match[1]), match[2], fields):
        word = plain_key(match[1])
        raise InputError(f"{quoted(content)} has no colon: write `{nearest(word, GAME_KEYS)}:` and then its value")
    elif last in (*PILE_KEYS, "random"):
        fields[-1].rows.append((number, content))
    elif fields or is_value(content) or is_round(content):
        raise InputError(f"{quoted(content)} has no key: {_missing_key(content, fields)}")


def _is_misspelt(key: str) -> bool:
    return nearest(key, GAME_KEYS) not in (None, "name")  # "Game" starts many a title


def _missing_key(content: str, fields: list[_Field]) -> str:
    if is_round(content):
        return "put `line:` above the rounds"
    if not is_read_by(parse_seed, content):
        return "write a key, a colon and the value"
    if fields:
        return "write `seed:` before a game's seed. A list of seeds has no keys: give those as columns, or as options"
    return "write `seed:` before it if it is the seed, or # if it is a title"


def _name_in(row: str) -> str:
    """A name is kept as typed, so ``Daily #5`` has no comment. In double quotes, it is read as JSON reads it."""
    _, *after_key = re.split(r"\t?[:=：＝](?:\*\*)?|[\t,;|]", row.strip().strip(",;|"), maxsplit=1)
    typed = "".join(after_key).strip()
    if match := _QUOTED_NAME.fullmatch(typed):
        with suppress(ValueError):
            return str(json.loads(match[1]))
    return re.split(r"(?<!\S)#(?!\S)", typed, maxsplit=1)[0].rstrip()


def _is_meant_as_key(word: str, rest: str, fields: list[_Field]) -> bool:
    if is_round(rest):
        return False
    return (word in GAME_KEYS and bool(fields)) or (_is_misspelt(word) and is_value(rest))


def _entry(fields: list[_Field], name: str) -> Entry:
    def locate(part: str | int | None) -> int | None:
        key = "line" if isinstance(part, int) else part
        found = next((field for field in fields if field.key == key), fields[0])
        if isinstance(part, int):
            for index, _ in islice(rounds_in_text(found.value() or ""), part - 1, part):
                return found.rows[index][0]
        return found.rows[0][0]

    return Entry.of_pairs(((field.key, field.value()) for field in fields), name, locate)
