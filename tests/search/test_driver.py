"""What answers prove, and the alarm when they contradict each other."""

import pytest

from cardcapture.errors import ContradictionError
from cardcapture.game import Rules, new_game
from cardcapture.result_types.verdicts import Bound, Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_optimal
from cardcapture.search_driver import ANY_WIN, UNLIMITED, Cost, Driver, cost_of

GAME = new_game(1)


@pytest.fixture(scope="module")
def line():
    return find_optimal(GAME, Limits()).line


@pytest.mark.parametrize("line_comes_first", [True, False])
@pytest.mark.parametrize("budget", ["its own", Cost(0, UNLIMITED), ANY_WIN])
def test_a_win_within_a_refuted_budget_is_loud(line, budget, line_comes_first):
    budget, driver = cost_of(line) if budget == "its own" else budget, Driver(GAME, Limits())
    first, second = [lambda: driver.accept(line), lambda: driver.rule_out(budget)][:: 1 if line_comes_first else -1]
    first()
    with pytest.raises(ContradictionError):
        second()


def test_a_refutation_above_the_floor_is_checked_too(line):
    driver = Driver(GAME, Limits())
    driver.accept(line)
    with pytest.raises(ContradictionError):
        driver.rule_out(Cost(1, cost_of(line).retreats))


def test_an_earlier_finding_that_beats_its_own_bound_is_loud(line):
    with pytest.raises(ContradictionError):
        find_optimal(GAME, Limits(), known=Finding(Verdict.WINNABLE, line, False, Bound(len(line) + 1, 0)))


def floor_after(budget, game=GAME):
    return Driver(game, Limits()).run(lambda driver: driver.rule_out(budget)).lower_bound


def test_a_refutation_raises_the_floor_by_just_what_it_proves():
    """A new game has 24 enemies that a retreat can take."""
    assert floor_after(Cost(0, 23)) == Bound(40, 24)
    assert floor_after(Cost(0, 24)) == Bound(41, 0)
    assert floor_after(Cost(1, 2)) <= Bound(40, 3)
    assert floor_after(Cost(0, 0), new_game(1, Rules(retreat="no"))) == Bound(41, 0)
