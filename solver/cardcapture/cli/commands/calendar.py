"""`cardcapture calendar`."""

from dataclasses import dataclass
from typing import Any

import click

from cardcapture.api import calendar as api
from cardcapture.api.dates import as_dates
from cardcapture.api.text.wording import length
from cardcapture.cli import options
from cardcapture.cli.series import write_series
from cardcapture.formats import SEED_COLUMNS, Catalogue
from cardcapture.game import KEYS, MARS
from cardcapture.version import __version__

_COLUMNS = ("date", "level", "par", "best_rounds", "best_retreats", "best_optimal", "version", "shuffle", *SEED_COLUMNS)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


@click.command(
    epilog="""\b
Examples:
  cardcapture calendar 2027 --output 2027.jsonl
  cardcapture calendar 2027-01-01..2027-03-31 --level 2 --shuffle mulberry32
  cardcapture calendar 2027-03 --line | cardcapture verify -"""
)
@click.argument("dates")
@click.option("--level", type=int, metavar="N", help="One level for every day, from 1 (easiest) to 7 (hardest).")
@click.option("--line", is_flag=True, help="Add each day's fair line, which `verify` replays.")
@options.seed_option_named("--start", "Another seed gives another calendar.", default="0", show_default=True)
@options.rules_option
@options.seeded_shuffle_option
@options.output_options
@options.jobs_option
@options.unused_cache_option
def calendar(dates: str, format_name: str | None, as_json: bool, output: str | None, **choices: Any) -> None:
    """List a fair deal for each day: one that our no-peek player wins. Levels rise from Monday to Sunday.

    DATES is a year, a month (2027-03), a day, or a range such as 2027-01-01..2027-03-31. Par is the rounds that the
    no-peek player took, and best is the shortest win found with every shuffle known. A day's deal does not depend on
    which other days you ask for.
    """
    days, form = api.calendar(dates, **choices), options.output_format(format_name, as_json, output)
    recipe = {"rules": str(choices["rules"] or MARS), "shuffle": str(choices["shuffle"] or KEYS)}
    writer = _Table(recipe) if form == "text" and not choices["line"] else _Records(Catalogue(form, _COLUMNS))
    write_series(days, writer, output, "day", len(as_dates(dates)))


@dataclass(frozen=True, slots=True)
class _Records:
    """Days as the results that `generate` writes."""

    catalogue: Catalogue

    def header(self) -> str:
        return self.catalogue.header()

    def entry(self, day: api.Day) -> str:
        return self.catalogue.entry(day.to_json())

    def footer(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class _Table:
    """A line a day, for people. The bars between its columns let every command read it too."""

    recipe: dict[str, str]

    def header(self) -> str:
        return self._row("date", "day", "level", "seed", "par", "best", *self.recipe, "version")

    def entry(self, day: api.Day) -> str:
        best = length(day.best.rounds, day.best.retreats) + (", optimal" if day.best.optimal else "")
        weekday = _WEEKDAYS[day.date.weekday()]
        return self._row(day.date, weekday, day.level, day.seed, day.par, best, *self.recipe.values(), __version__)

    def footer(self) -> str:
        return ""

    def _row(self, *cells: object) -> str:
        widths = (10, 3, 5, 10, 3, 30, *(max(map(len, pair)) for pair in self.recipe.items()), 0)
        return " | ".join(str(cell).ljust(width) for cell, width in zip(cells, widths, strict=True)) + "\n"
