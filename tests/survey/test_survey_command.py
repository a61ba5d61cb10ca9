import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from cardcapture.api.survey import survey
from cardcapture.api.text.style import Style
from cardcapture.api.text.survey import survey_text
from cardcapture.cli import run
from cardcapture.cli.surveying import Watcher
from cardcapture.formats import GameRecord
from cardcapture.game import Rules, Shuffle
from cardcapture.result_types.odds import wilson
from cardcapture.store import stats
from commands import assert_refused, cli, started
from known import CASES
from strategies import dealt_game

SURVEY = [sys.executable, "-m", "cardcapture", "survey"]


@pytest.fixture
def ask(capsys):
    def ask(*arguments):
        status = run(["survey", *map(str, arguments)])
        return (status, *capsys.readouterr())

    return ask


def test_json_is_the_librarys_and_unknown_seeds_still_exit_0(ask):
    status, output, _ = ask("1..200", "--json", "--rules", "guide", "--node-limit", 70)
    totals = json.loads(output)
    assert (status, totals) == (0, survey(range(1, 201), rules="guide", node_limit=70, cache=False).to_json())
    assert totals["unknown"] == len(totals["not_won"]) > 0
    assert (totals["rules"], totals["player"], totals["limits"]["nodes"]) == ("guide", "foresight", 70)


def test_text_gives_the_counts_the_interval_the_open_seeds_and_the_sample(ask):
    _, output, _ = ask("1-3", "--node-limit", 1)
    assert output.splitlines()[:6] == [
        "3 seeds, mars rules, with every shuffle known",
        "  winnable    0    0.0%",
        "  unwinnable  0    0.0%",
        "  unknown     3  100.0%",
        "95% interval for the share winnable: 0.0% to 100.0%",
        "Unknown after 1 node: 1 2 3",
    ]
    assert "replayed by the plain rules: 10 of 100." in ask("1..100")[1]
    assert "played without peeking" in ask("1..5", "--player", "fair")[1]


def test_one_loss_in_many_is_not_rounded_away():
    games = 10**8
    low, high = wilson(games - 1, games)
    totals = replace(survey([1]), games=games, won=games - 1, lost=1, not_won=(7,), low=low, high=high)
    text = survey_text(totals, Style())
    assert "100.0" not in text
    assert "Proved unwinnable: 7" in text


def test_many_seeds_not_won_leave_the_totals_on_the_screen():
    seeds = tuple(range(10**15, 10**15 + 1000))
    counts = {"games": 5001, "lost": 4500, "unknown": 500}
    totals = replace(survey([1]), **counts, not_won=seeds, unknown_seeds=seeds[::2])
    text = survey_text(totals, Style(width=80))
    assert len(text.splitlines()) < 24
    assert "and 4,480 more" in " ".join(text.split())


def test_seeds_come_from_a_spreadsheet(ask):
    clean = [int(seed) for seed in (CASES / "typed/seeds-clean.txt").read_text().split()]
    assert json.loads(ask("--from", CASES / "typed/seeds-spreadsheet.csv", "--json")[1]) == survey(clean).to_json()


def test_a_list_is_surveyed_under_its_own_rules_and_only_one_set_of_them(ask, tmp_path):
    path = tmp_path / "seeds.csv"
    path.write_text("seed,rules\n1,guide\n2,guide\n")
    assert json.loads(ask("--from", path, "--json")[1]) == survey([1, 2], rules="guide").to_json()
    status, output, errors = ask("--from", path, "--rules", "mars")
    assert (status, output, re.findall(r"line (\d).*guide.*--rules is mars", errors)) == (2, "", ["2", "3"])
    path.write_text("seed,rules\n1,guide\n2,\n3,guide\n")
    status, output, errors = ask("--from", path, "--json")
    assert (status, json.loads(output)) == (2, survey([1, 3], rules="guide").to_json())
    assert re.fullmatch(r"Error: .*line 3.*mars.*guide.*\n", errors)


def test_a_missing_list_is_one_error_and_rows_never_replace_the_list(tmp_path):
    path = tmp_path / "mine.csv"
    assert_refused(cli("survey", "--from", path), "mine.csv")
    path.write_text("seed,note\n1,mine\n")
    assert_refused(cli("survey", "--from", path, "--rows", tmp_path / "." / "mine.csv"), "being read")
    assert path.read_text() == "seed,note\n1,mine\n"


