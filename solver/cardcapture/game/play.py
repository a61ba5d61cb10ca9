"""A game, the playing of its moves, and the replay by which a search's lines are checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.game.actions import why_illegal, why_impossible, why_lost
from cardcapture.game.cards import FACES, Card, Cards, as_cards, as_held, in_order, listed, without
from cardcapture.game.dealer import Numbers, as_recorded, reshuffle, turn_up
from cardcapture.game.moves import Action, Discard, Kind, Line, Move, Round, discard_of
from cardcapture.game.rules import Rules
from cardcapture.game.shared import refusal
from cardcapture.game.shown import Shown
from cardcapture.game.shuffle import KEYS, Shuffle
from cardcapture.game.view import HAND_SIZE, Outcome, Phase, View

_Referee = Callable[[Rules, Cards, Cards, Action], str | None]


@dataclass(frozen=True, slots=True, repr=False)
class Game(Shown):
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
    random: Numbers | None = None
    #: How many numbers the shuffle's one stream has given; 0 if it has no such stream.
    random_used: int = 0
    #: The hand and the discard pile in order, under a shuffle that keeps order.
    _orders: tuple[Cards, Cards] | None = None
    #: The game that was dealt, and the rounds played since. Equality ignores them.
    _past: tuple[Game, Line] | None = field(default=None, compare=False)

    @property
    def rules(self) -> Rules:
        return self._view.rules

    @property
    def phase(self) -> Phase:
        return self._view.phase

    @property
    def row(self) -> Cards:
        """From left to right, so the last card is position 1."""
        return self._view.row

    @property
    def hand(self) -> Cards:
        return self._view.hand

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

    def view(self) -> View:
        """What the player sees."""
        return self._view

    def history(self) -> tuple[Game, Line]:
        """The game that was dealt, and the rounds that led from it to this one."""
        return self._past or (self, ())

    def moves(self) -> tuple[Move, ...]:
        return self._view.moves()

    def play(self, move: Move | str, turned_up: Iterable[str] | None = None) -> Game:
        """The game after a move and the draw or deal that follows it. A move may be a text, such as ``"discard 3D"``.

        `turned_up` names the cards drawn after a discard, or the enemy dealt after an action. It is needed where
        chance decides, and checked elsewhere.
        """
        if isinstance(move, str):
            from cardcapture.api.forms import move_from_text  # from a layer above, as in `Shown`

            move, written = move_from_text(move, self)
            turned_up = written if turned_up is None else turned_up
        piles, seen = _Piles(self), None if turned_up is None else as_cards(turned_up)
        if isinstance(move, Discard):
            piles.discard_and_draw(move.cards, seen)
            return piles.game((Round(move.cards, drawn=seen),))
        if isinstance(move, Action):
            piles.act_and_deal(move, seen, why_illegal)
            return piles.game((Round(action=move, dealt=seen[0] if seen else None),))
        raise IllegalMoveError(f"{move!r} is not a move: give a Discard, an Action, or the text of one")


class _Piles:
    """A game's piles while moves are made on them. The draw pile and the enemy deck are top first, if that is known."""

    def __init__(self, start: Game) -> None:
        view = start.view()
        self.start, self.rules, self.phase = start, view.rules, view.phase
        self.keeps_order = start.shuffle.keeps_order
        self.reshuffles, self.random_used = view.reshuffles, start.random_used
        self.row, self.buried, self.lost = view.row, view.buried, view.lost
        self.has_lost_a_face = not FACES.isdisjoint(view.lost)
        self.hand, self.discard = start.hand_order, start.discard_order
        self.draw, self.is_draw_known = start.draw_order or view.draw, start.draw_order is not None
        self.enemy, self.is_enemy_known = start.enemy_order or view.enemy, start.enemy_order is not None

    def game(self, played: Line) -> Game:
        """The game as it now stands. `played` is the rounds that were made on these piles."""
        start = self.start
        hand, draw, discard, enemy, lost = map(in_order, (self.hand, self.draw, self.discard, self.enemy, self.lost))
        view = View(self.rules, self.phase, self.row, hand, draw, discard, enemy, self.buried, lost, self.reshuffles)
        enemy_order = self.enemy if self.is_enemy_known else None
        draw_order = self.draw if self.is_draw_known else None
        orders = (self.hand, self.discard) if self.keeps_order else None
        dealt, earlier = start.history()
        past = dealt, join_lines(earlier, played)
        return Game(
            view, start.seed, enemy_order, draw_order, start.shuffle, start.random, self.random_used, orders, past
        )

    def discard_and_draw(self, cards: Cards, seen: Cards | None) -> Cards:
        """The discard and draw phases. It returns the discards, in the order in which they went on the pile."""
        self._require_phase(Phase.DISCARD, "action_due")
        for card in cards:
            if card not in self.hand:
                raise IllegalMoveError(refusal("discard_not_held", card=card, hand=listed(in_order(self.hand))))
        discarded = cards and self._take_from_hand(cards)
        self.discard += discarded
        wanted = HAND_SIZE - len(self.hand)
        drawn: Cards = ()
        if wanted > len(self.draw):
            if self.discard:
                drawn = self.draw if self.is_draw_known else as_recorded(self.draw, seen)
                self._reshuffle()
            wanted = min(wanted - len(drawn), len(self.draw))
        top, self.draw = turn_up(self.draw, self.is_draw_known, wanted, drawn, seen, "drawn")
        self.hand += drawn + top
        self.phase = Phase.CAPTURE
        return discarded

    def act_and_deal(self, action: Action, seen: Cards | None, why_not: _Referee) -> Cards:
        """The capture phase and the next enemy phase. It returns the cards played, in the order in which they left."""
        self._require_phase(Phase.CAPTURE, "discard_due")
        if reason := why_not(self.rules, self.row, self.hand, action):
            raise IllegalMoveError(reason)
        played, target = self._take_from_hand(action.cards), (action.target,)
        if action.kind is Kind.CAPTURE:
            self.discard += played + target if self.start.shuffle.captured == "last" else target + played
        else:
            self.lost += played
            if action.kind is Kind.RETREAT:
                self.lost += target
            else:
                self.buried += target
            self.has_lost_a_face = not FACES.isdisjoint(self.lost)
        if seen is None and self.has_lost_a_face:
            dealt: Cards = ()  # the game is over
        elif self.enemy:
            dealt, self.enemy = turn_up(self.enemy, self.is_enemy_known, 1, (), seen, "dealt")
        else:
            dealt, self.buried = turn_up(self.buried, True, 1, (), seen, "dealt")
        self.row = dealt + without(self.row, target)
        self.phase = Phase.DISCARD
        return played

    def begin_round(self, round_: Round) -> Cards:
        # A line that starts at a capture phase has an empty first discard; anything more is refused.
        if round_.discard or self.phase is Phase.DISCARD or round_.drawn:
            seen = None if round_.drawn is None else as_cards(round_.drawn)
            return self.discard_and_draw(round_.discard and discard_of(tuple(round_.discard)).cards, seen)
        return ()

    def end_round(self, round_: Round) -> Cards:
        if round_.action is None:
            return ()
        seen = None if round_.dealt is None else (Card(round_.dealt),)
        return self.act_and_deal(round_.action, seen, why_impossible)

    def _require_phase(self, phase: Phase, otherwise: str) -> None:
        if not self.row or self.has_lost_a_face:
            raise IllegalMoveError(refusal("game_over", outcome=self.game(()).outcome))
        if self.phase is not phase:
            raise IllegalMoveError(refusal(otherwise))

    def _take_from_hand(self, cards: Cards) -> Cards:
        """The cards in the order in which they leave it, where the shuffle makes that matter."""
        taken = as_held(cards, self.hand) if self.keeps_order else cards
        self.hand = without(self.hand, cards)
        return taken

    def _reshuffle(self) -> None:
        start = self.start
        self.reshuffles += 1
        order, self.random_used = reshuffle(
            self.discard, self.reshuffles, start.shuffle, start.seed, start.random, self.random_used
        )
        self.draw, self.is_draw_known, self.discard = order or self.discard, order is not None, ()


