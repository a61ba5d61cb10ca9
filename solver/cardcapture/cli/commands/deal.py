"""`cardcapture deal`."""

import sys
from typing import Any

import click

from cardcapture.api.inputs import records_or_errors
from cardcapture.api.text.tableau import stack_lines, table_lines
from cardcapture.api.text.wording import game_name
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, output_style, prepare_for_data, write
from cardcapture.cli.exits import Status, WorstStatus
from cardcapture.cli.output import protect_input
from cardcapture.cli.series import reporting
from cardcapture.formats import GameRecord, game_to_json, keys_to_text
from cardcapture.game import Cards, Rules, Shuffle, listed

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
def deal(game: str, rules: Rules | None, shuffle: Shuffle | None, seed: int | None, as_json: bool) -> Status:
    """Show a game's table and its hidden orders.

    GAME is a seed, a game file, or - for standard input. Sent to a file or a pipe, the text is itself a game file.
    Under --shuffle it also shows both piles before set-up, to compare with another edition's.
    """
    protect_input(None if game.isdigit() else game, None)
    with WorstStatus() as worst:
        records = reporting(records_or_errors(game, rules=rules, shuffle=shuffle, seed=seed), worst)
        for index, record in enumerate(records):
            if as_json:
                emit_json(_keys(record))
            elif sys.stdout.isatty():
                emit("\n" * bool(index) + _picture(record))
            else:
                prepare_for_data()
                write("---\n" * bool(index) + _game_file(record))
    return worst.status


def _keys(record: GameRecord) -> dict[str, Any]:
    return ({} if record.name is None else {"name": record.name}) | game_to_json(record.current())


def _picture(record: GameRecord) -> str:
    style, stacks = output_style(), _stacks(record)
    before = [*stack_lines(*stacks, style), ""] if stacks else []
    piles = table_lines(record.current(), style, lists_unseen=True)
    return "\n".join([style.strong(game_name(record)), "", *before, *piles])


def _game_file(record: GameRecord) -> str:
    comments = [f"{game_name(record)}. {_LEGEND}"]
    if stacks := _stacks(record):
        comments += [f"Enemies before set-up: {listed(stacks[0])}", f"Starters before set-up: {listed(stacks[1])}"]
    return "".join(f"# {comment}\n" for comment in comments) + keys_to_text(_keys(record))


def _stacks(record: GameRecord) -> tuple[Cards, Cards] | None:
    return record.piles_before_set_up() if record.start.shuffle.keeps_order else None