def test_an_editions_deals_are_surveyed_by_name_past_a_bad_one(ask, tmp_path):
    rules, path = Rules.parse("guide,jokers=0"), tmp_path / "deals.jsonl"
    games = [dealt_game(seed, rules, Shuffle("listed")) for seed in range(4)]
    names = ["=1+1", "Level 2, hard", "3", None]
    lines = [json.dumps(GameRecord(game, name=name).keys()) for game, name in zip(games, names, strict=True)]
    path.write_text("\n".join([*lines[:2], '{"seed": "many"}', *lines[2:]]))
    status, output, errors = ask("--from", path, "--player", "casual", "--rows", tmp_path / "rows.csv")
    assert (status, errors.count("\n"), "line 3" in errors) == (2, 1, True)
    assert output.startswith("4 deals, guide,jokers=0 rules, listed shuffle")
    assert re.search(r"Lost: =1\+1; Level 2, hard; 3; \S*\s*\S*, line 5 ", " ".join(output.split()))
    rows = pd.read_csv(tmp_path / "rows.csv", keep_default_na=False)
    assert (list(rows["name"]), set(rows["seed"])) == (["'=1+1", "Level 2, hard", "3", f"{path}, line 5"], {""})


def test_rows_keep_the_names_when_the_first_seed_has_none(ask, tmp_path):
    (path := tmp_path / "seeds.csv").write_text("seed,name\n1,\n2,Tuesday\n")
    header, *rows = ask("--from", path, "--rows", "-")[1].splitlines()
    assert [row.split(",")[-1] for row in (header, *rows)] == ["name", "", "Tuesday"]


def test_a_shuffle_comes_from_the_option_or_the_list(ask, tmp_path):
    path = tmp_path / "seeds.csv"
    path.write_text("seed,shuffle\n1,turn-over\n2,turn-over\n")
    assert json.loads(ask("--from", path, "--json")[1]) == survey([1, 2], shuffle="turn-over").to_json()
    assert ask("1..2", "--shuffle", "turn-over")[1].startswith("2 seeds, mars rules, turn-over shuffle,")
    path.write_text("seed,shuffle\n1,turn-over\n2,mulberry32\n")
    status, output, errors = ask("--from", path)
    assert (status, output[:7], bool(re.search("line 3.*mulberry32.*turn-over", errors))) == (2, "1 seed,", True)


def test_rows_are_the_librarys(ask, tmp_path):
    rows, path = [], tmp_path / "rows.csv"
    totals = survey(range(9950, 10_050), node_limit=70, cache=False, on_row=rows.append)
    status, output, _ = ask("9950..10049", "--node-limit", 70, "--rows", path, "--json")
    assert (status, json.loads(output)) == (0, totals.to_json())
    assert path.read_text().startswith("seed,outcome,rounds,retreats,sacrifices,nodes\n9950,")
    assert pd.read_csv(path).equals(pd.DataFrame(rows))
    _, output, errors = ask("9950..10049", "--node-limit", 70, "--rows", "-")
    assert (output, "100 seeds, mars rules" in errors) == (path.read_text(), True)


