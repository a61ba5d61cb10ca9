"""The small values of a game file."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cardcapture.errors import InputError
from cardcapture.findings import Bound
from cardcapture.formats.keys import plain_text
from cardcapture.formats.reading.messages import advice, quoted
from cardcapture.game import Rules, Shuffle

_COUNT = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")
_BOUND = re.compile(r"rounds:? *([0-9]+),? *retreats:? *([0-9]+)")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")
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


def parse_shuffle(value: object) -> Shuffle:
    if isinstance(value, Shuffle):
        return value
    if not isinstance(value, str) or len(value) > _LONGEST_RULES:
        raise InputError(f"{quoted(value)} is not a shuffle: write such as turn-over or mulberry32,ace=low")
    return _shuffle_named(value)


@lru_cache(maxsize=64)
def _shuffle_named(text: str) -> Shuffle:
    return Shuffle.parse(_unquoted(text).replace(";", ","))


def parse_numbers(value: object) -> tuple[float, ...]:
    """The numbers of `random`, from a list or a text."""
    items = re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise InputError(f"{quoted(value)} is not a list of numbers: write such as [0.25, 0.9, …]")
    for item in items:
        is_number = _NUMBER.fullmatch(item) if isinstance(item, str) else isinstance(item, int | float)
        if not is_number or isinstance(item, bool) or (isinstance(item, int) and item != 0):
            raise InputError(f"{quoted(item)} is not a number from 0 up to 1, such as 0.25")
    return tuple(map(float, items))


def parse_name(value: object) -> str | None:
    """A user's label, unchanged."""
    if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() <= 128:
        return str(value)
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise InputError(f"{quoted(value)} is not a name: write a text")
    return value or None


def parse_flag(value: object) -> bool:
    return value if isinstance(value, bool) else parse_word(value, ("true", "false", "yes", "no")) in ("true", "yes")


def parse_bound(value: object) -> Bound:
    if isinstance(value, Mapping) and value.keys() == {"rounds", "retreats"}:
        return Bound(parse_count(value["rounds"]), parse_count(value["retreats"]))
    if isinstance(value, str) and (match := _BOUND.fullmatch(_unquoted(value))):
        return Bound(parse_count(match[1]), parse_count(match[2]))
    raise InputError(f"{quoted(value)} is not a bound: give its rounds and its retreats, and nothing else")


def _unquoted(text: str) -> str:
    return plain_text(text).strip("\"'“”‘’,; \t")
