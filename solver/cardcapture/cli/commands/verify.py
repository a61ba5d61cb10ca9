"""`cardcapture verify`."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from threading import Event
from typing import Any

import click

from cardcapture.api.inputs import as_records
from cardcapture.api.limits import job_count, share_memory
from cardcapture.api.text.style import Style
from cardcapture.api.text.wording import game_name, length
from cardcapture.api.verify import PROOF_LIMITS, Verification, proof_limits, verify_record
from cardcapture.cli import options
from cardcapture.cli.console import emit, emit_json, note, output_style
from cardcapture.cli.exits import Status, WorstStatus, report
from cardcapture.cli.progress import progress
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, counted
from cardcapture.formats.writing.printable import printable
from cardcapture.game import Rules, Shuffle
from cardcapture.result_types.verdicts import Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order, unless_stopped

_CLAIMS = {"verdict": "unwinnable", "lower_bound": "the lower bound"}
_WORDS = {Status.DONE: "valid", Status.REFUTED: "invalid", Status.UNKNOWN: "unchecked"}
_SCOPE = (
    "This checks the win and the stated counts, not any claim that a line is optimal, nor a seed's difficulty or"
    " fairness. --proofs also checks optimal, a lower bound and unwinnable."
)


@click.command(
    epilog="""\b
Examples:
  cardcapture solve 42 --json | cardcapture verify -
  cardcapture verify seeds.csv more-seeds.jsonl
  cardcapture check 1608 --rules guide,jokers=0 --json | cardcapture verify - --proofs"""
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--proofs", is_flag=True, help="Also prove unwinnable, optimal and a lower bound again, by a second search."
)
@options.rules_option
@options.shuffle_option
@options.seed_option
@options.json_option
@options.time_limit_option(PROOF_LIMITS.seconds or 0)
@options.node_limit_option()
@options.memory_option
@options.jobs_option
def verify(files: tuple[str, ...], proofs: bool, as_json: bool, jobs: int | None, **chosen: Any) -> Status:
    """Replay certificates by the plain rules, and with --proofs prove their other claims again.

    A FILE holds what solve, generate or check --line wrote, or a game with its line; - is standard input. Without
    --proofs there is no search and no compiled code: it checks the win, the stated counts, and that the line
    contradicts no claim. The limits and --jobs are for --proofs.

    Exits 1 if some certificate is invalid, and 3 if --proofs left some claim unchecked.
    """
    limits = proof_limits(proofs, chosen["time_limit"], chosen["node_limit"], chosen["memory"])
    records = _records(files, chosen["rules"], chosen["shuffle"], chosen["seed"])
    verifications = _verified(records, limits, job_count(jobs))
    with closing(verifications):
        with WorstStatus() as worst:
            _show(verifications, worst, proofs, as_json)
        # If the pipe was closed early, as by `head`, finish the files so that the exit status covers all of them.
        # Standard input is the exception, since it may never end.
        for each in () if "-" in files else verifications:
            worst.add(report(each) if isinstance(each, InputError) else _status(each))
    return worst.status


def _show(verifications: Iterator[Verification | InputError], worst: WorstStatus, proofs: bool, as_json: bool) -> None:
    style, tally = output_style(), Counter[Status]()
    with progress("Verifying") as bar:
        for each in verifications:
            if isinstance(each, InputError):
                worst.add(report(each))
                continue
            worst.add(_status(each))
            tally[_status(each)] += 1
            bar.description = f"Verifying: {tally.total():,} done"
            if as_json:
                emit_json(each.to_json())
            else:
                emit(_text(each, style))
    if tally:
        shown = [f"{tally[kind]:,} {word}" for kind, word in _WORDS.items() if tally[kind] or kind is Status.DONE]
        summary = f"{counted(tally.total(), 'certificate')}: {', '.join(shown)}."
        (note if as_json else emit)(summary if proofs else f"{summary} {_SCOPE}")


def _records(
    files: tuple[str, ...], rules: Rules | None, shuffle: Shuffle | None, seed: int | None
) -> Iterator[GameRecord | InputError]:
    """Every file's certificates. A file that cannot be read gives its error in their place, and the others go on."""
    for file in files:
        try:
            yield from as_records(file, rules=rules, shuffle=shuffle, seed=seed, check_line=False)
        except InputError as error:
            yield error


def _verified(
    records: Iterator[GameRecord | InputError], limits: Limits | None, jobs: int
) -> Generator[Verification | InputError, None, None]:
    """Each record's verification, in order. Threads are used only for proofs, since a replay holds the GIL."""
    stop = Event()
    limits, jobs = share_memory(limits, jobs) if limits else (None, 1)

    def verify_one(record: GameRecord | InputError) -> Verification | InputError:
        return unless_stopped(record if isinstance(record, InputError) else verify_record(record, limits, stop), stop)

    return map_in_order(verify_one, records, jobs=jobs, stop=stop)


def _status(verification: Verification) -> Status:
    if verification.left_open:
        return Status.UNKNOWN
    return Status.DONE if verification.valid else Status.REFUTED


def _text(verification: Verification, style: Style) -> str:
    record, status = verification.record, _status(verification)
    is_win = record.claims.verdict is not Verdict.UNWINNABLE
    name = game_name(record, played=status is not Status.REFUTED and not is_win)
    if status is Status.REFUTED:
        return f"{printable(record.place)}{name}: {style.strong('invalid', 'red')}: {verification.reason}"
    text = f"{name}: {style.strong(_WORDS[status], 'green' if status is Status.DONE else 'yellow')}"
    if is_win:
        text += f", a win in {length(verification.rounds, verification.retreats, verification.sacrifices)}"
    if verification.confirmed:
        text += f". Confirmed by a second search: {_named(verification.confirmed)}"
    if verification.left_open:
        text += f". Not checked, since {verification.left_open}: {_named(verification.unchecked)}"
    elif verification.unchecked:
        text += f". Not checked: {_named(verification.unchecked)}"
    return text


def _named(keys: tuple[str, ...]) -> str:
    *others, last = (_CLAIMS.get(key, key) for key in keys)
    return f"{', '.join(others)} and {last}" if others else last
