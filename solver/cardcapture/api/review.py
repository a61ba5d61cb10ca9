"""`review`: where a played game went wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardcapture.api.inputs import GameLike, RulesLike, as_record
from cardcapture.api.limits import make_limits
from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.findings import Limits, Verdict
from cardcapture.formats import RESULT_FORMAT, GameRecord, move_to_json
from cardcapture.game import Discard, Game, Move, Outcome, Phase, View, play_round, replay, require_win
from cardcapture.odds import Choice

REVIEW_LIMITS = Limits(seconds=10)
#: A choice that costs less is within the error of the estimates.
LEAST_MISTAKE = 0.01


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """`best_chance` is the chance before the choice, and `chance` the chance after it; `exact` if both are."""

    round: int
    view: View = field(repr=False)
    played: Move
    chance: float
    best: Move
    best_chance: float
    exact: bool

    @property
    def phase(self) -> Phase:
        return self.view.phase

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "phase": self.phase.value,
            "played": move_to_json(self.played),
            "chance": self.chance,
            "best": move_to_json(self.best),
            "best_chance": self.best_chance,
            "cost": self.cost,
            "exact": self.exact,
        }


@dataclass(frozen=True, slots=True)
class Review:
    """A game's choices, judged by what the player could see. Rounds count from the start of its line.

    `last_winnable_round` is the last round from whose start the game is proved winnable with every order known. It is
    None without a seed, or if there is none. `last_winnable_proved` says that every later round is proved unwinnable.
    """

    choices: tuple[ReviewedChoice, ...]
    outcome: Outcome | None
    rounds: int  #: those that reached their action
    last_winnable_round: int | None = None
    last_winnable_proved: bool = False

    @property
    def mistakes(self) -> tuple[ReviewedChoice, ...]:
        """The choices that cost a point or more, the worst first."""
        costly = [choice for choice in self.choices if choice.cost >= LEAST_MISTAKE]
        return tuple(sorted(costly, key=lambda choice: -choice.cost))

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        return {
            "format": RESULT_FORMAT,
            "outcome": self.outcome and self.outcome.value,
            "rounds": self.rounds,
            "choices": [choice.to_json() for choice in self.choices],
            "last_winnable_round": self.last_winnable_round,
            "last_winnable_proved": self.last_winnable_proved,
        }


class _Decision(NamedTuple):
    round: int
    view: View
    move: Move


def review(
    game: GameLike,
    *,
    rules: RulesLike = None,
    seed: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
) -> Review:
    """What each choice of a game's line cost. A game with no seed must record what was drawn and dealt."""
    record = as_record(game, rules=rules, seed=seed)
    limits = make_limits(REVIEW_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if not record.line:
        raise InputError(f"{record.place}there is nothing to review: give a game with a `line` of the rounds played")
    try:
        end = replay(record.start, record.line)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"{record.place}{error}") from None
    from cardcapture.hidden import rank_in_turn

    must_search = end.seed is not None and end.outcome is not Outcome.WON
    if must_search:
        limits = _halved(limits)
    decisions = list(_decisions(record))
    rankings = rank_in_turn([decision.view for decision in decisions], limits)
    choices = tuple(map(_judge, decisions, rankings))
    rounds = sum(1 for round_ in record.line if round_.action)
    if must_search:
        return Review(choices, end.outcome, rounds, *_last_winnable(record, limits))
    return Review(choices, end.outcome, rounds, *(() if end.seed is None else (rounds, True)))


def _decisions(record: GameRecord) -> Iterator[_Decision]:
    """Drawing to an empty hand is no decision."""
    game = record.start
    for number, round_ in enumerate(record.line, start=1):
        if game.phase is Phase.DISCARD and game.view().hand:
            yield _Decision(number, game.view(), Discard(round_.discard))
        at_capture, game = play_round(game, round_)
        if round_.action:
            yield _Decision(number, at_capture.view(), round_.action)


def _judge(decision: _Decision, ranking: tuple[Choice, ...]) -> ReviewedChoice:
    played = next(choice for choice in ranking if choice.move == decision.move)
    best = played if played.chance == ranking[0].chance else ranking[0]
    exact = played.exact and best.exact
    return ReviewedChoice(decision.round, decision.view, played.move, played.chance, best.move, best.chance, exact)


def _last_winnable(record: GameRecord, limits: Limits) -> tuple[int | None, bool]:
    """From the end backwards, since the nearer the loss, the quicker the proof."""
    from cardcapture import search
    from cardcapture.hidden.budget import Budget

    starts: list[Game] = [record.start]
    for round_ in record.line:
        if round_.action:
            starts.append(play_round(starts[-1], round_)[1])
    search.prepare()
    budget, is_proved = Budget(limits), True
    nodes = budget.nodes
    for number, game in reversed(list(enumerate(starts, start=1))):
        # A proof that fails must leave something for the earlier rounds, where a win is quick to find.
        share = budget.limits(max(nodes // 2, 1))
        if share is None:
            return None, False
        finding = search.find_win(game, share)
        if finding.line is not None:
            require_win(game, finding.line)
            return number, is_proved
        nodes -= finding.nodes
        # No win from here means none from any later round of this line.
        is_proved = finding.verdict is Verdict.UNWINNABLE
    return None, is_proved


def _halved(limits: Limits) -> Limits:
    return Limits(limits.seconds and limits.seconds / 2, limits.nodes and (limits.nodes + 1) // 2, limits.memory)
