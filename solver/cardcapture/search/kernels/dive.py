"""Short searches with no table and a shaken move order: the quickest way to most wins."""

from cardcapture.jit import entry, inline
from cardcapture.search.kernels.dfs import descend, restart
from cardcapture.search.kernels.evaluate import survey_deck
from cardcapture.search.kernels.layout import PAUSED, UNLIMITED, WON, Array, Work
from cardcapture.search.kernels.piles import set_up

RESUME = -1
_NODES_A_DIVE = 60
_NOISE = 24


@inline
def _dive(work: Work, no_table: Array, node_limit: int) -> int:
    """A mistake near the root is seldom mended by backtracking, so start again, now and then with more patience."""
    work.noise, work.random = 0, 0
    survey_deck(work)
    status, attempt = PAUSED, 0
    while status == PAUSED and work.nodes < node_limit:
        attempt += 1
        restart(work, UNLIMITED, UNLIMITED)
        status = descend(work, no_table, min(node_limit, work.nodes + _NODES_A_DIVE + 16 * (attempt & -attempt)))
        work.noise = _NOISE
    return status


@entry
def dive_into_seeds(works: Array, no_table: Array, first: int, count: int, node_limit: int) -> int:
    """Win deals from seed `first` on, and return how many before one resists. A negative seed is the loaded game."""
    work = works[0]
    for done in range(count):
        if first >= 0:
            set_up(work, first + done)
        work.status = _dive(work, no_table, work.nodes + node_limit)
        if work.status != WON:
            return done
    return count


@entry
def ask(works: Array, table: Array, sacrifices: int, retreats: int, node_limit: int) -> int:
    """Search for a win within the budgets. Budgets of `RESUME` go on with the paused question."""
    work = works[0]
    if sacrifices != RESUME:
        survey_deck(work)
        restart(work, sacrifices, retreats)
    return descend(work, table, node_limit)
