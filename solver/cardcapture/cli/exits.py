"""Exit statuses, and the one line that reports each kind of failure."""

import contextlib
import os
import signal
import sys
from enum import IntEnum
from typing import NoReturn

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


_RANKING = (Status.DONE, Status.UNKNOWN, Status.REFUTED, Status.BAD_INPUT, Status.MACHINE, Status.INTERRUPTED)

FAILURES = (CardCaptureError, click.ClickException, click.Abort, OSError, MemoryError, KeyboardInterrupt)


def worst(*statuses: Status) -> Status:
    return max(statuses, key=_RANKING.index)


def report(failure: BaseException) -> Status:
    """Tell the user of one of `FAILURES`, and return its status."""
    if isinstance(failure, BrokenPipeError):  # the reader has had enough, as `head` does
        abandon_output()
        return Status.DONE
    if isinstance(failure, (KeyboardInterrupt, click.Abort)):
        note("Interrupted.")
        return Status.INTERRUPTED
    note(f"Error: {_cause(failure)}")
    return Status.BAD_INPUT if isinstance(failure, (InputError, click.ClickException)) else Status.MACHINE


def leave(status: Status) -> NoReturn:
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
        return "out of memory: try a lower --memory or fewer --jobs"
    if isinstance(failure, OSError) and failure.strerror:
        return f"{failure.filename}: {failure.strerror}" if failure.filename else failure.strerror
    return str(failure)
