"""`cardcapture generate`."""

import os
from contextlib import closing
from typing import Any

import click

from cardcapture.api import generate as api
from cardcapture.api.limits import parse_memory
from cardcapture.cli import options
from cardcapture.cli.console import note
from cardcapture.cli.output import open_output
from cardcapture.cli.progress import Reminder, progress
from cardcapture.cli.text.wording import percent
from cardcapture.errors import InputError
from cardcapture.formats import SEED_COLUMNS, Catalogue, counted, parse_seed
from cardcapture.game import KEYS

_FORMAT_OF_SUFFIX = {".json": "json", ".jsonl": "json", ".csv": "csv"}


@click.command(
    epilog="""\b
Examples:
  cardcapture generate --count 10
  cardcapture generate --count 5 --perfect --start 1000
  cardcapture generate --count 366 --fair --difficulty easy --output daily.csv"""
)
@click.option("--count", "-n", type=int, default=10, show_default=True, metavar="N", help="How many seeds to list.")
@click.option(
    "--start",
    default="0",
    show_default=True,
    metavar="SEED",
    callback=options.parsed_by(parse_seed),
    help="The first seed to try.",
)
@options.rules_option
@options.shuffle_option
@click.option("--perfect", is_flag=True, help="Only seeds that 40 captures win.")
@click.option("--fair", is_flag=True, help="Only seeds that the no-peek player wins; the line is its own.")
@click.option("--difficulty", type=click.Choice(api.GRADES, case_sensitive=False), help="Only seeds of this grade.")
@options.grade_option
@options.format_options("by the suffix of --output, or else text")
@click.option("--output", "-o", metavar="FILE", help="Write here. An old file is replaced only by a whole new one.")
@options.node_limit_option(api.SEED_LIMITS.nodes)
@click.option(
    "--memory",
    metavar="SIZE",
    callback=options.parsed_by(parse_memory),
    help="Memory for searching, shared by all cores.  [default: 64M a core]",
)
@options.jobs_option
# Stored results are never used here, but a script may pass this to every command.
@click.option("--no-cache", is_flag=True, hidden=True, expose_value=False)
def generate(count: int, format_name: str | None, as_json: bool, output: str | None, **choices: Any) -> None:
    """List winnable seeds, each with its certificate: a line that `verify` replays.

    The same version and options always give the same seeds. A certificate holds only in a game that deals and
    reshuffles as --shuffle says.
    """
    by_suffix = _FORMAT_OF_SUFFIX.get(os.path.splitext(output or "")[1].lower(), "text")
    shuffle = choices["shuffle"] or KEYS
    columns = SEED_COLUMNS if shuffle == KEYS else (*SEED_COLUMNS, "shuffle")
    catalogue = Catalogue(options.chosen_format(format_name, as_json) or by_suffix, columns)
    pass_rate, reminder = "", Reminder()

    def tell(tried: int, kept: int) -> None:
        nonlocal pass_rate
        bar.done = kept
        if kept < tried:
            pass_rate = f"{percent(kept / tried)} of the {tried:,} tried passed"
            bar.description = f"Generating: {pass_rate}"
        if reminder.is_due():
            note(f"Found {kept:,} of {counted(count, 'seed')}{pass_rate and f'; {pass_rate}'}.")

    parts = api.generate(count, on_progress=tell, **choices).parts
    with open_output(output) as write, progress("Generating", count) as bar, closing(parts):
        write(catalogue.header())
        for part in parts:
            if isinstance(part, InputError):
                raise part
            write(part.written(catalogue))
    made = counted(count, "seed") + (f" written to {output}" if output not in (None, "-") else "")
    dealer = "this program" if shuffle == KEYS else shuffle
    proviso = f"A certificate holds only in a game that deals and reshuffles as {dealer} does."
    note(f"{made}{pass_rate and f'; {pass_rate}'}. {proviso}")
