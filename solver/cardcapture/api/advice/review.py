"""`review`: where a played game went wrong, and how it could have been won."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cardcapture.api.advice.causes import cause_of, evident_cause, labels
from cardcapture.api.advice.hindsight import Hindsight, Step, first_move, halved, look_back, steps_of
from cardcapture.api.advice.hint import is_hopeless, opening_keys, order_to_show
from cardcapture.api.advice.reasons import IN_A_REVIEW, why
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.formats import GameRecord, describe_move, line_to_json, move_to_json
from cardcapture.game import (
    Cards,
    Game,
    Line,
    Move,
    Outcome,
    Phase,
    View,
    counts_of,
    join_lines,
    replay,
    require_win,
)
from cardcapture.result_types.odds import Choice
from cardcapture.result_types.verdicts import Cause, CauseKind
from cardcapture.runtime.limits import Limits

REVIEW_LIMITS = Limits(seconds=10)
#: A choice that costs less is within the error of the estimates.
LEAST_MISTAKE = 0.01
#: If the chance was already below this at the turning point, most of the harm had been done earlier.
SLIM_CHANCE = 0.25


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """`best_chance` is the chance before the choice, and `chance` the chance after it; `exact` if both are.

    Of a mistake, `why` says what `best` gains over the move played.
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

    @property
    def phase(self) -> Phase:
        return self.view.phase

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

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

    @property
    def headline(self) -> str:
        was_open = self.foresight or self.choice.best_chance >= SLIM_CHANCE
        return f"Round {self.choice.round} {'decided the game' if was_open else 'sealed the loss'}"

    @property
    def text(self) -> str:
        view, hand = self.choice.view, self.choice.hand_order
        text = f'{self.headline}. You chose "{describe_move(view, self.choice.played, hand=hand)}". {self.story}'
        better = f'Better was "{describe_move(view, self.better, hand=hand)}".' if self.better else None
        return " ".join(filter(None, (text, better, self.why)))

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


@dataclass(frozen=True, slots=True)
class Review:
    """A game's choices, judged by what the player could see. Rounds count from the start of its line.

    `last_winnable_round` is the last round from whose start the game is proved winnable with every order known. It is
    None for a hidden game, or if there is none. With `last_winnable_proved`, every later round is proved unwinnable.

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
    rescue: Line | None = field(default=None, repr=False)
    opening_cause: Cause | None = None
    dead_end: DeadEnd | None = None
    record: GameRecord = field(kw_only=True, repr=False, compare=False)

    @property
    def name(self) -> str | None:
        return self.record.name

    @property
    def mistakes(self) -> tuple[ReviewedChoice, ...]:
        """The choices that cost a percentage point or more, the worst first."""
        return tuple(sorted((each for each in self.choices if each.is_mistake), key=lambda each: -each.cost))

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        start, turn = self.record.start, self.turning_point
        return {
            **opening_keys(self.name, start.rules, start.shuffle),
            "outcome": self.outcome and self.outcome.value,
            "rounds": self.rounds,
            "choices": [choice.to_json() for choice in self.choices],
            "last_winnable_round": self.last_winnable_round,
            "last_winnable_proved": self.last_winnable_proved,
            "cause": self.cause and self.cause.to_json(),
            "lost_from": self.lost_from,
            "turning_point": turn and turn.to_json() | {"choice": self.choices.index(turn.choice)},
            "opening_cause": self.opening_cause and self.opening_cause.to_json(),
            "dead_end": self.dead_end and self.dead_end.to_json(),
            "rescue": self.rescue and line_to_json(self.rescue, start),
        }


def review(
    game: GameLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    seed: int | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
) -> Review:
    """What each choice of a game's line cost, and what lost it. A hidden game must record what was drawn and dealt."""
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    limits = make_limits(REVIEW_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if not record.line:
        raise InputError(f"{record.place}there is nothing to review: give a game with a `line` of the rounds played")
    try:
        end = replay(record.start, record.line)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"{record.place}{error}") from None
    steps = list(steps_of(record))
    is_won = end.outcome is Outcome.WON
    must_search = end.is_determined and not is_won
    limits = halved(limits) if must_search else limits
    choices, first_hopeless = _judge_in_turn(steps[:-1] if is_won else steps, replace(limits, threads=job_count(jobs)))
    rounds = counts_of(record.line).rounds
    answer = Review(choices, end.outcome, rounds, record=record)
    if is_won:
        return replace(answer, last_winnable_round=rounds, last_winnable_proved=True) if end.is_determined else answer
    hindsight = Hindsight(first_hopeless)
    if must_search:
        hindsight = look_back(steps[:first_hopeless], [choice.best for choice in choices], limits)
        last_round = None if hindsight.last_won is None else steps[hindsight.last_won].round
        answer = replace(answer, last_winnable_round=last_round, last_winnable_proved=not hindsight.undecided)
    return _with_loss(answer, steps, first_hopeless, hindsight) if hindsight.first_lost < len(steps) else answer


