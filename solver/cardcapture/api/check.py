"""`check`: can a game be won?"""

from cardcapture.api.batch import GamesLike, answer_many, read_items
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.api.question import OnProgress, Question
from cardcapture.api.results import Result
from cardcapture.api.stream import Results
from cardcapture.runtime.limits import Limits
from cardcapture.store import open_store

CHECK_LIMITS = Limits(seconds=60)


def check(
    game: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    line: bool = False,
    hidden: bool = False,
    samples: int | None = None,
    grade: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    on_progress: OnProgress | None = None,
) -> Result:
    """Whether the game can be won. A hidden game, or any game with `hidden`, gets odds instead of a line.

    A winnable result always has its `line`. ``line=True`` adds it to `to_json`, as ``--line`` does. It also looks for
    one that does not sacrifice the last enemy, and gives a `best_try` for a game that only a search shows to be lost.

    Now and then, `on_progress` is given the best result so far. Its line is not yet replayed, so show only its counts.
    """
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    limits = make_limits(CHECK_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    with open_store(cache) as store:
        question = Question(limits, store, hidden=hidden, samples=samples, writes_line=line, grade=grade)
        return question.alone(jobs).answer(record, on_progress=on_progress)


def check_many(
    games: GamesLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    line: bool = False,
    hidden: bool = False,
    samples: int | None = None,
    grade: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    on_progress: OnProgress | None = None,
) -> Results:
    """`check` for a range, a file of games, or an iterable of games, ranges and files: in order, as they are found.

    The cores share the games. A bad game raises `InputError` in its turn. `on_progress` is used only for a lone game.
    """
    limits = make_limits(CHECK_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    question = Question(limits, hidden=hidden, samples=samples, writes_line=line, grade=grade)
    return answer_many(question, read_items(games, rules, shuffle, seed), jobs, cache, on_progress)
