"""The Puzzles screen in a real browser."""

import json

import pytest

import cardcapture
from page_puzzles import SHIPPED

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")

PUZZLES = json.loads(SHIPPED.read_text(encoding="utf-8"))


def answer(tab, move):
    if "action" in move:
        tab.act(move)
    else:
        tab.pick(*move["discard"])
        tab.tap("[data-name=Discard]")


def test_puzzles_are_answered_remembered_and_work_offline(browser, site):
    errors, first = [], PUZZLES[0]
    with browser.new_context(viewport={"width": 320, "height": 568}, has_touch=True, reduced_motion="reduce") as phone:
        tab = browsing.Tab(phone, site, errors, touch=True).open("#play?seed=1")
        tab.says(tab.page.locator("#offline"), "works offline")
        phone.set_offline(True)
        tab.reload().press("Puzzles")
        tab.says(tab.prompt, r"Puzzle 1\.")
        tab.assert_shows(cardcapture.deal(first))

        tab.press("Capture")
        tab.says(tab.notice, "Pick the cards from your hand first")
        answer(tab, first["obvious"])
        tab.says(tab.prompt, "Not the best")
        tab.says(tab.log, "0 of 100 solved")
        assert first["why"] in tab.advice.inner_text()
        shown = [float(text.partition("%")[0]) for text in tab.advice.locator(".chance").all_inner_texts()]
        assert shown == pytest.approx([100 * choice["chance"] for choice in first["choices"]], abs=0.05)

        tab.press("Try again")
        answer(tab, first["solution"])
        tab.says(tab.prompt, "Solved!")
        tab.assert_in_view("#prompt", "#controls", "#help")
        tab.press("Next")
        assert tab.link == "#puzzles?n=2"

        number, discard = next(each for each in enumerate(PUZZLES, 1) if each[1]["phase"] == "discard")
        tab.tap(f"[data-name='puzzle {number}']")
        answer(tab, discard["solution"])
        tab.says(tab.prompt, "Solved!")

        later = tab.another("#puzzles?n=999")
        later.says(later.prompt, r"Puzzle 2\.")
        later.says(later.log, "2 of 100 solved")
        later.press("Play")
        later.says(later.prompt, "Round 1")
    assert errors == []


def test_a_worse_way_to_take_the_right_enemy_is_not_the_solution(desktop):
    (number, puzzle), *_ = (
        (number, puzzle)
        for number, puzzle in enumerate(PUZZLES, 1)
        if any(puzzle["runner_up"] < each["chance"] < puzzle["chance"] - 0.1 for each in puzzle["choices"])
    )
    worse = next(each for each in puzzle["choices"] if each["chance"] < puzzle["chance"])
    desktop.open("#play?seed=1&rules=guide").open(f"#puzzles?n={number}")
    answer(desktop, worse)
    desktop.says(desktop.prompt, "Not the best. Your move wins 59.9%")
    desktop.press("Try again")
    answer(desktop, puzzle["solution"])
    desktop.says(desktop.notice, "The next best wins only 59.9%")

    desktop.tap("#help")
    assert {desktop.page.inner_text("#manual-rules")} == {each["rules"] for each in PUZZLES}
