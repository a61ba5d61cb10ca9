"""Entries from JSON: one object, many in a row, or an array of them. Only one is in memory at a time."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.source import MAX_GAME_CHARACTERS, error_at
from cardcapture.formats.reading.values import plain_key, quoted

_SPACE = re.compile(r"(?:\s+|(?:#|//|```)[^\n]*\n)*+")
_BARE_VALUE = re.compile(r'"[^"\n]*"|[^\s,\]]*')
_TRAILING_COMMA = re.compile(r",\s*[\]}]")
_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*+)"(\s*:)?|[\[\]{}]')


class _RepeatedKeyError(Exception):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKeyError(key)
            seen.add(key)
    return keys


# Fractions stay text, so that a seed that has lost digits is known by its form.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_constant=str)


class _Cursor:
    """A place in a stream of text."""

    def __init__(self, chunks: Iterator[str], name: str) -> None:
        self.chunks, self.name = chunks, name
        self.text, self.at, self.line = "", 0, 1

    def extend(self) -> bool:
        """Read on; false at the end of the stream."""
        if len(self.text) - self.at > MAX_GAME_CHARACTERS:
            raise self.error(f"one game is over the limit of {MAX_GAME_CHARACTERS:,} characters, or is never closed")
        chunk = next(self.chunks, None)
        if chunk is not None:
            self.text, self.at = self.text[self.at :] + chunk.replace("\r\n", "\n").replace("\r", "\n"), 0
        return chunk is not None

    def take(self, end: int) -> str:
        taken, self.at = self.text[self.at : end], end
        self.line += taken.count("\n")
        return taken

    def match(self, pattern: re.Pattern[str]) -> int:
        match = pattern.match(self.text, self.at)
        return match.end() if match else self.at

    def peek(self) -> str:
        """The next character after any space and comments; empty at the end."""
        while True:
            self.take(self.match(_SPACE))
            character = self.text[self.at : self.at + 1]
            in_comment = character in ("#", "/", "`") and self.text.find("\n", self.at) < 0
            if character and not in_comment:
                return character
            if not self.extend():
                return ""

    def skip_line(self) -> None:
        while (end := self.text.find("\n", self.at)) < 0 and self.extend():
            pass
        self.take(len(self.text) if end < 0 else end + 1)

    def error(self, message: str) -> InputError:
        return error_at(self.name, self.line, message)


def json_entries(chunks: Iterator[str], name: str, first_line: int) -> Iterator[Entry]:
    """`first_line` is where the JSON starts, below any title."""
    cursor = _Cursor(chunks, name)
    for _ in range(first_line - 1):
        cursor.skip_line()
    in_array = False
    while character := cursor.peek():
        if character == "[" and in_array:
            raise cursor.error("an array is nested in an array: list the games or seeds in one")
        if character == "," or character == ("]" if in_array else "["):
            in_array ^= character != ","
            cursor.take(cursor.at + 1)
        else:
            yield _game(cursor) if character == "{" else _bare_seed(cursor)
    if in_array:
        raise cursor.error("the JSON array is never closed: is the file cut short?")


def _game(cursor: _Cursor) -> Entry:
    while True:
        try:
            keys, end = _DECODER.raw_decode(cursor.text, cursor.at)
            break
        except json.JSONDecodeError as error:
            if cursor.text.startswith("\u00a0", error.pos):  # pasted from a page, with no-break spaces for indents
                cursor.text = cursor.text.replace("\u00a0", " ")
            # A token cannot span lines, so a fault before the last newline is no effect of where the chunk ended.
            elif cursor.text.find("\n", error.pos) >= 0 or not cursor.extend():
                raise _malformed(cursor, error) from None
        except _RepeatedKeyError as error:
            line = _locate(cursor.text[cursor.at :], cursor.line, plain_key(error.args[0]))
            raise error_at(cursor.name, line, f"the key {quoted(error.args[0])} is repeated: keep one") from None
        except RecursionError:
            raise cursor.error("the JSON is nested too deeply: a game needs four levels") from None
        except ValueError:
            raise cursor.error("a number has thousands of digits: a seed has at most 16") from None
    locate = partial(_locate, cursor.text[cursor.at : end], cursor.line)
    cursor.take(end)
    return Entry.of_pairs(keys.items(), cursor.name, locate)


def _bare_seed(cursor: _Cursor) -> Entry:
    while (end := cursor.match(_BARE_VALUE)) == len(cursor.text) and cursor.extend():
        pass
    line = cursor.line
    text = cursor.take(max(end, cursor.at + 1))
    if not text.strip('"')[:1].isdigit():
        raise error_at(cursor.name, line, f"{quoted(text)} is not a game: give a JSON object, or a seed")
    return Entry({"seed": text}, cursor.name, lambda _: line)


def _malformed(cursor: _Cursor, error: json.JSONDecodeError) -> InputError:
    rest = error.doc[error.pos :].strip()
    line = cursor.line + cursor.text.count("\n", cursor.at, error.pos)
    if not rest:
        return error_at(cursor.name, cursor.line, "the JSON object is never closed: is the file cut short?")
    fix = "use straight double quotes" if rest[0] in "'“”‘’" else "check the quotes, commas and brackets"
    # Python 3.13 reports a trailing comma at the comma, and earlier releases at the bracket after it.
    before = len(error.doc[: error.pos].rstrip()) - 1
    if any(_TRAILING_COMMA.match(error.doc, at) for at in (error.pos, before)):
        fix = "remove the comma before the closing bracket"
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return error_at(cursor.name, line, f"bad JSON at {quoted(rest.splitlines()[0])} ({reason}): {fix}")


def _locate(text: str, first_line: int, part: str | int | None) -> int:
    """The line of an object's key (its last, if repeated) or of one of its rounds. Only errors pay for this scan."""
    found = depth = rounds = 0
    key = ""
    for token in _TOKEN.finditer(text if part is not None else ""):
        if token[2] and depth == 1:
            key = plain_key(token[1])
            if key == part or (key == "line" and isinstance(part, int)):
                found = token.start()
        elif token[0] in ("{", "["):
            depth += 1
            if token[0] == "{" and depth == 3 and key == "line":
                rounds += 1
                found = token.start() if rounds == part else found
        elif token[0] in ("}", "]"):
            depth -= 1
            if depth == 0:
                break
    return first_line + text.count("\n", 0, found)