BOTS = """
print("loading")

def last(view):
    print("thinking")
    return view.moves()[-1]

def crash(view):
    return view.moves()[-1] if view.row != __import__("cardcapture").deal(2).view().row else 1 / 0

def cheat(view):
    return "win"
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("bots.py").write_text(BOTS)
    Path("broken.py").write_text("def play(view:\n")
    yield
    sys.modules.pop("bots", None)


@pytest.mark.usefixtures("bots")
@pytest.mark.parametrize("name", ["bots:last", "bots.py:last"])
def test_a_bot_in_the_current_folder_plays_and_prints_beside_the_results(ask, name):
    status, output, errors = ask("1..3", "--player", name, "--json")
    assert (status, json.loads(output)) == (0, survey("1..3", player=lambda view: view.moves()[-1]).to_json())
    assert errors.startswith("loading\nthinking\n")


@pytest.mark.usefixtures("bots")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bots:crash", r"seed 2, round 1: the player raised ZeroDivisionError: .*bots\.py, line 9"),
        ("bots:cheat", "seed 1, round 1: the player's move is illegal"),
        ("bots:best", r"bots\.py has no function best"),
        ("bot:last", "No module named 'bot'"),
        ("broken:play", r"SyntaxError: .*broken\.py, line 1"),
        ("bots", "MODULE:FUNCTION"),
        ("some/bots.py:last", "current folder"),
    ],
)
def test_a_faulty_bot_is_named_and_leaves_the_old_rows_alone(ask, name, cause):
    Path("rows.csv").write_text("mine")
    status, output, errors = ask("1..3", "--player", name, "--rows", "rows.csv")
    assert (status, output, Path("rows.csv").read_text()) == (2, "", "mine")
    assert re.search(cause, errors.splitlines()[-1])


@pytest.mark.usefixtures("bots")
def test_the_manuals_comparison_of_a_bot_runs(ask, capsys):
    manual = (Path(__file__).parents[2] / "docs/researchers.md").read_text(encoding="utf-8")
    section = manual.partition("## Your own bot")[2].partition("\n## ")[0]
    bot, commands, comparison, in_python = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    Path("greedy.py").write_text(bot)
    for line in commands.replace("0..999", "0..19").splitlines():
        assert ask(*line.split()[2:])[0] == 0
    names = {}
    exec(comparison + in_python.replace("1000", "20"), names)
    assert len(names["both"]) == 20
    assert 0 < len(names["missed"]) < 20
    assert names["table"].equals(pd.read_csv("bot.csv"))
    assert "outcome_fair" in capsys.readouterr().out


def test_names_that_come_too_late_for_the_header_are_not_dropped_in_silence(monkeypatch):
    monkeypatch.setattr("cardcapture.cli.commands.survey._DEALS_LOOKED_AT", 2)
    done = cli("survey", "--from", "-", "--rows", "-", stdin="seed,name\n5,\n60,\n700,Mon\n9000,Tue\n")
    assert [row.partition(",")[0] for row in done.out.splitlines()] == ["seed", "5", "60", "700", "9000"]
    assert re.findall(r"--rows leaves out '(\w+)'", done.err) == ["Mon"]


def test_a_log_shows_progress_and_the_time_left(ask, monkeypatch):
    reports, update = [], Watcher.update
    monkeypatch.setattr(Watcher, "update", lambda *given: (update(*given), reports.append(given[0]._bar.report())))
    ask("9990..10009", "--jobs", 1)
    assert reports[0].startswith("Surveyed 10 of 20 seeds; about 0:0")


@pytest.mark.parametrize(("name", "mark"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml")])
def test_plot_draws_the_lengths(ask, tmp_path, name, mark):
    status, output, _ = ask("1..8", "--optimal", "--node-limit", 2000, "--plot", tmp_path / name)
    assert (status, "retreats" in output) == (0, True)
    assert (tmp_path / name).read_bytes().startswith(mark)


def test_plot_copes_with_no_win(ask, tmp_path):
    assert ask("1..2", "--optimal", "--node-limit", 1, "--plot", tmp_path / "a.pdf")[0] == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "RANGE"),
        (["1..5", "--from", "seeds.txt"], "either"),
        (["9..1"], "backwards"),
        (["many"], "not a seed"),
        (["1..5", "--memory", "lots"], "not a size"),
        (["1..5", "--plot", "a.png"], "--optimal"),
        (["1..5", "--rows", "nowhere/a.csv"], "folder does not exist"),
        (["1..5", "--optimal", "--plot", "a.txt"], ".png"),
        (["1..5", "--optimal", "--plot", "nowhere/a.png"], "folder does not exist"),
    ],
)
def test_bad_usage_exits_2_before_any_work(ask, arguments, cause):
    status, output, errors = ask(*arguments)
    assert (status, output, errors.count("\n"), stats().chunks) == (2, "", 1, 0)
    assert cause in errors


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [("matplotlib", ["--plot", "a.png"], "plot"), ("distributed", ["--scheduler", "tcp://127.0.0.1:1"], "cluster")],
)
def test_a_missing_extra_names_the_install_command(ask, monkeypatch, module, arguments, extra):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, errors = ask("1..5", "--optimal", *arguments)
    assert status == 2
    assert f'pip install ".[{extra}]"' in errors


@contextlib.contextmanager
def after_a_chunk(*arguments):
    with started("survey", *arguments) as process:
        while process.poll() is None and not stats().chunks:
            time.sleep(0.01)
        yield process


def test_a_killed_survey_resumes_to_the_same_totals_and_rows_and_then_needs_no_numba(tmp_path):
    path, rows = tmp_path / "rows.csv", []
    options = ["--jobs", "1", "--json", "--rows", path]
    # It has no end in sight, so that it cannot finish before the kill, however late that comes.
    with after_a_chunk(f"0..{10**15}", *options) as process:
        process.kill()
    finished = 10_000 * stats().chunks
    assert not path.exists()
    seeds = range(finished + 20_000)
    resumed = survey(seeds, on_row=lambda _: None)
    assert 0 < resumed.reused == finished
    assert resumed == survey(seeds, cache=False, on_row=rows.append)

    arguments = [f"0..{seeds[-1]}", *options]
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    stored = subprocess.run([*SURVEY, *arguments], capture_output=True, text=True, env=environment, check=True)
    assert json.loads(stored.stdout) == resumed.to_json()
    assert pd.read_csv(path).equals(pd.DataFrame(rows))
    assert "numba" not in stored.stderr
    assert "numpy" not in stored.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("mode", [[], ["--optimal"], ["--rules", "guide,jokers=0"]], ids=str)
def test_ctrl_c_exits_130_and_keeps_the_finished_chunks(mode):
    with after_a_chunk(f"0..{10**15}", *mode) as process:
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=10)
    assert (process.returncode, output, errors.splitlines()[-1]) == (130, "", "Interrupted.")
    assert stats().chunks > 0
