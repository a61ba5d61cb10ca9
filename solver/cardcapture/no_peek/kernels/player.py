"""The no-peek player. Its choice follows from the `Table` alone: not from a dealer, the clock or earlier games."""

from typing import NamedTuple

import numpy as np

from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.no_peek.kernels.endgame import MEMO, STACK, TO_THE_END, UNSOLVED, chance_after
from cardcapture.no_peek.kernels.network import CERTAIN, NETWORK, evaluate, is_sacrifice, risk_of, shortlist
from cardcapture.packed_rules.dealer import MAX_DECISIONS, play_move, set_up, shuffle
from cardcapture.packed_rules.moves import NO_MOVE, ways
from cardcapture.packed_rules.table import (
    KIND_SHIFT,
    RETREAT,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    after_action,
    after_discard,
    awaits_deal,
    cards_to_draw,
    enemies_of,
    load_table,
    with_dealt,
    with_drawn,
)

#: Below this risk the network's choice is played with no lookahead.
_SAFE = 4e-4
#: Above this risk the player is in trouble, and looks ahead at more draws.
_TROUBLE = 0.02
#: The most draws or deals that it looks ahead at.
_BREADTH, _TROUBLE_BREADTH = 96, 256
#: The candidates are the best few moves within this much of the best, in log-odds.
_CLOSE, _TROUBLE_CLOSE, _MAX_CANDIDATES = 1.0, 0.6, 3
_ENDGAME_ENEMIES, _ENDGAME_NODES = 3, 4096

#: The weights, and the memory that one thread works in. Nothing left in it affects a later choice.
PLAYER = np.dtype(
    [
        ("network", NETWORK),
        ("stack", STACK),
        ("memo", MEMO, _ENDGAME_NODES),
        ("candidates", np.int64, _MAX_CANDIDATES),
    ]
)
#: Where each game starts: at a new deal if `is_new`, else at `table`.
START = np.dtype([("is_new", np.int64), ("rules", np.int64), ("table", np.int64, TABLE_WORDS), ("acting", np.int64)])
#: `length` counts decisions. For each there is the move made, and the row at the time.
PLAYED_GAME = np.dtype(
    [
        ("won", np.bool_),
        ("rounds", np.int64),
        ("retreats", np.int64),
        ("sacrifices", np.int64),
        ("length", np.int64),
        ("moves", np.int64, MAX_DECISIONS),
        ("rows", np.int64, MAX_DECISIONS),
    ],
    align=True,
)


class Chance(NamedTuple):
    """The table after a move, and what chance has yet to add to it."""

    table: Table
    is_deal: bool  #: whether the cards come from the enemy deck, and not the draw pile
    cards: int  #: how many cards are to come
    outcomes: int  #: in how many equally likely ways they can come


@entry
def play_games(players: Array, starts: Array, dealers: Array, seeds: Array, games: Array) -> None:
    """Plays once with each seed, and writes down each game. `games` starts as zeros."""
    start, dealer = starts[0], dealers[0]
    for index in range(len(seeds)):
        table, acting, game = begin(start, dealer, seeds[index]), start.acting != 0, games[index]
        while table.row:
            move = choose(players[0], table, acting)
            if move == NO_MOVE:
                break
            write_down(game, table, acting, move)
            table, acting = play_move(dealer, table, acting, move), not acting
        game.won = table.row == 0


@inline
def write_down(game: Record, table: Table, acting: bool, move: int) -> None:
    game.moves[game.length], game.rows[game.length] = move, table.row
    game.length += 1
    game.rounds += acting
    game.retreats += move >> KIND_SHIFT == RETREAT
    game.sacrifices += is_sacrifice(move)


@inline
def begin(start: Record, dealer: Record, seed: int) -> Table:
    if start.is_new:
        return set_up(dealer, seed, start.rules)
    table = load_table(start.table)
    shuffle(dealer, table, seed)
    return table


