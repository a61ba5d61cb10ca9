"""`cardcapture review`."""

from typing import Any

import click

from cardcapture.api.advice import review as api
from cardcapture.api.inputs import as_records
from cardcapture.api.text.review import review_lines
from cardcapture.cli.console import emit, emit_json, output_style
from cardcapture.cli.options import advice_options
from cardcapture.cli.progress import progress
from cardcapture.game import Rules, Shuffle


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
            emit("\n".join([""] * bool(index) + review_lines(answer, style)))
