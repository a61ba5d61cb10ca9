"""Between the plain game and the kernels: a game goes into a workspace, and a line comes out."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardcapture.engine.rules import pack_rules
from cardcapture.game import PACK, Action, Card, Cards, Game, Kind, Line, Phase, Round, Rules, shuffled
from cardcapture.game.actions import joker_value, subsets
from cardcapture.game.rules import OPTIONS
from cardcapture.game.shuffle import STARTER_PILE
from cardcapture.search.kernels.layout import ALL_CUTS, MAX_POWER, WORKSPACE
from cardcapture.search.kernels.state import ACTIONS, CAPTURE, JOKERS, NO_ACTION, NO_CARD, RETREAT, SUIT_BITS, State
from cardcapture.search.weights import fitted_tables

_CACHE_LINE = 64
_WITH_JOKER = {joker: Rules(joker=joker) for joker in OPTIONS["joker"]}
_HAND, _ROW = State._fields.index("hand"), State._fields.index("row")


def aligned_zeros(size: int, dtype: Any) -> NDArray[Any]:
    """Zeros that start on a cache line. The system hands over their pages only when they are touched."""
    length = size * np.dtype(dtype).itemsize
    raw = np.zeros(length + _CACHE_LINE, np.uint8)
    return np.frombuffer(raw, np.dtype(dtype), size, offset=-raw.ctypes.data % _CACHE_LINE)


class Workspace:
    """One thread's record, set up for a rule set. Kernels take `array`; Python reads its fields through `fields`."""

    def __init__(self, rules: Rules, purpose: str, cuts: int = ALL_CUTS) -> None:
        self.rules = rules
        self.array = aligned_zeros(1, WORKSPACE)
        self.array.view(np.uint8)[:] = _template(rules, purpose).view(np.uint8)
        self.fields = self.array[0]
        self.fields["cuts"], self.fields["rates_moves"] = cuts, True

    @property
    def nodes(self) -> int:
        return int(self.fields["nodes"])

    def load(self, game: Game) -> None:
        """Make a determined game the root."""
        assert game.seed is not None
        assert game.enemy_order is not None
        assert game.draw_order is not None
        view, fields = game.view(), self.fields
        deck = [card.number for card in game.enemy_order + view.buried]
        fields["deck"][: len(deck) + 2] = [*deck, 0, 0]
        fields["deck_size"], fields["seed"], fields["piles_ready"] = len(deck), game.seed, 1
        # Pile numbers enter the keys only as 64 times themselves, modulo 2 ** 64.
        fields["first_pile"] = (STARTER_PILE + view.reshuffles) % 2**58
        fields["may_discard"] = game.phase is Phase.DISCARD
        fields["card_at"][0, : len(view.draw)] = [card.number for card in game.draw_order]
        discard = 0
        if view.discard:
            next_order = shuffled(PACK, game.seed, STARTER_PILE + view.reshuffles + 1)
            discard = sum(1 << next_order.index(card) for card in view.discard)
        fields["states"][0] = State(
            hand=mask_of(view.hand),
            draw=2 ** len(view.draw) - 1,
            discard=discard,
            owned=mask_of(view.hand + view.draw + view.discard),
            enemies=mask_of(view.row + view.enemy + view.buried),
            row=sum(card.number << 6 * position for position, card in enumerate(reversed(view.row))),
            cursor=0,
            pile=0,
            buried=0,
            buried_more=0,
        )

    def line(self) -> Line:
        """The line on the stack, in the plain game's terms."""
        depth = self.fields["depth"]
        states = self.fields["states"][:depth]
        steps = zip(states[:, _HAND].tolist(), states[:, _ROW].tolist(), self.fields["move"].tolist(), strict=False)
        rounds, discard, joker = [], 0, self.rules.joker
        for hand, row, move in steps:
            kind, position, loses = ACTIONS[move >> 4]
            unkept, played = hand ^ _in_slots(hand, move & 15), 0
            if kind != NO_ACTION:
                target = row >> 6 * position & 63
                if kind == CAPTURE:
                    of_use = SUIT_BITS << target // 13 * 13 | JOKERS
                    models = hand if joker == "in-hand" else unkept
                    action, played = _cheapest_capture(joker, target, models & of_use, unkept & of_use)
                else:
                    played = _in_slots(hand, loses)
                    action = Action(Kind.RETREAT if kind == RETREAT else Kind.SACRIFICE, PACK[target], cards_of(played))
                rounds.append(Round(cards_of(discard), action))
            discard = unkept ^ played
        return tuple(rounds)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


@lru_cache(maxsize=2**14)
def cards_of(mask: int) -> Cards:
    cards = []
    while mask:
        cards.append(PACK[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return tuple(cards)


def _in_slots(hand: int, slots: int) -> int:
    chosen = 0
    while slots:
        if slots & 1:
            chosen |= hand & -hand
        hand &= hand - 1
        slots >>= 1
    return chosen


@lru_cache(maxsize=2**15)
def _cheapest_capture(joker: str, target: int, models: int, unkept: int) -> tuple[Action, int]:
    """The fewest unkept cards that take the target. The others are discarded next round, to the same effect."""
    rules, enemy = _WITH_JOKER[joker], PACK[target]
    for cards in subsets(cards_of(unkept)):
        copied = joker_value(rules, cards_of(models), cards, enemy)
        # A joker with nothing to copy adds nothing, so the same cards without it came first.
        if sum([card.value or copied for card in cards]) >= enemy.value:
            return Action(Kind.CAPTURE, enemy, cards), mask_of(cards)
    raise AssertionError(f"the search took {enemy} with {cards_of(unkept)}, which the plain rules refuse")


@cache
def _template(rules: Rules, purpose: str) -> NDArray[Any]:
    array = np.zeros(1, WORKSPACE)
    fields = array[0]
    fields["rules"], fields["starters"] = pack_rules(rules), mask_of(rules.starters)
    fields["card_at"] = NO_CARD
    fields["copy_value"][:54] = [card.value * (card.is_starter or rules.joker != "low-only") for card in PACK]
    fields["suit_sum"], fields["power"] = _suit_tables()
    for name, table in fitted_tables(purpose).items():
        fields[name] = table
    return array


@cache
def _suit_tables() -> tuple[NDArray[Any], ...]:
    """For each set of ranks in a suit: its sum, and its power."""
    # strongest[n][ranks] is the sum of the n highest values. A new highest rank doubles each table.
    strongest = np.zeros((5, 1), np.int16)
    sums = np.zeros(1, np.int16)
    for value in range(2, 15):
        sums = np.hstack([sums, sums + value])
        strongest = np.hstack([strongest, np.vstack([strongest[:1], strongest[:-1] + value])])
    return sums, np.minimum((strongest[2] + strongest[3]) // 2, MAX_POWER)
