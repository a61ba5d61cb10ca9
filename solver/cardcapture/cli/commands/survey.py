"""``cardcapture survey``."""

import contextlib
import csv
import io
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from pathlib import Path
from typing import Any

import click

from cardcapture.api import survey as library
from cardcapture.api.candidates import listed_deals
from cardcapture.api.survey.plot import draw_lengths, plot_kind
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, SEARCH_MEMORY, Aim
from cardcapture.api.text.survey import survey_text
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, note, output_style
from cardcapture.cli.exits import Status, WorstStatus
from cardcapture.cli.output import is_terminal, open_output, protect_input, write_file
from cardcapture.cli.series import reporting
from cardcapture.cli.surveying import PLAYER_HELP, PLOT_PATH, player_named, require_plottable, watching
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, SeedDeal, parse_seeds, quoted, text_cell
from cardcapture.formats.writing.printable import printable

Listed = int | SeedDeal | GameRecord

_DEALS_LOOKED_AT = 10_000  # for a name, before the header of --rows is written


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
@click.option("--from", "source", metavar="FILE", help="In place of RANGE: a list of seeds, or a file of new games.")
@options.rules_option
@options.shuffle_option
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
) -> Status:
    """Total the results over a range of seeds, such as 1..1000.

    Finished chunks are stored, so a survey that is stopped resumes where it was.
    """
    if (span is None) == (source is None):
        raise click.UsageError("give either a RANGE, such as 1..1000, or --from FILE.")
    protect_input(source, rows, plot)
    if plot and not settings["optimal"]:
        raise InputError("--plot draws the lengths of the best lines: add --optimal")
    if plot:
        require_plottable(plot)
    settings["player"] = player_named(settings["player"])
    worst = WorstStatus()
    if span is not None:
        totals = _survey(parse_seeds(span), rows, settings)
    else:
        totals = _survey(reporting(listed_deals(source, settings["rules"], settings["shuffle"]), worst), rows, settings)
    with contextlib.redirect_stdout(sys.stderr) if rows == "-" else contextlib.nullcontext():
        if as_json:
            emit_json(totals.to_json())
        else:
            emit(survey_text(totals, output_style()))
    if plot:
        write_file(str(plot), draw_lengths(totals, plot_kind(plot)))
    return worst.status


def _survey(deals: Iterable[Listed], rows: str | None, settings: dict[str, Any]) -> library.Survey:
    total = len(deals) if isinstance(deals, range) else None
    with watching(total, "seeds", stored=settings["cache"] and not callable(settings["player"])) as watcher:
        if rows is None:
            return library.survey(deals, on_progress=watcher.update, **settings)
        with open_output(rows) as write:
            table = _RowTable(deals, on_terminal=is_terminal(rows))

            def after_chunk(games: int, reused: int) -> None:
                write(table.take_text())
                watcher.update(games, reused)

            return library.survey(table.deals, on_row=table.rows.append, on_progress=after_chunk, **settings)


class _RowTable:
    """The CSV of --rows, a chunk at a time. It has a last column of names if any of the first `deals` needs one."""

    def __init__(self, deals: Iterable[Listed], *, on_terminal: bool) -> None:
        self.deals, self.rows = deals, list[library.SurveyRow]()
        self._header = ",".join(library.SurveyRow._fields)
        self._names: Iterator[str] | None = None
        self._on_terminal = on_terminal
        if not isinstance(deals, range):
            self.deals, ahead, named = tee(deals, 3)
            if any(map(_name_of, islice(ahead, _DEALS_LOOKED_AT))):
                self._header += ",name"
                self._names = map(_name_of, named)
            else:
                self.deals = _warning_of_names(self.deals)
        self._header += "\n"

    def take_text(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(self.rows)
        lines = text.getvalue().splitlines()
        if self._names:
            names = map(printable, self._names) if self._on_terminal else self._names
            lines = [f"{line},{text_cell(next(names))}" for line in lines]
        header, self._header = self._header, ""
        self.rows.clear()
        return header + "\n".join(lines) + "\n"


def _warning_of_names(deals: Iterable[Listed]) -> Iterator[Listed]:
    """For rows whose header was written without a column of names."""
    rest = iter(deals)
    for deal in rest:
        yield deal
        if name := _name_of(deal):
            late = f"none of the first {_DEALS_LOOKED_AT:,} deals has a name"
            note(f"Warning: --rows leaves out {quoted(name)} and any later names, since {late}. Name the first deal.")
            yield from rest


def _name_of(deal: Listed) -> str:
    """A row with no seed is known only by this."""
    return "" if isinstance(deal, int) else deal.label if isinstance(deal, GameRecord) else deal.name or ""