def play_round(game: Game, round_: Round) -> tuple[Game, Game]:
    """The game at the round's capture phase, and after its action (the same, if it has none).

    A round is a record of play, so unlike `Game.play` this accepts an action that loses a face, and so the game.
    """
    piles = _Piles(game)
    piles.begin_round(round_)
    at_capture = piles.game((Round(round_.discard, drawn=round_.drawn),))
    piles.end_round(round_)
    return at_capture, piles.game((round_,)) if round_.action else at_capture


def cards_in_turn(game: Game, line: Line) -> list[tuple[Cards, Cards]]:
    """Under a shuffle that keeps order: each legal round's discards and cards played, as they leave the hand."""
    piles = _Piles(game)
    return [(piles.begin_round(round_), piles.end_round(round_)) for round_ in line]


def replay(game: Game, line: Line) -> Game:
    """The game after the line. An `IllegalMoveError` names the first bad round and the reason."""
    piles = _Piles(game)
    for number, round_ in enumerate(line, start=1):
        try:
            if round_.action is None and number < len(line):
                raise IllegalMoveError(refusal("no_action"))
            piles.begin_round(round_)
            piles.end_round(round_)
            if piles.has_lost_a_face and round_.action and number < len(line):
                raise IllegalMoveError(refusal("round_after_loss", loss=why_lost(round_.action)))
        except InputError as error:
            raise IllegalMoveError(f"round {number}: {error}") from None
    return piles.game(tuple(line)) if line else game


def require_win(game: Game, line: Line) -> None:
    """Replays a line that a search found. Raises `ContradictionError` unless it is legal and wins."""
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
