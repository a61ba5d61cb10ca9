"""How the JavaScript solver is called: its options, limits, signals and memory, and machines that cannot run it."""

import gzip
import re

import pytest

import cardcapture
from cardcapture.website.library import SOLVER_FILE, library_files, static_files
from in_node import map_in_node, write_files

MIB = 2**20
#: No search proves this seed's optimum in the time that a test takes.
HARD = 646


def test_a_game_is_played_by_hints_and_reviewed(js_solver):
    [played] = js_solver("followed", [(42, 6)])
    assert cardcapture.verify(played["check"]).valid
    assert cardcapture.deal(played["check"]) == cardcapture.deal(played["table"])
    choices = played["review"]["choices"]
    assert [choice["round"] for choice in choices if choice["phase"] == "capture"] == [1, 2, 3]
    assert all(choice["cost"] < 0.01 for choice in choices)


def test_calls_that_are_made_at_once_do_not_disturb_each_other(js_solver):
    calls = [("solve", HARD, {"nodeLimit": 300_000}), ("hint", 2, {}), ("check", {"seed": 3, "rules": "guide"}, {})] * 2
    assert js_solver("together", [calls]) == [js_solver("asked", calls)]


def test_a_limit_claims_nothing(js_solver):
    calls = [
        ("check", HARD, {"nodeLimit": 5}),
        ("solve", HARD, {"nodeLimit": 50_000}),
        ("solve", HARD, {"timeLimit": 0.05}),
    ]
    unknown, *unproved = js_solver("asked", calls)
    assert (unknown["verdict"], unknown["nodes"], "line" in unknown) == ("unknown", 5, False)
    assert [(result["verdict"], result["optimal"]) for result in unproved] == [("winnable", False)] * 2
    assert unproved[0]["nodes"] == 50_000


def test_progress_is_told_in_certificates(js_solver):
    [told] = js_solver("progress", [(HARD, {"nodeLimit": 100_000})])
    assert told["reports"]
    assert all(cardcapture.verify(report).valid for report in told["reports"])
    assert told["result"]["rounds"] <= told["reports"][0]["rounds"]


def test_a_signal_stops_a_call_and_frees_the_solver(js_solver):
    calls = [
        ("solve", HARD, {"timeLimit": 3600}),
        ("check", 1, {"hidden": True, "samples": 10**7, "timeLimit": 3600}),
        ("generate", None, {"rules": "guide,jokers=0,retreat=no", "fair": True, "perfect": True, "count": 10**6}),
    ]
    assert js_solver("stopped", calls) == [{"endings": ["AbortError"] * 2, "next": "winnable"}] * len(calls)


def test_a_call_that_waits_its_turn_is_stopped_at_once(js_solver):
    assert js_solver("stoppedInLine", [HARD]) == ["not wanted"]


def test_a_signal_in_place_of_the_options_is_refused(js_solver):
    for answer in js_solver("withBareSignal", ["signal", "controller"]):
        assert "a signal goes among the options" in answer["refused"]


def test_memory_is_capped_and_taken_once(js_solver):
    """With so little memory, the transposition table and the beam both reach their limits."""
    small = {"memory": 8 * MIB, "nodeLimit": 1_500_000}
    calls = [("check", 1, {}), ("hint", 1, {}), ("solve", 1, {}), ("solve", HARD, small), ("solve", 1, small)]
    [used] = js_solver("memories", [calls])
    assert used["sizes"] == [64 * MIB, 8 * MIB]
    roomy, _, cramped = used["results"][2:]
    assert (cramped["optimal"], cramped["lower_bound"]) == (True, roomy["lower_bound"])


def test_release_ends_every_call_and_frees_the_memory(js_solver):
    [seen] = js_solver("released", [HARD])
    assert seen["kept"] == [1, 0]
    assert seen["endings"] == ["AbortError", "AbortError", "AbortError", "done", "winnable"]


def test_the_worker_answers_the_same_as_one_script(js_solver):
    [message] = js_solver("fromBundledWorker", [42])
    assert [message["result"]] == js_solver("asked", [("check", 42, {})])


def test_the_known_searches_have_pythons_answers(js_solver):
    [searches] = js_solver("knownSearches", [None])
    results = [cardcapture.solve(known["game"], cache=False) for known in searches]
    assert [(result.optimal, result.rounds, result.retreats) for result in results] == [
        (True, known["rounds"], known["retreats"]) for known in searches
    ]


