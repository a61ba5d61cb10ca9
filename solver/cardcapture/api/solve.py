"""`solve`: the optimal line."""

from cardcapture.api.batch import GamesLike, answer_many, read_items
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.api.question import OnProgress, Question
from cardcapture.api.results import Result
from cardcapture.api.stream import Results
from cardcapture.runtime.limits import Limits
from cardcapture.store import open_store

SOLVE_LIMITS = Limits(seconds=10)


def solve(
    game: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    grade: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    on_progress: OnProgress | None = None,
) -> Result:
    """The win with the fewest rounds, and then the fewest retreats, or the best that the limits allow.

    `Result.optimal` tells which. The game must be determined. Ctrl-C raises `Interrupted`, and running out of memory a
    `MachineError`. The `result` of either is the best so far.
    """
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    limits = make_limits(SOLVE_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        return Question(limits, store, optimal=True, grade=grade).alone(jobs).answer(record, on_progress=on_progress)


def solve_many(
    games: GamesLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    grade: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    on_progress: OnProgress | None = None,
) -> Results:
    """`solve` for many games, which it takes and gives as `check_many` does."""
    limits = make_limits(SOLVE_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    question = Question(limits, optimal=True, grade=grade)
    return answer_many(question, read_items(games, rules, shuffle, seed), jobs, cache, on_progress)
