"""Titles, notes and the user's own columns: whatever a file holds beside its games.

One rule covers them all. An aside is passed over, with a warning if it could be taken for data. It is refused only if
it plainly states a key or an option, and following that would change the game.
"""

import logging
import re
from collections.abc import Collection
from typing import NamedTuple

from cardcapture.errors import InputError
from cardcapture.formats.keys import PILE_KEYS, STATED_KEYS
from cardcapture.formats.reading.cards import mentions_cards
from cardcapture.formats.reading.entry import PARSERS, Entry, is_value_of
from cardcapture.formats.reading.values import option_setting, plain_key, plain_text, quoted
from cardcapture.game import PRESETS, Rules, Shuffle
from cardcapture.game.rules import OPTIONS
from cardcapture.game.shuffle import GENERATORS

_RULES_WORDS = ("rule", "rule_set", "ruleset", "variant", "preset")
#: How the name of any option or rule set begins.
RECIPE_WORDS = (*_RULES_WORDS, "shuffle", *map(plain_key, (*OPTIONS, *GENERATORS["mulberry32"])))
DATE_OR_TIME = re.compile(r"\b(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d(?::\d\d)?)\b")

_RECIPE_KEYS = ("rules", "shuffle")
_LONGEST_READ = 1_000  # of an aside's characters
_BRACKETED = re.compile(r"\([^()]*\)")
_CLAUSE_END = re.compile(r"[,;()]| [-–—] ")
_FILLER = re.compile(
    r"^\W*(?:played|with|under|in|the| )*\b|\b(?:is|was|are|no(?=\W*\d)|number|used|so far)\b|\s[-–—]\s"
)
_WORD = re.compile(r"""[^\s:=,;|#.!*"]+""")
_JOKER_COUNTS = {"no": "0", "without": "0", "0": "0", "one": "1", "1": "1"}
_DATA = re.compile(r"(?i)\d|\b(?:mars.rules|rulebook|guide|turn.?over|joker|retreat|opening.[rh]|phase|reshuffle)")


class Aside(NamedTuple):
    place: str
    what: str  #: how a message names it
    stated: dict[str, str]  #: the keys and options that it plainly states, with their values
    is_doubtful: bool  #: whether it could be taken for data, and so gets a warning
    fix: str = "If it is only a note, put # before it"


def aside_of_line(row: str, place: str, *, beside_a_game: bool = False, among_data: bool = False) -> Aside:
    """A title or a note.

    Above a list of seeds it can state only rules or a shuffle. If it is `beside_a_game`, it can also state a seed or a
    pile. If it is `among_data`, and so no title, it always gets a warning.
    """
    keys = STATED_KEYS if beside_a_game else _RECIPE_KEYS
    text = plain_text(re.split(r"#(?! ?\d)", row[:_LONGEST_READ])[0])  # "Seed #7" has no comment
    whole = stated_by(_BRACKETED.sub(" ", text), keys)
    stated: dict[str, str] = {}
    for clause in (*_CLAUSE_END.split(text), text.rpartition(":")[2]):
        stated = stated_by(clause, keys) | stated
    looks_like_data = among_data or mentions_cards(text) or bool(_DATA.search(DATE_OR_TIME.sub("", text)))
    return Aside(place, quoted(text), stated | whole, looks_like_data and not whole)


def stated_by(clause: str, keys: Collection[str] = _RECIPE_KEYS) -> dict[str, str]:
    """The key or option and its value, if the clause says that and no more: ``Seed was 5``, ``guide rules``."""
    words = _WORD.findall(_FILLER.sub(" ", clause.lower()))
    if len(words) == 2 and words[1] in _RECIPE_KEYS:
        words.reverse()
    elif len(words) == 2 and words[1] in ("joker", "jokers") and words[0] in _JOKER_COUNTS:
        words = ["jokers", _JOKER_COUNTS[words[0]]]
    for length in range(1, min(len(words), 4)):
        key, value = plain_key(" ".join(words[:length])), " ".join(words[length:])
        key = "rules" if key in _RULES_WORDS else key
        setting = option_setting(key, value)
        if is_value_of(*setting) if setting else key in keys and is_value_of(key, value):
            return {key: value}
    return {}


def refuse_if_it_changes(aside: Aside, entry: Entry, rules: Rules, shuffle: Shuffle) -> None:
    """Raise `InputError` if the aside states something that is not so in the game beside it."""
    for key, value in aside.stated.items():
        if not _holds(key, value, entry, rules, shuffle):
            meant = quoted(": ".join(option_setting(key, value) or (key, value)))
            raise InputError(
                f"{aside.place}{aside.what} would change the game, but is not read as it stands: "
                f"give {meant} as a key, a column or a command's option. {aside.fix}"
            )


def warn_if_doubtful(aside: Aside) -> None:
    if aside.is_doubtful:
        logging.getLogger("cardcapture").warning("%s%s is taken for a note, and is not read", aside.place, aside.what)


def _holds(key: str, value: str, entry: Entry, rules: Rules, shuffle: Shuffle) -> bool:
    if setting := option_setting(key, value):
        stated = PARSERS[setting[0]](setting[1])
        return bool(getattr(stated, key) == getattr(rules if setting[0] == "rules" else shuffle, key))
    stated = PARSERS[key](value)
    if key == "rules":  # a preset's name also describes that preset with an option changed
        return _differences(stated, rules) == min(_differences(preset, rules) for preset in PRESETS.values())
    if key == "shuffle":
        return bool(stated.generator == shuffle.generator)
    if key in PILE_KEYS:
        return key in entry.values and set(stated or ()) <= set(entry.read(key) or ())
    return bool(stated == (entry.read(key) if key in entry.values else {"reshuffles": 0, "phase": "capture"}.get(key)))


def _differences(one: Rules, other: Rules) -> int:
    return len(one.options().items() - other.options().items())
