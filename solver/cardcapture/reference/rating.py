"""How promising a state looks to the beam. No proof depends on this.

The weights were chosen by trial on seeds from 2^30 to 2^31, to win within tight allowances for the least work.
"""

import numpy as np

from cardcapture.engine.dealer import TURNED_OVER, coming_enemy, on_tape
from cardcapture.engine.moves import ACE, is_in_reach, reach, suit_start, value_of
from cardcapture.engine.table import (
    ALL_ENEMIES,
    CARD_BITS,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SUIT_SIZE,
    Record,
    Table,
    enemies_of,
    row_card,
    with_own_cards,
)
from cardcapture.game import ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, popcount

_RETREAT, _SACRIFICE = 470, 1120
_JOKER_OWNED = 1260
#: For each point by which a suit falls short: of an ace, of its biggest enemy, and of each of the next four enemies.
_WEAK_SUIT, _BELOW_BIGGEST, _BELOW_COMING = 224, 180, 26
_ROW_VALUE, _FACE_IN_FRONT, _SUIT_REPEATED = 140, 100, 168
#: With few enemies left, only the cards that can still be drawn count.
_ENDGAME_ENEMIES, _DRAWN_A_ROUND, _ENDGAME_SHORTFALL, _ENDGAME_JOKER = 14, 3, 150, 750
#: The cards that meet the next enemy to be dealt, by their places in the draw pile.
_WINDOW_START, _WINDOW_END, _USUAL_SHORTFALL, _SCHEDULE = 2, 12, 3, 40
_EACH_TARGET, _SOME_TARGET, _BEST_TARGET_VALUE = 66, 325, 30
_NEXT_TARGET, _NEXT_TARGET_VALUE = 278, 34
_CARD_TO_DRAW, _CAPTURED_CARD_TO_COME = 53, 44

_TOTALS = ((np.arange(ONE_SUIT + 1)[:, None] >> np.arange(SUIT_SIZE)) & 1).dot(np.arange(2, ACE + 1)).astype(np.int8)


@inline
def cost_of(action: int) -> int:
    kind = action >> KIND_SHIFT
    return _RETREAT if kind == RETREAT else _SACRIFICE if kind == SACRIFICE else 0


@kernel
def rate_table(dealer: Record, table: Table) -> int:
    """All that the next discard cannot change much."""
    owned, enemies = table.hand | table.draw | table.discard, enemies_of(table)
    score = _JOKER_OWNED * popcount(owned & JOKERS) - _FACE_IN_FRONT * ((FACES >> row_card(table.row, 0)) & 1)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        mine, theirs = (owned >> start) & ONE_SUIT, (enemies >> start) & ONE_SUIT
        if theirs:
            score -= _WEAK_SUIT * (ACE - reach(table.rules, 0, mine))
            score -= _BELOW_BIGGEST * max(0, highest_bit(theirs) - highest_bit(mine))
    for slot in range(ROW_SIZE):
        card, behind = row_card(table.row, slot), row_card(table.row, slot + 1)
        score -= _ROW_VALUE * value_of(card) + _SUIT_REPEATED * (behind != 0 and suit_start(behind) == suit_start(card))
    for wait in range(min(ROW_SIZE, popcount(table.enemy))):
        card = coming_enemy(dealer, table.enemy, wait)
        score -= _BELOW_COMING * max(0, card % SUIT_SIZE - highest_bit((owned >> suit_start(card)) & ONE_SUIT))
    score += _rate_schedule(dealer, table)
    return score + (_rate_endgame(dealer, table, enemies) if popcount(enemies) <= _ENDGAME_ENEMIES else 0)


@inline
def rate_hand(dealer: Record, table: Table) -> int:
    """What the hand can take now, and with the next few cards."""
    score = best = 0
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        if target and is_in_reach(table, target):
            score, best = score + _EACH_TARGET, max(best, _SOME_TARGET + _BEST_TARGET_VALUE * value_of(target))
    later = with_own_cards(table, table.hand | _coming_cards(dealer, table, _DRAWN_A_ROUND), 0, 0)
    targets = table.row | ((coming_enemy(dealer, table.enemy, 0) << (CARD_BITS * ROW_SIZE)) if table.enemy else 0)
    for slot in range(ROW_SIZE + 1):
        target = row_card(targets, slot)
        if target and is_in_reach(later, target):
            score += _NEXT_TARGET + _NEXT_TARGET_VALUE * value_of(target)
    score += _CAPTURED_CARD_TO_COME * popcount((table.hand | table.draw) & ALL_ENEMIES)
    return score + best - _CARD_TO_DRAW * popcount(table.draw)


@inline
def _rate_schedule(dealer: Record, table: Table) -> int:
    """How well each coming enemy is met by the cards drawn at about its time, as far as those are settled."""
    score, top = 0, dealer.split - popcount(table.draw)
    for wait in range(min(popcount(table.enemy), (_settled(dealer, table) - _WINDOW_END) // _DRAWN_A_ROUND + 1)):
        cards, target = 0, coming_enemy(dealer, table.enemy, wait)
        for place in range(_WINDOW_START, _WINDOW_END):
            cards |= 1 << on_tape(dealer, top + _DRAWN_A_ROUND * wait + place)
        attack = reach(table.rules, popcount(cards & JOKERS), (cards >> suit_start(target)) & ONE_SUIT)
        score += _SCHEDULE * (_USUAL_SHORTFALL - max(0, value_of(target) - attack)) * (1 + ((FACES >> target) & 1))
    return score


@inline
def _rate_endgame(dealer: Record, table: Table, enemies: int) -> int:
    draws = _DRAWN_A_ROUND * popcount(enemies) + 1
    coming = _coming_cards(dealer, table, draws)
    supply = table.hand | (coming if popcount(coming) == draws else table.draw | table.discard)
    score = _ENDGAME_JOKER * popcount(supply & JOKERS)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        needed = _TOTALS[(enemies >> start) & ONE_SUIT] * 5 // 4  # captures seldom pay exactly
        score -= _ENDGAME_SHORTFALL * max(0, needed - _TOTALS[(supply >> start) & ONE_SUIT])
    return score


@inline
def _coming_cards(dealer: Record, table: Table, most: int) -> int:
    """The next cards to be drawn, as far as they are settled."""
    cards, top = 0, dealer.split - popcount(table.draw)
    for place in range(top, top + min(most, _settled(dealer, table))):
        cards |= 1 << on_tape(dealer, place)
    return cards


@inline
def _settled(dealer: Record, table: Table) -> int:
    """How many cards to be drawn have their order already."""
    return popcount(table.draw | (table.discard if dealer.generator == TURNED_OVER else 0))
