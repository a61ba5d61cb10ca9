"""The options that several commands share. Each passes the keyword that the library takes; None means its default."""

import math
import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from cardcapture.api.limits import parse_memory
from cardcapture.cli.exits import JOBS_GIVEN
from cardcapture.errors import InputError
from cardcapture.formats import CATALOGUE_FORMATS, parse_seed
from cardcapture.game import Rules, Shuffle
from cardcapture.runtime.limits import Limits

Command = TypeVar("Command", bound=Callable[..., Any])

_FORMAT_OF_SUFFIX = {".json": "json", ".jsonl": "json", ".csv": "csv"}


def parsed_by(parse: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    """A click callback that reads an option with one of the library's parsers, and names the option in an error."""

    def callback(_: click.Context, option: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else parse(text)
        except InputError as error:
            raise InputError(f"{option.opts[0]}: {error}") from None

    return callback


def _shuffle_option(editions: str) -> Callable[[Command], Command]:
    text = f"keys (the default), turn-over for real cards, or an edition's own, with any options: {editions}."
    return click.option("--shuffle", metavar="SHUFFLE", callback=parsed_by(Shuffle.parse), help=text)


def memory_option_with(default: str) -> Callable[[Command], Command]:
    text = f"Memory for searching, shared by all cores, such as 2G.  [default: {default}]"
    return click.option("--memory", metavar="SIZE", callback=parsed_by(parse_memory), help=text)


def seed_option_named(name: str, text: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(name, metavar="SEED", callback=parsed_by(parse_seed), help=text, **settings)


rules_option = click.option(
    "--rules",
    metavar="RULES",
    callback=parsed_by(Rules.parse),
    help="mars (the default), rulebook or guide, with any overrides: guide,jokers=0.",
)
shuffle_option = _shuffle_option("mulberry32, or listed for a game file")
#: For a command that takes only seeds.
seeded_shuffle_option = _shuffle_option("mulberry32")
seed_option = seed_option_named("--seed", "Fix the orders that a game file leaves open.")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, one object a line.")
jobs_option = click.option(
    "--jobs",
    "-j",
    type=int,
    metavar="N",
    callback=lambda context, _option, jobs: context.meta.setdefault(JOBS_GIVEN, jobs),
    help="Cores to use.  [default: all]",
)
memory_option = memory_option_with("512M")
cache_option = click.option(
    "--no-cache",
    "cache",
    is_flag=True,
    # Some releases of click misread a flag whose value is false.
    callback=lambda _context, _option, is_given: not is_given,
    help="Neither read nor write stored results.",
)
#: For a command that never uses stored results. A script may pass it to every command.
unused_cache_option = click.option("--no-cache", is_flag=True, hidden=True, expose_value=False)
grade_option = click.option("--grade", is_flag=True, help="Add each new game's difficulty.")


def format_options(default: str) -> Callable[[Command], Command]:
    """--format and its shorthand --json. Pass both values to `chosen_format`."""
    formats = click.Choice(CATALOGUE_FORMATS, case_sensitive=False)
    return together(
        click.option("--format", "format_name", type=formats, help=f"[default: {default}]"),
        click.option("--json", "as_json", is_flag=True, help="The same as --format json: one object a line."),
    )


def chosen_format(format_name: str | None, as_json: bool) -> str | None:
    if as_json and format_name not in (None, "json"):
        context = click.get_current_context()
        flag = "--stream" if context.params.get("stream") else "--json"
        raise click.UsageError(f"{flag} contradicts --format {format_name}.", context)
    return "json" if as_json else format_name


def output_options(command: Command) -> Command:
    """--format, --json and --output. Pass all three values to `output_format`."""
    output = click.option("--output", "-o", metavar="FILE", help="Write here. An old file is replaced only at the end.")
    return together(format_options("by the suffix of --output, or else text"), output)(command)


def output_format(format_name: str | None, as_json: bool, output: str | None) -> str:
    by_suffix = _FORMAT_OF_SUFFIX.get(os.path.splitext(output or "")[1].lower(), "text")
    return chosen_format(format_name, as_json) or by_suffix


def time_limit_option(default: float) -> Callable[[Command], Command]:
    """`default` is only shown: the library applies it when no limit of either kind is given."""
    text = f"Searching time for each game.  [default: {default:g}]"
    return click.option("--time-limit", type=float, metavar="SECONDS", help=text)


def node_limit_option(default: int | None = None) -> Callable[[Command], Command]:
    text = f"  [default: {default}]" if default else " Replaces the default time limit."
    return click.option("--node-limit", type=int, metavar="N", help=f"States to search for each game.{text}")


def search_options(default: Limits) -> Callable[[Command], Command]:
    """Both limits, --memory, --jobs and --no-cache, for a search whose default limit is one of time."""
    limits = (time_limit_option(default.seconds or math.inf), node_limit_option())
    return together(*limits, memory_option, jobs_option, cache_option)


def advice_options(default: Limits) -> Callable[[Command], Command]:
    """The options that `hint` and `review` share."""
    return together(
        *(rules_option, shuffle_option, seed_option, json_option),
        *(time_limit_option(default.seconds or 0), node_limit_option(), memory_option),
        # A script may pass these to every command. Advice uses no store, and a second core only to compile.
        click.option("--jobs", "-j", type=click.IntRange(min=1), hidden=True),
        unused_cache_option,
    )


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator for several, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate
