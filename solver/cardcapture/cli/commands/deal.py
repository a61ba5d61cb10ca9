"""`cardcapture deal`."""

import sys

import click

from cardcapture.api.inputs import as_records
from cardcapture.api.text.tableau import stack_lines, table_lines
from cardcapture.api.text.wording import game_name
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, output_style, prepare_for_data, write
from cardcapture.formats import game_to_json, keys_to_text
from cardcapture.game import Rules, Shuffle, listed

_LEGEND = "The row's last card is position 1. Orders are top first."


@click.command(
    epilog="""\b
Examples:
  cardcapture deal 42
  cardcapture deal 42 --rules rulebook --json
  cardcapture deal 42 --shuffle mulberry32,ace=low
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
    Under --shuffle it also shows both piles before set-up, to compare with another edition's.
    """
    style = output_style()
    for index, record in enumerate(as_records(game, rules=rules, shuffle=shuffle, seed=seed)):
        table, name = record.current(), game_name(record)
        keys = ({} if record.name is None else {"name": record.name}) | game_to_json(table)
        stacks = record.piles_before_set_up() if table.shuffle.keeps_order else None
        if as_json:
            emit_json(keys)
        elif sys.stdout.isatty():
            before = [*stack_lines(*stacks, style), ""] if stacks else []
            piles = table_lines(table, style, lists_unseen=True)
            emit("\n".join([*[""] * bool(index), style.strong(name), "", *before, *piles]))
        else:
            prepare_for_data()
            comments = [f"{name}. {_LEGEND}"]
            if stacks:
                comments += [
                    f"Enemies before set-up: {listed(stacks[0])}",
                    f"Starters before set-up: {listed(stacks[1])}",
                ]
            write("---\n" * bool(index) + "".join(f"# {comment}\n" for comment in comments) + keys_to_text(keys))
