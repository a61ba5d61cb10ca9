"""Which search to run next, on which question, and for how long. It is a kernel so that every target shares it.

The schedule decides only how soon an answer comes. What an answer proves is for the driver to say.

Each question gets turns that grow: first a short depth-first search, and then over and over a beam, restarts, and a
long depth-first search. Beams are best at finding a win, and only a depth-first search can prove that there is none.
"""

import numpy as np

from cardcapture.jit import entry, inline, kernel
from cardcapture.packed_rules.table import Array, Record
from cardcapture.search_driver import UNLIMITED

#: In place of the best line's sacrifices, when the floor is the only question.
NO_LINE = -1
LEAST_PATIENCE = 2**6

#: One run of one search. With a `width` it is a beam, and otherwise a depth-first search of `nodes` nodes a thread.
TURN = np.dtype(
    [
        ("number", np.int64),  # tells a new turn from one that was paused
        ("sacrifices", np.int64),
        ("retreats", np.int64),
        ("nodes", np.int64),
        ("width", np.int64),
        ("attempt", np.int64),  # how many beams this question has had
        ("rates_moves", np.int64),  # if not, the moves are tried in a random order
        ("patience", np.int64),  # nodes between restarts; 0 for none
    ]
)
_QUESTION = np.dtype(
    [
        (name, np.int64)
        for name in ("sacrifices", "retreats", "nodes", "step", "width", "beams", "cycles", "repeats_left")
    ]
)
# The questions that are open: the floor; the floor's sacrifices with any retreats; and any line better than the best.
_AT_FLOOR, _AS_SHORT, _BETTER = range(3)
#: All zeros at the start of a search, but for `keeps_order`.
SCHEDULE = np.dtype(
    [
        ("turn", TURN),
        ("questions", _QUESTION, 3),
        ("asked", np.int64),  # the question of the last turn
        ("nodes_before", np.int64),  # that turn
        ("nodes_below_floor", np.int64),  # spent on refuting fewer retreats with the floor's sacrifices
        ("keeps_order", np.int64),
    ]
)

_FIRST_LOOK, _BEAM, _RESTARTS, _LONG_SEARCH = range(4)
_FIRST_NODES, _FIRST_NODES_FOR_ANY_WIN = 2**9, 2**13
_FIRST_WIDTH = 8
# A turn's nodes for each place in the last beam, which itself took up to 160 a place.
_RESTART_NODES, _RESTART_NODES_FOR_ANY_WIN = 40, 500
_MOST_RESTARTS, _MOST_STARTS = 2**10, 16
# Where order matters, lines seldom meet. Long refutations then seldom finish, so beams get more of the time.
_BEAMS_IN_ORDER, _NARROW, _MOST_GROWTH_IN_ORDER = 3, 2**7, 7
# Rating moves takes time, and is no help in a refutation. Longer searches leave wins to the beam and the restarts.
_WORTH_RATING = 2**13
# The other two questions wait until the floor has had so many nodes, and then get a half and a twentieth as many.
_HEAD_START, _AS_SHORT_DIVISOR, _BETTER_DIVISOR = 2**10, 2, 20
# A floor that has had so many nodes may well outlast the limit, so from then on a better line gets a fifth as many.
_LONG_WAIT, _BETTER_DIVISOR_THEN = 2**24, 5


@entry
def plan_turn(
    schedules: Array, nodes: int, floor_sacrifices: int, floor_retreats: int, best_sacrifices: int, best_retreats: int
) -> None:
    """Fills in the schedule's `turn`. `nodes` counts all that has been searched so far."""
    schedule = schedules[0]
    if schedule.turn.number:
        schedule.questions[schedule.asked].nodes += nodes - schedule.nodes_before
    _follow_floor(schedule, floor_sacrifices, floor_retreats)
    schedule.asked, schedule.nodes_before = _choose_question(schedule, best_sacrifices, best_retreats), nodes
    question, turn = schedule.questions[schedule.asked], schedule.turn
    turn.number += 1
    turn.sacrifices, turn.retreats = question.sacrifices, question.retreats
    turn.width, turn.rates_moves, turn.patience = 0, True, 0
    if schedule.asked == _BETTER:
        question.step = _BEAM
    _plan_step(question, turn, schedule.keeps_order)


