"""`hint`, in the library and at the command line."""

import os
import re
import subprocess
import sys
from functools import cache
from itertools import pairwise

import pytest

import cardcapture
from cardcapture.api.advice.causes import lost_suits
from cardcapture.api.advice.words import labels
from cardcapture.game import Action, Discard, Phase, in_order, new_game
from cardcapture.game.rule_of_thumb import RULE_TEXTS
from commands import assert_refused, cli
from known import CASES, cases
from samples import BLUNDER

FAULTS = CASES / "faults"
FEW_NODES = ("--node-limit", 20_000)


def reasons(game):
    return {str(choice.move): choice.reason for choice in cardcapture.hint(game, node_limit=1).choices}


def test_an_empty_hand_is_passed_over_only_where_a_seed_fixes_the_draw():
    assert cardcapture.hint(42, node_limit=1).view == new_game(42).play(Discard()).view()
    hidden = cardcapture.hint(new_game(42).view(), node_limit=1)
    assert (hidden.phase, hidden.best) == (Phase.DISCARD, Discard())


def test_the_command_gives_the_json_of_the_library():
    table = CASES / "typed" / "table-clean.txt"
    result = cli("hint", table, "--json", "--no-cache", "--jobs", 1, *FEW_NODES)
    assert (result.status, result.object) == (0, cardcapture.hint(table, node_limit=FEW_NODES[1]).to_json())
    first = result.object["choices"][0]
    assert first.keys() == {
        "action",
        "target",
        "cards",
        "chance",
        "exact",
        "reason",
        "cost",
        "standing",
    }


def test_the_text_labels_each_chance_and_shows_no_hidden_order():
    estimated, exact = cli("hint", 42, *FEW_NODES).out, cli("hint", "-", stdin=cases("hidden")[10]["game"]).out
    assert "estimated" in estimated
    assert "top first" not in estimated
    assert len(set(filter(None, estimated.splitlines()))) == len(list(filter(None, estimated.splitlines())))
    assert "(wins 47.6%, exact)" in exact


def test_the_example_in_the_docs():
    page = (CASES.parents[1] / "docs" / "advice.md").read_text(encoding="utf-8")
    table, hint = re.findall(r"```.*?\n(.*?)```", page, re.DOTALL)
    assert hint in cli("hint", "-", stdin=table).out


def test_cards_are_listed_in_the_order_of_the_hand():
    hand = cardcapture.deal(7, shuffle="turn-over").play(Discard()).hand_order
    hint = cardcapture.hint(7, shuffle="turn-over", node_limit=1).to_json()
    assert (hint["shuffle"], hint["hand"]) == ("turn-over", list(hand))
    assert hand != in_order(hand)
    assert all(each["cards"] == [card for card in hand if card in each["cards"]] for each in hint["choices"])
    text = cli("hint", 7, "--shuffle", "turn-over", "--node-limit", 1).prose
    assert f"Hand {labels(hand)}" in text
    assert (text.count("order unknown"), text.count("unseen cards")) == (1, 1)


@pytest.mark.parametrize(("name", "target"), [("tie-joker", "5S"), ("tie-king", "KC")])
def test_among_ties_the_natural_move_comes_first(name, target):
    hint = cardcapture.hint(FAULTS / f"{name}.txt")
    assert (hint.best.kind, hint.best.target, hint.obvious, hint.why) == ("capture", target, hint.best, None)


def test_among_equal_exact_chances_the_obvious_move_comes_first():
    for case in cases("hidden"):
        hint = cardcapture.hint(case["game"])
        assert (hint.exact, hint.choices[0].chance) == (True, pytest.approx(case["exact"], abs=1e-9))
        assert all(before.chance >= after.chance for before, after in pairwise(hint.choices))
        assert (hint.why is None) == (hint.best == hint.obvious)
        assert hint.best == hint.obvious or case["exact"] > 0


