"""What the texts of `hint` and `review` share."""

from collections.abc import Iterable

from cardcapture.api.text.style import Style
from cardcapture.api.text.wording import percent

CHANCE_WIDTH = 6
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def chance_text(chance: float, exact: bool) -> str:
    """An estimate is accurate to about one point, so it has no decimals, and is never rounded to 0% or 100%."""
    if exact or chance in (0, 1):
        return percent(chance).rjust(CHANCE_WIDTH)
    return ("<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}").rjust(CHANCE_WIDTH)


def basis_text(exact: bool, style: Style) -> str:
    return style.faint("exact" if exact else "estimated")


def prose(text: str, style: Style) -> str:
    """A sentence of the library's, with its suit signs as letters where the output cannot take them."""
    return text if style.signs else text.translate(_SUIT_LETTERS)


def joined(blocks: Iterable[list[str]]) -> list[str]:
    """The lines of the blocks that have any, with a blank line between blocks."""
    return [line for block in blocks if block for line in ("", *block)][1:]
