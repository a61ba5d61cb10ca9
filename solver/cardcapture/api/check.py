"""`check`: can a game be won?"""

from cardcapture.api.inputs import GameLike, RulesLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.api.question import Question
from cardcapture.api.results import Result
from cardcapture.findings import Limits
from cardcapture.store import open_store

CHECK_LIMITS = Limits(seconds=60)


def check(
    game: GameLike,
    *,
    rules: RulesLike = None,
    seed: int | None = None,
    line: bool = False,
    hidden: bool = False,
    samples: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Result:
    """Whether the game can be won. A game with no seed, or any game with `hidden`, gets odds instead of a line.

    A winnable result always has its `line`; the option only adds it to `to_json`, as ``--line`` does.
    """
    record = as_record(game, rules=rules, seed=seed)
    limits = make_limits(CHECK_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        question = Question(limits, store, threads=job_count(jobs), hidden=hidden, samples=samples, writes_line=line)
        return question.answer(record)