@kernel
def choose(player: Record, table: Table, acting: bool) -> int:
    """The move, or `NO_MOVE` if there is none."""
    network = player.network
    count = shortlist(network, table, acting)
    if count == 0:
        return NO_MOVE
    chosen: int = network.moves[0]
    risk = risk_of(network.logits[0])
    if risk < _SAFE or network.logits[0] == -CERTAIN:
        return chosen
    close, breadth = (_CLOSE, _BREADTH) if risk < _TROUBLE else (_TROUBLE_CLOSE, _TROUBLE_BREADTH)
    candidates = player.candidates[: _gather_candidates(player, count, close)]
    if len(candidates) == 1:
        return chosen

    if popcount(enemies_of(table)) <= _ENDGAME_ENEMIES:
        perfect = _perfect_move(player, len(candidates), table, acting)
        if perfect != NO_MOVE:
            return perfect

    # A sample would miss the rare draws that matter, and be worse than the network, so it is all outcomes or none.
    for move in candidates:
        if awaiting_chance(table, acting, move).outcomes > breadth:
            return chosen
    least = np.inf
    for move in candidates:
        _, cost = look_ahead(network, table, acting, move, breadth)
        if cost < least:
            chosen, least = move, cost
    return chosen


@inline
def _gather_candidates(player: Record, count: int, close: float) -> int:
    logits, costs = player.network.logits, player.network.costs
    floor = logits[0] - close
    for found in range(_MAX_CANDIDATES):
        best = 0
        for index in range(count):
            if costs[index] < costs[best]:
                best = index
        if logits[best] < floor:
            return found
        player.candidates[found], logits[best], costs[best] = player.network.moves[best], -np.inf, np.inf
    return _MAX_CANDIDATES


@inline
def _perfect_move(player: Record, candidates: int, table: Table, acting: bool) -> int:
    """The best of the candidates, or `NO_MOVE` if that is not cheap to prove."""
    stack, memo = player.stack, player.memo
    # Entries from an earlier choice would let the node limit reach further, so the move would depend on the past.
    for slot in range(len(memo)):
        memo[slot].key[0] = memo[slot].key[1] = memo[slot].key[2] = memo[slot].effort = 0
    stack.depth = 0
    chosen, best, last_node = NO_MOVE, UNSOLVED, stack.nodes + _ENDGAME_NODES
    for move in player.candidates[:candidates]:
        chance = chance_after(player.network, stack, memo, table, acting, move, TO_THE_END, last_node)
        if chance == UNSOLVED:
            return NO_MOVE
        if chance > best:
            chosen, best = move, chance
        if best == 1:
            break
    return chosen


@kernel
def look_ahead(network: Record, table: Table, acting: bool, move: int, breadth: int) -> tuple[float, float]:
    """The risk and the cost of a move: those of the network's best reply, averaged over what can turn up.

    If there are more outcomes than `breadth`, that many are taken, evenly spaced.
    """
    logit = evaluate(network, table, acting, move)
    if abs(logit) == CERTAIN:
        return risk_of(logit), risk_of(logit)
    chance = awaiting_chance(table, acting, move)
    tried, risk, cost = min(chance.outcomes, breadth), 0.0, 0.0
    for index in range(tried):
        outcome = (2 * index + 1) * chance.outcomes // (2 * tried)
        has_reply = shortlist(network, revealed(chance, outcome), not acting) > 0
        risk += risk_of(network.logits[0]) if has_reply else 1.0
        cost += network.costs[0] if has_reply else 1.0
    return risk / tried, cost / tried + is_sacrifice(move) * (1 - risk / tried) * network.round_cost


@inline
def awaiting_chance(table: Table, acting: bool, move: int) -> Chance:
    if acting:
        table = after_action(table, move)
        return Chance(table, True, int(awaits_deal(table)), popcount(table.enemy) if awaits_deal(table) else 1)
    table = after_discard(table, move)
    return Chance(table, False, cards_to_draw(table), ways(popcount(table.draw), cards_to_draw(table)))


@inline
def revealed(chance: Chance, outcome: int) -> Table:
    """The table at the next decision, for the outcome with this index."""
    table = chance.table
    cards = _combination(table.enemy if chance.is_deal else table.draw, chance.cards, outcome)
    return with_dealt(table, lowest_bit(cards)) if chance.is_deal and cards else with_drawn(table, cards)


@inline
def _combination(pile: int, count: int, index: int) -> int:
    """One of the ways to take `count` cards, by its index among them."""
    cards = 0
    while count:
        lowest = pile & -pile
        pile ^= lowest
        with_lowest = ways(popcount(pile), count - 1)
        if index < with_lowest:
            cards, count = cards | lowest, count - 1
        else:
            index -= with_lowest
    return cards
