"""What `check` and `solve` share: their options, and printing each answer in turn."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import click

from cardcapture.api.batch import SeedList, range_in
from cardcapture.api.results import Interrupted, Result
from cardcapture.api.stream import Results, Written, written
from cardcapture.api.text.result import brief_text, full_text
from cardcapture.api.text.style import Style
from cardcapture.api.text.wording import is_dealt, length
from cardcapture.cli import options
from cardcapture.cli.console import note, output_style, prepare_for_data, write
from cardcapture.cli.exits import Status, WorstStatus, report
from cardcapture.cli.progress import Progress, progress
from cardcapture.errors import InputError
from cardcapture.formats import ANSWER_COLUMNS, SEED_COLUMNS, TABLE_COLUMNS, Catalogue, counted
from cardcapture.result_types.verdicts import Verdict

_STATUSES = {Verdict.UNWINNABLE: Status.REFUTED, Verdict.UNKNOWN: Status.UNKNOWN}

game_options = options.together(
    click.argument("games", nargs=-1, metavar="GAME..."),
    click.option("--from", "seed_list", metavar="FILE", help="Read seeds from a list or a CSV file."),
    options.rules_option,
    options.shuffle_option,
    options.seed_option,
    options.format_options("text"),
    options.grade_option,
)


@dataclass(slots=True)
class Prose:
    """Answers in words. It sets each answer of several lines apart from its neighbours."""

    solving: bool
    with_line: bool
    hidden: bool = False
    brief: bool | None = None  #: if None, a seed gets one line, and a typed table is shown in full as a check
    style: Style = field(default_factory=output_style)
    _was_long: bool | None = None

    def texts(self, sample: Result, seeds: list[int]) -> str:
        """The sample's one-line text for each seed. This relies on the seed being the first number in that text."""
        before, _, after = brief_text(sample, self.style, solving=False).partition(str(sample.seed))
        return self._spaced("\n".join([f"{before}{seed}{after}" for seed in seeds]), is_long=False)

    def text(self, answer: Result) -> str:
        if self.brief or (self.brief is None and is_dealt(answer.game) and not answer.record.played_line):
            return self._spaced(brief_text(answer, self.style, solving=self.solving), is_long=False)
        text = full_text(answer, self.style, solving=self.solving, with_line=self.with_line, hidden=self.hidden)
        return self._spaced(text, is_long=True)

    def _spaced(self, text: str, *, is_long: bool) -> str:
        is_apart = self._was_long is not None and (is_long or self._was_long)
        self._was_long = is_long
        return f"\n{text}\n" if is_apart else f"{text}\n"


class Asking(NamedTuple):
    """A library function, and its form for many games."""

    one: Callable[..., Result]
    many: Callable[..., Results]


def answer_games(
    ask: Asking, prose: Prose, *, games: tuple[str, ...], seed_list: str | None, **settings: Any
) -> Status:
    """Prints each game's answer, and returns the exit status. `settings` are the command's other options."""
    if not games and seed_list is None:
        raise click.UsageError("Give a seed, a range, a game file or --from FILE.", click.get_current_context())
    if [*games, seed_list].count("-") > 1:
        raise InputError("standard input can be read only once, and - is given twice")
    format_name = options.chosen_format(settings.pop("format_name"), settings.pop("as_json")) or "text"
    sizes = list(map(_size, games))
    total = sum(sizes) if all(sizes) and seed_list is None else None
    if prose.brief is None and (prose.with_line or total == 1):
        prose.brief = False
    writer = prose if format_name == "text" else _catalogue(format_name, has_tables=prose.hidden or not all(sizes))
    verb = "Solving" if prose.solving else "Checking"
    with WorstStatus() as worst:
        with progress(verb, None if total == 1 else total) as bar:
            printer = _Printer(writer, worst, bar, verb)
            try:
                if total == 1 and games[0].isdigit():
                    printer.show(written(ask.one(games[0], on_progress=printer.tell, **settings), writer))
                else:
                    listed = [] if seed_list is None else [SeedList(seed_list)]
                    printer.show_all(ask.many([*games, *listed], on_progress=printer.tell, **settings))
            except Interrupted as interruption:
                printer.show(written(interruption.result, writer))
                raise
        printer.summarise()
    return worst.status


def _catalogue(format_name: str, *, has_tables: bool) -> Catalogue:
    prepare_for_data()
    columns = SEED_COLUMNS + ANSWER_COLUMNS + (TABLE_COLUMNS if has_tables else ()) + ("played_discard",)
    return Catalogue(format_name, columns, (", ", ": "))


@dataclass(slots=True)
class _Printer:
    """Prints answers as they come, and keeps the progress bar and the exit status in step."""

    writer: Catalogue | Prose
    worst: WorstStatus
    bar: Progress
    verb: str
    verdicts: Counter[Verdict] = field(default_factory=Counter)

    def show_all(self, results: Results) -> None:
        with closing(results.written(self.writer)) as parts:
            for part in parts:
                if isinstance(part, InputError):
                    self.worst.add(report(part))
                else:
                    self.show(part)

    def show(self, part: Written) -> None:
        header = self.writer.header() if isinstance(self.writer, Catalogue) and not self.verdicts else ""
        self.verdicts[part.verdict] += part.games
        self.worst.add(_STATUSES.get(part.verdict, Status.DONE))
        write(header + part.text)
        self.bar.done += part.games

    def tell(self, best: Result) -> None:
        found = "no win yet" if best.line is None else f"best so far {length(best.rounds, best.retreats)}"
        self.bar.description = f"{self.verb}: {found}, {counted(best.nodes, 'state')}"

    def summarise(self) -> None:
        verdicts = self.verdicts
        if verdicts.total() > 1 and isinstance(self.writer, Prose):
            counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
            note(f"{counted(verdicts.total(), 'game')}: {counts}.")


def _size(game: str) -> int:
    """How many seeds an argument names; 0 if it is no seed and no range."""
    try:
        return 1 if game.isdigit() else len(range_in(game) or ())
    except InputError:
        return 0
