"""The piles under the shuffles that keep order. `keyed` says what each public function is for.

The cards lie on the dealer's tape. A line only ever adds to the tape's end, so taking moves back undoes nothing.

    … drawn … | draw pile, top first | discards, first discarded first | … free …
              State.pile

Under `turn-over` the discards will be drawn just as they lie, so they count as part of the draw pile.
`State.draw` has a low bit for each card of the draw pile, and `State.discard` holds four things:

    bit   36 …                    30 … 35               24 … 29          0 … 23
          steps of the stream     an enemy captured,    how many         the hand in the order drawn,
          since the root          and not yet put down  discards         six bits a card
"""

import numpy as np

from cardcapture.game import HAND_SIZE
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import LANES, lanes_at, true_lanes
from cardcapture.packed_rules import dealer as plain
from cardcapture.packed_rules.table import CAPTURE, JOKERS, Array, Table, row_card
from cardcapture.search.hands import HAS_NONE_OF, add_card, cheapest_payment, joker_worth, lanes_that_pay
from cardcapture.search.layout import CUT_TOP_CARDS, PERMUTATION_SLOTS, Work
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    JOKER_SUIT,
    NO_CARD,
    SUIT_CARDS,
    State,
    cards_in_slots,
    empty_slots,
    load_enemies,
    load_state,
    with_piles,
)
from cardcapture.search.transposition import (
    FREE_BITS_AT,
    HAS_NOTE,
    LARGEST_NOTE,
    NO_ENTRY,
    NOTE_AT,
    Key,
    key_of,
    sorted_slots,
)

KEEPS_ORDER = True
#: The words that `save_order` fills.
ORDER_WORDS = 7

_COUNT_AT = 6 * HAND_SIZE
_CAPTURED_AT, _STREAM_AT = _COUNT_AT + 6, _COUNT_AT + 12
_EMPTY_HAND = (1 << _COUNT_AT) - 1  # 63 is no card
_FEW_CARDS, _TOP_CARDS = 16, 12
assert _FEW_CARDS <= 2**4, "`_whole_key` names a card in four bits"
assert 4 * (_FEW_CARDS - HAND_SIZE) <= 48, "it has 48 bits for the piles"
assert plain.MAX_RESHUFFLED < 2 ** (63 - 52), "and has the place in the stream between bit 52 and the sign bit"
assert 6 * (_TOP_CARDS - 10) <= 64 - FREE_BITS_AT, "ten top cards lie in word 0 of a key, and the rest in word 2"
# A note has only eight values, so the count of cards read is rounded up to one of these.
_READ_BY_NOTE = np.array([HAND_SIZE, 6, 7, 8, 9, 10, 11, _TOP_CARDS], np.int64)
_NOTE_BY_READ = np.searchsorted(_READ_BY_NOTE, range(_TOP_CARDS + 1)).astype(np.int64)
assert len(_READ_BY_NOTE) == LARGEST_NOTE + 1
_WHOLE_TAPE = 2**20
_ONLY_LANE = -np.eye(LANES, dtype=np.int16)


@inline
def set_up(work: Work, seed: int) -> State:
    return _as_dealt(work, plain.set_up(work.dealer, seed, work.rules))


@inline
def load(work: Work, table: Table) -> State:
    plain.rewind(work.dealer, plain.Mark(plain.FIRST_SPLIT, work.dealer.first_hand, work.dealer.first_stream))
    return _as_dealt(work, table)


@inline
def _as_dealt(work: Work, table: Table) -> State:
    dealer, to_draw, discards = work.dealer, popcount(table.draw), popcount(table.discard)
    top, work.first_stream = dealer.split - to_draw, dealer.stream
    if dealer.generator == plain.TURNED_OVER:
        to_draw, discards = to_draw + discards, 0
    hand = (dealer.hand | (-1 << (6 * popcount(table.hand)))) & _EMPTY_HAND
    return with_piles(load_enemies(work, table), table.hand, (1 << to_draw) - 1, hand | (discards << _COUNT_AT), top)


@inline
def prepare(work: Work, pile: int) -> None:
    pass


@inline
def card_at(work: Work, pile: int, place: int) -> int:
    return plain.on_tape(work.dealer, pile + place) if place < NO_CARD else NO_CARD


@inline
def with_captured(work: Work, state: State, target: int) -> int:
    """Where the target lies depends on the cards paid, so it waits for `draw_up`."""
    return state.discard | (target << _CAPTURED_AT)


