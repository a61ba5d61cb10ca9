"""The seeded shuffle. A seed deals the same cards for ever, so nothing here may change its results."""

from collections.abc import Iterable

from cardcapture.errors import InputError
from cardcapture.game.cards import Card, Cards

MAX_SEED = 2**53 - 1
ENEMY_PILE = 0
STARTER_PILE = 1  # the n-th reshuffle is pile STARTER_PILE + n
GAMMA = 0x9E3779B97F4A7C15
_WORD = 2**64 - 1


def mix(z: int) -> int:
    """SplitMix64's finaliser."""
    z &= _WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
    return z ^ z >> 31


def shuffled(cards: Iterable[Card], seed: int, pile: int) -> Cards:
    """The cards top first. The order in which they came makes no difference."""
    base = mix(seed + GAMMA) + GAMMA * (64 * pile + 1)
    return tuple(sorted(cards, key=lambda card: mix(base + GAMMA * card.number)))


def require_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        too_long = isinstance(seed, int) and seed.bit_length() > 128
        shown = "that number" if too_long else repr(seed)[:40]
        raise InputError(f"{shown} is not a seed: a seed is a whole number from 0 to {MAX_SEED}")
    return seed
