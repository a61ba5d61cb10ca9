"""The routes that search. Each reads a request's body at once, and returns the search to run."""

import secrets
import time
from collections.abc import Callable
from threading import Event

from cardcapture.api import hint as hints
from cardcapture.api import review as reviews
from cardcapture.api.generate import GRADES, SeedFilter
from cardcapture.api.question import Question
from cardcapture.api.results import Result
from cardcapture.errors import MachineError
from cardcapture.findings import Limits
from cardcapture.formats import describe_move, parse_seed, parse_word
from cardcapture.game import MAX_SEED
from cardcapture.store import open_store
from cardcapture.web.fields import Fields, Json

#: It is given an event that is set once nobody waits for the answer.
Search = Callable[[Event], Json]

_MEMORY = 256 * 2**20
_SECONDS = 10
_HINT_SECONDS = 2
_FRESH_SEEDS = 10**6  # short enough to tell a friend


def check(body: bytes) -> Search:
    return _verdict(body, optimal=False)


def solve(body: bytes) -> Search:
    return _verdict(body, optimal=True)


def hint(body: bytes) -> Search:
    """For the view, so that the hint is always for the phase that is on the screen."""
    fields = Fields(body, "game", "time_limit")
    view, seconds = fields.game().current().view(), fields.seconds(_HINT_SECONDS)

    def search(_: Event) -> Json:
        answer = hints.hint(view, time_limit=seconds, memory=_MEMORY)
        keys = answer.to_json()
        for choice, written in zip(answer.choices, keys["choices"], strict=True):
            written["text"] = describe_move(view, choice.move)
        return keys

    return search


def review(body: bytes) -> Search:
    fields = Fields(body, "game", "time_limit")
    record, seconds = fields.game(whole_line=True), fields.seconds(_SECONDS)

    def search(_: Event) -> Json:
        answer = reviews.review(record, time_limit=seconds, memory=_MEMORY)
        keys, mistakes = answer.to_json(), answer.mistakes
        for choice, written in zip(answer.choices, keys["choices"], strict=True):
            written["played_text"] = describe_move(choice.view, choice.played)
            written["best_text"] = describe_move(choice.view, choice.best)
            written["mistake"] = choice in mistakes
        return keys

    return search


def generate(body: bytes) -> Search:
    fields = Fields(body, "rules", "difficulty", "start", "time_limit")
    grade, start, seconds = fields.get("difficulty"), fields.get("start"), fields.seconds(_SECONDS)
    difficulty = None if grade is None else parse_word(grade, GRADES)
    first = secrets.randbelow(_FRESH_SEEDS) if start is None else parse_seed(start)
    tests = SeedFilter(fields.rules(), fair=True, difficulty=difficulty)

    def search(stop: Event) -> Json:
        deadline = time.monotonic() + seconds
        for seed in range(first, MAX_SEED + 1):
            if isinstance(found := tests.test(seed, stop), Result):
                return found.to_json()
            if stop.is_set() or time.monotonic() > deadline:
                break
        raise MachineError(f"no such deal was found from seed {first} within the limit: try again")

    return search


def _verdict(body: bytes, *, optimal: bool) -> Search:
    fields = Fields(body, "game", "time_limit")
    record, limits = fields.game(), Limits(fields.seconds(_SECONDS), memory=_MEMORY)

    def search(stop: Event) -> Json:
        with open_store() as store:
            return Question(limits, store, optimal=optimal).answer(record, stop=stop).to_json()

    return search
