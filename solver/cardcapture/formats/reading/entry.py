"""One game's keys as a reader found them, whatever the format, and where each was written."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from cardcapture.errors import InputError
from cardcapture.formats.keys import GAME_KEYS, KNOWN_KEYS, RESULT_FORMAT
from cardcapture.formats.reading.source import place
from cardcapture.formats.reading.values import advice, nearest, option_advice, parse_count, plain_key, quoted

T = TypeVar("T")

#: The line of the file on which a key stands, a round of `line` (by its number), or the entry itself (None).
Locate = Callable[[str | int | None], int | None]


@dataclass(slots=True)
class Entry:
    values: dict[str, object]
    source: str = ""
    locate: Locate = lambda _: None

    @staticmethod
    def of_pairs(pairs: Iterable[tuple[object, object]], source: str = "", locate: Locate = lambda _: None) -> Entry:
        """An entry from keys as typed. A null value counts as left out."""
        entry = Entry({}, source, locate)
        for typed, value in pairs:
            key = plain_key(typed) if isinstance(typed, str) else quoted(typed)
            if key in entry.values:
                raise entry.error(key, f"the key {quoted(key)} is repeated: keep one")
            entry.values[key] = value
        entry._require_known_keys()
        entry.values = {key: value for key, value in entry.values.items() if value is not None}
        return entry

    def read(self, key: str, parse: Callable[[object], T]) -> T | None:
        """A key's parsed value, or None if it is left out."""
        if key not in self.values:
            return None
        try:
            return parse(self.values[key])
        except InputError as error:
            raise self.error(key, f"{key}: {error}") from None

    def place(self, part: str | int | None) -> str:
        return place(self.source, self.locate(part))

    def error(self, part: str | int | None, message: object) -> InputError:
        return InputError(f"{self.place(part)}{message}")

    def _require_known_keys(self) -> None:
        version = self.read("format", parse_count) if self.values.get("format") is not None else None
        if version is not None and version > RESULT_FORMAT:
            raise self.error("format", f"format {version} is from a newer release: upgrade the solver")
        for key, value in self.values.items():
            if key not in KNOWN_KEYS and (fix := option_advice(key, value)):
                raise self.error(key, fix)
            # Later releases may add keys to a result, so there only a likely misspelling is refused.
            if key not in KNOWN_KEYS and (version is None or nearest(key, GAME_KEYS)):
                raise self.error(key, f"unknown key {quoted(key)}: {advice(key, GAME_KEYS)}")
