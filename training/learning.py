"""The network in floating point, and the gradient of its errors. `cardcapture.no_peek.kernels.network` explains it."""

import numpy as np

from cardcapture.jit import entry, inline, kernel, lowest_bit
from cardcapture.no_peek.kernels.features import FEATURE_WORDS, FEATURES, SUITS, first_feature, group_of
from cardcapture.no_peek.kernels.network import (
    CEILING,
    DELAY,
    DELAY_UNIT,
    HEADS,
    NARROW,
    PAIRS,
    WIDE,
    WIDE_UNIT,
    WINNING,
    risk_of,
)
from cardcapture.packed_rules.table import Array, Record

LAYERS = np.dtype(
    [
        ("wide", np.float32, (FEATURES, WIDE)),
        ("narrow", np.float32, (HEADS * NARROW, PAIRS)),
        ("narrow_bias", np.float32, HEADS * NARROW),
        ("output", np.float32, (2, HEADS * NARROW)),
        ("output_bias", np.float32, 2),
    ]
)
#: A table as the network reads it, and the two outputs that it should give.
EXAMPLE = np.dtype([("words", np.int64, FEATURE_WORDS), ("head", np.int64), ("targets", np.float64, 2)])
SCRATCH = np.dtype(
    [
        ("sums", np.float32, (SUITS + 1, WIDE)),
        ("pooled", np.float32, PAIRS),
        ("pooled_errors", np.float32, PAIRS),
        ("narrow", np.float32, HEADS * NARROW),
        ("outputs", np.float32, 2),
    ]
)
_ZERO, _TOP = np.float32(0), np.float32(CEILING / WIDE_UNIT)
#: Errors are divided by the spread of a coin toss at the stated chance, but by no less than the root of this.
#: Without that, the safe tables where the player spends its time would teach it next to nothing.
_LEAST_VARIANCE = 3e-4
#: Small, so that most of the network serves the chance of winning. It fades as the risk grows, since speed
#: hardly matters in a game that may be lost: at `_DELAY_FADES_AT` it is halved.
_DELAY_WEIGHT, _DELAY_FADES_AT = 0.04, 0.02


@entry
def add_gradient(layers: Array, gradients: Array, scratches: Array, examples: Array) -> None:
    """Adds the gradient of each example's error to `gradients`, which is one record of `LAYERS`, like `layers`."""
    weights, gradient, scratch = layers[0], gradients[0], scratches[0]
    outputs = scratch.outputs
    for index in range(len(examples)):
        example = examples[index]
        _forward_wide(weights, scratch, example.words)
        _forward_head(weights, scratch, example.head)
        risk, delay = risk_of(outputs[WINNING]), DELAY_UNIT * outputs[DELAY]
        outputs[WINNING] = (1 - risk - example.targets[WINNING]) / np.sqrt(risk * (1 - risk) + _LEAST_VARIANCE)
        outputs[DELAY] = _DELAY_WEIGHT * (delay - example.targets[DELAY]) / (1 + risk / _DELAY_FADES_AT)
        _backward_head(weights, gradient, scratch, example.head)
        _backward_wide(gradient, scratch, example.words)


@kernel
def _forward_wide(weights: Record, scratch: Record, words: Array) -> None:
    """Fills `pooled`, and leaves each suit's activations in its row of `sums`."""
    sums, pooled = scratch.sums, scratch.pooled
    for group in range(SUITS + 1):
        for unit in range(WIDE):
            sums[group, unit] = _ZERO
    for word in range(FEATURE_WORDS):
        rest = words[word]
        while rest:
            _add_row(sums[group_of(word)], weights.wide[first_feature(word) + lowest_bit(rest)])
            rest &= rest - 1
    for pair in range(PAIRS):
        pooled[pair] = _ZERO
    for suit in range(SUITS):
        for unit in range(WIDE):
            sums[suit, unit] = min(max(sums[suit, unit] + sums[SUITS, unit], _ZERO), _TOP)
        for pair in range(PAIRS):
            pooled[pair] += sums[suit, pair] * sums[suit, PAIRS + pair]


@kernel
def _forward_head(weights: Record, scratch: Record, head: int) -> None:
    for output in (WINNING, DELAY):
        scratch.outputs[output] = weights.output_bias[output]
    for node in range(head * NARROW, (head + 1) * NARROW):
        total, row = weights.narrow_bias[node], weights.narrow[node]
        for pair in range(PAIRS):
            total += row[pair] * scratch.pooled[pair]
        scratch.narrow[node] = max(total, _ZERO)
        for output in (WINNING, DELAY):
            scratch.outputs[output] += scratch.narrow[node] * weights.output[output, node]


@kernel
def _backward_head(weights: Record, gradient: Record, scratch: Record, head: int) -> None:
    """Takes the errors that have replaced `outputs` back to `pooled_errors`."""
    pooled, pooled_errors = scratch.pooled, scratch.pooled_errors
    for output in (WINNING, DELAY):
        gradient.output_bias[output] += scratch.outputs[output]
    for pair in range(PAIRS):
        pooled_errors[pair] = _ZERO
    for node in range(head * NARROW, (head + 1) * NARROW):
        if scratch.narrow[node] > 0:
            error, row, slopes = _ZERO, weights.narrow[node], gradient.narrow[node]
            for output in (WINNING, DELAY):
                error += scratch.outputs[output] * weights.output[output, node]
                gradient.output[output, node] += scratch.outputs[output] * scratch.narrow[node]
            gradient.narrow_bias[node] += error
            for pair in range(PAIRS):
                slopes[pair] += error * pooled[pair]
            for pair in range(PAIRS):
                pooled_errors[pair] += error * row[pair]


@kernel
def _backward_wide(gradient: Record, scratch: Record, words: Array) -> None:
    """Replaces the activations in `sums` by their errors, and adds those to the rows of the features that are set."""
    sums = scratch.sums
    for unit in range(WIDE):
        sums[SUITS, unit] = _ZERO
    for suit in range(SUITS):
        for pair in range(PAIRS):
            left, right, error = sums[suit, pair], sums[suit, PAIRS + pair], scratch.pooled_errors[pair]
            sums[suit, pair], sums[suit, PAIRS + pair] = error * right * _slope(left), error * left * _slope(right)
        _add_row(sums[SUITS], sums[suit])
    for word in range(FEATURE_WORDS):
        rest = words[word]
        while rest:
            _add_row(gradient.wide[first_feature(word) + lowest_bit(rest)], sums[group_of(word)])
            rest &= rest - 1


@inline
def _slope(activation: np.float32) -> np.float32:
    return np.float32((activation > _ZERO) & (activation < _TOP))


@inline
def _add_row(total: Array, row: Array) -> None:
    for unit in range(WIDE):
        total[unit] += row[unit]
