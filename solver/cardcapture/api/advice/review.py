"""`review`: where a played game went wrong, and how it could have been won."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardcapture.api.advice.causes import cause_of, evident_cause, scope_of_proof
from cardcapture.api.advice.explaining import choice_of
from cardcapture.api.advice.hindsight import Hindsight, Step, first_move, halved, look_back, steps_of
from cardcapture.api.advice.hint import is_hopeless, order_to_show
from cardcapture.api.advice.reasons import why
from cardcapture.api.advice.reviewed import DeadEnd, Review, ReviewedChoice, TurningPoint
from cardcapture.api.advice.thin_suits import ThinSuit, thin_suit
from cardcapture.api.advice.words import labels, say
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_record
from cardcapture.api.limits import job_count, make_limits
from cardcapture.errors import ContradictionError, IllegalMoveError, InputError
from cardcapture.formats import GameRecord
from cardcapture.game import (
    Cards,
    Game,
    Move,
    Outcome,
    counts_of,
    join_lines,
    replay,
    require_win,
)
from cardcapture.result_types.odds import Choice
from cardcapture.result_types.verdicts import CauseKind
from cardcapture.runtime.limits import Limits

__all__ = ["REVIEW_LIMITS", "Review", "review"]

REVIEW_LIMITS = Limits(seconds=10)
#: The cards alone changed the chance by this much, so the round is not a quiet one.
SWING_OF_LUCK = 0.1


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
    """What each choice of a game's line cost, and what lost it. A hidden game must record what was drawn and dealt.

    Of a `Game`, it reviews the moves that led to it.
    """
    if isinstance(game, Game):
        game = GameRecord(*game.history())
    record = as_record(game, rules=rules, shuffle=shuffle, seed=seed)
    limits = make_limits(REVIEW_LIMITS, time_limit=time_limit, node_limit=node_limit, memory=memory)
    if not record.line:
        raise InputError(record.place + say("nothing_to_review"))
    try:
        end = replay(record.start, record.line)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"{record.place}{error}") from None
    steps = list(steps_of(record))
    is_won = end.outcome is Outcome.WON
    must_search = end.is_determined and not is_won
    limits = halved(limits) if must_search else limits
    judged = _judge_in_turn(steps[:-1] if is_won else steps, replace(limits, threads=job_count(jobs)))
    choices, thin_suits, first_hopeless = judged
    rounds = counts_of(record.line).rounds
    answer = Review(
        _with_quiet(choices, thin_suits, end.outcome), end.outcome, rounds, thin_suits=thin_suits, record=record
    )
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
    choices = tuple(turn.choice if turn and turn.is_at(choice) else choice for choice in answer.choices)
    return replace(answer, choices=choices, turning_point=turn, rescue=rescue)


def _dead_end(lost_steps: list[Step], last_round: int) -> DeadEnd | None:
    """A hand whose every action gives up a suit counts only if the line ends there: the next table says more."""
    for step in lost_steps:
        cause = evident_cause(step.game.view())
        if cause and cause.cards and (cause.kind is not CauseKind.SEARCH or step.move is None):
            return DeadEnd(min(step.round, last_round), cause)
    return None


def _judge_in_turn(steps: list[Step], limits: Limits) -> tuple[list[ReviewedChoice], tuple[ThinSuit, ...], int]:
    """Each choice judged, the suits that became thin, and the index of the first step from which no play can win."""
    from cardcapture.no_peek import rank_in_turn

    views = [step.game.view() for step in steps]
    open_count = next((place for place, view in enumerate(views) if evident_cause(view)), len(views))
    rankings = rank_in_turn(views[:open_count], limits, steps[0].game.shuffle) if open_count else []
    ranked = [ranking.choices() for ranking in rankings]
    choices: list[ReviewedChoice] = []
    for step, ranking in zip(steps, ranked, strict=False):
        if is_hopeless(ranking) or (choices and choices[-1].chance == 0):
            open_count = len(choices)
            break
        if step.move:
            choices.append(_judge(step, step.move, ranking))
    if any(choice.exact and choice.chance for ranking in ranked[open_count:] for choice in ranking):
        raise ContradictionError("it proved a chance of winning after a table that it had proved hopeless")
    # What follows a hopeless table is hopeless, whether or not its own search finished.
    choices += [_judge(step, step.move, ()) for step in steps[open_count:] if step.move]
    return choices, tuple(_newly_thin(steps, [ranking.needed for ranking in rankings[:open_count]])), open_count


def _newly_thin(steps: list[Step], needs: list[dict[str, Cards]]) -> Iterator[ThinSuit]:
    for place, needed in enumerate(needs):
        for suit, cards in needed.items():
            if place == 0 or suit not in needs[place - 1]:
                yield thin_suit(steps[place].game.view(), suit, cards, steps[place - 1].round if place else 0)


def _with_quiet(
    choices: list[ReviewedChoice], thin_suits: tuple[ThinSuit, ...], outcome: Outcome | None
) -> tuple[ReviewedChoice, ...]:
    marked, thinning = [], {suit.round for suit in thin_suits}
    for place, choice in enumerate(choices):
        is_swing = place > 0 and abs(choice.best_chance - choices[place - 1].chance) >= SWING_OF_LUCK
        is_fatal = outcome is Outcome.LOST and choice is choices[-1]
        is_eventful = choice.is_mistake or is_swing or is_fatal or choice.round in thinning
        marked.append(replace(choice, quiet=not is_eventful))
    return tuple(marked)


def _judge(step: Step, move: Move, ranking: tuple[Choice, ...]) -> ReviewedChoice:
    played = choice_of(ranking, move)
    best = max((played, *ranking), key=lambda choice: choice.chance)
    # A move that was only estimated may be better than the best of those solved.
    is_best_exact = best.chance == 1 or all(choice.exact for choice in ranking)
    exact = played.exact and is_best_exact
    view, hand_order = step.game.view(), order_to_show(step.game)
    choice = ReviewedChoice(step.round, view, move, played.chance, best.move, best.chance, exact, hand_order)
    return replace(choice, why=_why(choice)) if choice.is_mistake else choice


def _why(choice: ReviewedChoice) -> str:
    from cardcapture.no_peek import compare

    return why(choice.view, compare(choice.view, choice.best, choice.played, choice.cost), choice.cost, "review_names")


def _turning_point(steps: list[Step], choices: tuple[ReviewedChoice, ...], hindsight: Hindsight) -> TurningPoint | None:
    """The choice before the first step that is proved lost; None if no step is."""
    if hindsight.first_lost == len(steps):
        return None
    place, foresight = hindsight.first_lost - 1, hindsight.last_won is not None
    step, choice = steps[place], replace(choices[place], quiet=False)
    better = first_move(step.game, hindsight.line) if foresight else choice.best if choice.cost else None
    if better == choice.played:
        raise ContradictionError("it found a win after a move that it had proved to lose")
    following = step.after if evident_cause(step.after.view()) else steps[place + 1].game
    cause = cause_of(following if foresight else following.view())
    loss = cause.text if evident_cause(following.view()) else say("no_play_wins", scope=scope_of_proof(foresight))
    sentences = [*_turned_up(choice, following), loss, *_blame(choice, better, foresight)]
    reason = (choice.why or _why(choice)) if better == choice.best else None
    return TurningPoint(choice, better, foresight, cause, " ".join(sentences), reason)


def _turned_up(choice: ReviewedChoice, following: Game) -> Iterator[str]:
    """What chance added after the choice. If the choice lost for certain, the next enemy made no difference."""
    kept = set(choice.view.hand) - set(choice.played.cards)
    if choice.chance and (dealt := tuple(card for card in following.view().row if card not in choice.view.row)):
        yield say("dealt", cards=labels(dealt))
    if drawn := tuple(card for card in following.hand_order if card not in kept):
        yield say("drew", cards=labels(drawn))


def _blame(choice: ReviewedChoice, better: Move | None, foresight: bool) -> Iterator[str]:
    """Says so if the player could not have known better."""
    if better is None:
        yield say("bad_luck")
    elif foresight and not choice.cost:
        yield say("only_foresight")
    elif foresight and better != choice.best:
        yield say("not_advised")
