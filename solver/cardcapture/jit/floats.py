"""Functions of floats that give the same bits on every machine, as those of a system's library do not."""

from cardcapture.jit.compile import inline

_SQUARINGS = 10


@inline
def exp(power: float) -> float:
    """Right to twelve digits from -60 to 60. It sums the series for a small part of the power, and squares that."""
    part, total = power / 2**_SQUARINGS, 1.0
    for term in range(8, 0, -1):
        total = 1.0 + total * (part * (1 / term))
    for _ in range(_SQUARINGS):
        total *= total
    return total
