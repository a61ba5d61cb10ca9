"""Between the plain game's objects and the kernels' words and records."""

from collections.abc import Iterable

import numpy as np

from cardcapture.engine.rules import pack_rules
from cardcapture.engine.table import CARD_BITS, CARDS_A_WORD, KIND_SHIFT, SLOT_SHIFT, Array
from cardcapture.game import PACK, Action, Card, Discard, Kind, Move, View

_KINDS = (Kind.CAPTURE, Kind.RETREAT, Kind.SACRIFICE)
_CACHE_LINE = 64


def new_records(layout: np.dtype[np.void], count: int = 1) -> Array:
    """Zeroed records that start on a cache line, so that vector loads do not straddle two."""
    size = layout.itemsize * count
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(layout)


def pack_view(view: View) -> Array:
    """The words that `load_table` reads."""
    piles = [_mask(pile) for pile in (view.hand, view.draw, view.discard, view.enemy)]
    queue = [_listed(view.buried[word * CARDS_A_WORD :][:CARDS_A_WORD]) for word in range(4)]
    return np.array([*piles, _listed(reversed(view.row)), _mask(view.buried), *queue, pack_rules(view.rules)], np.int64)


def pack_move(view: View, move: Move) -> int:
    if isinstance(move, Discard):
        return _mask(move.cards)
    slot = view.row[::-1].index(move.target)
    return _KINDS.index(move.kind) << KIND_SHIFT | slot << SLOT_SHIFT | _mask(move.cards)


def unpack_discard(move: int) -> Discard:
    return Discard(card for card in PACK if move >> card.number & 1)


def unpack_action(move: int, target: Card) -> Action:
    return Action(_KINDS[move >> KIND_SHIFT], target, unpack_discard(move).cards)


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


def _listed(cards: Iterable[Card]) -> int:
    return sum(card.number << CARD_BITS * place for place, card in enumerate(cards))
