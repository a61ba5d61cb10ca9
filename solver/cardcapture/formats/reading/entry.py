"""One game's keys as a reader found them, whatever the format, and how each key's value is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from cardcapture.errors import InputError
from cardcapture.formats.keys import COUNT_KEYS, GAME_KEYS, KNOWN_KEYS, PILE_KEYS, RESULT_FORMAT
from cardcapture.formats.reading import values as parse
from cardcapture.formats.reading.cards import parse_cards, parse_lost
from cardcapture.formats.reading.seeds import parse_seed
from cardcapture.formats.reading.source import place
from cardcapture.formats.reading.values import advice, nearest, option_setting, plain_key, quoted
from cardcapture.game import Phase
from cardcapture.game.shared import refusal
from cardcapture.result_types.verdicts import Verdict

if TYPE_CHECKING:
    from cardcapture.formats.reading.asides import Aside

#: The keys whose values are read, apart from `line`. The other keys of a result are passed over.
PARSERS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(PILE_KEYS, parse_cards),
    **dict.fromkeys(("reshuffles", "enemy_count", "random_used", "format", "played", *COUNT_KEYS), parse.parse_count),
    **dict.fromkeys(("played_discard", "optimal", "fair"), parse.parse_flag),
    "lost": parse_lost,
    "seed": parse_seed,
    "rules": parse.parse_rules,
    "shuffle": parse.parse_shuffle,
    "random": parse.parse_numbers,
    "name": parse.parse_name,
    "lower_bound": parse.parse_bound,
    "phase": lambda value: Phase(parse.parse_word(value, tuple(map(str, Phase)))),
    "verdict": lambda value: Verdict(parse.parse_word(value, tuple(map(str, Verdict)))),
}

#: Gives the line of the file that holds a key, a round of `line` (by its number), or the entry's start (None).
Locate = Callable[[str | int | None], int | None]


def on_line(number: int | None) -> Locate:
    """For an entry that lies on one line."""
    return partial(_same_line, number)


def _same_line(number: int | None, _part: object) -> int | None:
    return number


_NOWHERE = on_line(None)


def is_value_of(key: str | None, text: str) -> bool:
    """Whether the text could be that key's value."""
    return key in PARSERS and parse.is_read_by(PARSERS[key], text)


@dataclass(slots=True)
class Entry:
    values: dict[str, object]
    source: str = ""
    locate: Locate = _NOWHERE
    asides: list[Aside] = field(default_factory=list)  #: the notes and cells that belong to this game alone

    @staticmethod
    def of_pairs(pairs: Iterable[tuple[object, object]], source: str = "", locate: Locate = _NOWHERE) -> Entry:
        """An entry from keys as they were typed. A null value counts as left out."""
        entry = Entry({}, source, locate)
        for typed, value in pairs:
            key = plain_key(typed) if isinstance(typed, str) else quoted(typed)
            if key in entry.values:
                raise entry.error(key, f"the key {quoted(key)} is repeated: keep one")
            entry.values[key] = value
        entry._require_known_keys()
        entry.values = {key: value for key, value in entry.values.items() if value is not None}
        return entry

    def read(self, key: str) -> Any:
        """A key's parsed value, or None if it is left out."""
        try:
            return None if (value := self.values.get(key)) is None else PARSERS[key](value)
        except InputError as error:
            raise self.error(key, f"{key}: {error}") from None

    def place(self, part: str | int | None) -> str:
        return place(self.source, self.locate(part))

    def error(self, part: str | int | None, message: object) -> InputError:
        return InputError(f"{self.place(part)}{message}")

    def _require_known_keys(self) -> None:
        version = self.read("format")
        if version is not None and version > RESULT_FORMAT:
            raise self.error("format", refusal("newer_format", format=version))
        for key in (key for key in self.values if key not in KNOWN_KEYS):
            if setting := option_setting(key, self.values[key]):
                raise self.error(key, f"{key} is an option, not a key: write such as {quoted(': '.join(setting))}")
            # Later releases may add keys to a result, so there only a likely misspelling is refused.
            if version is None or nearest(key, GAME_KEYS):
                raise self.error(key, f"unknown key {quoted(key)}: {advice(key, GAME_KEYS)}")
