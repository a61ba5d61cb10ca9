"""`cardcapture hint`."""

from typing import Any

import click

from cardcapture.api.advice import hint as api
from cardcapture.api.inputs import as_records
from cardcapture.api.text.advice import CHANCE_WIDTH, basis_text, chance_text, prose
from cardcapture.api.text.style import Style, columns, visible_width
from cardcapture.api.text.tableau import paragraph, table_lines
from cardcapture.api.text.wording import game_name
from cardcapture.cli.console import emit, emit_json, output_style
from cardcapture.cli.options import advice_options
from cardcapture.cli.progress import progress
from cardcapture.formats import describe_move
from cardcapture.game import Discard, Phase, game_at
from cardcapture.result_types.odds import Choice

_CHOICES_SHOWN = 5
_VERDICTS = {True: "wins", False: "loses", None: "unknown"}
_CAN_CAPTURE = "Capture: the chance that your hand, once drawn up, can capture an enemy now in the row."
_PEEK = "Peek: whether the game can still be won, with every card known."
_EXACT = "Exact: the chance of winning with perfect play and no peeking."
_ESTIMATED = "Estimated: our no-peek player's judgement of its own chance of winning. It proves nothing."


@click.command(
    epilog="""\b
Examples:
  cardcapture hint table.txt
  cardcapture hint 42 --peek --all                 which choices still win this deal?
  cardcapture hint endgame.txt --time-limit 60     try harder for exact chances"""
)
@click.argument("game")
@click.option("--all", "shows_all", is_flag=True, help=f"Show every choice, and not only the first {_CHOICES_SHOWN}.")
@click.option("--peek", is_flag=True, help="Also use the hidden orders, to find which choices still win.")
@advice_options(api.HINT_LIMITS)
def hint(game: str, shows_all: bool, as_json: bool, **settings: Any) -> None:
    """Rank the choices now open, and say why the first beats the obvious one.

    GAME is a seed, a game file, or - for standard input. The chances use only what the player has seen, even if the
    game has a seed. They are exact where that fits the limits, and otherwise estimated.
    """
    style = output_style()
    recipe = {key: settings.pop(key) for key in ("rules", "shuffle", "seed")}
    for index, record in enumerate(as_records(game, **recipe)):
        with progress("Weighing the choices"):
            answer = api.hint(record, **settings)
        if as_json:
            emit_json(answer.to_json())
        else:
            table = table_lines(game_at(answer.view), style, answer.hand_order)
            heading = [style.strong(game_name(record)), "", *table, ""]
            emit("\n".join([""] * bool(index) + heading + _hint_lines(answer, style, shows_all)))


def _hint_lines(answer: api.Hint, style: Style, shows_all: bool) -> list[str]:
    cause = f" {answer.cause.text}" if answer.cause else ""
    if not answer.choices:
        return paragraph(prose(f"The game is {answer.outcome}, so there is nothing to choose.{cause}", style), style)
    # Choices that differ only in which joker they use have the same wording, so they are shown once.
    distinct: dict[tuple[str, bool | None], Choice] = {}
    for choice in answer.choices:
        distinct.setdefault((describe_move(answer.view, choice.move), choice.winnable), choice)
    shown = list(distinct.values())[: None if shows_all else _CHOICES_SHOWN]
    rest = [style.faint(f"and {len(distinct) - len(shown)} more: --all shows them")] * (len(shown) < len(distinct))
    verdict = f"No choice can win.{cause}" if cause else _advice(answer)
    notes = [style.faint(line) for note in _notes(answer, shown) for line in paragraph(note, style)]
    return [*_choice_lines(answer, shown, style), *rest, "", *paragraph(prose(verdict, style), style), "", *notes]


def _advice(answer: api.Hint) -> str:
    if answer.best == Discard() and not answer.view.hand:
        return "The hand is empty. Draw, put the cards under `hand`, and ask again for the action."
    if answer.why is None:
        return "The first choice is also the obvious move: the one that the rules of thumb make."
    obvious = next(choice for choice in answer.choices if choice.move == answer.obvious)
    move = describe_move(answer.view, obvious.move, hand=answer.hand_order)
    return f'The obvious move is "{move}" ({chance_text(obvious.chance, obvious.exact).strip()}). {answer.why}'


def _notes(answer: api.Hint, shown: list[Choice]) -> list[str]:
    notes = [_EXACT if exact else _ESTIMATED for exact in dict.fromkeys(choice.exact for choice in shown)]
    if shown[0].exact and shown[0].chance < 1 and not answer.exact and not answer.peeked:
        notes.append("The first choice is not proved the best, since others are only estimated.")
    notes += [_CAN_CAPTURE] * (answer.phase is Phase.DISCARD) + [_PEEK] * answer.peeked
    if answer.peeked and any(choice.winnable is None for choice in shown):
        notes.append("A higher --time-limit may settle the unknown ones.")
    return notes


def _choice_lines(answer: api.Hint, shown: list[Choice], style: Style) -> list[str]:
    """A reason stands beside its choice, or under it on a narrow screen."""
    titles = ["Peek"] * answer.peeked + ["Chance", ""] + ["Capture"] * (answer.phase is Phase.DISCARD)
    rows = [list(map(style.strong, (*titles, "Choice, best first")))]
    for choice in shown:
        row = [_VERDICTS[choice.winnable]] * answer.peeked
        row += [chance_text(choice.chance, choice.exact), basis_text(choice.exact, style)]
        if choice.capture_chance is not None:
            row.append(chance_text(choice.capture_chance, exact=False).rjust(len("Capture")))
        rows.append([*row, describe_move(answer.view, choice.move, style.card, answer.hand_order)])
    aligned, lines = columns(rows), []
    width = max(map(visible_width, aligned)) + 2
    for line, reason in zip(aligned, ["", *(prose(choice.reason or "", style) for choice in shown)], strict=True):
        if reason and width + len(reason) <= style.width:
            lines.append(line + " " * (width - visible_width(line)) + style.faint(reason))
        else:
            lines += [line, *map(style.faint, paragraph(reason, style, indent=" " * (CHANCE_WIDTH + 2)))]
    return lines
