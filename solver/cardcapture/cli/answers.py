"""What `check` and `solve` share: their options, and printing each answer in turn."""

import sys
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
from cardcapture.cli.output import protect_input
from cardcapture.cli.progress import Progress, progress
from cardcapture.cli.streaming import answer_stream, require_game_or_stream, stream_option
from cardcapture.errors import InputError
from cardcapture.formats import ANSWER_COLUMNS, SEED_COLUMNS, TABLE_COLUMNS, Catalogue, counted
from cardcapture.result_types.verdicts import SearchFailedError, Verdict

_LONGEST_LISTING = 20  # games; a terminal shows only the exceptions of a longer run
_STATUSES = {Verdict.UNWINNABLE: Status.REFUTED, Verdict.UNKNOWN: Status.UNKNOWN}

game_options = options.together(
    click.argument("games", nargs=-1, metavar="GAME..."),
    click.option("--from", "seed_list", metavar="FILE", help="Read seeds from a list or a CSV file."),
    options.rules_option,
    options.shuffle_option,
    options.seed_option,
    options.format_options("text"),
    options.grade_option,
    stream_option,
)


@dataclass(slots=True)
class Prose:
    """Answers in words. It sets each answer of several lines apart from its neighbours."""

    brief: bool | None = None  #: if None, a seed gets one line, and a typed table is shown in full as a check
    style: Style = field(default_factory=output_style)
    _was_long: bool | None = None

    def texts(self, sample: Result, seeds: list[int]) -> str:
        """The sample's one-line text for each seed. This relies on the seed being the first number in that text."""
        before, _, after = brief_text(sample, self.style).partition(str(sample.seed))
        return self._spaced("\n".join([f"{before}{seed}{after}" for seed in seeds]), is_long=False)

    def text(self, answer: Result) -> str:
        if self.brief or (self.brief is None and is_dealt(answer.game) and not answer.record.played_line):
            return self._spaced(brief_text(answer, self.style), is_long=False)
        return self._spaced(full_text(answer, self.style), is_long=True)

    def _spaced(self, text: str, *, is_long: bool) -> str:
        is_apart = self._was_long is not None and (is_long or self._was_long)
        self._was_long = is_long
        return f"\n{text}\n" if is_apart else f"{text}\n"


class Asking(NamedTuple):
    """A library function, and its form for many games."""

    one: Callable[..., Result]
    many: Callable[..., Results]
    verb: str  #: for the progress bar


def answer_games(
    ask: Asking, prose: Prose, *, games: tuple[str, ...], seed_list: str | None, stream: bool, **settings: Any
) -> Status:
    """Prints each game's answer, and returns the exit status. `settings` are the command's other options."""
    require_game_or_stream(games or seed_list is not None, stream, "a seed, a range, a game file or --from FILE")
    format_name = options.chosen_format(settings.pop("format_name"), settings.pop("as_json") or stream) or "text"
    if stream:
        answer_stream(ask.one, settings)
        return Status.DONE
    if [*games, seed_list].count("-") > 1:
        raise InputError("standard input can be read only once, and - is given twice")
    sizes = list(map(_size, games))
    for source in (seed_list, *(game for game, size in zip(games, sizes, strict=True) if not size)):
        protect_input(source, None)
    total = sum(sizes) if all(sizes) and seed_list is None else None
    if prose.brief is None and (settings["line"] or total == 1):
        prose.brief = False
    has_tables = settings.get("hidden") or not all(sizes)
    writer = prose if format_name == "text" else _catalogue(format_name, has_tables=has_tables)
    # A win is worth its own line if it comes with more than its verdict.
    shows_only_verdicts = writer is prose and prose.brief is None and not (settings["grade"] or settings["hidden"])
    may_fold = shows_only_verdicts and sys.stdout.isatty() and (total is None or total > _LONGEST_LISTING)
    with WorstStatus() as worst:
        with progress(ask.verb, None if total == 1 else total) as bar:
            printer = _Printer(writer, worst, bar, ask.verb, held=[] if may_fold else None)
            try:
                if total == 1 and games[0].isdigit():
                    printer.show(written(ask.one(games[0], on_progress=printer.tell, **settings), writer))
                else:
                    listed = [] if seed_list is None else [SeedList(seed_list)]
                    printer.show_all(ask.many([*games, *listed], on_progress=printer.tell, **settings))
            except (Interrupted, SearchFailedError) as ending:
                if ending.result:
                    printer.show(written(ending.result, writer))
                raise
            finally:
                printer.release()
        printer.summarise()
    return worst.status


def _catalogue(format_name: str, *, has_tables: bool) -> Catalogue:
    prepare_for_data()
    columns = SEED_COLUMNS + ANSWER_COLUMNS + (TABLE_COLUMNS if has_tables else ()) + ("played_discard",)
    return Catalogue(format_name, columns, (", ", ": "), is_for_terminal=sys.stdout.isatty())


@dataclass(slots=True)
class _Printer:
    """Prints answers as they come, and keeps the progress bar and the exit status in step."""

    writer: Catalogue | Prose
    worst: WorstStatus
    bar: Progress
    verb: str
    #: None if every answer is printed. Otherwise, those that wait until it is known whether the run is long.
    held: list[Written] | None
    verdicts: Counter[Verdict] = field(default_factory=Counter)

    @property
    def is_folded(self) -> bool:
        """Whether only the exceptions are printed."""
        return self.held is not None and (self.bar.total or self.bar.done) > _LONGEST_LISTING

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
        self.bar.done += part.games
        if self.held is None:
            write(header + part.text)
            return
        self.held.append(part)
        if self.is_folded:
            self.release()

    def release(self) -> None:
        """Prints the answers that were held."""
        if self.held:
            shown = [part.text for part in self.held if part.verdict is not Verdict.WINNABLE or not self.is_folded]
            self.held.clear()
            write("".join(shown))

    def tell(self, best: Result) -> None:
        found = "no win yet" if best.line is None else f"best so far {length(best.rounds, best.retreats)}"
        self.bar.description = f"{self.verb}: {found}, {counted(best.nodes, 'state')}"

    def summarise(self) -> None:
        verdicts = self.verdicts
        if verdicts.total() > 1 and isinstance(self.writer, Prose):
            counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
            has_both = self.is_folded and 0 < verdicts[Verdict.WINNABLE] < verdicts.total()
            remark = " The winnable ones are not listed; --format csv lists all." if has_both else ""
            note(f"{counted(verdicts.total(), 'game')}: {counts}.{remark}")


def _size(game: str) -> int:
    """How many seeds an argument names; 0 if it is no seed and no range."""
    try:
        return 1 if game.isdigit() else len(range_in(game) or ())
    except InputError:
        return 0
