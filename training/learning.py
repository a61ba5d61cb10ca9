"""The network in floating point, and its gradient."""

import numpy as np

from cardcapture.engine.table import Array, Record
from cardcapture.hidden.kernels.features import FEATURE_WORDS, FEATURES, SUITS, first_feature, group_of
from cardcapture.hidden.kernels.network import CEILING, DELAY, DELAY_UNIT, NARROW, WIDE, WIDE_UNIT, WINNING, risk_of
from cardcapture.jit import entry, kernel, lowest_bit

LAYERS = np.dtype(
    [
        ("wide", np.float32, (FEATURES, WIDE)),
        ("narrow", np.float32, (NARROW, WIDE)),
        ("narrow_bias", np.float32, NARROW),
        ("output", np.float32, (2, NARROW)),
        ("output_bias", np.float32, 16),  # only two count; the rest keep the next record aligned
    ]
)
#: The rows of the optimiser's state, each a whole set of `LAYERS`.
WEIGHTS, GRADIENT, MOMENTUM, VARIANCE = range(4)
SCRATCH = np.dtype(
    [
        ("sums", np.float32, (SUITS + 1, WIDE)),
        ("pooled", np.float32, WIDE),
        ("blame", np.float32, WIDE),
        ("narrow", np.float32, NARROW),
        ("outputs", np.float32, 2),
    ]
)
_BATCH = 512
_ZERO, _TOP = np.float32(0), np.float32(CEILING / WIDE_UNIT)
_MOMENTUM_RATE, _VARIANCE_RATE, _TINY = np.float32(0.1), np.float32(0.002), np.float32(1e-10)
#: Errors are divided by the spread of a coin toss at the stated chance, but by no less than the root of this.
#: Without that, the safe tables where the player spends its time would teach it next to nothing.
_LEAST_VARIANCE = 3e-4
#: Small, so that most of the network serves the chance of winning.
_DELAY_WEIGHT = 0.06


@entry
def learn(layers: Array, flat: Array, scratches: Array, words: Array, targets: Array, rate: float) -> None:
    """One pass of Adam over the examples. `flat` is the same memory as `layers`, a row of floats for each."""
    weights, gradient, momentum, variance = flat[WEIGHTS], flat[GRADIENT], flat[MOMENTUM], flat[VARIANCE]
    step, outputs = np.float32(rate), scratches[0].outputs
    for example in range(len(targets) // _BATCH * _BATCH):
        _forward(layers[WEIGHTS], scratches[0], words[example])
        risk = risk_of(outputs[WINNING])
        outputs[WINNING] = (1 - risk - targets[example, WINNING]) / np.sqrt(risk * (1 - risk) + _LEAST_VARIANCE)
        outputs[DELAY] = _DELAY_WEIGHT * (DELAY_UNIT * outputs[DELAY] - targets[example, DELAY])
        _backward(layers[WEIGHTS], layers[GRADIENT], scratches[0], words[example])
        if (example + 1) % _BATCH == 0:
            for index in range(len(weights)):
                # The tiny term keeps unused weights clear of subnormal numbers, which are slow.
                slope = gradient[index] + _TINY
                momentum[index] += _MOMENTUM_RATE * (slope - momentum[index])
                variance[index] += _VARIANCE_RATE * (slope * slope - variance[index])
                weights[index] -= step * momentum[index] / (np.sqrt(variance[index]) + np.float32(1e-3))
                gradient[index] = _ZERO


@kernel
def _forward(weights: Record, scratch: Record, words: Array) -> None:
    sums, pooled = scratch.sums, scratch.pooled
    for group in range(SUITS + 1):
        for unit in range(WIDE):
            sums[group, unit] = _ZERO
    for word in range(FEATURE_WORDS):
        rest, total = words[word], sums[group_of(word)]
        while rest:
            row = weights.wide[first_feature(word) + lowest_bit(rest)]
            for unit in range(WIDE):
                total[unit] += row[unit]
            rest &= rest - 1
    for unit in range(WIDE):
        pooled[unit] = _ZERO
    for suit in range(SUITS):
        for unit in range(WIDE):
            sums[suit, unit] += sums[SUITS, unit]
            pooled[unit] += min(max(sums[suit, unit], _ZERO), _TOP)
    for node in range(NARROW):
        activation, row = weights.narrow_bias[node], weights.narrow[node]
        for unit in range(WIDE):
            activation += row[unit] * pooled[unit]
        scratch.narrow[node] = max(activation, _ZERO)
    for output in (WINNING, DELAY):
        scratch.outputs[output] = weights.output_bias[output]
        for node in range(NARROW):
            scratch.outputs[output] += scratch.narrow[node] * weights.output[output, node]


@kernel
def _backward(weights: Record, gradient: Record, scratch: Record, words: Array) -> None:
    """Follows `_forward`, with errors in place of its `outputs`. Its `sums` become the errors of the wide units."""
    sums, pooled, blame = scratch.sums, scratch.pooled, scratch.blame
    for output in (WINNING, DELAY):
        gradient.output_bias[output] += scratch.outputs[output]
    for unit in range(WIDE):
        blame[unit] = sums[SUITS, unit] = _ZERO
    for node in range(NARROW):
        if scratch.narrow[node] > 0:
            share, row, slopes = _ZERO, weights.narrow[node], gradient.narrow[node]
            for output in (WINNING, DELAY):
                share += scratch.outputs[output] * weights.output[output, node]
                gradient.output[output, node] += scratch.outputs[output] * scratch.narrow[node]
            gradient.narrow_bias[node] += share
            for unit in range(WIDE):
                slopes[unit] += share * pooled[unit]
                blame[unit] += share * row[unit]
    for suit in range(SUITS):
        for unit in range(WIDE):
            sums[suit, unit] = blame[unit] * np.float32((sums[suit, unit] > _ZERO) & (sums[suit, unit] < _TOP))
            sums[SUITS, unit] += sums[suit, unit]
    for word in range(FEATURE_WORDS):
        rest, errors = words[word], sums[group_of(word)]
        while rest:
            slopes = gradient.wide[first_feature(word) + lowest_bit(rest)]
            for unit in range(WIDE):
                slopes[unit] += errors[unit]
            rest &= rest - 1
