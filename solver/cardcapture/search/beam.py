"""A beam: round by round, keep only the most promising states. It finds thrifty wins, and never proves anything.

States compete only with those that have spent as much. Otherwise one kind crowds out the other: spenders look better
now, and savers are the ones that get through a later squeeze.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, shift_right
from cardcapture.jit.lanes import LANES, lanes_at, true_lanes
from cardcapture.packed_rules.packing import new_zeros
from cardcapture.packed_rules.table import CAPTURE, RETREAT, SACRIFICE, Array, Record
from cardcapture.search.bounds import is_out_of_time
from cardcapture.search.layout import GAVE_UP, MAX_DEPTH, PAUSED, STATE_WORDS, WON, Work
from cardcapture.search.movegen import list_children, may_retreat, usual_move
from cardcapture.search.piles import piles_of
from cardcapture.search.piles.ordered import ORDER_WORDS
from cardcapture.search.state import MOVE_BITS, NO_ACTION, State, kind_of, load_state, save_state
from cardcapture.search.steps import after_move, push_move
from cardcapture.search_driver import UNLIMITED

# A tier holds the states that have spent so much more than the thriftiest of the round before.
RETREAT_TIERS, SACRIFICE_TIERS = 4, 2
TIERS = RETREAT_TIERS * SACRIFICE_TIERS
# The words that follow a state in its row.
_SACRIFICES_SPENT, _RETREATS_SPENT, _HANDICAP, _ORDER = range(STATE_WORDS, STATE_WORDS + 4)
# A step is a parent's index and a move, in 32 bits.
_STEP, _MOVE, _MOST_STATES = 2**32 - 1, 2**MOVE_BITS - 1, 2 ** (32 - MOVE_BITS)
_SCRATCH = 1  # the depth of the stack at which a state is expanded
# For each place in the beam: candidates kept, since many turn out to be the same state; and slots of the two tallies.
_CANDIDATES, _SEEN, _NICHES = 3, 4, 8
_FIXED_BYTES = 2**13  # of a beam of any width
# Handicaps for the beam's three kinds of niche. No one setting suits every deal, so attempts take them in turn.
_CROWDINGS = np.array([(50, 40, 40), (80, 0, 0), (150, 0, 150), (0, 70, 0)])

PROGRESS = np.dtype(
    [
        ("width", np.int64),  # the states that each tier keeps
        ("sacrifice_tiers", np.int64),
        ("tiers", np.int64),
        ("attempt", np.int64),
        ("cards_compared", np.int64),  # of the piles, in telling whether a state is a repeat
        ("depth", np.int64),
        ("size", np.int64),
        ("expanded", np.int64),
        ("fewest_sacrifices", np.int64),
        ("fewest_retreats", np.int64),
        ("candidates", np.int64, (TIERS,)),
        ("floor", np.int64, (TIERS,)),  # the score that a candidate must beat
        ("tally", np.int64, (256,)),
    ]
)


class Beam(NamedTuple):
    """Room for a beam. It serves any number of attempts in turn."""

    progress: Array
    states: Array  #: this round's and the next's, in alternate rows
    trail: Array  #: by round and state: the step that led there
    candidates: Array  #: a run for each tier, and a spare one for sorting: score and step
    crowds: Array  #: how many of this round and tier are in each niche
    seen: Array  #: hashes of the states admitted


def beam_states(sacrifices: int, retreats: int, width: int) -> int:
    """The room that a beam of this width needs within a budget."""
    return width * min(sacrifices + 1, SACRIFICE_TIERS) * min(retreats + 1, RETREAT_TIERS)


def most_beam_states(memory: int, keeps_order: bool) -> int:
    words = 2 * (_ORDER + ORDER_WORDS * keeps_order) + MAX_DEPTH // 2 + 4 * _CANDIDATES + _NICHES // 2 + _SEEN
    return min((memory - _FIXED_BYTES) // (8 * words), _MOST_STATES)


def new_beam(states: int, keeps_order: bool) -> Beam:
    states = max(states, TIERS)
    return Beam(
        np.zeros(1, PROGRESS),
        states=new_zeros((2 * states, _ORDER + ORDER_WORDS * keeps_order), np.int64),
        trail=new_zeros((MAX_DEPTH, states), np.uint32),
        candidates=new_zeros((4 * _CANDIDATES * states + LANES * (TIERS + 1),), np.int64),
        crowds=new_zeros((_NICHES * states + 64,), np.int32),
        seen=new_zeros((_SEEN * states,), np.int64),
    )


@cache
def no_beam(keeps_order: bool) -> Beam:
    """Stands in where a turn uses no beam. Nothing may search in it, since all threads share it."""
    return new_beam(1, keeps_order)


@inline
def begin_beam(work: Work, beam: Beam, width: int, attempt: int) -> None:
    """At the root, within the budget at depth 0. Each attempt keeps its states varied in another way."""
    progress, root = beam.progress[0], load_state(work.states, 0)
    progress.sacrifice_tiers = min(work.sacrifices[0] + 1, SACRIFICE_TIERS)
    progress.tiers = progress.sacrifice_tiers * min(work.retreats[0] + 1, RETREAT_TIERS)
    progress.width, progress.attempt = min(width, beam.trail.shape[1] // progress.tiers), attempt
    # Where order matters, states that differ only far down a pile would fill the beam. A wide one can tell more apart.
    progress.cards_compared = 8 + attempt % max(1, highest_bit(progress.width) - 8)
    progress.depth = progress.fewest_sacrifices = progress.fewest_retreats = 0
    save_state(beam.states, 0, root)
    piles_of(work).save_order(work, root, beam.states[0, _ORDER:], 0)
    beam.states[0, _SACRIFICES_SPENT] = beam.states[0, _RETREATS_SPENT] = beam.states[0, _HANDICAP] = 0
    for slot in range(_SEEN * progress.width * progress.tiers):
        beam.seen[slot] = 0
    _begin_round(progress, 1)


@inline
def search_beam(work: Work, beam: Beam, node_limit: int) -> int:
    """Goes on until `work.nodes` reaches the limit. A win is left on the stack."""
    progress = beam.progress[0]
    while progress.size:
        while progress.expanded < progress.size:
            if work.nodes >= node_limit:
                return PAUSED
            _expand(work, beam, progress.expanded)
            progress.expanded += 1
        winner = _admit_best(work, beam)
        if winner >= 0:
            _retrace(work, beam, winner)
            return WON
    return GAVE_UP


@inline
def _begin_round(progress: Record, size: int) -> None:
    progress.size, progress.expanded = size, 0
    for tier in range(TIERS):
        progress.candidates[tier], progress.floor[tier] = 0, -(1 << 15)


@inline
def _first_candidate(progress: Record, tier: int) -> int:
    first: int = tier * (2 * _CANDIDATES * progress.width + LANES)
    return first


@inline
def _fetch(work: Work, beam: Beam, at: int) -> State:
    state = load_state(beam.states, at)
    piles_of(work).restore_order(work, state, beam.states[at, _ORDER:])
    return state


@inline
def _expand(work: Work, beam: Beam, index: int) -> None:
    progress = beam.progress[0]
    at = 2 * index + (progress.depth & 1)
    state, sacrifices, retreats = (
        _fetch(work, beam, at),
        beam.states[at, _SACRIFICES_SPENT],
        beam.states[at, _RETREATS_SPENT],
    )
    save_state(work.states, _SCRATCH, state)
    work.sacrifices[_SCRATCH], work.retreats[_SCRATCH] = work.sacrifices[0] - sacrifices, work.retreats[0] - retreats
    work.nodes += 1
    more_sacrifices, more_retreats = sacrifices - progress.fewest_sacrifices, retreats - progress.fewest_retreats
    tier = more_retreats * progress.sacrifice_tiers + more_sacrifices
    if progress.depth == 0 and work.may_discard:
        _offer_children(work, beam, index, NO_ACTION, tier)
        return
    captures = _offer_children(work, beam, index, CAPTURE, tier)
    if more_retreats + 1 < RETREAT_TIERS and may_retreat(state.row, work.retreats[_SCRATCH]):
        _offer_children(work, beam, index, RETREAT, tier + progress.sacrifice_tiers)
    # Sacrifices are slow to list. Where any win will do, they are only for states that have nothing better.
    is_worth_listing = work.sacrifices[_SCRATCH] > 0 and not (captures and work.sacrifices[0] == UNLIMITED)
    if more_sacrifices + 1 < SACRIFICE_TIERS and is_worth_listing:
        _offer_children(work, beam, index, SACRIFICE, tier + 1)


@kernel
def _offer_children(work: Work, beam: Beam, parent: int, kind: int, tier: int) -> int:
    """Returns how many actions had children."""
    progress, actions = beam.progress[0], list_children(work, _SCRATCH, kind)
    state, handicap = load_state(work.states, _SCRATCH), beam.states[2 * parent + (progress.depth & 1), _HANDICAP]
    room, first = _CANDIDATES * progress.width, _first_candidate(progress, tier)
    for row in range(actions):
        good_enough = true_lanes(lanes_at(work.scores, row) > min(progress.floor[tier] + handicap, 32767))
        good_enough &= work.lanes[row]
        count = progress.candidates[tier]
        while good_enough:
            kept, good_enough = lowest_bit(good_enough), good_enough & (good_enough - 1)
            step = (parent << MOVE_BITS) | usual_move(work, state, work.actions[row], kept)
            beam.candidates[first + count] = ((work.scores[row, kept] - handicap) << 32) | step
            count += 1
        progress.candidates[tier] = count
        if count >= 2 * room:
            _sort_candidates(progress, beam.candidates, tier)
            progress.candidates[tier], progress.floor[tier] = room, beam.candidates[first + room - 1] >> 32
    return actions


@kernel
def _sort_candidates(progress: Record, candidates: Array, tier: int) -> None:
    """Best first: a radix sort on the score's two bytes, out to the spare run and back."""
    count, tally = progress.candidates[tier], progress.tally
    source, sink = _first_candidate(progress, tier), _first_candidate(progress, progress.tiers)
    for shift, flip in ((32, 255), (40, 127)):
        for digit in range(256):
            tally[digit] = 0
        for index in range(source, source + count):
            tally[((candidates[index] >> shift) & 255) ^ flip] += 1
        total = sink
        for digit in range(256):
            tally[digit], total = total, total + tally[digit]
        for index in range(source, source + count):
            digit = ((candidates[index] >> shift) & 255) ^ flip
            candidates[tally[digit]] = candidates[index]
            tally[digit] += 1
        source, sink = sink, source


