"""Colour and suit signs, where the output can take them."""

from collections.abc import Iterable
from dataclasses import dataclass

import click

from cardcapture.formats import card_label
from cardcapture.game import Card

# Four colours, as on packs made for screens: black would vanish on a dark terminal, and suits are what matters here.
_SUIT_COLOURS = {"C": "green", "D": "yellow", "H": "red", "S": "bright_blue", "": "magenta"}
PIPE_WIDTH = 120


@dataclass(frozen=True, slots=True)
class Style:
    """What one output stream can show: colour, suit signs, and how many columns."""

    colour: bool = False
    signs: bool = False  #: 7♥ and not 7H
    width: int = PIPE_WIDTH

    def card(self, card: Card) -> str:
        label = card_label(card, signs=self.signs)
        return click.style(label, fg=_SUIT_COLOURS[card.suit]) if self.colour else label

    def cards(self, cards: Iterable[Card], empty: str = "-") -> str:
        return " ".join(map(self.card, cards)) or self.faint(empty)

    def strong(self, text: str, colour: str | None = None) -> str:
        return click.style(text, fg=colour, bold=True) if self.colour else text

    def faint(self, text: str) -> str:
        return click.style(text, dim=True) if self.colour else text


#: For `str` of the library's objects.
PRINTED = Style(signs=True)


def visible_width(text: str) -> int:
    return len(click.unstyle(text))


def columns(rows: Iterable[Iterable[str]], gap: int = 2) -> list[str]:
    """The rows as lines, with their cells aligned on the left. Cells may be coloured."""
    cells = [list(row) for row in rows]
    widths = [max(map(visible_width, column)) + gap for column in zip(*cells, strict=True)]
    return [
        "".join(cell + " " * (width - visible_width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]
