"""Progress, once the work has proved long: a bar on a terminal, and elsewhere a line now and then."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cardcapture.cli import console

_DELAY_SECONDS = 0.7
_REDRAW_SECONDS = 0.12
_FIRST_REPORT_SECONDS = 5
_REMINDER_SECONDS = 30


@dataclass
class Progress:
    """What the bar shows. Set these fields as often as you like, since another thread does the drawing."""

    description: str
    total: int | None
    done: int = 0
    #: Words the progress as a line for a log. Without it, nothing is said where no bar can be drawn.
    report: Callable[[], str] | None = None


@contextlib.contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Progress]:
    state = Progress(description, total)
    finished = threading.Event()
    painter = threading.Thread(target=_paint if sys.stderr.isatty() else _log, args=(state, finished), daemon=True)
    painter.start()
    try:
        yield state
    finally:
        finished.set()
        painter.join()


def _log(state: Progress, finished: threading.Event) -> None:
    """It goes by the clock, so that a run that finds nothing is heard from too."""
    wait = _FIRST_REPORT_SECONDS
    while not finished.wait(wait):
        if state.report:
            console.note(state.report())
        wait = _REMINDER_SECONDS


def _paint(state: Progress, finished: threading.Event) -> None:
    started = time.monotonic()
    if finished.wait(_DELAY_SECONDS):
        return
    # Imported late, so that quick commands do not pay for it.
    from rich import progress as bars
    from rich.console import Console
    from rich.table import Column

    terminal = Console(stderr=True)
    if not terminal.is_interactive:
        _log(state, finished)
        return
    counted = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn(), "left")
    bar = bars.Progress(
        bars.SpinnerColumn("line" if terminal.options.ascii_only else "dots"),
        bars.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True)),
        *(counted if state.total else (bars.TimeElapsedColumn(),)),
        console=terminal,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        get_time=time.monotonic,
    )
    task = bar.add_task(state.description, total=state.total, completed=state.done)
    bar.tasks[0].start_time = started
    with console.screen:
        console.erasers.append(bar.stop)
    try:
        while not finished.is_set():
            with console.screen:
                bar.update(task, description=state.description, total=state.total, completed=state.done)
                bar.start()
                bar.refresh()
            finished.wait(_REDRAW_SECONDS)
    finally:
        with console.screen:
            bar.stop()
            console.erasers.remove(bar.stop)
