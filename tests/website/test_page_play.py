"""Play, in a real browser: moves, advice, rules and the layout."""

import re

import pytest

import cardcapture
from cardcapture.game import Discard
from cardcapture.game.rules import OPTIONS
from commands import cli

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")
after, expect, link_to = browsing.after, browsing.expect, browsing.link_to

DRAWN = "#play?seed=1&rules=mars&line=discard+nothing"
#: 2C and 3C can capture 5C, or be sacrificed to bury it.
TWO_WAYS = "#play?row=9S+8S+7S+5C&hand=2C+3C+2H+2D&enemy_count=36&seed=1"


@pytest.mark.parametrize("skipped", [35, pytest.param(0, marks=pytest.mark.slow)])
def test_a_game_is_won_by_clicks(desktop, win, skipped, tmp_path):
    desktop.open("#play?seed=1")
    for round_ in win[:2]:
        desktop.play(round_)
    desktop.reload().assert_shows(after(win[:2]))
    desktop.open(link_to({"seed": 1, "line": win[: 2 + skipped]}))
    for round_ in win[2 + skipped :]:
        desktop.play(round_)
    desktop.says(desktop.prompt, "You won!")
    expect(desktop.advice.locator(".chart polyline")).to_be_visible(timeout=browsing.SEARCH)
    assert cli("verify", desktop.save(tmp_path / "won.txt")).status == 0


def test_a_refusal_a_hint_and_a_verdict_are_in_view_with_the_table_on_a_phone(phone):
    drawn = cardcapture.deal(1).play(Discard())
    phone.open(DRAWN).pick(drawn.view().hand[0], drawn.view().row[0])
    for label, words in (
        ("Retreat", "a retreat must take position 1"),
        (r"Can this still be won\?", r"Yes\. There is a win"),
        ("Hint", r"Hint: .*\(>?\d+% to win"),
    ):
        phone.press(label)
        phone.says(phone.notice, words)
        phone.assert_in_view(".row", ".hand", "#controls", "#notice > span")
        phone.assert_shows(drawn)

    best = cardcapture.hint(drawn).best
    assert phone.cards(".picked") == (best.target, *best.cards)
    phone.press(best.kind.capitalize())
    phone.assert_shows(drawn.play(best))
    expect(phone.notice).to_be_empty()
    phone.press("Undo")
    phone.assert_shows(drawn)
    phone.press("Redo")
    phone.assert_shows(drawn.play(best))


def test_a_hint_shows_the_obvious_move_beside_the_first_and_how_each_other_stands(phone):
    piles = {"row": "AH QD", "hand": "8C QH", "draw": "JC QC KD KH QS", "discard": "KC AC JD AD JH JS KS AS"}
    game = piles | {"enemy": "", "lost": "rest"}
    hint = cardcapture.hint(game).to_json()
    phone.open(link_to(game, "mirror")).press("Hint")
    phone.says(phone.advice, re.escape(hint["why"]))
    first, second, *_ = phone.advice.locator(".choice").all()
    phone.says(first, r"^discard 8♣Chance of a capture this round: 90.0%\.90.0%exact")
    phone.says(second, r"^discard nothingThe obvious move\..*(riskycosts \d+ points|losing)$")

    phone.tap(".choice", "^discard nothing")
    phone.says(phone.notice, re.escape(cardcapture.hint(game, move="discard nothing").to_json()["why_not"]))
    phone.assert_in_view(".row", ".hand", "#notice > span")
    assert phone.cards(".picked") == ()


def test_the_obvious_move_is_listed_second_however_badly_it_ranks(desktop):
    game = {"seed": 1, "rules": "mars,jokers=0", "line": [{"discard": []}]}
    hint = cardcapture.hint(game).to_json()
    assert not any(hint["obvious"].items() <= choice.items() for choice in hint["choices"][:5])
    desktop.open(link_to(game)).press("Hint")
    desktop.says(desktop.advice.locator(".choice").nth(1), "The obvious move")


def test_a_hint_names_its_rule_marks_a_thin_suit_and_judges_the_move_picked(desktop):
    game = {"row": "9S 8S 7S 5H", "hand": "2H 3H 4C 2D", "lost": "2C 3C", "enemy_count": 36}
    retreat = "retreat 5H with 4C"
    hint = cardcapture.hint(game, move=retreat).to_json()
    desktop.open(link_to(game, "mirror")).pick("4C", "5H")
    desktop.press("Hint")
    desktop.says(desktop.notice, f"^Hint: .* takes 5♥.*lose 4♣ and 5♥.*{re.escape(hint['why_not'])}")
    desktop.says(desktop.advice, f"rule {hint['rule']['number']} .*{re.escape(hint['rule']['text'])}")
    (clubs,) = hint["thin_suits"]
    desktop.says(desktop.advice, re.escape(clubs["text"]))
    assert (desktop.cards(".thin"), desktop.cards(".picked")) == (("4C",), ("5H", "2H", "3H"))
    assert sum("%" in text for text in desktop.advice.locator(".chance").all_text_contents()) == 1
    desktop.says(desktop.advice.locator("summary"), r"^\d+ more: .*\d+ losing$")


def test_a_hint_marks_one_action_and_a_late_one_leaves_the_players_picks(desktop):
    desktop.open(TWO_WAYS).pick("2C", "3C", "5C")
    assert desktop.cards("#controls .primary") == ("Capture", "Sacrifice")

    names = ["[data-name=Hint]", "[data-card='2H']"]
    desktop.page.evaluate("names => names.forEach(name => document.querySelector(name).click())", names)
    desktop.says(desktop.advice, "estimated|exact")
    assert set(desktop.cards(".picked")) == {"2C", "3C", "5C", "2H"}

    desktop.tap(".choice", "takes 5♣")
    assert set(desktop.cards(".picked")) == {"2C", "3C", "5C"}
    assert desktop.cards("#controls .primary") == ("Capture",)


