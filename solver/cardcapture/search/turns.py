"""Playing a turn of the schedule. The searches have one entry, so that the code they share is compiled once."""

from cardcapture.jit import entry, inline
from cardcapture.packed_rules.rules import NO_RETREAT
from cardcapture.packed_rules.table import Array, Record
from cardcapture.search.beam import Beam, begin_beam, search_beam
from cardcapture.search.dfs import search_depth_first
from cardcapture.search.evaluate import weigh_coming_enemies
from cardcapture.search.layout import GAVE_UP, PAUSED, WON, Work
from cardcapture.search.lines import write_line

_NOISE = 40


@entry
def play_turn(works: Array, schedules: Array, table: Array, beam: Beam, nodes: int) -> int:
    """Begins or goes on with the schedule's turn, for at most so many nodes. A dive has loaded the game.

    `REFUTED` proves that no win is within the turn's budget. After `WON`, the line is in `work.line`.
    """
    work, turn = works[0], schedules[0].turn
    if work.turn != turn.number:
        _begin(work, turn, beam)
    if turn.width:
        status = search_beam(work, beam, work.nodes + nodes)
    else:
        status = search_depth_first(work, table, min(work.nodes + nodes, work.turn_end))
        status = GAVE_UP if status == PAUSED and work.nodes >= work.turn_end else status
    if status == WON:
        write_line(work, work.line)
    return status


@inline
def _begin(work: Work, turn: Record, beam: Beam) -> None:
    """Each thread gets a move order of its own."""
    weigh_coming_enemies(work)
    work.turn, work.turn_end, work.random = turn.number, work.nodes + turn.nodes, (turn.number << 16) | work.thread
    work.rates_moves, work.patience = turn.rates_moves, turn.patience
    work.noise = _NOISE if work.thread else 1 - turn.rates_moves
    work.sacrifices[0], work.retreats[0] = turn.sacrifices, 0 if work.rules & NO_RETREAT else turn.retreats
    work.depth = work.next_restart = 0
    if turn.width:
        begin_beam(work, beam, turn.width, turn.attempt + 2 * work.thread)
        if beam.progress[0].width < turn.width:  # it can grow no wider, and would otherwise repeat an earlier attempt
            work.noise = _NOISE
