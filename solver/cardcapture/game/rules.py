"""The three points on which published versions differ, and the presets that follow them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import product

from cardcapture.errors import InputError

OPTIONS = {
    "opening-row": ("no-faces", "replace-once", "as-dealt"),
    "opening-hand": ("no", "yes"),
    "joker": ("played", "in-hand", "low-only"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """One of the 18 rule sets. ``str(rules)`` is a text that `parse` reads back."""

    opening_row: str = "no-faces"
    opening_hand: str = "no"
    joker: str = "played"

    def __post_init__(self) -> None:
        for option, value in self._options().items():
            _require_known(value, OPTIONS[option], f"value of {option}")

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a preset with any overrides after commas, such as ``mars,joker=in-hand``."""
        parts = [part.strip() for part in text.lower().replace("_", "-").split(",") if part.strip()]
        if not parts:
            raise InputError(f"the rules are empty: choose from {', '.join(PRESETS)}")
        preset = "mars" if "=" in parts[0] else parts.pop(0)
        _require_known(preset, PRESETS, "rule set")
        overrides: dict[str, str] = {}
        for part in parts:
            option, equals, value = (word.strip() for word in part.partition("="))
            if not equals:
                raise InputError(f"{part[:40]!r} is not a rule option: after the preset, write such as joker=in-hand")
            _require_known(option, OPTIONS, "rule option")
            if overrides.setdefault(option.replace("-", "_"), value) != value:
                raise InputError(f"the rule option {option} is given two values: keep one")
        return replace(PRESETS[preset], **overrides)

    def __str__(self) -> str:
        for name, preset in PRESETS.items():
            if self == preset:
                return name
        usual = MARS._options()
        changes = [f"{option}={value}" for option, value in self._options().items() if value != usual[option]]
        return ",".join(["mars", *changes])

    def _options(self) -> dict[str, str]:
        return dict(zip(OPTIONS, (self.opening_row, self.opening_hand, self.joker), strict=True))


def _require_known(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        shown = str(word)[:40]
        nearest = get_close_matches(shown, known, n=1)
        advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(known)}"
        raise InputError(f"unknown {what} {shown!r}: {advice}")


MARS = Rules()
PRESETS = {
    "mars": MARS,
    "rulebook": Rules("replace-once", "no", "in-hand"),
    "guide": Rules("as-dealt", "yes", "low-only"),
}
ALL_RULES = tuple(Rules(*values) for values in product(*OPTIONS.values()))
