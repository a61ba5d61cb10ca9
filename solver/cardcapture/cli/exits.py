"""Exit statuses, and the one line that reports each kind of failure."""

import _thread
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NoReturn, Self

import click

from cardcapture.cli.console import abandon_output, note
from cardcapture.errors import CardCaptureError, InputError


class Status(IntEnum):
    DONE = 0
    REFUTED = 1  # a game is unwinnable, or a certificate invalid
    BAD_INPUT = 2
    UNKNOWN = 3
    MACHINE = 4
    INTERRUPTED = 130


# From best to worst.
_RANKING = (Status.DONE, Status.UNKNOWN, Status.REFUTED, Status.BAD_INPUT, Status.MACHINE, Status.INTERRUPTED)
_RETRY_SECONDS = 0.02
_FORCED_EXIT_SECONDS = 3.0  # after Ctrl-C; an orderly stop, which shows the best line so far, takes far less

#: The key under which click's context keeps the value of --jobs.
JOBS_GIVEN = "cardcapture.jobs"

FAILURES = (CardCaptureError, click.ClickException, click.Abort, OSError, MemoryError, KeyboardInterrupt)


class WorstStatus:
    """The exit status of a command that gives several answers: the worst of theirs.

    As a context manager, it ends the work quietly if the output is closed, as by `head`, and keeps the status so far.
    So add an answer's status before printing the answer.
    """

    def __init__(self) -> None:
        self.status = Status.DONE

    def add(self, status: Status) -> None:
        self.status = max(self.status, status, key=_RANKING.index)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> bool:
        if isinstance(failure, BrokenPipeError):
            abandon_output()
        return isinstance(failure, BrokenPipeError)


def report(failure: BaseException) -> Status:
    """Tell the user of one of `FAILURES`, and return its status."""
    if isinstance(failure, BrokenPipeError):  # the reader closed the pipe, as `head` does, which is no failure
        abandon_output()
        return Status.DONE
    if isinstance(failure, (KeyboardInterrupt, click.Abort)):
        note("Interrupted.")
        return Status.INTERRUPTED
    note(f"Error: {_cause(failure)}")
    return Status.BAD_INPUT if isinstance(failure, (InputError, click.ClickException)) else Status.MACHINE


@contextlib.contextmanager
def heeding_ctrl_c() -> Iterator[None]:
    """Makes Ctrl-C always exit with status 130, even if it lands in a finaliser or an import that catches it."""
    heard = False

    def hear(*_: object) -> NoReturn:
        nonlocal heard
        if not heard:
            heard = True
            forced_exit = threading.Timer(_FORCED_EXIT_SECONDS, os._exit, [Status.INTERRUPTED])
            forced_exit.daemon = True
            forced_exit.start()
        raise KeyboardInterrupt

    def on_swallowed(unraisable: Any) -> None:
        if issubclass(unraisable.exc_type, KeyboardInterrupt):
            threading.Timer(_RETRY_SECONDS, _thread.interrupt_main).start()
        else:
            sys.__unraisablehook__(unraisable)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job goes on ignoring it
        signal.signal(signal.SIGINT, hear)
        sys.unraisablehook = on_swallowed
    try:
        yield
    finally:
        if heard:
            _leave(Status.INTERRUPTED)


def _leave(status: Status) -> NoReturn:
    """End the process now: an orderly exit would wait for, or crash under, a thread that is compiling or searching."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


def _cause(failure: BaseException) -> str:
    if isinstance(failure, click.NoSuchOption) and failure.option_name[1:].isdigit():
        return "a negative number is not a seed: seeds start at 0"
    if isinstance(failure, click.ClickException):
        message = " ".join(failure.format_message().split())
        context = getattr(failure, "ctx", None)
        return f"{message} See '{context.command_path} --help'." if context else message
    if isinstance(failure, MemoryError):
        context = click.get_current_context(silent=True)
        has_one_job = context is not None and context.meta.get(JOBS_GIVEN) == 1
        return "out of memory: try a lower --memory" + ("" if has_one_job else " or fewer --jobs")
    if isinstance(failure, OSError) and failure.strerror:
        return f"{failure.filename}: {failure.strerror}" if failure.filename else failure.strerror
    return str(failure)
