"""The compiled move generator and shuffle reach the same positions as the plain rules."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from asking import FACES, numbered, table_of
from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    KEYS,
    MAX_SEED,
    PACK,
    Action,
    Phase,
    game_at,
    in_order,
    new_game,
    shuffled,
)
from cardcapture.jit import entry
from cardcapture.packed_rules.table import CAPTURE, RETREAT, SACRIFICE, row_card
from cardcapture.search.dive import load_game, run_dives
from cardcapture.search.layout import ALL_CUTS, CUT_STUCK
from cardcapture.search.movegen import list_children
from cardcapture.search.piles import piles_of
from cardcapture.search.state import NO_ACTION, State, load_state, pack_move
from cardcapture.search.steps import push_move
from cardcapture.search.thread_data import new_works
from cardcapture.search_driver import UNLIMITED
from strategies import all_shuffles, endgames, reachable_games


@entry
def list_moves(works, depth, kind, moves):
    work, count = works[0], 0
    state = load_state(work.states, depth)
    for row in range(list_children(work, depth, kind)):
        action = work.actions[row]
        for kept in range(16):
            payments = (
                piles_of(work).payments(work, state.hand, row_card(state.row, action), kept) if kind == CAPTURE else 1
            )
            for paid in range(16):
                moves[count] = pack_move(action, kept, paid)
                count += (work.lanes[row] >> kept) & (payments >> paid) & 1
    return count


@entry
def push(works, depth, move):
    push_move(works[0], depth, move)


def cards_of(mask):
    return tuple(card for card in PACK if mask >> card.number & 1)


def compiled_children(works, depth, kinds, start, budget=UNLIMITED):
    """From each child's `summary` to a move that leads there."""
    works["sacrifices"][0, depth] = works["retreats"][0, depth] = budget
    moves, children = np.zeros(400, np.int64), {}
    for kind in kinds:
        for move in moves[: list_moves(works, depth, kind, moves)].tolist():
            push(works, depth, move)
            children[unpacked(works, depth + 1, start)] = move
    return children


def unpacked(works, depth, start):
    work = works[0]
    state = State(*work["states"][depth].tolist())

    def listed(word):
        return tuple(PACK[word >> shift & 63] for shift in range(0, word.bit_length(), 6))

    def keyed_pile(number, mask):
        return tuple(PACK[work["card_at"][number, place]] for place in range(54) if mask >> place & 1)

    if not state.row:
        return "won"
    deck = tuple(PACK[card] for card in work["deck"][state.cursor : work["deck_size"]])
    deck += listed(state.buried) + listed(state.buried_more)
    if start.shuffle.keeps_order:
        hand = tuple(PACK[state.discard >> 6 * slot & 63] for slot in range(state.hand.bit_count()))
        tape, to_draw = work["dealer"]["tape"][state.pile :], state.draw.bit_count()
        cards = tuple(PACK[card] for card in tape[: to_draw + (state.discard >> 24 & 63)])
        draw, discard, stream = cards[:to_draw], cards[to_draw:], state.discard >> 36
    else:
        hand, draw, stream = cards_of(state.hand), keyed_pile(state.pile, state.draw), state.pile
        discard = in_order(keyed_pile(state.pile + 1, state.discard))
    assert (set(cards_of(state.hand)), set(cards_of(state.owned))) == (set(hand), {*hand, *draw, *discard})
    assert set(cards_of(state.enemies)) == {*listed(state.row), *deck}
    return listed(state.row)[::-1], hand, draw, discard, deck, stream_of(start) + stream


def stream_of(game):
    if game.shuffle.generator == "turn-over":
        return 0
    return game.random_used if game.shuffle.has_one_stream else game.view().reshuffles


def summary(game):
    view, draw, discard = game.view(), game.draw_order, game.discard_order
    if not view.row:
        return "won"
    if game.shuffle.generator == "turn-over":
        draw, discard = draw + discard, ()
    return view.row, game.hand_order, draw, discard, game.enemy_order + view.buried, stream_of(game)


def plain_children(game, kind=None):
    """The next capture phases."""
    for move in game.moves():
        after = game.play(move)
        if kind is None or move.kind == kind:
            yield from [after] if after.phase is Phase.CAPTURE or after.outcome else map(after.play, after.moves())


