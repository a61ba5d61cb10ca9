"""How a table's nodes are spent on its moves.

The first pass seeks exact chances, best estimate first. If it falls short, later passes look one round further each,
with the network at the horizon. Each that finishes replaces the estimates, so any budget gives an answer.
"""

import numpy as np

from cardcapture.jit import entry, inline, popcount
from cardcapture.no_peek.kernels.endgame import DOUBT, TO_THE_END, UNSOLVED, chance_after
from cardcapture.no_peek.kernels.ranking import put_in_order
from cardcapture.packed_rules.moves import MAX_MOVES
from cardcapture.packed_rules.table import FACES, Array, Record, Table, enemies_of, load_table

#: What the search is for: advice on every move, the exact chance of every move, or that of the best alone.
ADVICE, EVERY_CHANCE, BEST_CHANCE = range(3)

#: With more enemies than this, only a table that is all but lost can be solved.
ENDGAME_ENEMIES = 8
#: With no more than this, a table can often be solved.
_FEW_ENEMIES = 4
#: The nodes are divided by this for a search that is unlikely to finish, or to tell the player much.
LONG_SHOT_SHARE = 20
#: Above this chance no choice can matter much, and below the other a long game may be lost already.
_SAFE, _LOSING = 0.99, 0.5
#: A table's *size* is its enemies times the cards that could pay for sacrifices, which prolong a game. The larger it
#: is, the sooner its search is given up: when one move has taken a quarter of the nodes, or a long shot's share.
_SMALL, _LARGE, _MIDDLING_SHARE = 16, 32, 4
#: Of the nodes, one in so many is kept for the later passes, up to a limit.
_KEPT_SHARE, _MOST_KEPT = 3, 100_000
#: The estimates already look as far as the first action.
_FIRST_HORIZON, _LAST_HORIZON = 2, 20

#: The caller sets the first three fields of a zeroed record, and may cut `nodes_left` to 0 between calls.
PLAN = np.dtype(
    [
        ("aim", np.int64),
        ("nodes_left", np.int64),
        ("has_reshuffled", np.int64),
        ("nodes_kept", np.int64),
        ("patience", np.int64),  # the pass is given up when one move takes this many nodes
        ("nodes_of_move", np.int64),
        ("horizon", np.int64),
        ("has_failed", np.int64),
        ("is_solved", np.int64, MAX_MOVES),
        ("estimates", np.float64, MAX_MOVES),
    ]
)


@entry
def solve_moves(players: Array, rankings: Array, plans: Array, stacks: Array, memo: Array, nodes_a_call: int) -> bool:
    """Improves the chances of a `RANKING`, and ranks its moves. It returns False if it is to be called again."""
    network, ranking, plan, stack = players[0].network, rankings[0], plans[0], stacks[0]
    pause_node = stack.nodes + nodes_a_call
    if plan.horizon == 0:
        _begin(plan, ranking, load_table(ranking.table), stack.failures)
    while plan.horizon:
        while ranking.next < ranking.count:
            place = ranking.order[ranking.next]
            if not plan.is_solved[place] and not _search(network, ranking, plan, stack, memo, place, pause_node):
                return False
            is_finished = plan.aim == BEST_CHANCE and ranking.chances[place] == 1
            ranking.next = ranking.count if is_finished else ranking.next + 1
        stack.failures += plan.has_failed
        _end_pass(plan, ranking)
    put_in_order(ranking)
    return True


@inline
def _begin(plan: Record, ranking: Record, table: Table, failures: int) -> None:
    best, enemies = 0.0, popcount(enemies_of(table))
    for place in range(ranking.count):
        best = max(best, ranking.chances[place])
        plan.is_solved[place] = ranking.exact[place]
    plan.horizon, plan.patience = TO_THE_END, plan.nodes_left
    if plan.aim != ADVICE:
        return
    if enemies > ENDGAME_ENEMIES:
        plan.nodes_left = plan.nodes_left // LONG_SHOT_SHARE if best < _LOSING else 0
    elif best < _SAFE:
        plan.nodes_kept = min(plan.nodes_left // _KEPT_SHARE, _MOST_KEPT)
    elif enemies > _FEW_ENEMIES:
        plan.nodes_left //= LONG_SHOT_SHARE
    size = enemies * popcount((table.hand | table.draw | table.discard) & ~FACES)
    if size > _SMALL and enemies <= ENDGAME_ENEMIES:
        plan.patience = plan.nodes_left // (LONG_SHOT_SHARE if size > _LARGE else _MIDDLING_SHARE)
    # A review goes backwards, and a large table is seldom easier than the later one that could not be solved.
    if size > _LARGE and failures and enemies <= ENDGAME_ENEMIES:
        plan.patience //= LONG_SHOT_SHARE


@inline
def _search(network: Record, ranking: Record, plan: Record, stack: Record, memo: Array, place: int, pause: int) -> bool:
    """Searches one move, and returns False if it paused. Once a pass has failed, a move gets only what is free."""
    table, acting, start = load_table(ranking.table), ranking.acting != 0, stack.nodes
    allowed = 0 if plan.has_failed else min(plan.nodes_left - plan.nodes_kept, plan.patience - plan.nodes_of_move)
    last_node = min(start + allowed, pause)
    chance = chance_after(network, stack, memo, table, acting, ranking.moves[place], plan.horizon, last_node)
    plan.nodes_left -= stack.nodes - start
    plan.nodes_of_move += stack.nodes - start
    if chance == UNSOLVED and stack.nodes < start + allowed:
        return False
    # Once the discards have been turned over, the draw pile's order can be remembered, so no draw is fair.
    is_fair = not (stack.turns_over and plan.has_reshuffled)
    if chance == UNSOLVED:
        plan.has_failed = True
    elif stack.guesses == 0 and (chance in (0.0, 1.0) or is_fair):
        ranking.chances[place], ranking.exact[place], plan.is_solved[place] = chance, True, True
    elif stack.guesses == 0 or plan.horizon == TO_THE_END:
        ranking.chances[place], plan.is_solved[place] = min(max(chance, DOUBT), 1 - DOUBT), True
    else:
        plan.estimates[place] = min(max(chance, DOUBT), 1 - DOUBT)
    stack.depth = plan.nodes_of_move = 0
    return True


@inline
def _end_pass(plan: Record, ranking: Record) -> None:
    """Sets the next pass's horizon, or 0. Estimates are compared only with those of the same horizon."""
    ranking.next = 0
    if plan.horizon == TO_THE_END:
        plan.horizon = _FIRST_HORIZON if plan.has_failed and plan.nodes_kept else 0
        plan.nodes_left = plan.patience = min(plan.nodes_left, _MOST_KEPT)
        plan.nodes_kept = plan.has_failed = 0
    elif plan.has_failed:
        plan.horizon = 0
    else:
        for place in range(ranking.count):
            if not plan.is_solved[place]:
                ranking.chances[place] = plan.estimates[place]
        plan.horizon = plan.horizon + 1 if plan.horizon < _LAST_HORIZON else 0
