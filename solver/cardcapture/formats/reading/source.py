"""Text from a file or standard input, however it was saved, a piece at a time."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import IO

from cardcapture.formats.reading.limits import MAX_GAME_CHARACTERS
from cardcapture.formats.reading.messages import error_at

Source = str | os.PathLike[str]

_CHUNK_BYTES = 2**16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_AS_WINDOWS_TEXT = "cardcapture-cp1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are no UTF-8 are most likely from Excel or an old Notepad."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)


def source_name(source: Source) -> str:
    name = "standard input" if source == "-" else os.fspath(source)
    return name if name and name.isprintable() else repr(name)


def read_chunks(source: Source) -> Iterator[str]:
    """The text in pieces, each as soon as it arrives."""
    name = source_name(source)
    try:
        if source == "-" and not hasattr(sys.stdin, "buffer"):
            yield from text_chunks(sys.stdin.read() if sys.stdin else "")
            return
        if "\0" in os.fspath(source):
            raise FileNotFoundError
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as stream:
            yield from decode_chunks(stream, name)
    except FileNotFoundError:
        raise error_at(name, None, "no such file: check its name and folder") from None
    except (OSError, UnicodeEncodeError) as error:
        reason = "it is a folder" if os.path.isdir(source) else getattr(error, "strerror", None) or error
        raise error_at(name, None, f"cannot be read: {reason}") from None


def text_chunks(text: str) -> Iterator[str]:
    for start in range(0, len(text := text.replace("\r\n", "\n").replace("\r", "\n")), _CHUNK_BYTES):
        yield text[start : start + _CHUNK_BYTES].replace("\ufeff", "")


def decode_chunks(stream: IO[bytes], name: str) -> Iterator[str]:
    read = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill the chunk
    data = stream.read(4)
    if data in _WORKBOOK_MARKS:
        raise error_at(name, None, "this is a workbook or an archive, not text: save it as CSV or plain text")
    encoding = _encoding_of(data)
    errors = _AS_WINDOWS_TEXT if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while True:
        text = decoder.decode(data, final=not data)
        if "\0" in text:
            raise error_at(name, None, "this is not a text file: save it as plain text, JSON or CSV")
        # Files joined with `cat` have marks in the middle, and DOS ended a file with Ctrl-Z.
        yield text.replace("\ufeff", "").replace("\x1a", "")
        if not data:
            return
        data = read(_CHUNK_BYTES)


def numbered_lines(chunks: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    number, unfinished = 1, ""
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split("\n")
        if len(lines[0] if lines else unfinished) > MAX_GAME_CHARACTERS:
            raise error_at(name, number, f"the line is over the limit of {MAX_GAME_CHARACTERS:,} characters")
        yield from enumerate(lines, start=number)
        number += len(lines)
    if unfinished:
        yield number, unfinished


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) > 1 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"
