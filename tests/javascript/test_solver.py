"""The JavaScript solver gives the commands' JSON. Only node counts and the choice among equal lines may differ."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

import cardcapture
from cardcapture.api.advice.reasons import more_games
from cardcapture.api.inputs import as_record
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, describe_move, game_to_json, line_to_json
from cardcapture.game import ALL_RULES, Shuffle, game_at
from known import CASES, cases
from strategies import dealt_game, random_line

SHUFFLES = [
    *[Shuffle()] * 3,
    Shuffle("turn-over", captured="first"),
    Shuffle("listed", top="last"),
    Shuffle("mulberry32"),
    Shuffle("mulberry32", ace="low", reseed=0x9E3779B9),
]
PYTHON_NAMES = {"nodeLimit": "node_limit"}
#: How many times the usual number of random games.
EFFORTS = [1, pytest.param(10, marks=pytest.mark.slow)]


def in_python(call, game, options):
    named = {PYTHON_NAMES.get(name, name): value for name, value in options.items()}
    named |= {"jobs": 1, "cache": False} if call in ("check", "solve") else {}
    named |= {"line": True} if call == "check" else {}
    try:
        return json.loads(json.dumps(getattr(cardcapture, call)(game, **named).to_json()))
    except InputError as error:
        return {"refused": str(error)}


def assert_same(js_solver, call, games, **options):
    """Returns JavaScript's answers."""
    answers = js_solver("asked", [(call, game, options) for game in games])
    for game, theirs in zip(games, answers, strict=True):
        assert_alike(theirs, in_python(call, game, options), game)
    return answers


def assert_alike(theirs, ours, game):
    assert list(theirs) == list(ours), game
    free = {"nodes"}
    if ours.get("verdict") == "winnable" and "rounds" in ours:
        assert cardcapture.verify(theirs).valid, game
        if not ours["optimal"]:
            free |= {"rounds", "retreats", "sacrifices", "optimal", "lower_bound"}
        free |= set() if ours.get("fair") else {"line"}
    if ours.get("rescue") and theirs["rescue"] != ours["rescue"]:
        assert cardcapture.verify(game | {"line": theirs["rescue"]}).valid, game
        free |= {"rescue"} | ({"turning_point"} if "better" in differences(theirs, ours, "turning_point") else set())
    assert {key: theirs[key] for key in ours.keys() - free} == {key: ours[key] for key in ours.keys() - free}, game


def differences(theirs, ours, key):
    return {name for name, value in (ours[key] or {}).items() if theirs[key][name] != value}


def random_game(chooser, rounds, *, hidden=False):
    """A game object with a line of random play, which may stop at a capture phase. Some start in mid-game."""
    start = dealt_game(chooser.randrange(2**53), chooser.choice(ALL_RULES), chooser.choice(SHUFFLES))
    if chooser.random() < 0.3 and not (later := random_line(start, chooser, 3)[1]).outcome:
        start = later
    line, _ = random_line(start, chooser, chooser.randint(*rounds), recorded=hidden)
    if line and chooser.random() < 0.5:
        line = (*line[:-1], replace(line[-1], action=None, dealt=None))
    record = GameRecord(game_at(start.view()) if hidden else start, name=chooser.choice([None, "Mön"]))
    return record.keys() | {"line": line_to_json(line, record.start)}


def random_games(count, rounds, *, hidden=False):
    chooser = random.Random(count)
    return [random_game(chooser, rounds, hidden=hidden) for _ in range(count)]


def late_games(count):
    """Wins that stop a few rounds short, and then go on at random, which loses some."""
    chooser, games = random.Random(count), []
    for seed in range(count):
        result = cardcapture.check(seed, rules=chooser.choice(["mars", "guide", "rulebook,jokers=1"]), cache=False)
        before = result.line[: -chooser.randint(2, 6)]
        table = GameRecord(result.game, before).current()
        games.append(game_to_json(table) | {"line": line_to_json(random_line(table, chooser, seed % 4)[0])})
    return games


def faults(*names):
    records = [as_record(CASES / "faults" / name) for name in names]
    return [record.keys() | {"line": line_to_json(record.line, record.start)} for record in records]


def test_known_optima_and_verdicts(js_solver):
    known = [case for name in ("optimal", "positions", "packs", "shuffles") for case in cases(name)]
    quick = [case for case in known if case.get("nodes", 10**9) < 20_000 and "verdict" in case]
    assert len(quick) > 150
    for case, result in zip(quick, js_solver("asked", [("solve", case["game"], {}) for case in quick]), strict=True):
        stated = {key: case[key] for key in ("verdict", "rounds", "retreats") if key in case}
        assert {key: result[key] for key in stated} == stated, case
        assert result["verdict"] == "unwinnable" or (result["optimal"] and cardcapture.verify(result).valid)


