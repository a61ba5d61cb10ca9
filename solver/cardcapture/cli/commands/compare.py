"""``cardcapture compare``."""

from pathlib import Path
from typing import Any

import click

from cardcapture.api import survey as library
from cardcapture.api.survey.comparison import DEFAULT_GAMES, FIGURES
from cardcapture.api.survey.plot import draw_win_rates, plot_kind
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, PLAYERS, Aim
from cardcapture.api.text.survey import comparison_text
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, output_style
from cardcapture.cli.output import open_output, write_file
from cardcapture.cli.surveying import PLAYER_HELP, PLOT_PATH, player_named, require_plottable, watching
from cardcapture.formats import Catalogue
from cardcapture.game import Rules


@click.command(
    epilog="""\b
Examples:
  cardcapture compare mars guide,jokers=1,retreat=no guide,jokers=0
  cardcapture compare mars rulebook guide --games 10000 --plot rules.png
  cardcapture compare mars mars,jokers=0 --player fair --player bot:play"""
)
@click.argument("rule_sets", metavar="RULES...", nargs=-1, required=True)
@click.option(
    "--player",
    "names",
    metavar="PLAYER",
    multiple=True,
    default=PLAYERS,
    help=f"Give it once for each column: {PLAYER_HELP}  [default: the first four]",
)
@click.option("--games", type=int, metavar="N", default=DEFAULT_GAMES, show_default=True, help="Seeds to play.")
@options.seed_option_named("--start", "The first seed.", default="0", show_default=True)
@options.seeded_shuffle_option
@options.format_options("text")
@click.option("--plot", type=PLOT_PATH, help="Also draw the table, as .png, .svg or .pdf.")
@click.option(
    "--node-limit",
    type=int,
    metavar="N",
    help=f"States to search for each seed, with foresight.  [default: {DEFAULT_NODE_LIMIT[Aim.WINNABLE]}]",
)
@options.jobs_option
@options.cache_option
def compare(
    rule_sets: tuple[str, ...],
    names: tuple[str, ...],
    format_name: str | None,
    as_json: bool,
    plot: Path | None,
    **settings: Any,
) -> None:
    """Tabulate how often each player wins under each rule set, such as mars or guide,jokers=0.

    Every figure is a survey of the same seeds, so a run that is stopped resumes where it was.
    """
    format_name = options.chosen_format(format_name, as_json)
    rules = list(dict.fromkeys(map(Rules.parse, rule_sets)))
    players = list(dict.fromkeys(map(player_named, dict.fromkeys(names))))
    if plot:
        require_plottable(plot)
    stored = settings["cache"] and not all(map(callable, players))
    with watching(len(rules) * len(players) * settings["games"], "games", stored=stored) as watcher:
        table = library.compare(rules, players=players, on_progress=watcher.update, **settings)
    if format_name == "json":
        for row in table.to_json():
            emit_json(row)
    elif format_name == "csv":
        _write_csv(table)
    else:
        emit(comparison_text(table, output_style()))
    if plot:
        write_file(str(plot), draw_win_rates(table, plot_kind(plot)))


def _write_csv(table: library.Comparison) -> None:
    figures = {f"{player}_{figure}": (player, figure) for player in table.players for figure in FIGURES}
    catalogue = Catalogue("csv", ("rules", "games", *figures, "start", "shuffle", "version"))
    with open_output(None) as write:
        write(catalogue.header())
        for row in table.to_json():
            write(catalogue.entry(row | {column: row[player][figure] for column, (player, figure) in figures.items()}))
