"""`cardcapture hint`."""

from typing import Any

import click

from cardcapture.answers.odds import Choice
from cardcapture.api.advice import hint as api
from cardcapture.api.inputs import as_records
from cardcapture.cli.console import emit, emit_json
from cardcapture.cli.progress import progress
from cardcapture.cli.text.advice import CHANCE_WIDTH, advice_options, basis_text, chance_text, prose
from cardcapture.cli.text.style import Style, columns, output_style, visible_width
from cardcapture.cli.text.tableau import paragraph, table_lines
from cardcapture.cli.text.wording import game_name
from cardcapture.formats import describe_move
from cardcapture.game import Discard, Rules, Shuffle, game_at

_EXACT = "Exact: the chance of winning with perfect play and no peeking."
_ESTIMATED = "Estimated: our no-peek player's judgement of its own chance of winning. It proves nothing."


@click.command(
    epilog="""\b
Examples:
  cardcapture hint table.txt
  cardcapture hint 42 --json
  cardcapture hint endgame.txt --time-limit 60     try harder for exact chances"""
)
@click.argument("game")
@advice_options(api.HINT_LIMITS)
def hint(
    game: str, rules: Rules | None, shuffle: Shuffle | None, seed: int | None, as_json: bool, **limits: Any
) -> None:
    """Rank the choices now open, each with its chance of winning.

    GAME is a seed, a game file, or - for standard input. The hint uses only what the player has seen, even if the
    game has a seed. Chances are exact where that fits the limits, and otherwise estimated.
    """
    style = output_style()
    for index, record in enumerate(as_records(game, rules=rules, shuffle=shuffle, seed=seed)):
        with progress("Weighing the choices"):
            answer = api.hint(record, **limits)
        if as_json:
            emit_json(answer.to_json())
        else:
            table = table_lines(game_at(answer.view), style, answer.hand_order)
            heading = [style.strong(game_name(record)), "", *table, ""]
            emit("\n".join([""] * bool(index) + heading + _hint_lines(answer, style)))


def _hint_lines(answer: api.Hint, style: Style) -> list[str]:
    cause = f" {prose(answer.cause.text, style)}" if answer.cause else ""
    if not answer.choices:
        return paragraph(f"The game is {answer.outcome}, so there is nothing to choose.{cause}", style)
    lead = [*paragraph(f"No choice can win.{cause}", style), ""] if cause else []
    notes = [_EXACT if exact else _ESTIMATED for exact in dict.fromkeys(choice.exact for choice in answer.choices)]
    first = answer.choices[0]
    if first.exact and first.chance < 1 and not answer.exact:
        notes.append("The first choice is not proved the best, since others are only estimated.")
    if answer.best == Discard() and not answer.view.hand and not cause:
        notes.insert(0, "The hand is empty. Draw, put the cards under `hand`, and ask again for the action.")
    return [
        *lead,
        *_choice_lines(answer, style),
        "",
        *(style.faint(line) for note in notes for line in paragraph(note, style)),
    ]


def _choice_lines(answer: api.Hint, style: Style) -> list[str]:
    """A reason stands beside its choice, or under it on a narrow screen."""
    # Choices that differ only in which joker they use read alike, and are one to a person.
    distinct: dict[str, Choice] = {}
    for choice in answer.choices:
        distinct.setdefault(describe_move(answer.view, choice.move, style.card, answer.hand_order), choice)
    rows = [[style.strong("Chance".rjust(CHANCE_WIDTH)), "", style.strong("Choice, best first")]]
    rows += [[chance_text(each.chance), basis_text(each.exact, style), text] for text, each in distinct.items()]
    reasons = ["", *(prose(each.reason or "", style) for each in distinct.values())]
    lines = columns(rows)
    width = max(map(visible_width, lines)) + 2
    shown = []
    for line, reason in zip(lines, reasons, strict=True):
        if reason and width + len(reason) <= style.width:
            shown.append(line + " " * (width - visible_width(line)) + style.faint(reason))
        else:
            shown += [line, *map(style.faint, paragraph(reason, style, indent=" " * (CHANCE_WIDTH + 2)))]
    return shown
