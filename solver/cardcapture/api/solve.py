"""`solve`: the optimal line."""

from cardcapture.api.inputs import GameLike, RulesLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.api.question import Question
from cardcapture.api.results import Result
from cardcapture.findings import Limits
from cardcapture.store import open_store

SOLVE_LIMITS = Limits(seconds=10)


def solve(
    game: GameLike,
    *,
    rules: RulesLike = None,
    seed: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Result:
    """The win with the fewest rounds, and then the fewest retreats, or the best that the limits allow.

    `Result.optimal` tells which. The game must have a seed. Ctrl-C raises `Interrupted`, with the best so far.
    """
    record = as_record(game, rules=rules, seed=seed)
    limits = make_limits(SOLVE_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        return Question(limits, store, optimal=True, threads=job_count(jobs)).answer(record)
