"""A rule set as one word, with a bit for each value of each option. A new option gets its bits from `OPTIONS`."""

from functools import cache

from cardcapture.game.rules import OPTIONS, Rules
from cardcapture.jit import inline
from cardcapture.packed_rules.table import ALL_CARDS, ALL_ENEMIES

_CHOICES = [(option, value) for option, values in OPTIONS.items() for value in values]


def rule_bit(option: str, value: str) -> int:
    return 1 << _CHOICES.index((option, value))


@cache
def pack_rules(rules: Rules) -> int:
    return sum(rule_bit(option, value) for option, value in rules.options().items())


NO_FACES, REPLACE_ONCE = rule_bit("opening-row", "no-faces"), rule_bit("opening-row", "replace-once")
OPENING_HAND = rule_bit("opening-hand", "yes")
IN_HAND, LOW_ONLY = rule_bit("joker", "in-hand"), rule_bit("joker", "low-only")
ONE_JOKER, NO_JOKERS = rule_bit("jokers", "1"), rule_bit("jokers", "0")
LAST_RESORT, NO_RETREAT = rule_bit("retreat", "last-resort"), rule_bit("retreat", "no")


@inline
def starters_of(rules: int) -> int:
    """The mask of the player's first cards. The jokers have the two highest numbers, so a shift removes them."""
    return (ALL_CARDS >> (2 if rules & NO_JOKERS else 1 if rules & ONE_JOKER else 0)) ^ ALL_ENEMIES
