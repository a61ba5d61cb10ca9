"""A series of things, one at a time: the games of a file as they are read, or days and puzzles as they are found."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from cardcapture.cli.console import note
from cardcapture.cli.exits import WorstStatus, report
from cardcapture.cli.output import open_output
from cardcapture.cli.progress import progress
from cardcapture.errors import InputError, ShortageError
from cardcapture.formats import counted

Item = TypeVar("Item")


def reporting(games: Iterable[Item | InputError], worst: WorstStatus) -> Iterator[Item]:
    """The sound games. Each bad one is reported in its place."""
    for game in games:
        if isinstance(game, InputError):
            worst.add(report(game))
        else:
            yield game


def write_series(
    items: Generator[Item, None, None],
    output: str | None,
    noun: str,
    total: int,
    *,
    entry: Callable[[Item], str],
    header: str = "",
    footer: Callable[[], str] | None = None,
) -> None:
    """If too few are found, or the run is cut short, those that were found are still written out whole."""
    shortage = None
    with open_output(output) as write, progress(f"Finding {noun}s", total) as bar, closing(items):
        bar.report = lambda: f"Found {bar.done:,} of {counted(total, noun)}."
        try:
            for item in items:
                text = ("" if bar.done else header) + entry(item)
                bar.done += 1
                write(text)
        except ShortageError as error:
            if not bar.done:
                raise
            shortage = error
        finally:
            if bar.done and footer:
                write(footer())
    if output not in (None, "-"):
        note(f"{counted(bar.done, noun)} written to {output}.")
    if shortage:
        raise shortage
