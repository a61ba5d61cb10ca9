"""Reading a request's body."""

import json
from dataclasses import replace
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, advice, number_jokers, parse_cards, parse_rules, quoted, record_from_dict
from cardcapture.game import MARS, Cards, Rules

MAX_SECONDS = 60

Json = dict[str, Any]


class Fields:
    """A JSON object that has no key but the known ones. Every fault is an `InputError`."""

    def __init__(self, body: bytes | Json, *known: str) -> None:
        try:
            values = json.loads(body) if isinstance(body, bytes) else body
        except (ValueError, RecursionError):
            raise InputError("the body is not JSON") from None
        if not isinstance(values, dict):
            raise InputError(f"the body must be a JSON object, not {quoted(values)}")
        for key in values:
            if key not in known:
                raise InputError(f"unknown key {quoted(key)}: {advice(key, known)}")
        self._values: Json = values

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def object(self, key: str) -> Json:
        value = self.get(key)
        if not isinstance(value, dict):
            raise InputError(f"{key} must be a JSON object, not {quoted(value) if key in self._values else 'left out'}")
        return value

    def game(self, *, whole_line: bool = False) -> GameRecord:
        """Only ever a game's keys: a text would be a path to the library, and no request may name a file."""
        record = record_from_dict(self.object("game"))
        return replace(record, line=record.line if whole_line else record.played_line, played=None)

    def rules(self) -> Rules:
        return MARS if self.get("rules") is None else parse_rules(self.get("rules"))

    def flag(self, key: str) -> bool:
        if not isinstance(self.get(key), bool | None):
            raise InputError(f"{key} must be true or false, not {quoted(self.get(key))}")
        return bool(self.get(key))

    def cards(self, key: str) -> Cards:
        return () if self.get(key) is None else number_jokers(parse_cards(self.get(key)))

    def seconds(self, default: float) -> float:
        value = self.get("time_limit")
        if value is None:
            return default
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= MAX_SECONDS:
            raise InputError(f"time_limit must be above 0 and at most {MAX_SECONDS} seconds, not {quoted(value)}")
        return value
