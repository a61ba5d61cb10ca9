"""Proofs that a state is lost, without searching it."""

from typing import NamedTuple

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.packed_rules.moves import reach, some_face_is_out_of_reach
from cardcapture.packed_rules.table import FACES, JOKERS, ONE_SUIT, row_mask
from cardcapture.search.layout import CUT_CLOG, CUT_HORIZON, CUT_SPARE, CUT_SUIT, MEMO_BITS, PACK_SIZE, Work
from cardcapture.search.piles import piles_of
from cardcapture.search.state import SUIT, State
from cardcapture.search_driver import UNLIMITED

_FARTHEST_HORIZON = 16  # rounds; further from the end, the bound hardly ever holds
_FARTHEST_CLOG = 14  # enemies; by then the cards granted take nearly anything
_NUMBER_RANKS = 2**9 - 1
# The memo of the clog bound has a word for the row, the two budgets and the game.
_SACRIFICES_AT = 6 * ROW_SIZE
_RETREATS_AT, _GAME_AT = _SACRIFICES_AT + UNLIMITED.bit_length(), _SACRIFICES_AT + 2 * UNLIMITED.bit_length()
#: The total value of each set of ranks.
_SUIT_SUM = ((np.arange(ONE_SUIT + 1)[:, None] >> np.arange(13)) & 1).dot(np.arange(2, 15)).astype(np.int8)


class Spare(NamedTuple):
    """What a player with no joker can give up and still pass the suit bound."""

    losable: int  #: the cards that can each be given up
    only_singly: int  #: those of them in suits that can spare no second card
    most: int  #: the most that can be given up together


@inline
def uses(work: Work, cut: int) -> bool:
    return not work.cuts_off & cut


@inline
def gave_up_too_much(work: Work, state: State, sacrifices: int, retreats: int) -> bool:
    """The suit and clog bounds, after an action. A capture leaves both as they were."""
    if uses(work, CUT_CLOG) and not state.owned & JOKERS and _is_clogged(work, state, sacrifices, retreats):
        return True
    return uses(work, CUT_SUIT) and some_face_is_out_of_reach(work.rules, state.owned, state.enemies)


@inline
def _is_clogged(work: Work, state: State, sacrifices: int, retreats: int) -> bool:
    """The clog bound ignores where the player's cards lie, so many states share an answer, and it is remembered."""
    own, enemies = state.owned | (state.cursor << PACK_SIZE), state.enemies
    rest = state.row | (sacrifices << _SACRIFICES_AT) | (retreats << _RETREATS_AT) | (work.games_loaded << _GAME_AT)
    mixed = own * 0x2545F4914F6CDD1D + enemies * 0x369DEA0F31A53F85 + rest * 0x5851F42D4C957F2D
    memo = work.clog_memo[shift_right(mixed, 64 - MEMO_BITS)]
    if (memo[0] ^ own) | ((memo[1] >> 1) ^ enemies) | (memo[2] ^ rest):
        clogs = _row_must_clog(work, state, sacrifices, retreats)
        memo[0], memo[1], memo[2] = own, (enemies << 1) | clogs, rest
    return bool(memo[1] & 1)


@inline
def losable_cards(work: Work, state: State) -> int:
    """To give up any other card loses the game."""
    if uses(work, CUT_SPARE) and not state.owned & JOKERS:
        return spare_cards(work, state.owned, state.enemies).losable
    return ~FACES


@kernel
def spare_cards(work: Work, owned: int, enemies: int) -> Spare:
    """Without jokers the suits do not help each other. Few cases of a suit arise in a game, so they are remembered."""
    losable = only_singly = count = 0
    for start in range(0, 52, 13):
        mine, theirs = (owned >> start) & ONE_SUIT, (enemies >> start) & ONE_SUIT
        case = 1 + mine + (theirs << 13)
        slot = shift_right(case * 0x2545F4914F6CDD1D, 64 - MEMO_BITS)
        if (work.spare_memo[slot] >> 16) != case:
            work.spare_memo[slot] = (case << 16) | _spare_in_suit(work.rules, mine, theirs)
        ranks, most = work.spare_memo[slot] & _NUMBER_RANKS, (work.spare_memo[slot] >> 9) & 15
        losable |= ranks << start
        only_singly |= (ranks if most < 2 else 0) << start
        count += most
    return Spare(losable, only_singly, count)


