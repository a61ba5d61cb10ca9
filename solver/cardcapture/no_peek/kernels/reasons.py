"""What one move ("ours") gains over another ("theirs"), as facts that a player can check against the cards.

Each fact in our move's favour is offered with a weight, which says roughly how much such a gain matters: 1 is the
difference between a sure capture and none. The weights only choose which facts to give, and change no figure.
A fact is not offered where what it suggests is false, or is as true of their move.
"""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.game.cards import LOWEST_FACE
from cardcapture.jit import entry, highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.no_peek.kernels import outlook
from cardcapture.no_peek.kernels.alike import idle_suits
from cardcapture.no_peek.kernels.holdings import (
    best_card,
    best_pair,
    is_mostly_faces,
    owned_at,
    spare_cards,
    suit_of,
    tops_of,
    total_of,
)
from cardcapture.no_peek.kernels.outlook import OUTLOOK, chance_of, look_out
from cardcapture.packed_rules.moves import ACE, is_hopeless, some_face_is_out_of_reach, value_of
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
from cardcapture.result_types.odds import LEAST_GAIN

NO_GAIN = -1
_DECISIVE = 100.0
#: A second fact is given if it has this share of the first one's weight.
_WORTH_ADDING = 0.6
#: Weights that differ by less are equal but for rounding.
_ROUNDING = 1e-9
#: The least changes worth telling: in the risk of being stuck, which loses the game, and in a capture's chance.
_LEAST_RISK, _LEAST_CHANCE = 0.0011, 0.05
#: A suit whose cards add up to this much has strength to spare, so a few points more or less are no reason.
_AMPLE = ACE + 6
#: One suit is weaker than another only by this many points.
_CLEARLY_WEAKER = 3
#: Weeding out weak cards counts as a gain only with at least this many enemies left, since it takes time to pay.
_LONG_WAY_TO_GO = 12
#: With this many cards to spare, one more is no reason.
_PLENTY_TO_SPARE = 8
_STARTERS = ~ALL_ENEMIES & ~JOKERS

#: A `gains.Gain`. `enemy` is a card's number, or 0 for none, and `cards` is a mask.
_GAIN = np.dtype(
    [
        ("kind", np.int64),
        ("weight", np.float64),
        ("plan", np.int64),  # of a chance: the event whose plan it needs
        ("enemy", np.int64),
        ("cards", np.int64),
        ("ours", np.int64, 2),
        ("theirs", np.int64, 2),
    ]
)
#: The caller sets the first five fields of a zeroed record. `chosen` has two gains and a price, or `NO_GAIN` for each.
COMPARISON = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("acting", np.int64),
        ("ours", np.int64),
        ("theirs", np.int64),
        ("lead", np.float64),
        ("chosen", _GAIN, 3),
        ("gains", _GAIN, gains.KINDS),
        ("outlooks", OUTLOOK, 2),
    ]
)


@entry
def compare_moves(comparisons: Array) -> None:
    """Fills a `COMPARISON`. Their move may be one that loses a face, as the last of a real game can."""
    comparison = comparisons[0]
    table, acting, found = load_table(comparison.table), comparison.acting != 0, comparison.gains
    ours, theirs = comparison.ours, comparison.theirs
    look_out(comparison.outlooks[0], table, acting, ours)
    look_out(comparison.outlooks[1], table, acting, theirs)
    our_table = their_table = table
    if acting:
        our_table, their_table = after_action(table, ours), after_action(table, theirs)
        _compare_payments(found, table, ours, theirs)
        _compare_targets(found, table, ours, theirs)
        _compare_suits(found, our_table, their_table)
        _compare_tables(found, our_table, their_table)
    else:
        _compare_cards_held(comparison, table, table.hand ^ ours, table.hand ^ theirs)
        _compare_draws(found, table, ours, theirs)
    _compare_next_hands(comparison, our_table, their_table)
    _choose(comparison)
    _name_the_price(comparison)


