"""`puzzles`, and the hundred that the page has."""

import json
from collections import Counter
from fractions import Fraction

import pytest

import cardcapture
from brute_force import BruteForce
from cardcapture import Action, Discard
from cardcapture.api.puzzles import finding
from cardcapture.api.puzzles.puzzle import is_puzzle
from cardcapture.formats import card_label, describe_move, move_to_json
from cardcapture.game import MAX_SEED, Rules
from cardcapture.result_types.odds import Choice
from commands import assert_refused, cli
from page_puzzles import SHIPPED, reworded

ON_THE_PAGE = json.loads(SHIPPED.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def found():
    return list(cardcapture.puzzles(4, enemies=2, jobs=2))


def move_of(choice):
    return {key: value for key, value in choice.items() if key in ("discard", "action", "target", "cards")}


def essence(move):
    """Jokers count as alike, and so do captures of the same enemy."""
    cards = [] if move.get("action") == "capture" else move.get("cards", move.get("discard"))
    return move.get("action"), move.get("target"), sorted("X" if card[0] == "X" else card for card in cards)


def assert_is_a_puzzle(puzzle, choices):
    """`choices` are every legal move and its chance, as something other than `puzzles` worked them out."""
    view, solution = cardcapture.deal(puzzle).view(), essence(puzzle["solution"])
    stated = {json.dumps(move_of(choice)): choice["chance"] for choice in puzzle["choices"]}
    assert stated == pytest.approx({json.dumps(move): float(chance) for move, chance in choices}, abs=1e-12)
    best = [chance for move, chance in choices if essence(move) == solution]
    runner_up = max(chance for move, chance in choices if essence(move) != solution)
    assert (puzzle["chance"], puzzle["runner_up"]) == pytest.approx((float(max(best)), float(runner_up)), abs=1e-12)
    assert max(best) >= Fraction(3, 4)
    assert min(best) - runner_up >= Fraction(1, 10)
    assert puzzle["obvious"] == move_to_json(cardcapture.rule_of_thumb(view))
    assert essence(puzzle["obvious"]) != solution
    assert view.enemies_left == len(view.row)


def confirm_by_brute_force(puzzle):
    force = BruteForce(Rules.parse(puzzle["rules"]))
    moves = map(move_to_json, cardcapture.deal(puzzle).moves())
    assert_is_a_puzzle(puzzle, [(move, force.chance_after(puzzle, move)) for move in moves])


def confirm_by_hint(puzzle):
    hint = cardcapture.hint(puzzle).to_json()
    assert hint["exact"]
    assert_is_a_puzzle(puzzle, [(move_of(choice), choice["chance"]) for choice in hint["choices"]])


@pytest.mark.parametrize("rules", ["rulebook,retreat=last-resort", "guide,jokers=1,retreat=no"])
def test_a_brute_force_confirms_new_puzzles(rules):
    for puzzle in cardcapture.puzzles(2, enemies=2, rules=rules):
        confirm_by_brute_force(puzzle.to_json())


@pytest.mark.parametrize("action", [None, "capture", "retreat", "sacrifice"])
def test_a_brute_force_confirms_the_first_of_each_kind_on_the_page(action):
    confirm_by_brute_force(next(puzzle for puzzle in ON_THE_PAGE if puzzle["solution"].get("action") == action))


@pytest.mark.parametrize("enemies", [3, 4])
def test_hint_confirms_larger_puzzles(enemies):
    (puzzle,) = cardcapture.puzzles(1, enemies=enemies, rules="mars,jokers=0")
    assert len(puzzle.view.row) == enemies
    confirm_by_hint(puzzle.to_json())


def test_the_page_has_a_hundred_different_puzzles_that_hint_confirms():
    assert len({cardcapture.deal(puzzle) for puzzle in ON_THE_PAGE}) == 100
    assert min(Counter(puzzle["solution"].get("action") for puzzle in ON_THE_PAGE).values()) >= 10
    assert (len(ON_THE_PAGE[0]["row"]), len(ON_THE_PAGE[-1]["row"])) == (2, 4)
    for puzzle in ON_THE_PAGE:
        confirm_by_hint(puzzle)
        assert reworded(puzzle) == puzzle
        assert "beyond the next hand" not in puzzle["why"]


KING, KING_DEARLY = Action("capture", "KS", ["AS"]), Action("capture", "KS", ["AS", "2S"])
FIRST_JOKER, SECOND_JOKER, OBVIOUS = Discard(["X1"]), Discard(["X2"]), Discard()


@pytest.mark.parametrize(
    ("chances", "expected"),
    [
        ({KING: 0.9, KING_DEARLY: 0.9, OBVIOUS: 0.7}, True),
        ({FIRST_JOKER: 0.8, SECOND_JOKER: 0.8, OBVIOUS: 0.6}, True),
        ({KING: 0.74, OBVIOUS: 0.1}, False),
        ({KING: 0.9, FIRST_JOKER: 0.81, OBVIOUS: 0.1}, False),
        ({KING: 0.9, KING_DEARLY: 0.75, OBVIOUS: 0.7}, False),
        ({OBVIOUS: 1.0, KING: 0.1}, False),
        ({OBVIOUS: 1.0}, False),
    ],
)
def test_what_makes_a_puzzle(chances, expected):
    assert is_puzzle(tuple(Choice(move, chance, True) for move, chance in chances.items()), OBVIOUS) is expected


def test_puzzles_do_not_depend_on_the_count_or_the_jobs(found):
    assert cli("puzzles", "-n2", "--enemies=2", "--json", "-j1").objects == [each.to_json() for each in found[:2]]
    assert next(cardcapture.puzzles(enemies=2, start=1000)) not in found


@pytest.mark.parametrize("form", ["json", "csv"])
def test_commands_read_puzzles_as_games(found, form):
    written = cli("puzzles", "--count", 2, "--enemies", 2, "--format", form).out
    dealt, hints, odds = (cli(name, "-", "--json", stdin=written) for name in ("deal", "hint", "check"))
    assert [cardcapture.deal(game) for game in dealt.objects] == [cardcapture.deal(each) for each in found[:2]]
    chances = pytest.approx([each.chance for each in found[:2]])
    assert [hint["choices"][0]["chance"] for hint in hints.objects] == chances
    assert [result["exact"] for result in odds.objects] == chances
    assert (dealt.err, cardcapture.__version__ in written) == ("", True)


def test_the_sheet_has_diagrams_and_then_answers(found, tmp_path):
    cli("puzzles", "--count", 4, "--enemies", 2, "--output", tmp_path / "sheet.txt")
    sheet = (tmp_path / "sheet.txt").read_text(encoding="utf-8")
    diagrams, answers = (" ".join(part.split()) for part in sheet.split("\nAnswers\n"))
    assert max(map(len, sheet.splitlines())) <= 80
    assert "%" not in diagrams
    for number, puzzle in enumerate(found, 1):
        assert "Row | {} | | {} |".format(*map(card_label, puzzle.view.row)) in diagrams
        assert f"{number}. {describe_move(puzzle.view, puzzle.solution)} (wins " in answers
        assert puzzle.why in answers
    assert_refused(cli("hint", tmp_path / "sheet.txt"), "this sheet is for printing")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--enemies 1", "2, 3 or 4"), ("--enemies 5", "2, 3 or 4"), ("--count 0", "at least 1"), ("--start x", "--start")],
)
def test_a_bad_request_is_refused(arguments, words):
    assert_refused(cli("puzzles", *arguments.split()), words)


def test_no_table_comes_twice_and_a_shortage_keeps_what_was_found(found, tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "_puzzle_of", lambda seed, **_: found[seed % 2])
    run = cli("puzzles", "--count", 5, "--output", tmp_path / "sheet.txt")
    assert (run.status, "found only 2 of 5 puzzles" in run.err) == (2, True)
    assert (tmp_path / "sheet.txt").read_text(encoding="utf-8").count("(wins ") == 2
    assert "the seeds end" in cli("puzzles", "--start", MAX_SEED).err
