"""The dealer: the hidden side of a game, which knows the orders and turns up cards. No player is ever handed one.

The draw and discard piles lie in one array of card numbers, the *tape*. The table's masks say how long each is:

    … spent … | draw pile, top first | discard pile, first discarded first | … free …
                                   split

A discard adds to the end. A reshuffle writes the shuffled pile after the end, and moves the split behind it. Nothing in
use is overwritten, so a search takes back any number of moves by returning to a `Mark`.
"""

from typing import NamedTuple

import numpy as np

from cardcapture.game import ENEMIES, HAND_SIZE, PACK, ROW_SIZE
from cardcapture.game.shuffle import ENEMY_PILE, MULBERRY_STEP, STARTER_PILE
from cardcapture.jit import inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.jit.lanes import in_all_lanes, lanes_at, put_lanes
from cardcapture.packed_rules.rules import NO_FACES, OPENING_HAND, REPLACE_ONCE, starters_of
from cardcapture.packed_rules.shuffle import card_key, mix, pile_base
from cardcapture.packed_rules.table import (
    ALL_ENEMIES,
    CAPTURE,
    CARD_BITS,
    FACES,
    ONE_CARD,
    Array,
    Record,
    Table,
    action_parts,
    after_action,
    awaits_deal,
    enqueued,
    row_card,
    with_dealt,
    with_own_cards,
)

#: A round has two decisions, a discard and an action, and a game has at most 59 rounds.
MAX_DECISIONS = 128
#: A game draws at most 4 × 59 cards and leaves at most one pile unfinished, so it reshuffles fewer cards than this.
MAX_RESHUFFLED = 300
#: How the dealer reshuffles: `keys`, `turn-over`, `mulberry32` without and with `reseed`, and `listed`.
KEYED, TURNED_OVER, ONE_STREAM, RESEEDED, LISTED = range(5)
FIRST_SPLIT = len(PACK)

_CARDS, _ENEMIES = len(PACK), len(ENEMIES)
_HALF_WORD = 2**32 - 1
_LANES = 16

#: All zeros is the `keys` shuffle. `packed_rules.packing` fills in any other.
DEALER = np.dtype(
    [
        # The recipe: see `game.Shuffle`.
        ("generator", np.int64),
        ("captured_first", np.int64),
        ("top_last", np.int64),
        ("enemies_first", np.int64),
        ("reseed", np.int64),
        ("unshuffled", np.uint8, _CARDS),
        # The game.
        ("seed", np.int64),
        ("enemies", np.uint8, _ENEMIES),  # the unseen ones lie at the end, top first
        ("has_enemy_order", np.int64),
        ("has_draw_order", np.int64),
        ("first_hand", np.int64),
        ("first_stream", np.int64),
        ("numbers", np.float64, MAX_RESHUFFLED),
        ("number_count", np.int64),
        ("ran_out", np.int64),  # set if the listed numbers ran out, which makes all later play invalid
        # What moves change: see `Mark`.
        ("split", np.int64),
        ("hand", np.int64),
        ("stream", np.int64),
        ("tape", np.uint8, 1024),
        # Room to sort in.
        ("keys", np.int64, _CARDS),
        ("short_keys", np.int16, 4 * _LANES),
        ("places", np.int16, 4 * _LANES),
    ],
    align=True,
)


class Mark(NamedTuple):
    """All that moves change in a dealer. Saving it and restoring it undoes them."""

    split: int
    hand: int  #: six-bit card numbers, in the order drawn. It is not used under `KEYED`
    stream: int  #: reshuffles made, if `KEYED` or `RESEEDED`; numbers used, if `ONE_STREAM` or `LISTED`


@inline
def mark_of(dealer: Record) -> Mark:
    return Mark(dealer.split, dealer.hand, dealer.stream)


@inline
def rewind(dealer: Record, mark: Mark) -> None:
    dealer.split, dealer.hand, dealer.stream = mark


