"""Where order matters, an entry stands for every state that differs only in cards that its refutation never read.

Lines of one game seldom reach two such states with different answers. So here one table serves many games, which have
the same enemies and differ only in the order of the player's cards.
"""

import random

import pytest

from asking import FACES, NUMBERS, ORDERED, asker
from cardcapture.game import MARS, Phase, Stream, View, game_at
from cardcapture.search.layout import ALL_CUTS, CUT_HORIZON, CUT_TOP_CARDS, REFUTED, WON
from cardcapture.search.transposition import TranspositionTable


def lookalikes(chooser, recipe, cards_owned):
    """Each game differs from the last by a swap within the hand or the piles, or in where the draw pile ends."""
    enemies = chooser.sample(FACES, chooser.randint(2, 4)) + chooser.sample(NUMBERS, chooser.randint(1, 3))
    enemies = chooser.sample(enemies, len(enemies))
    own = [card for card in FACES if card not in enemies]
    own += chooser.sample([card for card in MARS.pack if card not in enemies + own], max(0, cards_owned - len(own)))
    own = chooser.sample(own, len(own))
    lost = tuple(card for card in MARS.pack if card not in enemies + own)
    end, stream = chooser.randint(4, len(own)), Stream(used=99 if recipe.has_one_stream else None)
    for _ in range(20):
        piles = (enemies[:4], own[:4], own[4:end], own[end:], enemies[4:], ())
        view = View(MARS, Phase.CAPTURE, *map(tuple, piles), lost, 1)
        yield game_at(view, 7, enemies[4:], own[4:end], shuffle=recipe, stream=stream)
        if chooser.random() < 0.15:
            end = chooser.randint(4, len(own))
        first, second = chooser.sample(range(4) if chooser.random() < 0.15 else range(4, len(own)), 2)
        own[first], own[second] = own[second], own[first]


@pytest.mark.parametrize(("cards_owned", "cuts"), [(24, ALL_CUTS), (24, ALL_CUTS ^ CUT_HORIZON), (15, ALL_CUTS)])
def test_an_entry_refutes_no_state_that_can_be_won(cards_owned, cuts):
    mixed = 0
    for number in range(60):
        table, answers = TranspositionTable(2**18), set()
        for game in lookalikes(random.Random(number), ORDERED[number % len(ORDERED)], cards_owned):
            if game.outcome is None:
                alone = asker(game, cuts ^ CUT_TOP_CARDS, memory=2**12)(0, 0)
                assert asker(game, cuts, table=table)(0, 0) == alone, number
                answers.add(alone)
        mixed += answers == {WON, REFUTED}
    assert mixed > 10
