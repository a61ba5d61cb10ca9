"""The search against a brute force, against the plain search, and against itself without its cuts.

`bench/break_cuts.py` checks that these tests notice each way of breaking a cut.
"""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings

from cardcapture import deal, reference
from cardcapture.engine.table import RETREAT, SACRIFICE
from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    MARS,
    Action,
    Kind,
    Outcome,
    Phase,
    Rules,
    View,
    game_at,
    new_game,
    replay,
)
from cardcapture.jit import entry
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_optimal
from cardcapture.search.bounds import gave_up_too_much, is_out_of_time
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.dive import run_dives
from cardcapture.search.layout import ALL_CUTS, CUTS, PAUSED, REFUTED, UNLIMITED, WON
from cardcapture.search.movegen import list_children
from cardcapture.search.state import ACTION_KIND, State, load_state
from cardcapture.search.strategy import spent_by
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import ENTRY_WORDS, TranspositionTable, key_of
from known import CASES
from strategies import endgames

ROOMY, OVERFLOWING = 2**18, 128  # bytes: the second holds four entries
FACES = [card for card in ENEMIES if card.is_face]
NUMBERS = [card for card in ENEMIES if not card.is_face]


def table_of(chooser, rules, enemies, own):
    phase = chooser.choice(list(Phase))
    chooser.shuffle(own)
    held = 4 if phase is Phase.CAPTURE else chooser.randint(0, 3)
    drawable = chooser.randint(held, len(own))
    piles = (enemies[:4], own[:held], own[held:drawable], own[drawable:], enemies[4:], ())
    lost = tuple(card for card in rules.pack if card not in enemies + own)
    return game_at(View(rules, phase, *map(tuple, piles), lost, chooser.randint(0, 9)), chooser.randrange(2**32))


def faces_left(chooser, rules):
    """Seven to twelve faces against eight to sixteen cards: sacrificed faces come back, and their order matters."""
    enemies = chooser.sample(FACES, chooser.randint(7, 12))
    own = [card for card in FACES if card not in enemies]
    others = [card for card in rules.pack if not card.is_face]
    return table_of(chooser, rules, enemies, own + chooser.sample(others, max(0, chooser.randint(8, 16) - len(own))))


def last_rounds(chooser, rules):
    """A few enemies against a large pile, of which only a part can still be drawn."""
    enemies = chooser.sample(ENEMIES, chooser.randint(3, 9))
    others = [card for card in rules.pack if card not in enemies and not card.is_face]
    own = [card for card in FACES if card not in enemies] + chooser.sample(others, chooser.randint(4, len(others)))
    return table_of(chooser, rules, enemies, own)


def weak_suits(chooser, rules):
    """As in an opening, but short: one or two suits must be built up from low cards, with little to spare."""
    weak = chooser.sample(sorted({card.suit for card in ENEMIES}), chooser.randint(1, 2))
    enemies = [card for card in ENEMIES if card.suit in weak and (card.is_face or chooser.random() < 0.6)]
    enemies = chooser.sample(enemies, len(enemies))
    own = [card for card in FACES if card.suit not in weak]
    own += [card for card in rules.starters if chooser.random() < (0.9 if card.suit in weak else 0.3)]
    return table_of(chooser, rules, enemies, own)


def opening(chooser, rules):
    return new_game(chooser.randrange(2**32), replace(rules, jokers="0"))


def numbered(kind, number):
    chooser = random.Random(number)
    return kind(chooser, chooser.choice(ALL_RULES))


def asker(game, cuts=ALL_CUTS, memory=ROOMY, patience=0):
    """Every question shares one table, as in a real search."""
    data, table = ThreadData(game.rules, "beam", cuts), TranspositionTable(memory)
    data.load(game)
    data.fields["patience"] = patience

    def status(sacrifices, retreats, nodes=10**9):
        answer = search_depth_first(data.array, table.words, sacrifices, retreats, data.nodes + nodes)
        if answer == WON:
            status.cost = spent_by(data.line())
            assert status.cost.sacrifices <= sacrifices
            assert status.cost.retreats <= retreats
        return answer

    status.data, status.table = data, table
    return status


def least_without_cuts(game, nodes):
    """The least cost of a win, None if there is no win, or PAUSED if a question takes too long."""
    status = asker(game, cuts=0)
    if (answer := status(UNLIMITED, UNLIMITED, nodes)) != WON:
        return None if answer == REFUTED else PAUSED
    sacrifices = next(each for each in range(25) if (answer := status(each, UNLIMITED, nodes)) != REFUTED)
    if answer == WON:
        retreats = next(each for each in range(25) if (answer := status(sacrifices, each, nodes)) != REFUTED)
    return (sacrifices, retreats) if answer == WON else PAUSED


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
    assert replay(game, status.data.line()).outcome is Outcome.WON
    assert asker(game, **settings)(UNLIMITED, UNLIMITED) == WON


@entry
def stored_key(rows):
    state = load_state(rows, 0)
    return key_of(state, state.hand, state.draw, state.pile)[:4]


def test_a_key_tells_apart_states_that_differ_in_any_one_bit():
    """The discard pile follows from the rest. Games seldom reach two states that differ only in the pile."""
    blank = State(*[0] * len(State._fields))
    bits = dict.fromkeys(("hand", "draw", "owned"), range(54)) | {"row": range(24), "cursor": range(6)}
    bits |= {"pile": range(7), "enemies": [card.number for card in ENEMIES]}
    states = [blank, *(blank._replace(**{field: 1 << bit}) for field in bits for bit in bits[field])]
    assert len({stored_key(np.array([state])) for state in states}) == len(states)


