"""Text from a file or standard input, however it was saved, a piece at a time, and places in it."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import IO

from cardcapture.errors import InputError

Source = str | os.PathLike[str]
#: Lines with their numbers, and with their ends, which a CSV cell may hold.
Lines = Iterator[tuple[int, str]]

#: A file may be of any length, since it is read one game at a time. A pretty-printed certificate has about 10,000.
MAX_GAME_CHARACTERS = 1_000_000

_CHUNK_BYTES = 2**16
_SAMPLE_BYTES = 2**20
_PIPE_BYTES = 2**12  # a shorter write to a pipe arrives whole
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = "this is not a text file: save it as plain text, JSON or CSV, in UTF-8"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def place(source: str, line: int | None) -> str:
    """The start of a message, such as ``table.txt, line 4: ``. Input that came from no file has no name."""
    parts = [part for part in (source, line and f"line {line}") if part]
    return ", ".join(parts) + ": " if parts else ""


def error_at(source: str, line: int | None, message: object) -> InputError:
    return InputError(f"{place(source, line)}{message}")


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
    stream = io.StringIO(text.replace("\ufeff", ""), newline="")
    while lines := stream.readlines(_CHUNK_BYTES):
        yield "".join(lines)


def decode_chunks(stream: IO[bytes], name: str) -> Iterator[str]:
    read = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill the chunk
    sample = read(_SAMPLE_BYTES)
    if sample.startswith(_WORKBOOK_MARKS):
        raise error_at(name, None, "this is a workbook or an archive, not text: save it as CSV or plain text")
    decoder = codecs.getincrementaldecoder(_encoding_of(sample, name))("replace")
    whole_line_ends, start = io.IncrementalNewlineDecoder(decoder, translate=False), io.BytesIO(sample)
    while True:
        data = start.read(_CHUNK_BYTES) or (sample and read(_CHUNK_BYTES))
        text = whole_line_ends.decode(data, final=not data)
        if "\0" in text:
            raise error_at(name, None, _NOT_TEXT)
        # Files joined with `cat` have marks in the middle, and DOS ended a file with Ctrl-Z.
        yield text.replace("\ufeff", "").replace("\x1a", "")
        if not data:
            return


def numbered_lines(chunks: Iterable[str], name: str) -> Lines:
    number, unfinished = 1, ""
    for chunk in chunks:
        lines = io.StringIO(unfinished + chunk, newline="").readlines()
        if lines and len(lines[0]) > MAX_GAME_CHARACTERS:
            raise error_at(name, number, f"the line is over the limit of {MAX_GAME_CHARACTERS:,} characters")
        unfinished = lines.pop() if lines and not lines[-1].endswith(("\n", "\r")) else ""
        yield from enumerate(lines, start=number)
        number += len(lines)
    if unfinished:
        yield number, unfinished


def _encoding_of(sample: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    end = len(sample)
    if end >= _PIPE_BYTES:  # it may stop inside a character: go back to where one ends in every encoding
        end = next((end for end in range(end - end % 4, 0, -4) if sample[end - 1] < 0x80), end)
    # All of it must decode, but only its start is judged as prose: more suit signs than that would pass for garbling.
    reading = from_bytes(sample[:end], cp_isolation=_ENCODINGS, threshold=2, steps=1, chunk_size=12).best()
    if reading is None:
        raise error_at(name, None, _NOT_TEXT)
    return reading.encoding
