"""`cardcapture solve`."""

import click

from cardcapture.api.limits import make_limits
from cardcapture.api.question import Question
from cardcapture.api.solve import SOLVE_LIMITS
from cardcapture.cli import options
from cardcapture.cli.answers import answer_games, game_options
from cardcapture.cli.exits import Status
from cardcapture.cli.games import Games
from cardcapture.game import Rules
from cardcapture.store import open_store


@click.command(
    epilog="""\b
Examples:
  cardcapture solve 42
  cardcapture solve 42 --rules rulebook --time-limit 60
  cardcapture solve 1..100 --brief
  cardcapture solve 42 --json > certificate.json"""
)
@game_options
@click.option("--brief", is_flag=True, help="One line a game, without the rounds.")
@options.search_options(SOLVE_LIMITS)
# So that any `check` command line also works with `solve`, or is told why not.
@click.option("--line", is_flag=True, hidden=True, expose_value=False)
@click.option("--hidden", is_flag=True, hidden=True)
def solve(
    games: tuple[str, ...],
    seed_list: str | None,
    rules: Rules | None,
    seed: int | None,
    as_json: bool,
    brief: bool,
    time_limit: float | None,
    node_limit: int | None,
    memory: int | None,
    jobs: int | None,
    cache: bool,
    hidden: bool,
) -> Status:
    """Find the optimal line: the fewest rounds, and then the fewest retreats.

    A GAME is a seed, a range such as 1..100, a game file with a seed, or - for standard input. If a limit or Ctrl-C
    ends the search, you get the best line so far, and what was proved of it.

    Exits 1 if some game is unwinnable, or else 3 if some verdict is unknown.
    """
    limits = make_limits(SOLVE_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        question = Question(limits, store, optimal=True, hidden=hidden)
        return answer_games(question, Games(games, seed_list, rules, seed), jobs=jobs, as_json=as_json, brief=brief)