def _with_loss(answer: Review, steps: list[Step], first_hopeless: int, hindsight: Hindsight) -> Review:
    """Adds what is said of a game that is lost, or proved unwinnable."""
    cause, rescue = cause_of(steps[-1].game), None
    if hindsight.last_won is not None:
        rescue = join_lines(steps[hindsight.last_won].played, hindsight.line)
        require_win(answer.record.start, rescue)
    # No decision follows the action that loses a face.
    decisions = steps[:-1] if cause.kind is CauseKind.FACE_LOST else steps
    lost_from = next((step.round for step in decisions[first_hopeless:]), None)
    dead_end = _dead_end(steps[hindsight.first_lost :], max(step.round for step in decisions or steps))
    answer = replace(answer, cause=cause, lost_from=lost_from, dead_end=dead_end)
    if hindsight.first_lost == 0:
        return replace(answer, opening_cause=cause_of(steps[0].game))
    turn = _turning_point(steps, answer.choices, Hindsight(first_hopeless) if hindsight.undecided else hindsight)
    return replace(answer, turning_point=turn, rescue=rescue)


def _dead_end(lost_steps: list[Step], last_round: int) -> DeadEnd | None:
    """A hand whose every action gives up a suit counts only if the line ends there: the next table says more."""
    for step in lost_steps:
        cause = evident_cause(step.game.view())
        if cause and cause.cards and (cause.kind is not CauseKind.SEARCH or step.move is None):
            return DeadEnd(min(step.round, last_round), cause)
    return None


def _judge_in_turn(steps: list[Step], limits: Limits) -> tuple[tuple[ReviewedChoice, ...], int]:
    """Each choice judged, and the index of the first step from which no play wins, whatever turns up."""
    from cardcapture.no_peek import rank_in_turn

    views = [step.game.view() for step in steps]
    open_count = next((place for place, view in enumerate(views) if evident_cause(view)), len(views))
    choices: list[ReviewedChoice] = []
    rankings = rank_in_turn(views[:open_count], limits)
    for step, ranking in zip(steps, rankings, strict=False):
        if is_hopeless(ranking) or (choices and choices[-1].chance == 0):
            open_count = len(choices)
            break
        if step.move:
            choices.append(_judge(step, step.move, ranking))
    if any(choice.exact and choice.chance for ranking in rankings[open_count:] for choice in ranking):
        raise ContradictionError("it proved a chance of winning after a table that it had proved hopeless")
    # What follows a hopeless table is hopeless, whether or not its own search finished.
    choices += [_judge(step, step.move, ()) for step in steps[open_count:] if step.move]
    return tuple(choices), open_count


def _judge(step: Step, move: Move, ranking: tuple[Choice, ...]) -> ReviewedChoice:
    """A move that the ranking lacks loses for certain."""
    played = next((choice for choice in ranking if choice.move == move), Choice(move, 0.0, exact=True))
    best = max((played, *ranking), key=lambda choice: choice.chance)
    # A move that was only estimated may be better than the best of those solved.
    is_best_exact = best.chance == 1 or all(choice.exact for choice in ranking)
    exact = played.exact and is_best_exact
    view, hand_order = step.game.view(), order_to_show(step.game)
    choice = ReviewedChoice(step.round, view, move, played.chance, best.move, best.chance, exact, hand_order)
    return replace(choice, why=_why(choice)) if choice.is_mistake else choice


def _why(choice: ReviewedChoice) -> str:
    from cardcapture.no_peek import compare

    return why(choice.view, compare(choice.view, choice.best, choice.played).gains, choice.cost, IN_A_REVIEW)


def _turning_point(steps: list[Step], choices: tuple[ReviewedChoice, ...], hindsight: Hindsight) -> TurningPoint | None:
    """The choice before the first step that is proved lost; None if no step is."""
    if hindsight.first_lost == len(steps):
        return None
    place, foresight = hindsight.first_lost - 1, hindsight.last_won is not None
    step, choice = steps[place], choices[place]
    better = first_move(step.game, hindsight.line) if foresight else choice.best if choice.cost else None
    if better == choice.played:
        raise ContradictionError("it found a win after a move that it had proved to lose")
    following = step.after if evident_cause(step.after.view()) else steps[place + 1].game
    cause = cause_of(following if foresight else following.view())
    scope = "even with every shuffle known" if foresight else "however the cards fall"
    loss = cause.text if evident_cause(following.view()) else f"From there no play wins, {scope}."
    sentences = [*_turned_up(choice, following), loss, *_blame(choice, better, foresight)]
    reason = (choice.why or _why(choice)) if better == choice.best else None
    return TurningPoint(choice, better, foresight, cause, " ".join(sentences), reason)


def _turned_up(choice: ReviewedChoice, following: Game) -> Iterator[str]:
    """What chance added after the choice. If the choice lost for certain, the next enemy made no difference."""
    kept = set(choice.view.hand) - set(choice.played.cards)
    if choice.chance and (dealt := tuple(card for card in following.view().row if card not in choice.view.row)):
        yield f"The next enemy was {labels(dealt)}."
    if drawn := tuple(card for card in following.hand_order if card not in kept):
        yield f"Then you drew {labels(drawn)}."


def _blame(choice: ReviewedChoice, better: Move | None, foresight: bool) -> Iterator[str]:
    """Says so if the player could not have known better."""
    if better is None:
        yield "That was bad luck: on what could be seen, a hint rates no other choice higher."
    elif foresight and not choice.cost:
        yield "On what could be seen, a hint rates no other choice higher: the way out comes from knowing the shuffles."
    elif foresight and better != choice.best:
        yield "The way out comes from knowing the shuffles, and is not what a hint would advise."
