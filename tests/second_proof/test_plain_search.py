"""The plain search against brute force in the plain game."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings

from cardcapture.errors import InputError
from cardcapture.game import (
    MARS,
    Action,
    Discard,
    Kind,
    Outcome,
    Phase,
    Rules,
    Shuffle,
    Stream,
    counts_of,
    game_at,
    new_game,
    require_win,
)
from cardcapture.jit import entry
from cardcapture.packed_rules.dealer import shuffle
from cardcapture.packed_rules.packing import dealer_of, pack_view
from cardcapture.packed_rules.table import load_table
from cardcapture.search_driver import UNLIMITED, Cost
from cardcapture.second_proof.plain_search import KEY, PAUSED, REFUTED, WON, PlainSearch, write_key
from strategies import all_shuffles, dealt_game, endgames

ONE_SLOT, ROOMY = KEY.itemsize, 2**26


def answer(game, budget, memory=ROOMY, nodes=2**16):
    search = PlainSearch(game, budget, memory)
    while (status := search.run(nodes)) == PAUSED:
        pass
    return status, search


def left_after(budget, move):
    kind = move.kind if isinstance(move, Action) else None
    return Cost(budget.sacrifices - (kind is Kind.SACRIFICE), budget.retreats - (kind is Kind.RETREAT))


@cache
def can_win(game, budget):
    if min(budget) < 0:
        return False
    return game.outcome is Outcome.WON or any(can_win(game.play(m), left_after(budget, m)) for m in game.moves())


@settings(max_examples=150)
@given(endgames(max_enemies=3, max_own=4, shuffles=all_shuffles))
def test_the_same_answers_as_brute_force(game):
    for budget in [Cost(0, 0), Cost(0, 1), Cost(1, 0), Cost(UNLIMITED, UNLIMITED)]:
        for memory in (ONE_SLOT, ROOMY):
            status, search = answer(game, budget, memory, nodes=7)
            assert status == (WON if can_win(game, budget) else REFUTED)
            if status == WON:
                require_win(game, line := search.line())
                assert counts_of(line).sacrifices <= budget.sacrifices
                assert counts_of(line).retreats <= budget.retreats
    can_win.cache_clear()


def states_reached_by_captures(game):
    """All but the first, and those with no capture. The count of reshuffles is part of a state only where it acts."""
    counts_reshuffles = not game.shuffle.keeps_order or game.shuffle.reseed is not None
    seen, waiting = set(), [game]
    while waiting:
        game = waiting.pop()
        view = game.view() if counts_reshuffles else replace(game.view(), reshuffles=0)
        state = view, game.hand_order, game.draw_order, game.discard_order, game.random_used
        moves = [move for move in game.moves() if isinstance(move, Discard) or move.kind is Kind.CAPTURE]
        if moves and state not in seen:
            seen.add(state)
            waiting += map(game.play, moves)
    return len(seen) - 1


@pytest.mark.parametrize("recipe", ["keys", "turn-over,captured=first", "mulberry32", "mulberry32,reseed=1", "listed"])
def test_a_refutation_visits_every_state_and_hardly_any_twice(recipe):
    """So no move is merged, no two states share a key, and transpositions meet at both phases."""
    games = (dealt_game(seed, Rules.parse("guide"), Shuffle.parse(recipe)) for seed in range(60))
    searches = [(game, PlainSearch(game, Cost(0, 0), ROOMY)) for game in games]
    refuted = [(game, search.nodes) for game, search in searches if search.run(600) == REFUTED and search.nodes > 100]
    assert len(refuted) >= 3
    for game, nodes in refuted[:3]:
        assert 1 <= nodes / states_reached_by_captures(game) <= 1.05


@entry
def fill_key(keys, dealers, words, seed, acting, sacrifices, retreats):
    shuffle(dealers[0], load_table(words), seed)
    write_key(keys[0], dealers[0], load_table(words), acting, Cost(sacrifices, retreats))


def key_of(game, budget=(1, 1)):
    keys = np.zeros(1, KEY)
    fill_key(keys, dealer_of(game), pack_view(game.view()), game.seed, game.phase is Phase.CAPTURE, *budget)
    return keys.tobytes()


def test_whatever_the_future_depends_on_is_in_the_key():
    """No card is lost at this table, so the key is full."""
    dealt = new_game(3, shuffle=Shuffle.parse("mulberry32")).view()
    own, enemies = MARS.starters, dealt.row + dealt.buried + dealt.enemy
    piles = {"hand": own[:4], "draw": own[4:9], "discard": own[9:], "row": enemies[:4], "buried": enemies[4:38]}
    view = replace(dealt, **piles, enemy=enemies[38:])

    def table(used=60, **changes):
        at = replace(view, **changes)
        return game_at(at, 3, at.enemy, at.draw, shuffle=Shuffle.parse("mulberry32"), stream=Stream(used=used))

    games = [table(), table(used=61), table(used=60 + 256), table(phase=Phase.CAPTURE)]
    games += [table(**{name: (*pile[:-2], pile[-1], pile[-2])}) for name, pile in piles.items()]
    games += [table(hand=own[:3], draw=own[3:9]), table(draw=own[4:8], discard=own[8:])]
    keys = [*map(key_of, games), key_of(table(), (0, 1)), key_of(table(), (1, 0))]
    assert len(set(keys)) == len(keys)


def test_under_keys_the_count_of_reshuffles_is_in_the_key():
    view = new_game(3).view()
    assert key_of(game_at(view, 3)) != key_of(game_at(replace(view, reshuffles=1), 3))


def test_running_out_of_listed_numbers_is_no_proof():
    game = dealt_game(0, MARS, Shuffle.parse("listed"))
    with pytest.raises(InputError, match="too few numbers"):
        PlainSearch(replace(game, random_used=len(game.random)), Cost(0, 3), ROOMY).run(1000)
