"""`cardcapture review`."""

import click

from cardcapture.api import review as api
from cardcapture.api.inputs import as_records
from cardcapture.cli.console import emit, emit_json
from cardcapture.cli.progress import progress
from cardcapture.cli.text.advice import CHANCE_WIDTH, advice_options, basis_text, chance_text
from cardcapture.cli.text.style import Style, columns, output_style
from cardcapture.cli.text.tableau import paragraph
from cardcapture.cli.text.wording import game_name
from cardcapture.formats import GameRecord, counted, describe_move
from cardcapture.game import Outcome, Rules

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
    file: str,
    rules: Rules | None,
    seed: int | None,
    as_json: bool,
    time_limit: float | None,
    node_limit: int | None,
    memory: int | None,
) -> None:
    """Show what each choice of a played game cost, and the worst mistakes.

    FILE is a game file with a line of rounds, a result, or - for standard input. With a seed, the review also finds
    the last round from which the game could be won. Without one, each round must say what was drawn and dealt.
    """
    style = output_style()
    for index, record in enumerate(as_records(file, rules=rules, seed=seed)):
        with progress("Reviewing"):
            answer = api.review(record, time_limit=time_limit, node_limit=node_limit, memory=memory)
        if as_json:
            emit_json(answer.to_json())
        else:
            emit("\n".join([""] * bool(index) + _review_lines(record, answer, style)))


def _review_lines(record: GameRecord, answer: api.Review, style: Style) -> list[str]:
    state = f"{answer.outcome or 'unfinished'} after {counted(answer.rounds, 'round')}"
    lines = [style.strong(f"{game_name(record, played=False)}: {state}"), ""]
    if answer.choices:
        lines += [*_choice_lines(answer, style), "", *map(style.faint, paragraph(_LEGEND, style)), ""]
    lines += _mistake_lines(answer, style)
    if answer.outcome is not Outcome.WON:
        lines += ["", *paragraph(_turning_point(record, answer), style)]
    return lines


def _choice_lines(answer: api.Review, style: Style) -> list[str]:
    rows = [
        [
            style.strong(title)
            for title in (" #", "Before".rjust(CHANCE_WIDTH), "After".rjust(CHANCE_WIDTH), "", "", "Played")
        ]
    ]
    for choice in answer.choices:
        mark = style.strong("?", "red") if choice.cost >= api.LEAST_MISTAKE else ""
        chances = [chance_text(choice.best_chance), chance_text(choice.chance), basis_text(choice.exact, style)]
        rows.append([f"{choice.round:2}", *chances, mark, describe_move(choice.view, choice.played, style.card)])
    return columns(rows)


def _mistake_lines(answer: api.Review, style: Style) -> list[str]:
    if not answer.mistakes:
        return ["No choice cost as much as a point of winning chance."]
    worst = ". The worst:" if len(answer.mistakes) > 1 else ":"
    lines = [style.strong(f"{counted(len(answer.mistakes), 'mistake')}, marked ? above{worst}")]
    for mistake in answer.mistakes[:_MISTAKES_SHOWN]:
        view = mistake.view
        table = f"row {style.cards(view.row)}, hand {style.cards(view.hand)}"
        lines += [
            f"Round {mistake.round} cost {100 * mistake.cost:.1f} points: {table}",
            f"  played {chance_text(mistake.chance)}  {describe_move(view, mistake.played, style.card)}",
            f"  better {chance_text(mistake.best_chance)}  {describe_move(view, mistake.best, style.card)}",
        ]
    return lines


def _turning_point(record: GameRecord, answer: api.Review) -> str:
    last, more_time = answer.last_winnable_round, "try a higher --time-limit"
    if record.start.seed is None:
        return "With no seed the orders are unknown, so no round can be named as the last winnable one."
    if last is None:
        if answer.last_winnable_proved:
            return "This game could not be won from its start, even with every order known."
        return f"The limit ended the search for the last winnable round: {more_time}."
    if last > answer.rounds and answer.outcome is None:
        return f"With every order known, the game can be won from the start of round {last}."
    found = f"With every order known, the game could be won from the start of round {last}"
    if answer.last_winnable_proved:
        return f"{found}, and from no later round."
    return f"{found}. The limit left the next round undecided: {more_time}."
