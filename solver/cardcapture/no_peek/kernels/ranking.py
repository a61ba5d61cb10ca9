"""Every legal move at a table with its chance of winning, best first. Among ties, the natural move comes first.

`estimate_moves` fills a `RANKING` with estimates. `solve_moves` then replaces as many as it can by exact chances, and
puts the moves in their final order.
"""

import numpy as np

from cardcapture.jit import entry, inline, kernel, popcount
from cardcapture.no_peek.kernels.endgame import UNSOLVED, chance_after
from cardcapture.no_peek.kernels.player import look_ahead
from cardcapture.packed_rules.moves import (
    MAX_MOVES,
    add_captures,
    add_retreats,
    add_sacrifices,
    can_capture,
    is_least_capture,
    list_discards,
)
from cardcapture.packed_rules.table import (
    CAPTURE,
    JOKERS,
    KIND_SHIFT,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    enemies_of,
    load_table,
)

# A move's cost is its risk of losing, plus these handicaps. So gaps in risk that are smaller than them are ties.
#: For each round that sacrifices will add to the game.
ROUND_COST = 1e-3
#: For a retreat or a sacrifice when a capture is possible, and for a capture with a card too many.
_PASSING_UP_COST = 6e-4
#: For giving up a joker.
_JOKER_COST = 4e-4
#: For any move but the obvious one. Estimates are less precise where the risk is high, so a share of it is added.
_SURPRISE_COST, _SURPRISE_SHARE = 5e-5, 0.005

#: An estimate stays this far from 0 and 1, which are kept for what is proved.
_DOUBT = 1e-9
#: The network learns the chances of play without lookahead, and the player does a little better: by about a point
#: where the chance is two in three. `bench/no_peek.py calibration` checks it.
_LOOKAHEAD_GAIN = 0.08
#: Numbers that differ by less are equal but for rounding, which differs between machines and must not decide the order.
_ROUNDING = 1e-12

#: With more enemies than this, only a table that is all but lost can be solved.
ENDGAME_ENEMIES = 8
#: With no more than this, a table can nearly always be solved.
_FEW_ENEMIES = 4
#: The node limit is divided by this for a search that is unlikely to finish, or to tell the player much.
LONG_SHOT_SHARE = 20
#: From `estimate_moves`, in place of a share.
UNFINISHED = -1.0

#: The caller sets the first four fields. `order` lists the `count` choices, best first, as indices into the arrays
#: that follow it.
RANKING = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("acting", np.int64),
        ("obvious", np.int64),
        ("stops_at_a_sure_win", np.int64),
        ("count", np.int64),
        ("order", np.int64, MAX_MOVES),
        ("moves", np.int64, MAX_MOVES),
        ("chances", np.float64, MAX_MOVES),
        ("exact", np.int64, MAX_MOVES),
        ("handicaps", np.float64, MAX_MOVES),
        ("sort_keys", np.float64, MAX_MOVES),
        ("next", np.int64),  # the place in `order` that is being estimated or solved
    ]
)


@entry
def estimate_moves(players: Array, rankings: Array, breadth: int) -> float:
    """Lists and ranks the moves with no search, averaging each over at most `breadth` of the draws or deals.

    Each call estimates one move, so that none takes long, and returns `UNFINISHED` if there are more. The last returns
    the share of the node limit that exact chances are worth here.
    """
    network, ranking = players[0].network, rankings[0]
    table, acting, moves = load_table(ranking.table), ranking.acting != 0, ranking.moves
    if acting:
        ranking.count = add_sacrifices(table, moves, add_retreats(table, moves, add_captures(table, moves, 0)))
    else:
        ranking.count = list_discards(table, moves)
    place = ranking.next
    risk, cost = look_ahead(network, table, acting, moves[place], breadth)
    chance = min(max(1 - risk * (1 - _LOOKAHEAD_GAIN * (1 - risk) ** 2), _DOUBT), 1 - _DOUBT)
    ranking.order[place], ranking.chances[place], ranking.exact[place] = place, chance, False
    ranking.handicaps[place] = cost - risk + _unnatural(ranking, table, moves[place], min(risk, 1 - risk))
    ranking.next = (place + 1) % ranking.count
    if ranking.next:
        return UNFINISHED
    best = 0.0
    for chance in ranking.chances[: ranking.count]:
        best = max(best, chance)
    _sort_by_cost(ranking)
    return _worth_solving(popcount(enemies_of(table)), best)


