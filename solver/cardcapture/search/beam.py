"""A beam: round by round, keep only the most promising states. It finds thrifty wins, and never proves anything.

States compete only with those that have spent as much. Otherwise one kind crowds out the other: spenders look better
now, and savers are the ones that get through a later squeeze.
"""

from typing import NamedTuple

import numpy as np

from cardcapture.engine.table import CAPTURE, RETREAT, SACRIFICE, Array
from cardcapture.jit import entry, highest_bit, inline, kernel, lowest_bit, shift_right
from cardcapture.jit.lanes import LANES, lanes_at, true_lanes
from cardcapture.search.bounds import is_out_of_time
from cardcapture.search.evaluate import weigh_coming_enemies
from cardcapture.search.layout import GAVE_UP, MAX_DEPTH, PAUSED, STATE_WORDS, UNLIMITED, WON, Work, new_zeros
from cardcapture.search.movegen import list_children, may_retreat
from cardcapture.search.state import ACTION_KIND, NO_ACTION, State, after_move, load_state, push_move, save_state

# A tier holds the states that have spent so much more than the thriftiest of the round before.
RETREAT_TIERS, SACRIFICE_TIERS = 4, 2
TIERS = RETREAT_TIERS * SACRIFICE_TIERS
#: Candidates kept for each place in the beam. Many turn out to be the same state.
SPARE_CANDIDATES = 3
_SACRIFICES_SPENT, _RETREATS_SPENT, _HANDICAP = range(STATE_WORDS, STATE_WORDS + 3)
BEAM_STATE_WORDS = STATE_WORDS + 3
_MOVE_BITS = 10
#: The most states in a round whose index still fits beside a move.
MAX_STATES = 2 ** (31 - _MOVE_BITS)
_SCRATCH = 1  # the depth of the stack at which a state is expanded
_SEEN_A_STATE = 4
_NICHES_A_PLACE = 8
_FIXED_BYTES = 2**13  # of a beam of any width
# Handicaps for the beam's three kinds of niche. No one setting suits every deal, so attempts take them in turn.
_CROWDINGS = ((50, 40, 40), (80, 0, 0), (150, 0, 150), (0, 70, 0))

PROGRESS = np.dtype(
    [
        ("width", np.int64),
        ("sacrifices", np.int64),
        ("retreats", np.int64),
        ("depth", np.int64),
        ("size", np.int64),
        ("expanded", np.int64),
        ("fewest_sacrifices", np.int64),
        ("fewest_retreats", np.int64),
        ("candidates", np.int64, (TIERS,)),
        ("floor", np.int64, (TIERS,)),
        ("crowding", np.int64, (3,)),
        ("tally", np.int64, (256,)),
    ]
)


class Beam(NamedTuple):
    progress: Array
    states: Array  #: this round's and the next's, in alternate rows
    trail: Array  #: by round and state: parent and move
    candidates: Array  #: by tier, and a spare row for sorting: score, parent and move
    crowds: Array  #: how many of this round and tier are in each niche
    seen: Array  #: hashes of the states admitted this round


def tiers_in_use(sacrifices: int, retreats: int) -> int:
    return min(sacrifices + 1, SACRIFICE_TIERS) * min(retreats + 1, RETREAT_TIERS)


