"""A game, its moves played, and the replay of a line: the last word on everything that a search claims."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.game.actions import faces_lost
from cardcapture.game.cards import Cards, as_cards, as_held, in_order, joined, without
from cardcapture.game.dealer import Numbers, as_recorded, reshuffle, turn_up
from cardcapture.game.moves import Action, Discard, Kind, Line, Move, Round
from cardcapture.game.rules import Rules
from cardcapture.game.shuffle import KEYS, Shuffle
from cardcapture.game.view import HAND_SIZE, Outcome, Phase, View, require_legal


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable table, with what is known of the orders that its player cannot see. Get one from `deal`.

    It is *determined* when both orders and every reshuffle are known, as with a seed. Otherwise it is *hidden*, and an
    order may be None. Orders are top first; `enemy_order` leaves out the buried cards.
    """

    _view: View
    seed: int | None = None
    enemy_order: Cards | None = None
    draw_order: Cards | None = None
    shuffle: Shuffle = KEYS
    #: The numbers that the `listed` shuffle uses in turn.
    random: Numbers | None = field(default=None, repr=False)
    #: How many numbers the shuffle's one stream has given; 0 if it has no such stream.
    random_used: int = 0
    #: The hand and the discard pile in order, under a shuffle that keeps order.
    _orders: tuple[Cards, Cards] | None = None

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

    @property
    def is_determined(self) -> bool:
        """Whether every card that will turn up follows from the moves."""
        if self.shuffle.generator in ("turn-over", "listed"):
            return self.enemy_order is not None and self.draw_order is not None
        return self.seed is not None

    @property
    def hand_order(self) -> Cards:
        """The hand in the order drawn. Under `keys`, where order does not matter, it is sorted."""
        return self._orders[0] if self._orders else self._view.hand

    @property
    def discard_order(self) -> Cards:
        """The discard pile from the first card discarded. Under `keys` it is sorted."""
        return self._orders[1] if self._orders else self._view.discard

    def in_hand_order(self, cards: Cards) -> Cards:
        """Some of the hand's cards, in the order in which they leave it together."""
        return as_held(cards, self.hand_order)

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
        hand = without(self.hand_order, move.cards)
        discard = self.discard_order + self.in_hand_order(move.cards)
        draw, order, reshuffles, random_used = view.draw, self.draw_order, view.reshuffles, self.random_used
        wanted = min(HAND_SIZE - len(hand), len(draw) + len(discard))
        drawn: Cards = ()
        if wanted > len(draw):
            drawn = order or as_recorded(draw, seen)
            reshuffles += 1
            order, random_used = reshuffle(discard, reshuffles, self.shuffle, self.seed, self.random, random_used)
            draw, discard = in_order(discard), ()
        from_top = turn_up(draw, order, wanted - len(drawn), drawn, seen, "drawn")
        hand += drawn + from_top
        table = View(
            view.rules,
            Phase.CAPTURE,
            view.row,
            in_order(hand),
            without(draw, from_top),
            in_order(discard),
            view.enemy,
            view.buried,
            view.lost,
            reshuffles,
        )
        return self._moved_to(table, self.enemy_order, order and order[len(from_top) :], random_used, hand, discard)

    def _act_and_deal(self, action: Action, seen: Cards | None) -> Game:
        view = self._view
        discard, lost, buried = self.discard_order, view.lost, view.buried
        played, target = self.in_hand_order(action.cards), (action.target,)
        if action.kind is Kind.CAPTURE:
            discard += played + target if self.shuffle.captured == "last" else target + played
        elif action.kind is Kind.RETREAT:
            lost = joined(lost, played + target)
        else:
            lost, buried = joined(lost, played), buried + target
        enemy, order = view.enemy, self.enemy_order
        if seen is None and faces_lost(action):
            dealt: Cards = ()  # the game is over
        elif enemy:
            dealt = turn_up(enemy, order, 1, (), seen, "dealt")
            enemy, order = without(enemy, dealt), order and order[1:]
        else:
            dealt = turn_up(buried, buried, 1, (), seen, "dealt")
            buried = buried[1:]
        table = View(
            view.rules,
            Phase.DISCARD,
            dealt + without(view.row, target),
            without(view.hand, played),
            view.draw,
            in_order(discard),
            enemy,
            buried,
            lost,
            view.reshuffles,
        )
        hand = without(self.hand_order, played)
        return self._moved_to(table, order, self.draw_order, self.random_used, hand, discard)

    def _moved_to(
        self, table: View, enemies: Cards | None, draw: Cards | None, random_used: int, hand: Cards, discard: Cards
    ) -> Game:
        orders = (hand, discard) if self.shuffle.keeps_order else None
        return Game(table, self.seed, enemies, draw, self.shuffle, self.random, random_used, orders)


# Making a move checks and sorts its cards, which is a tenth of a replay, and the same few come up again and again.
_discard_of = lru_cache(maxsize=2**14)(Discard)


def play_round(game: Game, round_: Round) -> tuple[Game, Game]:
    """The game at the round's capture phase, and after its action (the same, if it has none).

    A round is a record of play, so unlike `Game.play` this accepts an action that loses a face, and so the game.
    """
    # A line that starts at a capture phase has an empty first discard; anything more is refused by `play`.
    if game.phase is Phase.DISCARD or round_.discard or round_.drawn:
        game = game.play(_discard_of(tuple(round_.discard)), round_.drawn)
    if round_.action is None:
        return game, game
    require_legal(game.view(), round_.action, may_lose_a_face=True)
    return game, game._act_and_deal(round_.action, None if round_.dealt is None else (round_.dealt,))


def replay(game: Game, line: Line) -> Game:
    """The game after the line. An `IllegalMoveError` names the first bad round and the reason."""
    for number, round_ in enumerate(line, start=1):
        try:
            if round_.action is None and number < len(line):
                raise IllegalMoveError("it has no action, and only the last round may lack one")
            _, game = play_round(game, round_)
            if round_.action and number < len(line) and (faces := faces_lost(round_.action)):
                raise IllegalMoveError(
                    f"this {round_.action.kind} would lose {faces[0]}, and losing a face loses the game: "
                    "no round can follow it"
                )
        except InputError as error:
            raise IllegalMoveError(f"round {number}: {error}") from None
    return game


def require_win(game: Game, line: Line) -> None:
    """No line of the compiled code's is shown or stored until the plain rules have accepted it."""
    try:
        fault = None if replay(game, line).outcome is Outcome.WON else "it does not win"
    except InputError as error:
        fault = str(error)
    if fault:
        raise ContradictionError(f"it made a line that the rules refuse ({fault})")


def join_lines(played: Line, continuation: Line) -> Line:
    """The whole line. If `played` ends at a capture phase, the continuation's first action completes that round."""
    if played and continuation and played[-1].action is None:
        opened, first = played[-1], continuation[0]
        return (*played[:-1], Round(opened.discard, first.action, opened.drawn, first.dealt), *continuation[1:])
    return played + continuation
