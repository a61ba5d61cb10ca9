"""The search against a brute force, and against itself without its cuts."""

from functools import cache

import numba
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardcapture.engine.moves import some_face_is_out_of_reach
from cardcapture.findings import Limits
from cardcapture.formats import record_from_dict
from cardcapture.game import PRESETS, Action, Kind, Outcome, replay
from cardcapture.search import dive_seeds, find_optimal
from cardcapture.search.bounds import is_out_of_time
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.dive import dive_into_seeds
from cardcapture.search.layout import (
    ALL_CUTS,
    CUT_BURIED_ORDER,
    CUT_HORIZON,
    CUT_STUCK,
    CUT_SUIT,
    PAUSED,
    REFUTED,
    UNLIMITED,
    WON,
)
from cardcapture.search.state import ACTION_KIND, RETREAT, SACRIFICE, load_state
from cardcapture.search.strategy import spent_by
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import TranspositionTable
from known import cases
from strategies import endgames, reachable_games

CUTS = [ALL_CUTS, 0, *(ALL_CUTS ^ cut for cut in (CUT_STUCK, CUT_SUIT, CUT_HORIZON, CUT_BURIED_ORDER))]
ROOMY, OVERFLOWING = 2**18, 128  # bytes: the second holds four entries


def brute_force(start, most_games=1200):
    """The least (sacrifices, retreats) of any win, by the plain rules alone."""

    @cache
    def least(game):
        assume(least.cache_info().misses < most_games)
        if game.outcome is Outcome.WON:
            return 0, 0
        best = None
        for move in game.moves():
            kind = move.kind if isinstance(move, Action) else None
            spent = (kind is Kind.SACRIFICE, kind is Kind.RETREAT)
            if (best is None or spent < best) and (rest := least(game.play(move))):
                total = (spent[0] + rest[0], spent[1] + rest[1])
                best = min(best or total, total)
        return best

    return least(start)


def asker(game, cuts, memory):
    """Every question shares one table, as in a real search."""
    data, table = ThreadData(game.rules, "thrift", cuts), TranspositionTable(memory)
    data.load(game)

    def status(sacrifices, retreats, nodes=10**9):
        retreats *= game.rules.retreat != "no"
        answer = search_depth_first(data.array, table.words, sacrifices, retreats, data.nodes + nodes)
        if answer == WON:
            line = data.line()
            assert replay(game, line).outcome is Outcome.WON
            assert spent_by(line).sacrifices <= sacrifices
            assert spent_by(line).retreats <= retreats
        return answer

    return status


@settings(max_examples=80)
@given(endgames(max_own=5))
def test_equals_brute_force(game):
    assume(game.outcome is None)
    least = brute_force(game)
    found = find_optimal(game, Limits())
    assert (found.line and spent_by(found.line)) == least
    assert found.verdict == ("winnable" if least else "unwinnable")
    for cuts in CUTS:
        for memory in (ROOMY, OVERFLOWING):
            status = asker(game, cuts, memory)
            if least is None:
                assert status(UNLIMITED, UNLIMITED) == REFUTED
                continue
            sacrifices, retreats = least
            assert not sacrifices or status(sacrifices - 1, UNLIMITED) == REFUTED
            assert not retreats or status(sacrifices, retreats - 1) == REFUTED
            assert status(sacrifices, retreats) == WON


def assert_cuts_change_no_answer(game, budgets):
    askers = [asker(game, cuts, ROOMY) for cuts in CUTS]
    for budget in budgets:
        assert len({status(*budget, nodes=10_000) for status in askers} - {PAUSED}) <= 1


@settings(max_examples=100)
@given(
    reachable_games() | endgames(max_enemies=10, max_own=12),
    st.lists(st.tuples(*[st.sampled_from([0, 1, 2, 3, UNLIMITED])] * 2), min_size=3, max_size=3),
)
def test_cuts_change_no_answer(game, budgets):
    assume(game.outcome is None)
    assert_cuts_change_no_answer(game, budgets)


def test_cuts_change_no_answer_close_to_a_loss():
    for case in cases("positions"):
        game = record_from_dict(case["game"]).start
        if game.outcome is None:
            assert_cuts_change_no_answer(game, [(2, 1), (3, UNLIMITED), (UNLIMITED, UNLIMITED)])


@numba.njit
def count_cuts_on_the_line(works):
    """The bounds that hold at a state of the winning line on the stack, given just the budget that the line needs."""
    work, sacrifices, retreats, cuts = works[0], 0, 0, 0
    for depth in range(work.depth - 1, 0, -1):
        kind, state = ACTION_KIND[work.move[depth] >> 4], load_state(work.states, depth)
        sacrifices, retreats = sacrifices + (kind == SACRIFICE), retreats + (kind == RETREAT)
        cuts += is_out_of_time(work, state, sacrifices, retreats)
        cuts += some_face_is_out_of_reach(work.rules, state.owned, state.enemies)
    return cuts


@pytest.mark.parametrize("rules", PRESETS.values(), ids=str)
def test_no_bound_holds_on_a_winning_line(rules):
    """Dives know nothing of the horizon bound, so their lines are a fair test of it."""
    data = ThreadData(rules, "win")
    dives = dive_seeds(np.arange(1), rules, Limits())
    for seed in range(30_000):
        dives.won[0] = False
        dive_into_seeds(data.array, np.array([seed]), dives, 0, 1, 1000)
        if dives.won[0]:
            assert count_cuts_on_the_line(data.array) == 0, seed


def test_pausing_and_growing_the_table_lose_nothing():
    game = record_from_dict({"seed": 5}).start
    data, table = ThreadData(game.rules, "thrift"), TranspositionTable(2**24)
    data.load(game)
    status = search_depth_first(data.array, table.words, 0, 2, 1)
    while status == PAUSED:
        table.make_room(int(data.fields["stored"]), lambda: False)
        status = search_depth_first(data.array, table.words, RESUME, RESUME, data.nodes + 777)
    assert status == REFUTED
    first = data.nodes
    table.make_room(2**30, lambda: False)
    assert len(table.words) * 8 == 2**24
    assert search_depth_first(data.array, table.words, 0, 2, 2**62) == REFUTED
    assert data.nodes - first == 2  # the draw, and a hit on the first hand
