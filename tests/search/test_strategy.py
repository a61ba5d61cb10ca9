"""What replies prove, and the alarm when they contradict each other."""

import pytest

from cardcapture.answers.verdicts import Bound, Finding, Verdict
from cardcapture.errors import ContradictionError
from cardcapture.game import Rules, new_game
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_optimal
from cardcapture.search.layout import UNLIMITED
from cardcapture.search.searcher import ANY_WIN, Cost, Reply
from cardcapture.search.strategy import Knowledge, spent_by

GAME = new_game(1)


@pytest.fixture(scope="module")
def line():
    return find_optimal(GAME, Limits()).line


@pytest.mark.parametrize("line_comes_first", [True, False])
@pytest.mark.parametrize("budget", ["its own", Cost(0, UNLIMITED), ANY_WIN])
def test_a_win_within_a_refuted_budget_is_loud(line, budget, line_comes_first):
    budget = spent_by(line) if budget == "its own" else budget
    first, second = [Reply(line), Reply(refuted=True)][:: 1 if line_comes_first else -1]
    knowledge = Knowledge(GAME.view())
    knowledge.learn(budget, first)
    with pytest.raises(ContradictionError):
        knowledge.learn(budget, second)


def test_a_refutation_above_the_floor_is_checked_too(line):
    knowledge = Knowledge(GAME.view(), Finding(Verdict.WINNABLE, line))
    with pytest.raises(ContradictionError):
        knowledge.learn(Cost(1, spent_by(line).retreats), Reply(refuted=True))


def test_an_earlier_finding_that_beats_its_own_bound_is_loud(line):
    with pytest.raises(ContradictionError):
        find_optimal(GAME, Limits(), known=Finding(Verdict.WINNABLE, line, False, Bound(len(line) + 1, 0)))


def floor_after(budget, game=GAME):
    knowledge = Knowledge(game.view())
    knowledge.learn(budget, Reply(refuted=True))
    return knowledge.finding(0).lower_bound


def test_a_refutation_raises_the_floor_by_just_what_it_proves():
    """A new game has 24 enemies that a retreat can take."""
    assert floor_after(Cost(0, 23)) == Bound(40, 24)
    assert floor_after(Cost(0, 24)) == Bound(41, 0)
    assert floor_after(Cost(1, 2)) <= Bound(40, 3)
    assert floor_after(Cost(0, 0), new_game(1, Rules(retreat="no"))) == Bound(41, 0)
