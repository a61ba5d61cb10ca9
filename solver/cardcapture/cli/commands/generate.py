"""`cardcapture generate`."""

import os
from contextlib import closing
from functools import partial
from typing import Any

import click

from cardcapture.api.generate import GRADES, SEED_LIMITS, generate_shown
from cardcapture.api.limits import parse_memory
from cardcapture.api.results import Result
from cardcapture.cli import options
from cardcapture.cli.console import note
from cardcapture.cli.output import open_output
from cardcapture.cli.progress import progress
from cardcapture.formats import CATALOGUE_FORMATS, catalogue_entry, catalogue_header, counted, parse_seed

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
@click.option("--perfect", is_flag=True, help="Only seeds that 40 captures win.")
@click.option("--fair", is_flag=True, help="Only seeds that the no-peek player wins; the line is its own.")
@click.option("--difficulty", type=click.Choice(GRADES, case_sensitive=False), help="Only seeds of this grade.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(CATALOGUE_FORMATS, case_sensitive=False),
    help="[default: by the suffix of --output, or else text]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json: one object a line.")
@click.option("--output", "-o", metavar="FILE", help="Write here. An old file is replaced only by a whole new one.")
@options.node_limit_option(SEED_LIMITS.nodes)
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
    reshuffles as this program does.
    """
    if as_json and format_name not in (None, "json"):
        raise click.UsageError(f"--json contradicts --format {format_name}.", click.get_current_context())
    by_suffix = _FORMAT_OF_SUFFIX.get(os.path.splitext(output or "")[1].lower(), "text")
    format_name = "json" if as_json else format_name or by_suffix
    entries = generate_shown(partial(_entry, format_name), count=count, **choices)
    with open_output(output) as write, progress("Generating", count) as bar, closing(entries):
        write(catalogue_header(format_name))
        for entry in entries:
            write(entry)
            bar.done += 1
    made = counted(count, "seed") + (f" written to {output}" if output not in (None, "-") else "")
    note(f"{made}. A certificate holds only in a game that deals and reshuffles as this program does.")


def _entry(format_name: str, result: Result) -> str:
    return catalogue_entry(result.to_json(), format_name)
