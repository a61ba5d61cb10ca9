"""`cardcapture verify`."""

from collections import Counter

import click

from cardcapture.api.inputs import as_records
from cardcapture.api.verify import Verification
from cardcapture.api.verify import verify as verify_certificate
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, note, printable
from cardcapture.cli.exits import Status, report, worst
from cardcapture.cli.progress import progress
from cardcapture.cli.text.style import Style, output_style
from cardcapture.cli.text.wording import game_name, length
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, counted
from cardcapture.game import Rules

_SCOPE = "This checks the win and the stated counts, not any claim that a line is optimal or a seed is fair."


@click.command(
    epilog="""\b
Examples:
  cardcapture solve 42 --json | cardcapture verify -
  cardcapture verify seeds.csv more-seeds.jsonl"""
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.rules_option
@options.seed_option
@options.json_option
def verify(files: tuple[str, ...], rules: Rules | None, seed: int | None, as_json: bool) -> Status:
    """Replay certificates by the plain rules, with no search and no compiled code.

    A FILE holds what solve, generate or check --line wrote, or a game with its line; - is standard input. This checks
    the win and the stated counts, not any claim that a line is optimal or a seed is fair.

    Exits 1 if some certificate is invalid.
    """
    style, status, tally = output_style(), Status.DONE, Counter[bool]()
    with progress("Verifying") as bar:
        for file in files:
            try:
                for record in as_records(file, rules=rules, seed=seed, check_line=False):
                    verification = verify_certificate(record)
                    tally[verification.valid] += 1
                    bar.description = f"Verifying: {tally.total():,} done"
                    if as_json:
                        emit_json(verification.to_json())
                    else:
                        emit(_text(record, verification, style))
            except InputError as error:
                status = report(error)
    if tally:
        invalid = f", {tally[False]:,} invalid" if tally[False] else ""
        summary = f"{counted(tally.total(), 'certificate')}: {tally[True]:,} valid{invalid}. {_SCOPE}"
        (note if as_json else emit)(summary)
    return worst(status, Status.REFUTED if tally[False] else Status.DONE)


def _text(record: GameRecord, verification: Verification, style: Style) -> str:
    name = game_name(record, played=False)
    if verification.valid:
        counts = length(verification.rounds, verification.retreats, verification.sacrifices)
        return f"{name}: {style.strong('valid', 'green')}, a win in {counts}"
    return f"{printable(record.place)}{name}: {style.strong('invalid', 'red')}: {verification.reason}"
