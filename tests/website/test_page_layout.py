"""The page at the sizes of small phones, upright and sideways."""

from itertools import pairwise

import pytest

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")

SIZES = {"narrow": (320, 568), "short": (375, 553), "sideways": (667, 375)}
SPILLING = """all => all
  .filter(each => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 3)
  .map(each => each.textContent)"""


@pytest.fixture(params=SIZES)
def small(phone, request):
    width, height = SIZES[request.param]
    phone.page.set_viewport_size({"width": width, "height": height})
    return phone


def assert_fits(tab):
    assert tab.page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
    assert tab.page.locator("header, #prompt, #controls button, .label, .small-card").evaluate_all(SPILLING) == []
    tab.assert_in_view("#stage", "#prompt", "#controls", "#notice")


def test_every_screen_fits(small, win):
    assert_fits(small.open("#play?seed=1&rules=mars,opening-row=as-dealt,joker=in-hand,jokers=1"))
    for kind in (".pile", ".place"):
        labels = sorted(small.boxes(f"{kind} .label"), key=lambda box: box["x"])
        assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(labels))
    assert small.page.locator(".place .label").all_text_contents() == [f"Position {n}" for n in (4, 3, 2, 1)]

    small.press("New game")
    (grade,) = small.boxes("#difficulty")
    assert grade["width"] > 120

    longest = max(range(len(win)), key=lambda index: len(win[index]["discard"] + win[index]["cards"]))
    assert_fits(small.open(browsing.link_to({"seed": 1, "line": win}, "watch") + f"&round={longest + 1}"))
    assert_fits(small.open("#mirror"))


def test_a_large_draw_pile_is_offered_whole_without_scrolling(small):
    draw = " ".join(rank + suit for suit in "CDHS" for rank in "234567" + "89TJ" * (suit == "C"))
    small.open(f"#mirror?row=AC+AD+AH+AS&draw={draw}+X1+X2&phase=discard").draw()
    (picker,), cards = small.boxes("#picker"), small.boxes("#picker .small-card")
    (button,) = small.boxes("#picker .buttons")
    assert len(cards) == 30
    assert all(picker["y"] <= card["y"] and card["y"] + card["height"] <= button["y"] for card in cards)
    assert min(card["height"] for card in cards) > 32


def test_a_long_message_shows_whole_lines_and_offers_the_rest(phone):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    say = "async text => (await import('./static/js/views/felt.js')).say({ text })"
    phone.open("#play?seed=1").page.evaluate(say, "word " * 90 + "end")
    lines = "each => each.clientHeight / parseFloat(getComputedStyle(each).lineHeight)"
    assert phone.page.locator("#notice > span > span").evaluate(lines) == pytest.approx(3, abs=0.1)
    browsing.expect(phone.page.locator("#notice .more")).to_be_visible()
    phone.press("More")
    phone.says(phone.page.locator("#sheet"), "word end")
