"""The learned evaluation: the log-odds of winning, and the sacrifices to come, from the table just after a move.

One wide layer reads each suit together with the table's counts. Its four outputs are summed, and a narrow layer and
two units follow. All of it is whole-number arithmetic. So every machine gets the same answer, and the wide layer can
be updated by just the features that differ from the last table, with no drift to make a choice depend on the past.
"""

import numpy as np

from cardcapture.engine.moves import MAX_MOVES, is_hopeless, list_actions, list_discards
from cardcapture.engine.table import (
    ALL_CARDS,
    KIND_SHIFT,
    SACRIFICE,
    SLOT_SHIFT,
    Record,
    Table,
    after_action,
    after_discard,
)
from cardcapture.hidden.kernels.features import FEATURE_WORDS, FEATURES, SUITS, describe, first_feature, group_of
from cardcapture.jit import inline, kernel, lowest_bit
from cardcapture.jit.floats import exp

WIDE, NARROW = 256, 32
#: What 1.0 is in the wide layer, and in the weights of the other two.
WIDE_UNIT, WEIGHT_UNIT = 2**10, 2**12
OUTPUT_UNIT = WIDE_UNIT * WEIGHT_UNIT**2
#: A wide unit's greatest output: four of them still fit 16 bits.
CEILING = 8 * WIDE_UNIT - 1
#: The log-odds of a game that is won; negated, of one that is lost. The network stays well inside.
CERTAIN = 60.0
_MOST_CONFIDENT = 25.0
#: Dearer pairs are not tried when the cheapest sacrifice is this far behind the best move, in log-odds.
_SACRIFICE_MARGIN = 1.5
#: The two outputs. The second counts sacrifices in steps of `DELAY_UNIT`.
WINNING, DELAY = range(2)
DELAY_UNIT = 4.0
#: The risk that the player will run to save one round. Without it, a player who cannot lose never hurries.
ROUND_COST = 1.5e-5

NETWORK = np.dtype(
    [
        ("wide", np.int16, (FEATURES, WIDE)),
        ("narrow", np.int16, (NARROW, WIDE)),
        ("sums", np.int16, (SUITS + 1, WIDE)),
        ("pooled", np.int16, WIDE),
        ("narrow_bias", np.int64, NARROW),
        ("output", np.int64, (2, NARROW)),
        ("summed_words", np.int64, FEATURE_WORDS),
        ("words", np.int64, FEATURE_WORDS),
        ("moves", np.int64, MAX_MOVES),
        ("logits", np.float64, MAX_MOVES),
        ("costs", np.float64, MAX_MOVES),
        ("output_bias", np.int64, 2),
        ("round_cost", np.float64),
        ("delay", np.float64),
    ]
)


@inline
def risk_of(logit: float) -> float:
    """The chance of losing, which keeps its precision where the chance of winning is nearly 1."""
    return 1.0 / (1.0 + exp(logit))


@inline
def is_sacrifice(move: int) -> bool:
    return move >> KIND_SHIFT == SACRIFICE


@inline
def cost_of(network: Record, risk: float) -> float:
    """What the player minimises, for the move last evaluated."""
    return risk + (1 - risk) * network.round_cost * network.delay  # type: ignore[no-any-return]


@kernel
def evaluate(network: Record, table: Table, acting: bool, move: int) -> float:
    """The log-odds of winning after a move. `network.delay` gets the sacrifices to expect, this move included."""
    network.delay = is_sacrifice(move)
    table = after_action(table, move) if acting else after_discard(table, move)
    if table.row == 0:
        return CERTAIN
    if acting and is_hopeless(table):
        return -CERTAIN
    describe(table, acting, network.words)
    wide, narrow, sums, pooled = network.wide, network.narrow, network.sums, network.pooled

    for word in range(FEATURE_WORDS):
        now, before = network.words[word], network.summed_words[word]
        if now == before:
            continue
        network.summed_words[word] = now
        gained, gone, first, total = now & ~before, before & ~now, first_feature(word), sums[group_of(word)]
        while gained and gone:
            plus, minus = wide[first + lowest_bit(gained)], wide[first + lowest_bit(gone)]
            for unit in range(WIDE):
                total[unit] += plus[unit] - minus[unit]
            gained, gone = gained & gained - 1, gone & gone - 1
        rest, sign = gained | gone, 1 if gained else -1
        while rest:
            weights = wide[first + lowest_bit(rest)]
            for unit in range(WIDE):
                total[unit] += sign * weights[unit]
            rest &= rest - 1

    for unit in range(WIDE):
        shared = sums[SUITS, unit]
        pooled[unit] = (
            _activate(sums[0, unit], shared)
            + _activate(sums[1, unit], shared)
            + _activate(sums[2, unit], shared)
            + _activate(sums[3, unit], shared)
        )

    logit, delay = network.output_bias[WINNING], network.output_bias[DELAY]
    for pair in range(NARROW // 2):
        even = odd = np.int32(0)
        for unit in range(WIDE):
            even = np.int32(even + pooled[unit] * narrow[2 * pair, unit])
            odd = np.int32(odd + pooled[unit] * narrow[2 * pair + 1, unit])
        for node, weighted in ((2 * pair, even), (2 * pair + 1, odd)):
            activation = max(weighted + network.narrow_bias[node], 0)
            logit += activation * network.output[WINNING, node]
            delay += activation * network.output[DELAY, node]
    network.delay += max(DELAY_UNIT * delay / OUTPUT_UNIT, 0.0)
    return min(max(float(logit) / OUTPUT_UNIT, -_MOST_CONFIDENT), _MOST_CONFIDENT)


@inline
def _activate(own: int, shared: int) -> np.int16:
    return min(max(np.int16(own + shared), np.int16(0)), np.int16(CEILING))


@kernel
def shortlist(network: Record, table: Table, acting: bool) -> int:
    """Puts the moves worth a look in `network.moves`, with `logits` and `costs`, the best first. Returns how many.

    Of the sacrifices it tries the cheapest pair on every target, and the other pairs only on the best target.
    """
    moves, logits, costs = network.moves, network.logits, network.costs
    listed = list_actions(table, moves) if acting else list_discards(table, moves)
    count = best = cheapest_pair = best_slot = 0
    best_sacrifice = -np.inf
    for index in range(listed):
        move = moves[index]
        slot, sacrifices = move >> SLOT_SHIFT & 3, is_sacrifice(move)
        if sacrifices and not cheapest_pair:
            if count and risk_of(logits[best]) < network.round_cost / 2:  # too little risk is left to repay the round
                break
            cheapest_pair = move & ALL_CARDS
        # A hopeless cheapest pair says nothing about the targets or the other pairs.
        if sacrifices and move & ALL_CARDS != cheapest_pair and best_sacrifice > -CERTAIN:
            if best_sacrifice < logits[best] - _SACRIFICE_MARGIN:
                break
            if slot != best_slot:
                continue
        logit = evaluate(network, table, acting, move)
        if sacrifices and logit > best_sacrifice:
            if move & ALL_CARDS != cheapest_pair and best_sacrifice <= -CERTAIN:
                cheapest_pair = move & ALL_CARDS
            best_sacrifice, best_slot = logit, slot
        moves[count], logits[count], costs[count] = move, logit, cost_of(network, risk_of(logit))
        if costs[count] < costs[best]:
            best = count
        count += 1
    moves[0], moves[best] = moves[best], moves[0]
    logits[0], logits[best] = logits[best], logits[0]
    costs[0], costs[best] = costs[best], costs[0]
    return count