@kernel
def set_up(dealer: Record, seed: int, rules: int) -> Table:
    """A new game at its first discard phase, under any shuffle that deals from a seed."""
    starters = starters_of(rules)
    dealer.seed = seed
    rewind(dealer, Mark(FIRST_SPLIT, 0, 0))
    draw_pile = dealer.tape[FIRST_SPLIT - popcount(starters) : FIRST_SPLIT]
    if dealer.generator in (ONE_STREAM, RESEEDED):
        _deal_from_stream(dealer, starters, draw_pile)
    else:
        _sort_by_key(dealer, ALL_ENEMIES, ENEMY_PILE, dealer.enemies[:])
        _sort_by_key(dealer, starters, STARTER_PILE, draw_pile)

    row = buried = slots = place = 0
    enemy, queue = ALL_ENEMIES, (0, 0, 0, 0)
    while slots < ROW_SIZE:
        card = coming_enemy(dealer, enemy, 0)
        refuses_faces = rules & ((NO_FACES | REPLACE_ONCE) if place < ROW_SIZE else NO_FACES)
        if refuses_faces and (FACES >> card) & 1:
            queue, buried = enqueued(queue, popcount(buried), card), buried | (1 << card)
        else:
            row, slots = row | (card << (CARD_BITS * slots)), slots + 1
        enemy, place = enemy ^ (1 << card), place + 1
    table = Table(0, starters, 0, enemy, row, buried, queue, rules)
    return _draw_up(dealer, table) if rules & OPENING_HAND else table


@kernel
def shuffle(dealer: Record, table: Table, seed: int) -> None:
    """Starts again at the table. The seed decides the reshuffles, and each order that the dealer was not given."""
    dealer.seed = seed
    rewind(dealer, Mark(FIRST_SPLIT, dealer.first_hand, dealer.first_stream))
    if not dealer.has_enemy_order:
        _sort_by_key(dealer, table.enemy, ENEMY_PILE, dealer.enemies[_ENEMIES - popcount(table.enemy) :])
    if not dealer.has_draw_order:
        draw_pile = dealer.tape[FIRST_SPLIT - popcount(table.draw) :]
        _sort_by_key(dealer, table.draw, STARTER_PILE + dealer.stream, draw_pile)


@inline
def play_move(dealer: Record, table: Table, acting: bool, move: int) -> Table:
    """The table at the next decision. The move must be legal."""
    return _act_and_deal(dealer, table, move) if acting else _discard_and_draw(dealer, table, move)


@inline
def coming_enemy(dealer: Record, unseen: int, wait: int) -> int:
    """The unseen enemy that has `wait` cards above it in the deck."""
    return np.int64(dealer.enemies[_ENEMIES - popcount(unseen) + wait])  # type: ignore[return-value]


@inline
def on_tape(dealer: Record, place: int) -> int:
    return np.int64(dealer.tape[place])  # type: ignore[return-value]


@inline
def roll(dice: Array) -> float:
    """A uniform number in [0, 1). `dice` is an array of one word: the generator's state."""
    dice[0] += 1
    return shift_right(mix(mix(dice[0])), 11) * 2.0**-53


@inline
def _act_and_deal(dealer: Record, table: Table, action: int) -> Table:
    if dealer.generator != KEYED:
        kind, slot, cards = action_parts(action)
        end = dealer.split + popcount(table.discard)
        # Cards that leave the game are written too. That is harmless, since they lie past the end of the pile.
        _lay_down(dealer, table.hand, cards, end + dealer.captured_first)
        if kind == CAPTURE:
            dealer.tape[end if dealer.captured_first else end + popcount(cards)] = row_card(table.row, slot)
    table = after_action(table, action)
    return with_dealt(table, coming_enemy(dealer, table.enemy, 0)) if awaits_deal(table) else table


@inline
def _discard_and_draw(dealer: Record, table: Table, cards: int) -> Table:
    if dealer.generator != KEYED:
        _lay_down(dealer, table.hand, cards, dealer.split + popcount(table.discard))
    return _draw_up(dealer, with_own_cards(table, table.hand ^ cards, table.draw, table.discard | cards))


@inline
def _lay_down(dealer: Record, hand: int, cards: int, place: int) -> None:
    """Moves cards from the hand to the tape, in the hand's order."""
    kept = count = 0
    for slot in range(popcount(hand)):
        card = row_card(dealer.hand, slot)
        leaves = (cards >> card) & 1
        dealer.tape[place] = card
        kept |= (0 if leaves else card) << (CARD_BITS * count)
        place, count = place + leaves, count + 1 - leaves
    dealer.hand = kept


@inline
def _draw_up(dealer: Record, table: Table) -> Table:
    hand, draw, discard = table.hand, table.draw, table.discard
    for slot in range(popcount(hand), min(HAND_SIZE, popcount(hand | draw | discard))):
        if not draw:
            _reshuffle(dealer, discard)
            draw, discard = discard, 0
        card = on_tape(dealer, dealer.split - popcount(draw))
        dealer.hand |= card << (CARD_BITS * slot)
        hand, draw = hand | (1 << card), draw ^ (1 << card)
    return with_own_cards(table, hand, draw, discard)


