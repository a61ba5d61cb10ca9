"""The search against a brute force, against the plain search, and against itself without its cuts.

`bench/break_cuts.py` checks that these tests notice each way of breaking a cut.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings

from asking import OVERFLOWING, ROOMY, asker, faces_left, last_rounds, numbered, opening, weak_suits
from cardcapture import deal
from cardcapture.game import (
    ENEMIES,
    KEYS,
    Action,
    Kind,
    Outcome,
    Rules,
    game_at,
    new_game,
    replay,
)
from cardcapture.jit import entry
from cardcapture.packed_rules.table import RETREAT, SACRIFICE
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_optimal
from cardcapture.search.bounds import gave_up_too_much, is_out_of_time
from cardcapture.search.dive import load_game, run_dives
from cardcapture.search.layout import ALL_CUTS, CUT_TOP_CARDS, CUTS, GAVE_UP, REFUTED, WON
from cardcapture.search.movegen import list_children
from cardcapture.search.piles.keyed import key_after_draw
from cardcapture.search.state import State, kind_of, load_state, move_parts
from cardcapture.search.thread_data import new_works
from cardcapture.search.transposition import ENTRY_WORDS
from cardcapture.search_driver import UNLIMITED, Cost, cost_of
from cardcapture.second_proof import plain_search
from known import CASES
from strategies import all_shuffles, endgames


def least_without_cuts(game, nodes):
    """The least cost of a win, None if there is no win, or GAVE_UP if a question takes too long."""
    status = asker(game, cuts=0)
    if (answer := status(UNLIMITED, UNLIMITED, nodes)) != WON:
        return None if answer == REFUTED else GAVE_UP
    sacrifices = next(each for each in range(25) if (answer := status(each, UNLIMITED, nodes)) != REFUTED)
    if answer == WON:
        retreats = next(each for each in range(25) if (answer := status(sacrifices, each, nodes)) != REFUTED)
    return (sacrifices, retreats) if answer == WON else GAVE_UP


def assert_least_is(least, game, **settings):
    """At the tightest budgets, where few lines win and a cut that goes too far loses them all."""
    status = asker(game, **settings)
    if least is None:
        assert status(UNLIMITED, UNLIMITED) == REFUTED
        return
    sacrifices, retreats = least
    assert not sacrifices or status(sacrifices - 1, UNLIMITED) == REFUTED
    assert not retreats or status(sacrifices, retreats - 1) == REFUTED
    assert status(sacrifices, retreats) == WON
    assert replay(game, status.line).outcome is Outcome.WON
    assert asker(game, **settings)(UNLIMITED, UNLIMITED) == WON


@entry
def stored_key(works, rows):
    """The key that the search gives this state, when it reaches it by keeping all four cards."""
    work, state = works[0], load_state(rows, 0)
    work.kept_cards[15], work.drawn[0, 0], work.drawn[0, 1] = state.hand, 0, state.draw
    return key_after_draw(work, state, 15, 0)[:4]


def test_a_key_tells_apart_states_that_differ_in_any_one_bit():
    """The discard pile follows from the rest. Games seldom reach two states that differ only in the pile."""
    blank = State(*[0] * len(State._fields))
    bits = dict.fromkeys(("hand", "draw", "owned"), range(54)) | {"row": range(24), "cursor": range(6)}
    bits |= {"pile": range(7), "enemies": [card.number for card in ENEMIES]}
    states = [blank, *(blank._replace(**{field: 1 << bit}) for field in bits for bit in bits[field])]
    works = new_works(Rules(), KEYS)
    assert len({stored_key(works, np.array([state])) for state in states}) == len(states)


@pytest.mark.parametrize(("kind", "tables"), [(faces_left, 500), (last_rounds, 500), (weak_suits, 250)])
@pytest.mark.parametrize("keeps_order", [False, True])
def test_cuts_change_no_optimum(kind, tables, keeps_order):
    decided = 0
    for number in range(tables):
        game = numbered(kind, number, keeps_order)
        if game.outcome is None and (least := least_without_cuts(game, 5000)) != GAVE_UP:
            assert_least_is(least, game)
            if not keeps_order:
                assert_least_is(least, game, patience=16)
            elif least:  # not every refutation is stored, so restarts may never finish
                assert asker(game, patience=16)(*least, 2000) != REFUTED
            decided += 1
    assert decided > tables // 4


def test_listing_sacrifices_with_retreats_loses_no_win():
    """Only an unlimited budget lists them together. No game has room for more than 19 sacrifices or 24 retreats."""
    games = [new_game(seed, Rules.parse("guide,jokers=0")) for seed in range(120)]
    lost = [game for game in games if asker(game)(UNLIMITED, UNLIMITED, 20_000) == REFUTED]
    assert len(lost) > 10
    assert {asker(game)(19, 24, 200_000) for game in lost} <= {REFUTED, GAVE_UP}


@entry
def is_cut_from_its_line(works):
    """Whether a cut drops a move of the win on the stack, given just the budget that the rest of it needs."""
    work, sacrifices, retreats, cuts = works[0], 0, 0, 0
    work.cuts_off = 0
    for depth in range(work.depth - 1, 0, -1):
        kind, (action, kept, _) = kind_of(work.move[depth]), move_parts(work.move[depth])
        sacrifices, retreats = sacrifices + (kind == SACRIFICE), retreats + (kind == RETREAT)
        work.sacrifices[depth], work.retreats[depth] = sacrifices, retreats
        cuts += 1 + is_out_of_time(work, load_state(work.states, depth), sacrifices, retreats)
        for row in range(list_children(work, depth, kind)):
            cuts -= (work.actions[row] == action) & (work.lanes[row] >> kept)
    work.cuts_off = ALL_CUTS
    return cuts > 0


@pytest.mark.parametrize(
    ("rules", "deals"),
    [("mars", 5000), ("guide", 5000), ("rulebook,jokers=1,retreat=no", 2000), ("guide,jokers=0", 4000)],
)
def test_no_cut_drops_a_move_of_a_winning_line(rules, deals):
    """The lines come from dives that use no cut."""
    works, wins = new_works(Rules.parse(rules), KEYS), 0
    works["cuts_off"] = ALL_CUTS
    for seed in range(deals):
        if run_dives(works, np.array([seed]), 600, 1).won[0]:
            assert not is_cut_from_its_line(works), seed
            wins += 1
    assert wins > deals // 10


@entry
def clog_answers(works, states, budgets, answers):
    work = works[0]
    for index in range(len(states)):
        answers[index] = gave_up_too_much(work, load_state(states, index), budgets[index, 0], budgets[index, 1])


def test_the_clog_memo_answers_only_the_question_that_it_was_asked():
    """Each question differs from the first in one thing. Its other slots are filled with the first one's entry."""
    rules, differences = Rules.parse("guide,jokers=0"), set()
    works = new_works(rules, KEYS)

    def answer(game, change, budget):
        if game:
            load_game(works, game, nodes=0)
        state, answers = State(*works["states"][0, 0].tolist()), np.zeros(1, bool)
        clog_answers(works, np.array([state._replace(**change(state))]), np.array([budget]), answers)
        return answers[0]

    changes = {
        "owned": lambda state: {"owned": state.owned & (state.owned - 1)},
        "cursor": lambda _: {"cursor": 20},
        "row": lambda state: {"row": state.row >> 12},
        "enemies": lambda _: {"enemies": 0},
    }
    memo, same = works["clog_memo"][0], lambda _: {}
    for seed, budget in product(range(100), [(2, 0), (9, 9)]):
        game = new_game(seed, rules)
        questions = {name: (None, change, budget) for name, change in changes.items()}
        questions |= {"sacrifices": (None, same, (0, budget[1])), "retreats": (None, same, (budget[0], 3))}
        questions["game"] = (game_at(game.view(), seed + 1), same, budget)
        for name, question in questions.items():
            memo[:] = 0
            first = answer(game, same, budget)
            memo[:] = memo[memo[:, 0].argmax()].copy()
            remembered = answer(*question)
            memo[:] = 0
            assert remembered == answer(*question)
            differences |= {name} if remembered != first else set()
    assert differences == set(questions)


