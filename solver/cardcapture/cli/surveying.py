"""What `survey` and `compare` share: the player that an option names, and progress that leaves out stored games."""

import contextlib
import importlib
import os
import sys
import time
from collections.abc import Iterator
from datetime import timedelta
from functools import reduce
from pathlib import Path
from typing import Any, cast

import click

from cardcapture.api.survey.bot import Bot, describe_error
from cardcapture.api.survey.plot import plot_kind
from cardcapture.api.survey.study import PLAYERS
from cardcapture.cli.console import note
from cardcapture.cli.output import require_writable
from cardcapture.cli.progress import Progress, progress
from cardcapture.errors import InputError, MachineError
from cardcapture.game import Move, View

PLAYER_HELP = (
    "foresight knows every shuffle; fair plays well without peeking; ten-rules follows the strategy page; casual goes"
    " by habit, and slips; MODULE:FUNCTION is your own bot."
)
PLOT_PATH = click.Path(dir_okay=False, path_type=Path)


def require_plottable(path: Path) -> None:
    """Checked before the games start, since they may take hours."""
    plot_kind(path)
    require_writable(str(path))


def player_named(name: str) -> str | Bot:
    if name.lower() in PLAYERS:
        return name.lower()
    # What a bot prints must not get among the results.
    with contextlib.redirect_stdout(sys.stderr):
        bot = _import_bot(name)

    def play(view: View) -> Move:
        with contextlib.redirect_stdout(sys.stderr):
            return bot(view)

    play.__name__ = name
    return play


def _import_bot(name: str) -> Bot:
    """Looks for the module in the current folder first, as ``python -m`` does."""
    module_name, _, function_name = name.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in f"{module_name}.{function_name}".split(".")):
        raise InputError(
            f"--player: {name[:80]!r} is not a player: give {', '.join(PLAYERS)}, or MODULE:FUNCTION, such as"
            " bot:play for the function play in bot.py in the current folder"
        )
    sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise InputError(f"--player: cannot import {module_name}: {describe_error(error)}") from None
    bot = reduce(lambda owner, part: getattr(owner, part, None), function_name.split("."), cast(Any, module))
    if not callable(bot):
        raise InputError(
            f"--player: {getattr(module, '__file__', None) or module_name} has no function {function_name}"
        )
    return cast(Bot, bot)


class Watcher:
    """Stored games are left out of the bar, so that they do not distort the time left."""

    def __init__(self, bar: Progress, noun: str) -> None:
        self.games = self.reused = 0
        self._bar, self._noun, self._total, self._started = bar, noun, bar.total, time.monotonic()
        bar.report = self._report

    def update(self, games: int, reused: int) -> None:
        self.games, self.reused, self._bar.done = games, reused, games - reused
        if self._total:
            self._bar.total = self._total - reused
        else:
            self._bar.description = f"Surveying: {games:,} {self._noun}"

    def _report(self) -> str:
        if not (self._total and self._bar.done):
            return f"Surveyed {self.games:,} {self._noun}."
        seconds = (time.monotonic() - self._started) * (self._total - self.games) / self._bar.done
        left = timedelta(seconds=round(min(seconds, timedelta.max.total_seconds() / 2)))
        return f"Surveyed {self.games:,} of {self._total:,} {self._noun}; about {left} left."


@contextlib.contextmanager
def watching(total: int | None, noun: str, *, stored: bool) -> Iterator[Watcher]:
    with progress("Surveying", total) as bar:
        watcher = Watcher(bar, noun)
        try:
            yield watcher
        except (KeyboardInterrupt, MachineError):
            if stored and total and watcher.games:
                note(f"Finished {watcher.games:,} of {total:,} {noun}. The same command resumes from the store.")
            raise
    if watcher.reused:
        note(f"Reused the stored totals of {watcher.reused:,} {noun}.")
