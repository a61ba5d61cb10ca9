"""The plain search's answers, limits and alarms."""

import gc
import subprocess
import sys
import tracemalloc
from threading import Event

import pytest

from cardcapture import deal
from cardcapture.answers.verdicts import Bound, Finding, SearchInterrupted, Verdict
from cardcapture.api import searching
from cardcapture.errors import ContradictionError
from cardcapture.game import Kind, Shuffle, count_actions, new_game, replay, require_win
from cardcapture.reference import find_optimal, find_perfect, find_win, prepare, prove_again
from cardcapture.runtime.limits import Limits
from known import CASES, cases

AMPLE = Limits(nodes=10**8)
TURN_OVER = Shuffle.parse("turn-over")
SHUFFLED = cases("shuffles")
#: Its optimum takes more nodes than any test here allows.
HARD = new_game(22, shuffle=TURN_OVER)


def length_of(line):
    return Bound(len(line), count_actions(line, Kind.RETREAT))


def assert_solves(case, solver=find_optimal):
    game = deal(case["game"])
    finding = solver(game, AMPLE)
    assert finding.verdict == case["verdict"]
    if finding.line is not None:
        require_win(game, finding.line)
        assert finding.optimal
        assert length_of(finding.line) == finding.lower_bound == Bound(case["rounds"], case["retreats"])


def test_the_verdicts_under_other_shuffles():
    for case in SHUFFLED:
        game = deal(case["game"])
        finding = searching.find_win(game, AMPLE)
        assert finding.verdict == case["verdict"]
        if finding.line is not None:
            require_win(game, finding.line)


@pytest.mark.parametrize("easy", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_the_optima_under_other_shuffles(easy):
    for case in SHUFFLED:
        if "rounds" in case and (case["nodes"] < 20_000) == easy:
            assert_solves(case, searching.find_optimal)


def test_tables_in_mid_game_under_keys():
    for case in cases("positions"):
        if case.get("nodes", 0) < 20_000:
            assert_solves(case)


def test_the_order_of_buried_cards_counts():
    assert len(find_optimal(deal(CASES / "faults" / "buried-order.txt"), AMPLE).line) == 12


def test_every_unwinnable_deal_is_proved_again():
    for case in cases("packs"):
        if case["verdict"] == "unwinnable":
            assert prove_again(deal(case["game"]), None, Limits(nodes=10**6)).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("most_nodes", [3_000, pytest.param(300_000, marks=pytest.mark.slow)])
def test_an_optimum_is_proved_again_and_a_higher_claim_refuted(most_nodes):
    known = [case for case in cases("optimal") if case["nodes"] < most_nodes]
    assert known
    for case in known:
        game, optimum = deal(case["game"]), Bound(case["rounds"], case["retreats"])
        proof = prove_again(game, optimum, AMPLE)
        assert (proof.line, proof.lower_bound) == (None, optimum)
        line = prove_again(game, Bound(optimum.rounds, optimum.retreats + 1), AMPLE).line
        require_win(game, line)
        assert length_of(line) == optimum


def test_a_perfect_game_or_the_proof_that_there_is_none():
    for case in SHUFFLED:
        if case["nodes"] < 30_000 and "rounds" in case:
            finding = searching.find_perfect(deal(case["game"]), AMPLE)
            if (case["rounds"], case["retreats"]) == (40, 0):
                assert (finding.optimal, length_of(finding.line)) == (True, Bound(40, 0))
            else:
                assert (finding.verdict, finding.lower_bound) == (Verdict.UNKNOWN, Bound(40, 1))


def test_a_finished_game():
    won = replay(HARD, find_win(HARD, AMPLE).line)
    for find in (find_win, find_optimal, find_perfect):
        assert find(won, AMPLE) == Finding(Verdict.WINNABLE, (), True, Bound(0, 0))


@pytest.mark.parametrize("nodes", [1, 20, 5_000, 50_000])
def test_a_node_limit_is_kept_and_claims_nothing(nodes):
    finding = find_optimal(HARD, Limits(nodes=nodes))
    assert (finding.nodes, finding.optimal) == (nodes, False)
    assert finding.verdict is (Verdict.WINNABLE if nodes > 20 else Verdict.UNKNOWN)
    assert finding == find_optimal(HARD, Limits(nodes=nodes))


def test_a_time_limit_or_a_stop_ends_the_search():
    stop = Event()
    stop.set()
    assert find_win(HARD, AMPLE, stop=stop).verdict is Verdict.UNKNOWN
    assert not find_optimal(HARD, Limits(seconds=0.01)).optimal


def test_ctrl_c_keeps_the_best_line():
    def interrupt(finding):
        if finding.line:
            raise KeyboardInterrupt

    with pytest.raises(SearchInterrupted) as interruption:
        find_optimal(HARD, AMPLE, on_progress=interrupt)
    require_win(HARD, interruption.value.finding.line)


def test_it_builds_on_what_is_known():
    game = deal(SHUFFLED[0]["game"])
    solved = find_optimal(game, AMPLE)
    again = find_optimal(game, AMPLE, known=solved)
    assert (again.line, again.optimal, again.nodes) == (solved.line, True, 0)


def test_a_win_below_a_proved_bound_is_loud():
    line = find_win(HARD, AMPLE).line
    with pytest.raises(ContradictionError):
        find_optimal(HARD, AMPLE, known=Finding(Verdict.WINNABLE, line, lower_bound=Bound(len(line) + 1, 0)))
    with pytest.raises(ContradictionError):
        find_optimal(HARD, AMPLE, known=Finding(Verdict.UNKNOWN, lower_bound=Bound(70, 0)))


@pytest.mark.parametrize(("memory", "nodes", "most"), [(2**21, 200_000, 2**21 + 2**19), (2**40, 5_000, 2**22)])
def test_memory_is_bounded_taken_as_needed_and_given_back_without_the_collector(memory, nodes, most):
    prepare()
    gc.disable()
    tracemalloc.start()
    try:
        find_optimal(HARD, Limits(nodes=nodes, memory=memory))
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < 2**18 < peak < most


def test_it_loads_nothing_of_the_fast_search_or_the_store():
    script = """
import sys, cardcapture
claim = {"seed": 1700, "rules": "mars,jokers=0,retreat=no", "verdict": "unwinnable"}
assert cardcapture.verify(claim, proofs=True).valid
assert not {"cardcapture.search", "cardcapture.hidden", "cardcapture.store"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
