"""Writing a site into a folder that may also hold the user's own files.

A record in the folder lists the digest of each file written. Only a file that still matches it is replaced or removed.
"""

import contextlib
import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from cardcapture.cli.output import write_file
from cardcapture.errors import InputError

RECORD = ".cardcapture-export"
_HEADING = "# What `cardcapture export` wrote here. It replaces and removes no other file."
# No part of a name is "..", so that no record can point outside its folder.
_ENTRY = re.compile(r"([0-9a-f]{64})  ((?:\.?[\w-][\w.-]*/)*\.?[\w-][\w.-]*)")
_NAMES_SHOWN = 3

_Entries = set[tuple[str, str]]  # each a file's name and digest


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """The files are written in their order. If any would replace one of the user's, none is."""
    recorded = _read_record(folder)
    ours = _unchanged(folder, recorded)
    changed = [name for name, content in files.items() if _content_at(folder / name) != content]
    _require_free(folder, [name for name in changed if name not in ours])
    written = {(name, _digest(files[name])) for name in files if name in ours or name in changed}
    # Both versions are recorded first, so that the next export can finish one that was cut short.
    _write_record(folder, recorded | written)
    for name in changed:
        _write(folder / name, files[name])
    for name in ours - files.keys():
        _remove(folder, name)
    _write_record(folder, written)


def is_the_users(folder: Path, name: str) -> bool:
    """Whether something of that name is in the folder that `write_folder` may not replace."""
    return os.path.lexists(folder / name) and name not in _unchanged(folder, _read_record(folder))


def _unchanged(folder: Path, recorded: _Entries) -> set[str]:
    """On Windows, git may give a file other line endings, which is no change of the user's."""
    contents = {name: _content_at(folder / name) for name, _ in recorded}
    return {
        name
        for name, digest in recorded
        if (content := contents[name]) is not None
        and digest in (_digest(content), _digest(content.replace(b"\r\n", b"\n")))
    }


def _content_at(path: Path) -> bytes | None:
    """None unless it is a plain file: a link is always the user's."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _require_free(folder: Path, names: list[str]) -> None:
    parents = {parent for name in names for parent in Path(name).parents if _is_not_a_folder(folder / parent)}
    taken = sorted({name for name in names if os.path.lexists(folder / name)} | set(map(Path.as_posix, parents)))
    if taken:
        more = f" and {len(taken) - _NAMES_SHOWN} more" * (len(taken) > _NAMES_SHOWN)
        raise InputError(
            f"{folder} has {', '.join(taken[:_NAMES_SHOWN])}{more}, which export did not write or which changed since:"
            " move what is in the way, or choose another folder. Nothing was written."
        )


def _is_not_a_folder(path: Path) -> bool:
    return os.path.lexists(path) and not path.is_dir()


def _read_record(folder: Path) -> _Entries:
    if _is_not_a_folder(folder):
        raise InputError(f"{folder} is a file: give a folder")
    lines = (_content_at(folder / RECORD) or b"").decode("ascii", "replace").splitlines()
    if lines[:1] != [_HEADING]:
        _require_free(folder, [RECORD])
    return {(entry[2], entry[1]) for entry in map(_ENTRY.fullmatch, lines) if entry}


def _write_record(folder: Path, entries: _Entries) -> None:
    lines = [_HEADING, *(f"{digest}  {name}" for name, digest in sorted(entries)), ""]
    _write(folder / RECORD, "\n".join(lines).encode())


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (NotADirectoryError, PermissionError) as error:
        raise InputError(f"cannot make the folder {path.parent}: {error.strerror}") from None
    write_file(str(path), content)


def _remove(folder: Path, name: str) -> None:
    """With any folders that this leaves empty."""
    (folder / name).unlink()
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
