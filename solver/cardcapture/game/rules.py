"""The five points on which published versions differ, and the presets that follow them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from cardcapture.errors import InputError
from cardcapture.game.cards import JOKERS, PACK, STARTERS, Cards
from cardcapture.game.options import read_options, require_known, split_text

OPTIONS = {
    "opening-row": ("no-faces", "replace-once", "as-dealt"),
    "opening-hand": ("no", "yes"),
    "joker": ("played", "in-hand", "low-only"),
    "jokers": ("2", "1", "0"),
    "retreat": ("yes", "last-resort", "no"),
}
#: Every preset has these options' first values, so a text names a preset by the others, and these only where changed.
HOUSE_OPTIONS = ("jokers", "retreat")


@dataclass(frozen=True, slots=True)
class Rules:
    """One of the 162 rule sets. ``str(rules)`` is a text that `parse` reads back."""

    opening_row: str = "no-faces"
    opening_hand: str = "no"
    joker: str = "played"
    jokers: str = "2"
    retreat: str = "yes"

    def __post_init__(self) -> None:
        if self.joker in OPTIONS["jokers"]:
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


MARS = Rules()
PRESETS = {
    "mars": MARS,
    "rulebook": Rules("replace-once", "no", "in-hand"),
    "guide": Rules("as-dealt", "yes", "low-only"),
}
ALL_RULES = tuple(Rules(*values) for values in product(*OPTIONS.values()))
