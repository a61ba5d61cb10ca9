"""Watch, links and files, in a real browser."""

import json
import re

import pytest

import cardcapture
from cardcapture.game import Discard

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")
after, expect = browsing.after, browsing.expect

FOUND = "Winnable: the (optimal|best) line"


def searches_of(tab):
    asked = []
    tab.page.on("request", lambda request: re.search("/(check|solve)$", request.url) and asked.append(request.url))
    return asked


def make_a_mistake_of(tab, number):
    """Which choices cost most is the no-peek player's opinion, so the review is told: the discard of this round."""

    def answer(route):
        review = route.fetch(timeout=browsing.SEARCH).json()
        for choice in review["choices"]:
            choice["mistake"] = (choice["round"], choice["phase"]) == (number, "discard")
        route.fulfill(json=review)

    tab.page.route("**/review", answer)


def test_a_line_is_watched_and_taken_over_by_keyboard(desktop):
    desktop.open("#watch?seed=1&rules=mars&round=2")
    desktop.says(desktop.advice, FOUND)
    desktop.key("ArrowRight", "ArrowRight", "ArrowLeft")
    desktop.reload().says(desktop.prompt, "Round 3 of")
    desktop.says(desktop.advice, FOUND)
    target, *cards = desktop.cards(".picked")
    row, hand = desktop.cards(".row .card"), desktop.cards(".hand .card")

    desktop.page.get_by_text("Play from here").press("Enter")
    desktop.says(desktop.prompt, "Round 3. Pick")
    desktop.key("Enter", *("qwer"[hand.index(card)] for card in cards))
    desktop.page.locator(f"[data-card='{target}']").press("Space")
    expect(desktop.page.locator(f"[data-card='{target}']")).to_be_focused()
    desktop.page.locator("#controls .primary").first.press("Enter")
    desktop.says(desktop.prompt, "Round 4.")
    assert desktop.cards(".row .card") != row


def test_a_link_holds_its_line_and_needs_no_search(desktop, phone):
    desktop.open("#watch?seed=1&shuffle=turn-over&round=20")
    desktop.says(desktop.advice, FOUND)
    desktop.says(desktop.prompt, "Round 20 of")
    searches = searches_of(phone)
    phone.open(desktop.link).says(phone.advice, "a winning line")
    for selector in (".card", ".picked"):
        assert phone.cards(selector) == desktop.cards(selector)
    phone.assert_in_view(".row", ".hand", "#controls", "#notice")
    assert searches == []


def test_a_damaged_link_says_so_and_deals_nothing(desktop):
    for fragment, words in {
        "#watchseed=42": "#watchseed=42",
        "#watch?seed=42&round=x": "“round” cannot be “x”",
        "#play?seed=1&seed=2": "“seed” twice",
        "#play?sed=42": r"did you mean 'seed'\?$",
        "#play?seed=<b>1</b>": "<b>1</b>",
        "#play?seed=1&line=capture+7": "ound 1",
    }.items():
        desktop.open(fragment).says(desktop.notice, words)
        desktop.says(desktop.prompt, "This link is damaged")
        assert desktop.cards(".card") == ()
    desktop.press("New game")
    desktop.press("Deal")
    desktop.says(desktop.prompt, "Round 1.")


def test_a_loaded_result_keeps_its_verdict_and_its_round(desktop, solved, win, tmp_path):
    (path := tmp_path / "result.json").write_text(json.dumps(solved | {"played": 7}))
    searches = searches_of(desktop)
    desktop.open("#mirror").load(path)
    desktop.says(desktop.advice, "the optimal line.*The file says that after the play so far")
    desktop.reload().says(desktop.prompt, "Round 8 of")
    desktop.assert_shows(after(win[:7]).play(Discard(win[7]["discard"])))

    path.write_text(json.dumps({"format": 1, "seed": 1, "verdict": "unwinnable"}))
    desktop.load(path)
    desktop.says(desktop.advice, "Unwinnable, says the file")
    assert searches == []
    desktop.press("Check that now")
    desktop.says(desktop.advice, FOUND)


def test_watch_solves_the_table_that_was_loaded_under_the_chosen_rules(desktop, tmp_path):
    table = {"seed": 5, "row": "5C 6C 7C 8C", "hand": "2C 3C 4C X", "draw": "AC KC", "enemy": "9C", "lost": "rest"}
    path = tmp_path / "table.txt"
    path.write_text("".join(f"{key}: {value}\n" for key, value in table.items()))
    desktop.open("#play?seed=1&rules=rulebook").load(path)
    desktop.says(desktop.notice, "`lost: rest` takes")
    desktop.says(desktop.caption, "rulebook rules")

    faces = " ".join(rank + suit for rank in "JQKA" for suit in "CDHS")
    table |= {"draw": faces, "rules": "guide"}
    path.write_text("".join(f"{key}: {value}\n" for key, value in table.items()))
    desktop.load(path)
    desktop.says(desktop.caption, "guide rules")
    desktop.settle().press("Watch")
    desktop.says(desktop.advice, FOUND)
    desktop.says(desktop.prompt, "Round 1 of 5")
    desktop.assert_shows(cardcapture.deal(table))


def test_a_lost_game_shows_its_cause_the_table_before_each_mistake_and_the_rescue(desktop, client, lost):
    state, review = client.ask("table", game=lost), client.ask("review", game=lost)
    make_a_mistake_of(desktop, number := 5)
    desktop.open(f"#play?{state['query']}").says(desktop.notice, re.escape(state["cause"]["text"]))
    link = desktop.link
    desktop.says(desktop.advice, re.escape(review["turning_point"]["text"]))

    desktop.press(f"Round {number}, discard")
    desktop.says(desktop.prompt, f"Round {number}, before the discard")
    desktop.assert_shows(after(lost["line"][: number - 1]))
    desktop.press("Play from here")
    desktop.says(desktop.prompt, f"Round {number}. Pick any cards to discard")
    desktop.assert_shows(after(lost["line"][: number - 1]))

    desktop.open(link).says(desktop.advice, "Watch a win from round")
    desktop.press("Watch a win from round.*")
    desktop.says(desktop.advice, "a winning line")
    desktop.says(desktop.prompt, f"Round {review['last_winnable_round']}\\b")


def test_an_unfinished_deal_is_not_revealed_unasked(desktop, client, lost):
    searches = searches_of(desktop)
    make_a_mistake_of(desktop, 5)
    desktop.open("#play?" + client.ask("table", game=lost | {"line": lost["line"][:5]})["query"])
    desktop.press("Review")
    desktop.says(desktop.advice, r"Round \d+, ")
    desktop.tap(".mistakes a")
    desktop.key("End")
    desktop.reload().says(desktop.advice, "An unfinished game")
    assert desktop.log.locator("li").count() == 5

    desktop.open("#play?seed=2").draw()
    desktop.press("Watch")
    desktop.says(desktop.caption, "Seed 2 ")
    desktop.says(desktop.advice, "An unfinished game")
    assert searches == []
