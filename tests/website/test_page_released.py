"""What releases 2b27ab4 and 2911fc9 stored in a browser, their links and their saved files."""

import json

import pytest

from cardcapture.formats import read_games
from known import cases

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")

CASES = cases("stored-games")


def assert_shows(tab, case, *, picks=True):
    on_table = tab.page.is_visible("#table")
    shown = {
        "row": tab.cards(".row .card") if on_table else (),
        "hand": tab.cards(".hand .card") if on_table else (),
        "picked": tab.cards("#table .picked" if on_table else "#picker .small-card[aria-pressed=true]"),
    }
    expected = {key: tuple(case[key]) for key in shown} | ({} if picks else {"picked": shown["picked"]})
    assert (shown, tab.log.locator("li").count()) == (expected, case["rounds"]), case["about"]
    assert tab.prompt.text_content().split(".")[0] == case["prompt"].split(".")[0]


def test_each_stored_game_opens_as_it_was_left_with_its_undo_history(desktop):
    script = "([key, game]) => localStorage.setItem(key, game)"
    for case in CASES:
        game = case["stored"]
        desktop.forget()
        desktop.page.evaluate(script, [f"cardcapture.game.{game['id']}", json.dumps(game)])
        assert_shows(desktop.open(game["address"]), case)
        assert desktop.page.evaluate("history.state.id") == game["id"]
        if game["future"]:
            desktop.press("Redo")
            desktop.says(desktop.log, "discarded 3♥")


def test_the_puzzles_that_release_2911fc9_marked_as_solved_still_are(desktop):
    for cards in ("AD6DQD-QCTDKDAH-QH5S", "JD8S-JCJH5SX1-TDAHKS", "9CASQD6S-KCAD4S-JCJHAH"):
        desktop.page.evaluate("key => localStorage.setItem(key, 'solved')", f"cardcapture.puzzle.{cards}")
    desktop.open("#puzzles").says(desktop.log, "3 of 100 solved")


def game_in(link):
    return link.partition("?")[2].partition("&round=")[0]


def test_each_link_and_file_opens_whole_and_is_saved_as_the_same_game(desktop, tmp_path):
    path = tmp_path / "game.txt"
    for case in (case for case in CASES if "link" in case):
        assert_shows(desktop.open(case["link"]), case, picks=False)
        released = tmp_path / "released.txt"
        released.write_text(case["file"])
        (expected,) = read_games(released)
        assert list(read_games(desktop.save(path))) == [expected]
        linked = game_in(desktop.link)
        desktop.open("#play?seed=9").load(released)
        assert game_in(desktop.link) == linked