def test_following_the_first_hint_wins_and_is_explained():
    game, surprises = cardcapture.deal(11), 0
    while not game.outcome:
        hint = cardcapture.hint(game.view(), node_limit=2000)
        assert all(before.chance >= after.chance for before, after in pairwise(hint.choices))
        assert hint.obvious == cardcapture.rule_of_thumb(game.view())
        assert (hint.why is None) == (hint.best == hint.obvious)
        game, surprises = game.play(hint.best), surprises + bool(hint.why)
    assert (game.outcome, surprises > 0) == ("won", True)


def test_the_text_shows_five_choices_or_all_with_how_each_stands():
    rows = r"(?m)^(first|as good|a little worse|risky|losing)  "
    short, whole = (cli("hint", FAULTS / "tie-king.txt", *flag).out for flag in ((), ("--all",)))
    standings = re.findall(rows, whole)
    assert (re.findall(rows, short), len(standings) > 20) == (standings[:5], True)
    assert f"and {len(standings) - 5} more ({standings[5:].count('as good')} as good" in short
    assert short.count(">99%") == 1
    assert all(re.fullmatch(r"[<>]?\d\d?", chance) for chance in re.findall(r"(\S+)%,? +estimated", whole))


def test_a_peek_claims_nothing_at_a_limit_and_needs_a_determined_game():
    assert {each.winnable for each in cardcapture.hint(42, peek=True, time_limit=1e-9).choices} == {None}
    lost = cli("hint", 4, "--rules", "guide,jokers=0", "--peek")
    assert (lost.status, "No choice can win" in lost.out) == (0, True)
    assert_refused(cli("hint", FAULTS / "tie-king.txt", "--peek"), "hidden", "seed")


