"""What a person at a terminal sees, where a pipe gets more."""

import re
import threading

import pytest

import cardcapture
from cardcapture.cli import progress
from cardcapture.game import ENEMIES
from commands import assert_refused, cli

JOKERLESS = ("--rules", "guide,jokers=0")


@pytest.fixture(autouse=True)
def _compiled(certificate):
    pass


def test_check_answers_first_and_spoils_no_order_without_line():
    game, shown = cardcapture.deal(42), cli("check", 42).out
    assert shown.splitlines()[2].startswith("Winnable")
    assert "35 unseen cards" in shown
    assert "top first" not in shown
    with_line = cli("check", 42, "--line").out
    assert with_line.splitlines()[2].startswith("Winnable")
    assert f"({len(game.enemy_order)}, top first)" in with_line


def test_a_deck_of_buried_cards_is_not_called_empty():
    table = {"row": "5C 6C 7C 8C", "enemy": "", "buried": "KS QS"}
    assert re.search(r"^Enemy deck +K♠ Q♠ +\(2 buried", cli("deal", "-", stdin=table, terminal=True).out, re.MULTILINE)


@pytest.mark.parametrize("source", ["range", "list"])
def test_a_long_run_shows_its_exceptions_and_its_total(source, tmp_path):
    (path := tmp_path / "seeds.txt").write_text("\n".join(map(str, range(1, 25))))
    games = ["1..24"] if source == "range" else ["--from", path]
    shown, piped = cli("check", *games, *JOKERLESS, terminal=True), cli("check", *games, *JOKERLESS)
    assert re.findall(r"^Seed (\d+)", shown.out, re.MULTILINE) == ["4", "23"]
    assert "24 games: 22 winnable, 2 unwinnable." in shown.err
    assert (shown.status, len(piped.out.splitlines())) == (1, 24)


@pytest.mark.parametrize("question", [("1..20",), ("--from", "-"), ("1..30", "--grade")])
def test_a_short_run_or_one_with_more_to_say_lists_every_game(question):
    assert cli("check", *question, stdin="3 1 2", terminal=True).out == cli("check", *question, stdin="3 1 2").out != ""


def test_generate_shows_a_row_for_each_seed():
    heading, *rows = cli("generate", "--count", 3, "--start", 3, *JOKERLESS, terminal=True).out.splitlines()
    results = cli("generate", "--count", 3, "--start", 3, *JOKERLESS, "--json", terminal=True).objects
    assert heading.split() == ["Seed", "Rounds", "Retreats", "Sacrifices"]
    assert [row.split() for row in rows] == [[str(each[key.lower()]) for key in heading.split()] for each in results]


def test_generate_shows_lines_when_asked_and_always_writes_them_elsewhere(tmp_path):
    assert cli("generate", "--count", 2, "--line", terminal=True).out.count(" #  Row") == 2
    cli("generate", "--count", 2, "--output", tmp_path / "seeds.txt", terminal=True)
    assert (tmp_path / "seeds.txt").read_text() == cli("generate", "--count", 2).out
    assert cli("verify", tmp_path / "seeds.txt").status == 0


@pytest.mark.parametrize("terminal", [False, True])
def test_brief_is_the_seeds_alone(terminal):
    assert cli("generate", "--count", 3, "--start", 3, *JOKERLESS, "--brief", terminal=terminal).out == "3\n5\n6\n"
    assert_refused(cli("generate", "--brief", "--json"), "--brief")


def test_a_stacked_deal_is_never_shown_as_its_seed():
    stacked = {"seed": 5, "enemy_order": list(ENEMIES)}
    games = [stacked, {"seed": 6}, stacked | {"name": "mine"}]
    assert cli("generate", "--from", "-", "--brief", stdin=games).out == "standard input, line 1\n6\nmine\n"
    heading, *rows = cli("generate", "--from", "-", stdin=games, terminal=True).out.splitlines()
    assert [row[: heading.index("Rounds")].strip() for row in rows] == ["", "6", ""]
    assert rows[0].endswith("standard input, line 1")
    assert rows[2].endswith("mine")


def test_a_log_hears_from_a_generate_that_finds_nothing(monkeypatch):
    reported = threading.Event()

    def stuck(*_):
        assert reported.wait(60)
        raise KeyboardInterrupt

    monkeypatch.setattr(progress, "_FIRST_REPORT_SECONDS", 0.01)
    monkeypatch.setattr(progress, "_REMINDER_SECONDS", 0.01)
    monkeypatch.setattr(progress.console, "note", lambda text: "Found 0 of 10 seeds" in text and reported.set())
    monkeypatch.setattr("cardcapture.search.find_within", lambda *_, **__: stuck())
    assert cli("generate", "--perfect", "--jobs", 1).status == 130


@pytest.mark.parametrize(("jobs", "advises_fewer"), [(1, False), (2, True)])
def test_fewer_jobs_are_advised_only_where_there_can_be_fewer(monkeypatch, jobs, advises_fewer):
    def exhaust(*_, **__):
        raise MemoryError

    monkeypatch.setattr("cardcapture.api.question.Question.answer", exhaust)
    run = cli("solve", 1, "--jobs", jobs)
    assert (run.status, "--memory" in run.err, "--jobs" in run.err) == (4, True, advises_fewer)