@inline
def draw_up(work: Work, state: State, kept: int, paid: int) -> State:
    top, split = state.pile, _draw_end(state)
    end, stream = _put_down(work, state, kept, paid), state.discard >> _STREAM_AT
    if work.dealer.generator == plain.TURNED_OVER:
        split = end
    in_order = held = 0
    for slot in range(HAND_SIZE):
        card = row_card(state.discard, slot)
        in_order |= (card & -((kept >> card) & 1)) << (6 * held)
        held += (kept >> card) & 1
    while held < HAND_SIZE and top < end:
        if top == split:
            stream = _reshuffle(work, split, end, stream)
            top, split, end = end, 2 * end - split, 2 * end - split
        card = plain.on_tape(work.dealer, top)
        in_order, kept = in_order | (card << (6 * held)), kept | (1 << card)
        held, top = held + 1, top + 1
    discard = ((in_order | (-1 << (6 * held))) & _EMPTY_HAND) | ((end - split) << _COUNT_AT) | (stream << _STREAM_AT)
    return with_piles(state, kept, (1 << (split - top)) - 1, discard, top)


@inline
def _draw_end(state: State) -> int:
    """The place on the tape after the draw pile. No later move can change what lies before it."""
    return state.pile + popcount(state.draw)


@inline
def _tape_end(state: State) -> int:
    return _draw_end(state) + ((state.discard >> _COUNT_AT) & 63)


@inline
def _put_down(work: Work, state: State, kept: int, paid: int) -> int:
    """Adds a capture's cards and then the discards to the tape, and returns its new end."""
    end, captured = _tape_end(state), (state.discard >> _CAPTURED_AT) & 63
    if captured:
        is_first = work.dealer.captured_first
        after_paid = _append(work, end + is_first, state.discard, paid)
        work.dealer.tape[end if is_first else after_paid] = captured
        end = after_paid + 1 - is_first
    return _append(work, end, state.discard, state.hand ^ kept ^ paid)


@inline
def _append(work: Work, end: int, hand_in_order: int, cards: int) -> int:
    for slot in range(HAND_SIZE):
        card = row_card(hand_in_order, slot)
        work.dealer.tape[end] = card
        end += (cards >> card) & 1
    return end


@kernel
def _reshuffle(work: Work, start: int, end: int, stream: int) -> int:
    """Writes the discards, shuffled, after their end. Returns the stream's new place.

    How a shuffle moves cards depends only on the stream and on their number, so many lines share one permutation.
    """
    size, tape = end - start, work.dealer.tape
    slot, tag = (7 * stream + size) % PERMUTATION_SLOTS, (work.games_loaded << 16) | (stream << 6) | size
    permutation = work.permutations[slot]
    if work.permutation_tags[slot] != tag:
        work.permutation_tags[slot] = tag
        for place in range(size):
            permutation[place] = place
        plain.shuffle_from_stream(work.dealer, permutation[:size], work.first_stream + stream)
    for place in range(size):
        tape[end + place] = tape[start + permutation[place]]
    return plain.stream_after(work.dealer, stream, size)


@inline
def add_reshuffled_cards(work: Work, hand: int, action: int, after_action: State) -> None:
    """Each lane gives another pile, so each is played out. A capture is taken to be paid with the fewest cards."""
    target, left = (after_action.discard >> _CAPTURED_AT) & 63, popcount(after_action.draw)
    lanes = true_lanes(lanes_at(HAS_NONE_OF, empty_slots(hand) | ACTION_LOSES[action]))
    if ACTION_KIND[action] == CAPTURE:
        lanes &= true_lanes(lanes_at(work.payable, action))
    while lanes:
        kept, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        if popcount(kept) + left < HAND_SIZE:
            paid = cards_in_slots(hand, cheapest_payment(work, target, kept)) if target else 0
            child = draw_up(work, after_action, cards_in_slots(hand, kept), paid)
            for slot in range(popcount(kept) + left, popcount(child.hand)):
                add_card(work, work.sums, work.tops, row_card(child.discard, slot), lanes_at(_ONLY_LANE, kept))


@inline
def cards_after_reshuffle(work: Work, state: State, span: int) -> int:
    return -1


@inline
def payments(work: Work, hand: int, target: int, kept: int) -> int:
    """Each legal payment puts the target at another place. It has only the target's suit, and jokers with a model."""
    barred = kept
    for slot in range(HAND_SIZE):
        barred |= ((hand & -hand & (SUIT_CARDS[target] | JOKERS)) == 0) << slot
        hand &= hand - 1
    idle_jokers = true_lanes(lanes_at(work.kept_sums, JOKER_SUIT) > 0) & ~true_lanes(joker_worth(work, target) > 0)
    return true_lanes(lanes_that_pay(work, target) & lanes_at(HAS_NONE_OF, barred)) & ~idle_jokers


