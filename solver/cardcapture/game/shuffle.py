"""Shuffles and their seeds. A seed deals the same cards for ever, so nothing here may change its results."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import count
from typing import Any

from cardcapture.errors import InputError
from cardcapture.game.cards import SUITS, Card, Cards
from cardcapture.game.rules import read_options, require_known, split_text
from cardcapture.game.shared import SHARED, refusal

MAX_SEED = 2**53 - 1
ENEMY_PILE = 0
STARTER_PILE = 1  # the n-th reshuffle is pile STARTER_PILE + n
GAMMA = 0x9E3779B97F4A7C15
MULBERRY_STEP = 0x6D2B79F5
_WORD = 2**64 - 1
_HALF_WORD = 2**32 - 1

#: Each generator, and the options that it takes.
GENERATORS: dict[str, tuple[str, ...]] = {name: tuple(options) for name, options in SHARED["generators"].items()}
_CHOICES: dict[str, list[str]] = SHARED["shuffle_options"]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """How a game deals and reshuffles. ``str(shuffle)`` is a text that `parse` reads back."""

    generator: str = "keys"
    captured: str = _CHOICES["captured"][0]
    top: str = _CHOICES["top"][0]
    first: str = _CHOICES["first"][0]
    suits: str = SHARED["usual_suits"]
    ace: str = _CHOICES["ace"][0]
    reseed: int | None = None

    def __post_init__(self) -> None:
        require_known(self.generator, GENERATORS, "shuffle")
        for option, choices in _CHOICES.items():
            require_known(getattr(self, option), choices, f"value of {option}")
        if not isinstance(self.suits, str) or sorted(self.suits) != sorted(SUITS):
            raise InputError(refusal("bad_suits", suits=repr(self.suits)[:40]))
        if self.reseed is not None:
            if type(self.reseed) is not int:
                raise InputError(refusal("bad_reseed", reseed=repr(self.reseed)[:40]))
            object.__setattr__(self, "reseed", self.reseed & _HALF_WORD)
        self._require_options(self._changes())

    @staticmethod
    def parse(text: str) -> Shuffle:
        """Read a generator with any options after commas, such as ``mulberry32,ace=low``."""
        parts = split_text(text)
        if not parts or "=" in parts[0]:
            raise InputError(f"a shuffle starts with its generator: choose from {', '.join(GENERATORS)}")
        plain = Shuffle(parts[0])
        options: dict[str, Any] = read_options(parts[1:], GENERATORS["mulberry32"], "shuffle option", "captured=first")
        plain._require_options(options)
        if "suits" in options:
            options["suits"] = options["suits"].upper()
        if "reseed" in options:
            options["reseed"] = _read_reseed(options["reseed"])
        return Shuffle(plain.generator, **options)

    def __str__(self) -> str:
        changes = self._changes()
        if self.reseed is not None:
            changes["reseed"] = hex(self.reseed) if self.reseed > 0xFFFF else self.reseed
        options = (f"{option}={changes[option]}" for option in GENERATORS[self.generator] if option in changes)
        return ",".join([self.generator, *options])

    @property
    def keeps_order(self) -> bool:
        """Whether a reshuffle depends on the order of the discard pile, and so on that of the hand."""
        return self.generator != "keys"

    @property
    def has_one_stream(self) -> bool:
        """Whether each reshuffle takes its random numbers from where the last one stopped."""
        return self.generator == "listed" or (self.generator == "mulberry32" and self.reseed is None)

    @property
    def max_seed(self) -> int:
        return _HALF_WORD if self.generator == "mulberry32" else MAX_SEED

    def _changes(self) -> dict[str, object]:
        options = [field for field in fields(self) if field.name != "generator"]
        return {each.name: getattr(self, each.name) for each in options if getattr(self, each.name) != each.default}

    def _require_options(self, options: Iterable[str]) -> None:
        for option in options:
            if option not in GENERATORS[self.generator]:
                takers = " and ".join(name for name, taken in GENERATORS.items() if option in taken)
                raise InputError(refusal("option_of_another", generator=self.generator, option=option, takers=takers))


def _read_reseed(text: str) -> int | str | None:
    """A text that is no number is passed on, for `Shuffle` to refuse."""
    try:
        return None if text == "none" else int(text, 16 if "x" in text else 10)
    except ValueError:
        return text


KEYS = Shuffle()


def require_seed(seed: object, shuffle: Shuffle = KEYS) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= shuffle.max_seed:
        too_long = isinstance(seed, int) and seed.bit_length() > 128
        shown = "that number" if too_long else repr(seed)[:40]
        what = "seed" if shuffle.max_seed == MAX_SEED else f"seed of {shuffle.generator}"
        raise InputError(refusal("bad_number", value=shown, what=what, most=shuffle.max_seed))
    return seed


def mix(z: int) -> int:
    """SplitMix64's finaliser."""
    z &= _WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
    return z ^ z >> 31


def pile_base(seed: int, pile: int) -> int:
    """What the keys of one pile's cards share."""
    return (mix(seed + GAMMA) + GAMMA * (64 * pile + 1)) & _WORD


def shuffled(cards: Iterable[Card], seed: int, pile: int) -> Cards:
    """The `keys` shuffle: the cards top first. The order in which they came makes no difference."""
    base = pile_base(seed, pile)
    return tuple(sorted(cards, key=lambda card: mix(base + GAMMA * card.number)))


def mulberry32(seed: int, used: int = 0) -> Iterator[float]:
    """The generator's numbers in [0, 1), after the first `used`."""
    for step in count(used + 1):
        a = (seed + MULBERRY_STEP * step) & _HALF_WORD
        t = ((a ^ (a >> 15)) * (a | 1)) & _HALF_WORD
        t ^= (t + (t ^ (t >> 7)) * (t | 61)) & _HALF_WORD
        yield (t ^ (t >> 14)) / 2**32


def fisher_yates(cards: Sequence[Card], numbers: Iterator[float]) -> Cards:
    """The cards shuffled. This uses one random number fewer than there are cards."""
    pile = list(cards)
    for last in range(len(pile) - 1, 0, -1):
        other = int(next(numbers) * (last + 1))
        pile[last], pile[other] = pile[other], pile[last]
    return tuple(pile)
