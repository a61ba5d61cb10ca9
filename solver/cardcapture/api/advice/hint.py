"""`hint`: what to play, without peeking."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from cardcapture.api.advice.causes import cause_of, evident_cause, labels, lost_suits
from cardcapture.api.advice.hindsight import halved, still_winnable
from cardcapture.api.advice.reasons import IN_A_HINT, why
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.errors import InputError
from cardcapture.formats import RESULT_FORMAT, move_to_json
from cardcapture.game import KEYS, Action, Cards, Discard, Game, Kind, Move, Outcome, Phase, Rules, Shuffle, View
from cardcapture.game.rule_of_thumb import rule_of_thumb
from cardcapture.result_types.gains import Gain
from cardcapture.result_types.odds import Choice
from cardcapture.result_types.verdicts import Cause
from cardcapture.runtime.limits import Limits

HINT_LIMITS = Limits(seconds=5)
#: What a search with every order known can find, in the order in which the choices are then listed.
_PEEK_VERDICTS = {True: "can still win", None: "is undecided", False: "cannot win"}


@dataclass(frozen=True, slots=True)
class Hint:
    """Every move open at `view`, best first. A finished game has none.

    `obvious` is the move of the rules of thumb. If the first choice is another, `why` says what it gains.
    `cause` says why, if the game is lost or no choice can win. `hand_order` is empty unless the shuffle keeps order.
    """

    view: View = field(repr=False)
    choices: tuple[Choice, ...]
    cause: Cause | None = None
    hand_order: Cards = field(default=(), repr=False)
    shuffle: Shuffle = field(default=KEYS, repr=False)
    name: str | None = None
    obvious: Move | None = None
    why: str | None = None
    peeked: bool = False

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
        return {
            **opening_keys(self.name, self.view.rules, self.shuffle),
            "phase": self.phase.value,
            "row": list(map(str, self.view.row)),
            "hand": list(map(str, self.hand_order or self.view.hand)),
            "outcome": self.outcome and self.outcome.value,
            "choices": list(map(self._choice_to_json, self.choices)),
            "exact": self.exact,
            "cause": self.cause and self.cause.to_json(),
            "obvious": self.obvious and move_to_json(self.obvious, self.hand_order),
            "why": self.why,
        }

    def _choice_to_json(self, choice: Choice) -> dict[str, Any]:
        keys = move_to_json(choice.move, self.hand_order)
        keys |= {"chance": choice.chance, "exact": choice.exact, "reason": choice.reason}
        if choice.capture_chance is not None:
            keys["capture_chance"] = choice.capture_chance
        return keys | {"winnable": choice.winnable} if self.peeked else keys


def hint(
    game: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    peek: bool = False,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
) -> Hint:
    """The choices now open, each with its chance of winning. The chances use no hidden order, even with a seed.

    `peek` also searches a determined game, with every order known, for the choices that still win. In a determined
    game, a discard phase with an empty hand is passed over, and the hint is for the action that follows.
    A hint takes one core. Unless `jobs` is 1, a first run may use another to compile.
    """
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    table = record.current()
    limits = make_limits(HINT_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if peek and not table.is_determined:
        missing = "enemy_order and draw_order" if table.shuffle.keeps_order else "a seed"
        raise InputError(f"{record.place}this game is hidden, so there is nothing to peek at: give {missing}")
    if table.is_determined and table.moves() == (Discard(),):
        table = table.play(Discard())
    view, limits = table.view(), halved(limits) if peek else limits
    choices = _ranking(view, replace(limits, threads=job_count(jobs)))
    cause = cause_of(view) if view.outcome is not Outcome.WON and is_hopeless(choices) else None
    if peek and choices:
        choices = _with_verdicts(table, choices, limits)
        cause = cause or (cause_of(table) if all(choice.winnable is False for choice in choices) else None)
    answer = Hint(view, choices, cause, order_to_show(table), table.shuffle, record.name, peeked=peek)
    return _explained(answer) if choices else answer


def is_hopeless(ranking: tuple[Choice, ...]) -> bool:
    """Whether every choice is proved to lose, whatever turns up."""
    return all(choice.exact and choice.chance == 0 for choice in ranking)


def order_to_show(game: Game) -> Cards:
    """The hand in the order drawn, if the shuffle makes that matter."""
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
    """A table that is plainly lost needs no compiled code."""
    if view.outcome:
        return ()
    if evident_cause(view):
        obvious = rule_of_thumb(view)
        return tuple(Choice(move, 0.0, exact=True) for move in sorted(view.moves(), key=lambda move: move != obvious))
    from cardcapture.no_peek import rank_choices

    return rank_choices(view, limits)


def _with_verdicts(table: Game, choices: tuple[Choice, ...], limits: Limits) -> tuple[Choice, ...]:
    verdicts = still_winnable(table, choices, limits)
    choices = tuple(replace(choice, winnable=verdicts.get(choice.move)) for choice in choices)
    return tuple(sorted(choices, key=lambda choice: list(_PEEK_VERDICTS).index(choice.winnable)))


def _explained(answer: Hint) -> Hint:
    """Adds the obvious move, what the first choice gains over it, and the facts about each choice."""
    view, first, move = answer.view, answer.choices[0], rule_of_thumb(answer.view)
    obvious = next(choice for choice in answer.choices if choice.move == move)
    found, capture_chances = tuple[Gain, ...](), dict[Move, float]()
    if first is not obvious or view.phase is Phase.DISCARD:
        from cardcapture.no_peek import compare

        found, capture_chances = compare(view, first.move, move)
    text = None
    if first.winnable != obvious.winnable:
        verdicts = _PEEK_VERDICTS[first.winnable], _PEEK_VERDICTS[obvious.winnable]
        text = "With the cards as they lie, the first choice {} and the obvious move {}.".format(*verdicts)
    elif first is not obvious:
        text = why(view, found, first.chance - obvious.chance, IN_A_HINT)
    choices = tuple(
        replace(choice, reason=_certainty(view, choice), capture_chance=capture_chances.get(choice.move))
        for choice in answer.choices
    )
    return replace(answer, choices=choices, obvious=move, why=text)


def _certainty(view: View, choice: Choice) -> str | None:
    """A few words on a choice that is proved to win or lose. Once a suit is gone, no choice is to blame."""
    if not choice.exact or 0 < choice.chance < 1 or lost_suits(view):
        return None
    move = choice.move
    if choice.chance == 1:
        is_last = isinstance(move, Action) and move.kind is not Kind.SACRIFICE and view.enemies_left == 1
        return "wins the game" if is_last else "wins for certain, with best play"
    suit = next(iter(lost_suits(view, move)), None)
    if suit is None:
        return "loses for certain, whatever turns up"
    if suit.owned:
        return f"loses for certain, since it puts {labels(suit.faces)} out of reach"
    is_single = sum(card.suit == suit.suit for card in move.cards) == 1
    return f"loses for certain, since it gives up your last {suit.name.removesuffix('s') if is_single else suit.name}"
