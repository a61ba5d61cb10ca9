"""What `hint` and `review` do alike: answer each game of a file in turn."""

from collections.abc import Callable
from typing import Any, TypeVar

from cardcapture.api.inputs import records_or_errors
from cardcapture.api.text.style import Style
from cardcapture.cli.console import emit, emit_json, output_style
from cardcapture.cli.exits import WorstStatus, report
from cardcapture.cli.progress import progress
from cardcapture.cli.series import reporting
from cardcapture.cli.streaming import Answer
from cardcapture.errors import InputError

Advice = TypeVar("Advice", bound=Answer)


def advise(
    source: str,
    ask: Callable[..., Advice],
    settings: dict[str, Any],
    write: Callable[[Advice, Style], list[str]] | None,
    activity: str,
) -> int:
    """Writes each answer as text, or as JSON if there is no `write`. A bad game is an error in its own place."""
    recipe = {key: settings.pop(key) for key in ("rules", "shuffle", "seed")}
    worst, gap = WorstStatus(), list[str]()
    for record in reporting(records_or_errors(source, **recipe), worst):
        try:
            with progress(activity):
                answer = ask(record, **settings)
        except InputError as error:
            worst.add(report(error))
            continue
        if write:
            emit("\n".join(gap + write(answer, output_style())))
            gap = [""]
        else:
            emit_json(answer.to_json())
    return worst.status
