"""The chance of winning an endgame, by trying everything. It shares no code with the solver or its rules.

A card is (suit, value). Two plain facts keep it small: the suit and value of a card whose suit has no enemy left are of
no account, and nor is a value above that suit's highest enemy, as long as a face stays a face.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

JOKER, FACE = ("X", 0), 11


class BruteForce:
    """For tables whose enemies are all in the row."""

    def __init__(self, rules):
        self.joker, self.retreat = rules.joker, rules.retreat
        self.before_discard, self.before_action = cache(self._before_discard), cache(self._before_action)

    def chance_after(self, game, move):
        """Both are JSON objects."""
        row, hand, draw, discard = (_cards(game[key]) for key in ("row", "hand", "draw", "discard"))
        if "discard" in move:
            return self._discarding(_cards(move["discard"]), row, hand, draw, discard)
        (target,) = _cards([move["target"]])
        return self._acting((move["action"], target, _cards(move["cards"])), row, hand, draw, discard)

    def _before_discard(self, row, *piles):
        return _best(self._discarding(cards, row, *piles) for cards in _subsets(piles[0]))

    def _before_action(self, row, *piles):
        return _best(self._acting(action, row, *piles) for action in self._actions(row, piles[0]))

    def _discarding(self, cards, row, hand, draw, discard):
        hand, discard = _without(hand, cards), discard + cards
        if len(hand) + len(draw) < 4:
            hand, draw, discard = hand + draw, discard, ()
        hand, draw, discard = _plain(row, hand, draw, discard)
        draws = Counter(combinations(draw, min(4 - len(hand), len(draw))))
        chances = (
            ways * self.before_action(row, tuple(sorted(hand + drawn)), _without(draw, drawn), discard)
            for drawn, ways in draws.items()
        )
        return Fraction(sum(chances), draws.total())

    def _acting(self, action, row, hand, draw, discard):
        kind, target, cards = action
        row = (target,) * (kind == "sacrifice") + _without(row, [target])
        if kind == "capture":
            discard += (*cards, target)
        return self.before_discard(row, *_plain(row, _without(hand, cards), draw, discard)) if row else 1

    def _actions(self, row, hand):
        captures = [("capture", e, cards) for e in row for cards in _subsets(hand) if self._takes(cards, e, hand)]
        spare = [card for card in hand if card[1] < FACE]
        may_retreat = row[-1][1] < FACE and (self.retreat == "yes" or (self.retreat == "last-resort" and not captures))
        retreats = [("retreat", row[-1], (card,)) for card in spare if may_retreat]
        return captures + retreats + [("sacrifice", enemy, two) for enemy in row for two in combinations(spare, 2)]

    def _takes(self, cards, enemy, hand):
        if any(suit not in (enemy[0], "X") for suit, _ in cards):
            return False
        originals = [value for suit, value in (hand if self.joker == "in-hand" else cards) if suit == enemy[0]]
        copied = max((value for value in originals if value <= 4 or self.joker != "low-only"), default=0)
        return (copied or JOKER not in cards) and sum(value or copied for _, value in cards) >= enemy[1]


def _cards(names):
    return tuple(JOKER if name[0] == "X" else (name[1], "23456789TJQKA".index(name[0]) + 2) for name in names)


def _plain(row, *piles):
    def plain(card):
        suit, value = card
        highest = max((enemy[1] for enemy in row if enemy[0] == suit), default=0)
        if card == JOKER or highest:
            return suit, min(value, max(highest, FACE if value >= FACE else 0))
        return "-", FACE if value >= FACE else 2

    return tuple(tuple(sorted(map(plain, pile))) for pile in piles)


def _best(chances):
    best = 0
    for chance in chances:
        if (best := max(best, chance)) == 1:
            break
    return best


def _subsets(cards):
    return dict.fromkeys(subset for size in range(len(cards) + 1) for subset in combinations(cards, size))


def _without(cards, removed):
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return tuple(rest)
