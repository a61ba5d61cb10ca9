"""A puzzle, and what makes a table one."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from cardcapture.formats import RESULT_FORMAT, game_to_json, move_to_json
from cardcapture.game import Cards, Discard, Kind, Move, View, game_at
from cardcapture.result_types.odds import Choice
from cardcapture.version import __version__

LEAST_CHANCE, LEAST_LEAD = 0.75, 0.1
#: Both limits are passed by this much, so that they still hold when the chances are summed in another order.
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A table with one good move. Every function that takes a game takes a puzzle too.

    `choices` has every legal move with its exact chance, best first. `obvious` is the move that the rules of thumb
    make, and `why` says what the solution gains over it.
    """

    view: View
    choices: tuple[Choice, ...] = field(repr=False)
    obvious: Move
    why: str

    @property
    def solution(self) -> Move:
        return self.choices[0].move

    @property
    def chance(self) -> float:
        """The chance of winning after the solution, with perfect play and no peeking."""
        return self.choices[0].chance

    @property
    def runner_up(self) -> float:
        """The next best chance. The two jokers count as alike, and so do captures of the same enemy."""
        return rivals(self.choices)[0].chance

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        return {
            "format": RESULT_FORMAT,
            **game_to_json(game_at(self.view)),
            "solution": move_to_json(self.solution),
            "chance": self.chance,
            "runner_up": self.runner_up,
            "why": self.why,
            "obvious": move_to_json(self.obvious),
            "choices": [move_to_json(choice.move) | {"chance": choice.chance} for choice in self.choices],
            "version": __version__,
        }


def is_puzzle(choices: tuple[Choice, ...], obvious: Move) -> bool:
    """Whether the first of these exact choices is likely to win, well ahead of the others, and not the obvious one."""
    best, others = choices[0], rivals(choices)
    if best.chance < LEAST_CHANCE + _ROUNDING or all(other.move != obvious for other in others):
        return False
    # Whoever captures the right enemy has solved it, so every way of doing so must have the lead.
    weakest_way = min(choice.chance for choice in choices if choice not in others)
    return weakest_way - others[0].chance >= LEAST_LEAD + _ROUNDING


def rivals(choices: tuple[Choice, ...]) -> list[Choice]:
    """The choices that a player would not take for the first, best first."""
    first = _essence(choices[0].move)
    return [choice for choice in choices if _essence(choice.move) != first]


def without_joker_numbers(cards: Cards) -> tuple[str, ...]:
    return tuple("X" if card.is_joker else card for card in cards)


def _essence(move: Move) -> Hashable:
    if isinstance(move, Discard):
        return without_joker_numbers(move.cards)
    return move.kind, move.target, () if move.kind is Kind.CAPTURE else without_joker_numbers(move.cards)