def widest_beam(sacrifices: int, retreats: int, memory: int) -> int:
    tiers = tiers_in_use(sacrifices, retreats)
    a_state = 2 * 8 * BEAM_STATE_WORDS + 4 * MAX_DEPTH + 8 * _SEEN_A_STATE
    a_place = tiers * a_state + (TIERS + 1) * 8 * 2 * SPARE_CANDIDATES + 4 * _NICHES_A_PLACE
    return max(1, min((memory - _FIXED_BYTES) // a_place, MAX_STATES // tiers))


def new_beam(sacrifices: int, retreats: int, width: int, attempt: int = 0) -> Beam:
    """A beam that keeps `width` states in each tier."""
    states = width * tiers_in_use(sacrifices, retreats)
    progress = np.zeros(1, PROGRESS)
    progress["width"], progress["sacrifices"], progress["retreats"] = width, sacrifices, retreats
    progress["crowding"] = _CROWDINGS[attempt % len(_CROWDINGS)]
    return Beam(
        progress,
        states=new_zeros((2 * states, BEAM_STATE_WORDS), np.int64),
        trail=new_zeros((MAX_DEPTH, states), np.int32),
        candidates=new_zeros((TIERS + 1, 2 * SPARE_CANDIDATES * width + LANES), np.int64),
        crowds=new_zeros((_NICHES_A_PLACE * width + 64,), np.int32),
        seen=new_zeros((_SEEN_A_STATE * states,), np.int64),
    )


@entry
def search_beam(works: Array, beam: Beam, node_limit: int) -> int:
    """Go on until `work.nodes` reaches the limit; a zeroed beam starts at the root. A win is left on the stack."""
    work, progress = works[0], beam.progress[0]
    if not progress.depth and not progress.size:
        weigh_coming_enemies(work)
        save_state(beam.states, 0, load_state(work.states, 0))
        progress.size = 1
        _clear_candidates(progress)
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
def _clear_candidates(progress: Work) -> None:
    progress.expanded = 0
    for tier in range(TIERS):
        progress.candidates[tier], progress.floor[tier] = 0, -(2**15)


@inline
def _expand(work: Work, beam: Beam, index: int) -> None:
    progress = beam.progress[0]
    at = 2 * index + (progress.depth & 1)
    state = load_state(beam.states, at)
    sacrifices, retreats = beam.states[at, _SACRIFICES_SPENT], beam.states[at, _RETREATS_SPENT]
    save_state(work.states, _SCRATCH, state)
    work.sacrifices[_SCRATCH], work.retreats[_SCRATCH] = progress.sacrifices - sacrifices, progress.retreats - retreats
    work.nodes += 1
    more_sacrifices, more_retreats = sacrifices - progress.fewest_sacrifices, retreats - progress.fewest_retreats
    tier = more_retreats * SACRIFICE_TIERS + more_sacrifices
    if progress.depth == 0 and work.may_discard:
        _offer_children(work, beam, index, NO_ACTION, tier)
        return
    captures = _offer_children(work, beam, index, CAPTURE, tier)
    if more_retreats + 1 < RETREAT_TIERS and may_retreat(state.row, work.retreats[_SCRATCH]):
        _offer_children(work, beam, index, RETREAT, tier + SACRIFICE_TIERS)
    # Sacrifices are slow to list. Where any win will do, they are only for states that have nothing better.
    is_worth_listing = work.sacrifices[_SCRATCH] > 0 and not (captures and progress.sacrifices == UNLIMITED)
    if more_sacrifices + 1 < SACRIFICE_TIERS and is_worth_listing:
        _offer_children(work, beam, index, SACRIFICE, tier + 1)


@kernel
def _offer_children(work: Work, beam: Beam, parent: int, kind: int, tier: int) -> int:
    """Returns how many actions had children."""
    progress, actions = beam.progress[0], list_children(work, _SCRATCH, kind)
    handicap = beam.states[2 * parent + (progress.depth & 1), _HANDICAP]
    room = SPARE_CANDIDATES * progress.width
    for row in range(actions):
        good_enough = true_lanes(lanes_at(work.scores, row) > min(progress.floor[tier] + handicap, 32767))
        good_enough &= work.lanes[row]
        count = progress.candidates[tier]
        while good_enough:
            kept = lowest_bit(good_enough)
            good_enough &= good_enough - 1
            score = work.scores[row, kept] - handicap
            beam.candidates[tier, count] = (score << 32) | (parent << _MOVE_BITS) | (16 * work.actions[row] + kept)
            count += 1
        progress.candidates[tier] = count
        if count >= 2 * room:
            _sort_candidates(beam, tier)
            progress.candidates[tier], progress.floor[tier] = room, beam.candidates[tier, room - 1] >> 32
    return actions


@kernel
def _sort_candidates(beam: Beam, tier: int) -> None:
    """Best first: a radix sort on the score's two bytes, out to the spare row and back."""
    progress = beam.progress[0]
    count, source, sink = progress.candidates[tier], tier, TIERS
    for shift, flip in ((32, 255), (40, 127)):
        for digit in range(256):
            progress.tally[digit] = 0
        for index in range(count):
            progress.tally[((beam.candidates[source, index] >> shift) & 255) ^ flip] += 1
        total = 0
        for digit in range(256):
            progress.tally[digit], total = total, total + progress.tally[digit]
        for index in range(count):
            candidate = beam.candidates[source, index]
            digit = ((candidate >> shift) & 255) ^ flip
            beam.candidates[sink, progress.tally[digit]] = candidate
            progress.tally[digit] += 1
        source, sink = sink, source


@inline
def _admit_best(work: Work, beam: Beam) -> int:
    """Build the next round from the best candidates of each tier. Returns a winner's index, or -1."""
    progress = beam.progress[0]
    side, size = progress.depth & 1, 0
    progress.depth += 1
    fewest_sacrifices = fewest_retreats = 99
    for tier in range(TIERS):
        if not progress.candidates[tier]:
            continue
        _sort_candidates(beam, tier)
        for slot in range(len(beam.crowds)):
            beam.crowds[slot] = 0
        full = size + progress.width
        for index in range(progress.candidates[tier]):
            step = beam.candidates[tier, index] & (2**31 - 1)
            parent, move = 2 * (step >> _MOVE_BITS) + side, step & (2**_MOVE_BITS - 1)
            child = after_move(work, load_state(beam.states, parent), move)
            if _is_repeat(beam.seen, child):
                continue
            kind = ACTION_KIND[move >> 4]
            sacrifices = beam.states[parent, _SACRIFICES_SPENT] + int(kind == SACRIFICE)
            retreats = beam.states[parent, _RETREATS_SPENT] + int(kind == RETREAT)
            if child.row and is_out_of_time(
                work, child, progress.sacrifices - sacrifices, progress.retreats - retreats
            ):
                continue
            at = 2 * size + 1 - side
            save_state(beam.states, at, child)
            beam.states[at, _SACRIFICES_SPENT], beam.states[at, _RETREATS_SPENT] = sacrifices, retreats
            fewest_sacrifices, fewest_retreats = min(fewest_sacrifices, sacrifices), min(fewest_retreats, retreats)
            beam.states[at, _HANDICAP] = _handicap(beam, child)
            beam.trail[progress.depth, size] = step
            if not child.row:
                return size
            size += 1
            if size == full:
                break
    progress.size, progress.fewest_sacrifices, progress.fewest_retreats = size, fewest_sacrifices, fewest_retreats
    _clear_candidates(progress)
    return -1


@inline
def _handicap(beam: Beam, state: State) -> int:
    """States that are alike tend to die together, so each doubling of a niche makes its newcomers worth less.

    The niches are the place in the shuffles; that and the row; and those and the hand.
    """
    tempo = (state.pile << 7) | lowest_bit(state.draw)
    with_row = tempo | (state.row << 14)
    handicap = 0
    for kind, niche in enumerate((tempo, with_row, with_row * 0x369DEA0F31A53F85 + state.hand)):
        slot = shift_right(shift_right(niche * 0x2545F4914F6CDD1D, 32) * len(beam.crowds), 32)
        beam.crowds[slot] += 1
        handicap += highest_bit(beam.crowds[slot]) * beam.progress[0].crowding[kind]
    return handicap


@inline
def _is_repeat(seen: Array, state: State) -> bool:
    """A guess by hash is enough here: a wrong one costs the beam a state, and the beam proves nothing."""
    mixed = 0
    for word in (
        state.hand,
        state.draw,
        state.discard,
        state.row | (state.cursor << 24) | (state.pile << 32),
        state.buried,
    ):
        mixed = (mixed ^ word ^ shift_right(mixed, 32)) * 0x2545F4914F6CDD1D
    slot = shift_right(shift_right(mixed, 32) * len(seen), 32)
    repeated: bool = seen[slot] == mixed
    seen[slot] = mixed
    return repeated


@inline
def _retrace(work: Work, beam: Beam, index: int) -> None:
    progress = beam.progress[0]
    work.depth, work.sacrifices[0], work.retreats[0] = progress.depth, progress.sacrifices, progress.retreats
    for depth in range(work.depth, 0, -1):
        step = beam.trail[depth, index]
        index, work.move[depth - 1] = step >> _MOVE_BITS, step & (2**_MOVE_BITS - 1)
    for depth in range(work.depth):
        push_move(work, depth, work.move[depth])
