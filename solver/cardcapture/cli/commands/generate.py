"""`cardcapture generate`."""

from contextlib import closing
from typing import Any

import click

from cardcapture.api import generate as api
from cardcapture.api.text.wording import percent
from cardcapture.cli import options
from cardcapture.cli.answers import Prose
from cardcapture.cli.console import note
from cardcapture.cli.exits import Status, report
from cardcapture.cli.output import is_terminal, open_output, protect_input
from cardcapture.cli.progress import Progress, progress
from cardcapture.cli.seed_rows import BareSeeds, SeedRows
from cardcapture.errors import InputError
from cardcapture.formats import DEAL_COLUMNS, SEED_COLUMNS, Catalogue, counted
from cardcapture.game import KEYS, Rules, Shuffle


@click.command(
    epilog="""\b
Examples:
  cardcapture generate --count 10 --rules guide,jokers=0
  cardcapture generate --count 1000 --brief > seeds.txt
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
@click.option("--from", "seeds", metavar="FILE", help="Try just the seeds of a list, or the deals of a file.")
@options.rules_option
@options.shuffle_option
@click.option("--perfect", is_flag=True, help="Only seeds that 40 captures win.")
@click.option("--fair", is_flag=True, help="Only seeds that the no-peek player wins; the line is its own.")
@click.option("--difficulty", type=click.Choice(api.GRADES, case_sensitive=False), help="Only seeds of this grade.")
@options.grade_option
@click.option("--line", is_flag=True, help="In a terminal, show each winning line. A file or a pipe always gets them.")
@click.option("--brief", is_flag=True, help="Write the seeds alone, one a line.")
@options.output_options
@options.node_limit_option(api.SEED_LIMITS.nodes)
@options.memory_option_with(f"{api.SEED_LIMITS.memory >> 20}M a core")
@options.jobs_option
@options.unused_cache_option
def generate(
    count: int | None,
    line: bool,
    brief: bool,
    format_name: str | None,
    as_json: bool,
    output: str | None,
    **choices: Any,
) -> Status:
    """List winnable seeds, each with its certificate: a line that `verify` replays.

    A terminal shows a row for each seed, and a file or a pipe gets the certificates. The same version and options
    always give the same seeds. A certificate holds only in a game that deals and reshuffles as --shuffle says.
    """
    protect_input(choices["seeds"], output)
    if brief and (line or as_json or format_name not in (None, "text")):
        raise click.UsageError("--brief writes the seeds alone: leave out --line, --json and --format.")
    shuffle, is_listed = choices["shuffle"] or KEYS, choices["seeds"] is not None
    if count is None and choices["until"] is None and not is_listed:
        count = api.DEFAULT_COUNT
    format_name = options.output_format(format_name, as_json, output)
    columns = _columns(choices["rules"], shuffle, is_listed)
    writer: Any = Catalogue(format_name, columns, is_for_terminal=is_terminal(output))
    if brief:
        writer = BareSeeds()
    elif format_name == "text" and is_terminal(output):
        writer = Prose(brief=False) if line else SeedRows()
    status, header = Status.DONE, writer.header() if isinstance(writer, Catalogue) else ""
    with open_output(output) as write, progress("Generating", count) as bar:
        tally = _Tally(bar)
        with closing(api.generate(count, on_progress=tally.update, **choices).written(writer)) as parts:
            for part in parts:
                if isinstance(part, InputError):
                    status = report(part)
                else:
                    write(header + part.text)
                    header = ""
        if status and not bar.done:  # an old output must not give way to an empty one
            raise InputError("nothing is written, since the list has errors and no deal that passes")
        write(header)
    made = tally.summary(f" written to {output}" if output not in (None, "-") else "")
    dealer = "its shuffle" if is_listed else "this program" if shuffle == KEYS else shuffle
    note(f"{made}. A certificate holds only in a game that deals and reshuffles as {dealer} does.")
    return status


def _columns(rules: Rules | None, shuffle: Shuffle, is_listed: bool) -> tuple[str, ...]:
    """A list may name its seeds, state a shuffle of its own, and hold deals that no seed makes."""
    if is_listed:
        return (*SEED_COLUMNS, "shuffle", "name", "played_discard", *DEAL_COLUMNS)
    columns = SEED_COLUMNS if shuffle == KEYS else (*SEED_COLUMNS, "shuffle")
    return (*columns, "played_discard") if rules and rules.opening_hand == "yes" else columns


class _Tally:
    """Shows how many seeds have passed: on the bar, or now and then in a line of its own."""

    def __init__(self, bar: Progress) -> None:
        self._bar, self._pass_rate = bar, ""
        bar.report = lambda: f"Found {self.summary()}."

    def update(self, tried: int, kept: int) -> None:
        self._bar.done = kept
        if kept < tried:
            self._pass_rate = f"{percent(kept / tried)} of the {tried:,} tried passed"
            self._bar.description = f"Generating: {self._pass_rate}"

    def summary(self, destination: str = "") -> str:
        kept, wanted = self._bar.done, self._bar.total
        seeds = f"{kept:,} of {counted(wanted, 'seed')}" if wanted and kept < wanted else counted(kept, "seed")
        return seeds + destination + (self._pass_rate and f"; {self._pass_rate}")
