"""The records that threads search in. Making one costs more than most games do, so they are lent out and reused."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardcapture.game import Game, Phase, Rules, Shuffle
from cardcapture.packed_rules.packing import dealer_of, new_dealer, new_records, pack_view
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import Array
from cardcapture.search.layout import KEYED_DATA, ORDERED_DATA
from cardcapture.search.weights import fitted_weights

_MOST_IDLE = 16
# By whether the shuffle keeps order. Appending and popping are atomic, so threads need no lock.
_idle: dict[bool, list[Array]] = {False: [], True: []}


def new_works(rules: Rules, shuffle: Shuffle) -> Array:
    """An array of one record, which is how entries take it. It is ready to deal seeds."""
    return _reset(new_records(ORDERED_DATA if shuffle.keeps_order else KEYED_DATA), rules, shuffle)


@contextmanager
def borrowed_works(rules: Rules, shuffle: Shuffle) -> Iterator[Array]:
    """As `new_works`. A record whose search raised is not lent again, since a thread may still be using it."""
    idle = _idle[shuffle.keeps_order]
    try:
        works = _reset(idle.pop(), rules, shuffle)
    except IndexError:
        works = new_works(rules, shuffle)
    yield works
    if len(idle) < _MOST_IDLE:
        idle.append(works)


def put_game(works: Array, game: Game) -> None:
    """A determined game, for a dive into `LOADED_GAME`."""
    works["dealer"], works["table"] = dealer_of(game), pack_view(game.view())
    works["may_discard"] = game.phase is Phase.DISCARD


def _reset(works: Array, rules: Rules, shuffle: Shuffle) -> Array:
    """Nothing that an earlier game left in the record may affect the next."""
    work = works[0]
    work["rules"], work["threads"] = pack_rules(rules), 1
    work["nodes"] = work["stored"] = work["order_uses"] = work["restarts"] = work["turn"] = work["thread"] = 0
    # Copying bytes is much quicker than copying a record field by field.
    works["dealer"].view("u1")[:] = new_dealer(shuffle).view("u1")
    works["weights"].view("u1")[:] = fitted_weights(rules, shuffle).view("u1")
    return works
