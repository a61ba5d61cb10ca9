"""`cardcapture generate`."""

from contextlib import closing
from typing import Any

import click

from cardcapture.api import generate as api
from cardcapture.api.text.wording import percent
from cardcapture.cli import options
from cardcapture.cli.console import note
from cardcapture.cli.output import open_output
from cardcapture.cli.progress import Progress, Reminder, progress
from cardcapture.errors import InputError
from cardcapture.formats import SEED_COLUMNS, Catalogue, counted
from cardcapture.game import KEYS


@click.command(
    epilog="""\b
Examples:
  cardcapture generate --count 10
  cardcapture generate --count 5 --perfect --start 1000
  cardcapture generate --until 999 --perfect      every perfect seed below 1000
  cardcapture generate --from dates.txt --fair    those of your own seeds that pass
  cardcapture generate --count 366 --fair --difficulty easy --output daily.csv"""
)
@click.option(
    "--count",
    "-n",
    type=int,
    metavar="N",
    help=f"How many seeds to list.  [default: {api.DEFAULT_COUNT}; with --until or --from, all that pass]",
)
@options.seed_option_named("--start", "The first seed to try.", default="0", show_default=True)
@options.seed_option_named("--until", "The last seed to try.")
@click.option("--from", "seeds", metavar="FILE", help="Try just the seeds of a list or a CSV file.")
@options.rules_option
@options.seeded_shuffle_option
@click.option("--perfect", is_flag=True, help="Only seeds that 40 captures win.")
@click.option("--fair", is_flag=True, help="Only seeds that the no-peek player wins; the line is its own.")
@click.option("--difficulty", type=click.Choice(api.GRADES, case_sensitive=False), help="Only seeds of this grade.")
@options.grade_option
@options.output_options
@options.node_limit_option(api.SEED_LIMITS.nodes)
@options.memory_option_with(f"{api.SEED_LIMITS.memory >> 20}M a core")
@options.jobs_option
@options.unused_cache_option
def generate(count: int | None, format_name: str | None, as_json: bool, output: str | None, **choices: Any) -> None:
    """List winnable seeds, each with its certificate: a line that `verify` replays.

    The same version and options always give the same seeds. A certificate holds only in a game that deals and
    reshuffles as --shuffle says.
    """
    shuffle, is_listed = choices["shuffle"] or KEYS, choices["seeds"] is not None
    if count is None and choices["until"] is None and not is_listed:
        count = api.DEFAULT_COUNT
    # A list may name its seeds, and state a shuffle of its own.
    columns = SEED_COLUMNS + (("shuffle", "name") if is_listed else () if shuffle == KEYS else ("shuffle",))
    if is_listed or (choices["rules"] and choices["rules"].opening_hand == "yes"):
        columns += ("played_discard",)
    catalogue = Catalogue(options.output_format(format_name, as_json, output), columns)
    with open_output(output) as write, progress("Generating", count) as bar:
        tally = _Tally(bar)
        with closing(api.generate(count, on_progress=tally.update, **choices).written(catalogue)) as parts:
            write(catalogue.header())
            for part in parts:
                if isinstance(part, InputError):
                    raise part
                write(part.text)
    made = tally.summary(f" written to {output}" if output not in (None, "-") else "")
    dealer = "its shuffle" if is_listed else "this program" if shuffle == KEYS else shuffle
    note(f"{made}. A certificate holds only in a game that deals and reshuffles as {dealer} does.")


class _Tally:
    """Shows how many seeds have passed: on the bar, or now and then in a line of its own."""

    def __init__(self, bar: Progress) -> None:
        self._bar, self._reminder, self._pass_rate = bar, Reminder(), ""

    def update(self, tried: int, kept: int) -> None:
        self._bar.done = kept
        if kept < tried:
            self._pass_rate = f"{percent(kept / tried)} of the {tried:,} tried passed"
            self._bar.description = f"Generating: {self._pass_rate}"
        if self._reminder.is_due():
            note(f"Found {self.summary()}.")

    def summary(self, destination: str = "") -> str:
        kept, wanted = self._bar.done, self._bar.total
        seeds = f"{kept:,} of {counted(wanted, 'seed')}" if wanted and kept < wanted else counted(kept, "seed")
        return seeds + destination + (self._pass_rate and f"; {self._pass_rate}")
