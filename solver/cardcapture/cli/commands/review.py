"""`cardcapture review`."""

from collections.abc import Iterator
from typing import Any

import click

from cardcapture.api.advice import review as api
from cardcapture.api.inputs import as_records
from cardcapture.cli.console import emit, emit_json
from cardcapture.cli.progress import progress
from cardcapture.cli.text.advice import CHANCE_WIDTH, advice_options, basis_text, chance_text, prose
from cardcapture.cli.text.style import Style, columns, output_style
from cardcapture.cli.text.tableau import paragraph, round_lines
from cardcapture.cli.text.wording import game_name, percent
from cardcapture.formats import counted, describe_move, narrate
from cardcapture.game import Move, Outcome, Rules, Shuffle

_MISTAKES_SHOWN = 5
_LEGEND = (
    "Before is the chance of winning with the best choice, and After with the one played, both without peeking."
    " A change between one line and the next is mostly the luck of the cards."
)


@click.command(
    epilog="""\b
Examples:
  cardcapture review game.txt
  cardcapture solve 42 --json | cardcapture review -     how risky is the optimal line?"""
)
@click.argument("file")
@advice_options(api.REVIEW_LIMITS)
def review(
    file: str, rules: Rules | None, shuffle: Shuffle | None, seed: int | None, as_json: bool, **limits: Any
) -> None:
    """Show what decided a played game, and what each choice cost.

    FILE is a game file with a line of rounds, a result, or - for standard input. With a seed, the review also finds
    the last round from which the game could be won, and a line that wins from there. Without one, each round must say
    what was drawn and dealt.
    """
    style = output_style()
    for index, record in enumerate(as_records(file, rules=rules, shuffle=shuffle, seed=seed)):
        with progress("Reviewing"):
            answer = api.review(record, **limits)
        if as_json:
            emit_json(answer.to_json())
        else:
            emit("\n".join([""] * bool(index) + _review_lines(answer, style)))


def _review_lines(answer: api.Review, style: Style) -> list[str]:
    """What decided the game comes first, then the way out, then every choice."""
    state = f"{answer.outcome or 'unfinished'} after {counted(answer.rounds, 'round')}"
    blocks = [[style.strong(f"{game_name(answer.record, played=False)}: {state}")]]
    if answer.turning_point:
        blocks.append(_turning_point_lines(answer.turning_point, style))
    blocks += [paragraph(prose(text, style), style) for text in _findings(answer)]
    if answer.rescue and answer.last_winnable_round:
        blocks.append(round_lines(narrate(answer.record.start, answer.rescue)[answer.last_winnable_round - 1 :], style))
    if answer.choices:
        blocks += [_choice_lines(answer, style), list(map(style.faint, paragraph(_LEGEND, style)))]
        blocks.append(_mistake_lines(answer, style))
    return [line for block in blocks for line in ("", *block)][1:]


def _turning_point_lines(turn: api.TurningPoint, style: Style) -> list[str]:
    choice = turn.choice
    # Chances judge a move by what could be seen, which is beside the point where the orders decide.
    after, before = ("" if turn.foresight else f" {chance_text(each)}" for each in (choice.chance, choice.best_chance))
    return [
        f"{style.strong(turn.headline)}: {_table_text(choice, style)}",
        f"  played{after}  {_move_text(choice, choice.played, style)}",
        *paragraph(prose(turn.story, style), style, indent=" " * len(f"  played{after}  ")),
        *([f"  better{before}  {_move_text(choice, turn.better, style)}"] if turn.better else []),
    ]


def _findings(answer: api.Review) -> Iterator[str]:
    turn, cause = answer.turning_point, answer.cause
    worst_round = answer.mistakes[0].round if answer.mistakes else None
    if turn and turn.choice.best_chance < api.SLIM_CHANCE and worst_round and worst_round < turn.choice.round:
        yield (
            f"On what could be seen, your chance was already down to {percent(turn.choice.best_chance)}."
            f" The costliest choice was in round {worst_round}: see below."
        )
    if answer.opening_cause:
        yield f"No choice lost this game: it could not be won from its start. {answer.opening_cause.text}"
    if cause and answer.outcome and not (turn and turn.cause == cause) and cause != answer.opening_cause:
        yield f"The game ended in round {len(answer.record.line)}. {cause.text}"
    elif cause and not turn and not answer.opening_cause:
        yield f"The game can no longer be won. {cause.text}"
    if answer.outcome is not Outcome.WON and answer.record.start.is_determined and not answer.opening_cause:
        yield _hindsight(answer)


def _hindsight(answer: api.Review) -> str:
    last, more_time = answer.last_winnable_round, "try a higher --time-limit"
    if last is None:
        return f"The limit ended the search for the last winnable round: {more_time}."
    if answer.last_winnable_proved and not answer.cause:
        return f"With every order known, the game can still be won from round {last}."
    found = f"With every order known, the game could be won from the start of round {last}"
    if answer.last_winnable_proved:
        return f"{found}, and from no later round. This line wins:"
    return f"{found}. The limit left what followed undecided: {more_time}.{' This line wins:' if answer.rescue else ''}"


def _choice_lines(answer: api.Review, style: Style) -> list[str]:
    titles = (" #", "Before".rjust(CHANCE_WIDTH), "After".rjust(CHANCE_WIDTH), "", "", "Played")
    rows = [[style.strong(title) for title in titles]]
    hopeless = [choice.round for choice in answer.choices if choice.best_chance == 0]
    for choice in answer.choices[: len(answer.choices) - len(hopeless)]:
        mark = style.strong("?", "red") if choice.is_mistake else ""
        chances = [chance_text(choice.best_chance), chance_text(choice.chance), basis_text(choice.exact, style)]
        rows.append([f"{choice.round:2}", *chances, mark, _move_text(choice, choice.played, style)])
    if hopeless:
        span = f"{hopeless[0]:2}" + (f"-{hopeless[-1]}" if hopeless[-1] > hopeless[0] else "")
        rows.append(
            [span, chance_text(0), chance_text(0), basis_text(True, style), "", "already lost, whatever was played"]
        )
    return columns(rows)


def _mistake_lines(answer: api.Review, style: Style) -> list[str]:
    if not answer.mistakes:
        return ["No choice cost as much as a percentage point of winning chance."]
    worst = ". The worst:" if len(answer.mistakes) > 1 else ":"
    lines = [style.strong(f"{counted(len(answer.mistakes), 'mistake')}, marked ? above{worst}")]
    for mistake in answer.mistakes[:_MISTAKES_SHOWN]:
        lines += [
            f"Round {mistake.round} cost {100 * mistake.cost:.1f} percentage points: {_table_text(mistake, style)}",
            f"  played {chance_text(mistake.chance)}  {_move_text(mistake, mistake.played, style)}",
            f"  better {chance_text(mistake.best_chance)}  {_move_text(mistake, mistake.best, style)}",
        ]
    return lines


def _table_text(choice: api.ReviewedChoice, style: Style) -> str:
    return f"row {style.cards(choice.view.row)}, hand {style.cards(choice.hand_order or choice.view.hand)}"


def _move_text(choice: api.ReviewedChoice, move: Move, style: Style) -> str:
    return describe_move(choice.view, move, style.card, choice.hand_order)