@pytest.mark.parametrize(("kind", "tables"), [(faces_left, 500), (last_rounds, 500), (weak_suits, 250)])
def test_cuts_change_no_optimum(kind, tables):
    decided = 0
    for number in range(tables):
        game = numbered(kind, number)
        if game.outcome is None and (least := least_without_cuts(game, 5000)) != PAUSED:
            assert_least_is(least, game)
            assert_least_is(least, game, patience=16)
            decided += 1
    assert decided > tables // 4


def test_listing_sacrifices_with_retreats_loses_no_win():
    """Only an unlimited budget lists them together. No game has room for more than 19 sacrifices or 24 retreats."""
    games = [new_game(seed, Rules.parse("guide,jokers=0")) for seed in range(120)]
    lost = [game for game in games if asker(game)(UNLIMITED, UNLIMITED, 20_000) == REFUTED]
    assert len(lost) > 10
    assert {asker(game)(19, 24, 200_000) for game in lost} <= {REFUTED, PAUSED}


@entry
def is_cut_from_its_line(works):
    """Whether a cut drops a move of the win on the stack, given just the budget that the rest of it needs."""
    work, sacrifices, retreats, cuts = works[0], 0, 0, 0
    work.cuts = ALL_CUTS
    for depth in range(work.depth - 1, 0, -1):
        move = work.move[depth]
        kind = ACTION_KIND[move >> 4]
        sacrifices, retreats = sacrifices + (kind == SACRIFICE), retreats + (kind == RETREAT)
        work.sacrifices[depth], work.retreats[depth] = sacrifices, retreats
        cuts += 1 + is_out_of_time(work, load_state(work.states, depth), sacrifices, retreats)
        for row in range(list_children(work, depth, kind)):
            cuts -= (work.actions[row] == move >> 4) & (work.lanes[row] >> (move & 15))
    work.cuts = 0
    return cuts > 0


@pytest.mark.parametrize(
    ("rules", "deals"),
    [("mars", 5000), ("guide", 5000), ("rulebook,jokers=1,retreat=no", 2000), ("guide,jokers=0", 4000)],
)
def test_no_cut_drops_a_move_of_a_winning_line(rules, deals):
    """The lines come from dives that use no cut."""
    works, wins = ThreadData(Rules.parse(rules), "dive", cuts=0).array, 0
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
    data, differences = ThreadData(Rules.parse("guide,jokers=0"), "beam"), set()

    def answer(game, change, budget):
        if game:
            data.load(game)
        state, answers = State(*data.fields["states"][0].tolist()), np.zeros(1, bool)
        clog_answers(data.array, np.array([state._replace(**change(state))]), np.array([budget]), answers)
        return answers[0]

    changes = {
        "owned": lambda state: {"owned": state.owned & (state.owned - 1)},
        "cursor": lambda _: {"cursor": 20},
        "row": lambda state: {"row": state.row >> 12},
        "enemies": lambda _: {"enemies": 0},
    }
    memo, same = data.fields["clog_memo"], lambda _: {}
    for seed, budget in product(range(100), [(2, 0), (9, 9)]):
        game = new_game(seed, data.rules)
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
    entries[entries[:, 1] >> 54 < status.data.fields["deck_size"]] = 0
    assert status(3, 0) == WON
    assert not only_in_order & states(ordered=False)


@pytest.mark.parametrize("kind", [faces_left, last_rounds, weak_suits])
def test_equals_the_plain_search(kind):
    """That search shares no move generation with this one, and merges no moves."""
    decided = 0
    for number in range(1000, 1060):
        game = numbered(kind, number)
        plain = reference.find_optimal(game, Limits(nodes=20_000))
        if plain.optimal or plain.verdict == "unwinnable":
            found = find_optimal(game, Limits())
            assert (found.verdict, found.lower_bound) == (plain.verdict, plain.lower_bound)
            decided += 1
    assert decided > 15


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
@given(endgames(max_own=5))
def test_equals_brute_force(game):
    assume(game.outcome is None)
    least = brute_force(game)
    found = find_optimal(game, Limits())
    assert (found.line and spent_by(found.line)) == least
    assert found.verdict == ("winnable" if least else "unwinnable")
    for cuts in (ALL_CUTS, 0, *(ALL_CUTS ^ cut for cut in CUTS)):
        for memory in (ROOMY, OVERFLOWING):
            assert_least_is(least, game, cuts=cuts, memory=memory)


@pytest.mark.parametrize("cut", CUTS)
def test_each_switch_turns_off_a_cut_that_saves_nodes(cut):
    nodes = {ALL_CUTS: 0, ALL_CUTS ^ cut: 0}
    for game in (numbered(kind, number) for kind in (faces_left, last_rounds, opening) for number in range(25)):
        for budget in ((0, 1), (2, 1)) if game.outcome is None else ():
            askers = {cuts: asker(game, cuts) for cuts in nodes}
            if all(status(*budget, 3000) == REFUTED for status in askers.values()):
                nodes = {cuts: nodes[cuts] + status.data.nodes for cuts, status in askers.items()}
    assert nodes[ALL_CUTS] < nodes[ALL_CUTS ^ cut]


def test_pausing_and_growing_the_table_lose_nothing():
    data, table = ThreadData(MARS, "beam"), TranspositionTable(2**24)
    data.load(new_game(5))
    status = search_depth_first(data.array, table.words, 0, 2, 1)
    while status == PAUSED:
        table.make_room(4 * int(data.fields["stored"]), lambda: False)
        status = search_depth_first(data.array, table.words, RESUME, RESUME, data.nodes + 777)
    assert status == REFUTED
    first = data.nodes
    table.make_room(2**30, lambda: False)
    assert table.words.nbytes == 2**24
    assert search_depth_first(data.array, table.words, 0, 2, 2**62) == REFUTED
    assert data.nodes - first == 1  # the root, whose one child the table answers
