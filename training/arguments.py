"""Argument types that the scripts share."""

from argparse import ArgumentTypeError
from pathlib import Path


def positive_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def file_to_write(text: str) -> Path:
    """Checked before the work, which is long, and not after it."""
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise ArgumentTypeError(f"cannot write {text!r}: name a file in a folder that exists")
    return Path(text)
