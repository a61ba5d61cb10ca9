"""What one move ("ours") gains over another ("theirs"), as facts that a player can check against the cards.

Each fact in our move's favour is offered with a weight, which says roughly how much such a gain matters: 1 is the
difference between a sure capture and none. The weights only choose which facts to give, and change no figure.
"""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import entry, highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.no_peek.kernels import outlook
from cardcapture.no_peek.kernels.outlook import OUTLOOK, look_out
from cardcapture.packed_rules.moves import ACE, list_discards, some_face_is_out_of_reach, suit_start, value_of
from cardcapture.packed_rules.rules import NO_RETREAT
from cardcapture.packed_rules.table import (
    ALL_ENEMIES,
    CAPTURE,
    FACES,
    JOKERS,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SUIT_SIZE,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    action_parts,
    after_action,
    enemies_of,
    load_table,
    row_card,
    row_mask,
)
from cardcapture.result_types import gains

NO_GAIN = -1
_DECISIVE = 100.0
#: A second fact is given if it has this share of the first one's weight.
_WORTH_ADDING = 0.6
#: Weights that differ by less are equal but for rounding, which differs between machines.
_ROUNDING = 1e-9
#: Weeding out weak cards counts as a gain only with at least this many enemies left, since it takes time to pay.
_LONG_WAY_TO_GO = 12
_STARTERS = ~ALL_ENEMIES & ~JOKERS

#: An `answers.gains.Gain`. `enemy` is a card's number, or 0 for none, and `cards` is a mask.
_GAIN = np.dtype(
    [("weight", np.float64), ("enemy", np.int64), ("cards", np.int64), ("ours", np.int64, 2), ("theirs", np.int64, 2)]
)
#: The caller sets the first four fields of a zeroed record. `chosen` has the kinds of the `gains` to give, or
#: `NO_GAIN`. At a discard phase, each of the `discards` gets its chance of a capture.
COMPARISON = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("acting", np.int64),
        ("ours", np.int64),
        ("theirs", np.int64),
        ("chosen", np.int64, 2),
        ("gains", _GAIN, gains.KINDS),
        ("discards", np.int64, 2**HAND_SIZE),
        ("capture_chances", np.float64, 2**HAND_SIZE),
        ("outlooks", OUTLOOK, 2),
    ]
)


@entry
def compare_moves(comparisons: Array) -> None:
    """Fills a `COMPARISON`. Their move may be one that loses a face, as the last of a real game can."""
    comparison = comparisons[0]
    table, acting, found = load_table(comparison.table), comparison.acting != 0, comparison.gains
    ours, theirs = comparison.outlooks[0], comparison.outlooks[1]
    for index in range(0 if acting else list_discards(table, comparison.discards)):
        look_out(ours, table, acting, comparison.discards[index])
        comparison.capture_chances[index] = ours.hits[outlook.CAPTURES] / ours.cases[outlook.CAPTURES]
    look_out(ours, table, acting, comparison.ours)
    look_out(theirs, table, acting, comparison.theirs)
    our_table = their_table = table
    if acting:
        our_table, their_table = after_action(table, comparison.ours), after_action(table, comparison.theirs)
        _compare_actions(found, table, comparison.ours, comparison.theirs)
        _compare_suits(found, our_table, their_table)
        _compare_tables(found, our_table, their_table)
    else:
        _compare_draws(found, table, comparison.ours, comparison.theirs)
    _compare_next_hands(comparison, our_table, their_table)
    _compare_cards_held(found, our_table, table.hand & ~comparison.ours, table.hand & ~comparison.theirs)
    _choose(comparison)


@inline
def _compare_next_hands(comparison: Record, ours: Table, theirs: Table) -> None:
    # After an action, the enemy still to be dealt may change everything, so the next hand counts for less.
    scale = 0.5 if comparison.acting and ours.enemy else 1.0
    _offer_chance(comparison, gains.HAS_ACTION, outlook.HAS_ACTION, outlook.HAS_ACTION, 12.1, 0)
    _offer_chance(comparison, gains.SURVIVES, outlook.SURVIVES, outlook.SURVIVES, 12.0, 0)
    gain = _offer_chance(comparison, gains.CAPTURES, outlook.CAPTURES, outlook.CAPTURES, scale, 0)
    worth = (0.5 if _is_mostly_faces(ours) else 0.1) * scale
    _offer_chance(comparison, gains.CAN_SACRIFICE, outlook.CAN_SACRIFICE, outlook.CAN_SACRIFICE, worth, 0)
    worth = 0.0 if comparison.acting else 0.6
    _offer_chance(comparison, gains.MEETS_NEWCOMER, outlook.MEETS_NEWCOMER, outlook.MEETS_NEWCOMER, worth, 0)
    # A better chance against one enemy is worth less where the chance against the whole row is worse.
    scale *= 1 + min(gain, 0.0)
    for our_slot in range(ROW_SIZE):
        for their_slot in range(ROW_SIZE):
            enemy = row_card(ours.row, our_slot)
            if enemy and enemy == row_card(theirs.row, their_slot):
                worth = (0.9 if FACES >> enemy & 1 else 0.4) * scale
                _offer_chance(comparison, gains.CAPTURES_ENEMY, our_slot, their_slot, worth, enemy)


