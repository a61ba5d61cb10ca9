"""Help, and bad input: exit 2 with one line."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import click
import pytest

import cardcapture
from cardcapture.cli import COMMANDS
from commands import assert_refused, cli, spawn
from known import CASES, cases

ROOT = Path(__file__).parents[2]


def test_help_lists_every_command():
    for arguments in ((), ("--help",), ("-h",)):
        result = cli(*arguments)
        assert result.status == 0
        assert all(f"  {name} " in result.out for name in COMMANDS)


def test_version():
    assert cli("--version").out == f"cardcapture {cardcapture.__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_examples_and_its_options_are_documented(name):
    text = cli(name, "--help").out
    assert f"cardcapture {name}" in text.partition("Examples:")[2]
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [flag for flag in re.findall(r"--[a-z-]+", text.partition("Examples:")[0]) if flag not in manual] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_is_repeated_in_silence(name):
    command = getattr(import_module(f"cardcapture.cli.commands.{name}"), name)
    for option in command.params:
        if isinstance(option, click.Option) and not (option.is_flag or option.multiple):
            warning = cli(name, option.opts[-1], "1", f"{option.opts[0]}=2", "--help").err
            assert f"{option.opts[0]} is given 2 times, and only the last counts" in warning


def test_the_last_of_a_repeated_option_counts_and_a_flag_may_be_repeated():
    assert cli("deal", 1, "--rules", "guide", "--rules", "rulebook", "--json").object["rules"] == "rulebook"
    assert cli("deal", 1, "--rules", "guide", "--json", "--json").err == ""


def test_help_offers_no_listed_shuffle_where_no_file_of_deals_is_read():
    assert "mulberry32" in cli("compare", "--help").out
    assert "listed" not in cli("compare", "--help").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slove 1", "'solve'"),
        ("check", "Give a seed"),
        ("deal", "GAME"),
        ("verify", "FILE"),
        ("cache", "Missing command"),
        ("check 1 --frobnicate", "--frobnicate"),
        ("check 1 --rules rulbook", "rulebook"),
        ("check 1 --jobs 0", "jobs"),
        ("check 1 --jobs many", "--jobs"),
        ("check 1 --samples 0", "samples"),
        ("check 1 --time-limit 0", "time limit"),
        ("check 1 --time-limit nan", "time limit"),
        ("check 1 --node-limit -1", "node limit"),
        ("check 1 --memory lots", "--memory"),
        ("check 1 --memory 512", "unit"),
        ("check 1 --seed 2", "seed 2"),
        ("check 1..9 --seed 2", "--seed"),
        ("check 9007199254740992", "not a seed"),
        ("check -5", "not a seed"),
        ("check 1.5", "not a seed"),
        ("check 9.0072E+15", "lost digits"),
        ("check 100,200", "not one seed"),
        ("deal '100 200'", "not one seed"),
        ("check 1-100,200", "digits alone"),
        ("survey 1..100,200", "digits alone"),
        ("check 9..1", "backwards"),
        ("check 2026-12-25", "20261225"),
        ("deal 2026-12-25", "20261225"),
        ("deal 1..9", "range"),
        ("check no-such-file.txt", "no such file"),
        ("check --from no-such-file.txt", "no such file"),
        ("check .", "folder"),
        ("check - --from -", "once"),
        ("solve 1 --hidden", "hint"),
        ("generate --count 0", "count"),
        ("generate --start -1", "--start"),
        ("generate --start 5 --until 4", "comes before"),
        ("generate --until 4294967296 --shuffle mulberry32", "not a seed of mulberry32"),
        ("generate --from - --until 4", "not both"),
        ("generate --from no-such-file.txt --format csv", "no such file"),
        ("generate --format xml", "xml"),
        ("generate --json --format csv", "contradicts"),
        ("generate --difficulty brutal", "brutal"),
        ("generate --time-limit 1", "--time-limit"),
        ("generate --output no-such-folder/seeds.txt", "folder"),
        ("generate --output .", "cannot write"),
    ],
)
def test_bad_arguments(line, cause):
    assert_refused(cli(*shlex.split(line)), cause)


@pytest.mark.parametrize("command", ["deal", "check", "solve", "verify"])
@pytest.mark.parametrize("path", sorted(CASES.glob("typed/bad-*")), ids=lambda path: path.name)
def test_bad_files(command, path):
    result = cli(command, path)
    assert result.status == 2
    assert [path.name in line for line in result.err.splitlines() if line.startswith("Error")] == [True]


@pytest.mark.parametrize("blank", ["row:\nhand:\nenemy:\n", '{"row": [], "enemy": []}', "row:\nlost: rest\n"])
def test_a_blank_form_is_no_finished_game(blank):
    assert_refused(cli("solve", "-", stdin=blank), "no seed and no cards")


def test_solve_sends_a_hidden_game_to_hint():
    assert_refused(cli("solve", "-", stdin=cases("hidden")[0]["game"]), "hint")


def test_a_name_cannot_drive_the_terminal():
    for arguments in (("deal", "\x1b[2Jgone\n.txt"), ("generate", "--output", "\x1b[2J/x"), ("\x1b[2J",)):
        result = cli(*arguments)
        assert_refused(result)
        assert "\x1b" not in result.err


def test_a_real_process_shows_no_traceback():
    assert_refused(spawn("deal", "♥.txt", env={"PYTHONIOENCODING": "ascii"}), "no such file")
