"""Games from JSON: one object, many in a row, or an array of them. Only one is in memory at a time."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats.reading.entry import Entry, on_line
from cardcapture.formats.reading.items import Item, Unparsed, game_of
from cardcapture.formats.reading.source import MAX_GAME_CHARACTERS, TOO_LONG, Lines, error_at
from cardcapture.formats.reading.values import plain_key, quoted

# After any space and comments: a bracket, a comma or a bare value; or nothing, at the end of the text.
_TOKEN = re.compile(r'(?:\s+|(?:#|//|```)[^\n]*)*+([{\[\],]|"[^"\n]*"|[^\s,\]]*)')
_KEY_OR_BRACE = re.compile(r'"([\w -]{1,50})"\s*+:|[{}]')
# An object that begins a line, or follows a line end or a comma and is no round of a game.
_NEXT_GAME = re.compile(r'\n\{|[\n,][ \t]*+\{(?=\s*+"(?!(?:discard|drawn|action|target|cards|dealt)"))')


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return keys


# Floats stay text, so that a seed such as 9.0072e15 can be refused for having lost digits.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=str, parse_constant=str)


class _Cursor:
    """A place in a stream of text."""

    def __init__(self, first: tuple[int, str], lines: Iterable[tuple[int, str]], name: str) -> None:
        self.lines, self.name, self.line = chain([first], lines), name, first[0]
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

    def skip_game(self) -> bool:
        """Move from a broken object to the next game. False if there is none."""
        while not (match := _NEXT_GAME.search(self.text, self.at)):
            if not self.extend():
                return False
        self.move_to(match.end() - 1)
        return True

    def error(self, message: str, line: int | None = None) -> InputError:
        return error_at(self.name, line or self.line, message)


def json_items(lines: Lines, name: str) -> Iterator[Item | Unparsed]:
    """The games and bare seeds. A line that is whole objects can be parsed apart from the others."""
    for number, row in lines:
        if row[:1] == "{" and row.endswith(("}\n", "}\r\n")) and row.count("{") == row.count("}"):
            yield partial(_items_of_line, number, row, name)
        else:
            yield from _items_from((number, row), lines, name)


def object_in_line(row: str) -> dict[str, Any]:
    """The keys of a line that is one JSON object and no more."""
    cursor = _Cursor((0, row), (), "")
    if cursor.next_token() != "{":
        raise InputError('a line must be one game object, such as {"seed": 42}')
    if isinstance(decoded := _decoded(cursor), InputError):
        raise decoded
    if rest := cursor.text[decoded[1] :].strip():
        raise InputError(f"{quoted(rest)} follows the game: give one object a line")
    return decoded[0]


def _items_of_line(number: int, row: str, name: str) -> Iterable[Item]:
    """Nearly every line of a long file is one sound object, which needs no cursor."""
    try:
        return [game_of(_DECODER.decode(row), name, on_line(number))]
    except (ValueError, KeyError, RecursionError):
        return _items_from((number, row), (), name)


def _items_from(first: tuple[int, str], lines: Iterable[tuple[int, str]], name: str) -> Iterator[Item]:
    cursor, in_array = _Cursor(first, lines, name), False
    while token := cursor.next_token():
        if token == "{":
            if isinstance(decoded := _decoded(cursor), InputError):
                yield decoded
                if cursor.skip_game():
                    continue
                return
            keys, end = decoded
            token = cursor.text[cursor.at : end]
            yield game_of(keys, name, partial(_locate, token, cursor.line))
        elif token == ("]" if in_array else "["):
            in_array = not in_array
        elif token == "[":
            raise cursor.error("an array is nested in an array: list the games or seeds in one")
        elif token.strip('"')[:1].isdigit():
            yield Entry({"seed": token}, name, on_line(cursor.line))
        elif token != ",":
            yield cursor.error(f"{quoted(token)} is not a game: give a JSON object, or a seed")
            token = token if in_array else cursor.text[cursor.at :].partition("\n")[0]
        cursor.move_to(cursor.at + len(token))
    if in_array:
        raise cursor.error("the JSON array is never closed: is the file cut short?")


def _decoded(cursor: _Cursor) -> tuple[dict[str, Any], int] | InputError:
    """The object at the cursor, and where it ends."""
    while True:
        try:
            return _DECODER.raw_decode(cursor.text, cursor.at)
        except json.JSONDecodeError as error:
            if cursor.text.startswith("\u00a0", error.pos):  # pasted from a page, with no-break spaces for indents
                cursor.text = cursor.text.replace("\u00a0", " ")
            # No token spans lines. So a fault before the last newline is real, and one after it may need more text.
            elif cursor.text.find("\n", error.pos) >= 0 or not cursor.extend():
                return _malformed(cursor, error)
        except KeyError as error:
            line = _locate(cursor.text[cursor.at :], cursor.line, plain_key(error.args[0]))
            return cursor.error(f"the key {quoted(error.args[0])} is repeated: keep one", line)
        except RecursionError:
            return cursor.error("the JSON is nested too deeply: a game needs four levels")
        except ValueError:
            return cursor.error("a number has thousands of digits: a seed has at most 16")


def _malformed(cursor: _Cursor, error: json.JSONDecodeError) -> InputError:
    rest = error.doc[error.pos : error.pos + 1000].strip()
    if not rest or "\n{" in error.doc[cursor.at : error.pos + 1]:
        return cursor.error("the JSON object is never closed: is the file cut short?")
    fix = "use straight double quotes" if rest[0] in "'“”‘’" else "check the quotes, commas and brackets"
    # Python 3.13 reports a trailing comma at the comma, and earlier releases at the bracket after it.
    if re.match(r".?,\s*[\]}]", error.doc[cursor.at : error.pos].rstrip()[-1:] + rest):
        fix = "remove the comma before the closing bracket"
    line = cursor.line + cursor.text.count("\n", cursor.at, error.pos)
    return cursor.error(f"bad JSON at {quoted(rest.splitlines()[0])}: {fix}", line)


def _locate(text: str, first_line: int, part: str | int | None) -> int:
    """The line of an object's key (the second, if it is repeated) or of one of its rounds. Only errors need it."""
    key = "line" if isinstance(part, int) else part
    depth, starts = 0, []
    for match in _KEY_OR_BRACE.finditer(text if key else ""):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth == 1 and match[1] and plain_key(match[1]) == key:
            starts.append(match.start())
        if depth == 0:
            break
    found = max(starts[:2], default=0)
    for _ in range(part if isinstance(part, int) else 0):
        found = max(found, text.find("{", found + 1))
    return first_line + text.count("\n", 0, found)
