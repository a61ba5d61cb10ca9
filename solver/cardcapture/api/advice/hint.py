"""`hint`: what to play, without peeking."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardcapture.api.advice.causes import cause_of
from cardcapture.api.advice.explaining import certainty, why_first, why_not
from cardcapture.api.advice.hindsight import PEEK_ORDER, halved, still_winnable
from cardcapture.api.advice.thin_suits import ThinSuit, thin_suit
from cardcapture.api.advice.words import say
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.errors import InputError
from cardcapture.formats import RESULT_FORMAT, GameRecord, move_to_json
from cardcapture.game import KEYS, Action, Cards, Discard, Game, Move, Outcome, Phase, Rules, Shuffle, View
from cardcapture.game.actions import faces_lost, why_impossible
from cardcapture.game.rule_of_thumb import RULE_TEXTS
from cardcapture.result_types.odds import Choice
from cardcapture.result_types.verdicts import Cause
from cardcapture.runtime.limits import Limits

HINT_LIMITS = Limits(seconds=5)


class RuleOfThumb(NamedTuple):
    """One of the strategy page's ten rules."""

    number: int
    text: str


@dataclass(frozen=True, slots=True, repr=False)
class Hint:
    """Every move open at `view`, best first. A finished game has none.

    `obvious` is the move of the rules of thumb, and `rule` the one that decided it. If the first choice is another,
    `why` says what it gains. If a `move` was asked about, `why_not` says what it costs. `cause` says why, if the game
    is lost or no choice can win. `hand_order` is empty unless the shuffle keeps order.
    """

    view: View
    choices: tuple[Choice, ...] = ()
    cause: Cause | None = None
    hand_order: Cards = ()
    obvious: Move | None = None
    why: str | None = None
    peeked: bool = False
    rule: RuleOfThumb | None = None
    thin_suits: tuple[ThinSuit, ...] = ()
    move: Move | None = None
    why_not: str | None = None
    record: GameRecord = field(kw_only=True, compare=False)

    @property
    def name(self) -> str | None:
        return self.record.name

    @property
    def shuffle(self) -> Shuffle:
        return self.record.start.shuffle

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

    def __str__(self) -> str:
        """The command's text."""
        from cardcapture.api.text.hint import hint_lines
        from cardcapture.api.text.style import PRINTED

        return "\n".join(hint_lines(self, PRINTED))

    def __repr__(self) -> str:
        if not self.choices:
            return f"<Hint: the game is {self.outcome}>"
        return f"<Hint: {self.best}, chance {self.choices[0].chance:.3f}, first of {len(self.choices)}>"

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        keys = {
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
            "rule": self.rule and self.rule._asdict(),
            "thin_suits": [suit.to_json() for suit in self.thin_suits],
        }
        if self.move:
            keys |= {"move": move_to_json(self.move, self.hand_order), "why_not": self.why_not}
        return keys

    def _choice_to_json(self, choice: Choice) -> dict[str, Any]:
        keys = move_to_json(choice.move, self.hand_order)
        keys |= {"chance": choice.chance, "exact": choice.exact, "reason": choice.reason}
        keys |= {"cost": choice.cost, "standing": choice.standing.value}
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
    move: Move | str | Mapping[str, Any] | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
) -> Hint:
    """The choices now open, each with its chance of winning. The chances use no hidden order, even with a seed.

    `peek` also searches a determined game, with every order known, for the choices that still win. `move` asks what
    that move costs; it may be given as text, or as its JSON. In a determined game, a discard phase with an empty hand
    is passed over, and the hint is for the action that follows.
    A hint takes one core. Unless `jobs` is 1, a first run may use another to compile.
    """
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    table = record.current()
    limits = make_limits(HINT_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if peek and not table.is_determined:
        missing = "enemy_order and draw_order" if table.shuffle.keeps_order else "a seed"
        raise InputError(record.place + say("nothing_to_peek_at", missing=missing))
    if table.is_determined and table.moves() == (Discard(),):
        table = table.play(Discard())
    asked = None if move is None else _possible_move(table, move)
    answer = Hint(table.view(), hand_order=order_to_show(table), peeked=peek, move=asked, record=record)
    if table.outcome:
        return replace(answer, cause=cause_of(answer.view) if table.outcome is Outcome.LOST else None)
    return _advised(answer, table, replace(halved(limits) if peek else limits, threads=job_count(jobs)))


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


def _possible_move(table: Game, given: Any) -> Move:
    """A learner may well ask about an action that loses a face, so that is not refused."""
    from cardcapture.api.forms import move_from_text

    move = given
    if not isinstance(given, Discard | Action):
        move, _ = move_from_text(given if isinstance(given, str) else [given], table)
    is_blunder = isinstance(move, Action) and table.phase is Phase.CAPTURE and faces_lost(move) and not table.outcome
    if move not in table.moves() and not (is_blunder and not why_impossible(table.rules, table.row, table.hand, move)):
        table.play(move)  # it raises, with the reason
    return move  # type: ignore[no-any-return]


def _advised(answer: Hint, table: Game, limits: Limits) -> Hint:
    from cardcapture.no_peek import rank_in_turn

    view = answer.view
    (ranking,) = rank_in_turn([view], limits, table.shuffle)
    choices = tuple(replace(choice, reason=certainty(view, choice)) for choice in ranking.choices())
    cause = cause_of(view) if is_hopeless(choices) else None
    if answer.peeked:
        choices = _with_verdicts(table, choices, replace(limits, threads=1))
        cause = cause or (cause_of(table) if all(choice.winnable is False for choice in choices) else None)
    return replace(
        answer,
        choices=choices,
        cause=cause,
        obvious=ranking.obvious,
        why=why_first(view, choices, ranking.obvious),
        rule=RuleOfThumb(ranking.rule, RULE_TEXTS[ranking.rule - 1]) if ranking.rule else None,
        thin_suits=tuple(thin_suit(view, suit, cards) for suit, cards in ranking.needed.items()),
        why_not=why_not(view, choices, answer.move) if answer.move else None,
    )


def _with_verdicts(table: Game, choices: tuple[Choice, ...], limits: Limits) -> tuple[Choice, ...]:
    verdicts = still_winnable(table, choices, limits)
    choices = tuple(replace(choice, winnable=verdicts.get(choice.move)) for choice in choices)
    return tuple(sorted(choices, key=lambda choice: PEEK_ORDER.index(choice.winnable)))
