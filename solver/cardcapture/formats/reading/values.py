"""The small values of a game file."""

import re
from functools import lru_cache

from cardcapture.errors import InputError
from cardcapture.formats.keys import plain_text
from cardcapture.formats.reading.messages import advice, quoted
from cardcapture.game import Rules

_COUNT = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")
_LONGEST_RULES = 200


def parse_count(value: object) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 10**9 and value == int(value):
        return int(value)
    if isinstance(value, str) and (match := _COUNT.fullmatch(_unquoted(value))):
        return int(match[1])
    raise InputError(f"{quoted(value)} is not a count: write a whole number from 0 up, of at most nine digits")


def parse_word(value: object, known: tuple[str, ...]) -> str:
    word = _unquoted(value).lower() if isinstance(value, str) else ""
    if word not in known:
        raise InputError(f"unknown value {quoted(value)}: {advice(word, known)}")
    return word


def parse_rules(value: object) -> Rules:
    if isinstance(value, Rules):
        return value
    if not isinstance(value, str) or len(value) > _LONGEST_RULES:
        raise InputError(f"{quoted(value)} is not a rule set: write such as mars or mars,joker=in-hand")
    return _rules_named(value)


@lru_cache(maxsize=64)
def _rules_named(text: str) -> Rules:
    return Rules.parse(_unquoted(text).replace(";", ","))


def _unquoted(text: str) -> str:
    return plain_text(text).strip("\"'“”‘’,; \t")
