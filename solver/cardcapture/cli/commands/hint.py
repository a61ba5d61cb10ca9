"""`cardcapture hint`."""

from typing import Any

import click

from cardcapture.api.advice import hint as api
from cardcapture.api.text.hint import CHOICES_SHOWN, hint_lines
from cardcapture.cli.advising import advise
from cardcapture.cli.options import advice_options
from cardcapture.cli.streaming import answer_stream, require_game_or_stream, stream_option


@click.command(
    epilog="""\b
Examples:
  cardcapture hint table.txt
  cardcapture hint table.txt --move "discard 3D"   why not my move?
  cardcapture hint 42 --peek --all                 which choices still win this deal?
  cardcapture hint endgame.txt --time-limit 60     try harder for exact chances"""
)
@click.argument("game", required=False)
@click.option("--move", metavar="MOVE", help='Say what this move costs, such as "capture 5H with 3H 4H".')
@click.option("--all", "shows_all", is_flag=True, help=f"Show every choice, and not only the first {CHOICES_SHOWN}.")
@click.option("--peek", is_flag=True, help="Also use the hidden orders, to find which choices still win.")
@advice_options(api.HINT_LIMITS)
@stream_option
def hint(game: str, shows_all: bool, as_json: bool, stream: bool, **settings: Any) -> int | None:
    """Say what to play and why, and how the other choices stand.

    GAME is a seed, a game file, or - for standard input. The chances use only what the player has seen, even if the
    game has a seed. They are exact where that fits the limits, and otherwise estimated.
    """
    require_game_or_stream(game, stream, "a seed or a game file")
    if stream:
        answer_stream(api.hint, settings, own_settings=("move",))
        return None
    write = None if as_json else lambda answer, style: hint_lines(answer, style, shows_all=shows_all)
    return advise(game, api.hint, settings, write, "Weighing the choices")
