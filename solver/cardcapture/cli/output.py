"""Writing to a file that the user names, without ever putting a half-written one in its place."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal

from cardcapture.cli import console
from cardcapture.errors import InputError, MachineError

Write = Callable[[str], object]


@contextlib.contextmanager
def open_output(name: str | None) -> Iterator[Write]:
    """None and ``-`` are standard output.

    A file is written beside its place, and moved there once it is whole. If the run is cut short by anything but
    the disk, what was finished stays under that other name.
    """
    if name is None or name == "-":
        yield console.write
    else:
        with _writing(name) as stream:
            yield lambda text: stream.write(text.encode())


def write_file(name: str, content: bytes) -> None:
    with _writing(name) as stream:
        stream.write(content)


def require_writable(name: str) -> None:
    """For a file that is written only after long work."""
    if not os.path.basename(name):
        raise InputError(f"cannot write {name!r}: give a file's name")
    target = Path(os.path.realpath(name))
    if not target.parent.is_dir():
        raise InputError(f"cannot write {name}: its folder does not exist")
    if not all(os.access(path, os.W_OK) for path in (target, target.parent) if path.exists()):
        raise InputError(f"cannot write {name}: it is read-only")


@contextlib.contextmanager
def _writing(name: str) -> Iterator[BinaryIO]:
    is_special = os.path.exists(name) and not os.path.isfile(name)  # a pipe or a device cannot be replaced
    with _disk_faults(name), _open(name, name, "wb") if is_special else _replacing(name) as stream:
        yield stream


@contextlib.contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    require_writable(name)
    target = Path(os.path.realpath(name))  # through a link, the file is replaced and the link stays
    draft = target.with_name(f"{target.name[:200]}.{os.urandom(3).hex()}.partial")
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
    try:
        return open(path, mode)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from None


@contextlib.contextmanager
def _disk_faults(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise MachineError(f"cannot write {name}: {error.strerror}") from None
