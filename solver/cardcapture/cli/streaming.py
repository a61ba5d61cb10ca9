"""`--stream`: a warm process that answers another program, one line of JSON for each line of JSON."""

import sys
from collections.abc import Callable, Collection
from typing import Any, Protocol

import click

from cardcapture.cli.console import emit_json
from cardcapture.errors import CardCaptureError
from cardcapture.formats import object_in_line


class Answer(Protocol):
    def to_json(self) -> dict[str, Any]: ...


stream_option = click.option(
    "--stream", is_flag=True, help="For programs: answer each line of standard input, a JSON game, with a line of JSON."
)


def require_game_or_stream(game: object, stream: bool, what: str) -> None:
    """`game` is whatever the command line gave in place of a stream, and `what` says what that may be."""
    if bool(game) == stream:
        fault = "--stream reads its games from standard input: give no other." if stream else f"Give {what}."
        raise click.UsageError(fault, click.get_current_context())


def answer_stream(ask: Callable[..., Answer], settings: dict[str, Any], own_settings: Collection[str] = ()) -> None:
    """Each answer is flushed before the next line is read. A line may give `own_settings` beside its game's keys."""
    for line in sys.stdin.buffer:
        try:
            game = object_in_line(line.decode("utf-8-sig", "replace"))
            own = {name: game.pop(name) for name in own_settings if name in game}
            emit_json(ask(game, **settings | own).to_json())
        except CardCaptureError as error:
            emit_json({"error": str(error)})
