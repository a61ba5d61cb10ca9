"""The no-peek player. Its choice follows from the `Table` alone: not from a dealer, the clock or earlier games."""

import numpy as np

from cardcapture.engine.moves import NO_MOVE
from cardcapture.engine.table import Record, Table, enemies_of
from cardcapture.hidden.kernels.endgame import MEMO, STACK, UNSOLVED, chance_after
from cardcapture.hidden.kernels.lookahead import count_outcomes, risk_after
from cardcapture.hidden.kernels.network import CERTAIN, risk_of, shortlist
from cardcapture.jit import inline, kernel, popcount

#: Below this risk the network's first thought is played.
_SAFE = 1e-3
#: Above this one, more outcomes are worth the time.
_TROUBLE = 0.02
_BREADTH, _TROUBLE_BREADTH = 48, 256
#: The rivals are the best few moves within this much of the best, in log-odds.
_CLOSE, _MAX_RIVALS = 0.6, 3
_ENDGAME_ENEMIES, _ENDGAME_NODES = 3, 4096

THOUGHTS = np.dtype([("stack", STACK), ("memo", MEMO, _ENDGAME_NODES), ("rivals", np.int64, _MAX_RIVALS)])


@kernel
def choose(network: Record, thoughts: Record, table: Table, acting: bool) -> int:
    """The move, or `NO_MOVE` if there is none."""
    count = shortlist(network, table, acting)
    if count == 0:
        return NO_MOVE
    chosen: int = network.moves[0]
    risk = risk_of(network.logits[0])
    if risk < _SAFE or network.logits[0] == -CERTAIN:
        return chosen
    rivals = thoughts.rivals[: _gather_rivals(network, thoughts, count)]
    if len(rivals) == 1:
        return chosen

    if popcount(enemies_of(table)) <= _ENDGAME_ENEMIES:
        perfect = _perfect_move(thoughts, len(rivals), table, acting)
        if perfect != NO_MOVE:
            return perfect

    # A sample would miss the rare draws that matter, and be worse than the network, so it is all outcomes or none.
    breadth = _BREADTH if risk < _TROUBLE else _TROUBLE_BREADTH
    for move in rivals:
        if count_outcomes(table, acting, move) > breadth:
            return chosen
    least = 2.0
    for move in rivals:
        risk = risk_after(network, table, acting, move, breadth)
        if risk < least:
            chosen, least = move, risk
    return chosen


@inline
def _gather_rivals(network: Record, thoughts: Record, count: int) -> int:
    logits = network.logits
    floor = logits[0] - _CLOSE
    for rival in range(_MAX_RIVALS):
        best = 0
        for index in range(count):
            if logits[index] > logits[best]:
                best = index
        if logits[best] < floor:
            return rival
        thoughts.rivals[rival], logits[best] = network.moves[best], -np.inf
    return _MAX_RIVALS


@inline
def _perfect_move(thoughts: Record, rivals: int, table: Table, acting: bool) -> int:
    """The best of the rivals, or `NO_MOVE` if that is not cheap to prove."""
    stack, memo = thoughts.stack, thoughts.memo
    # What is left from an earlier choice would change how far the nodes go.
    for slot in range(len(memo)):
        memo[slot].key[0] = memo[slot].key[1] = memo[slot].key[2] = memo[slot].effort = 0
    stack.depth = 0
    chosen, best, last_node = NO_MOVE, UNSOLVED, stack.nodes + _ENDGAME_NODES
    for move in thoughts.rivals[:rivals]:
        chance = chance_after(stack, memo, table, acting, move, last_node)
        if chance == UNSOLVED:
            return NO_MOVE
        if chance > best:
            chosen, best = move, chance
        if best == 1:
            break
    return chosen