@inline
def _compare_next_hands(comparison: Record, ours: Table, theirs: Table) -> None:
    safety = _gain_in(comparison, outlook.SURVIVES, outlook.SURVIVES)
    # Having no action is the plainer thing to say, where it is the whole of the risk.
    kind = gains.HAS_ACTION
    for seen in comparison.outlooks:
        if chance_of(seen, outlook.HAS_ACTION, outlook.HAS_ACTION) > chance_of(
            seen, outlook.SURVIVES, outlook.SURVIVES
        ):
            kind = gains.SURVIVES
    if safety > _LEAST_RISK:
        _offer_chance(comparison, kind, outlook.SURVIVES, outlook.SURVIVES, 12 + 0.3 / safety, 0)
    # After an action, the enemy still to be dealt may change everything, so the next hand counts for less.
    scale = 0.5 if comparison.acting and ours.enemy else 1.0
    _offer_chance(comparison, gains.CAPTURES, outlook.CAPTURES, outlook.CAPTURES, scale, 0)
    if is_mostly_faces(ours) and is_mostly_faces(theirs):
        _offer_chance(comparison, gains.CAN_SACRIFICE, outlook.CAN_SACRIFICE, outlook.CAN_SACRIFICE, 0.5 * scale, 0)
    # A better chance against one enemy is worth less where the chance against the whole row is worse.
    scale *= 1 + min(_gain_in(comparison, outlook.CAPTURES, outlook.CAPTURES), 0.0)
    for our_slot in range(ROW_SIZE):
        for their_slot in range(ROW_SIZE):
            enemy = row_card(ours.row, our_slot)
            if enemy and enemy == row_card(theirs.row, their_slot):
                worth = (0.9 if FACES >> enemy & 1 else 0.4) * scale
                _offer_chance(comparison, gains.CAPTURES_ENEMY, our_slot, their_slot, worth, enemy)


@kernel
def _offer_chance(comparison: Record, kind: int, event: int, their_event: int, worth: float, enemy: int) -> None:
    """Offers the fact that an event is likelier after our move. `worth` is the weight of a rise from 0 to 1."""
    ours, theirs = comparison.outlooks[0], comparison.outlooks[1]
    gain = chance_of(ours, event, event) - chance_of(theirs, their_event, their_event)
    is_telling = gain > _LEAST_CHANCE or kind <= gains.SURVIVES
    # After an action the plan is our own suggestion, so one that courts a loss is a last resort.
    if comparison.acting and _gain_in(comparison, outlook.SURVIVES, event) < -_LEAST_RISK:
        worth *= 0.1
    if is_telling and _offer(comparison.gains[kind], worth * gain, enemy, 0, 0, 0):
        _state_chance(comparison, comparison.gains[kind], event, event, their_event)


@inline
def _name_the_price(comparison: Record) -> None:
    """Wherever a reason is about the next hand, what that hand does less often must be said too."""
    price, plan, is_about_hand = comparison.chosen[2], outlook.CAPTURES, not comparison.acting
    price.kind = NO_GAIN
    for gain in comparison.chosen[:2]:
        if NO_GAIN < gain.kind <= gains.LAST_CHANCE:
            plan, is_about_hand = gain.plan, True
    if not is_about_hand or comparison.lead < LEAST_GAIN:
        return
    if _gain_in(comparison, outlook.SURVIVES, plan) < -_LEAST_RISK:
        price.kind = gains.SURVIVES
        _state_chance(comparison, price, outlook.SURVIVES, plan, outlook.SURVIVES)
    elif _gain_in(comparison, outlook.CAPTURES, plan) < 0:
        price.kind = gains.CAPTURES
        _state_chance(comparison, price, outlook.CAPTURES, plan, outlook.CAPTURES)


@kernel
def _gain_in(comparison: Record, event: int, plan: int) -> float:
    """How much likelier an event is under one of our plans than under the best of theirs."""
    return chance_of(comparison.outlooks[0], event, plan) - chance_of(comparison.outlooks[1], event, event)


@kernel
def _state_chance(comparison: Record, gain: Record, event: int, plan: int, their_event: int) -> None:
    ours, theirs = comparison.outlooks[0], comparison.outlooks[1]
    gain.plan, gain.cards = plan, ours.kept[plan]
    gain.ours[0], gain.ours[1] = ours.hits[plan, event], ours.draws[plan]
    gain.theirs[0], gain.theirs[1] = theirs.hits[their_event, their_event], theirs.draws[their_event]


