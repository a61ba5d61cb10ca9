"""The table as its player sees it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from cardcapture.errors import InputError
from cardcapture.game.actions import legal_actions, subsets
from cardcapture.game.cards import FACES, Cards, in_order, listed
from cardcapture.game.moves import Move, discard_of
from cardcapture.game.rules import Rules
from cardcapture.game.shared import refusal
from cardcapture.game.shown import Shown

HAND_SIZE = 4
ROW_SIZE = 4


class Phase(StrEnum):
    DISCARD = "discard"
    CAPTURE = "capture"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True, repr=False)
class View(Shown):
    """Where each card is, with no seed and no unseen order.

    `row` reads left to right, so its last card is position 1. `buried` is first to return first, and lies under
    `enemy`, the unseen enemies. Every other pile is sorted by card number.
    """

    rules: Rules
    phase: Phase
    row: Cards
    hand: Cards
    draw: Cards
    discard: Cards
    enemy: Cards
    buried: Cards
    lost: Cards
    reshuffles: int = 0

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if not FACES.isdisjoint(self.lost):
            return Outcome.LOST
        if not self.row:
            return Outcome.WON
        if self.phase is Phase.CAPTURE and not any(legal_actions(self.rules, self.row, self.hand)):
            return Outcome.LOST
        return None

    @property
    def enemies_left(self) -> int:
        return len(self.row) + len(self.enemy) + len(self.buried)

    def moves(self) -> tuple[Move, ...]:
        """Every legal move, in a fixed order; none once the game is over."""
        if not self.row or not FACES.isdisjoint(self.lost):
            return ()
        if self.phase is Phase.DISCARD:
            return tuple(map(discard_of, subsets(self.hand)))
        return tuple(legal_actions(self.rules, self.row, self.hand))


def require_in_pack(cards: Cards, rules: Rules) -> None:
    if absent := in_order(set(cards) - set(rules.pack)):
        raise InputError(refusal("not_in_pack", cards=listed(absent), jokers=rules.jokers))


def require_possible(view: View) -> None:
    """Raise `InputError` unless the table could arise with one pack."""
    everywhere = view.row + view.hand + view.draw + view.discard + view.enemy + view.buried + view.lost
    if twice := [card for card, times in Counter(everywhere).items() if times > 1]:
        raise InputError(f"{listed(twice)} named twice: each card is in exactly one place")
    require_in_pack(everywhere, view.rules)
    pack = view.rules.pack
    if missing := in_order(set(pack) - set(everywhere)):
        raise InputError(f"{listed(missing)} missing: each of the {len(pack)} cards must be somewhere")
    if len(view.hand) > HAND_SIZE:
        raise InputError(refusal("long_hand", count=len(view.hand), most=HAND_SIZE))
    if len(view.row) > ROW_SIZE:
        raise InputError(refusal("long_row", count=len(view.row), most=ROW_SIZE))
    if starters := [card for card in view.row + view.enemy + view.buried if card.is_starter]:
        raise InputError(refusal("starter_as_enemy", cards=listed(starters)))
    # The action that loses a face ends the game before the row is refilled.
    if len(view.row) < ROW_SIZE and (view.enemy or view.buried) and FACES.isdisjoint(view.lost):
        raise InputError(refusal("short_row", count=len(view.row)))
    if view.phase is Phase.CAPTURE and len(view.hand) < HAND_SIZE and (view.draw or view.discard):
        raise InputError(refusal("short_hand", count=len(view.hand)))
    if view.reshuffles < 0:
        raise InputError("reshuffles cannot be negative")
