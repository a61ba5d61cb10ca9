"""`cardcapture calendar`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import click

from cardcapture.api import calendar as api
from cardcapture.api.candidates import listed_deals
from cardcapture.api.dates import as_dates
from cardcapture.api.text.wording import length
from cardcapture.cli import options
from cardcapture.cli.exits import Status, WorstStatus
from cardcapture.cli.output import is_terminal, protect_input
from cardcapture.cli.series import reporting, write_series
from cardcapture.formats import DEAL_COLUMNS, SEED_COLUMNS, Catalogue
from cardcapture.formats.writing.printable import printable
from cardcapture.version import __version__

_COLUMNS = ("date", "level", "par", "best_rounds", "best_retreats", "best_optimal", "version", "shuffle", *SEED_COLUMNS)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


@click.command(
    epilog="""\b
Examples:
  cardcapture calendar 2027 --output 2027.jsonl
  cardcapture calendar 2027-01-01..2027-03-31 --level 2 --shuffle mulberry32
  cardcapture calendar 2027 --from deals.jsonl --output 2027.jsonl
  cardcapture calendar 2027-03 --line | cardcapture verify -"""
)
@click.argument("dates")
@click.option("--level", type=int, metavar="N", help="One level for every day, from 1 (easiest) to 7 (hardest).")
@click.option("--line", is_flag=True, help="Add each day's fair line, which `verify` replays.")
@options.seed_option_named("--start", "Another seed gives another calendar.", default="0", show_default=True)
@click.option("--from", "source", metavar="FILE", help="Use just the seeds of a list, or the deals of a file.")
@options.rules_option
@options.shuffle_option
@options.output_options
@options.jobs_option
@options.unused_cache_option
def calendar(
    dates: str, source: str | None, format_name: str | None, as_json: bool, output: str | None, **choices: Any
) -> Status:
    """List a fair deal for each day: one that our no-peek player wins. Levels rise from Monday to Sunday.

    DATES is a year, a month (2027-03), a day, or a range such as 2027-01-01..2027-03-31. Par is the rounds that the
    no-peek player took, and best is the shortest win found with every shuffle known. A day's deal does not depend on
    which other days you ask for, except with --from, where each day takes the first unused deal at its level.
    """
    protect_input(source, output)
    worst, form = WorstStatus(), options.output_format(format_name, as_json, output)
    columns = _COLUMNS if source is None else (*_COLUMNS, "name", *DEAL_COLUMNS)
    if source is not None:
        choices["seeds"] = reporting(listed_deals(source, choices["rules"], choices["shuffle"]), worst)
    write = partial(write_series, api.calendar(dates, **choices), output, "day", len(as_dates(dates)))
    # A table has no room for a deal's cards, so a file gets the days of a list in full.
    if form == "text" and not choices["line"] and (source is None or is_terminal(output)):
        write(entry=_Table().entry)
    else:
        catalogue = Catalogue(form, columns, is_for_terminal=is_terminal(output))
        write(header=catalogue.header(), entry=lambda day: catalogue.entry(day.to_json()))
    return worst.status


@dataclass(slots=True)
class _Table:
    """A line a day, for people. The bars between its columns let every command read it too."""

    _widths: dict[str, int] = field(default_factory=dict)

    def entry(self, day: api.Day) -> str:
        best = length(day.best.rounds, day.best.retreats) + (", optimal" if day.best.optimal else "")
        label = printable(day.record.label)
        cells = {
            "date": str(day.date),
            "day": _WEEKDAYS[day.date.weekday()],
            "level": str(day.level),
            **({"deal": label.ljust(16)} if day.record.stacked else {"seed": label.ljust(10)}),
            "par": str(day.par),
            "best": best.ljust(30),
            "rules": str(day.rules),
            "shuffle": str(day.game.shuffle),
            "version": __version__,
        }
        heading = ""
        if not self._widths:
            self._widths = {title: max(len(title), len(cell)) for title, cell in cells.items()}
            heading = self._row(cells)
        return heading + self._row(cells.values())

    def _row(self, cells: Iterable[str]) -> str:
        return " | ".join(map(str.ljust, cells, self._widths.values())).rstrip() + "\n"
