"""`cardcapture check`."""

from typing import Any

import click

from cardcapture.api import check as api
from cardcapture.cli import options
from cardcapture.cli.answers import Asking, Prose, answer_games, game_options
from cardcapture.cli.exits import Status
from cardcapture.result_types.odds import DEFAULT_SAMPLES


@click.command(
    epilog="""\b
Examples:
  cardcapture check 42 --line
  cardcapture check 1..1000 --rules guide,jokers=0 --format csv
  cardcapture check --from seeds.csv
  cardcapture check table.txt
  cardcapture check 42 --hidden"""
)
@game_options
@click.option("--line", is_flag=True, help="Show the winning line too, and the hidden orders.")
@click.option("--hidden", is_flag=True, help="First forget every order that the player has not seen.")
@click.option(
    "--samples", type=int, metavar="N", help=f"Orders to sample for a hidden game.  [default: {DEFAULT_SAMPLES}]"
)
@options.search_options(api.CHECK_LIMITS)
def check(**settings: Any) -> Status:
    """Say whether games can be won.

    A GAME is a seed, a range such as 1..100, a game file, or - for standard input. With a seed the answer is
    winnable, unwinnable or, if a limit ends the search, unknown. Without one it is the chance of winning. In a
    terminal, a long run lists only the games that are not winnable.

    Exits 1 if some game is unwinnable, or else 3 if some verdict is unknown.
    """
    return answer_games(Asking(api.check, api.check_many, "Checking"), Prose(), **settings)