@inline
def _admit_best(work: Work, beam: Beam) -> int:
    """Builds the next round from the best candidates of each tier. Returns a winner's index, or -1."""
    progress, size = beam.progress[0], 0
    progress.depth += 1
    progress.fewest_sacrifices = progress.fewest_retreats = UNLIMITED
    for tier in range(progress.tiers):
        if not progress.candidates[tier]:
            continue
        _sort_candidates(progress, beam.candidates, tier)
        for slot in range(_NICHES * progress.width + 64):
            beam.crowds[slot] = 0
        first, full = _first_candidate(progress, tier), size + progress.width
        for index in range(first, first + progress.candidates[tier]):
            if size < full and _admit(work, beam, beam.candidates[index] & _STEP, size):
                if not load_state(beam.states, 2 * size + (progress.depth & 1)).row:
                    return size
                size += 1
    _begin_round(progress, size)
    return -1


@inline
def _admit(work: Work, beam: Beam, step: int, index: int) -> bool:
    """Makes the step's child the next round's state with this index, unless it is a repeat or lost."""
    progress = beam.progress[0]
    side = progress.depth & 1
    parent, at, move = 2 * (step >> MOVE_BITS) + 1 - side, 2 * index + side, step & _MOVE
    child = after_move(work, _fetch(work, beam, parent), move)
    top_cards = piles_of(work).save_order(work, child, beam.states[at, _ORDER:], progress.cards_compared)
    if _is_repeat(beam, child, top_cards):
        return False
    sacrifices = beam.states[parent, _SACRIFICES_SPENT] + (kind_of(move) == SACRIFICE)
    retreats = beam.states[parent, _RETREATS_SPENT] + (kind_of(move) == RETREAT)
    if child.row and is_out_of_time(work, child, work.sacrifices[0] - sacrifices, work.retreats[0] - retreats):
        return False
    save_state(beam.states, at, child)
    beam.states[at, _SACRIFICES_SPENT], beam.states[at, _RETREATS_SPENT] = sacrifices, retreats
    beam.states[at, _HANDICAP], beam.trail[progress.depth, index] = _handicap(beam, child), step
    progress.fewest_sacrifices = min(progress.fewest_sacrifices, sacrifices)
    progress.fewest_retreats = min(progress.fewest_retreats, retreats)
    return True