@entry
def solve_moves(rankings: Array, stacks: Array, memo: Array, pause_node: int, last_node: int) -> bool:
    """Seeks exact chances, best estimate first, until `stack.nodes` reaches `last_node`. Then it ranks the moves.

    It returns False if it paused at `pause_node` instead, and is to be called again.
    """
    ranking, stack = rankings[0], stacks[0]
    table, acting = load_table(ranking.table), ranking.acting != 0
    while ranking.next < ranking.count:
        place = ranking.order[ranking.next]
        if not ranking.exact[place]:
            chance = chance_after(stack, memo, table, acting, ranking.moves[place], min(pause_node, last_node))
            if chance != UNSOLVED:
                ranking.chances[place], ranking.exact[place] = chance, True
            elif stack.nodes < last_node:
                return False
        # Once the nodes are spent, the moves that remain get only the chances that need no search.
        stack.depth = 0
        is_finished = ranking.stops_at_a_sure_win and ranking.chances[place] == 1
        ranking.next = ranking.count if is_finished else ranking.next + 1
    ranking.next = 0
    _sort_by_cost(ranking)
    _state_ties(ranking)
    return True


@inline
def _unnatural(ranking: Record, table: Table, move: int, doubt: float) -> float:
    """The handicap for being a move that a person would not make. `doubt` is how open the game still is."""
    handicap = 0.0 if move == ranking.obvious else _SURPRISE_COST + _SURPRISE_SHARE * doubt
    if ranking.acting and move >> KIND_SHIFT != CAPTURE:
        handicap += _PASSING_UP_COST * can_capture(table) + _JOKER_COST * popcount(move & JOKERS)
    elif ranking.acting and not is_least_capture(table, move):
        handicap += _PASSING_UP_COST
    return handicap


@inline
def _worth_solving(enemies: int, best: float) -> float:
    """The share of the node limit to spend on exact chances, given the best estimate."""
    if enemies <= _FEW_ENEMIES or (enemies <= ENDGAME_ENEMIES and best < 0.99):
        return 1.0
    return 1 / LONG_SHOT_SHARE if enemies <= ENDGAME_ENEMIES or best < 0.5 else 0.0


@inline
def _sort_by_cost(ranking: Record) -> None:
    for place in range(ranking.count):
        # Among moves that lose for certain, nothing is gained by being quick.
        is_lost = ranking.chances[place] == 0
        handicap = ranking.moves[place] != ranking.obvious if is_lost else ranking.handicaps[place]
        ranking.sort_keys[place] = handicap - ranking.chances[place]
    _sort(ranking)


@inline
def _state_ties(ranking: Record) -> None:
    """Makes sure that the chances never rise down the list.

    Handicaps can put a move below one with a slightly lower chance. If its chance is an estimate, that is lowered to
    match, so the two read as a tie. An exact chance must not be changed, so that move goes up the list instead.
    """
    order, chances, ceiling = ranking.order[: ranking.count], ranking.chances, 1.0
    for place in order:
        if not ranking.exact[place]:
            chances[place] = max(min(chances[place], ceiling), _DOUBT)
        ceiling = min(ceiling, chances[place])
        # A certainty is kept apart from a chance that only rounds to it.
        ranking.sort_keys[place] = -2.0 if chances[place] == 1 else 1.0 if chances[place] == 0 else -chances[place]
    _sort(ranking)
    for later in range(1, len(order)):
        chances[order[later]] = min(chances[order[later]], chances[order[later - 1]])


@kernel
def _sort(ranking: Record) -> None:
    """An insertion sort of `order` by `sort_keys`, in which equal keys keep their order."""
    order, keys = ranking.order, ranking.sort_keys
    for last in range(1, ranking.count):
        while last and keys[order[last]] < keys[order[last - 1]] - _ROUNDING:
            order[last], order[last - 1] = order[last - 1], order[last]
            last -= 1
