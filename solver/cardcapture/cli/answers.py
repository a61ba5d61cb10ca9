"""What `check` and `solve` share: their options, and printing each answer in turn."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import click

from cardcapture.answers.verdicts import Verdict
from cardcapture.api.batch import SeedList, range_in
from cardcapture.api.results import Interrupted, Result, Results, Wins
from cardcapture.cli import options
from cardcapture.cli.console import note, prepare_for_data, write
from cardcapture.cli.exits import Status, WorstStatus, report
from cardcapture.cli.progress import progress
from cardcapture.cli.text.result import brief_text, brief_wins, full_text
from cardcapture.cli.text.style import Style, output_style
from cardcapture.cli.text.wording import is_dealt, length
from cardcapture.errors import InputError
from cardcapture.formats import ANSWER_COLUMNS, SEED_COLUMNS, TABLE_COLUMNS, Catalogue, counted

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
    brief: bool | None = None  #: None: brief for a bare seed, whose table nobody can have mistyped
    style: Style = field(default_factory=output_style)
    _was_long: bool | None = None

    def text(self, answer: Result | Wins) -> str:
        if isinstance(answer, Wins):
            if self.with_line:
                return "".join(map(self.text, answer))
            return self._spaced(brief_wins(answer, self.style), is_long=False)
        if self.brief or (self.brief is None and is_dealt(answer.game) and not answer.record.played_line):
            return self._spaced(brief_text(answer, self.style, solving=self.solving), is_long=False)
        text = full_text(answer, self.style, solving=self.solving, with_line=self.with_line, hidden=self.hidden)
        return self._spaced(text, is_long=True)

    def _spaced(self, text: str, *, is_long: bool) -> str:
        is_apart = self._was_long is not None and (is_long or self._was_long)
        self._was_long = is_long
        return f"\n{text}\n" if is_apart else f"{text}\n"


def answer_games(
    ask: Callable[..., Results],
    prose: Prose,
    *,
    games: tuple[str, ...],
    seed_list: str | None,
    format_name: str | None,
    as_json: bool,
    **settings: Any,
) -> Status:
    """`ask` is `check_many` or `solve_many`, and `settings` are its keywords."""
    if not games and seed_list is None:
        raise click.UsageError("Give a seed, a range, a game file or --from FILE.", click.get_current_context())
    if [*games, seed_list].count("-") > 1:
        raise InputError("standard input can be read only once, and - is given twice")
    format_name, sizes = options.chosen_format(format_name, as_json) or "text", list(map(_size, games))
    total = sum(sizes) if all(sizes) and seed_list is None else None
    if prose.brief is None and (prose.with_line or total == 1):
        prose.brief = False
    columns = SEED_COLUMNS + ANSWER_COLUMNS + (TABLE_COLUMNS if prose.hidden or not all(sizes) else ())
    columns += ("played_discard",)
    catalogue = None if format_name == "text" else Catalogue(format_name, columns, (", ", ": "))
    if catalogue:
        prepare_for_data()
    verb, verdicts = "Solving" if prose.solving else "Checking", Counter[Verdict]()

    def show(answer: Result | Wins) -> None:
        header = catalogue.header() if catalogue and not verdicts else ""
        verdict, count = (Verdict.WINNABLE, len(answer)) if isinstance(answer, Wins) else (answer.verdict, 1)
        verdicts[verdict] += count
        worst.add(_STATUSES.get(verdict, Status.DONE))
        write(header + (answer.written(catalogue) if catalogue else prose.text(answer)))
        bar.done += count

    def tell(best: Result) -> None:
        found = "no win yet" if best.line is None else f"best so far {length(best.rounds, best.retreats)}"
        bar.description = f"{verb}: {found}, {counted(best.nodes, 'state')}"

    results = ask([*games, *([] if seed_list is None else [SeedList(seed_list)])], on_progress=tell, **settings)
    with WorstStatus() as worst:
        with progress(verb, None if total == 1 else total) as bar, closing(results.parts):
            try:
                for part in results.parts:
                    if isinstance(part, InputError):
                        worst.add(report(part))
                    else:
                        show(part)
            except Interrupted as interruption:
                show(interruption.result)
                raise
        if verdicts.total() > 1 and not catalogue:
            counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
            note(f"{counted(verdicts.total(), 'game')}: {counts}.")
    return worst.status


def _size(game: str) -> int:
    """How many seeds an argument names; 0 if it is no seed and no range."""
    try:
        return 1 if game.isdigit() else len(range_in(game) or ())
    except InputError:
        return 0
