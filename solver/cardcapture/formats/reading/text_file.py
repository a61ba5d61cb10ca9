"""Games from ``key: value`` text, or from two columns of a spreadsheet. A line of dashes ends a game."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS, KNOWN_KEYS, PILE_KEYS, STATED_KEYS
from cardcapture.formats.reading.asides import aside_of_line, stated_by
from cardcapture.formats.reading.cards import mentions_cards, parse_cards
from cardcapture.formats.reading.entry import PARSERS, is_value_of
from cardcapture.formats.reading.items import Item, Unparsed, game_of
from cardcapture.formats.reading.rounds import has_action, is_round, is_written_round, rounds_in_text
from cardcapture.formats.reading.source import MAX_GAME_CHARACTERS, TOO_LONG, Lines, error_at, place
from cardcapture.formats.reading.values import WORD, content_of, is_read_by, nearest, plain_key, quoted

#: Each key, with the numbered lines of its value.
_Fields = dict[str, list[tuple[int, str]]]

DIVIDER = re.compile(r"-{3,}|={3,}")

# A key may be an item of a list, quoted, or in Markdown's bold.
_KEY = r"""(?:(?:[-*+•◦▪·–—>|]|[0-9]+[.)])\s*+)?["'*`]*+(?P<key>[^\W\d][\w \t-]{0,40}?)["'*`]*+"""
_KEY_AND_VALUE = re.compile(rf"{_KEY}\s*+[:=](?:\*\*(?=\s))?(?P<value>.*)", re.DOTALL)
_TWO_COLUMNS = re.compile(rf"[,;]*+{_KEY} *+[\t,;|](?!\s*[:=])(?P<value>.*)", re.DOTALL)
_QUOTED_NAME = re.compile(r'("(?:[^"\\]|\\.)*+")\s*(?:#.*)?')
_EMPTY_CELLS = re.compile(r"[\t,; ]*|\|[-|: ]*")
_NOTE_KEYS = ("note", "notes", "comment", "title")


def key_and_value(row: str) -> tuple[str | None, str, bool]:
    """A line's key (None if it has none) and value, and whether it is surely a key and no title, such as "Lost, again".

    Any words before a colon are taken for a key, but in the first of two columns only a game's key is.
    """
    content = content_of(row)
    content += "\t" * (row.rstrip("\r\n").endswith("\t") and "\t" not in content)  # an empty second column
    if (match := _TWO_COLUMNS.fullmatch(content)) and (key := plain_key(match["key"])) in GAME_KEYS:
        value, is_sure = match["value"].strip("\t,;| "), False
    elif match := _KEY_AND_VALUE.fullmatch(content):
        key, value = plain_key(match["key"]), match["value"]
        is_sure = key == "name" or match["key"].strip().lower() in STATED_KEYS or key == "line"
    else:
        return None, content, False
    return key, value, is_sure or (key in KNOWN_KEYS and key != "name" and _is_data(key, value))


def text_items(lines: Lines, name: str) -> Iterator[Item | Unparsed]:
    rows: list[tuple[int, str]] = []
    size, has_begun = 0, False
    for number, row in lines:
        size += len(row)
        if size > MAX_GAME_CHARACTERS:
            raise error_at(name, number, TOO_LONG)
        if not DIVIDER.fullmatch(content_of(row)):
            rows.append((number, row))
            has_begun = has_begun or _begins_a_game(*key_and_value(row))
        elif has_begun:  # otherwise it underlines a title
            yield partial(_items_of_game, rows, name)
            rows, size, has_begun = [], 0, False
    yield from _items_of_game(rows, name)


def _begins_a_game(key: str | None, value: str, is_sure: bool) -> bool:
    if key is None or key in _NOTE_KEYS or not value.strip():
        return False
    if key in KNOWN_KEYS:
        return is_sure and key in STATED_KEYS
    return not _is_title(key, value)  # a misspelt key, whose error must not take in the next game


def _items_of_game(rows: list[tuple[int, str]], name: str) -> Sequence[Item]:
    """The game or its error, or only the notes if there is no game."""
    fields: _Fields = {}
    asides = []
    for number, row in rows:
        if next(reversed(fields), "") == "line" and is_written_round(row.strip()):  # most of a long file
            fields["line"].append((number, row.strip()))
            continue
        try:
            if not (_EMPTY_CELLS.fullmatch(content_of(row)) or _add_line(fields, number, row)):
                has_begun = bool(fields.keys() & STATED_KEYS)
                asides.append(aside_of_line(row, place(name, number), beside_a_game=True, among_data=has_begun))
        except InputError as error:
            return [error_at(name, number, error)]
    texts = {key: "\n".join(row for _, row in rows) for key, rows in fields.items()}
    keys = {key: text if text.strip() or key in (*PILE_KEYS, "name") else None for key, text in texts.items()}
    return [game_of(keys, name, partial(_locate, fields), asides)] if fields else asides


def _add_line(fields: _Fields, number: int, row: str) -> bool:
    """Start a field with the line, or add it to the last field. False if the line is a title or a note."""
    (key, value, is_sure), content, last = key_and_value(row), content_of(row), next(reversed(fields), "")
    if _continues(last, key, content):
        fields[last].append((number, content))
        return True
    if key not in KNOWN_KEYS and has_action(content) and mentions_cards(content):
        raise InputError(f"{quoted(content)} has no key: put `line:` above the rounds")
    if key is None and _is_pile(content):
        raise InputError(f"{quoted(content)} has no key: write its pile's key and a colon before the cards")
    if key is None or key in _NOTE_KEYS or (key == "seed" and not value.strip()) or stated_by(content, keys=()):
        return False
    if not (is_sure or fields.keys() & STATED_KEYS) and _is_title(key, value):
        return False
    if key in fields and key in (*PARSERS, "line"):
        raise InputError(f"the key {key!r} is repeated: keep one, or put a line of --- between two games")
    if key == "enemy" and is_value_of("enemy_count", value):  # "Enemy deck: 34"
        key = "enemy_count"
    fields[key] = [(number, _name_in(row) if key == "name" else value)]
    return True


def _continues(last: str, key: str | None, content: str) -> bool:
    """Whether a line belongs to the field above it, as another round or more of a long pile."""
    if last == "line" and key is not None:  # "discard: 3D" is the pile, unless another step follows it
        return is_round(content.partition(";")[2] if key in KNOWN_KEYS else content)
    if last == "line":
        return mentions_cards(content) or is_round(content) or not WORD.search(content)
    if key is not None or last not in (*PILE_KEYS, "random"):
        return False
    return is_value_of(last, content) or mentions_cards(content.split()[0]) or not WORD.search(content)


def _is_title(key: str, value: str) -> bool:
    """Whether a line above the game is a title with a colon, and not a key of ours or a misspelling of one."""
    if key in KNOWN_KEYS:
        return key in PARSERS and key != "name" and bool(value.strip())
    meant = nearest(key, GAME_KEYS)
    return not (_is_pile(value) or (meant != "name" and is_value_of(meant, value)))


def _is_data(key: str, value: str) -> bool:
    return is_value_of(key, value) or (key in (*PILE_KEYS, "line") and mentions_cards(value))


def _is_pile(text: str) -> bool:
    """Whether the text is two or more cards. One card alone may be something else, as in "Class: 4C"."""
    return mentions_cards(text) and is_read_by(parse_cards, text) and len(parse_cards(text)) > 1


def _name_in(row: str) -> str:
    """A name is kept as typed, so ``Daily #5`` has no comment. In double quotes, it is read as JSON reads it."""
    _, *after_key = re.split(r"\t?[:=：＝](?:\*\*)?|[\t,;|]", row.strip().strip(",;|"), maxsplit=1)
    typed = "".join(after_key).strip()
    if match := _QUOTED_NAME.fullmatch(typed):
        with suppress(ValueError):
            return str(json.loads(match[1]))
    return re.split(r"(?<!\S)#(?!\S)", typed, maxsplit=1)[0].rstrip()


def _locate(fields: _Fields, part: str | int | None) -> int:
    if isinstance(part, int):
        rounds = rounds_in_text("\n".join(row for _, row in fields["line"]))
        index, _ = next(islice(rounds, part - 1, None), (0, None))
        return fields["line"][index][0]
    return fields.get(part or "", next(iter(fields.values())))[0][0]
