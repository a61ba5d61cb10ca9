"""The strategy page's ten rules, compiled. `game/rule_of_thumb.py` is the readable form, and makes the same moves."""

from cardcapture.game import ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.moves import (
    ACE,
    FIRST_FACE_RANK,
    NO_MOVE,
    add_captures,
    add_retreats,
    add_sacrifices,
    is_least_capture,
    reach,
    suit_start,
    value_of,
)
from cardcapture.packed_rules.table import (
    ALL_CARDS,
    CAPTURE,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    SLOT_SHIFT,
    SUIT_SIZE,
    Array,
    Table,
    action_parts,
    enemies_of,
    row_card,
)

#: In place of a rule's number, where there was no choice.
NO_RULE = 0
_KEEP_JOKERS, _KEEP_SUITS, _KEEP_NUMBERS, _LAST_RULE = 1, 2, 3, 10
#: An action's faults are a byte for each of rules 4 to 10, with rule 4 in the highest. So the least number is the best.
_RULE_BITS = 8
_WORST = 1 << 62
_JOKER_VALUE = ACE + 1


@kernel
def obvious_move(table: Table, acting: bool, moves: Array) -> tuple[int, int]:
    """The ten rules' move, or `NO_MOVE`, and the number of the rule that decided it, or `NO_RULE`.

    `moves` is working memory for `MAX_MOVES` words.
    """
    return _action(table, moves) if acting else _discard(table)


@inline
def _discard(table: Table) -> tuple[int, int]:
    """The deciding rule is the last that keeps another card. If none is kept, it is that no suit can capture."""
    within_reach, wanted = table.hand | table.draw, 0
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        if target and _strength(table, within_reach, suit_start(target)) >= value_of(target):
            wanted |= ONE_SUIT << suit_start(target)
    jokers, suits = table.hand & JOKERS, table.hand & wanted
    numbers = 0 if table.enemy | table.buried else table.hand & ~(FACES | JOKERS | wanted)
    cards = table.hand ^ (jokers | suits | numbers)
    if not table.hand:
        return cards, NO_RULE
    if numbers:
        return cards, _KEEP_NUMBERS
    return cards, _KEEP_JOKERS if jokers and not suits else _KEEP_SUITS


@inline
def _action(table: Table, moves: Array) -> tuple[int, int]:
    """The deciding rule is the last that rules out an action. Overpaid captures are no rivals for this."""
    count = add_sacrifices(table, moves, add_retreats(table, moves, add_captures(table, moves, 0)))
    chosen, least, runner_up = NO_MOVE, _WORST, _WORST
    for action in moves[:count]:
        is_capture = action >> KIND_SHIFT == CAPTURE
        if is_capture and not is_least_capture(table, action):
            continue
        faults = _faults(table, action)
        if faults < least:
            chosen, least, runner_up = action, faults, least
        elif faults > least:
            runner_up = min(runner_up, faults)
        elif _is_listed_before(action, chosen):
            chosen = action
        # Captures come first, and rule 4 puts every other action behind them.
        if not is_capture and chosen >> KIND_SHIFT == CAPTURE:
            break
    if count < 2:
        return chosen, NO_RULE
    if runner_up == _WORST:
        return chosen, _LAST_RULE
    return chosen, _LAST_RULE - highest_bit(least ^ runner_up) // _RULE_BITS


@inline
def _faults(table: Table, action: int) -> int:
    """How badly the action goes against each rule."""
    kind, slot, cards = action_parts(action)
    given_up = 0 if kind == CAPTURE else cards
    harm, faces, thin_suits = _cost_to_suits(table, given_up) if given_up else (0, 0, 0)
    faults = 0
    for fault in (
        int(kind != CAPTURE),
        harm,
        popcount(given_up & JOKERS),
        ACE - value_of(row_card(table.row, slot)),
        faces,
        thin_suits,
        _total_value(cards),
    ):
        faults = (faults << _RULE_BITS) | fault
    return faults


@inline
def _cost_to_suits(table: Table, given_up: int) -> tuple[int, int, int]:
    """The faults under rules 5, 8 and 9, which concern only the suits that have faces left."""
    owned, enemies = table.hand | table.draw | table.discard, enemies_of(table)
    harm = faces = thin_suits = 0
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        theirs = (enemies >> start) & ONE_SUIT
        if theirs >> FIRST_FACE_RANK:
            before, paid = (owned >> start) & ONE_SUIT, (given_up >> start) & ONE_SUIT
            after = before ^ paid
            harm += 3 * (_strength(table, owned ^ given_up, start) < value_of(lowest_bit(theirs)))
            harm += highest_bit(after) != highest_bit(before)
            faces += popcount(paid) * popcount(theirs >> FIRST_FACE_RANK)
            thin_suits += paid != 0 and popcount(after) < 2
    return harm, faces, thin_suits


@inline
def _strength(table: Table, cards: int, start: int) -> int:
    """What the best four of these cards make in the suit that starts at this card number."""
    return reach(table.rules, popcount(cards & JOKERS), (cards >> start) & ONE_SUIT)


@inline
def _total_value(cards: int) -> int:
    total = _JOKER_VALUE * popcount(cards & JOKERS)
    cards &= ~JOKERS
    while cards:
        total += value_of(lowest_bit(cards))
        cards &= cards - 1
    return total


@inline
def _is_listed_before(action: int, other: int) -> bool:
    """The order of `View.moves`: by kind, by position, by the number of cards, and then by the lowest card."""
    if action >> SLOT_SHIFT != other >> SLOT_SHIFT:
        return action < other
    if popcount(action & ALL_CARDS) != popcount(other & ALL_CARDS):
        return popcount(action & ALL_CARDS) < popcount(other & ALL_CARDS)
    differing = action ^ other
    return (action & differing & -differing) != 0
