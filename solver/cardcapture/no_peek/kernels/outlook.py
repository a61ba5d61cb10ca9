"""What the next hand will be able to do, counted over every draw. No estimate enters these figures."""

import numpy as np

from cardcapture.game import ROW_SIZE
from cardcapture.jit import inline, kernel, popcount
from cardcapture.no_peek.kernels.holdings import is_mostly_faces
from cardcapture.packed_rules.moves import (
    MAX_MOVES,
    add_sacrifices,
    can_capture,
    is_hopeless,
    is_in_reach,
    list_actions,
    list_discards,
)
from cardcapture.packed_rules.table import (
    Array,
    Record,
    Table,
    after_action,
    after_discard,
    cards_to_draw,
    row_card,
    with_drawn,
)

# The events that are counted. Those below `ROW_SIZE` are that the hand can capture the enemy in that slot of the row.
#: The hand can capture some enemy of the row.
CAPTURES = ROW_SIZE
#: It has an action.
HAS_ACTION = CAPTURES + 1
#: It has an action that gives up no suit.
SURVIVES = HAS_ACTION + 1
#: It can make a sacrifice that gives up no suit. This is counted only in a deck of mostly faces, where it is in doubt.
CAN_SACRIFICE = SURVIVES + 1
EVENTS = CAN_SACRIFICE + 1

#: Each event has a *plan*: the cards `kept` that make it likeliest. That plan has so many `draws`, and `hits` has a row
#: for it, of how many of them bring about each event. The other fields are working memory.
OUTLOOK = np.dtype(
    [
        ("hits", np.int64, (EVENTS, EVENTS)),
        ("draws", np.int64, EVENTS),
        ("kept", np.int64, EVENTS),
        ("tally", np.int64, EVENTS),
        ("discards", np.int64, 16),
        ("actions", np.int64, MAX_MOVES),
    ]
)


@kernel
def look_out(outlook: Record, table: Table, acting: bool, move: int) -> None:
    """Fills the outlook after a move. After an action, each event gets the discard that suits it best.

    The enemy that will be dealt after an action is unknown, so it is left out of the row.
    """
    count, outlook.discards[0] = 1, move
    if acting:
        table = after_action(table, move)
        count = list_discards(table, outlook.discards)
    for index in range(count):
        draws = _tally_draws(outlook, after_discard(table, outlook.discards[index]))
        for event in range(EVENTS):
            if index == 0 or outlook.tally[event] * outlook.draws[event] > outlook.hits[event, event] * draws:
                for other in range(EVENTS):
                    outlook.hits[event, other] = outlook.tally[other]
                outlook.draws[event] = draws
                outlook.kept[event] = table.hand ^ outlook.discards[index]


@inline
def chance_of(outlook: Record, event: int, plan: int) -> float:
    """The chance of an event, under the plan that suits another."""
    return float(outlook.hits[plan, event] / outlook.draws[plan])


@inline
def _tally_draws(outlook: Record, table: Table) -> int:
    """Counts the draws that bring about each event, and returns how many draws there are."""
    for event in range(EVENTS):
        outlook.tally[event] = 0
    draws, wanted, drawn = 0, cards_to_draw(table), table.draw
    # Walks down through the subsets of the draw pile, skipping those that are too large.
    while True:
        while popcount(drawn) > wanted:
            drawn &= drawn - 1
        if popcount(drawn) == wanted:
            draws += 1
            _tally_hand(outlook.tally, with_drawn(table, drawn), outlook.actions)
        if not drawn:
            return draws
        drawn = (drawn - 1) & table.draw


@inline
def _tally_hand(tally: Array, table: Table, actions: Array) -> None:
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        tally[slot] += target != 0 and is_in_reach(table, target)
    captures = survives = can_capture(table)
    other_actions = 0 if captures else list_actions(table, actions)
    for index in range(other_actions):
        survives = survives or not is_hopeless(after_action(table, actions[index]))
    tally[CAPTURES] += captures
    tally[HAS_ACTION] += captures or other_actions > 0
    tally[SURVIVES] += survives
    for index in range(add_sacrifices(table, actions, 0) if is_mostly_faces(table) else 0):
        if not is_hopeless(after_action(table, actions[index])):
            tally[CAN_SACRIFICE] += 1
            break
