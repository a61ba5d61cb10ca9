"""``cardcapture survey``."""

import contextlib
import csv
import io
import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import click

from cardcapture.api import survey as library
from cardcapture.api.survey.plot import draw_lengths, plot_kind
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, SEARCH_MEMORY, Aim
from cardcapture.api.text.survey import survey_text
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, output_style
from cardcapture.cli.output import Write, open_output, protect_input, write_file
from cardcapture.cli.surveying import PLAYER_HELP, PLOT_PATH, player_named, require_plottable, watching
from cardcapture.errors import InputError
from cardcapture.formats import parse_seeds, read_seeds
from cardcapture.game import Rules, Shuffle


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
    help=f"{PLAYER_HELP}  [default: foresight]",
)
@click.option("--rows", metavar="FILE", help="Also write a CSV row for each seed, in order.")
@click.option(
    "--optimal", is_flag=True, help="With foresight, also count the rounds and retreats of the best lines. Far slower."
)
@click.option(
    "--plot",
    type=PLOT_PATH,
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
    protect_input(source, rows, plot)
    seeds, settings["rules"], settings["shuffle"] = _seeds(span, source, settings["rules"], settings["shuffle"])
    settings["player"] = player_named(settings["player"])
    if plot:
        if not settings["optimal"]:
            raise InputError("--plot draws the lengths of the best lines: add --optimal")
        require_plottable(plot)
    total, stored = (
        len(seeds) if isinstance(seeds, range) else None,
        settings["cache"] and not callable(settings["player"]),
    )
    with (
        contextlib.nullcontext() if rows is None else open_output(rows) as write,
        watching(total, "seeds", stored=stored) as watcher,
    ):
        file = _RowFile(write) if write else None

        def after_chunk(games: int, reused: int) -> None:
            if file:
                file.flush()
            watcher.update(games, reused)

        totals = library.survey(seeds, on_row=file.rows.append if file else None, on_progress=after_chunk, **settings)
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


class _RowFile:
    """Writes the rows that it is given, a chunk at a time."""

    def __init__(self, write: Write) -> None:
        self.rows: list[Iterable[object]] = [library.SurveyRow._fields]
        self._write = write

    def flush(self) -> None:
        self._write(_csv(self.rows))
        self.rows.clear()


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