@inline
def _compare_payments(found: Array, table: Table, ours: int, theirs: int) -> None:
    (kind, _, cards), (their_kind, _, their_cards) = action_parts(ours), action_parts(theirs)
    lost, their_lost = cards * (kind != CAPTURE), their_cards * (their_kind != CAPTURE)
    faces_lost = FACES & (their_lost | (their_kind == RETREAT) << row_card(table.row, 0))
    _offer(found[gains.SAVES_FACE], _DECISIVE * (faces_lost != 0), 0, faces_lost, 0, 0)
    _offer(found[gains.SAVES_JOKER], 0.8 * (popcount(their_lost & JOKERS) - popcount(lost & JOKERS)), 0, 0, 0, 0)
    _offer(found[gains.SAVES_ROUND], 0.4 * (their_kind == SACRIFICE != kind), 0, 0, popcount(lost), 2)
    # Saving a card says little if another is given up in its place.
    saved = their_lost & ~lost & ~JOKERS & ~idle_suits(enemies_of(table))
    if saved and not lost & ~their_lost:
        _offer(found[gains.SAVES_CARDS], 0.2 if saved & ALL_ENEMIES else 0.06, 0, saved, 0, 0)


@inline
def _compare_targets(found: Array, table: Table, ours: int, theirs: int) -> None:
    (kind, slot, _), (their_kind, their_slot, _) = action_parts(ours), action_parts(theirs)
    target, their_target = row_card(table.row, slot), row_card(table.row, their_slot)
    is_face = FACES >> target & 1
    is_alike = kind == their_kind and FACES >> their_target & 1
    if kind == CAPTURE and is_face and not is_alike:
        _offer(found[gains.TAKES_FACE], 0.45, target, 0, 0, 0)
    elif kind == CAPTURE == their_kind and not is_face and value_of(target) > value_of(their_target):
        _offer(found[gains.TAKES_HIGHER], 0.1, target, 1 << their_target, 0, 0)
    elif kind == SACRIFICE and is_face and table.enemy | table.buried:
        total = total_of(owned_at(after_action(table, ours)) & suit_of(target))
        their_total = total_of(owned_at(after_action(table, theirs)) & suit_of(their_target))
        is_weaker = suit_of(target) != suit_of(their_target) and total + _CLEARLY_WEAKER <= their_total
        if total < _AMPLE and (is_weaker or not is_alike):
            _offer(found[gains.BURIES_FACE], 0.35 if total < ACE else 0.12, target, 0, total, 0)
    is_passed_over = their_kind != SACRIFICE and value_of(their_target) < min(value_of(target), LOWEST_FACE)
    pair = best_pair(owned_at(after_action(table, ours)) & suit_of(their_target))
    if kind == SACRIFICE and is_passed_over and pair >= value_of(their_target):
        _offer(found[gains.LEAVES_EASY_ENEMY], 0.22, their_target, 0, 0, 0)


@inline
def _compare_suits(found: Array, ours: Table, theirs: Table) -> None:
    """A suit is said to be stronger only if our move leaves no other as weak as theirs leaves that one."""
    weakest = _AMPLE
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        total = total_of(owned_at(ours) & suit)
        if enemies_of(ours) & FACES & suit and total < total_of(owned_at(theirs) & suit):
            weakest = min(weakest, total)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        faces, their_enemies = enemies_of(ours) & FACES & suit, enemies_of(theirs) & suit
        total, their_total = total_of(owned_at(ours) & suit), total_of(owned_at(theirs) & suit)
        if some_face_is_out_of_reach(theirs.rules, owned_at(theirs), their_enemies):
            weight = 0.5 * _DECISIVE * (not is_hopeless(ours))
            _offer(found[gains.SAVES_SUIT], weight, highest_bit(their_enemies), 0, 0, 0)
        elif faces and their_total < min(total, weakest):
            weight = 1.5 * (1 - their_total / min(total, _AMPLE))
            _offer(found[gains.STRENGTHENS_SUIT], weight, lowest_bit(faces), faces, total, their_total)


@inline
def _compare_tables(found: Array, ours: Table, theirs: Table) -> None:
    _offer(found[gains.WINS], 2 * _DECISIVE * (ours.row == 0), 0, 0, 0, 0)
    spare, their_spare = popcount(spare_cards(ours)), popcount(spare_cards(theirs))
    front, their_front = row_card(ours.row, 0), row_card(theirs.row, 0)
    if FACES >> their_front & 1 and not FACES >> front & 1 and spare and not ours.rules & NO_RETREAT:
        _offer(found[gains.ALLOWS_RETREAT], 0.3, their_front, 0, 0, 0)
    idled = idle_suits(enemies_of(theirs)) & ~idle_suits(enemies_of(ours))
    count = popcount(owned_at(theirs) & idled)
    if count > HAND_SIZE and not idle_suits(enemies_of(ours)) & ~idle_suits(enemies_of(theirs)):
        _offer(found[gains.KEEPS_SUIT_USEFUL], 0.25, lowest_bit(enemies_of(ours) & idled), 0, count, 0)
    shed = owned_at(theirs) & ~owned_at(ours)
    count, their_count = popcount(owned_at(ours) & _STARTERS), popcount(owned_at(theirs) & _STARTERS)
    is_weeding = not shed & (~_STARTERS | tops_of(owned_at(theirs)))
    if count < their_count and is_weeding and popcount(enemies_of(ours)) >= _LONG_WAY_TO_GO:
        _offer(found[gains.SHEDS_STARTERS], 0.2, 0, shed, count, their_count)
    can_pay = spare > (ours.rules & NO_RETREAT != 0) and their_spare < _PLENTY_TO_SPARE
    if spare > their_spare and can_pay and is_mostly_faces(ours):
        _offer(found[gains.OWNS_PAYERS], 1.2 / spare, 0, 0, spare, their_spare)


