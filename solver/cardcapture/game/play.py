"""A game: a table, and whatever is known of the orders that its player cannot see."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.game.cards import Cards, as_cards, in_order, joined, listed, without
from cardcapture.game.moves import Action, Discard, Kind, Move
from cardcapture.game.rules import Rules
from cardcapture.game.shuffle import STARTER_PILE, shuffled
from cardcapture.game.view import HAND_SIZE, Outcome, Phase, View, require_legal


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game; get one from `cardcapture.deal`.

    With a seed it is *determined*, and both orders are known. Without one it is *hidden*: an order may be None, and
    every reshuffle is unknown. Orders are top first; `enemy_order` leaves out the buried cards.
    """

    _view: View
    seed: int | None = None
    enemy_order: Cards | None = None
    draw_order: Cards | None = None

    @property
    def rules(self) -> Rules:
        return self._view.rules

    @property
    def phase(self) -> Phase:
        return self._view.phase

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        return self._view.outcome

    def view(self) -> View:
        """What the player sees."""
        return self._view

    def moves(self) -> tuple[Move, ...]:
        return self._view.moves()

    def play(self, move: Move, turned_up: Iterable[str] | None = None) -> Game:
        """The game after a move and the draw or deal that follows it.

        `turned_up` names the cards drawn after a discard, or the enemy dealt after an action. It is needed where
        chance decides, and checked elsewhere.
        """
        require_legal(self._view, move)
        seen = None if turned_up is None else as_cards(turned_up)
        return self._discard_and_draw(move, seen) if isinstance(move, Discard) else self._act_and_deal(move, seen)

    def _discard_and_draw(self, move: Discard, seen: Cards | None) -> Game:
        view = self._view
        kept = without(view.hand, move.cards)
        draw, discard, order, reshuffles = view.draw, joined(view.discard, move.cards), self.draw_order, view.reshuffles
        wanted = min(HAND_SIZE - len(kept), len(draw) + len(discard))
        drawn: Cards = ()
        if wanted > len(draw):
            drawn, draw, discard, reshuffles = draw, discard, (), reshuffles + 1
            order = None if self.seed is None else shuffled(draw, self.seed, STARTER_PILE + reshuffles)
        from_top = _turn_up(draw, order, wanted - len(drawn), drawn, seen, "drawn")
        table = View(
            view.rules,
            Phase.CAPTURE,
            view.row,
            in_order(kept + drawn + from_top),
            without(draw, from_top),
            discard,
            view.enemy,
            view.buried,
            view.lost,
            reshuffles,
        )
        return Game(table, self.seed, self.enemy_order, order and order[len(from_top) :])

    def _act_and_deal(self, action: Action, seen: Cards | None) -> Game:
        view = self._view
        discard, lost, buried, target = view.discard, view.lost, view.buried, (action.target,)
        if action.kind is Kind.CAPTURE:
            discard = joined(discard, action.cards + target)
        elif action.kind is Kind.RETREAT:
            lost = joined(lost, action.cards + target)
        else:
            lost, buried = joined(lost, action.cards), buried + target
        enemy, order = view.enemy, self.enemy_order
        if enemy:
            dealt = _turn_up(enemy, order, 1, (), seen, "dealt")
            enemy, order = without(enemy, dealt), order and order[1:]
        else:
            dealt = _turn_up(buried, buried, 1, (), seen, "dealt")
            buried = buried[1:]
        table = View(
            view.rules,
            Phase.DISCARD,
            dealt + without(view.row, target),
            without(view.hand, action.cards),
            view.draw,
            discard,
            enemy,
            buried,
            lost,
            view.reshuffles,
        )
        return Game(table, self.seed, order, self.draw_order)


def _turn_up(pile: Cards, order: Cards | None, count: int, certain: Cards, seen: Cards | None, verb: str) -> Cards:
    """The top `count` cards of a pile. `seen` is what was recorded, and includes the `certain` cards taken before."""
    if order is None and count in (0, len(pile)):
        order = pile
    if order is not None:
        top = order[:count]
        if seen is not None and in_order(seen) != in_order(certain + top):
            raise IllegalMoveError(f"the game has {listed(certain + top)} {verb} here, not {listed(seen)}")
        return top
    if seen is None:
        raise InputError(f"with no seed, chance decides here: say what was {verb}")
    if len(set(seen)) != len(seen):
        raise IllegalMoveError(f"a card is named twice among those {verb} ({listed(seen)})")
    if len(seen) != len(certain) + count:
        raise IllegalMoveError(f"{len(certain) + count} must be {verb} here, not {len(seen)} ({listed(seen)})")
    if skipped := [card for card in certain if card not in seen]:
        raise IllegalMoveError(f"{listed(skipped)} must be drawn before the discard pile is reshuffled")
    top = without(seen, certain)
    if strangers := [card for card in top if card not in pile]:
        raise IllegalMoveError(f"{listed(strangers)} cannot be {verb}: not among the unseen cards of that pile")
    return top
