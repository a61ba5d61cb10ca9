"""Entries from ``key: value`` text. A line of dashes ends a game."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS, KNOWN_KEYS, PILE_KEYS, plain_key, plain_text
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.limits import MAX_GAME_CHARACTERS
from cardcapture.formats.reading.messages import error_at, nearest, quoted
from cardcapture.formats.reading.rounds import is_round, rounds_in_text
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.typed_cards import parse_cards
from cardcapture.formats.reading.values import parse_rules

_KEY_AND_VALUE = re.compile(r"""["']?([^\W\d][\w \t-]{0,40})["']?\s*[:=](.*)""", re.DOTALL)
_KEY_WITHOUT_COLON = re.compile(r"((?:enemy|draw)[ _-](?:order|count)|\w+)[\s,;]+(.+)", re.IGNORECASE)
_QUOTED_NAME = re.compile(r'("(?:[^"\\]|\\.)*+")\s*(?:#.*)?')
_DIVIDER = re.compile(r"-{3,}|={3,}")


@dataclass(slots=True)
class _Field:
    """A key, and the numbered lines of its value."""

    key: str
    rows: list[tuple[int, str]] = field(default_factory=list)

    def value(self) -> str | None:
        text = "\n".join(row for _, row in self.rows)
        return text if text.strip() or self.key in (*PILE_KEYS, "name") else None


def content_of(row: str) -> str:
    """A line without its comment. A Markdown fence, pasted along with a game, counts as one."""
    return "" if row.startswith("```") else plain_text(row.partition("#")[0])


def key_of(content: str) -> str | None:
    match = _KEY_AND_VALUE.fullmatch(content)
    return plain_key(match[1]) if match else None


def text_entries(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Entry]:
    fields: list[_Field] = []
    size = 0
    for number, row in lines:
        content = content_of(row)
        size += len(row) + 1
        if size > MAX_GAME_CHARACTERS:
            raise error_at(name, number, f"one game is over the limit of {MAX_GAME_CHARACTERS:,} characters")
        if _DIVIDER.fullmatch(content):
            if fields:
                yield _entry(fields, name)
            fields, size = [], 0
        elif content:
            try:
                _add_line(fields, number, content, row)
            except InputError as error:
                raise error_at(name, number, error) from None
    if fields:
        yield _entry(fields, name)


def _add_line(fields: list[_Field], number: int, content: str, row: str) -> None:
    key = key_of(content)
    last = fields[-1].key if fields else None
    # Below `line:`, "discard: 3D" is the pile, unless another step follows it.
    round_text = content.partition(";")[2] if key in KNOWN_KEYS else content
    if last == "line" and (key is None or is_round(round_text)):
        fields[-1].rows.append((number, content))
    elif key is not None:
        value = _name_in(row) if key == "name" else re.split("[:=]", content, maxsplit=1)[1]
        if key in KNOWN_KEYS and any(key == earlier.key for earlier in fields):
            raise InputError(f"the key {key!r} is repeated: keep one, or put a line of --- between two games")
        # A title may have a colon too; but what may be a misspelt key is never passed over.
        if fields or key in KNOWN_KEYS or nearest(key, GAME_KEYS) or _is_value(value):
            fields.append(_Field(key, [(number, value)]))
    elif (match := _KEY_WITHOUT_COLON.fullmatch(content)) and _is_meant_as_key(plain_key(match[1]), match[2], fields):
        raise InputError(f"{quoted(content)} has no colon: write `{plain_key(match[1])}:` and then its value")
    elif last in (*PILE_KEYS, "random"):
        fields[-1].rows.append((number, content))
    elif fields or _is_value(content) or is_round(content):
        fix = "put `line:` above the rounds" if is_round(content) else "write a key, a colon and the value"
        raise InputError(f"{quoted(content)} has no key: {fix}")


def _name_in(row: str) -> str:
    """A name is kept as typed, so ``Daily #5`` has no comment. In double quotes, it is read as JSON reads it."""
    typed = re.split("[:=：＝]", row, maxsplit=1)[-1].strip()
    if match := _QUOTED_NAME.fullmatch(typed):
        with suppress(ValueError):
            return str(json.loads(match[1]))
    return re.split(r"(?:^|\s+)#(?:\s|$)", typed, maxsplit=1)[0]


def _is_meant_as_key(word: str, rest: str, fields: list[_Field]) -> bool:
    if is_round(rest):
        return False
    return (word in GAME_KEYS and bool(fields)) or (nearest(word, GAME_KEYS) is not None and _is_value(rest))


def _is_value(text: str) -> bool:
    """Whether the text is something that a key could hold, and so no part of a title."""
    for parse in (parse_cards, parse_seed, parse_rules):
        try:
            if parse(text) != ():
                return True
        except InputError:
            continue
    return False


def _entry(fields: list[_Field], name: str) -> Entry:
    def locate(part: str | int | None) -> int | None:
        key = "line" if isinstance(part, int) else part
        found = next((field for field in fields if field.key == key), fields[0])
        if isinstance(part, int):
            for index, _ in islice(rounds_in_text(found.value() or ""), part - 1, part):
                return found.rows[index][0]
        return found.rows[0][0]

    return Entry.of_pairs(((field.key, field.value()) for field in fields), name, locate)