def test_the_order_of_buried_cards_can_decide():
    game = deal(CASES / "faults" / "buried-order.txt")
    assert_least_is((3, 0), game)
    found = find_optimal(game, Limits())
    assert (len(found.line), found.optimal) == (12, True)


@pytest.mark.parametrize("patience", [0, 16, 64])
def test_a_refutation_that_rests_on_an_ordered_entry_is_ordered_too(patience):
    """A full table may drop any entry. Here it drops those from before the deck's end, which are proved again.

    Whether a wrong entry loses the win depends on the order of moves, so the entries are compared as well.
    """
    status = asker(deal(CASES / "faults" / "buried-order.txt"), patience=patience)
    assert status(3, 0) == WON
    entries = status.table.words.reshape(-1, ENTRY_WORDS)

    def states(*, ordered):
        return {tuple(words) for *words, last in entries.tolist() if last >> 45 & 1 == ordered}

    only_in_order = states(ordered=True) - states(ordered=False)
    assert only_in_order
    entries[entries[:, 1] >> 54 < status.work["deck_size"]] = 0
    assert status(3, 0) == WON
    assert not only_in_order & states(ordered=False)


@pytest.mark.parametrize("keeps_order", [False, True])
@pytest.mark.parametrize("kind", [faces_left, last_rounds, weak_suits])
def test_equals_the_plain_search(kind, keeps_order):
    """That search shares no move generation with this one, merges no moves, and keys its entries on the whole state."""
    refuted = 0
    for number in range(1000, 1150 if keeps_order else 1060):
        game = numbered(kind, number, keeps_order)
        if game.outcome is None:
            status = asker(game)
            for budget in (Cost(0, 0), Cost(0, 1), Cost(1, 0), Cost(0, 2), Cost(1, 1), Cost(2, 0)):
                if (plain := plain_search.PlainSearch(game, budget, ROOMY).run(5000)) != plain_search.PAUSED:
                    answer = status(*budget, 10_000)
                    assert answer in (WON if plain == plain_search.WON else REFUTED, GAVE_UP), (number, budget)
                    refuted += answer == REFUTED
    assert refuted > 50


