"""Games from JSON: one object, many in a row, or an array of them. Only one is in memory at a time."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats.reading.entry import Entry
from cardcapture.formats.reading.source import MAX_GAME_CHARACTERS, TOO_LONG, Lines, error_at
from cardcapture.formats.reading.values import plain_key, quoted

# After any space and comments: a bracket, a comma or a bare value; or nothing, at the end of the text.
_TOKEN = re.compile(r'(?:\s+|(?:#|//|```)[^\n]*)*+([{\[\],]|"[^"\n]*"|[^\s,\]]*)')
_KEY = re.compile(r'"([\w -]{1,50})"\s*:')


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return keys


# Floats stay text, so that a seed such as 9.0072e15 can be refused for having lost digits.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_constant=str)


class _Cursor:
    """A place in a stream of text."""

    def __init__(self, lines: Lines, name: str, line: int) -> None:
        self.lines, self.name, self.line = lines, name, line
        self.text, self.at = "", 0

    def extend(self) -> bool:
        """Read on until the unread text has doubled, so that an object is parsed only a few times. False at the end."""
        unread, more = self.text[self.at :], ""
        if len(unread) > MAX_GAME_CHARACTERS:
            raise self.error(TOO_LONG)
        while len(more) <= len(unread) and (line := next(self.lines, None)):
            more += line[1].replace("\r\n", "\n").replace("\r", "\n")
        if more:
            self.text, self.at = unread + more, 0
        return bool(more)

    def move_to(self, end: int) -> None:
        self.line, self.at = self.line + self.text.count("\n", self.at, end), end

    def next_token(self) -> str:
        """Move to the start of the next token, and give it."""
        while (match := next(_TOKEN.finditer(self.text, self.at))).end() == len(self.text) and self.extend():
            pass
        self.move_to(match.start(1))
        return match[1]

    def error(self, message: str, line: int | None = None) -> InputError:
        return error_at(self.name, line or self.line, message)


def json_entries(lines: Lines, name: str, first_line: int) -> Iterator[Entry]:
    """The games and bare seeds of JSON that starts on the file's `first_line`."""
    cursor, in_array = _Cursor(lines, name, first_line), False
    while token := cursor.next_token():
        if token == "{":
            yield _game(cursor)
            continue
        if token == ("]" if in_array else "["):
            in_array = not in_array
        elif token == "[":
            raise cursor.error("an array is nested in an array: list the games or seeds in one")
        elif token.strip('"')[:1].isdigit():
            yield Entry({"seed": token}, name, partial(_locate, token, cursor.line))
        elif token != ",":
            raise cursor.error(f"{quoted(token)} is not a game: give a JSON object, or a seed")
        cursor.move_to(cursor.at + len(token))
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
            # No token spans lines. So a fault before the last newline is real, and one after it may need more text.
            elif cursor.text.find("\n", error.pos) >= 0 or not cursor.extend():
                raise _malformed(cursor, error) from None
        except KeyError as error:
            line = _locate(cursor.text[cursor.at :], cursor.line, plain_key(error.args[0]))
            raise cursor.error(f"the key {quoted(error.args[0])} is repeated: keep one", line) from None
        except RecursionError:
            raise cursor.error("the JSON is nested too deeply: a game needs four levels") from None
        except ValueError:
            raise cursor.error("a number has thousands of digits: a seed has at most 16") from None
    locate = partial(_locate, cursor.text[cursor.at : end], cursor.line)
    cursor.move_to(end)
    return Entry.of_pairs(keys.items(), cursor.name, locate)


def _malformed(cursor: _Cursor, error: json.JSONDecodeError) -> InputError:
    rest = error.doc[error.pos :].strip()
    if not rest:
        return cursor.error("the JSON object is never closed: is the file cut short?")
    fix = "use straight double quotes" if rest[0] in "'“”‘’" else "check the quotes, commas and brackets"
    # Python 3.13 reports a trailing comma at the comma, and earlier releases at the bracket after it.
    if re.match(r".?,\s*[\]}]", error.doc[: error.pos].rstrip()[-1:] + rest):
        fix = "remove the comma before the closing bracket"
    line = cursor.line + cursor.text.count("\n", cursor.at, error.pos)
    return cursor.error(f"bad JSON at {quoted(rest.splitlines()[0])}: {fix}", line)


def _locate(text: str, first_line: int, part: str | int | None) -> int:
    """The line of an object's key (the second, if it is repeated) or of one of its rounds. Only errors need it."""
    key = "line" if isinstance(part, int) else part
    starts = (match.start() for match in _KEY.finditer(text if key else "") if plain_key(match[1]) == key)
    found = max(islice((at for at in starts if text.count("{", 0, at) == text.count("}", 0, at) + 1), 2), default=0)
    for _ in range(part if isinstance(part, int) else 0):
        found = max(found, text.find("{", found + 1))
    return first_line + text.count("\n", 0, found)
