"""The seeded shuffle and the set-up of a deal.

A shuffle sorts by keys that do not depend on which cards take part. So each pile is one order of all 54 cards, worked
out once and shared by every line that reaches that reshuffle.
"""

import numpy as np

from cardcapture.engine.rules import NO_FACES, OPENING_HAND, REPLACE_ONCE
from cardcapture.engine.shuffle import card_key, pile_base
from cardcapture.engine.table import ALL_ENEMIES, FACES
from cardcapture.game.shuffle import ENEMY_PILE, STARTER_PILE
from cardcapture.jit import inline, kernel, lowest_bit
from cardcapture.jit.lanes import in_all_lanes, lane_sum, lanes_at, put_lanes
from cardcapture.search.layout import Work
from cardcapture.search.state import State, draw_up, save_state

_IS_CARD = np.array([-(card < 54) for card in range(48, 64)], np.int16)


@kernel
def shuffle_pack(work: Work, pile: int, numbered: int) -> None:
    """Fill the tables of `pile` with the order of the seed's pile `numbered`.

    A card's place is the count of smaller keys. Their top 16 bits settle that for all but about one pile in fifty.
    """
    base = pile_base(work.seed, numbered)
    keys = work.short_keys
    for card in range(54):
        keys[card] = card_key(base, card) >> 48
    first, second, third, fourth = lanes_at(keys, 0), lanes_at(keys, 1), lanes_at(keys, 2), lanes_at(keys, 3)
    below_first = below_second = below_third = below_fourth = in_all_lanes(0)
    for card in range(54):
        below_first -= first > keys[card]
        below_second -= second > keys[card]
        below_third -= third > keys[card]
        below_fourth -= fourth > keys[card]
    places = work.key_ranks
    put_lanes(places, 0, below_first)
    put_lanes(places, 1, below_second)
    put_lanes(places, 2, below_third)
    put_lanes(places, 3, below_fourth)
    # Tied cards do not count each other, so the places then add up to less.
    if lane_sum(below_first + below_second + below_third + (below_fourth & lanes_at(_IS_CARD, 0))) != 53 * 54 // 2:
        _break_ties(work, base)
    for card in range(54):
        place = places[card] & 63
        work.place_of[pile & 127, card], work.card_at[pile & 127, place] = place, card


@kernel
def _break_ties(work: Work, base: int) -> None:
    for card in range(54):
        for other in range(card):
            if work.short_keys[card] == work.short_keys[other]:
                work.key_ranks[card if card_key(base, card) > card_key(base, other) else other] += 1


@inline
def prepare_piles(work: Work, pile: int) -> None:
    """A state at `pile` needs the next one too, for its discards."""
    while work.piles_ready <= pile + 1:
        shuffle_pack(work, work.piles_ready, work.first_pile + work.piles_ready)
        work.piles_ready += 1


@inline
def set_up(work: Work, seed: int) -> None:
    """Make the seed's opening table the root."""
    work.seed = seed
    work.games_loaded += 1
    shuffle_pack(work, 0, ENEMY_PILE)
    size = 0
    for place in range(54):
        card = work.card_at[0, place]
        work.deck[size] = card
        size += (ALL_ENEMIES >> card) & 1
    row = in_row = cursor = 0
    while in_row < 4:
        card = work.deck[cursor]
        refuses_faces = (work.rules & (NO_FACES | REPLACE_ONCE if cursor < 4 else NO_FACES)) != 0
        goes_under = (FACES >> card) & int(refuses_faces)
        work.deck[size] = card
        row |= (card & (goes_under - 1)) << (6 * in_row)
        size, in_row, cursor = size + goes_under, in_row + 1 - goes_under, cursor + 1
    work.deck[size] = work.deck[size + 1] = 0
    work.deck_size, work.first_pile, work.piles_ready, work.may_discard = size, STARTER_PILE, 0, 1
    prepare_piles(work, 0)
    draw, starters = 0, work.starters
    while starters:
        draw |= 1 << work.place_of[0, lowest_bit(starters)]
        starters &= starters - 1
    root = State(0, draw, 0, work.starters, ALL_ENEMIES, row, cursor, 0, 0, 0)
    save_state(work.states, 0, draw_up(work, root, 0) if work.rules & OPENING_HAND else root)
