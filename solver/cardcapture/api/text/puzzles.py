"""A sheet of puzzles to print: a diagram of each table, and then the answers."""

from dataclasses import replace

from cardcapture.api.puzzles.puzzle import Puzzle
from cardcapture.api.text.advice import prose
from cardcapture.api.text.style import Style, visible_width
from cardcapture.api.text.tableau import LABEL_WIDTH, paragraph, pile_lines
from cardcapture.api.text.wording import percent
from cardcapture.formats import describe_move
from cardcapture.game import Cards, Phase, Rules
from cardcapture.version import __version__

_PAGE_WIDTH, _CARD_WIDTH = 78, 5
_INTRODUCTION = (
    "The enemies in the row are the last. You know which cards are in each pile, but not their order. One move wins"
    " far more often than any other. The answers are at the end."
)
_QUESTIONS = {Phase.DISCARD: "Which cards do you discard, if any?", Phase.CAPTURE: "Which action do you take?"}


class PuzzleSheet:
    """It numbers the puzzles, and keeps their answers for the footer."""

    def __init__(self, rules: Rules, style: Style) -> None:
        self._rules, self._style = rules, replace(style, width=min(style.width, _PAGE_WIDTH))
        self._answers: list[str] = []

    def header(self) -> str:
        title = self._style.strong(f"Card Capture puzzles, {self._rules} rules") + f" (version {__version__})"
        return _block(title, "", *paragraph(_INTRODUCTION, self._style))

    def entry(self, puzzle: Puzzle) -> str:
        style, view, number = self._style, puzzle.view, len(self._answers) + 1
        self._answers.append(self._answer(number, puzzle))
        return _block(
            "",
            f"{style.strong(f'Puzzle {number}.')} {_QUESTIONS[view.phase]}",
            *self._boxes("Row", view.row, "  <- position 1"),
            *self._boxes("Hand", view.hand),
            *pile_lines("Draw pile", view.draw, style),
            *pile_lines("Discard pile", view.discard, style),
        )

    def footer(self) -> str:
        basis = "Each chance is exact, and assumes perfect play from then on."
        heading = _block("", self._style.strong("Answers"), "", *paragraph(basis, self._style))
        return heading + "".join(self._answers)

    def _boxes(self, label: str, cards: Cards, remark: str = "") -> list[str]:
        edge = " " * LABEL_WIDTH + " ".join(f"+{'-' * _CARD_WIDTH}+" for _ in cards)
        faces = " ".join(f"|{_centred(self._style.card(card))}|" for card in cards)
        return [edge, self._style.strong(label.ljust(LABEL_WIDTH)) + faces + self._style.faint(remark), edge]

    def _answer(self, number: int, puzzle: Puzzle) -> str:
        style, view = self._style, puzzle.view
        obvious = next(choice for choice in puzzle.choices if choice.move == puzzle.obvious)
        rival = f'The obvious move, "{describe_move(view, obvious.move)}", wins {percent(obvious.chance)}'
        if percent(puzzle.runner_up) != percent(obvious.chance):
            rival += f", and the runner-up {percent(puzzle.runner_up)}"
        move = describe_move(view, puzzle.solution, style.card)
        first = f"{style.strong(f'{number:3}.')} {move} (wins {percent(puzzle.chance)})"
        return _block(first, *paragraph(prose(f"{rival}. {puzzle.why}", style), style, indent=" " * 5))


def _centred(text: str) -> str:
    """The text may be coloured."""
    return text.center(_CARD_WIDTH + len(text) - visible_width(text))


def _block(*lines: str) -> str:
    """Lines, and a blank one after them."""
    return "\n".join(lines) + "\n\n"
