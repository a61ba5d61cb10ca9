"""The panel that grades deals: players who go by rules of thumb, as people do, and sometimes slip."""

from cardcapture.game import ENEMIES, ROW_SIZE
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.dealer import play_move, roll, shuffle
from cardcapture.packed_rules.moves import NO_MOVE, is_hopeless, list_actions, reach, suit_start, value_of
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import (
    ALL_CARDS,
    CAPTURE,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    RETREAT,
    SLOT_SHIFT,
    Array,
    Record,
    Table,
    enemies_of,
    load_table,
    row_card,
)

#: The hoarder keeps every suit that the row shows, and clears the row from position 1.
#: The hunter collects one suit, for the biggest enemy that is nearly in reach, and captures the biggest.
#: The gambler keeps only what already captures, and captures with as few cards as possible.
HOARDER, HUNTER, GAMBLER = range(3)
HABITS = 3
_MISJUDGED_CARD = 0.05
_JOKER_WORTH = 12
#: A lost game's penalty is half of this, plus one for each enemy left. So deals that the panel never wins still differ.
WORST_PENALTY = 2 * len(ENEMIES)


@entry
def panel_penalty(dealers: Array, words: Array, seed: int, games_each: int, moves: Array, dice: Array) -> int:
    """The panel's total penalty, when each player tries a new game `games_each` times.

    Their random slips are seeded from its opening table, so a deal always gets the same total.
    """
    start, penalty = load_table(words), 0
    dice[0] = mix(mix(start.row) ^ start.hand ^ mix(start.queue[0]))
    for game in range(HABITS * games_each):
        shuffle(dealers[0], start, seed)
        left = _enemies_left(game % HABITS, dealers[0], start, moves, dice)
        penalty += WORST_PENALTY // 2 + left if left else 0
    return penalty


@inline
def _enemies_left(habit: int, dealer: Record, table: Table, moves: Array, dice: Array) -> int:
    """Plays until the game is over or some face can never be captured, and returns how many enemies are left."""
    acting = False
    while table.row:
        move = habitual_move(habit, table, acting, moves, dice)
        if move == NO_MOVE:
            break
        table, acting = play_move(dealer, table, acting, move), not acting
        if move >> KIND_SHIFT != CAPTURE and is_hopeless(table):
            break
    return popcount(enemies_of(table))


@kernel
def habitual_move(habit: int, table: Table, acting: bool, moves: Array, dice: Array) -> int:
    """The move of the panel's player `habit`, or `NO_MOVE` if there is none. `moves` is working memory."""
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
    """How much the player likes an action. Any capture beats any retreat, and any retreat beats any sacrifice."""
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
