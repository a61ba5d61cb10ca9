"""The piles under the `keys` shuffle. The docstrings here also say what the same functions do in `ordered`.

This shuffle sorts by keys that do not depend on which cards take part. So each reshuffle is one order of all 54 cards,
worked out once and shared by every line that reaches it. `State.pile` counts the reshuffles. `State.draw` is a mask of
places in that pile's order, and `State.discard` a mask of places in the next one's, so a reshuffle is an assignment.
"""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.game.shuffle import ENEMY_PILE, STARTER_PILE
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import in_all_lanes, lane_sum, lanes_at, put_lanes, true_lanes
from cardcapture.packed_rules.dealer import FIRST_SPLIT
from cardcapture.packed_rules.rules import NO_FACES, OPENING_HAND, REPLACE_ONCE, starters_of
from cardcapture.packed_rules.shuffle import card_key, pile_base
from cardcapture.packed_rules.table import ALL_ENEMIES, FACES, Array, Table
from cardcapture.search.hands import CARDS_WANTED, HAS_NONE_OF, add_card
from cardcapture.search.layout import ALL_SLOTS, MAX_PILES, PACK_SIZE, Work
from cardcapture.search.state import CARD_BIT, NO_CARD, State, load_enemies, with_piles
from cardcapture.search.transposition import Key, key_of, sorted_slots

KEEPS_ORDER = False
assert MAX_PILES < 2 ** (63 - PACK_SIZE), "a key has the count of reshuffles between the draw pile and the sign bit"
_IS_CARD = np.array([-(card < PACK_SIZE) for card in range(48, 64)], np.int16)


@inline
def set_up(work: Work, seed: int) -> State:
    """The seed's opening table."""
    work.dealer.seed = seed
    work.games_loaded += 1
    _shuffle_pack(work, 0, ENEMY_PILE)
    size = 0
    for place in range(PACK_SIZE):  # each card is written, and the next overwrites it unless it is an enemy
        card = work.card_at[0, place]
        work.deck[size] = card
        size += (ALL_ENEMIES >> card) & 1
    row = in_row = cursor = 0
    while in_row < ROW_SIZE:
        card, is_replacement = work.deck[cursor], cursor >= ROW_SIZE
        refuses_faces = work.rules & NO_FACES or (work.rules & REPLACE_ONCE and not is_replacement)
        if refuses_faces and (FACES >> card) & 1:
            work.deck[size] = card
            size += 1
        else:
            row |= card << (6 * in_row)
            in_row += 1
        cursor += 1
    work.deck[size] = work.deck[size + 1] = 0
    work.deck_size, work.first_pile, work.piles_ready = size, STARTER_PILE, 0
    prepare(work, 0)
    starters = starters_of(work.rules)
    root = State(0, _places_of(work, 0, starters), 0, starters, ALL_ENEMIES, row, cursor, 0, 0, 0)
    return draw_up(work, root, 0, 0) if work.rules & OPENING_HAND else root


@inline
def load(work: Work, table: Table) -> State:
    """The table as a state, with the orders that `work.dealer` was given."""
    size = popcount(table.draw)
    for place in range(size):
        work.card_at[0, place] = work.dealer.tape[FIRST_SPLIT - size + place]
    work.card_at[0, NO_CARD] = NO_CARD
    work.first_pile, work.piles_ready = STARTER_PILE + work.dealer.first_stream, 1
    prepare(work, 0)
    return with_piles(load_enemies(work, table), table.hand, (1 << size) - 1, _places_of(work, 1, table.discard), 0)


@inline
def prepare(work: Work, pile: int) -> None:
    """Call it before a state with this `pile` is expanded. Its discards need the order of the next pile too."""
    while work.piles_ready <= pile + 1:
        _shuffle_pack(work, work.piles_ready, work.first_pile + work.piles_ready)
        work.piles_ready += 1


@inline
def card_at(work: Work, pile: int, place: int) -> int:
    """The card at a place of the draw pile. Place 64, which is the `lowest_bit` of an empty pile, has `NO_CARD`."""
    return np.int64(work.card_at[pile, place])  # type: ignore[return-value]


@inline
def with_captured(work: Work, state: State, target: int) -> int:
    """`state.discard` after a capture."""
    discard: int = state.discard | (1 << work.place_of[state.pile + 1, target])
    return discard


@inline
def draw_up(work: Work, state: State, kept: int, paid: int) -> State:
    """Puts down the cards paid, discards the others that are not kept, and draws to four."""
    draw, pile = state.draw, state.pile
    discard = state.discard | _places_of_hand(work, pile + 1, state.hand ^ kept)
    wanted = HAND_SIZE - popcount(kept)
    if popcount(draw) < wanted and discard:
        wanted -= popcount(draw)
        for _ in range(HAND_SIZE - 1):
            kept |= CARD_BIT[card_at(work, pile, lowest_bit(draw))]
            draw &= draw - 1
        draw, discard, pile = discard, 0, (pile + 1) & 127
    for count in range(HAND_SIZE):
        top = draw & -draw & -(count < wanted)
        kept |= CARD_BIT[card_at(work, pile, lowest_bit(top))]
        draw ^= top
    return with_piles(state, kept, draw, discard, pile)


