"""The compiled move generator and shuffle reach the same positions as the plain rules."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardcapture.game import ALL_RULES, ENEMIES, MAX_SEED, PACK, Action, Phase, game_at, new_game, shuffled
from cardcapture.jit import entry
from cardcapture.search.layout import CUT_STUCK, UNLIMITED
from cardcapture.search.movegen import list_children
from cardcapture.search.piles import set_up
from cardcapture.search.state import (
    CAPTURE,
    NO_ACTION,
    RETREAT,
    SACRIFICE,
    State,
    after_move,
    load_state,
    save_state,
)
from cardcapture.search.thread_data import ThreadData
from strategies import endgames, reachable_games


@entry
def build_children(works, kind, children):
    work, count = works[0], 0
    for row in range(list_children(work, 0, kind)):
        for kept in range(16):
            if (work.lanes[row] >> kept) & 1:
                save_state(children, count, after_move(work, load_state(work.states, 0), 16 * work.actions[row] + kept))
                count += 1
    return count


@entry
def set_up_deal(works, seed):
    set_up(works[0], seed)


def cards_of(mask):
    return tuple(card for card in PACK if mask >> card.number & 1)


def compiled_children(data, state, kinds, budget=UNLIMITED):
    data.fields["states"][0] = state
    data.fields["sacrifices"][0] = data.fields["retreats"][0] = budget
    children = np.zeros((400, len(state)), np.int64)
    for kind in kinds:
        for words in children[: build_children(data.array, kind, children)].tolist():
            yield State(*words)


def unpacked(data, state, reshuffles):
    def pile(number, mask):
        return tuple(PACK[data.fields["card_at"][number, place]] for place in range(54) if mask >> place & 1)

    def listed(word):
        return tuple(PACK[word >> shift & 63] for shift in range(0, word.bit_length(), 6))

    if not state.row:
        return "won"
    deck = tuple(PACK[card] for card in data.fields["deck"][state.cursor : data.fields["deck_size"]])
    deck += listed(state.buried) + listed(state.buried_more)
    draw, discard = pile(state.pile, state.draw), frozenset(pile(state.pile + 1, state.discard))
    assert set(cards_of(state.owned)) == {*cards_of(state.hand), *draw, *discard}
    assert set(cards_of(state.enemies)) == {*listed(state.row), *deck}
    return listed(state.row)[::-1], cards_of(state.hand), draw, discard, deck, reshuffles + state.pile


def summary(game):
    view = game.view()
    if not view.row:
        return "won"
    deck = game.enemy_order + view.buried
    return view.row, view.hand, game.draw_order, frozenset(view.discard), deck, view.reshuffles


def plain_children(game, kind=None):
    """The next capture phases."""
    for move in game.moves():
        after = game.play(move)
        if kind is None or move.kind == kind:
            yield from [after] if after.phase is Phase.CAPTURE or after.outcome else map(after.play, after.moves())


def loaded(game, **options):
    data = ThreadData(game.rules, "beam", **options)
    data.load(game)
    return data, State(*data.fields["states"][0].tolist())


def walk_together(game, choose, steps):
    """Compare every child at each step of one line, so that the packed state is carried along and never reloaded."""
    (data, state), reshuffles = loaded(game, cuts=0), game.view().reshuffles
    for _ in range(steps):
        kinds = [NO_ACTION] if game.phase is Phase.DISCARD else [CAPTURE, RETREAT, SACRIFICE]
        compiled = {unpacked(data, each, reshuffles): each for each in compiled_children(data, state, kinds)}
        plain = {summary(each): each for each in plain_children(game)}
        assert compiled.keys() == plain.keys()
        plain.pop("won", None)
        if not plain:
            break
        game = choose(list(plain.values()))
        state = compiled[summary(game)]
    return state


@pytest.mark.parametrize("rules", ALL_RULES[::4], ids=str)
@settings(max_examples=3)
@given(data=st.data(), chooser=st.randoms(use_true_random=False))
def test_same_children(rules, data, chooser):
    game = data.draw(reachable_games(st.just(rules)) | endgames(st.just(rules)))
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
    data, state = loaded(game, cuts=CUT_STUCK)
    kept = {unpacked(data, each, game.view().reshuffles) for each in compiled_children(data, state, [CAPTURE], 0)}
    able = {
        summary(child)
        for child in plain_children(game, "capture")
        if not child.view().row or any(isinstance(move, Action) and move.kind == "capture" for move in child.moves())
    }
    assert kept == able


@pytest.mark.parametrize("rules", ALL_RULES[::3], ids=str)
def test_compiled_set_up(rules):
    data = ThreadData(rules, "dive")
    for seed in (*range(10), MAX_SEED):
        set_up_deal(data.array, seed)
        assert unpacked(data, State(*data.fields["states"][0].tolist()), 0) == summary(new_game(seed, rules))


def test_compiled_shuffle_with_tied_short_keys():
    """About one pile in fifty has a tie."""
    data = ThreadData(ALL_RULES[0], "dive")
    for seed in range(600):
        set_up_deal(data.array, seed)
        for pile in (0, 1):
            order = [card.number for card in shuffled(PACK, seed, pile + 1)]
            assert data.fields["card_at"][pile, :54].tolist() == order
