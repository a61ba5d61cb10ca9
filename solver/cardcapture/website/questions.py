"""The routes that search. Each reads a request's body at once, and returns the search to run."""

import secrets
import time
from collections.abc import Callable
from threading import Event

from cardcapture.api.advice import hint as hints
from cardcapture.api.advice import review as reviews
from cardcapture.api.generate import GRADES, SeedFilter
from cardcapture.api.question import Question
from cardcapture.api.results import Result, SeedDeal
from cardcapture.errors import MachineError
from cardcapture.formats import describe_move, parse_seed, parse_shuffle, parse_word
from cardcapture.game import KEYS, new_game
from cardcapture.runtime.limits import Limits
from cardcapture.store import open_store
from cardcapture.website.fields import Fields, Json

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
    """For the phase on the screen. The library passes over an empty hand unless it is given a view, as it is here."""
    fields = Fields(body, "game", "peek", "time_limit")
    game, peek, seconds = fields.game().current(), fields.flag("peek"), fields.seconds(_HINT_SECONDS)
    view = game.view()

    def search(_: Event) -> Json:
        answer = hints.hint(game if view.hand or peek else view, peek=peek, time_limit=seconds, memory=_MEMORY)
        keys = answer.to_json()
        for choice, written in zip(answer.choices, keys["choices"], strict=True):
            written["text"] = describe_move(answer.view, choice.move, hand=answer.hand_order)
        keys["obvious_text"] = answer.obvious and describe_move(answer.view, answer.obvious, hand=answer.hand_order)
        return keys

    return search


def review(body: bytes) -> Search:
    fields = Fields(body, "game", "time_limit")
    record, seconds = fields.game(whole_line=True), fields.seconds(_SECONDS)

    def search(_: Event) -> Json:
        answer = reviews.review(record, time_limit=seconds, memory=_MEMORY)
        keys = answer.to_json()
        for choice, written in zip(answer.choices, keys["choices"], strict=True):
            written["played_text"] = describe_move(choice.view, choice.played, hand=choice.hand_order)
            written["best_text"] = describe_move(choice.view, choice.best, hand=choice.hand_order)
            written["mistake"] = choice.is_mistake
        return keys

    return search


def generate(body: bytes) -> Search:
    fields = Fields(body, "rules", "shuffle", "difficulty", "grade", "start", "time_limit")
    grade, start, seconds = fields.get("difficulty"), fields.get("start"), fields.seconds(_SECONDS)
    difficulty = None if grade is None else parse_word(grade, GRADES)
    first = secrets.randbelow(_FRESH_SEEDS) if start is None else parse_seed(start)
    shuffle = KEYS if fields.get("shuffle") is None else parse_shuffle(fields.get("shuffle"))
    rules = fields.rules()
    tests = SeedFilter(fair=True, difficulty=difficulty, grade=fields.flag("grade"))
    new_game(first, rules, shuffle=shuffle)  # a shuffle that cannot deal this seed says why

    def search(stop: Event) -> Json:
        from cardcapture import no_peek

        no_peek.prepare(odds=False, grades=tests.grade or difficulty is not None)
        deadline = time.monotonic() + seconds
        for seed in range(first, shuffle.max_seed + 1):
            if isinstance(found := tests.test(SeedDeal(seed, rules, shuffle)(), stop), Result):
                return found.to_json()
            if stop.is_set() or time.monotonic() > deadline:
                break
        raise MachineError(f"no such deal was found from seed {first} within the limit: try again")

    return search


def _verdict(body: bytes, *, optimal: bool) -> Search:
    fields = Fields(body, "game", "grade", "time_limit")
    record, grade, limits = fields.game(), fields.flag("grade"), Limits(fields.seconds(_SECONDS), memory=_MEMORY)

    def search(stop: Event) -> Json:
        with open_store() as store:
            question = Question(limits, store, optimal=optimal, grade=grade, finds_best_try=not optimal)
            return question.answer(record, stop=stop).to_json()

    return search
