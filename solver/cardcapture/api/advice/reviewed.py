"""What a review finds, and its JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardcapture.api.advice.hint import opening_keys
from cardcapture.api.advice.thin_suits import ThinSuit
from cardcapture.api.advice.words import say
from cardcapture.formats import GameRecord, counted, describe_move, line_to_json, move_to_json
from cardcapture.game import (
    Cards,
    Line,
    Move,
    Outcome,
    Phase,
    View,
)
from cardcapture.result_types.odds import LEAST_MISTAKE, Standing
from cardcapture.result_types.verdicts import Cause

#: If the chance was already below this at the turning point, most of the harm had been done earlier.
SLIM_CHANCE = 0.25


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """`best_chance` is the chance before the choice, and `chance` the chance after it; `exact` if both are.

    Of a mistake, `why` says what `best` gains over the move played. A choice is `quiet` if there is nothing to learn
    from it: it is no mistake or turning point or last choice of a lost game, follows no swing of luck, and left no
    suit thin.
    """

    round: int
    view: View = field(repr=False)
    played: Move
    chance: float
    best: Move
    best_chance: float
    exact: bool
    hand_order: Cards = field(default=(), repr=False, compare=False)  #: empty unless the shuffle keeps order
    why: str | None = None
    quiet: bool = False

    @property
    def phase(self) -> Phase:
        return self.view.phase

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def standing(self) -> Standing:
        return Standing.of(self.chance, self.cost)

    @property
    def is_mistake(self) -> bool:
        return self.cost >= LEAST_MISTAKE

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "phase": self.phase.value,
            "played": move_to_json(self.played, self.hand_order),
            "chance": self.chance,
            "best": move_to_json(self.best, self.hand_order),
            "best_chance": self.best_chance,
            "cost": self.cost,
            "exact": self.exact,
            "why": self.why,
            "standing": self.standing.value,
            "quiet": self.quiet,
        }


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """The last choice before the game was proved lost.

    With `foresight`, the orders were used: `better` is proved to win, and the choice played to lose. Without, `better`
    is the best choice on what could be seen, or None if that was played.
    """

    choice: ReviewedChoice
    better: Move | None
    foresight: bool
    cause: Cause  #: of the table that followed
    story: str  #: what turned up, the cause, and whether the player could have known
    why: str | None = None  #: what `better` gains on what could be seen, if it does

    def is_at(self, choice: ReviewedChoice) -> bool:
        return (choice.round, choice.phase) == (self.choice.round, self.choice.phase)

    @property
    def headline(self) -> str:
        was_open = self.foresight or self.choice.best_chance >= SLIM_CHANCE
        return say("decided" if was_open else "sealed", round=self.choice.round)

    @property
    def text(self) -> str:
        view, hand = self.choice.view, self.choice.hand_order
        chosen = say("chose", headline=self.headline, move=describe_move(view, self.choice.played, hand=hand))
        better = say("better_was", move=describe_move(view, self.better, hand=hand)) if self.better else None
        return " ".join(filter(None, (chosen, self.story, better, self.why)))

    def to_json(self) -> dict[str, Any]:
        played = self.choice.to_json()
        return {key: played[key] for key in ("round", "phase", "played")} | {
            "better": self.better and move_to_json(self.better, self.choice.hand_order),
            "foresight": self.foresight,
            "cause": self.cause.to_json(),
            "text": self.text,
            "why": self.why,
        }


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """The first round whose table shows that the game is lost, with a cause that names cards."""

    round: int
    cause: Cause

    def to_json(self) -> dict[str, Any]:
        return {"round": self.round, "cause": self.cause.to_json()}


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """A game's choices, judged by what the player could see. Rounds count from the start of its line.

    `last_winnable_round` is the last round from whose start the game is proved winnable with every order known. It is
    None for a hidden game, or if there is none. With `last_winnable_proved`, every later round is proved unwinnable.
    `thin_suits` has each time that a suit became thin.

    The rest is for a game that is lost, or proved unwinnable. `cause` is that of its last table. `lost_from` is the
    first round with a decision from which no play wins, whatever turns up. `rescue` is a whole winning line that
    follows the game up to its last winnable round. A game that was lost before its first choice has no
    `turning_point`, and `opening_cause` says why.
    """

    choices: tuple[ReviewedChoice, ...]
    outcome: Outcome | None
    rounds: int  #: those that reached their action
    last_winnable_round: int | None = None
    last_winnable_proved: bool = False
    cause: Cause | None = None
    lost_from: int | None = None
    turning_point: TurningPoint | None = None
    rescue: Line | None = None
    opening_cause: Cause | None = None
    dead_end: DeadEnd | None = None
    thin_suits: tuple[ThinSuit, ...] = ()
    record: GameRecord = field(kw_only=True, compare=False)

    @property
    def name(self) -> str | None:
        return self.record.name

    @property
    def mistakes(self) -> tuple[ReviewedChoice, ...]:
        """The choices that cost a percentage point or more, the worst first."""
        return tuple(sorted((each for each in self.choices if each.is_mistake), key=lambda each: -each.cost))

    def __str__(self) -> str:
        """The command's text."""
        from cardcapture.api.text.review import review_lines
        from cardcapture.api.text.style import PRINTED

        return "\n".join(review_lines(self, PRINTED))

    def __repr__(self) -> str:
        state = f"{self.outcome or 'unfinished'} after {counted(self.rounds, 'round')}"
        return f"<Review: {state}, {counted(len(self.mistakes), 'mistake')}>"

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        start, turn = self.record.start, self.turning_point
        return {
            **opening_keys(self.name, start.rules, start.shuffle),
            "outcome": self.outcome and self.outcome.value,
            "rounds": self.rounds,
            "choices": [choice.to_json() for choice in self.choices],
            "thin_suits": [suit.to_json() for suit in self.thin_suits],
            "last_winnable_round": self.last_winnable_round,
            "last_winnable_proved": self.last_winnable_proved,
            "cause": self.cause and self.cause.to_json(),
            "lost_from": self.lost_from,
            "turning_point": turn and turn.to_json() | {"choice": self.choices.index(turn.choice)},
            "opening_cause": self.opening_cause and self.opening_cause.to_json(),
            "dead_end": self.dead_end and self.dead_end.to_json(),
            "rescue": self.rescue and line_to_json(self.rescue, start),
        }
