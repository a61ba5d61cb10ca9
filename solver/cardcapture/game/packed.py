"""A winning line as bytes: the form in which kernels write it, the compiled rules judge it, and batches print it.

A round is `ROUND`, its discards, its action, and the cards played. Kernels list cards in the order in which they leave
the hand. A card is its number:

    0 … 53   a card        62   END: what follows in a buffer is no part of the line        63   ROUND
    64 …     an action: 64 times (1 for a capture, 2 for a retreat, 3 for a sacrifice), plus its target
"""

import re
from functools import lru_cache

from cardcapture.game.cards import PACK, Cards, numbers_of
from cardcapture.game.moves import Action, Kind, Line, Round

END, ROUND = 62, 63
#: Action bytes start here, and take this many values for each of `KINDS` in turn.
ACTION = 64
KINDS = (Kind.CAPTURE, Kind.RETREAT, Kind.SACRIFICE)
#: A game has at most 59 rounds, and a round at most four discards and four cards played.
LINE_BYTES = 640

_ROUND = re.compile(rb"\x3f([\x00-\x35]*)([\x40-\xff][\x00-\x35]*)")


def pack_line(line: Line) -> bytes:
    """Every round must have its action. What a round records of the cards turned up is left out."""
    packed = bytearray()
    for round_ in line:
        assert round_.action, "every round of a win has an action"
        action = ACTION * (1 + KINDS.index(round_.action.kind)) + round_.action.target.number
        packed += bytes([ROUND, *numbers_of(round_.discard), action, *numbers_of(round_.action.cards)])
    return bytes(packed)


def unpack_line(packed: bytes) -> Line:
    """The bytes may go on after an `END`. The line is not judged here."""
    rounds = _ROUND.findall(packed.partition(bytes([END]))[0])
    return tuple([Round(_cards(discard), _action(action)) for discard, action in rounds])


@lru_cache(maxsize=2**14)
def _cards(numbers: bytes) -> Cards:
    return tuple([PACK[number] for number in sorted(numbers)])


@lru_cache(maxsize=2**14)
def _action(packed: bytes) -> Action:
    kind, target = divmod(packed[0], ACTION)
    return Action(KINDS[kind - 1], PACK[target], _cards(packed[1:]))
