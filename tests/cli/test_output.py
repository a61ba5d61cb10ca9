"""No output loses an input, misleads by its name, or is left without its end."""

import csv
import io
import json
import os

import pytest

import cardcapture
from cardcapture.formats import Catalogue
from commands import assert_refused, cli, spawn

SHEET = "seed,note\n1,mine\n2,also mine\n"


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.csv").write_text(SHEET)
    os.symlink("my.csv", "soft.csv")
    os.link("my.csv", "hard.csv")
    yield tmp_path / "my.csv"
    assert (tmp_path / "my.csv").read_text() == SHEET


@pytest.mark.parametrize("command", ["generate --output", "calendar 2027-01-01 --output", "survey --rows"])
@pytest.mark.parametrize("name", ["my.csv", "./my.csv", "soft.csv", "hard.csv"])
def test_an_output_may_not_be_the_input(sheet, command, name):
    assert_refused(cli(*command.split(), name, "--from", sheet), "the file being read")


def test_nor_by_redirection(sheet):
    with sheet.open() as source, sheet.open("a") as end:
        assert_refused(spawn("generate", "--from", "-", "--output", sheet, stdin=source), "the file being read")
        assert spawn("generate", "--from", sheet, stdout=end).status == 2


def test_a_list_with_no_sound_seed_leaves_an_old_output(sheet):
    assert cli("generate", "--from", "-", "--output", sheet, stdin="4x2\n4x3\n").status == 2


@pytest.mark.parametrize("command", ["generate --output a.xlsx", "puzzles --output a.PDF", "survey 1 --rows a.ods"])
def test_text_is_not_written_under_a_workbooks_name(sheet, command):
    assert_refused(cli(*command.split()), "the output is text")
    assert not list(sheet.parent.glob("a.*"))


@pytest.mark.parametrize("name", ["x;=1+1", "x; -1", 'x;"@a', "x;'=1", "a\t+1", "a\n=1", "=a;=b"])
@pytest.mark.parametrize("games", [1, 3])
def test_no_part_of_a_name_is_a_formula_wherever_a_row_is_split(name, games):
    sheet = cli("check", "-", "--format", "csv", "--line", stdin=[{"seed": 3, "name": name}] * games).out
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(sheet), delimiter=delimiter):
            assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row), delimiter
    assert [each["name"] for each in cli("deal", "-", "--json", stdin=sheet).objects] == [name] * games


def test_a_names_escape_codes_do_not_reach_a_terminal():
    games = [{"seed": seed, "name": "a\x1b[2J"} for seed in range(3)]
    for results in (cardcapture.check_many(games), cardcapture.generate(seeds=games)):
        text = "".join(part.text for part in results.written(Catalogue("csv", ("name",), is_for_terminal=True)))
        assert text == "a\\x1b[2J\n" * 3
    assert "\x1b" in cli("check", "-", "--format", "csv", stdin=json.dumps(games)).out


def test_a_sheet_that_is_cut_short_has_its_answers(monkeypatch):
    def interrupted(*_, **__):
        yield from found
        raise KeyboardInterrupt

    found = list(cardcapture.puzzles(1, enemies=2))
    monkeypatch.setattr("cardcapture.api.puzzles.finding.puzzles", interrupted)
    run = cli("puzzles", "--count", 5)
    assert run.status == 130
    assert "  1. " in run.out.partition("\nAnswers\n")[2]
