"""The hidden side of a game: it knows the orders, and turns up cards. No player is ever handed a dealer."""

import numpy as np

from cardcapture.engine.rules import NO_FACES, NO_JOKERS, ONE_JOKER, OPENING_HAND, REPLACE_ONCE
from cardcapture.engine.table import (
    ALL_CARDS,
    ALL_ENEMIES,
    CARD_BITS,
    FACES,
    Array,
    Record,
    Table,
    after_action,
    after_discard,
    awaits_deal,
    cards_to_draw,
    enqueued,
    with_dealt,
    with_drawn,
)
from cardcapture.game import HAND_SIZE, PACK, ROW_SIZE
from cardcapture.game.shuffle import ENEMY_PILE, STARTER_PILE
from cardcapture.jit import inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.jit.shuffle import card_key, mix, pile_base

#: Two for each of at most 59 rounds, and some to spare.
MAX_DECISIONS = 128

#: Of each pile, the card with the smallest key is on top.
DEALER = np.dtype(
    [
        ("seed", np.int64),
        ("reshuffles", np.int64),
        ("enemy_keys", np.int64, len(PACK)),
        ("draw_keys", np.int64, len(PACK)),
    ]
)


@inline
def shuffle(dealer: Record, table: Table, seed: int) -> None:
    """Orders both unseen piles as the seed does."""
    dealer.seed = seed
    _set_keys(dealer.enemy_keys, table.enemy, pile_base(seed, ENEMY_PILE))
    _set_keys(dealer.draw_keys, table.draw, pile_base(seed, STARTER_PILE + dealer.reshuffles))


@kernel
def set_up(dealer: Record, seed: int, rules: int) -> Table:
    """A new game at its first discard phase."""
    hand = row = buried = slots = place = 0
    pack = ALL_CARDS >> (2 if rules & NO_JOKERS else 1 if rules & ONE_JOKER else 0)
    draw, enemy, queue = pack ^ ALL_ENEMIES, ALL_ENEMIES, (0, 0, 0, 0)
    dealer.reshuffles = 0
    shuffle(dealer, Table(hand, draw, 0, enemy, row, buried, queue, rules), seed)
    while slots < ROW_SIZE:
        card = _top(dealer.enemy_keys, enemy)
        refuses_faces = rules & (NO_FACES | REPLACE_ONCE if place < ROW_SIZE else NO_FACES)
        if refuses_faces and FACES >> card & 1:
            queue, buried = enqueued(queue, popcount(buried), card), buried | 1 << card
        else:
            row, slots = row | card << CARD_BITS * slots, slots + 1
        enemy, place = enemy ^ 1 << card, place + 1
    for _ in range(HAND_SIZE if rules & OPENING_HAND else 0):
        hand |= 1 << _top(dealer.draw_keys, draw ^ hand)
    return Table(hand, draw ^ hand, 0, enemy, row, buried, queue, rules)


@kernel
def play_move(dealer: Record, table: Table, acting: bool, move: int) -> Table:
    """The table at the next decision."""
    if acting:
        table = after_action(table, move)
        return with_dealt(table, _top(dealer.enemy_keys, table.enemy)) if awaits_deal(table) else table
    had_discards = table.discard | move
    table = after_discard(table, move)
    if had_discards and not table.discard:
        dealer.reshuffles += 1
        _set_keys(dealer.draw_keys, table.draw, pile_base(dealer.seed, STARTER_PILE + dealer.reshuffles))
    for _ in range(cards_to_draw(table)):
        table = with_drawn(table, 1 << _top(dealer.draw_keys, table.draw))
    return table


@inline
def roll(dice: Array) -> float:
    """A uniform number in [0, 1). `dice` is an array of one word: the generator's state."""
    dice[0] += 1
    return shift_right(mix(mix(dice[0])), 11) * 2.0**-53


@inline
def _set_keys(keys: Array, pile: int, base: int) -> None:
    while pile:
        keys[lowest_bit(pile)] = card_key(base, lowest_bit(pile))
        pile &= pile - 1


@inline
def _top(keys: Array, pile: int) -> int:
    top = lowest_bit(pile)
    while pile:
        if keys[lowest_bit(pile)] < keys[top]:
            top = lowest_bit(pile)
        pile &= pile - 1
    return top
