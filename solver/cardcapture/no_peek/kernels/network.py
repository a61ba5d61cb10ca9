"""The learned evaluation: the log-odds of winning, and the sacrifices to come, from the table just after a move.

One wide layer reads each suit's features together with those of the whole table. Its units are multiplied in pairs,
and the four suits' products are summed. A "head" follows: a narrow layer, and the two outputs.

All of it is whole-number arithmetic, so every machine gets the same answer. That also lets the wide layer be updated
by just the features that differ from the last table, with no rounding error to make a choice depend on earlier ones.
"""

import numpy as np

from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.floats import exp
from cardcapture.jit.lanes import dot_product
from cardcapture.no_peek.kernels.features import FEATURE_WORDS, FEATURES, SUITS, describe, first_feature, group_of
from cardcapture.packed_rules.moves import MAX_MOVES, is_hopeless, list_actions
from cardcapture.packed_rules.table import (
    ALL_CARDS,
    JOKERS,
    KIND_SHIFT,
    SACRIFICE,
    SLOT_SHIFT,
    Array,
    Record,
    Table,
    after_action,
    after_discard,
)

PAIRS, NARROW = 192, 48
WIDE = 2 * PAIRS
#: There are two heads: one for a player with no joker, and one for a player who has any.
HEADS = 2
#: What 1.0 is in the wide layer, in the products of its pairs, and in the weights of the other two layers.
WIDE_UNIT, PRODUCT_UNIT, WEIGHT_UNIT = 2**7, 2**11, 2**10
_PRODUCT_SHIFT = (WIDE_UNIT**2 // PRODUCT_UNIT).bit_length() - 1
OUTPUT_UNIT = PRODUCT_UNIT * WEIGHT_UNIT**2
#: A wide unit's greatest output. The four suits' products of two such outputs still fit 16 bits together.
CEILING = 2 * WIDE_UNIT - 1
#: The log-odds of a game that is won; negated, of one that is lost. The network stays well inside.
CERTAIN = 60.0
_MOST_CONFIDENT = 25.0
#: If sacrificing the cheapest pair of cards is this far behind the best move in log-odds, no other pair is tried.
_SACRIFICE_MARGIN = 1.5
#: The two outputs. The second counts sacrifices in steps of `DELAY_UNIT`.
WINNING, DELAY = range(2)
DELAY_UNIT = 4.0
#: The risk that the player will run to save one round. Without it, a player who cannot lose never hurries.
ROUND_COST = 1.5e-5

NETWORK = np.dtype(
    [
        ("wide", np.int8, (FEATURES, WIDE)),
        ("narrow", np.int16, (HEADS * NARROW, PAIRS)),
        ("sums", np.int16, (SUITS + 1, WIDE)),
        ("pooled", np.int16, PAIRS),
        ("narrow_bias", np.int64, HEADS * NARROW),
        ("output", np.int64, (2, HEADS * NARROW)),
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
    """What the player minimises: the risk, plus a charge for the rounds that the move last evaluated will add."""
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
    _update_sums(network)
    _pool_suits(network)
    logit, delay = _outputs(network, head_for(table))
    network.delay += max(DELAY_UNIT * delay / OUTPUT_UNIT, 0.0)
    return min(max(float(logit) / OUTPUT_UNIT, -_MOST_CONFIDENT), _MOST_CONFIDENT)


@inline
def head_for(table: Table) -> int:
    return int((table.hand | table.draw | table.discard) & JOKERS != 0)


@inline
def _update_sums(network: Record) -> None:
    """Brings the wide layer's sums from `summed_words` to `words`, by the weights of just the features that differ."""
    wide = network.wide
    for word in range(FEATURE_WORDS):
        now, before = network.words[word], network.summed_words[word]
        if now == before:
            continue
        network.summed_words[word] = now
        gained, gone, first, total = now & ~before, before & ~now, first_feature(word), network.sums[group_of(word)]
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


@inline
def _pool_suits(network: Record) -> None:
    sums = network.sums
    for pair in range(PAIRS):
        network.pooled[pair] = (
            _product(sums, 0, pair) + _product(sums, 1, pair) + _product(sums, 2, pair) + _product(sums, 3, pair)
        )


@inline
def _product(sums: Array, suit: int, pair: int) -> np.int16:
    product = np.uint16(_activation(sums, suit, pair) * _activation(sums, suit, PAIRS + pair))
    return np.int16(product >> _PRODUCT_SHIFT)


@inline
def _activation(sums: Array, suit: int, unit: int) -> np.int16:
    return min(max(np.int16(sums[suit, unit] + sums[SUITS, unit]), np.int16(0)), np.int16(CEILING))


@inline
def _outputs(network: Record, head: int) -> tuple[int, int]:
    """The narrow layer, and the two outputs that it feeds."""
    logit, delay = network.output_bias[WINNING], network.output_bias[DELAY]
    for node in range(head * NARROW, (head + 1) * NARROW):
        activation = max(dot_product(network.pooled, network.narrow[node]) + network.narrow_bias[node], 0)
        logit += activation * network.output[WINNING, node]
        delay += activation * network.output[DELAY, node]
    return logit, delay


@kernel
def shortlist(network: Record, table: Table, acting: bool) -> int:
    """Puts the moves worth a look in `network.moves`, with `logits` and `costs`, the best first. Returns how many."""
    count = _rate_actions(network, table) if acting else _rate_discards(network, table)
    moves, logits, costs = network.moves, network.logits, network.costs
    best = 0
    for index in range(count):
        if costs[index] < costs[best]:
            best = index
    moves[0], moves[best] = moves[best], moves[0]
    logits[0], logits[best] = logits[best], logits[0]
    costs[0], costs[best] = costs[best], costs[0]
    return count


@inline
def _rate_discards(network: Record, table: Table) -> int:
    """Every discard, in Gray code order: each differs from the last by one card, so few features change."""
    cards, count = table.hand, 1 << popcount(table.hand)
    for index in range(count):
        _rate(network, table, False, cards, index)
        rest = table.hand
        for _ in range(lowest_bit(index + 1)):
            rest &= rest - 1
        cards ^= rest & -rest
    return count


@inline
def _rate_actions(network: Record, table: Table) -> int:
    """Every capture and retreat. The cheapest pair is sacrificed for each target, and other pairs only for the best."""
    count = cheapest_pair = best_slot = 0
    best_logit, best_sacrifice = -CERTAIN, -np.inf
    for index in range(list_actions(table, network.moves)):
        move = network.moves[index]
        slot, cards, sacrifices = move >> SLOT_SHIFT & 3, move & ALL_CARDS, is_sacrifice(move)
        if sacrifices and not cheapest_pair:
            if risk_of(best_logit) < network.round_cost / 2:  # too little risk is left to repay the extra round
                break
            cheapest_pair = cards
        # If the cheapest pair loses the game, that says nothing about the targets or the other pairs.
        if sacrifices and cards != cheapest_pair and best_sacrifice > -CERTAIN:
            if best_sacrifice < best_logit - _SACRIFICE_MARGIN:
                break
            if slot != best_slot:
                continue
        logit = _rate(network, table, True, move, count)
        if sacrifices and logit > best_sacrifice:
            if best_sacrifice <= -CERTAIN:
                cheapest_pair = cards
            best_sacrifice, best_slot = logit, slot
        best_logit, count = max(best_logit, logit), count + 1
    return count


@inline
def _rate(network: Record, table: Table, acting: bool, move: int, place: int) -> float:
    """Evaluates a move, and writes it at this place in the shortlist."""
    logit = evaluate(network, table, acting, move)
    network.moves[place], network.logits[place], network.costs[place] = move, logit, cost_of(network, risk_of(logit))
    return logit
