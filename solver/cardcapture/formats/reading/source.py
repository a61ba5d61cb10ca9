"""The lines of a file or of standard input, and places in them for messages."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from cardcapture.errors import InputError

Source = str | os.PathLike[str]
#: Lines with their numbers. Each keeps its line end, which a CSV cell may hold.
Lines = Iterator[tuple[int, str]]

#: A file may be of any length, since it is read one game at a time. A pretty-printed certificate has about 10,000.
MAX_GAME_CHARACTERS = 1_000_000
TOO_LONG = f"one game or line is over the limit of {MAX_GAME_CHARACTERS:,} characters"

_ZIP_MARK = "PK\x03\x04"
_SAMPLE_BYTES = 2**20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")


def place(source: str, line: int | None) -> str:
    """The start of a message, such as ``table.txt, line 4: ``. Input that came from no file has no name."""
    parts = [part for part in (source, line and f"line {line}") if part]
    return ", ".join(parts) + ": " if parts else ""


def error_at(source: str, line: int | None, message: object) -> InputError:
    return InputError(f"{place(source, line)}{message}")


def source_name(source: Source) -> str:
    name = "standard input" if source == "-" else os.fspath(source)
    return name if name and name.isprintable() else repr(name)


def read_lines(source: Source) -> Lines:
    """The lines of a file or of standard input, each as soon as it arrives."""
    name = source_name(source)
    try:
        if source == "-" and not hasattr(sys.stdin, "buffer"):
            yield from _decoded(io.BytesIO((sys.stdin.read() if sys.stdin else "").encode("utf-8-sig")), name)
        elif source == "-":
            yield from _decoded(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer), name)
        elif "\0" in os.fspath(source):
            raise FileNotFoundError
        else:
            with open(source, "rb", buffering=0) as raw:
                yield from _decoded(raw, name)
    except FileNotFoundError:
        raise error_at(name, None, "no such file: check its name and folder") from None
    except (OSError, UnicodeError) as error:
        reason = "it is a folder" if os.path.isdir(source) else getattr(error, "strerror", None) or error
        raise error_at(name, None, f"cannot be read: {reason}") from None


def _decoded(raw: Any, name: str) -> Lines:
    """The lines of an unbuffered stream of bytes. A very long line of JSON comes in parts."""
    from chardet import detect  # slow to import, and most commands read no file

    stream = io.BufferedReader(raw, _SAMPLE_BYTES)
    found = detect(stream.peek(), include_encodings=_ENCODINGS, no_match_encoding=None, max_bytes=_SAMPLE_BYTES)
    text, is_json = io.TextIOWrapper(stream, found["encoding"] or "utf-8", "replace", newline=""), False
    try:
        for number, row in enumerate(iter(partial(text.readline, MAX_GAME_CHARACTERS), ""), start=1):
            if "\0" in row or (number == 1 and row.startswith(_ZIP_MARK)):
                raise error_at(name, None, "this is a workbook, or otherwise not a text file: save it as CSV or text")
            if len(row) == MAX_GAME_CHARACTERS and not (is_json := is_json or row.lstrip().startswith(("[", "{"))):
                raise error_at(name, number, TOO_LONG)
            # Files joined with `cat` have byte-order marks in the middle, and DOS ended a file with Ctrl-Z.
            yield number, row.replace("\ufeff", "").replace("\x1a", "")
    finally:
        with suppress(ValueError):
            text.detach().detach()  # or they would close standard input
