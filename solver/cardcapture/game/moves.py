"""What a player decides: a discard, then an action. Together they make a round."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from cardcapture.errors import InputError
from cardcapture.game.cards import Card, Cards, as_cards, in_order, listed
from cardcapture.game.shared import refusal


class Kind(StrEnum):
    CAPTURE = "capture"
    RETREAT = "retreat"
    SACRIFICE = "sacrifice"


_KINDS: dict[str, Kind] = {kind.value: kind for kind in Kind}


@dataclass(frozen=True, slots=True, init=False)
class Discard:
    """Put these cards, or none, on the discard pile, and draw up to four."""

    cards: Cards

    def __init__(self, cards: Iterable[str] = ()) -> None:
        object.__setattr__(self, "cards", _distinct(cards))

    def __str__(self) -> str:
        return f"discard {listed(self.cards)}"


@dataclass(frozen=True, slots=True, init=False)
class Action:
    """Play cards from the hand against a card of the row."""

    kind: Kind
    target: Card
    cards: Cards

    def __init__(self, kind: str, target: str, cards: Iterable[str]) -> None:
        if not isinstance(kind, str) or kind not in _KINDS:
            raise InputError(f"{kind!r} is not an action: choose from {', '.join(_KINDS)}")
        object.__setattr__(self, "kind", _KINDS[kind])
        object.__setattr__(self, "target", Card(target))
        object.__setattr__(self, "cards", _distinct(cards))

    def __str__(self) -> str:
        return f"{self.kind} {self.target} with {listed(self.cards)}"


Move = Discard | Action

# A move checks its cards when it is made, which takes longer than playing it. The same moves recur, so they are kept.
discard_of = lru_cache(maxsize=2**15)(Discard)
action_of = lru_cache(maxsize=2**15)(Action)


@dataclass(frozen=True, slots=True)
class Round:
    """One round of a line. Only the last may lack its action.

    `drawn` and `dealt` record what turned up, where that was written down.
    """

    discard: Cards = ()
    action: Action | None = None
    drawn: Cards | None = None
    dealt: Card | None = None


Line = tuple[Round, ...]


class Counts(NamedTuple):
    rounds: int  #: a last round that stops before its action is not counted
    retreats: int
    sacrifices: int


def counts_of(line: Line) -> Counts:
    kinds = [round_.action.kind for round_ in line if round_.action]
    return Counts(len(kinds), kinds.count(Kind.RETREAT), kinds.count(Kind.SACRIFICE))


def _distinct(names: Iterable[str]) -> Cards:
    cards = in_order(as_cards(names))
    if len(set(cards)) < len(cards):
        raise InputError(refusal("named_twice", cards=listed(cards)))
    return cards
