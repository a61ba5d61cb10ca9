"""`hint`: what to play, without peeking."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cardcapture.answers.odds import Choice
from cardcapture.answers.verdicts import Cause
from cardcapture.api.advice.causes import cause_of, evident_cause, labels, lost_suits
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.formats import RESULT_FORMAT, card_label, move_to_json
from cardcapture.game import KEYS, Action, Cards, Discard, Game, Kind, Move, Outcome, Phase, Rules, Shuffle, View
from cardcapture.game.cards import without
from cardcapture.runtime.limits import Limits

HINT_LIMITS = Limits(seconds=5)


@dataclass(frozen=True, slots=True)
class Hint:
    """Every move open at `view`, best first. A finished game has none.

    `cause` says why, if the game is lost or no choice can win. `hand_order` is empty unless the shuffle keeps order.
    """

    view: View = field(repr=False)
    choices: tuple[Choice, ...]
    cause: Cause | None = None
    hand_order: Cards = field(default=(), repr=False)
    shuffle: Shuffle = field(default=KEYS, repr=False)
    name: str | None = None

    @property
    def phase(self) -> Phase:
        return self.view.phase

    @property
    def outcome(self) -> Outcome | None:
        return self.view.outcome

    @property
    def best(self) -> Move | None:
        return self.choices[0].move if self.choices else None

    @property
    def exact(self) -> bool:
        """Whether every chance is that of perfect play. Each choice also says so for itself."""
        return all(choice.exact for choice in self.choices)

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        choices = [
            move_to_json(each.move, self.hand_order)
            | {"chance": each.chance, "exact": each.exact, "reason": each.reason}
            for each in self.choices
        ]
        return {
            **opening_keys(self.name, self.view.rules, self.shuffle),
            "phase": self.phase.value,
            "row": list(map(str, self.view.row)),
            "hand": list(map(str, self.hand_order or self.view.hand)),
            "outcome": self.outcome and self.outcome.value,
            "choices": choices,
            "exact": self.exact,
            "cause": self.cause and self.cause.to_json(),
        }


def hint(
    game: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
) -> Hint:
    """The choices now open, each with its chance of winning. No hidden order is used, even where the game has one.

    In a determined game, a discard phase with an empty hand is passed over, and the hint is for the action; but never
    for a `View`, which has no orders. The limits bound the search for exact chances.
    """
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    table = record.current()
    limits = make_limits(HINT_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if table.is_determined and table.moves() == (Discard(),):
        table = table.play(Discard())
    view = table.view()
    ranking = _ranking(view, limits)
    is_lost = view.outcome is not Outcome.WON and is_hopeless(ranking)
    # Once a suit is gone, no move is better or worse for any reason.
    choices = ranking
    if not lost_suits(view):
        choices = tuple(replace(each, reason=_reason(view, each, ranking)) for each in ranking)
    return Hint(view, choices, cause_of(view) if is_lost else None, order_to_show(table), table.shuffle, record.name)


def is_hopeless(ranking: tuple[Choice, ...]) -> bool:
    return all(choice.exact and choice.chance == 0 for choice in ranking)


def order_to_show(game: Game) -> Cards:
    return game.hand_order if game.shuffle.keeps_order else ()


def opening_keys(name: str | None, rules: Rules, shuffle: Shuffle) -> dict[str, Any]:
    """What the JSON of a hint or a review begins with."""
    keys = {
        "format": RESULT_FORMAT,
        "name": name,
        "rules": str(rules),
        "shuffle": None if shuffle == KEYS else str(shuffle),
    }
    return {key: value for key, value in keys.items() if value is not None}


def _ranking(view: View, limits: Limits) -> tuple[Choice, ...]:
    if view.outcome or evident_cause(view):
        return tuple(Choice(move, 0.0, exact=True) for move in view.moves())
    from cardcapture.hidden import rank_choices

    return rank_choices(view, limits)


def _reason(view: View, choice: Choice, ranking: tuple[Choice, ...]) -> str | None:
    """Only what is sure: a proved result, or else facts that can be read off the table. Never a guess at a motive."""
    move = choice.move
    if suits := lost_suits(view, move):
        suit = suits[0]
        if suit.owned:
            return f"loses for certain, since it puts {labels(suit.faces)} out of reach"
        is_single = sum(card.suit == suit.suit for card in move.cards) == 1
        return (
            f"loses for certain, since it gives up your last {suit.name.removesuffix('s') if is_single else suit.name}"
        )
    if choice.exact and choice.chance == 0:
        return "loses for certain, whatever turns up"
    if choice.exact and choice.chance == 1:
        is_last = isinstance(move, Action) and move.kind is not Kind.SACRIFICE and view.enemies_left == 1
        return "wins the game" if is_last else "wins for certain, with best play"
    facts = _facts_of_action(view, move) if isinstance(move, Action) else _facts_of_discard(view, move)
    return "; ".join((*_why_not_capture(choice, ranking), *facts)) or None


def _why_not_capture(choice: Choice, ranking: tuple[Choice, ...]) -> Iterator[str]:
    """Advice to pass up a capture looks like a slip, so the first choice says when it is meant."""
    move = choice.move
    captures = [each for each in ranking if isinstance(each.move, Action) and each.move.kind is Kind.CAPTURE]
    if choice is not ranking[0] or not captures or any(each.chance >= choice.chance for each in captures):
        return
    yield f"{'is' if all(each.exact for each in (choice, *captures)) else 'is rated'} safer than any capture"
    if all(card.is_starter and not card.is_joker for card in move.cards):
        yield "sheds weak cards" if len(move.cards) > 1 else "sheds a weak card"
    if isinstance(move, Action) and move.target.is_face:
        yield f"puts off {card_label(move.target)}"


def _facts_of_discard(view: View, move: Discard) -> Iterator[str]:
    kept = without(view.hand, move.cards)
    actions = replace(view, phase=Phase.CAPTURE, hand=kept).moves()
    if targets := [each.target for each in actions if isinstance(each, Action) and each.kind is Kind.CAPTURE]:
        yield f"keeps a capture of {card_label(max(targets, key=lambda card: card.value))}"
    if jokers := _count_jokers(kept):
        yield f"keeps {'both jokers' if jokers == 2 else 'a joker'} in hand"


def _facts_of_action(view: View, action: Action) -> Iterator[str]:
    if action.kind is not Kind.CAPTURE and _count_jokers(view.hand):
        owned, spent = _count_jokers(view.hand + view.draw + view.discard), _count_jokers(action.cards)
        every = "both jokers" if owned == 2 else "your only joker"
        yield f"keeps {every}" if not spent else f"gives up {every if spent == owned else 'a joker'}"
    # With a face in position 1 there is no retreat, so a hand that captures nothing must sacrifice or lose.
    others = without(view.row, (action.target,))
    if view.rules.retreat != "no" and others and action.target == view.row[-1]:
        if action.target.is_face and not others[-1].is_face:
            yield "clears a face from position 1, which allows retreats again"
        elif others[-1].is_face and not action.target.is_face:
            yield f"moves {card_label(others[-1])} to position 1, which bars retreats"


def _count_jokers(cards: Cards) -> int:
    return sum(card.is_joker for card in cards)
