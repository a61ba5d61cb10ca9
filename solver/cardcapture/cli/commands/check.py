"""`cardcapture check`."""

import click

from cardcapture.api.check import CHECK_LIMITS
from cardcapture.api.limits import make_limits
from cardcapture.api.question import Question
from cardcapture.cli import options
from cardcapture.cli.answers import answer_games, game_options
from cardcapture.cli.exits import Status
from cardcapture.cli.games import Games
from cardcapture.game import Rules
from cardcapture.odds import DEFAULT_SAMPLES
from cardcapture.store import open_store


@click.command(
    epilog="""\b
Examples:
  cardcapture check 42 --line
  cardcapture check 1..1000 --rules guide --json
  cardcapture check --from seeds.csv
  cardcapture check table.txt
  cardcapture check 42 --hidden"""
)
@game_options
@click.option("--line", is_flag=True, help="Show the winning line too.")
@click.option("--hidden", is_flag=True, help="First forget every order that the player has not seen.")
@click.option(
    "--samples", type=int, metavar="N", help=f"Orders to sample for a hidden game.  [default: {DEFAULT_SAMPLES}]"
)
@options.search_options(CHECK_LIMITS)
def check(
    games: tuple[str, ...],
    seed_list: str | None,
    rules: Rules | None,
    seed: int | None,
    as_json: bool,
    line: bool,
    hidden: bool,
    samples: int | None,
    time_limit: float | None,
    node_limit: int | None,
    memory: int | None,
    jobs: int | None,
    cache: bool,
) -> Status:
    """Say whether games can be won.

    A GAME is a seed, a range such as 1..100, a game file, or - for standard input. With a seed the answer is
    winnable, unwinnable or, if a limit ends the search, unknown. Without one it is the chance of winning.

    Exits 1 if some game is unwinnable, or else 3 if some verdict is unknown.
    """
    limits = make_limits(CHECK_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        question = Question(limits, store, hidden=hidden, samples=samples, writes_line=line)
        return answer_games(question, Games(games, seed_list, rules, seed), jobs=jobs, as_json=as_json, brief=False)
