"""Every legal move at a table with its chance of winning, best first. The obvious move leads unless another gains.

`estimate_moves` fills a `RANKING` with estimates. `solve_moves`, in `solving.py`, then improves on them.
"""

import numpy as np

from cardcapture.jit import entry, inline, kernel, popcount
from cardcapture.no_peek.kernels.endgame import DOUBT
from cardcapture.no_peek.kernels.holdings import needed_by_suit
from cardcapture.no_peek.kernels.outlook import CAPTURES, OUTLOOK, chance_of, look_out
from cardcapture.no_peek.kernels.player import look_ahead
from cardcapture.no_peek.kernels.ten_rules import obvious_move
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
    SACRIFICE,
    SUIT_SIZE,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    load_table,
)
from cardcapture.result_types.odds import LEAST_GAIN

# A move's cost is its risk of losing, plus these handicaps. So gaps in risk that are smaller than them are ties.
#: For each round that sacrifices will add to the game.
_ROUND_COST = 3e-4
#: For a retreat or a sacrifice when a capture is possible, and for a capture with a card too many.
_PASSING_UP_COST = 2e-4
#: For giving up a joker.
_JOKER_COST = 1.2e-4
#: For any move but the obvious one. Estimates are less precise where the risk is high, so a share of it is added.
_SURPRISE_COST, _SURPRISE_SHARE = 1.5e-5, 0.005
#: To take the obvious move's place by speed, a move must save this many rounds, and add no more risk than this.
_LEAST_SAVING, _NO_RISK = 0.5, 2e-5

#: The network learns the chances of play without lookahead, and the player does a little better: by about a point
#: where the chance is two in three. `bench/no_peek.py calibration` checks it.
_LOOKAHEAD_GAIN = 0.08
#: Numbers that differ by less are equal but for rounding, which must not decide the order.
_ROUNDING = 1e-12

#: The caller sets the first two fields. `order` lists the `count` choices, best first, as indices into the arrays
#: that follow it.
RANKING = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("acting", np.int64),
        ("obvious", np.int64),
        ("rule", np.int64),  # the number of the rule that decided the obvious move
        ("needed", np.int64, 4),  # for each suit, the cards that it cannot spare
        ("count", np.int64),
        ("order", np.int64, MAX_MOVES),
        ("moves", np.int64, MAX_MOVES),
        ("chances", np.float64, MAX_MOVES),
        ("exact", np.int64, MAX_MOVES),
        ("capture_chances", np.float64, MAX_MOVES),  # of discards
        ("delays", np.float64, MAX_MOVES),  # the rounds that sacrifices are likely to add
        ("handicaps", np.float64, MAX_MOVES),
        ("sort_keys", np.float64, MAX_MOVES),
        ("next", np.int64),  # the place in `order` that is being estimated or solved
        ("outlook", OUTLOOK),
    ]
)


@entry
def estimate_moves(players: Array, rankings: Array, breadth: int) -> bool:
    """Lists and ranks the moves with no search, averaging each over at most `breadth` of the draws or deals.

    Each call estimates one move, so that none takes long, and returns whether that was the last.
    """
    network, ranking = players[0].network, rankings[0]
    table, acting, place = load_table(ranking.table), ranking.acting != 0, ranking.next
    if place == 0:
        _read_the_table(ranking, table, acting)
    move = ranking.moves[place]
    risk, cost = look_ahead(network, table, acting, move, breadth)
    chance = min(max(1 - risk * (1 - _LOOKAHEAD_GAIN * (1 - risk) ** 2), DOUBT), 1 - DOUBT)
    ranking.order[place], ranking.chances[place] = place, chance
    ranking.delays[place] = (cost - risk) / network.round_cost
    ranking.handicaps[place] = _ROUND_COST * ranking.delays[place] + _unnatural(
        ranking, table, move, min(risk, 1 - risk)
    )
    if not acting:
        look_out(ranking.outlook, table, acting, move)
        ranking.capture_chances[place] = chance_of(ranking.outlook, CAPTURES, CAPTURES)
    ranking.next = (place + 1) % ranking.count
    if ranking.next:
        return False
    _sort_by_cost(ranking)
    return True


@inline
def _read_the_table(ranking: Record, table: Table, acting: bool) -> None:
    moves = ranking.moves
    ranking.obvious, ranking.rule = obvious_move(table, acting, moves)
    for suit in range(4):
        ranking.needed[suit] = needed_by_suit(table, suit * SUIT_SIZE)
    if acting:
        ranking.count = add_sacrifices(table, moves, add_retreats(table, moves, add_captures(table, moves, 0)))
    else:
        ranking.count = list_discards(table, moves)


@inline
def _unnatural(ranking: Record, table: Table, move: int, doubt: float) -> float:
    """The handicap for being a move that a person would not make. `doubt` is how open the game still is."""
    handicap = 0.0 if move == ranking.obvious else _SURPRISE_COST + _SURPRISE_SHARE * doubt
    if ranking.acting and move >> KIND_SHIFT != CAPTURE:
        handicap += _PASSING_UP_COST * can_capture(table) + _JOKER_COST * popcount(move & JOKERS)
    elif ranking.acting and not is_least_capture(table, move):
        handicap += _PASSING_UP_COST
    return handicap


@kernel
def put_in_order(ranking: Record) -> None:
    """The final order: by cost, but the obvious move leads every move that has not earned its place."""
    _sort_by_cost(ranking)
    order, obvious = ranking.order[: ranking.count], 0
    for place in order:
        if ranking.moves[place] == ranking.obvious:
            obvious = place
    for place in order:
        if place == obvious or _beats(ranking, place, obvious):
            ranking.sort_keys[place] = -2.0
            break
    _sort(ranking)
    _state_ties(ranking)


@inline
def _beats(ranking: Record, place: int, obvious: int) -> bool:
    """Whether a move gains enough to be put before the obvious one."""
    gain: float = ranking.chances[place] - ranking.chances[obvious]
    is_exact = ranking.exact[place] and ranking.exact[obvious]
    if gain >= (_ROUNDING if is_exact else LEAST_GAIN):
        return True
    saving: float = ranking.delays[obvious] - ranking.delays[place]
    is_as_safe = gain > -(_ROUNDING if is_exact else _NO_RISK)
    # A player could not see how it is quicker to sacrifice, or to pass up a capture, so that would teach nothing.
    kind = ranking.moves[place] >> KIND_SHIFT
    looks_slower = kind == SACRIFICE or kind > ranking.obvious >> KIND_SHIFT
    return is_as_safe and not looks_slower and saving >= _LEAST_SAVING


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

    A move can stand below one with a slightly lower chance. An estimate is then changed to match, so that the two read
    as a tie. An exact chance must not be changed, so where no estimate can give way, that move goes up the list.
    """
    order, chances = ranking.order[: ranking.count], ranking.chances
    first, near = order[0], chances[order[0]] + LEAST_GAIN
    for place in order:
        if ranking.exact[place] and not ranking.exact[first] and chances[first] < chances[place] < min(near, 1.0):
            chances[first] = chances[place]
    ceiling = 1.0
    for place in order:
        if not ranking.exact[place]:
            chances[place] = max(min(chances[place], ceiling), DOUBT)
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
