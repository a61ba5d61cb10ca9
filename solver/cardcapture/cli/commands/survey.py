"""``cardcapture survey``."""

import contextlib
import sys
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain
from pathlib import Path
from typing import Any

import click

from cardcapture.api import survey as library
from cardcapture.api.survey.plot import draw_lengths, plot_kind
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, SEARCH_MEMORY, Question
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, note
from cardcapture.cli.output import require_writable, write_file
from cardcapture.cli.progress import Progress, progress
from cardcapture.cli.text.style import output_style
from cardcapture.cli.text.survey import survey_text
from cardcapture.errors import InputError, MachineError
from cardcapture.formats import parse_seeds, read_seeds
from cardcapture.game import Rules

_LOG_SECONDS = 30


@click.command(
    epilog="""\b
Examples:
  cardcapture survey 0..999999                     how many deals can be won
  cardcapture survey 0..9999 --player fair         how many are won without peeking
  cardcapture survey 0..499 --optimal --plot l.png how long the best lines are
  cardcapture survey 0..999999999 --scheduler tcp://HOST:8786"""
)
@click.argument("span", metavar="RANGE", required=False)
@click.option("--from", "source", metavar="FILE", help="Take the seeds from a list or a CSV file, in place of RANGE.")
@options.rules_option
@click.option(
    "--player",
    type=click.Choice(["foresight", "fair"], case_sensitive=False),
    default="foresight",
    help="foresight (the default) knows every shuffle; fair never peeks.",
)
@click.option("--optimal", is_flag=True, help="Also count the rounds and retreats of the best lines. Far slower.")
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw those counts, as .png, .svg or .pdf."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the dask.distributed cluster at this address.")
@click.option(
    "--node-limit",
    type=int,
    metavar="N",
    help=f"States to search on the last try at a seed.  [default: {DEFAULT_NODE_LIMIT[Question.WINNABLE]};"
    f" {DEFAULT_NODE_LIMIT[Question.OPTIMAL]} with --optimal]",
)
@click.option(
    "--memory",
    metavar="SIZE",
    help=f"Memory for searching, shared by all cores.  [default: {SEARCH_MEMORY[Question.WINNABLE] >> 20}M a core;"
    f" {SEARCH_MEMORY[Question.OPTIMAL] >> 20}M with --optimal]",
)
@options.jobs_option
@options.cache_option
@options.json_option
def survey(span: str | None, source: str | None, plot: Path | None, as_json: bool, **settings: Any) -> None:
    """Total the results over a range of seeds, such as 1..1000.

    Finished chunks are stored, so a survey that is stopped resumes where it was.
    """
    seeds, settings["rules"] = _seeds(span, source, settings["rules"])
    if plot:
        _require_plottable(plot, settings["optimal"])
    with _watching(len(seeds) if isinstance(seeds, range) else None, stored=settings["cache"]) as watcher:
        totals = library.survey(seeds, on_progress=watcher.update, **settings)
    if totals.reused:
        note(f"Reused the stored totals of {totals.reused:,} seeds.")
    if as_json:
        emit_json(totals.to_json())
    else:
        emit(survey_text(totals, output_style()))
    if plot:
        write_file(str(plot), draw_lengths(totals, plot_kind(plot)))


def _seeds(span: str | None, source: str | None, rules: Rules | None) -> tuple[Iterable[int], Rules | None]:
    """A list may state its own rules."""
    if span is not None and source is None:
        return parse_seeds(span), rules
    if source is not None and span is None:
        listed = read_seeds(source, rules=rules, same_rules=True)
        first, stated = next(listed)
        return chain([first], (seed for seed, _ in listed)), stated
    raise click.UsageError("give either a RANGE, such as 1..1000, or --from FILE.")


def _require_plottable(path: Path, optimal: bool) -> None:
    """Before the survey, which may take hours."""
    if not optimal:
        raise InputError("--plot draws the lengths of the best lines: add --optimal")
    plot_kind(path)
    require_writable(str(path))


class _Watcher:
    """Moves the bar, or without a terminal writes a line now and then. Stored chunks count as no work."""

    def __init__(self, bar: Progress) -> None:
        self.games = 0
        self._bar = bar
        self._total = bar.total
        self._logs = not sys.stderr.isatty()
        self._started = self._logged = time.monotonic()

    def update(self, games: int, reused: int) -> None:
        self.games, self._bar.done = games, games - reused
        if self._total:
            self._bar.total = self._total - reused
        else:
            self._bar.description = f"Surveying: {games:,} seeds"
        if self._logs and (now := time.monotonic()) - self._logged >= _LOG_SECONDS:
            self._logged = now
            note(self._report(now - self._started))

    def _report(self, seconds: float) -> str:
        if not (self._total and self._bar.done):
            return f"Surveyed {self.games:,} seeds."
        left = min(seconds * (self._total - self.games) / self._bar.done, timedelta.max.total_seconds() / 2)
        return f"Surveyed {self.games:,} of {self._total:,} seeds; about {timedelta(seconds=round(left))} left."


@contextlib.contextmanager
def _watching(total: int | None, *, stored: bool) -> Iterator[_Watcher]:
    with progress("Surveying", total) as bar:
        watcher = _Watcher(bar)
        try:
            yield watcher
        except (KeyboardInterrupt, MachineError):
            if stored and total and watcher.games:
                note(f"Finished {watcher.games:,} of {total:,} seeds. The same command resumes from the store.")
            raise
