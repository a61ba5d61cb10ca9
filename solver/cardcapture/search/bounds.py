"""Proofs that a state is lost, without searching it."""

from cardcapture.engine.table import FACES, JOKERS, ONE_SUIT
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.search.layout import CUT_HORIZON, Work
from cardcapture.search.piles import prepare_piles
from cardcapture.search.state import State

_FARTHEST_HORIZON = 16  # rounds; further from the end, the bound hardly ever holds


@inline
def is_out_of_time(work: Work, state: State, sacrifices: int, retreats: int) -> bool:
    """At a capture phase: the cards that can still be drawn do not add up to the enemies that must be captured."""
    enemies = popcount(state.enemies)
    if enemies + sacrifices > _FARTHEST_HORIZON or not work.cuts & CUT_HORIZON:
        return False
    prepare_piles(work, state.pile)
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
    for _ in range(min(4 * draws, popcount(rest))):
        first |= 1 << work.card_at[state.pile, lowest_bit(rest)]
        rest &= rest - 1
    second = place = 0
    later_draws = draws - popcount(state.draw) // 4
    reach = 4 * later_draws + losses if later_draws > 0 else 0
    if reach >= popcount(state.owned):
        return False  # another reshuffle may come
    while reach:
        card = work.card_at[state.pile + 1, place]
        second |= (1 << card) & (state.owned | state.enemies)
        reach -= (state.owned >> card) & 1
        place += 1
    jokers = popcount(first & JOKERS) + popcount(second & JOKERS)
    for shift in range(0, 52, 13):
        supply = work.suit_sum[(first >> shift) & ONE_SUIT] + work.suit_sum[(second >> shift) & ONE_SUIT]
        shortfall = work.suit_sum[(owed >> shift) & ONE_SUIT] - supply
        if shortfall > 0:
            # With nothing to copy this is 1, which only overrates the jokers.
            most_a_joker_adds = highest_bit(((first | second) >> shift) & ONE_SUIT) + 2
            jokers -= (shortfall - 1) // most_a_joker_adds + 1
    return jokers < 0
