"""The shuffle's keys, compiled. Words are signed, and wrap just as unsigned ones do."""

from cardcapture.game.shuffle import GAMMA
from cardcapture.jit import inline, shift_right

_GAMMA = GAMMA - 2**64
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MULTIPLIER = 0x94D049BB133111EB - 2**64
_SIGN = -(2**63)


@inline
def mix(z: int) -> int:
    z = (z ^ shift_right(z, 30)) * _FIRST_MULTIPLIER
    z = (z ^ shift_right(z, 27)) * _SECOND_MULTIPLIER
    return z ^ shift_right(z, 31)


@inline
def pile_base(seed: int, pile: int) -> int:
    """The part of a key that every card of a pile shares."""
    return mix(seed + _GAMMA) + _GAMMA * (64 * pile + 1)


@inline
def card_key(base: int, card: int) -> int:
    """The smallest key is on top. Its sign bit is flipped, so that signed comparison gives the unsigned order."""
    return mix(base + _GAMMA * card) ^ _SIGN