@pytest.mark.parametrize("effort", EFFORTS)
def test_checks_with_causes_tries_and_grades(js_solver, effort):
    known = [case for name in ("positions", "shuffles") for case in cases(name)]
    lost = [case["game"] for case in known if case.get("verdict") == "unwinnable"]
    games = [*random_games(60 * effort, (0, 14)), *lost[:: max(4 // effort, 1)]]
    # A game near the limit might be decided by one language only.
    games = [game for game in games if cardcapture.check(game, node_limit=50_000, jobs=1).verdict != "unknown"]
    answers = assert_same(js_solver, "check", games, nodeLimit=2_000_000, grade=True)
    assert {answer["cause"]["kind"] for answer in answers if "cause" in answer} >= {"suit", "search"}
    assert any("best_try" in answer for answer in answers)


@pytest.mark.parametrize("effort", EFFORTS)
def test_optimal_lines_after_play(js_solver, effort):
    answers = assert_same(js_solver, "solve", [*late_games(10 * effort), *random_games(2, (1, 2), hidden=True)])
    assert all(answer["optimal"] or "cause" in answer for answer in answers[:-2])
    assert "hidden" in answers[-1]["refused"]


def test_known_exact_chances(js_solver):
    known = cases("hidden")
    answers = assert_same(js_solver, "check", [case["game"] for case in known], samples=3)
    assert [answer["exact"] for answer in answers] == pytest.approx([case["exact"] for case in known], abs=1e-9)


@pytest.mark.parametrize("effort", EFFORTS)
def test_odds_of_hidden_games(js_solver, effort):
    options = {"samples": 4, "nodeLimit": 200_000}
    games = [*random_games(8 * effort, (0, 10), hidden=True), *faults("doomed-suit.txt", "dead-end.txt")]
    answers = assert_same(js_solver, "check", games, **options)
    assert {answer["verdict"] for answer in answers} >= {"chance", "unwinnable"}
    assert_same(js_solver, "check", [{"seed": 3, "shuffle": "mulberry32"}], hidden=True, **options)


@pytest.mark.parametrize("effort", EFFORTS)
def test_hints_to_the_last_digit(js_solver, effort):
    games = [*random_games(50 * effort, (0, 12)), *random_games(20 * effort, (0, 30), hidden=True), *late_games(20)]
    games += [case["game"] for case in cases("thin-endgames")[:20]]
    answers = assert_same(js_solver, "hint", [*games, *faults("tie-joker.txt", "tie-king.txt")], nodeLimit=8_000)
    assert sum(bool(answer["why"]) for answer in answers) > 10
    assert len({choice["reason"] for answer in answers for choice in answer["choices"]}) > 5


@pytest.mark.parametrize("effort", EFFORTS)
def test_hints_that_peek(js_solver, effort):
    games = [*late_games(12 * effort), *random_games(1, (1, 2), hidden=True)]
    answers = assert_same(js_solver, "hint", games, peek=True, nodeLimit=100_000)
    assert {choice["winnable"] for answer in answers[:-1] for choice in answer["choices"]} == {True, False}
    assert "nothing to peek at" in answers[-1]["refused"]


@pytest.mark.parametrize("effort", EFFORTS)
def test_reviews(js_solver, effort):
    games = [*random_games(3 * effort, (25, 40)), *random_games(2 * effort, (3, 40), hidden=True), *late_games(12)]
    games += faults("review-exact.txt", "lost-a-face.txt", "dead-end.txt", "doomed-suit.txt")
    games = [game for game in games if is_quickly_decided(game)]
    answers = assert_same(js_solver, "review", games, nodeLimit=200_000)
    assert {answer["turning_point"]["foresight"] for answer in answers if answer.get("turning_point")} == {True, False}


def is_quickly_decided(game):
    with suppress(InputError):
        answer = cardcapture.review(game, node_limit=20_000)
        return answer.last_winnable_proved or not answer.record.start.is_determined
    return True


def test_a_lead_is_rounded_alike(js_solver):
    leads = [0.0025, 0.104, 1 / 8, 3 / 8, 5 / 8]
    assert js_solver("leadInWords", leads) == list(map(more_games, leads))


def test_moves_in_words(js_solver):
    games = random_games(60, (0, 6))
    for game, theirs in zip(map(cardcapture.deal, games), js_solver("described", games), strict=True):
        hand = game.hand_order if game.shuffle.keeps_order else ()
        assert theirs == [describe_move(game.view(), move, hand=hand) for move in game.moves()]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"count": 3, "start": 2**53 - 20, "rules": "guide,jokers=1", "fair": True, "difficulty": "hard"},
        {"count": 3, "shuffle": "turn-over", "difficulty": "easy"},
        {"count": 2, "shuffle": "mulberry32,top=last", "fair": True, "grade": True},
        {"start": 5, "until": 30, "perfect": True},
        {"count": 12, "rules": "mars,jokers=0"},
    ],
)
def test_generated_deals(js_solver, options):
    [theirs] = js_solver("generated", [options])
    ours = [json.loads(json.dumps(result.to_json())) for result in cardcapture.generate(**options, jobs=1)]
    assert [result["seed"] for result in theirs] == [result["seed"] for result in ours] != []
    for their_result, our_result in zip(theirs, ours, strict=True):
        assert_alike(their_result, our_result, options)
