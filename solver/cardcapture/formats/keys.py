"""The keys of a game file and of a result."""

import re
import unicodedata
from functools import lru_cache

RESULT_FORMAT = 1

# In the order in which unnumbered jokers are given their numbers.
PILE_KEYS = ("hand", "draw", "draw_order", "discard", "lost", "row", "enemy", "enemy_order", "buried")
NEW_GAME_KEYS = ("name", "rules", "shuffle", "seed", "random", "random_used", "line", "enemy_order", "draw_order")
GAME_KEYS = (
    *("name", "rules", "shuffle", "seed", "random", "random_used"),
    *("reshuffles", "phase", *PILE_KEYS, "enemy_count", "line"),
)
COUNT_KEYS = ("rounds", "retreats", "sacrifices")
RESULT_KEYS = (
    *("format", "verdict", "played", *COUNT_KEYS, "optimal", "lower_bound", "nodes"),
    *("difficulty", "fair", "foresight", "no_peek", "exact", "cause"),
)
KNOWN_KEYS = frozenset(GAME_KEYS + RESULT_KEYS)


@lru_cache(maxsize=256)
def plain_key(typed: str) -> str:
    """A key as the lists above spell it: ``Enemy count`` and ``enemy-count`` are ``enemy_count``."""
    return re.sub(r"[\s_-]+", "_", plain_text(typed).strip("\"' ").lower())


_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))


def plain_text(typed: str) -> str:
    """Text without what editors slip in: no-break spaces, full-width forms, emoji selectors, zero-width marks."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFKC", typed.translate(_INVISIBLE))
    return typed.strip()