@kernel
def _offer_chance(comparison: Record, kind: int, our_event: int, their_event: int, worth: float, enemy: int) -> float:
    """Offers the fact that an event is more likely after our move, and returns by how much.

    `worth` is the weight that the fact would have if it took the chance from 0 to 1.
    """
    ours, theirs, found = comparison.outlooks[0], comparison.outlooks[1], comparison.gains[kind]
    hits, cases = ours.hits[our_event], ours.cases[our_event]
    their_hits, their_cases = theirs.hits[their_event], theirs.cases[their_event]
    gain: float = (hits * their_cases - their_hits * cases) / (cases * their_cases)
    # A draw that leaves no way on is a lost game, so even a few such draws matter. Other small gains are left unsaid.
    weight = worth * gain + 0.3 * (gain > 0) if kind <= gains.SURVIVES else worth * gain * (gain > 0.025)
    if _offer(found, weight, enemy, ours.kept[our_event], hits, their_hits):
        found.ours[1], found.theirs[1] = cases, their_cases
    return gain


@inline
def _compare_actions(found: Array, table: Table, ours: int, theirs: int) -> None:
    (kind, slot, cards), (their_kind, their_slot, their_cards) = action_parts(ours), action_parts(theirs)
    target, their_target = row_card(table.row, slot), row_card(table.row, their_slot)
    lost, their_lost = cards * (kind != CAPTURE), their_cards * (their_kind != CAPTURE)
    faces_lost = FACES & (their_lost | (their_kind == RETREAT) << their_target)
    _offer(found[gains.SAVES_FACE], _DECISIVE * (faces_lost != 0), 0, faces_lost, 0, 0)
    _offer(found[gains.SAVES_JOKER], 0.8 * (popcount(their_lost & JOKERS) - popcount(lost & JOKERS)), 0, 0, 0, 0)
    saved = their_lost & ~lost & _live_suits(table)
    _offer(found[gains.SAVES_CARDS], (0.2 if saved & ALL_ENEMIES else 0.06) * (saved != 0), 0, saved, 0, 0)
    _offer(found[gains.SAVES_ROUND], 0.4 * (their_kind == SACRIFICE != kind), 0, 0, popcount(lost), 2)
    is_face, has_taken_face = FACES >> target & 1, their_kind == CAPTURE and FACES >> their_target & 1
    if kind == CAPTURE:
        _offer(found[gains.TAKES_FACE], 0.45 * (is_face and not has_taken_face), target, 0, 0, 0)
        is_higher = their_kind == CAPTURE and value_of(target) > value_of(their_target)
        _offer(found[gains.TAKES_HIGHER], 0.1 * is_higher, target, 1 << their_target, 0, 0)
    elif kind == SACRIFICE and is_face and target != their_target and table.enemy | table.buried:
        total, their_total = _total(_owned(table) & _suit_of(target)), _total(_owned(table) & _suit_of(their_target))
        weight = 0.35 if total < ACE else 0.12
        if their_kind != SACRIFICE or not FACES >> their_target & 1:
            _offer(found[gains.BURIES_FACE], weight, target, 0, popcount(table.enemy | table.buried), 0)
        elif total < their_total:
            _offer(found[gains.BURIES_HARDER_FACE], weight, target, 1 << their_target, total, their_total)


@inline
def _compare_suits(found: Array, ours: Table, theirs: Table) -> None:
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        faces, their_enemies = enemies_of(ours) & FACES & suit, enemies_of(theirs) & suit
        if some_face_is_out_of_reach(theirs.rules, _owned(theirs), their_enemies):
            is_saved = not some_face_is_out_of_reach(ours.rules, _owned(ours), enemies_of(ours))
            _offer(found[gains.SAVES_SUIT], 0.5 * _DECISIVE * is_saved, highest_bit(their_enemies), 0, 0, 0)
        elif faces:
            # Once a suit can take an ace, more strength matters little.
            total, their_total = _total(_owned(ours) & suit), _total(_owned(theirs) & suit)
            weight = 1.5 * (1 - their_total / max(min(total, ACE), 1)) * (total > their_total)
            _offer(found[gains.STRENGTHENS_SUIT], weight, lowest_bit(faces), faces, total, their_total)