def test_kernels_that_compute_wrongly_answer_nothing(js_solver):
    for failure in js_solver("withWrongSimd", [1, 2]):
        assert_fit_for_a_player(failure, "arithmetic wrong")


def test_a_full_memory_is_an_error_and_never_a_verdict(js_solver):
    roomy, *answers = js_solver("cramped", [(1, size) for size in (64 * MIB, *range(MIB, 5 * MIB, MIB // 4))])
    failures = [answer for answer in answers if "name" in answer]
    assert 0 < len(failures) < len(answers)
    assert all(each["name"] == "MachineError" and "raise the memory option" in each["message"] for each in failures)
    assert all(
        each in failures or (each["optimal"], each["lower_bound"]) == (True, roomy["lower_bound"]) for each in answers
    )


def assert_fit_for_a_player(failure, cause):
    assert failure["name"] == "MachineError"
    assert cause in failure["message"]
    assert not re.search(r"/|\.js|magic|module", failure["message"])


@pytest.mark.parametrize(
    ("where", "changes", "cause"),
    [
        ("node", {"calls.js": None}, "did not deliver all of its files"),
        ("node", {SOLVER_FILE: None}, "did not deliver all of its files"),
        ("node", {SOLVER_FILE: b"<!doctype html>"}, "did not deliver all of its files"),
        ("node", {SOLVER_FILE: b'export const WASM = "H4sIAAAAAAACA2NI";'}, "is damaged"),
        ("offline", {SOLVER_FILE: None}, "this device is offline"),
        ("page", {}, "own origin"),
    ],
)
def test_a_solver_that_cannot_be_reached_names_the_cause(tmp_path, where, changes, cause):
    library = write_files(tmp_path, {path: content for path, content in (static_files() | changes).items() if content})
    assert_fit_for_a_player(*map_in_node(library, "solver.mjs", "failure", [where]), cause)


@pytest.mark.parametrize(
    ("fault", "cause"), [("no WebAssembly", "SIMD"), ("no SIMD", "SIMD"), ("a strict policy", "wasm-unsafe-eval")]
)
def test_a_machine_that_cannot_search_says_why_and_still_deals(js_solver, fault, cause):
    [seen] = js_solver("onFaultyMachine", [fault])
    assert_fit_for_a_player(seen, cause)
    assert (seen["moves"], seen["mended"]) == ([{"discard": []}], "winnable")


@pytest.mark.parametrize(
    "call",
    [
        ("check", {"seed": 1, "rules": "guide,retreat=no"}, {}),
        ("generate", None, {"rules": "guide,retreat=no", "fair": True}),
    ],
)
def test_the_plain_rules_judge_what_the_kernels_find(js_solver, call):
    [failure] = js_solver("withWrongRules", [call])
    assert failure["name"] == "ContradictionError"
    assert "a line that the rules refuse" in failure["message"]


def test_bad_options_name_their_cause(js_solver):
    refusals = {
        "did you mean 'timeLimit'?": ("check", 1, {"time_limit": 1}),
        "timeLimit must be a number of seconds above 0, not '2'": ("hint", 1, {"timeLimit": "2"}),
        "nodeLimit must be a whole number of at least 1, not 0.5": ("solve", 1, {"nodeLimit": 0.5}),
        "from 8 MiB to 2 GiB, not 64": ("check", 1, {"memory": 64}),
        "signal must be an AbortSignal": ("check", 1, {"signal": {}}),
        "rules is part of the game": ("check", 1, {"rules": "guide"}),
        "is not a set of options": ("check", 1, 5),
        "there is nothing to review": ("review", 1, {}),
        "round 1: 2C cannot be discarded": ("check", {"seed": 1, "line": [{"discard": ["2C"]}]}, {}),
    }
    for cause, answer in zip(refusals, js_solver("asked", list(refusals.values())), strict=True):
        assert cause in answer["refused"]


def test_bad_options_of_generate_name_their_cause(js_solver):
    refusals = {
        "easy, medium or hard, not 'tough'": {"difficulty": "tough"},
        "deals nothing from a seed": {"shuffle": "listed"},
        "comes before the first": {"start": 5, "until": 4},
        "the seeds end at 4294967295, and only 2": {"shuffle": "mulberry32", "start": 2**32 - 2},
    }
    for cause, answer in zip(refusals, js_solver("generated", list(refusals.values())), strict=True):
        assert cause in answer["refused"]


def test_the_whole_library_is_at_most_500_kb():
    assert sum(len(gzip.compress(content)) for content in library_files().values()) <= 500_000
