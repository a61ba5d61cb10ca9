"""Typed text: tidying it, quoting it in a message, and reading the small values of a game file."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar, cast

from cardcapture.errors import InputError
from cardcapture.game import Rules, Shuffle
from cardcapture.game.rules import OPTIONS
from cardcapture.game.shuffle import GENERATORS
from cardcapture.result_types.verdicts import Bound

Recipe = TypeVar("Recipe", Rules, Shuffle)

WORD = re.compile(r"[^\W\d_]{2}")

#: What the browser edition, the rulebook and our own tables call the piles.
_PILE_NAMES = {
    "row": "front_?line|enemy_(?:row|line)",
    "lost": "(?:enemy_)?capture_pile",
    "discard": "(?:personal_|player_)?discard_pile",
    "draw": "(?:personal_draw|personal|player|draw)_(?:deck|pile)",
    "enemy": "enemy_(?:draw_)?(?:deck|pile)",
}
_COUNT = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")
_BOUND = re.compile(r"rounds:? *([0-9]+),? *retreats:? *([0-9]+)")
_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_RULES = 200
_LONGEST_QUOTE = 40
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))


@lru_cache(maxsize=256)
def plain_key(typed: str) -> str:
    """A key as we spell it: ``Enemy count`` is ``enemy_count``, and ``Front line`` is ``row``."""
    key = re.sub(r"[\s_-]+", "_", plain_text(typed).strip("\"' ").lower())
    return next((pile for pile, names in _PILE_NAMES.items() if re.fullmatch(names, key)), key)


def content_of(row: str) -> str:
    """A line without its comment. A Markdown fence, pasted along with a game, counts as one."""
    return "" if row.startswith("```") else plain_text(row.partition("#")[0])


def plain_text(typed: str) -> str:
    """Text without what editors slip in: no-break spaces, full-width forms, emoji selectors, zero-width marks."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFKC", typed.translate(_INVISIBLE))
    return typed.strip()


def quoted(value: object) -> str:
    """Offending input, short, on one line, and with no control characters to reach a terminal."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "…")
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return {"None": "null", "True": "true", "False": "false"}.get(repr(value), repr(value))
    return "an object" if isinstance(value, dict) else f"a {type(value).__name__}"


@lru_cache(maxsize=256)
def nearest(word: str, known: tuple[str, ...]) -> str | None:
    """The known word of which this may be a misspelling."""
    matches = get_close_matches(word[:_LONGEST_QUOTE], known, n=1, cutoff=0.7)
    return matches[0] if matches else None


def advice(word: str, known: tuple[str, ...]) -> str:
    match = nearest(word, known)
    return f"did you mean {match!r}?" if match else f"choose from {', '.join(known)}"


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
    return value if isinstance(value, Rules) else _recipe(value, Rules.parse, "a rule set, such as mars,joker=in-hand")


def parse_shuffle(value: object) -> Shuffle:
    return value if isinstance(value, Shuffle) else _recipe(value, Shuffle.parse, "a shuffle, such as turn-over")


def _recipe(value: object, parse: Callable[[str], Recipe], expected: str) -> Recipe:
    if not isinstance(value, str) or len(value) > _LONGEST_RULES:
        raise InputError(f"{quoted(value)} is not {expected}")
    return cast(Recipe, _recipe_named(value, parse))


@lru_cache(maxsize=64)  # every row of a spreadsheet may name the same
def _recipe_named(text: str, parse: Callable[[str], object]) -> object:
    return parse(_unquoted(text).replace(";", ","))


def option_setting(key: str, value: object) -> tuple[str, str] | None:
    """If the key is an option of the rules or of a shuffle, the real key and the value that would set it."""
    option = key.replace("_", "-")
    if option not in OPTIONS and option not in GENERATORS["mulberry32"]:
        return None
    setting = f"{option}={_unquoted(value if isinstance(value, str) else quoted(value)).replace(' ', '-')}"
    if option in OPTIONS:
        return "rules", f"mars,{setting}"
    # Words such as "first" are too common to be taken for an option, unless they have one of its values.
    return ("shuffle", f"mulberry32,{setting}") if is_read_by(parse_shuffle, f"mulberry32,{setting}") else None


def is_read_by(parse: Callable[[object], object], text: str) -> bool:
    """Whether the text is a value for that parser. An empty pile is too easily met by chance to count."""
    try:
        return parse(text) != ()
    except InputError:
        return False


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