@inline
def add_reshuffled_cards(work: Work, hand: int, action: int, after_action: State) -> None:
    """Adds to `work.sums` and `work.tops` the cards that each lane draws after the draw pile has run out."""
    _add_from_next_pile(work, hand, after_action.hand, after_action.discard, after_action.pile + 1, after_action.draw)


@inline
def cards_after_reshuffle(work: Work, state: State, span: int) -> int:
    """Every card that can be in the next pile before `span` of the cards owned now have gone by. -1 if not known."""
    cards = place = 0
    while span:
        card = card_at(work, state.pile + 1, place)
        cards |= (1 << card) & (state.owned | state.enemies)
        span -= (state.owned >> card) & 1
        place += 1
    return cards


@inline
def payments(work: Work, hand: int, target: int, kept: int) -> int:
    """A bit for each `paid` that makes a different move of a capture. `weigh_hand` has run."""
    return 1


@inline
def key_after_draw(work: Work, after_action: State, kept: int, paid: int) -> Key:
    """The key of the state that `draw_up` would give, for these slots. `foresee_draws` has run."""
    wanted, cards = HAND_SIZE - popcount(kept), work.kept_cards[kept & ALL_SLOTS]
    hand, draw, pile = cards | work.drawn[wanted & 7, 0], work.drawn[wanted & 7, 1], after_action.pile
    if wanted > popcount(after_action.draw):
        child = draw_up(work, after_action, cards, 0)
        hand, draw, pile = child.hand, child.draw, child.pile
    return key_of(after_action, sorted_slots(hand), draw | (pile << PACK_SIZE))


# A key here names its state in full, and a state holds its piles. So the rest has nothing to do: see `ordered`.


@inline
def note_reading(work: Work, depth: int, cards: int) -> None:
    pass


@inline
def note_entry(work: Work, depth: int, drawn: int, piles_word: int) -> None:
    pass


@inline
def word_to_store(work: Work, depth: int, piles_word: int) -> int:
    return piles_word


@inline
def save_order(work: Work, state: State, words: Array, cards_compared: int) -> int:
    return 0


@inline
def restore_order(work: Work, state: State, words: Array) -> None:
    pass


@inline
def in_hand_order(state: State, slot: int) -> int:
    return slot


@kernel
def _add_from_next_pile(work: Work, hand: int, cards_left: int, discard: int, pile: int, draw: int) -> None:
    """Each lane's new pile is the discards and the cards that it did not keep, so it passes over those that it did."""
    wanted = lanes_at(CARDS_WANTED, 0) - popcount(draw)
    places = discard | _places_of_hand(work, pile, cards_left)
    while places and true_lanes(wanted > 0):
        card = card_at(work, pile, lowest_bit(places))
        slot_bit = ((hand >> card) & 1) << popcount(hand & ((1 << card) - 1))
        holders = (wanted > 0) & lanes_at(HAS_NONE_OF, slot_bit)
        add_card(work, work.sums, work.tops, card, holders)
        wanted += holders
        places &= places - 1


@inline
def _places_of_hand(work: Work, pile: int, cards: int) -> int:
    """`_places_of` for up to four cards, without a branch."""
    places = 0
    for _ in range(HAND_SIZE):
        places |= (cards != 0) << work.place_of[pile, lowest_bit(cards)]
        cards &= cards - 1
    return places


@inline
def _places_of(work: Work, pile: int, cards: int) -> int:
    places = 0
    while cards:
        places |= 1 << work.place_of[pile, lowest_bit(cards)]
        cards &= cards - 1
    return places


@kernel
def _shuffle_pack(work: Work, pile: int, numbered: int) -> None:
    """Fills the tables of `pile` with the order of the seed's pile `numbered`.

    A card's place is the count of smaller keys. Their top 16 bits settle that for all but about one pile in fifty.
    """
    base = pile_base(work.dealer.seed, numbered)
    keys = work.short_keys
    for card in range(PACK_SIZE):
        keys[card] = card_key(base, card) >> 48
    first, second, third, fourth = lanes_at(keys, 0), lanes_at(keys, 1), lanes_at(keys, 2), lanes_at(keys, 3)
    below_first = below_second = below_third = below_fourth = in_all_lanes(0)
    for card in range(PACK_SIZE):
        key = keys[card]
        below_first -= first > key
        below_second -= second > key
        below_third -= third > key
        below_fourth -= fourth > key
    places = work.key_ranks
    put_lanes(places, 0, below_first)
    put_lanes(places, 1, below_second)
    put_lanes(places, 2, below_third)
    put_lanes(places, 3, below_fourth)
    # Tied cards do not count each other, so the places then add up to less.
    total = lane_sum(below_first + below_second + below_third + (below_fourth & lanes_at(_IS_CARD, 0)))
    if total != PACK_SIZE * (PACK_SIZE - 1) // 2:
        _break_ties(work, base)
    for card in range(PACK_SIZE):
        place = places[card] & 63
        work.place_of[pile & 127, card], work.card_at[pile & 127, place] = place, card
    work.card_at[pile & 127, NO_CARD] = NO_CARD


@kernel
def _break_ties(work: Work, base: int) -> None:
    for card in range(PACK_SIZE):
        for other in range(card):
            if work.short_keys[card] == work.short_keys[other]:
                work.key_ranks[card if card_key(base, card) > card_key(base, other) else other] += 1
