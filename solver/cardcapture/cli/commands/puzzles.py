"""`cardcapture puzzles`."""

from functools import partial
from typing import Any

import click

from cardcapture.api.puzzles import finding as api
from cardcapture.api.puzzles.puzzle import Puzzle
from cardcapture.api.text.puzzles import PuzzleSheet
from cardcapture.api.text.style import Style
from cardcapture.cli import options
from cardcapture.cli.console import output_style
from cardcapture.cli.series import write_series
from cardcapture.formats import Catalogue, round_to_text
from cardcapture.game import MARS

_COLUMNS = (
    *("rules", "phase", "row", "hand", "draw", "discard", "lost", "enemy"),
    *("solution", "chance", "runner_up", "obvious", "why", "version", "format"),
)


@click.command(
    epilog="""\b
Examples:
  cardcapture puzzles --count 12 --enemies 2 --output sheet.txt      a sheet to print
  cardcapture puzzles --count 100 --rules rulebook --output puzzles.jsonl
  cardcapture puzzles --count 1 --json | cardcapture hint - --all"""
)
@click.option("--count", "-n", type=int, default=api.DEFAULT_COUNT, show_default=True, metavar="N", help="How many.")
@click.option(
    "--enemies", type=int, default=api.DEFAULT_ENEMIES, show_default=True, metavar="K", help="Enemies left: 2, 3 or 4."
)
@options.seed_option_named("--start", "The first seed to try.", default="0", show_default=True)
@options.rules_option
@options.output_options
@options.jobs_option
@options.unused_cache_option
def puzzles(count: int, format_name: str | None, as_json: bool, output: str | None, **choices: Any) -> None:
    """Make endgames that have one good move, which is not the obvious one.

    That move wins at least 75% of the time, and every other choice at least 10 points less. All the enemies are in the
    row, so the chances are exact for any shuffle and for real cards. The text is a sheet to print, with the answers at
    the end. Every command reads the JSON and the CSV as games.
    """
    found, form = api.puzzles(count, **choices), options.output_format(format_name, as_json, output)
    write = partial(write_series, found, output, "puzzle", count)
    if form == "text":
        sheet = PuzzleSheet(choices["rules"] or MARS, output_style() if output in (None, "-") else Style(signs=True))
        write(header=sheet.header(), entry=sheet.entry, footer=sheet.footer)
    else:
        catalogue = Catalogue(form, _COLUMNS)
        write(header=catalogue.header(), entry=partial(_as_game, catalogue))


def _as_game(catalogue: Catalogue, puzzle: Puzzle) -> str:
    keys = puzzle.to_json()
    if catalogue.format == "csv":
        keys |= {key: round_to_text(keys[key]) for key in ("solution", "obvious")}
    return catalogue.entry(keys)
