"""What replies prove, and the alarm when they contradict each other."""

import pytest

from cardcapture.errors import ContradictionError
from cardcapture.findings import Bound, Finding, Limits, Verdict
from cardcapture.game import new_game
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
