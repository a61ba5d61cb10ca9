"""SOAP (Vyas et al., 2024): Adam, run along the principal axes of each weight matrix's gradients.

The features overlap a great deal. Plain Adam is slow to tell such features apart, and these axes undo the overlap.
"""

import numpy as np

from cardcapture.packed_rules.table import Array

#: Each step moves a running mean this share of the way to the latest value.
_MOMENTUM_RATE, _VARIANCE_RATE, _COVARIANCE_RATE = 0.1, 0.01, 0.02
_STEPS_BETWEEN_NEW_AXES, _STEPS_BETWEEN_COVARIANCES = 128, 4
_TINY = 1e-4


class Optimiser:
    """For one matrix. `state` holds all that it remembers, as arrays."""

    def __init__(self, rows: int, columns: int) -> None:
        self.state: dict[str, Array] = {
            "steps": np.zeros((), np.int64),
            "momentum": np.zeros((rows, columns), np.float32),
            "variance": np.zeros((rows, columns), np.float32),
            "row_covariance": np.zeros((rows, rows), np.float32),
            "column_covariance": np.zeros((columns, columns), np.float32),
            "row_axes": np.eye(rows, dtype=np.float32),
            "column_axes": np.eye(columns, dtype=np.float32),
        }

    def direction(self, gradient: Array) -> Array:
        """What to take from the weights for this gradient, at a learning rate of 1."""
        state = self.state
        state["steps"] += 1
        steps = int(state["steps"])
        is_early = steps < _STEPS_BETWEEN_NEW_AXES
        if is_early or steps % _STEPS_BETWEEN_COVARIANCES == 0:
            state["row_covariance"] += _COVARIANCE_RATE * (gradient @ gradient.T - state["row_covariance"])
            state["column_covariance"] += _COVARIANCE_RATE * (gradient.T @ gradient - state["column_covariance"])
        if steps.bit_count() == 1 or steps % _STEPS_BETWEEN_NEW_AXES == 0:
            self._find_axes()
        rotated = state["row_axes"].T @ gradient @ state["column_axes"]
        state["momentum"] += _MOMENTUM_RATE * (rotated - state["momentum"])
        state["variance"] += _VARIANCE_RATE * (rotated * rotated + _TINY**2 - state["variance"])
        spread = np.sqrt(state["variance"] / (1 - (1 - _VARIANCE_RATE) ** steps))
        return state["row_axes"] @ (state["momentum"] / spread) @ state["column_axes"].T

    def _find_axes(self) -> None:
        """Also turns the running means from the old axes to the new ones."""
        state = self.state
        row_axes, column_axes = (np.linalg.eigh(state[name])[1] for name in ("row_covariance", "column_covariance"))
        left, right = row_axes.T @ state["row_axes"], state["column_axes"].T @ column_axes
        state["momentum"][:] = left @ state["momentum"] @ right
        state["variance"][:] = left**2 @ state["variance"] @ right**2
        state["row_axes"][:], state["column_axes"][:] = row_axes, column_axes