@pytest.mark.parametrize(("action", "count"), [("Retreat", 1), ("Sacrifice", 2)])
def test_a_second_press_makes_no_move(desktop, action, count):
    desktop.has_real_input = True
    desktop.open("#play?seed=1")
    places = desktop.boxes("#controls button")
    desktop.tap_at(desktop.press("Draw"))
    assert desktop.link.endswith("/play?seed=1&moves=AA")
    assert desktop.boxes("#controls button") == places

    desktop.pick(*desktop.cards(".hand .card")[:count], desktop.cards(".row .card")[-1])
    spot = desktop.press(action)
    moved = desktop.link
    assert action.lower() in desktop.log.inner_text()
    desktop.tap_at(spot)
    desktop.key("Enter", "Space", "t", "s")
    assert desktop.link == moved
    assert desktop.boxes("#controls button") == places


def test_the_discard_pile_shows_the_last_card_put_on_it(desktop):
    desktop.open(f"{TWO_WAYS}&line=capture+5C+with+2C+3C")
    assert desktop.page.get_attribute(".pile.discard", "data-top") == "5C"
    desktop.draw(["2H"])
    assert desktop.page.get_attribute(".pile.discard", "data-top") == "2H"


def test_a_pile_is_listed_without_its_order(desktop):
    desktop.open("#play?seed=1").tap(".pile.enemy")
    clubs = desktop.page.locator("#sheet .suit-line").first.locator(".small-card").all_inner_texts()
    assert clubs == ["5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def test_deal_gives_a_new_game_the_keys_work_and_the_old_game_is_offered_back(desktop):
    first = desktop.open(DRAWN).link
    desktop.press("New game")
    desktop.page.fill("#seed", "2x")
    desktop.key("Enter")
    desktop.says(desktop.page.locator("#deal-status"), "2x")
    assert desktop.link == first

    desktop.page.fill("#seed", "2")
    desktop.key("Enter")
    desktop.says(desktop.caption, "Seed 2 ")
    desktop.settle().key("Enter")
    expect(desktop.page.locator("#new-game")).to_be_hidden()
    desktop.key("d")
    desktop.assert_shows(cardcapture.deal(2).play(Discard()))

    desktop.press("New game")
    desktop.press("Deal")
    desktop.says(desktop.notice, "Kept for you: Seed 2, round 1")
    assert desktop.cards(".hand .card") == ()
    desktop.press("Resume")
    desktop.assert_shows(cardcapture.deal(2).play(Discard()))
    desktop.press("Your games")
    desktop.tap("#sheet button", "^Seed 1,")
    assert desktop.link == first


def test_a_fresh_fair_deal_shows_its_grade(desktop):
    desktop.open("#play?seed=1000001").press("New game")
    desktop.page.select_option("#difficulty", "easy")
    desktop.press("Find one")
    desktop.says(desktop.caption, r"\(fair, easy\)")
    desktop.press("Real pack")
    desktop.press("Play")
    desktop.says(desktop.caption, r"\(fair, easy\)")
    seed = int(desktop.link.partition("seed=")[2])
    desktop.assert_shows(cardcapture.deal(seed))


def test_each_rule_has_a_control_and_a_sentence_and_they_follow_the_table(desktop):
    desktop.open("#play?seed=3&rules=guide,jokers=0").tap("#caption")
    shown = {option: desktop.page.input_value(f"#rule-{option}") for option in OPTIONS}
    assert shown == cardcapture.Rules.parse("guide,jokers=0").options()

    meanings = set()
    for option, values in OPTIONS.items():
        for value in values:
            if value != desktop.page.input_value(f"#rule-{option}"):
                desktop.choose_rule(option, value)
                expect(desktop.page.locator(f"#rule-{option} [selected]")).to_have_attribute("value", value)
            meanings.add(desktop.page.inner_text(f"#meaning-{option}"))
    assert len(meanings) == sum(map(len, OPTIONS.values()))
    desktop.press("Close")
    desktop.assert_shows(cardcapture.deal(3, rules="guide,jokers=0,retreat=no"))
    desktop.says(desktop.caption, "guide, jokers=0, retreat=no rules")

    desktop.open("#play?seed=3&rules=rulebook").tap("#help")
    manual = desktop.page.inner_text("#manual")
    for topic in ("starting deck", "reshuffled", "no action is possible", "played or not", "Buried", "fair deal"):
        assert topic in manual


def test_another_shuffle_is_dealt_played_in_order_and_kept_in_the_link(desktop):
    desktop.open("#play?seed=1").press("New game")
    desktop.page.select_option("#shuffle", "mulberry32")
    desktop.page.fill("#recipe", "ace=low")
    desktop.page.fill("#seed", "7")
    desktop.press("Deal")
    desktop.says(desktop.caption, "Seed 7 .* mulberry32, ace=low shuffle")
    desktop.settle().draw()
    game = cardcapture.deal({"seed": 7, "shuffle": "mulberry32,ace=low"}).play(Discard())
    assert game.hand_order != game.view().hand
    desktop.assert_shows(game)
    desktop.open("#play?seed=1").open("#play?seed=7&shuffle=mulberry32,ace=low&line=discard+nothing").assert_shows(game)


def test_a_shuffle_applies_as_it_is_chosen_and_solve_keeps_the_seed(desktop):
    desktop.open("#watch?seed=646&solve=no").tap("#caption")
    desktop.page.select_option("#shuffle", "turn-over")
    desktop.says(desktop.caption, "Seed 646 .* turn-over shuffle")
    desktop.press("Solve")
    assert re.match("Seed 646 .* turn-over shuffle", desktop.caption.inner_text())