@inline
def _follow_floor(schedule: Record, sacrifices: int, retreats: int) -> None:
    at_floor = schedule.questions[_AT_FLOOR]
    if at_floor.sacrifices != sacrifices or not schedule.turn.number:
        schedule.nodes_below_floor = 0
        _ask_afresh(at_floor, sacrifices, retreats)
        _ask_afresh(schedule.questions[_AS_SHORT], sacrifices, UNLIMITED)
    elif at_floor.retreats != retreats:
        schedule.nodes_below_floor += at_floor.nodes
        _ask_afresh(at_floor, sacrifices, retreats)


@kernel
def _ask_afresh(question: Record, sacrifices: int, retreats: int) -> None:
    question.sacrifices, question.retreats, question.step = sacrifices, retreats, _FIRST_LOOK
    question.nodes = question.beams = question.cycles = question.repeats_left = 0


@inline
def _choose_question(schedule: Record, best_sacrifices: int, best_retreats: int) -> int:
    at_floor, better = schedule.questions[_AT_FLOOR], schedule.questions[_BETTER]
    if best_sacrifices == NO_LINE:
        return _AT_FLOOR
    lead = at_floor.nodes - _HEAD_START
    # Until some line has the floor's sacrifices, every rise in its retreats may lead nowhere.
    is_behind = _AS_SHORT_DIVISOR * schedule.questions[_AS_SHORT].nodes < lead + schedule.nodes_below_floor
    if best_sacrifices > at_floor.sacrifices and is_behind:
        return _AS_SHORT
    # A better line proves nothing, but it is the answer if a limit comes first.
    better.sacrifices = best_sacrifices if best_retreats else best_sacrifices - 1
    better.retreats = best_retreats - 1 if best_retreats else UNLIMITED
    is_above_floor = better.sacrifices > at_floor.sacrifices or better.retreats > at_floor.retreats
    share = max(lead // _BETTER_DIVISOR, (lead - _LONG_WAIT) // _BETTER_DIVISOR_THEN)
    return _BETTER if is_above_floor and better.nodes + _FIRST_NODES < share else _AT_FLOOR


@inline
def _plan_step(question: Record, turn: Record, keeps_order: bool) -> None:
    is_for_any_win = question.sacrifices == UNLIMITED
    if question.step == _FIRST_LOOK:
        turn.nodes = _FIRST_NODES_FOR_ANY_WIN if is_for_any_win else _FIRST_NODES
        turn.patience, question.step = LEAST_PATIENCE * is_for_any_win, _BEAM
    elif question.step == _BEAM:
        turn.attempt = question.beams
        question.width = _FIRST_WIDTH << min(question.cycles, 30)
        turn.width, turn.nodes = question.width, 32 * question.width
        question.nodes += question.width  # a beam that dies at once is not free, and must not be tried without end
        question.beams += 1
        if _is_last_repeat(question, _BEAMS_IN_ORDER if keeps_order and question.width > _NARROW else 1):
            question.cycles, question.step = question.cycles + 1, _RESTARTS
    elif question.step == _RESTARTS:
        turn.nodes = question.width * (_RESTART_NODES_FOR_ANY_WIN if is_for_any_win else _RESTART_NODES)
        turn.patience, question.step = max(LEAST_PATIENCE, turn.nodes // _MOST_RESTARTS), _LONG_SEARCH
    else:
        # The wider the beams that fail, the likelier it is that there is no win, so this grows faster than they do.
        cycles = min(question.cycles, _MOST_GROWTH_IN_ORDER if keeps_order else 30)
        nodes = (5 * question.width) << (cycles // 2 + 1)
        nodes += nodes // 2 * (cycles & 1)
        # Starting again costs a refutation little, since the table skips what is done. It keeps a search for a win
        # from spending all its time under one bad move.
        starts = max(1, min(nodes // _WORTH_RATING, 1 if keeps_order else _MOST_STARTS))
        turn.nodes, turn.rates_moves = nodes // starts, nodes < _WORTH_RATING
        question.step = _BEAM if _is_last_repeat(question, starts) else _LONG_SEARCH


@inline
def _is_last_repeat(question: Record, repeats: int) -> bool:
    """Counts one turn of a step that is played so many times."""
    question.repeats_left = (question.repeats_left or repeats) - 1
    return bool(question.repeats_left == 0)