def brute_force(start, most_games=600):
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


@settings(max_examples=50)
@given(endgames(max_own=5, shuffles=all_shuffles))
def test_equals_brute_force(game):
    assume(game.outcome is None)
    least = brute_force(game)
    found = find_optimal(game, Limits())
    assert (found.line and cost_of(found.line)) == least
    assert found.verdict == ("winnable" if least else "unwinnable")
    for cuts in (ALL_CUTS, 0, *(ALL_CUTS ^ cut for cut in CUTS)):
        for memory in (ROOMY, OVERFLOWING):
            assert_least_is(least, game, cuts=cuts, memory=memory)


@pytest.mark.parametrize("cut", CUTS)
def test_each_switch_turns_off_a_cut_that_saves_nodes(cut):
    nodes = {ALL_CUTS: 0, ALL_CUTS ^ cut: 0}
    for kind, number in product((faces_left, last_rounds, opening), range(25)):
        game = numbered(kind, number, keeps_order=cut == CUT_TOP_CARDS)
        for budget in ((0, 1), (2, 1)) if game.outcome is None else ():
            askers = {cuts: asker(game, cuts) for cuts in nodes}
            if all(status(*budget, 3000) == REFUTED for status in askers.values()):
                nodes = {cuts: nodes[cuts] + status.work["nodes"] for cuts, status in askers.items()}
    assert nodes[ALL_CUTS] < nodes[ALL_CUTS ^ cut]


def test_pausing_and_growing_the_table_lose_nothing():
    status = asker(new_game(5), memory=2**24)
    assert status(0, 2, slices=777) == REFUTED
    first = int(status.work["nodes"])
    status.table.make_room(2**30, lambda: False)
    assert status.table.words.nbytes == 2**24
    assert status(0, 2) == REFUTED
    assert status.work["nodes"] - first == 1  # the root, whose one child the table answers