# The order of a large pile does not fit in a key, and two lines seldom make the same one. But most refutations end
# within a few rounds. One that drew only from the top of the draw pile holds whatever lies below, whatever was put
# down meanwhile, and in whatever order the hand lay. So a key names only the top cards, and a refutation is stored only
# if it read no others. Its entry notes how many it read, since the parent's refutation then rests on them too.


@inline
def key_after_draw(work: Work, after_action: State, kept: int, paid: int) -> Key:
    child = draw_up(work, after_action, work.kept_cards[kept], work.kept_cards[paid])
    if popcount(child.owned) <= _FEW_CARDS:
        return _whole_key(work, child)
    first_ten = last_two = 0
    for place in range(10):
        first_ten |= _top_card(work, child, place) << (6 * place)
    for place in range(_TOP_CARDS - 10):
        last_two |= _top_card(work, child, 10 + place) << (6 * place)
    return key_of(child, sorted_slots(child.hand) | (last_two << FREE_BITS_AT), HAS_NOTE | first_ten)


@inline
def _top_card(work: Work, state: State, place: int) -> int:
    """63, which is no card, below the bottom of the draw pile."""
    return (plain.on_tape(work.dealer, state.pile + place) | (((state.draw >> place) & 1) - 1)) & 63


@inline
def _whole_key(work: Work, state: State) -> Key:
    """A player with few cards gets a key that names the whole state: four bits name each card among those owned."""
    word = 0
    for place in range(state.pile, _tape_end(state)):
        word = (word << 4) | popcount(state.owned & ((1 << plain.on_tape(work.dealer, place)) - 1))
    word |= (popcount(state.draw) << 48) | ((state.discard >> _STREAM_AT) << 52)
    return key_of(state, state.discard & _EMPTY_HAND, word)


@inline
def note_reading(work: Work, depth: int, cards: int) -> None:
    """The node at this depth is opened afresh, and looks at so many cards from the top of its draw pile."""
    work.frames[depth].furthest_read = load_state(work.states, depth).pile + cards


@inline
def note_entry(work: Work, depth: int, drawn: int, piles_word: int) -> None:
    """The table refutes the child for which the node at this depth draws so many cards."""
    frame, read = work.frames[depth], _WHOLE_TAPE
    if piles_word & HAS_NOTE:
        read = load_state(work.states, depth).pile + drawn + _READ_BY_NOTE[(piles_word >> NOTE_AT) & LARGEST_NOTE]
    frame.furthest_read = max(frame.furthest_read, read)


@inline
def word_to_store(work: Work, depth: int, piles_word: int) -> int:
    """For the refuted node at this depth. `NO_ENTRY` if it read a card that its key does not name."""
    state, read, parent = load_state(work.states, depth), work.frames[depth].furthest_read, work.frames[depth - 1]
    parent.furthest_read = max(parent.furthest_read, read)
    if not piles_word & HAS_NOTE:
        return piles_word
    if read > min(state.pile + _TOP_CARDS, _draw_end(state)) or work.cuts_off & CUT_TOP_CARDS:
        return NO_ENTRY
    return int(piles_word | (_NOTE_BY_READ[read - state.pile] << NOTE_AT))


@inline
def save_order(work: Work, state: State, words: Array, cards_compared: int) -> int:
    """A beam's states take turns on the tape, so each keeps a copy of its piles. Returns a hash of the top cards."""
    size = _tape_end(state) - state.pile
    for word in range(ORDER_WORDS):
        cards = 0
        for byte in range(8):
            cards |= plain.on_tape(work.dealer, state.pile + 8 * word + byte) << (8 * byte)
        words[word] = _first_bytes(cards, size - 8 * word)
    return _first_bytes(words[0], cards_compared) + 0x2545F4914F6CDD1D * _first_bytes(words[1], cards_compared - 8)


@inline
def _first_bytes(word: int, count: int) -> int:
    return word if count >= 8 else word & ((1 << max(0, 8 * count)) - 1)


@inline
def restore_order(work: Work, state: State, words: Array) -> None:
    for word in range(ORDER_WORDS):
        for byte in range(8):
            work.dealer.tape[state.pile + 8 * word + byte] = words[word] >> (8 * byte)


@inline
def in_hand_order(state: State, slot: int) -> int:
    """The slot of the card that was drawn first, second, third or fourth."""
    card = row_card(state.discard, slot)
    return popcount(state.hand & ((1 << card) - 1)) if slot < popcount(state.hand) else slot
