"""Proofs that a state is lost, without searching it."""

from cardcapture.jit import kernel, popcount
from cardcapture.search.kernels.layout import Work
from cardcapture.search.kernels.state import JOKERS, SUIT_BITS

_LOWEST_FACE_RANK = 9


@kernel
def some_face_is_out_of_reach(work: Work, owned: int, enemies: int) -> bool:
    """Every face must be captured, by cards of its suit and jokers.

    Grant the player any hand of their own cards, and every enemy that such a hand takes, over and over. Real play
    owns no more than that, so a face that is still untaken is never taken.
    """
    jokers = popcount(owned & JOKERS)
    for shift in range(0, 52, 13):
        mine, theirs = owned >> shift & SUIT_BITS, enemies >> shift & SUIT_BITS
        while theirs >> _LOWEST_FACE_RANK:
            taken = theirs & (1 << work.best_attack[jokers, mine]) - 1 >> 1
            if not taken:
                return True
            mine |= taken
            theirs ^= taken
    return False