def test_a_hopeless_table_is_explained_without_suit_signs():
    run = subprocess.run(
        [sys.executable, "-m", "cardcapture", "hint", FAULTS / "doomed-suit.txt"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "No choice can win. You have no capture" in run.stdout
    assert "JC QC KC AC out of reach" in run.stdout


def test_a_choice_that_is_proved_to_win_or_lose_says_so():
    found = reasons({"row": "9D 8D KS 7D", "hand": "2C 2H 2S X1", "lost": "3C 4C 3H 4H", "enemy_count": 36})
    assert found["retreat 7D with 2C"] == "loses for certain, since it gives up your last club"
    assert found["retreat 7D with 2S"] is None
    assert found["sacrifice 9D with 2S X1"] == "loses for certain, since it puts J♣ Q♣ K♣ A♣ out of reach"
    assert [choice.reason for choice in cardcapture.hint(BLUNDER | {"line": []}).choices] == [
        "wins for certain, with best play",
        "loses for certain, whatever turns up",
    ]


@pytest.mark.parametrize("name", ["sure-capture", "noise-as-reason"])
def test_a_gain_too_small_to_matter_leaves_the_obvious_move_first(name):
    hint = cardcapture.hint(FAULTS / f"{name}.txt")
    assert (hint.best, hint.obvious, hint.why) == (Discard(), Discard(), None)
    assert hint.to_json()["rule"] == {"number": 2, "text": RULE_TEXTS[1]}
    assert f"Rule 2: {RULE_TEXTS[1]}" in " ".join(str(hint).split())


@cache
def hints_of_a_game():
    game, hints = cardcapture.deal(15, rules="mars,jokers=0"), []
    while not game.outcome:
        hints.append(cardcapture.hint(game.view(), node_limit=2000))
        game = game.play(hints[-1].best)
    return hints


def test_the_obvious_move_is_left_only_for_a_real_gain():
    gains = set()
    for hint in hints_of_a_game():
        first, obvious = hint.choices[0], next(each for each in hint.choices if each.move == hint.obvious)
        assert (hint.rule is None) == (len(hint.choices) == 1)
        if hint.why and not first.exact:
            gains.add(obvious.cost >= 0.001)
            assert (obvious.cost < 0.001) == ("should finish sooner" in hint.why)
            assert obvious.cost >= 0.001 or first.move.kind == "capture" or obvious.move.kind != "capture"
    assert gains == {False, True}
    assert sum(bool(hint.why) for hint in hints_of_a_game()) < len(hints_of_a_game()) / 4


def test_each_choice_stands_by_its_cost():
    seen = set()
    for hint in hints_of_a_game():
        for each in hint.to_json()["choices"]:
            assert each["cost"] == hint.choices[0].chance - each["chance"]
            by_cost = "good" if each["cost"] < 0.001 else "weaker" if each["cost"] < 0.01 else "risky"
            assert each["standing"] == (by_cost if each["chance"] else "loses")
            seen.add(each["standing"])
    assert len(seen) == 4


def test_a_thin_suit_lists_just_the_cards_that_it_cannot_spare():
    last_joker = {"row": "9D 8D KS 7D", "hand": "3C 2H 2S X1", "lost": "2C 4C X2", "enemy_count": 36}
    hints = [*hints_of_a_game()[::2], cardcapture.hint(last_joker, node_limit=1)]
    for hint in hints:
        view, needed = hint.view, {}
        for card in in_order(view.hand + view.draw + view.discard):
            for lost in () if card.is_face else lost_suits(view, Action("sacrifice", view.row[0], (card,))):
                needed.setdefault(lost.suit, []).append(card)
        assert {each["suit"]: each["cards"] for each in hint.to_json()["thin_suits"]} == needed
    assert sum(bool(hint.thin_suits) for hint in hints) > 2
    assert "Take care     Your clubs are thin: lose 3♣ or a joker, and you can never capture A♣." in str(hints[-1])


THIN_CLUBS = {"rules": "mars,jokers=0", "row": "9D 8D KS 7D", "hand": "2C 2H 2S 4D", "lost": "3C 3H", "enemy_count": 36}
TWO_JOKERS = {"row": "9D 8D 6D KS", "hand": "4D 2S X1 X2", "lost": "", "enemy_count": 36}


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (THIN_CLUBS, "retreat: lose 2♠ and 7♦", "That is the first choice."),
        (THIN_CLUBS, "retreat 7D with 2C", "loses for certain, since it puts J♣ Q♣ K♣ A♣ out of reach."),
        (THIN_CLUBS, Action("sacrifice", "KS", "2S 4D"), "more games in 100 than the first choice. The first choice "),
        (TWO_JOKERS, "4D + joker = 8 takes 8D", "Your move is as good"),
        (TWO_JOKERS, {"action": "retreat", "target": "KS", "cards": ["2S"]}, "since it throws away K♠."),
        (FAULTS / "sure-capture.txt", "discard joker", "Your move is as good"),
        (FAULTS / "doomed-suit.txt", "retreat KC with 4C", "none can win"),
    ],
)
def test_why_not_my_move(game, move, words):
    plain, asked = (cardcapture.hint(game, move=each, node_limit=1).to_json() for each in (None, move))
    assert words in asked.pop("why_not")
    assert asked.pop("move")
    assert asked == plain


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("discard 2C", "an action is due"),
        ("4D takes 7D", "needs 7"),
        ("retreat KS with 2C", "position 1"),
        ("", "move"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(move, words):
    assert_refused(cli("hint", "-", "--move", move, stdin=THIN_CLUBS), words)


def test_a_hint_prints_as_the_command_does():
    hint = cardcapture.hint(FAULTS / "tie-king.txt", move="sacrifice 2S 8C to bury JH")
    assert f"{hint}\n" == cli("hint", FAULTS / "tie-king.txt", "--move", hint.move).out
    assert re.fullmatch(r"<Hint: capture KC with .{,50}>", repr(hint))


def test_a_bad_game_is_an_error_in_its_own_place():
    run = cli("hint", FAULTS / "bad-game-in-the-middle.jsonl", "--json", "--node-limit", 1)
    assert (run.status, len(run.out.splitlines()), run.err.count("Error")) == (2, 2, 1)
