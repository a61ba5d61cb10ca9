"""Random endgames of the sort that often make puzzles. They are not from games, since good play seldom leaves one."""

import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

from cardcapture.game import ENEMIES, HAND_SIZE, Phase, Rules, View, in_order
from cardcapture.game.cards import SUITS

Option = TypeVar("Option")

#: Seeds take these phases in turn. A discard makes a puzzle far more often than an action does.
_PHASES = (Phase.DISCARD, *[Phase.CAPTURE] * 4)
#: For each number of enemies and phase, how many cards the player may own besides faces. Only those can be given up,
#: so having few makes the choices matter, and keeps the exact search small. A good sacrifice takes three.
_SPARE_CARDS = {
    Phase.DISCARD: {2: (1, 2, 3), 3: (1, 2), 4: (1,)},
    Phase.CAPTURE: {2: (2, 3, 3, 4), 3: (1, 2, 3, 3), 4: (1, 1, 1, 2, 3)},
}
#: With more enemies and spare cards than this, the row has only two suits, or the search would grow too large.
_ROOM_FOR_EVERY_SUIT = 5
_DRAW_SIZES = range(2, 7)
#: How much likelier some cards are than others: faces to be in the row, spare cards to be of use against the row,
#: and spare cards to be in the hand or the draw pile.
_BIAS = 3.0


def endgames(seed: int, rules: Rules, enemies: int) -> Iterator[View]:
    """Endless tables with one row and one deck, which is split anew between the hand and the two piles each time.

    They lead to the same positions after a reshuffle, so all of them together cost little more to solve than one.
    """
    dice, phase = _Dice(seed), _PHASES[seed % len(_PHASES)]
    faces = [card for card in ENEMIES if card.is_face]
    count = dice.pick(_SPARE_CARDS[phase][enemies])
    suits = dice.shuffled(SUITS)[: 2 if count + enemies > _ROOM_FOR_EVERY_SUIT else None]
    row = dice.shuffled([card for card in ENEMIES if card.suit in suits], favoured=faces)[:enemies]
    useful = [card for card in rules.pack if card.is_joker or any(card.suit == enemy.suit for enemy in row)]
    others = dice.shuffled([card for card in rules.pack if not card.is_face and card not in row], favoured=useful)
    spare, lost = others[:count], in_order(others[count:])
    deck = [*spare, *(face for face in faces if face not in row)]
    while True:
        held = HAND_SIZE if phase is Phase.CAPTURE else dice.pick(range(1, HAND_SIZE))
        cards, undiscarded = dice.shuffled(deck, favoured=spare), held + dice.pick(_DRAW_SIZES)
        top = dice.shuffled(cards[:undiscarded])
        hand, draw, discard = in_order(top[:held]), in_order(top[held:]), in_order(cards[undiscarded:])
        yield View(rules, phase, row, hand, draw, discard, (), (), lost)


class _Dice:
    """It uses only `random()`, the one method whose results Python promises never to change."""

    def __init__(self, seed: int) -> None:
        self._next = random.Random(seed).random

    def pick(self, options: Sequence[Option]) -> Option:
        return options[int(self._next() * len(options))]

    def shuffled(self, options: Sequence[Option], favoured: Sequence[Option] = ()) -> tuple[Option, ...]:
        """The favoured ones tend to come first."""
        return tuple(sorted(options, key=lambda option: self._next() / (_BIAS if option in favoured else 1)))
