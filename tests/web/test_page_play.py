"""Play, in a real browser: moves, advice, rules and the layout."""

from itertools import pairwise

import pytest

import cardcapture
from cardcapture.game import Discard
from commands import cli

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")
after, expect = browsing.after, browsing.expect

DRAWN = "#play?seed=1&rules=mars&line=discard+nothing"
#: 2C and 3C can capture 5C, or be sacrificed to bury it.
TWO_WAYS = "#play?row=9S+8S+7S+5C&hand=2C+3C+2H+2D&enemy_count=36&seed=1"
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return { x, y, width, height };
})"""


@pytest.mark.parametrize("skipped", [35, pytest.param(0, marks=pytest.mark.slow)])
def test_a_game_is_won_by_clicks(desktop, client, win, skipped, tmp_path):
    desktop.open("#play?seed=1")
    for round_ in win[:2]:
        desktop.play(round_)
    desktop.reload().assert_shows(after(win[:2]))
    desktop.open("#play?" + client.ask("table", game={"seed": 1, "line": win[: 2 + skipped]})["query"])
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
        ("Hint", "Hint: .*% to win"),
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


def test_a_hint_marks_one_action_and_a_late_one_leaves_the_players_picks(desktop):
    desktop.open(TWO_WAYS).pick("2C", "3C", "5C")
    assert desktop.cards("#controls .primary") == ("Capture", "Sacrifice")

    held = []
    desktop.page.route("**/hint", lambda route: held.append(route))
    with desktop.page.expect_request("**/hint"):
        desktop.press("Hint")
    desktop.pick("2H")
    held.pop().continue_()
    desktop.says(desktop.advice, "estimated|exact")
    assert set(desktop.cards(".picked")) == {"2C", "3C", "5C", "2H"}

    desktop.tap("summary")
    desktop.tap(".choice", "takes 5♣")
    assert set(desktop.cards(".picked")) == {"2C", "3C", "5C"}
    assert desktop.cards("#controls .primary") == ("Capture",)


@pytest.mark.parametrize(("action", "count"), [("Retreat", 1), ("Sacrifice", 2)])
def test_a_second_press_after_the_answer_makes_no_move(desktop, action, count):
    desktop.open("#play?seed=1")
    places = desktop.page.evaluate(BOXES, "#controls button")
    desktop.tap_at(desktop.press("Draw"))
    assert desktop.link == DRAWN
    assert desktop.page.evaluate(BOXES, "#controls button") == places

    desktop.pick(*desktop.cards(".hand .card")[:count], desktop.cards(".row .card")[-1])
    spot = desktop.press(action)
    moved = desktop.link
    assert action.lower() in moved
    desktop.tap_at(spot)
    desktop.key("Enter", "Space", "t", "s")
    assert desktop.link == moved
    assert desktop.page.evaluate(BOXES, "#controls button") == places


def test_a_second_press_before_the_answer_makes_no_other_move(desktop):
    desktop.open(TWO_WAYS).pick("2C", "3C", "5C")
    held = []
    desktop.page.route("**/replay", lambda route: held.append(route), times=1)
    with desktop.page.expect_request("**/replay"):
        desktop.page.dblclick("[data-name=Capture]")
    desktop.page.keyboard.press("s")
    held.pop().continue_()
    assert desktop.settle().link.endswith("&line=capture+5C+with+2C+3C")


def test_the_discard_pile_shows_the_last_card_put_on_it(desktop):
    desktop.open(f"{TWO_WAYS}&line=capture+5C+with+2C+3C")
    assert desktop.page.get_attribute(".pile.discard", "data-top") == "5C"
    desktop.draw(["2H"])
    assert desktop.page.get_attribute(".pile.discard", "data-top") == "2H"


def test_deal_gives_a_new_game_the_keys_work_and_the_old_game_is_offered_back(desktop):
    desktop.open(DRAWN).press("New game")
    desktop.page.fill("#seed", "2x")
    desktop.key("Enter")
    desktop.says(desktop.page.locator("#deal-status"), "2x")
    assert desktop.link == DRAWN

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
    assert "seed=2&" not in desktop.link
    desktop.press("Resume")
    desktop.assert_shows(cardcapture.deal(2).play(Discard()))
    desktop.press("Your games")
    desktop.tap("#sheet button", "^Seed 1,")
    assert desktop.link == DRAWN


def test_a_fresh_fair_deal_shows_its_grade(desktop):
    desktop.open("#play?seed=1000001").press("New game")
    desktop.page.select_option("#difficulty", "easy")
    desktop.press("Find one")
    desktop.says(desktop.caption, r"\(fair, easy\)")
    desktop.reload().says(desktop.caption, r"\(fair, easy\)")
    seed = int(desktop.link.split("&")[0].removeprefix("#play?seed="))
    desktop.assert_shows(cardcapture.deal(seed))


def test_each_rule_has_a_control_and_a_sentence_and_they_follow_the_table(desktop, client):
    desktop.open("#play?seed=3&rules=guide,jokers=0").tap("#caption")
    options = client.get("about")["options"]
    shown = {option: desktop.page.input_value(f"#rule-{option}") for option in options}
    assert shown == cardcapture.Rules.parse("guide,jokers=0").options()

    meanings = set()
    for option, values in options.items():
        for value in values:
            if value != desktop.page.input_value(f"#rule-{option}"):
                desktop.choose_rule(option, value)
                expect(desktop.page.locator(f"#rule-{option} [selected]")).to_have_attribute("value", value)
            meanings.add(desktop.page.inner_text(f"#meaning-{option}"))
    assert len(meanings) == sum(map(len, options.values()))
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


@pytest.mark.parametrize("fragment", ["#play?seed=1&rules=mars,opening-row=as-dealt,joker=in-hand,jokers=1", "#mirror"])
def test_nothing_collides_at_320_pixels(phone, fragment):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    tab = phone.open(fragment)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320
    overflowing = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent)"
    assert tab.page.locator("header, #controls button, .label, .small-card").evaluate_all(overflowing) == []
    labels = sorted(tab.page.evaluate(BOXES, ".pile .label"), key=lambda box: box["x"])
    assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(labels))
    tab.assert_in_view("#stage", "#controls", "#notice")
