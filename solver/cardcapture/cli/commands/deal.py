"""`cardcapture deal`."""

import sys

import click

from cardcapture.api.inputs import as_records
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, write
from cardcapture.cli.text.style import output_style
from cardcapture.cli.text.tableau import table_lines
from cardcapture.cli.text.wording import game_name
from cardcapture.formats import game_to_json, keys_to_text
from cardcapture.game import Rules, Shuffle

_LEGEND = "The row's last card is position 1. Orders are top first."


@click.command(
    epilog="""\b
Examples:
  cardcapture deal 42
  cardcapture deal 42 --rules rulebook --json
  cardcapture deal 42 > table.txt     a game file to edit
  cardcapture deal table.txt          see how a file is understood"""
)
@click.argument("game")
@options.rules_option
@options.shuffle_option
@options.seed_option
@options.json_option
def deal(game: str, rules: Rules | None, shuffle: Shuffle | None, seed: int | None, as_json: bool) -> None:
    """Show a game's table and its hidden orders.

    GAME is a seed, a game file, or - for standard input. Sent to a file or a pipe, the text is itself a game file.
    """
    style = output_style()
    for index, record in enumerate(as_records(game, rules=rules, shuffle=shuffle, seed=seed)):
        table, name = record.current(), game_name(record)
        if as_json:
            emit_json(game_to_json(table))
        elif sys.stdout.isatty():
            emit("\n".join([*[""] * bool(index), style.strong(name), "", *table_lines(table, style)]))
        else:
            write("---\n" * bool(index) + f"# {name}. {_LEGEND}\n{keys_to_text(game_to_json(table))}")
