"""``cardcapture survey``."""

import contextlib
import csv
import importlib
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import reduce
from itertools import chain
from pathlib import Path
from typing import Any, cast

import click

from cardcapture.api import survey as library
from cardcapture.api.survey.bot import Bot, describe_error
from cardcapture.api.survey.plot import draw_lengths, plot_kind
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, PLAYERS, SEARCH_MEMORY, Aim
from cardcapture.api.text.survey import survey_text
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, note, output_style
from cardcapture.cli.output import Write, open_output, require_writable, write_file
from cardcapture.cli.progress import Progress, Reminder, progress
from cardcapture.errors import InputError, MachineError
from cardcapture.formats import parse_seeds, read_seeds
from cardcapture.game import Move, Rules, Shuffle, View


@click.command(
    epilog="""\b
Examples:
  cardcapture survey 0..999999                     how many deals can be won
  cardcapture survey 0..9999 --player fair         how many are won without peeking
  cardcapture survey 0..999 --player bot:play      and by the function play in bot.py
  cardcapture survey 0..999 --rows rows.csv        a row for each seed
  cardcapture survey 0..499 --optimal --plot l.png how long the best lines are
  cardcapture survey 0..999999999 --scheduler tcp://HOST:8786"""
)
@click.argument("span", metavar="RANGE", required=False)
@click.option("--from", "source", metavar="FILE", help="Take the seeds from a list or a CSV file, in place of RANGE.")
@options.rules_option
@options.seeded_shuffle_option
@click.option(
    "--player",
    metavar="PLAYER",
    default="foresight",
    help="foresight (the default) knows every shuffle; fair never peeks; MODULE:FUNCTION is your own bot.",
)
@click.option("--rows", metavar="FILE", help="Also write a CSV row for each seed, in order.")
@click.option(
    "--optimal", is_flag=True, help="With foresight, also count the rounds and retreats of the best lines. Far slower."
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="With --optimal, draw those counts as .png, .svg or .pdf.",
)
@click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the dask.distributed cluster at this address. Not for your own bot."
)
@click.option(
    "--node-limit",
    type=int,
    metavar="N",
    help=f"States to search for each seed, with foresight.  [default: {DEFAULT_NODE_LIMIT[Aim.WINNABLE]};"
    f" {DEFAULT_NODE_LIMIT[Aim.OPTIMAL]} with --optimal]",
)
@options.memory_option_with(
    f"{SEARCH_MEMORY[Aim.WINNABLE] >> 20}M a core; {SEARCH_MEMORY[Aim.OPTIMAL] >> 20}M with --optimal"
)
@options.jobs_option
@options.cache_option
@options.json_option
def survey(
    span: str | None, source: str | None, rows: str | None, plot: Path | None, as_json: bool, **settings: Any
) -> None:
    """Total the results over a range of seeds, such as 1..1000.

    Finished chunks are stored, so a survey that is stopped resumes where it was.
    """
    seeds, settings["rules"], settings["shuffle"] = _seeds(span, source, settings["rules"], settings["shuffle"])
    settings["player"] = _player(settings["player"])
    if plot:
        _require_plottable(plot, settings["optimal"])
    with (
        contextlib.nullcontext() if rows is None else open_output(rows) as write,
        _watching(seeds, write, stored=settings["cache"] and not callable(settings["player"])) as watcher,
    ):
        on_row = watcher.rows.append if write else None
        totals = library.survey(seeds, on_row=on_row, on_progress=watcher.update, **settings)
    if totals.reused:
        note(f"Reused the stored totals of {totals.reused:,} seeds.")
    with contextlib.redirect_stdout(sys.stderr) if rows == "-" else contextlib.nullcontext():
        if as_json:
            emit_json(totals.to_json())
        else:
            emit(survey_text(totals, output_style()))
    if plot:
        write_file(str(plot), draw_lengths(totals, plot_kind(plot)))


def _seeds(
    span: str | None, source: str | None, rules: Rules | None, shuffle: Shuffle | None
) -> tuple[Iterable[int], Rules | None, Shuffle | None]:
    """The seeds, with their rules and shuffle, which a list may state for itself."""
    if span is not None and source is None:
        return parse_seeds(span), rules, shuffle
    if source is not None and span is None:
        listed = read_seeds(source, rules=rules, shuffle=shuffle, same_rules=True)
        first = next(listed)
        return (each.seed for each in chain([first], listed)), first.rules, first.shuffle
    raise click.UsageError("give either a RANGE, such as 1..1000, or --from FILE.")


def _player(name: str) -> str | Bot:
    if name.lower() in PLAYERS:
        return name.lower()
    # What a bot prints must not get among the results.
    with contextlib.redirect_stdout(sys.stderr):
        bot = _import_bot(name)

    def play(view: View) -> Move:
        with contextlib.redirect_stdout(sys.stderr):
            return bot(view)

    return play


def _import_bot(name: str) -> Bot:
    """Looks for the module in the current folder first, as ``python -m`` does."""
    module_name, _, function_name = name.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in f"{module_name}.{function_name}".split(".")):
        raise InputError(
            f"--player: {name[:80]!r} is not a player: give foresight, fair, or MODULE:FUNCTION, such as bot:play for"
            " the function play in bot.py in the current folder"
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


def _require_plottable(path: Path, optimal: bool) -> None:
    """Checked before the survey starts, since that may take hours."""
    if not optimal:
        raise InputError("--plot draws the lengths of the best lines: add --optimal")
    plot_kind(path)
    require_writable(str(path))


class _Watcher:
    """After each chunk, it writes the chunk's rows and reports progress.

    Chunks that came from the store are left out of the bar, so that they do not distort the time left.
    """

    def __init__(self, bar: Progress, write: Write | None) -> None:
        self.games = 0
        self.rows: list[library.SurveyRow] = []
        self._bar, self._write = bar, write
        self._total = bar.total
        self._reminder, self._started = Reminder(), time.monotonic()

    def update(self, games: int, reused: int) -> None:
        if self._write:
            self._write(_csv(self.rows if self.games else [library.SurveyRow._fields, *self.rows]))
            self.rows.clear()
        self.games, self._bar.done = games, games - reused
        if self._total:
            self._bar.total = self._total - reused
        else:
            self._bar.description = f"Surveying: {games:,} seeds"
        if self._reminder.is_due():
            note(self._report(time.monotonic() - self._started))

    def _report(self, seconds: float) -> str:
        if not (self._total and self._bar.done):
            return f"Surveyed {self.games:,} seeds."
        left = min(seconds * (self._total - self.games) / self._bar.done, timedelta.max.total_seconds() / 2)
        return f"Surveyed {self.games:,} of {self._total:,} seeds; about {timedelta(seconds=round(left))} left."


@contextlib.contextmanager
def _watching(seeds: Iterable[int], write: Write | None, *, stored: bool) -> Iterator[_Watcher]:
    total = len(seeds) if isinstance(seeds, range) else None
    with progress("Surveying", total) as bar:
        watcher = _Watcher(bar, write)
        try:
            yield watcher
        except (KeyboardInterrupt, MachineError):
            if stored and total and watcher.games:
                note(f"Finished {watcher.games:,} of {total:,} seeds. The same command resumes from the store.")
            raise


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