@inline
def _handicap(beam: Beam, state: State) -> int:
    """States that are alike tend to die together, so each doubling of a niche makes its newcomers worth less.

    The niches are the place in the shuffles; that and the row; and those and the hand.
    """
    progress, tempo = beam.progress[0], (state.pile << 7) | lowest_bit(state.draw)
    with_row = tempo | (state.row << 17)
    handicap = 0
    for kind, niche in enumerate((tempo, with_row, with_row * 0x369DEA0F31A53F85 + state.hand)):
        slot = _slot_of(niche * 0x2545F4914F6CDD1D, _NICHES * progress.width + 64)
        beam.crowds[slot] += 1
        handicap += highest_bit(beam.crowds[slot]) * _CROWDINGS[progress.attempt % len(_CROWDINGS), kind]
    return handicap


@inline
def _is_repeat(beam: Beam, state: State, mixed: int) -> bool:
    """A guess by hash is enough here: a wrong one costs the beam a state, and the beam proves nothing."""
    places = state.row | (state.cursor << 24) | (state.pile << 32)
    for word in (state.hand, state.draw, state.discard, places, state.buried):
        mixed = (mixed ^ word ^ shift_right(mixed, 32)) * 0x2545F4914F6CDD1D
    slot = _slot_of(mixed, _SEEN * beam.progress[0].width * beam.progress[0].tiers)
    repeated: bool = beam.seen[slot] == mixed
    beam.seen[slot] = mixed
    return repeated


@inline
def _slot_of(hashed: int, slots: int) -> int:
    return shift_right(shift_right(hashed, 32) * slots, 32)


@inline
def _retrace(work: Work, beam: Beam, index: int) -> None:
    work.depth = beam.progress[0].depth
    for depth in range(work.depth, 0, -1):
        step: Array = np.int64(beam.trail[depth, index])
        index, work.move[depth - 1] = step >> MOVE_BITS, step & _MOVE
    for depth in range(work.depth):
        push_move(work, depth, work.move[depth])