def loaded(game, cuts):
    works = new_works(game.rules, game.shuffle)
    works["cuts_off"] = ALL_CUTS ^ cuts
    load_game(works, game, nodes=0)
    return works


def walk_together(start, choose, steps):
    """Compare every child at each step of one line, so that the packed state is carried along and never reloaded."""
    works, game = loaded(start, cuts=0), start
    for depth in range(steps):
        kinds = [NO_ACTION] if game.phase is Phase.DISCARD else [CAPTURE, RETREAT, SACRIFICE]
        compiled = compiled_children(works, depth, kinds, start)
        plain = {summary(each): each for each in plain_children(game)}
        assert compiled.keys() == plain.keys()
        plain.pop("won", None)
        if not plain:
            break
        game = choose(list(plain.values()))
        push(works, depth, compiled[summary(game)])
    return State(*works["states"][0, depth + 1].tolist())


@pytest.mark.parametrize("rules", ALL_RULES[::4], ids=str)
@settings(max_examples=4)
@given(data=st.data(), chooser=st.randoms(use_true_random=False))
def test_same_children(rules, data, chooser):
    game = data.draw(
        reachable_games(st.just(rules), shuffles=all_shuffles) | endgames(st.just(rules), shuffles=all_shuffles)
    )
    assume(game.outcome is None)
    walk_together(game, chooser.choice, steps=6)


def test_more_than_ten_buried_cards_return_in_order():
    view = new_game(1).view()
    faces = tuple(card for card in ENEMIES if card.is_face)
    own = tuple(card for card in PACK if not card.is_face)
    game = game_at(replace(view, row=faces[:4], enemy=faces[4:], buried=(), draw=own), seed=1)
    state = walk_together(game, lambda games: min(games, key=lambda each: -len(each.view().lost)), steps=17)
    assert state.buried_more


@settings(max_examples=100)
@given(reachable_games(max_rounds=15))
def test_the_stuck_cut_drops_just_the_children_with_no_capture(game):
    """This also checks the hands that are foreseen across a reshuffle."""
    assume(game.outcome is None and game.phase is Phase.CAPTURE)
    kept, able = children_kept_and_able(game)
    assert kept == able


def test_where_order_matters_the_stuck_cut_allows_for_every_payment():
    """Each way to pay leaves another discard pile, and so another hand after a reshuffle."""
    for number in range(100):
        game = numbered(low_cards_of_two_suits, number, keeps_order=True)
        if game.outcome is None and game.phase is Phase.CAPTURE:
            kept, able = children_kept_and_able(game)
            assert kept >= able, number


def low_cards_of_two_suits(chooser, rules):
    cards = [card for card in PACK if card.suit in ("H", "S") and not card.is_face]
    enemies = chooser.sample([card for card in cards if card in ENEMIES], 4)
    own = chooser.sample([card for card in cards if card not in enemies], 7)
    return table_of(chooser, rules, enemies + FACES, own)


def children_kept_and_able(game):
    """After a capture: the children that the stuck cut keeps, and those that have won or can capture again."""
    kept = set(compiled_children(loaded(game, cuts=CUT_STUCK), 0, [CAPTURE], game, budget=0))
    able = {
        summary(child)
        for child in plain_children(game, "capture")
        if not child.view().row or any(isinstance(move, Action) and move.kind == "capture" for move in child.moves())
    }
    return kept, able


@pytest.mark.parametrize("rules", ALL_RULES[::3], ids=str)
def test_compiled_set_up(rules):
    works = new_works(rules, KEYS)
    for seed in (*range(10), MAX_SEED):
        run_dives(works, np.array([seed]), 0, 1)
        assert unpacked(works, 0, new_game(seed, rules)) == summary(new_game(seed, rules))


def test_compiled_shuffle_with_tied_short_keys():
    """About one pile in fifty has a tie."""
    works = new_works(ALL_RULES[0], KEYS)
    for seed in range(600):
        run_dives(works, np.array([seed]), 0, 1)
        for pile in (0, 1):
            order = [card.number for card in shuffled(PACK, seed, pile + 1)]
            assert works["card_at"][0, pile, :54].tolist() == order
