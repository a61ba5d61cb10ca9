"""Batches of dives, and the lines that compiled code writes."""

from itertools import cycle

import numpy as np
import pytest

from cardcapture.game import ALL_RULES, KEYS, MARS, PRESETS, Kind, Outcome, Shuffle, counts_of, new_game, replay
from cardcapture.game.moves import Action, Discard
from cardcapture.game.packed import LINE_BYTES, unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.search import dive_seeds, find_win

SHUFFLES = ("keys", "turn-over,captured=first", "keys", "mulberry32,top=last", "mulberry32,ace=low,reseed=9")


@pytest.mark.parametrize(("rules", "recipe"), list(zip(ALL_RULES[::5], cycle(SHUFFLES))), ids=str)
def test_a_batch_is_what_each_seed_gives_alone(rules, recipe):
    shuffle = Shuffle.parse(recipe)
    seeds, limits = np.arange(160, 95, -3), Limits(nodes=70)
    dives = dive_seeds(seeds, rules, shuffle, limits, line_every=4)
    assert dives.lines.shape == (6, LINE_BYTES)
    for index, seed in enumerate(seeds.tolist()):
        game = new_game(seed, rules, shuffle=shuffle)
        alone = find_win(game, limits)
        line = alone.line or ()
        counts = [len(line), counts_of(line).retreats, counts_of(line).sacrifices]
        assert [column[index] for column in dives[:5]] == [bool(line), alone.nodes, *counts]
        if index % 4 == 0:
            assert unpack_line(dives.lines[index // 4].tobytes()) == line
            assert not line or replay(game, line).outcome is Outcome.WON


def test_a_batch_longer_than_one_compiled_call():
    dives = dive_seeds(np.arange(3000), MARS, KEYS, Limits())
    assert dives.won.all()
    assert unpack_line(dives.lines[-1].tobytes()) == find_win(new_game(2999), Limits()).line
    assert len(dive_seeds(np.arange(0), MARS, KEYS, Limits()).won) == 0


@pytest.mark.parametrize("rules", PRESETS.values(), ids=str)
def test_a_capture_is_paid_by_the_fewest_of_the_cards_given_up(rules):
    for seed, packed in enumerate(dive_seeds(np.arange(6), rules, KEYS, Limits()).lines):
        game, line = new_game(seed, rules), unpack_line(packed.tobytes())
        for round_, following in zip(line, line[1:], strict=False):  # noqa: RUF007
            game = game.play(Discard(round_.discard))
            action, given_up = round_.action, {*round_.action.cards, *following.discard}
            if action.kind is Kind.CAPTURE:
                ways = [move for move in game.moves() if move == Action(action.kind, action.target, move.cards)]
                assert action == next(move for move in ways if given_up.issuperset(move.cards))
            game = game.play(action)
