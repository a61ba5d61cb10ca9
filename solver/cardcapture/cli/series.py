"""Writing a calendar's days, or a set of puzzles, as they are found."""

from collections.abc import Generator
from contextlib import closing
from typing import Protocol, TypeVar

from cardcapture.cli.console import note
from cardcapture.cli.output import open_output
from cardcapture.cli.progress import Reminder, progress
from cardcapture.errors import ShortageError
from cardcapture.formats import counted

Item = TypeVar("Item")
Item_contra = TypeVar("Item_contra", contravariant=True)


class Writer(Protocol[Item_contra]):
    """The text of a series. A writer has these methods called in this order."""

    def header(self) -> str: ...

    def entry(self, item: Item_contra, /) -> str: ...

    def footer(self) -> str: ...


def write_series(
    items: Generator[Item, None, None], writer: Writer[Item], output: str | None, noun: str, total: int
) -> None:
    """If too few are found, those that were are still written out whole, and then the error is raised."""
    shortage, reminder = None, Reminder()
    with open_output(output) as write, progress(f"Finding {noun}s", total) as bar, closing(items):
        try:
            for item in items:
                write(("" if bar.done else writer.header()) + writer.entry(item))
                bar.done += 1
                if reminder.is_due():
                    note(f"Found {bar.done:,} of {counted(total, noun)}.")
        except ShortageError as error:
            if not bar.done:
                raise
            shortage = error
        write(writer.footer())
    if output not in (None, "-"):
        note(f"{counted(bar.done, noun)} written to {output}.")
    if shortage:
        raise shortage
