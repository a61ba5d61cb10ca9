"""Results go to standard output; messages and progress go to standard error."""

import contextlib
import errno
import io
import json
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from cardcapture.api.text.style import PIPE_WIDTH, Style
from cardcapture.errors import MachineError
from cardcapture.formats.writing.printable import printable

# Hold `screen` to write to the terminal. A progress bar adds to `erasers` a function that clears it away first.
screen = threading.RLock()
erasers: list[Callable[[], None]] = []


def prepare_streams() -> None:
    """Keeps a closed stream, or a character that the encoding lacks, from ending the run."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), encoding="utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def prepare_for_data() -> None:
    """Makes redirected CSV and game files UTF-8, as --output does, since a Windows code page cannot hold every name."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def emit(text: str = "") -> None:
    """Write one or more lines of results, at once, so that none is lost if the run is cut short."""
    write(text + "\n")


def emit_json(value: Any) -> None:
    emit(json.dumps(value))


def write(text: str) -> None:
    """Like `emit`, but adds no line end."""
    try:
        if erasers and sys.stdout.isatty():
            with _clear_screen():
                _flush_out(text)
        else:
            _flush_out(text)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and os.name == "nt"):
            raise BrokenPipeError from None
        abandon_output()
        raise MachineError(f"cannot write the output: {error.strerror}") from None


def note(message: str) -> None:
    """Write a one-line message to standard error."""
    with _clear_screen(), contextlib.suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


def output_style() -> Style:
    """The style for standard output."""
    terminal = sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb" and _takes_escapes()
    width = shutil.get_terminal_size().columns if terminal else PIPE_WIDTH
    # Only UTF encodings count: an old code page that has the suits may still map them to control characters.
    return Style(colour, (sys.stdout.encoding or "").lower().startswith("utf"), width)


def abandon_output() -> None:
    """Drop what is buffered for a stream that has failed, or Python would fail on it again as it exits."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextlib.contextmanager
def showing_log() -> Iterator[None]:
    """Print what the library logs, such as its warnings, on standard error."""
    logger, handler = logging.getLogger("cardcapture"), _NoteHandler()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


@contextlib.contextmanager
def _clear_screen() -> Iterator[None]:
    with screen:
        for erase in erasers:
            erase()
        yield


def _flush_out(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _takes_escapes() -> bool:
    if os.name != "nt":
        return True
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()