@kernel
def _reshuffle(dealer: Record, discard: int) -> None:
    size = popcount(discard)
    old, new = dealer.split, dealer.split + size
    if dealer.generator == TURNED_OVER:
        dealer.split = new
        return
    dealer.split = new + size
    pile = dealer.tape[new : new + size]
    if dealer.generator == KEYED:
        dealer.stream += 1
        _sort_by_key(dealer, discard, STARTER_PILE + dealer.stream, pile)
        return
    for place in range(size):
        pile[place] = dealer.tape[old + place]
    shuffle_from_stream(dealer, pile, dealer.stream)
    dealer.stream = stream_after(dealer, dealer.stream, size)


@inline
def shuffle_from_stream(dealer: Record, pile: Array, stream: int) -> None:
    """The reshuffle that `mulberry32` or `listed` makes when its stream stands here: see `Mark`."""
    if dealer.generator == RESEEDED:
        _fisher_yates(dealer, pile, dealer.seed + (stream + 1) * dealer.reseed, 0)
    else:
        _fisher_yates(dealer, pile, dealer.seed, stream)


@inline
def stream_after(dealer: Record, stream: int, cards_shuffled: int) -> int:
    return stream + (1 if dealer.generator == RESEEDED else cards_shuffled - 1)


@kernel
def _sort_by_key(dealer: Record, cards: int, number: int, pile: Array) -> None:
    """Writes the cards of a mask to `pile` in the order of their keys.

    Vector compares rank them by the keys' top ten bits, and an insertion sort then mends the few ties.
    """
    base, size, keys = pile_base(dealer.seed, number), popcount(cards), dealer.keys
    for index in range(size):
        card = lowest_bit(cards)
        keys[card] = card_key(base, card)
        dealer.short_keys[index] = ((keys[card] >> 48) & ~ONE_CARD) | card
        cards &= cards - 1
    _count_smaller(dealer.short_keys, size, dealer.places)
    for index in range(size):
        pile[np.uint8(dealer.places[index])] = dealer.short_keys[index] & ONE_CARD
    for last in range(1, size):
        place = last
        while place and keys[pile[place]] < keys[pile[place - 1]]:
            pile[place], pile[place - 1] = pile[place - 1], pile[place]
            place -= 1


@inline
def _count_smaller(numbers: Array, size: int, counts: Array) -> None:
    """For each of the first `size` numbers, how many of them are smaller."""
    for row in range((size + _LANES - 1) // _LANES):
        these, smaller = lanes_at(numbers, row), in_all_lanes(0)
        for index in range(size):
            smaller -= these > numbers[index]
        put_lanes(counts, row, smaller)


@kernel
def _deal_from_stream(dealer: Record, starters: int, draw_pile: Array) -> None:
    enemies = own = 0
    for card in dealer.unshuffled:
        if (ALL_ENEMIES >> card) & 1:
            dealer.enemies[enemies], enemies = card, enemies + 1
        elif (starters >> card) & 1:
            draw_pile[own], own = card, own + 1
    _fisher_yates(dealer, dealer.enemies[:], dealer.seed, 0 if dealer.enemies_first else own - 1)
    _fisher_yates(dealer, draw_pile, dealer.seed, enemies - 1 if dealer.enemies_first else 0)
    if dealer.generator == ONE_STREAM:
        dealer.stream = (enemies - 1) + (own - 1)


@kernel
def _fisher_yates(dealer: Record, pile: Array, seed: int, used: int) -> None:
    """Shuffles the pile in place, top first, with the random numbers that follow the first `used`."""
    if dealer.generator == LISTED and used + len(pile) - 1 > dealer.number_count:
        dealer.ran_out = True
        return
    for last in range(len(pile) - 1, 0, -1):
        number = dealer.numbers[used] if dealer.generator == LISTED else _mulberry32(seed, used)
        other = int(number * (last + 1))
        pile[last], pile[other] = pile[other], pile[last]
        used += 1
    for place in range(len(pile) // 2 if dealer.top_last else 0):
        pile[place], pile[-1 - place] = pile[-1 - place], pile[place]


@inline
def _mulberry32(seed: int, used: int) -> float:
    a = (seed + MULBERRY_STEP * (used + 1)) & _HALF_WORD
    t = ((a ^ (a >> 15)) * (a | 1)) & _HALF_WORD
    t ^= (t + (t ^ (t >> 7)) * (t | 61)) & _HALF_WORD
    return (t ^ (t >> 14)) * 2.0**-32
