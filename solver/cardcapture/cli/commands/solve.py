"""`cardcapture solve`."""

from typing import Any

import click

from cardcapture.api import solve as api
from cardcapture.cli import options
from cardcapture.cli.answers import Asking, Prose, answer_games, game_options
from cardcapture.cli.exits import Status
from cardcapture.errors import InputError


@click.command(
    epilog="""\b
Examples:
  cardcapture solve 42
  cardcapture solve 42 --rules rulebook --time-limit 60
  cardcapture solve 42 --shuffle turn-over     a line to follow with real cards
  cardcapture solve 1..100 --brief
  cardcapture solve 42 --json > certificate.json"""
)
@game_options
@click.option("--brief", is_flag=True, help="One line a game, without the rounds.")
@options.search_options(api.SOLVE_LIMITS)
# So that any `check` command line also works with `solve`, or is told why not.
@click.option("--line", is_flag=True, hidden=True, expose_value=False)
@click.option("--hidden", is_flag=True, hidden=True)
def solve(brief: bool, hidden: bool, **settings: Any) -> Status:
    """Find the optimal line: the fewest rounds, and then the fewest retreats.

    A GAME is a seed, a range such as 1..100, a game file that fixes every order, or - for standard input. If a limit
    or Ctrl-C ends the search, you get the best line so far, and what was proved of it.

    Exits 1 if some game is unwinnable, or else 3 if some verdict is unknown.
    """
    if hidden:
        raise InputError("with the shuffles hidden, no line is sure to win. Use `hint` for the best move")
    return answer_games(Asking(api.solve, api.solve_many, "Solving"), Prose(brief), **settings)