@kernel
def _spare_in_suit(rules: int, mine: int, theirs: int) -> int:
    """The losable ranks, and above them how many can go together.

    Without jokers a higher card does all that a lower one does. So if any n cards can go, the lowest n can.
    """
    losable = most = 0
    rest = mine & _NUMBER_RANKS
    while rest:
        card = rest & -rest
        if some_face_is_out_of_reach(rules, mine ^ card, theirs):
            break
        losable, rest = losable | card, rest ^ card
        most += not some_face_is_out_of_reach(rules, mine ^ losable, theirs)
    return losable | (most << 9)


@kernel
def _row_must_clog(work: Work, state: State, sacrifices: int, retreats: int) -> bool:
    """With no joker: enemies that cannot be taken yet arrive faster than the player can afford to send them away.

    Walk down the deck, granting the player any hand of their own cards and every enemy seen so far that such a hand
    takes. Real play has captured none of the others by the time the next card is dealt, and the row then holds at most
    three of them. Each of the rest has cost a retreat or, if it is a face or the retreats are spent, a sacrifice. The
    cards paid were all among those granted, and what is left must still pass the suit bound.
    """
    owned, enemies, dealt, waiting, reachable = state.owned, state.enemies, state.cursor, row_mask(state.row), 0
    for start in range(0, 52, 13):
        reachable |= _within_reach(work, owned, start)
    for cursor in range(dealt, min(dealt + _FARTHEST_CLOG, work.deck_size)):
        while waiting & reachable:
            card = lowest_bit(waiting & reachable)
            owned, waiting = owned | (1 << card), waiting ^ (1 << card)
            reachable |= _within_reach(work, owned, 13 * SUIT[card])
        sent_away = popcount(waiting) - (ROW_SIZE - 1)
        if sent_away > 0:
            sacrificed = sent_away - min(sent_away, popcount(waiting & ~FACES), retreats)
            spare = spare_cards(work, owned, enemies & ~owned)
            if sacrificed > sacrifices or sent_away + sacrificed > spare.most:
                return True
        elif not enemies & ~reachable:
            break
        waiting |= 1 << work.deck[cursor]
    return False


@inline
def _within_reach(work: Work, owned: int, start: int) -> int:
    """The cards of a suit that the best hand without jokers takes."""
    return (((1 << reach(work.rules, 0, (owned >> start) & ONE_SUIT)) - 1) >> 1) << start


@inline
def is_out_of_time(work: Work, state: State, sacrifices: int, retreats: int) -> bool:
    """At a capture phase: the cards that can still be drawn do not add up to the enemies that must be captured."""
    enemies = popcount(state.enemies)
    if enemies + sacrifices > _FARTHEST_HORIZON or not uses(work, CUT_HORIZON):
        return False
    piles_of(work).prepare(work, state.pile)
    owed = state.enemies & FACES if retreats else state.enemies
    return _falls_short(work, state, owed, enemies + sacrifices - 1, 2 * sacrifices + min(retreats, enemies))


@kernel
def _falls_short(work: Work, state: State, owed: int, draws: int, losses: int) -> bool:
    """There are at most `draws` more draw phases, of four cards each, and a card pays once for each time it is held.

    The draw pile serves at least a quarter of its size in draw phases. Each later one moves along the next pile's order
    by at most four of the cards owned now. That holds for the reshuffle too: the new pile lacks the cards in the hand,
    but those and the cards then drawn are four in all. Lost cards are passed over as well, and any enemy on the way
    may have been captured.
    """
    first, rest = state.hand, state.draw
    for _ in range(min(HAND_SIZE * draws, popcount(rest))):
        first |= 1 << piles_of(work).card_at(work, state.pile, lowest_bit(rest))
        rest &= rest - 1
    later_draws = draws - popcount(state.draw) // HAND_SIZE
    span = HAND_SIZE * later_draws + losses if later_draws > 0 else 0
    if span >= popcount(state.owned):
        return False  # another reshuffle may come
    second = piles_of(work).cards_after_reshuffle(work, state, span) if span else 0
    if second < 0:
        return False
    jokers = popcount(first & JOKERS) + popcount(second & JOKERS)
    for shift in range(0, 52, 13):
        supply = _SUIT_SUM[(first >> shift) & ONE_SUIT] + _SUIT_SUM[(second >> shift) & ONE_SUIT]
        shortfall = _SUIT_SUM[(owed >> shift) & ONE_SUIT] - supply
        if shortfall > 0:
            # With nothing to copy this is 1, which only overrates the jokers.
            most_a_joker_adds = highest_bit(((first | second) >> shift) & ONE_SUIT) + 2
            jokers -= (shortfall - 1) // most_a_joker_adds + 1
    return jokers < 0
