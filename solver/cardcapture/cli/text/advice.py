"""What `hint` and `review` share: their options, and the wording of chances."""

from collections.abc import Callable

import click

from cardcapture.cli import options
from cardcapture.cli.text.style import Style
from cardcapture.cli.text.wording import percent
from cardcapture.runtime.limits import Limits

CHANCE_WIDTH = 6
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def advice_options(default: Limits) -> Callable[[options.Command], options.Command]:
    return options.together(
        options.rules_option,
        options.shuffle_option,
        options.seed_option,
        options.json_option,
        options.time_limit_option(default.seconds or 0),
        options.node_limit_option(),
        options.memory_option,
        # Advice takes one core and never the store, so these always hold. Scripts may pass them to every command.
        click.option("--jobs", "-j", type=click.IntRange(min=1), hidden=True, expose_value=False),
        click.option("--no-cache", is_flag=True, hidden=True, expose_value=False),
    )


def chance_text(chance: float, exact: bool) -> str:
    """An estimate is good to a point or so, and gets no decimals. Only a proof is shown as a certainty."""
    if exact or chance in (0, 1):
        return percent(chance).rjust(CHANCE_WIDTH)
    return ("<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}").rjust(CHANCE_WIDTH)


def basis_text(exact: bool, style: Style) -> str:
    return style.faint("exact" if exact else "estimated")


def prose(text: str, style: Style) -> str:
    """A sentence of the library's, with its suit signs as letters where the output cannot take them."""
    return text if style.signs else text.translate(_SUIT_LETTERS)
