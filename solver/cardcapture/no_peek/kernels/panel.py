"""The panel that grades deals: players who go by rules of thumb, as people do, and sometimes slip."""

from cardcapture.game import ENEMIES, ROW_SIZE
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.dealer import mark_of, play_move, rewind, roll, set_up, shuffle
from cardcapture.packed_rules.moves import (
    NO_MOVE,
    add_captures,
    add_retreats,
    add_sacrifices,
    is_hopeless,
    is_least_capture,
    may_retreat,
    reach,
    suit_start,
    value_of,
    ways,
)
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
    row_mask,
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
OUT_OF_BAND = -1


@entry
def panel_penalty(dealers: Array, words: Array, seed: int, games_each: int, moves: Array, dice: Array) -> int:
    """The panel's total penalty, when each player tries a new game `games_each` times."""
    start, games = load_table(words), HABITS * games_each
    shuffle(dealers[0], start, seed)
    return _penalty(dealers[0], start, games, (0, games * WORST_PENALTY), moves, dice)


@entry
def panel_penalties(
    dealers: Array, rules: int, seeds: Array, games: int, band: tuple[int, int], moves: Array, dice: Array
) -> None:
    """Replaces each seed by its deal's penalty, or by `OUT_OF_BAND` as soon as that is sure to lie outside the band."""
    for index in range(len(seeds)):
        seeds[index] = _penalty(dealers[0], set_up(dealers[0], seeds[index], rules), games, band, moves, dice)


@inline
def load_dice(dice: Array, start: Table) -> None:
    """The players' slips are seeded from the opening table, so a deal always goes the same way."""
    dice[0] = mix(mix(start.row) ^ start.hand ^ mix(start.queue[0]))


@kernel
def _penalty(dealer: Record, start: Table, games: int, band: tuple[int, int], moves: Array, dice: Array) -> int:
    least, most = band
    beginning, penalty = mark_of(dealer), 0
    load_dice(dice, start)
    for game in range(games):
        if penalty > most or penalty + (games - game) * WORST_PENALTY < least:
            return OUT_OF_BAND
        rewind(dealer, beginning)
        left = _enemies_left(game % HABITS, dealer, start, moves, dice)
        penalty += WORST_PENALTY // 2 + left if left else 0
    return penalty


@inline
def _enemies_left(habit: int, dealer: Record, table: Table, moves: Array, dice: Array) -> int:
    """Plays until the game is over or some face can never be captured, and returns how many enemies are left."""
    while table.row:
        table = play_move(dealer, table, False, _discard(habit, table, dice))
        action = _action(habit, table, moves, dice)
        if action == NO_MOVE:
            break
        table = play_move(dealer, table, True, action)
        if action >> KIND_SHIFT != CAPTURE and is_hopeless(table):
            break
    return popcount(enemies_of(table))


@kernel
def habitual_move(habit: int, table: Table, acting: bool, moves: Array, dice: Array) -> int:
    """The move of the panel's player `habit`, or `NO_MOVE` if there is none. `moves` is working memory."""
    return _action(habit, table, moves, dice) if acting else _discard(habit, table, dice)


@inline
def _action(habit: int, table: Table, moves: Array, dice: Array) -> int:
    """Any capture beats any retreat, and any retreat beats any sacrifice. So only one kind is listed."""
    spare = popcount(table.hand & ~FACES)
    retreats, sacrifices = spare * may_retreat(table), ways(spare, 2) * popcount(row_mask(table.row))
    count, passed_over = add_captures(table, moves, 0), retreats + sacrifices
    if not count:
        count, passed_over = add_retreats(table, moves, 0), sacrifices
    if not count:
        count, passed_over = add_sacrifices(table, moves, 0), 0
    chosen, best = NO_MOVE, -1e9
    for index in range(count):
        if moves[index] >> KIND_SHIFT != CAPTURE or is_least_capture(table, moves[index]):
            appeal = _appeal(habit, table, moves[index]) + 3 * roll(dice)
            if appeal > best:
                chosen, best = moves[index], appeal
    # Those passed over use up their rolls too, which published grades depend on.
    dice[0] += passed_over
    return chosen


@inline
def _discard(habit: int, table: Table, dice: Array) -> int:
    """The processor cannot predict which cards are held, so this multiplies where it could branch."""
    wanted, best = 0, -1e9
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        held = table.hand & (ONE_SUIT << suit_start(target)) * (target != 0)
        attack = reach(table.rules, popcount(table.hand & JOKERS), held >> suit_start(target))
        shortfall = max(value_of(target) - attack, 0)
        if habit != HUNTER:
            wanted |= held * ((habit == HOARDER) | (shortfall == 0))
        elif held:
            promise = 0.3 * value_of(target) - shortfall + roll(dice)
            if promise > best:
                wanted, best = held, promise
    cards, rest = table.hand & ~wanted & ~JOKERS, table.hand
    while rest:
        cards ^= (rest & -rest) * (roll(dice) < _MISJUDGED_CARD)
        rest &= rest - 1
    return cards


@inline
def _appeal(habit: int, table: Table, action: int) -> float:
    """How much the player likes an action, against others of its kind."""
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