@inline
def _compare_cards_held(comparison: Record, table: Table, ours: int, theirs: int) -> None:
    """Here `ours` and `theirs` are the cards that each discard leaves in the hand."""
    found, seen = comparison.gains, comparison.outlooks[0]
    _offer(found[gains.HOLDS_JOKER], 0.15 * (popcount(ours & JOKERS) > popcount(theirs & JOKERS)), 0, 0, 0, 0)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        faces, total = enemies_of(table) & FACES & suit, total_of(owned_at(table) & suit)
        if faces and ours & suit and not theirs & suit and total < _AMPLE:
            _offer(found[gains.HOLDS_WEAK_SUIT], 0.05 - 0.001 * total, lowest_bit(faces), ours & suit, total, 0)
    payers, their_payers = ours & spare_cards(table) & ~JOKERS, theirs & spare_cards(table) & ~JOKERS
    may_have_to_pay = chance_of(seen, outlook.CAPTURES, outlook.CAPTURES) < 1
    if may_have_to_pay and popcount(payers) > popcount(their_payers):
        _offer(found[gains.HOLDS_PAYER], 0.03, 0, payers & ~theirs, 0, 0)


@inline
def _compare_draws(found: Array, table: Table, ours: int, theirs: int) -> None:
    """Drawing more is a gain if it brings on a reshuffle that returns a better card for the row than any it sheds."""
    wanted = JOKERS | (ALL_ENEMIES & ~idle_suits(row_mask(table.row)))
    drawn, their_drawn = HAND_SIZE - popcount(table.hand ^ ours), HAND_SIZE - popcount(table.hand ^ theirs)
    if their_drawn < drawn and their_drawn <= popcount(table.draw) and table.discard & wanted:
        best = 1 << best_card((table.discard | ours) & wanted)
        if best & table.discard and not ours & JOKERS:
            weight = 0.05 if popcount(table.draw) < drawn + HAND_SIZE else 0.01
            _offer(found[gains.DRAWS_MORE], weight, 0, best, drawn, their_drawn)


@kernel
def _offer(gain: Record, weight: float, enemy: int, cards: int, ours: int, theirs: int) -> bool:
    """Keeps a fact if it outweighs the one of its kind that is kept, and returns whether it did."""
    if weight <= gain.weight + _ROUNDING:
        return False
    gain.weight, gain.enemy, gain.cards, gain.ours[0], gain.theirs[0] = weight, enemy, cards, ours, theirs
    return True


@inline
def _choose(comparison: Record) -> None:
    """Chooses the fact with the most weight, and the best of another sort if that is worth adding."""
    first, least = NO_GAIN, 0.0
    for place in range(2):
        best = NO_GAIN
        for kind in range(gains.KINDS):
            repeats = first != NO_GAIN and (_sort_of(kind) == _sort_of(first) or _sort_of(first) == gains.WINS)
            # A lead too small to matter is never dressed up. Only what is quicker is said.
            is_fair = comparison.lead >= LEAST_GAIN or kind in (gains.WINS, gains.SAVES_ROUND)
            if is_fair and not repeats and comparison.gains[kind].weight > least + _ROUNDING:
                best, least = kind, comparison.gains[kind].weight
        comparison.chosen[place] = comparison.gains[max(best, 0)]
        comparison.chosen[place].kind, first, least = best, best, least * _WORTH_ADDING


@inline
def _sort_of(kind: int) -> int:
    """Groups the kinds that would say much the same: all chances for the next hand, and all facts about held cards."""
    return min(max(kind, gains.LAST_CHANCE), gains.FIRST_HELD)
