"""A limit ends a search with what was proved so far, and no more."""

import threading
from dataclasses import replace

import pytest

from cardcapture import check, solve, verify
from cardcapture.errors import MachineError
from cardcapture.formats import record_from_dict
from cardcapture.game import Outcome, new_game, replay
from cardcapture.result_types.verdicts import Bound, Finding, SearchInterrupted, Verdict
from cardcapture.runtime.limits import MIN_MEMORY, Limits
from cardcapture.search import find_optimal, find_win, find_within
from cardcapture.search.transposition import TranspositionTable
from known import CASES, cases

UNWINNABLE = record_from_dict(cases("unwinnable")[0]["game"]).start
HARD = new_game(646)
CORNERED = {
    "seed": 22,
    "rules": "mars,jokers=0",
    "line": ["sacrifice 8D with 2D 2H", "sacrifice AC with 4C 3S", "discard nothing"],
}
EVIDENTLY_LOST = [CASES / "faults" / "dead-suit.json", CORNERED]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("nodes", [1, 39, 9000, 300_001])
def test_a_node_limit_gives_unknown(nodes, threads):
    found = find_win(UNWINNABLE, Limits(nodes=nodes, threads=threads))
    assert found.verdict is Verdict.UNKNOWN
    assert nodes - threads < found.nodes <= nodes


@pytest.mark.parametrize("limits", [Limits(nodes=50_000), Limits(seconds=0.05)])
def test_a_limit_keeps_the_best_line_unproved(limits):
    found = find_optimal(HARD, limits)
    assert replay(HARD, found.line).outcome is Outcome.WON
    assert not found.optimal


def test_no_limit_makes_a_bound_untrue():
    for case in cases("optimal")[::9]:
        game, best = record_from_dict(case["game"]).start, Bound(case["rounds"], case["retreats"])
        for nodes in (10, 1000, 30_000):
            found = find_optimal(game, Limits(nodes=nodes, memory=MIN_MEMORY))
            assert found.lower_bound <= best
            assert not found.optimal or (found.lower_bound, len(found.line)) == (best, best.rounds)


def test_a_bound_never_has_more_retreats_than_there_are_enemies_to_retreat_from():
    for case in cases("positions"):
        game = record_from_dict(case["game"]).start
        view = game.view()
        for nodes in (3000, 10_000, 30_000):
            if bound := find_optimal(game, Limits(nodes=nodes)).lower_bound:
                assert bound.retreats <= sum(not card.is_face for card in view.row + view.enemy + view.buried)


def test_an_undecided_perfect_game_is_not_called_imperfect():
    seed = next(case["game"]["seed"] for case in cases("optimal") if (case["rounds"], case["retreats"]) == (40, 0))
    assert find_within(new_game(seed), Limits(nodes=5)) == Finding(Verdict.UNKNOWN, None, False, Bound(40, 0), 5)


def test_stop_and_progress():
    stop, seen = threading.Event(), []
    found = find_optimal(HARD, Limits(), stop=stop, on_progress=lambda so_far: (seen.append(so_far), stop.set()))
    assert replace(seen[0], nodes=0) == replace(found, nodes=0)
    assert found.line


def test_ctrl_c_carries_the_best_line():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(SearchInterrupted) as caught:
        find_optimal(HARD, Limits(), on_progress=interrupt)
    assert replay(HARD, caught.value.finding.line).outcome is Outcome.WON


def test_an_earlier_finding_is_built_on():
    game = new_game(1)
    rough, best = find_win(game, Limits()), find_optimal(game, Limits())
    assert find_optimal(game, Limits(), known=rough).lower_bound == best.lower_bound
    assert find_optimal(game, Limits(), known=best) == replace(best, nodes=0)
    assert find_optimal(game, Limits(), known=Finding(Verdict.UNKNOWN)).optimal


@pytest.mark.parametrize("limit", [{"node_limit": 1}, {"time_limit": 1e-9}], ids=str)
@pytest.mark.parametrize("game", EVIDENTLY_LOST, ids=["suit", "every action"])
def test_a_cause_that_needs_no_search_comes_before_any_limit(game, limit):
    for ask in (check, solve):
        result = ask(game, **limit)
        assert (result.verdict, result.nodes) == (Verdict.UNWINNABLE, 0)
        assert result.cause.cards
        assert verify(result.to_json(), proofs=True, **limit).confirmed == ("verdict",)


def test_out_of_memory_carries_the_best_line(monkeypatch):
    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr(TranspositionTable, "make_room", refuse)
    with pytest.raises(MachineError, match="lower the memory limit") as caught:
        solve(HARD, jobs=1)
    best = caught.value.result
    assert (len(best.line), best.optimal) == (40, False)
    assert verify(best.to_json())
