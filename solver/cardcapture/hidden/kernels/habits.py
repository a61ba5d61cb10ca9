"""Players who go by rules of thumb, as people do, and sometimes slip."""

from cardcapture.engine.dealer import MAX_DECISIONS, play_move, roll, set_up
from cardcapture.engine.moves import NO_MOVE, list_actions, reach, suit_start, value_of
from cardcapture.engine.table import (
    ALL_CARDS,
    CAPTURE,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    RETREAT,
    SLOT_SHIFT,
    Array,
    Table,
    row_card,
)
from cardcapture.game import ROW_SIZE
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.jit.shuffle import mix

#: The hoarder keeps every suit that the row shows, and clears the row from position 1.
#: The hunter collects one suit, for the biggest enemy that is nearly in reach, and captures the biggest.
#: The gambler keeps only what already captures, and captures with as few cards as possible.
HOARDER, HUNTER, GAMBLER = range(3)
HABITS = 3
_MISJUDGED_CARD = 0.05
_JOKER_WORTH = 12


@entry
def count_losses(dealers: Array, rules: int, seed: int, games_each: int, moves: Array, dice: Array) -> int:
    """How often the players lose a deal, of `games_each` tries each. Their slips too follow from the seed."""
    dice[0], losses = mix(seed), 0
    for game in range(HABITS * games_each):
        table = set_up(dealers[0], seed, rules)
        for decision in range(MAX_DECISIONS):
            acting = decision % 2 == 1
            move = habitual_move(game % HABITS, table, acting, moves, dice)
            if move == NO_MOVE or table.row == 0:
                break
            table = play_move(dealers[0], table, acting, move)
        losses += table.row != 0
    return losses


@kernel
def habitual_move(habit: int, table: Table, acting: bool, moves: Array, dice: Array) -> int:
    """`NO_MOVE` if there is none. `moves` is scratch space."""
    if not acting:
        return _discard(habit, table, dice)
    chosen, best = NO_MOVE, -1e9
    for index in range(list_actions(table, moves)):
        appeal = _appeal(habit, table, moves[index]) + 3 * roll(dice)
        if appeal > best:
            chosen, best = moves[index], appeal
    return chosen


@inline
def _discard(habit: int, table: Table, dice: Array) -> int:
    wanted, best = 0, -1e9
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        suit = ONE_SUIT << suit_start(target)
        if not target or not table.hand & suit:
            continue
        attack = reach(table.rules, popcount(table.hand & JOKERS), (table.hand & suit) >> suit_start(target))
        shortfall = max(value_of(target) - attack, 0)
        if habit == HUNTER:
            promise = 0.3 * value_of(target) - shortfall + roll(dice)
            if promise > best:
                wanted, best = suit, promise
        elif habit == HOARDER or shortfall == 0:
            wanted |= suit
    cards, rest = table.hand & ~wanted & ~JOKERS, table.hand
    while rest:
        if roll(dice) < _MISJUDGED_CARD:
            cards ^= rest & -rest
        rest &= rest - 1
    return cards


@inline
def _appeal(habit: int, table: Table, action: int) -> float:
    """Any capture beats any retreat, and any retreat beats any sacrifice."""
    cards, slot, kind = action & ALL_CARDS, action >> SLOT_SHIFT & 3, action >> KIND_SHIFT
    target = row_card(table.row, slot)
    if kind == CAPTURE:
        if habit == HOARDER:
            return 200.0 - 2 * slot + 8 * (FACES >> target & 1)
        return 200.0 + value_of(target) - (4 * popcount(cards) if habit == GAMBLER else 0)
    cost = _JOKER_WORTH * popcount(cards & JOKERS)
    cards &= ~JOKERS
    while cards:
        cost += value_of(lowest_bit(cards))
        cards &= cards - 1
    return 100.0 - 2 * cost if kind == RETREAT else value_of(target) - 2.0 * (cost + slot)
