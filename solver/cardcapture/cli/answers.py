"""What `check` and `solve` share: their options, and answering each game in turn."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

import click

from cardcapture.api.batch import Batch
from cardcapture.api.limits import job_count
from cardcapture.api.question import Question
from cardcapture.api.results import Interrupted, Result
from cardcapture.cli import options
from cardcapture.cli.console import emit, note
from cardcapture.cli.exits import Status, report, worst
from cardcapture.cli.games import Games
from cardcapture.cli.progress import progress
from cardcapture.cli.text.result import brief_text, full_text
from cardcapture.cli.text.style import Style, output_style
from cardcapture.cli.text.wording import is_dealt, length
from cardcapture.errors import InputError
from cardcapture.findings import Verdict
from cardcapture.formats import counted

_STATUSES = {Verdict.UNWINNABLE: Status.REFUTED, Verdict.UNKNOWN: Status.UNKNOWN}

game_options = options.together(
    click.argument("games", nargs=-1, metavar="GAME..."),
    click.option("--from", "seed_list", metavar="FILE", help="Read seeds from a list or a CSV file."),
    options.rules_option,
    options.seed_option,
    options.json_option,
)


@dataclass(frozen=True, slots=True)
class _Shown:
    """Turns a result into its verdict and its output. It runs in the workers."""

    style: Style
    as_json: bool
    solving: bool
    with_line: bool
    hidden: bool
    brief: bool | None  # None: brief for a bare seed, whose table nobody can have mistyped

    def __call__(self, result: Result) -> tuple[Verdict, str]:
        if self.as_json:
            return result.verdict, json.dumps(result.to_json())
        if self.brief or (self.brief is None and is_dealt(result.game) and not result.record.played_line):
            return result.verdict, brief_text(result, self.style, solving=self.solving)
        text = full_text(result, self.style, solving=self.solving, with_line=self.with_line, hidden=self.hidden)
        return result.verdict, text


def answer_games(question: Question, games: Games, *, jobs: int | None, as_json: bool, brief: bool) -> Status:
    total = games.total()
    in_full = question.writes_line or total == 1
    show = _Shown(
        output_style(),
        as_json,
        question.optimal,
        question.writes_line,
        question.hidden,
        True if brief else False if in_full else None,
    )
    verb = "Solving" if question.optimal else "Checking"
    status, verdicts, printer = Status.DONE, Counter[Verdict](), _Printer()
    with progress(verb, None if total == 1 else total) as bar:

        def tell(best: Result) -> None:
            found = "no win yet" if best.line is None else f"best so far {length(best.rounds, best.retreats)}"
            bar.description = f"{verb}: {found}, {counted(best.nodes, 'state')}"

        batch = Batch(question, show)
        try:
            with closing(batch.answers(games, jobs=job_count(jobs), on_progress=tell)) as answers:
                for answer in answers:
                    bar.done += 1
                    if isinstance(answer, InputError):
                        status = worst(status, report(answer))
                    else:
                        verdicts[answer[0]] += 1
                        printer.print(answer[1])
        except Interrupted as interruption:
            printer.print(show(interruption.result)[1])
            raise
    if verdicts.total() > 1 and not as_json:
        counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
        note(f"{counted(verdicts.total(), 'game')}: {counts}.")
    return worst(status, *(_STATUSES.get(verdict, Status.DONE) for verdict in verdicts))


class _Printer:
    """Sets each answer of several lines apart from its neighbours."""

    def __init__(self) -> None:
        self._last = ""

    def print(self, text: str) -> None:
        emit(f"\n{text}" if self._last and ("\n" in self._last or "\n" in text) else text)
        self._last = text
