"""The search against a brute force, and against itself without its cuts."""

from functools import cache
from itertools import combinations

import numba
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardcapture.findings import Limits
from cardcapture.formats import record_from_dict
from cardcapture.game import JOKERS, PACK, PRESETS, Action, Card, Kind, Outcome, Rules, joker_value, replay
from cardcapture.search import find_optimal
from cardcapture.search.kernels.bounds import is_out_of_time, some_face_is_out_of_reach
from cardcapture.search.kernels.dfs import RESUME, ask
from cardcapture.search.kernels.dive import dive_into_seeds
from cardcapture.search.kernels.layout import (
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
from cardcapture.search.kernels.state import ACTION_KIND, RETREAT, SACRIFICE, load_state
from cardcapture.search.strategy import spent_by
from cardcapture.search.table import Table
from cardcapture.search.workspace import Workspace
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
    workspace, table = Workspace(game.rules, "thrift", cuts), Table(memory)
    workspace.load(game)

    def status(sacrifices, retreats, nodes=10**9):
        answer = ask(workspace.array, table.words, sacrifices, retreats, workspace.nodes + nodes)
        if answer == WON:
            line = workspace.line()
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
        cuts += some_face_is_out_of_reach(work, state.owned, state.enemies)
    return cuts


@pytest.mark.parametrize("rules", PRESETS.values(), ids=str)
def test_no_bound_holds_on_a_winning_line(rules):
    """Dives know nothing of the horizon bound, so their lines are a fair test of it."""
    workspace = Workspace(rules, "win")
    for seed in range(30_000):
        if dive_into_seeds(workspace.array, seed, 1, 1000):
            assert count_cuts_on_the_line(workspace.array) == 0, seed


def test_pausing_and_growing_the_table_lose_nothing():
    game = record_from_dict({"seed": 5}).start
    workspace, table = Workspace(game.rules, "thrift"), Table(2**24)
    workspace.load(game)
    status = ask(workspace.array, table.words, 0, 2, 1)
    while status == PAUSED:
        table.make_room(int(workspace.fields["stored"]), lambda: False)
        status = ask(workspace.array, table.words, RESUME, RESUME, workspace.nodes + 777)
    assert status == REFUTED
    first = workspace.nodes
    table.make_room(2**30, lambda: False)
    assert len(table.words) * 8 == 2**24
    assert ask(workspace.array, table.words, 0, 2, 2**62) == REFUTED
    assert workspace.nodes - first == 2  # the draw, and a hit on the first hand


@pytest.mark.parametrize("joker", ["played", "in-hand", "low-only"])
def test_the_suit_bound_knows_the_best_attack_of_any_hand(joker):
    rules, target = Rules(joker=joker), Card("AC")
    best_attack = Workspace(rules, "win").fields["best_attack"]
    for ranks in range(256):
        for jokers in range(3):
            owned = (*(card for card in PACK[:8] if ranks >> card.number & 1), *JOKERS[:jokers])
            best = max(
                sum(card.value or joker_value(rules, hand, hand, target) for card in hand)
                for hand in combinations(owned, min(4, len(owned)))
            )
            assert best_attack[jokers, ranks] == min(best, 14)
