"""`cardcapture verify`."""

import json
import os
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from threading import Event
from typing import Any, NamedTuple

import click

from cardcapture.api.inputs import as_source, records_or_errors
from cardcapture.api.limits import job_count, share_memory
from cardcapture.api.text.style import Style
from cardcapture.api.text.wording import game_name, length
from cardcapture.api.verify import PROOF_LIMITS, Verification, proof_limits, verify_record
from cardcapture.cli import options
from cardcapture.cli.console import emit, note, output_style, showing_log
from cardcapture.cli.exits import Status, WorstStatus
from cardcapture.cli.output import protect_input
from cardcapture.cli.progress import progress
from cardcapture.cli.series import reporting
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, Given, Portion, RefusedTitleError, counted, read_portions
from cardcapture.formats.writing.printable import printable
from cardcapture.result_types.verdicts import Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order, unless_stopped

_LONG_FILE = 2**21  # bytes; a shorter file is replayed before processes could start
_PORTION = 100  # certificates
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
    contradicts no claim. The limits are for --proofs.

    Exits 1 if some certificate is invalid, and 3 if --proofs left some claim unchecked.
    """
    limits = proof_limits(proofs, chosen["time_limit"], chosen["node_limit"], chosen["memory"])
    given = Given(rules=chosen["rules"], shuffle=chosen["shuffle"], seed=chosen["seed"], check_line=False)
    for file in files:
        protect_input(file, None)
    style = None if as_json else output_style()
    with closing(_reports(files, given, limits, job_count(jobs), style)) as reports:
        with WorstStatus() as worst:
            _show(reporting(reports, worst), worst, proofs, as_json)
        # If the pipe was closed early, as by `head`, finish the files so that the exit status covers all of them.
        # Standard input is the exception, since it may never end.
        for each in () if "-" in files else reporting(reports, worst):
            worst.add(each.status)
    return worst.status


class _Report(NamedTuple):
    status: Status
    text: str


def _show(reports: Iterator[_Report], worst: WorstStatus, proofs: bool, as_json: bool) -> None:
    tally = Counter[Status]()
    with progress("Verifying") as bar:
        for each in reports:
            worst.add(each.status)
            tally[each.status] += 1
            bar.description = f"Verifying: {tally.total():,} done"
            emit(each.text)
    if tally:
        shown = [f"{tally[kind]:,} {word}" for kind, word in _WORDS.items() if tally[kind] or kind is Status.DONE]
        summary = f"{counted(tally.total(), 'certificate')}: {', '.join(shown)}."
        summary += " The rest could not be read." if worst.status is Status.BAD_INPUT else ""
        (note if as_json else emit)(summary if proofs else f"{summary} {_SCOPE}")


def _reports(
    files: tuple[str, ...], given: Given, limits: Limits | None, jobs: int, style: Style | None
) -> Generator[_Report | InputError, None, None]:
    """A report of each certificate, in order: JSON if there is no `style`.

    Proofs share the cores by threads. A replay holds the GIL, so a long file of those is shared among processes.
    """
    stop = Event()
    if limits:
        limits, jobs = share_memory(limits, jobs)
        records = chain.from_iterable(records_or_errors(file, **given) for file in files)
        yield from map_in_order(partial(_report, style, limits, stop), records, jobs=jobs, stop=stop)
        return
    for file in files:
        if jobs > 1 and as_source(file) and os.path.isfile(file) and os.path.getsize(file) > _LONG_FILE:
            yield from _reports_by_processes(read_portions(file, _PORTION, **given), jobs, style)
        else:
            yield from map(partial(_report, style, None, None), records_or_errors(file, **given))


def _reports_by_processes(
    portions: Iterator[Portion], jobs: int, style: Style | None
) -> Iterator[_Report | InputError]:
    from cardcapture.runtime.processes import map_on_processes

    with closing(map_on_processes(partial(_replayed, style), portions, jobs=jobs)) as replayed:
        for each in chain.from_iterable(replayed):
            yield each
            if isinstance(each, RefusedTitleError):
                return


def _replayed(style: Style | None, portion: Portion) -> list[_Report | InputError]:
    with showing_log():
        return [_report(style, None, None, record) for record in portion()]


def _report(
    style: Style | None, limits: Limits | None, stop: Event | None, record: GameRecord | InputError
) -> _Report | InputError:
    if isinstance(record, InputError):
        return record
    verification = unless_stopped(verify_record(record, limits, stop), stop)
    return _Report(_status(verification), _text(verification, style) if style else json.dumps(verification.to_json()))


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
