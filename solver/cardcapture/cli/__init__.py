"""The `cardcapture` command. Each subcommand is the click command of that name in the module of that name.

A subcommand returns its exit status, or None for 0. It raises the library's errors, and `exits` reports them.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn, cast

import click

from cardcapture.cli.console import note, prepare_streams, showing_log
from cardcapture.cli.exits import FAILURES, Status, heeding_ctrl_c, report
from cardcapture.version import __version__

# The summaries are here so that --help loads no command.
COMMANDS = {
    "deal": "Show a game's table and its hidden orders.",
    "check": "Say whether games can be won.",
    "solve": "Find the optimal line, round by round.",
    "verify": "Replay certificates by the plain rules.",
    "generate": "List winnable seeds, with their certificates.",
    "hint": "Rank the choices now open, without peeking.",
    "review": "Show what each choice of a played game cost.",
    "survey": "Total the results over many seeds.",
    "compare": "Tabulate the win rates of several rule sets.",
    "calendar": "List a fair deal for each day, easy to hard through the week.",
    "puzzles": "Make endgames that have one good move.",
    "serve": "Open the table in a browser.",
    "export": "Write that table as a static site, with the JavaScript library.",
    "cache": "Locate, measure or clear the stored results.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            from difflib import get_close_matches

            nearest = get_close_matches(cmd_name, COMMANDS, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(COMMANDS)}."
            raise click.UsageError(f"no such command {cmd_name[:40]!r}: {advice}", ctx)
        return cast(click.Command, getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command:
            _warn_of_repeats(click.Context(command, ctx, resilient_parsing=True), arguments)
        return name, command, arguments

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Failures are caught here, before click gives Ctrl-C and a closed pipe its own statuses."""
        try:
            return super().invoke(ctx)
        except FAILURES as failure:
            return report(failure)


def _warn_of_repeats(context: click.Context, arguments: list[str]) -> None:
    """click silently keeps the last value of a repeated option. Scripts may rely on that, so this only warns."""
    _, _, given = context.command.make_parser(context).parse_args(list(arguments))
    for option, times in Counter(given).items():
        if times > 1 and isinstance(option, click.Option) and not (option.is_flag or option.multiple):
            advice = " Join options with commas." if option.name in ("rules", "shuffle") else ""
            note(f"Warning: {option.opts[0]} is given {times} times, and only the last counts.{advice}")


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  cardcapture solve 42              the optimal line for seed 42
  cardcapture check 1..1000         which of these seeds can be won
  cardcapture hint table.txt        what to play at a real table
  cardcapture generate --count 10   ten winnable seeds
  cardcapture solve --help          more on one command""",
)
@click.version_option(__version__, "--version", message="%(prog)s %(version)s")
@click.pass_context
def _cardcapture(ctx: click.Context) -> None:
    """A solver for Card Capture, Lucas Gentry's solitaire deck builder."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def run(arguments: Sequence[str] | None = None) -> Status:
    """Run one command line and return its exit status."""
    with showing_log():
        try:
            return Status(_cardcapture.main(arguments, "cardcapture", standalone_mode=False) or 0)
        except FAILURES as failure:
            return report(failure)


def main() -> NoReturn:
    prepare_streams()
    with heeding_ctrl_c():
        status = run()
    sys.exit(int(status))
