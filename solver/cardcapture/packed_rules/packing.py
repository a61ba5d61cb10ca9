"""Between the plain game's objects and the kernels' words and records."""

import contextlib
import math
import mmap
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from cardcapture.errors import InputError
from cardcapture.game import (
    ENEMIES,
    KEYS,
    PACK,
    Action,
    Card,
    Cards,
    Discard,
    Game,
    Line,
    Move,
    Phase,
    Round,
    Shuffle,
    View,
    numbers_of,
)
from cardcapture.game.dealer import unshuffled
from cardcapture.game.packed import KINDS
from cardcapture.packed_rules.dealer import (
    DEALER,
    FIRST_SPLIT,
    KEYED,
    LISTED,
    MAX_RESHUFFLED,
    ONE_STREAM,
    RESEEDED,
    TURNED_OVER,
)
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import ALL_CARDS, CARD_BITS, CARDS_A_WORD, KIND_SHIFT, ONE_CARD, SLOT_SHIFT, Array

GENERATORS = {"keys": KEYED, "turn-over": TURNED_OVER, "mulberry32": ONE_STREAM, "listed": LISTED}
#: Both shuffles repeat when their count of reshuffles or numbers grows by this, so a huge count is reduced to fit.
_STREAM_PERIOD = 2**58
_CACHE_LINE = 64
_WORTH_MAPPING = 2**20  # bytes


def new_records(layout: np.dtype[Any], count: int = 1) -> Array:
    """Zeroed records that start on a cache line, so that vector loads do not straddle two."""
    size = layout.itemsize * count
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(layout)


def new_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """For a search's tables. Large ones bypass malloc, which would keep their pages after the search."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size < _WORTH_MAPPING:
        return new_records(np.dtype(dtype), math.prod(shape)).reshape(shape)
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    # Huge pages, where the system has them, make a random probe much cheaper.
    with contextlib.suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, dtype).reshape(shape)


def new_dealer(shuffle: Shuffle = KEYS) -> Array:
    """One `DEALER`, with which `set_up` deals a seed under this shuffle."""
    return np.frombuffer(bytearray(_recipe(shuffle)), DEALER)


@lru_cache
def _recipe(shuffle: Shuffle) -> bytes:
    dealers = np.zeros(1, DEALER)
    dealer = dealers[0]
    dealer["generator"] = GENERATORS[shuffle.generator] if shuffle.reseed is None else RESEEDED
    dealer["captured_first"] = shuffle.captured == "first"
    dealer["top_last"] = shuffle.top == "last"
    dealer["enemies_first"] = shuffle.first == "enemies"
    dealer["reseed"] = shuffle.reseed or 0
    dealer["unshuffled"] = numbers_of(unshuffled(PACK, shuffle))
    return dealers.tobytes()


def dealer_of(game: Game) -> Array:
    """One `DEALER` that knows all that the game does. `shuffle` starts it, with a seed for what that leaves open."""
    dealers = new_dealer(game.shuffle)
    dealer = dealers[0]
    dealer["seed"] = game.seed or 0
    if game.enemy_order is not None:
        dealer["has_enemy_order"] = True
        dealer["enemies"][len(ENEMIES) - len(game.enemy_order) :] = numbers_of(game.enemy_order)
    if game.draw_order is not None:
        dealer["has_draw_order"] = True
        dealer["tape"][FIRST_SPLIT - len(game.draw_order) : FIRST_SPLIT] = numbers_of(game.draw_order)
    dealer["tape"][FIRST_SPLIT : FIRST_SPLIT + len(game.discard_order)] = numbers_of(game.discard_order)
    dealer["first_hand"] = _listed(game.hand_order)
    if game.random is not None:
        numbers = game.random[game.random_used :][:MAX_RESHUFFLED]
        dealer["numbers"][: len(numbers)], dealer["number_count"] = numbers, len(numbers)
    else:
        stream = game.random_used if game.shuffle.has_one_stream else game.view().reshuffles
        dealer["first_stream"] = stream % _STREAM_PERIOD
    return dealers


def require_numbers(dealers: Array) -> None:
    """Raises if a `listed` shuffle ran out of numbers. Call it before trusting anything that the dealers played."""
    if dealers["ran_out"].any():
        raise InputError(f"random has too few numbers for the reshuffles: give {MAX_RESHUFFLED} after those used")


def pack_view(view: View) -> Array:
    """The words that `load_table` reads."""
    piles = [_mask(pile) for pile in (view.hand, view.draw, view.discard, view.enemy)]
    queue = [_listed(view.buried[word * CARDS_A_WORD :][:CARDS_A_WORD]) for word in range(4)]
    return np.array([*piles, _listed(reversed(view.row)), _mask(view.buried), *queue, pack_rules(view.rules)], np.int64)


def pack_move(view: View, move: Move) -> int:
    if isinstance(move, Discard):
        return _mask(move.cards)
    slot = view.row[::-1].index(move.target)
    return (KINDS.index(move.kind) << KIND_SHIFT) | (slot << SLOT_SHIFT) | _mask(move.cards)


def unpack_moves(moves: Array, rows: Array, first_phase: Phase) -> Line:
    """A line from packed moves, each with the row as it then lay. If the last is a discard, its round has no action."""
    steps = list(zip(moves.tolist(), rows[: len(moves)].tolist(), strict=True))
    if first_phase is Phase.CAPTURE:
        steps.insert(0, (0, 0))
    discards = [_cards(move) for move, _ in steps[::2]]
    actions = [_action(move, (row >> (CARD_BITS * ((move >> SLOT_SHIFT) & 3))) & ONE_CARD) for move, row in steps[1::2]]
    return tuple(map(Round, discards, [*actions, None]))


@lru_cache(maxsize=2**14)
def _action(move: int, target: int) -> Action:
    return Action(KINDS[move >> KIND_SHIFT], PACK[target], _cards(move & ALL_CARDS))


@lru_cache(maxsize=2**14)
def _cards(mask: int) -> Cards:
    cards = []
    while mask:
        cards.append(PACK[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return tuple(cards)


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << card.number for card in cards)


def _listed(cards: Iterable[Card]) -> int:
    return sum(card.number << (CARD_BITS * place) for place, card in enumerate(cards))
