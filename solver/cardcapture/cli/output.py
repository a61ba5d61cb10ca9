"""Writing to a file that the user names, without ever putting a half-written one in its place, or losing an input."""

import contextlib
import errno
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal, TextIO

from cardcapture.cli import console
from cardcapture.errors import InputError, MachineError

Write = Callable[[str], object]

# These mean that the name is at fault (exit 2), and not the machine (exit 4). Windows gives EINVAL for "a?b".
_BAD_NAME_ERRORS = (
    *(errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ELOOP),
    *(errno.EACCES, errno.EPERM, errno.EROFS),
    *(errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG),
)
# Text under one of these names would not open in the program that the name calls for.
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".docx", ".pdf", ".parquet", ".zip", ".gz")


def protect_input(source: str | None, *outputs: str | Path | None) -> None:
    """Refuses an output that is the input, by whatever path, link or redirection. ``-`` is the standard stream."""
    read = _regular_file(source, sys.stdin)
    for output in outputs:
        if read and read == _regular_file(output or "-", sys.stdout):
            name = "standard output" if output in (None, "-") else output
            raise InputError(f"cannot write {name}: it is the file being read, so give the output another name")


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout.isatty()


def _regular_file(name: str | Path | None, standard: TextIO | None) -> tuple[int, int] | None:
    """The file's device and number. None if there is no such file, or it is a terminal or a pipe."""
    try:
        status = os.stat(standard.fileno() if standard and name == "-" else name or "")
    except (OSError, ValueError):  # reading or writing it will say what is wrong
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextlib.contextmanager
def open_output(name: str | None) -> Iterator[Write]:
    """A function that writes text to the named file, or to standard output for None and ``-``.

    A file is first written as a draft in the same folder, and renamed once it is whole. If the run is cut short, the
    draft is kept and named, unless it is empty or the disk failed.
    """
    if name is None or name == "-":
        console.prepare_for_data()
        yield console.write
    elif name.lower().endswith(_BINARY_SUFFIXES):
        raise InputError(f"cannot write {name}: the output is text, so end its name in .csv, .jsonl or .txt")
    else:
        with _writing(name) as stream:
            yield lambda text: stream.write(text.encode())


def write_file(name: str, content: bytes) -> None:
    with _writing(name) as stream:
        stream.write(content)


def require_writable(name: str) -> None:
    """Raises now the error that writing this file would raise after a long run."""
    with _disk_faults(name), _bad_names(name):
        draft = _draft_for(name)[1]
        draft.touch(exist_ok=False)
        draft.unlink()


@contextlib.contextmanager
def _writing(name: str) -> Iterator[BinaryIO]:
    is_special = os.path.exists(name) and not os.path.isfile(name)  # a pipe or a device cannot be replaced
    with _disk_faults(name), _open(name, name, "wb") if is_special else _replacing(name) as stream:
        yield stream


def _draft_for(name: str) -> tuple[Path, Path]:
    """The file to replace, and a new name beside it. Through a link, the file is replaced and the link stays."""
    if not os.path.basename(name):
        raise InputError(f"cannot write {name!r}: give a file's name")
    with _bad_names(name):
        target = Path(os.path.realpath(name))
        if not target.parent.is_dir():
            raise InputError(f"cannot write {name}: its folder does not exist")
        with contextlib.suppress(FileNotFoundError):
            target.stat()  # raises for a name that is too long, which the draft's shorter one would hide
            if not os.access(target, os.W_OK):
                raise InputError(f"cannot write {name}: it is read-only")
    return target, target.with_name(f"{target.name[:200]}.{os.urandom(3).hex()}.partial")


@contextlib.contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    target, draft = _draft_for(name)
    stream = _open(draft, name, "xb")
    try:
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
    except BaseException as failure:
        if isinstance(failure, OSError) or not draft.stat().st_size:
            draft.unlink()
        else:
            console.note(f"What was finished is in {draft}.")
        raise
    try:
        draft.replace(target)
    except OSError as error:  # as when a spreadsheet holds the old file open
        raise MachineError(f"cannot replace {name} ({error.strerror}): the output is in {draft}") from None


def _open(path: Path | str, name: str, mode: Literal["wb", "xb"]) -> BinaryIO:
    with _bad_names(name):
        return open(path, mode)


@contextlib.contextmanager
def _bad_names(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _BAD_NAME_ERRORS:
            raise
        cause = "this system does not allow such a name" if error.errno == errno.EINVAL else error.strerror
        raise InputError(f"cannot write {name}: {cause}") from None


@contextlib.contextmanager
def _disk_faults(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise MachineError(f"cannot write {name}: {error.strerror}") from None