@inline
def _compare_tables(found: Array, ours: Table, theirs: Table) -> None:
    _offer(found[gains.WINS], 2 * _DECISIVE * (ours.row == 0), 0, 0, 0, 0)
    front, their_front = row_card(ours.row, 0), row_card(theirs.row, 0)
    allows_retreat = FACES >> their_front & 1 and not FACES >> front & 1 and not ours.rules & NO_RETREAT
    _offer(found[gains.ALLOWS_RETREAT], 0.3 * allows_retreat, their_front, 0, 0, 0)
    starters, their_starters = _owned(ours) & _STARTERS, _owned(theirs) & _STARTERS
    count, their_count = popcount(starters), popcount(their_starters)
    weight = 0.2 * (count < their_count and popcount(enemies_of(ours)) >= _LONG_WAY_TO_GO)
    _offer(found[gains.SHEDS_STARTERS], weight, 0, their_starters & ~starters, count, their_count)
    count, their_count = popcount(_owned(ours)), popcount(_owned(theirs))
    _offer(found[gains.THINS_DECK], 0.025 * (their_count - count), 0, 0, count, their_count)
    count, their_count = popcount(_owned(ours) & ~FACES), popcount(_owned(theirs) & ~FACES)
    weight = (1.2 / count if _is_mostly_faces(ours) else 0.02) if count > their_count else 0.0
    _offer(found[gains.OWNS_PAYERS], weight, 0, 0, count, their_count)


@inline
def _compare_draws(found: Array, table: Table, ours: int, theirs: int) -> None:
    """Drawing more is a gain if it brings on a reshuffle that returns a card which the row calls for."""
    wanted = JOKERS
    for slot in range(popcount(row_mask(table.row))):
        wanted |= _suit_of(row_card(table.row, slot)) & ALL_ENEMIES
    drawn, their_drawn = HAND_SIZE - popcount(table.hand ^ ours), HAND_SIZE - popcount(table.hand ^ theirs)
    if drawn > their_drawn and table.discard & wanted and popcount(table.draw) >= their_drawn:
        weight = 0.05 if popcount(table.draw) < drawn + HAND_SIZE else 0.01
        _offer(found[gains.DRAWS_MORE], weight, 0, 1 << _best(table.discard & wanted), drawn, their_drawn)


@inline
def _compare_cards_held(found: Array, table: Table, ours: int, theirs: int) -> None:
    """Here `ours` and `theirs` are the cards that each move leaves in the hand."""
    _offer(found[gains.HOLDS_JOKER], 0.15 * (popcount(ours & JOKERS) > popcount(theirs & JOKERS)), 0, 0, 0, 0)
    held = ours & ~theirs
    strong = held & ALL_ENEMIES & _live_suits(table)
    if strong:
        card = _best(strong)
        _offer(found[gains.HOLDS_CARD], 0.04, 0, 1 << card, popcount(enemies_of(table) & _suit_of(card)), 0)
    _offer(found[gains.HOLDS_PAYER], 0.03 * (held & ~FACES & ~JOKERS != 0), 0, held & ~FACES & ~JOKERS, 0, 0)


@kernel
def _offer(gain: Record, weight: float, enemy: int, cards: int, ours: int, theirs: int) -> bool:
    """Keeps a fact if it outweighs the one of its kind that is kept, and returns whether it did."""
    if weight <= gain.weight + _ROUNDING:
        return False
    gain.weight, gain.enemy, gain.cards, gain.ours[0], gain.theirs[0] = weight, enemy, cards, ours, theirs
    return True


@inline
def _choose(comparison: Record) -> None:
    """Sets `chosen` to the fact with the most weight, and to the best of another sort if that is worth adding."""
    first, least = NO_GAIN, 0.0
    for place in range(2):
        best = NO_GAIN
        for kind in range(gains.KINDS):
            repeats = first != NO_GAIN and _sort_of(kind) == _sort_of(first)
            if not repeats and comparison.gains[kind].weight > least + _ROUNDING:
                best, least = kind, comparison.gains[kind].weight
        comparison.chosen[place], first, least = best, best, least * _WORTH_ADDING


@inline
def _sort_of(kind: int) -> int:
    """Groups the kinds that would say much the same: all chances for the next hand, and all facts about held cards."""
    return min(max(kind, gains.LAST_CHANCE), gains.FIRST_HELD)


@inline
def _is_mostly_faces(table: Table) -> bool:
    return 2 * popcount(_owned(table) & FACES) > popcount(_owned(table))


@kernel
def _live_suits(table: Table) -> int:
    """Every card of each suit that has enemies left."""
    cards, enemies = 0, enemies_of(table)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        if enemies & (ONE_SUIT << start):
            cards |= ONE_SUIT << start
    return cards


@kernel
def _total(cards: int) -> int:
    total = 0
    while cards:
        total, cards = total + value_of(lowest_bit(cards)), cards & (cards - 1)
    return total


@kernel
def _best(cards: int) -> int:
    """A joker if there is one, and otherwise a card of the highest value."""
    best = highest_bit(cards)
    while cards and not JOKERS >> best & 1:
        best = lowest_bit(cards) if value_of(lowest_bit(cards)) > value_of(best) else best
        cards &= cards - 1
    return best


@inline
def _suit_of(card: int) -> int:
    return ONE_SUIT << suit_start(card)


@inline
def _owned(table: Table) -> int:
    return table.hand | table.draw | table.discard
