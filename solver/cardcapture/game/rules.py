"""The five points on which published versions differ, and the presets that follow them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from itertools import product

from cardcapture.errors import InputError
from cardcapture.game.cards import JOKERS, PACK, STARTERS, Cards
from cardcapture.game.shared import SHARED, refusal

OPTIONS: dict[str, tuple[str, ...]] = {option: tuple(values) for option, values in SHARED["rule_options"].items()}
#: Options on which all the presets agree. A rule set is named after the preset that it matches in the other options.
HOUSE_OPTIONS: tuple[str, ...] = tuple(SHARED["house_options"])


@dataclass(frozen=True, slots=True)
class Rules:
    """One of the 162 rule sets. ``str(rules)`` is a text that `parse` reads back."""

    opening_row: str = OPTIONS["opening-row"][0]
    opening_hand: str = OPTIONS["opening-hand"][0]
    joker: str = OPTIONS["joker"][0]
    jokers: str = OPTIONS["jokers"][0]
    retreat: str = OPTIONS["retreat"][0]

    def __post_init__(self) -> None:
        object.__setattr__(self, "jokers", str(self.jokers))  # a caller may write jokers=0 for "0"
        if str(self.joker) in OPTIONS["jokers"]:
            raise InputError(f"joker says what a joker copies: for how many there are, write jokers={self.joker}")
        if self.jokers in OPTIONS["joker"]:
            raise InputError(f"jokers says how many there are: for what one copies, write joker={self.jokers}")
        for option, value in self.options().items():
            require_known(value, OPTIONS[option], f"value of {option}")

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a preset with any overrides after commas, such as ``mars,joker=in-hand``."""
        parts = split_text(text)
        if not parts:
            raise InputError(f"the rules are empty: choose from {', '.join(PRESETS)}")
        preset = "mars" if "=" in parts[0] else parts.pop(0)
        require_known(preset, PRESETS, "rule set")
        return replace(PRESETS[preset], **read_options(parts, OPTIONS, "rule option", "joker=in-hand"))

    def __str__(self) -> str:
        return _text_of(self)

    def options(self) -> dict[str, str]:
        """Each option's value, in the order of `OPTIONS`. Whatever packs or keys a rule set starts from this."""
        return {option: getattr(self, option.replace("-", "_")) for option in OPTIONS}

    @property
    def pack(self) -> Cards:
        """The cards in play. The jokers come last, and `X2` is the first to go."""
        return PACK[: len(PACK) - len(JOKERS) + int(self.jokers)]

    @property
    def starters(self) -> Cards:
        return STARTERS[: len(STARTERS) - len(JOKERS) + int(self.jokers)]


@cache
def _text_of(rules: Rules) -> str:
    def changes(preset: str) -> dict[str, str]:
        usual = PRESETS[preset].options()
        return {option: value for option, value in rules.options().items() if value != usual[option]}

    preset = next((name for name in PRESETS if changes(name).keys() <= set(HOUSE_OPTIONS)), "mars")
    return ",".join([preset, *(f"{option}={value}" for option, value in changes(preset).items())])


def split_text(text: str) -> list[str]:
    """The parts of a text that names a rule set or a shuffle: a word, then options after commas."""
    return [part.strip() for part in text.lower().replace("_", "-").split(",") if part.strip()]


def read_options(parts: Iterable[str], known: Collection[str], what: str, example: str) -> dict[str, str]:
    """Each ``option=value``, keyed by the option's attribute name."""
    values: dict[str, str] = {}
    for part in parts:
        option, equals, value = (word.strip() for word in part.partition("="))
        if not equals:
            raise InputError(refusal("not_an_option", part=repr(part[:40]), what=what, example=example))
        require_known(option, known, what)
        if values.setdefault(option.replace("-", "_"), value) != value:
            raise InputError(refusal("option_twice", what=what, option=option))
    return values


def require_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        shown = str(word)[:40]
        if nearest := get_close_matches(shown, known, n=1):
            raise InputError(refusal("unknown_word", what=what, word=repr(shown), nearest=repr(nearest[0])))
        raise InputError(refusal("unlike_any_word", what=what, word=repr(shown), known=", ".join(known)))


PRESETS: dict[str, Rules] = {
    name: Rules(**{option.replace("-", "_"): value for option, value in changes.items()})
    for name, changes in SHARED["presets"].items()
}
MARS = PRESETS["mars"]
ALL_RULES = tuple(Rules(*values) for values in product(*OPTIONS.values()))
