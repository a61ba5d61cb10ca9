"""`cardcapture review`."""

from typing import Any

import click

from cardcapture.api.advice import review as api
from cardcapture.api.text.review import review_lines
from cardcapture.cli.advising import advise
from cardcapture.cli.options import advice_options
from cardcapture.cli.streaming import answer_stream, require_game_or_stream, stream_option


@click.command(
    epilog="""\b
Examples:
  cardcapture review game.txt
  cardcapture solve 42 --json | cardcapture review -     how risky is the optimal line?"""
)
@click.argument("file", required=False)
@advice_options(api.REVIEW_LIMITS)
@stream_option
def review(file: str, as_json: bool, stream: bool, **settings: Any) -> int | None:
    """Show what decided a played game, and what each choice cost.

    FILE is a game file with a line of rounds, a result, or - for standard input. With a seed, the review also finds
    the last round from which the game could be won, and a line that wins from there. Without one, each round must say
    what was drawn and dealt.
    """
    require_game_or_stream(file, stream, "a file with the game that was played")
    if stream:
        answer_stream(api.review, settings)
        return None
    return advise(file, api.review, settings, None if as_json else review_lines, "Reviewing")
