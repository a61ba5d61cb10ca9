"""`check` and `solve`: their JSON, statuses, ranges and store."""

import json

import pytest

import cardcapture
from cardcapture.result_types.verdicts import Finding, SearchInterrupted, Verdict
from commands import cli
from known import CASES, cases

pytestmark = pytest.mark.usefixtures("certificate")


def write(folder, game, name="game.json"):
    (folder / name).write_text(json.dumps(game))
    return folder / name


def forbid_search(monkeypatch):
    for name in ("find_win", "find_optimal", "prepare"):
        monkeypatch.setattr(f"cardcapture.search.{name}", lambda *_, **__: pytest.fail("it searched"))


def test_solve_gives_the_known_optimum():
    known = cases("optimal")[1]
    run = cli("solve", known["game"]["seed"], "--json")
    result = run.object
    assert (run.status, run.err) == (0, "")
    assert result.items() >= {**known["game"], "format": 1, "verdict": "winnable", "played": 0, "optimal": True}.items()
    assert result["lower_bound"] == {"rounds": result["rounds"], "retreats": result["retreats"]}
    assert (result["rounds"], result["retreats"], result["sacrifices"]) == (known["rounds"], known["retreats"], 0)
    assert len(result["line"]) == result["rounds"]


def test_check_writes_the_line_only_when_asked():
    assert "line" not in cli("check", 7, "--json").object
    assert cardcapture.verify(cli("check", 7, "--json", "--line").object).valid


def test_ranges_seeds_and_lists_are_answered_in_order():
    listed = [int(seed) for seed in (CASES / "typed/seeds-clean.txt").read_text().split()]
    run = cli(
        "check", "9", "3..5", "1-2", "--from", CASES / "typed/seeds-spreadsheet.csv", "--json", "--rules", "guide"
    )
    assert [result["seed"] for result in run.objects] == [9, 3, 4, 5, 1, 2, *listed]
    assert {result["rules"] for result in run.objects} == {"guide"}


def test_two_threads_give_what_one_gives():
    one, two = (cli("check", "1..800", "--json", "--line", "--no-cache", "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert len(one.objects) == 800


def test_statuses_outrank_each_other(tmp_path, doomed):
    lost, limit = write(tmp_path, doomed), ("--node-limit", 5000, "--no-cache")
    undecided = write(tmp_path, cases("unwinnable")[0]["game"], "hard.json")
    assert cli("check", 1, "--no-cache").status == 0
    assert cli("check", undecided, 1, *limit).status == 3
    assert cli("check", undecided, lost, 1, *limit).status == 1
    run = cli("check", undecided, "missing.txt", lost, "--json", *limit)
    assert run.status == 2
    assert [result["verdict"] for result in run.objects] == ["unknown", "unwinnable"]


def test_a_stopped_search_is_unknown_and_does_not_end_a_later_one():
    run = cli("solve", 3, "--node-limit", 1)
    assert run.status == 3
    assert "Unknown" in run.out
    assert "Unwinnable" not in run.out
    assert cli("check", 3).status == 0


def test_an_unproved_line_is_called_so_and_is_later_improved():
    run = cli("solve", 3, "--node-limit", 2000, "--jobs", 1)
    assert run.status == 0
    assert "Not proved optimal" in run.prose
    assert cli("solve", 3, "--node-limit", 10**9, "--json").object["optimal"]


@pytest.mark.parametrize("half_round", [False, True])
def test_counts_and_bounds_cover_the_rounds_already_played(certificate, half_round):
    played = certificate["line"][:30] + [{"discard": certificate["line"][30]["discard"]}] * half_round
    result = cli("solve", "-", "--json", stdin={"seed": 1, "line": played}).object
    assert (result["played"], result["optimal"]) == (30, True)
    assert result["line"][:30] == played[:30]
    assert result["line"][30]["discard"] == played[-1]["discard"] or not half_round
    assert all(result[key] == certificate[key] for key in ("rounds", "retreats", "lower_bound"))
    assert cardcapture.verify(result).valid


@pytest.mark.parametrize("question", [("solve",), ("check",), ("check", "--node-limit", 1), ("check", "--line")])
@pytest.mark.parametrize("rounds", [0, 12])
def test_a_result_read_back_is_the_game_that_was_asked(certificate, question, rounds):
    game = {"seed": 1, "line": certificate["line"][:rounds]}
    result = cli(*question, "-", "--json", stdin=game).out
    assert cli("deal", "-", "--json", stdin=result) == cli("deal", "-", "--json", stdin=game)


def test_finished_games_are_answered(certificate, monkeypatch):
    forbid_search(monkeypatch)
    won = cli("solve", "-", "--json", stdin={"seed": 1, "line": certificate["line"]}).object
    assert (won["verdict"], won["optimal"], won["played"]) == ("winnable", True, 40)
    for command in ("check", "solve"):
        lost = cli(command, "-", stdin="row: 5C\nhand: 2C\ndraw:\nenemy:\nlost: rest")
        assert lost.status == 1
        assert "losing a face loses the game" in lost.prose


def test_a_repeated_question_is_not_searched(tmp_path, doomed, monkeypatch):
    questions = [("solve", 1, "--json"), ("check", "1..3", "--json"), ("solve", write(tmp_path, doomed), "--json")]
    first = [cli(*question) for question in questions]
    forbid_search(monkeypatch)
    assert [cli(*question) for question in questions] == first


def test_no_cache_leaves_no_store(store_folder):
    assert cli("check", 1, "--no-cache").status == 0
    assert not store_folder.exists()


def test_cache_command(store_folder):
    assert cli("cache", "path").out.startswith(str(store_folder))
    cli("solve", "1..3")
    assert cli("cache", "stats", "--json").object["results"] == 3
    assert "Results        3" in cli("cache", "stats").out
    assert cli("cache", "clear").status == 0
    assert cli("cache", "stats", "--json").object["results"] == 0


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_line_that_does_not_replay_is_neither_shown_nor_stored(monkeypatch, interrupted):
    wrong = Finding(Verdict.WINNABLE, cardcapture.check(2, cache=False).line)

    def find_win(*_, **__):
        if interrupted:
            raise SearchInterrupted(wrong)
        return wrong

    monkeypatch.setattr("cardcapture.search.find_win", find_win)
    for run in (cli("check", 5), cli("generate", "--start", 5, "--until", 5, "--node-limit", 1, "--jobs", 1)):
        assert (run.status in (4, 130), run.out) == (True, "")
    assert cli("cache", "stats", "--json").object["results"] == 0
