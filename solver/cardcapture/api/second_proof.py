"""Proving a claim again with the plain search. Importing this imports numba.

Only the plain search can confirm a claim. It is poor at finding wins, though, so if a proof runs long the fast search
is asked for a line that shows the claim to be false. A line needs no trust, since the caller replays it.
"""

import math
from dataclasses import replace
from functools import partial
from threading import Event

from cardcapture.game import Game
from cardcapture.result_types.verdicts import Bound, Finding
from cardcapture.runtime.limits import MIN_MEMORY, Limits
from cardcapture.search_driver import ANY_WIN, UNLIMITED, Cost, Driver
from cardcapture.second_proof.plain_search import PAUSED, REFUTED, PlainSearch, prepare

_SLICE = 2**15  # nodes between two checks of the time limit and of Ctrl-C
_NODES_BEFORE_LOOKING = 2**18
_LOOKING_SHARE = 4  # the fast search gets a quarter of the time or nodes


def prove_again(game: Game, claim: Bound | None, limits: Limits, *, stop: Event | None = None) -> Finding:
    """Tests a claim about an unfinished game: that no win beats the bound `claim` or, if that is None, that none wins.

    If the claim is false, the finding has a line that shows it. If it is true, the finding is unwinnable, or has a
    bound at least as high. Otherwise a limit ended the search.
    """
    budgets = [ANY_WIN]
    if claim is not None:
        # A win takes a round for each enemy and each sacrifice. So a better win has fewer sacrifices, or has as many
        # and fewer retreats. Each of those is a budget to rule out.
        sacrifices = claim.rounds - game.view().enemies_left
        shorter, as_short = (sacrifices - 1, UNLIMITED), (sacrifices, claim.retreats - 1)
        budgets = [Cost(min(s, UNLIMITED), min(r, UNLIMITED)) for s, r in (shorter, as_short) if min(s, r) >= 0]

    def plan(driver: Driver) -> None:
        driver.off_the_clock(prepare)
        for budget in budgets:
            if driver.line is None and not driver.unwinnable:
                _settle(driver, budget, stop)

    return Driver(game, limits, stop).run(plan)


def _settle(driver: Driver, budget: Cost, stop: Event | None) -> None:
    plain = PlainSearch(driver.game, budget, driver.limits.memory // 2)
    first_nodes = min(_NODES_BEFORE_LOOKING, (driver.limits.nodes or math.inf) / _LOOKING_SHARE)
    if not _run(driver, plain, budget, first_nodes):
        _look_for_a_line(driver, budget, stop)
        if driver.line is None:
            _run(driver, plain, budget, math.inf)


def _run(driver: Driver, plain: PlainSearch, budget: Cost, last_node: float) -> bool:
    """Runs the plain search until it has used `last_node` nodes. True if it answered its question before then."""
    status = plain.run(0)  # what needs no search comes before any limit
    while status == PAUSED and plain.nodes < last_node:
        before = plain.nodes
        status = plain.run(driver.next_slice(math.ceil(min(_SLICE, last_node - before))))
        driver.nodes += plain.nodes - before
    if status == REFUTED:
        driver.rule_out(budget)
    elif status != PAUSED:
        driver.accept(plain.line())
    return status != PAUSED


def _look_for_a_line(driver: Driver, budget: Cost, stop: Event | None) -> None:
    """Asks the fast search for a win within the budget. If it claims that there is none, the claim is ignored."""
    from cardcapture import search

    limits = driver.limits
    driver.off_the_clock(partial(search.prepare, optimal=True, shuffle=driver.game.shuffle))
    share = replace(
        limits,
        seconds=limits.seconds and limits.seconds / _LOOKING_SHARE,
        nodes=limits.nodes and driver.next_slice(max(1, limits.nodes // _LOOKING_SHARE)),
        memory=max(limits.memory // 2, MIN_MEMORY),
    )
    found = search.find_within(driver.game, share, budget, stop=stop)
    driver.nodes += found.nodes
    if found.line is not None:
        driver.accept(found.line)
