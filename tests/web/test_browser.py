"""The page in real Chromium. Any console error fails a test."""

import os
import re
import shutil

import pytest

import cardcapture
from cardcapture.formats import read_games
from cardcapture.game import Discard
from commands import PATIENCE, cli

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SEARCH = 1000 * PATIENCE  # a first search may have to compile
KEYS = {"capture": "c", "retreat": "t", "sacrifice": "s"}
CENTRES_WHEN_SETTLED = """async (selectors) => {
  while (document.querySelector("[aria-busy=true]")) await new Promise((resume) => setTimeout(resume, 5));
  const boxes = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
  return boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH, and CHROMIUM does not name it")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as it:
        yield it


@pytest.fixture
def table(browser, client):
    with browser.new_context(viewport={"width": 1100, "height": 700}, reduced_motion="reduce") as context:
        table = Table(context.new_page(), client.address)
        yield table
    assert table.errors == []


class Table:
    def __init__(self, page, address):
        self.page, self.address, self.errors = page, address, []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.prompt, self.notice, self.advice = map(page.locator, ("#prompt", "#notice", "#advice"))

    def open(self, fragment):
        self.page.goto(self.address + fragment)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("#table[aria-busy=false] .row")

    def press(self, label):
        self.page.locator("button:visible", has_text=re.compile(f"^(?:{label})$")).click()

    def pick(self, *cards):
        for card in cards:
            self.page.click(f"[data-card='{card}']")

    def turn_up(self, *cards):
        for card in cards:
            self.page.click(f"#sheet [data-focus='{card}']")
            expect(self.page.locator(f"#sheet [data-focus='{card}'][aria-pressed=false]:visible")).to_have_count(0)

    def play(self, round_, drawn=(), dealt=()):
        self.pick(*round_["discard"])
        self.press("Draw|.* and draw")
        self.turn_up(*drawn)
        self.settle()
        self.pick(*round_["cards"], round_["target"])
        self.press(round_["action"].capitalize())
        self.turn_up(*dealt)
        self.settle()

    def play_quickly(self, round_):
        """Still by the mouse, but without the checks that Playwright makes before each of some 250 clicks."""
        for cards, key in ((round_["discard"], "d"), ([*round_["cards"], round_["target"]], KEYS[round_["action"]])):
            selectors = [*(f"[data-card='{card}']" for card in cards), f"[aria-keyshortcuts={key}]"]
            for x, y in self.page.evaluate(CENTRES_WHEN_SETTLED, selectors):
                self.page.mouse.click(x, y)

    def cards(self, selector):
        return tuple(self.page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def assert_shows(self, game):
        view = game.view()
        assert (self.cards(".row .card"), self.cards(".hand .card")) == (view.row, view.hand)
        counts = self.page.locator(".count").evaluate_all("counts => counts.map(count => +count.firstChild.data)")
        assert counts == [len(pile) for pile in (view.enemy + view.buried, view.lost, view.draw, view.discard)]

    def save(self, path):
        with self.page.expect_download() as download:
            self.press("Save")
        download.value.save_as(path)
        return path


def after(line):
    return cardcapture.deal({"seed": 1, "line": line})


def test_a_whole_game_is_won_by_clicks(table, win, tmp_path):
    table.open("#play?seed=1")
    for round_ in win[:2]:
        table.play(round_)
    table.page.reload()
    table.settle()
    table.assert_shows(after(win[:2]))
    for round_ in win[2:]:
        table.play_quickly(round_)
    expect(table.prompt).to_contain_text("You won!")
    expect(table.advice.locator(".chart polyline")).to_be_visible(timeout=SEARCH)
    assert cli("verify", table.save(tmp_path / "won.txt")).status == 0


def test_a_refusal_a_hint_and_undo(table):
    drawn = cardcapture.deal(1).play(Discard())
    table.open("#play?seed=1")
    table.press("Draw")
    table.settle()
    table.pick(drawn.view().hand[0], drawn.view().row[0])
    table.press("Retreat")
    expect(table.notice).to_contain_text("a retreat must take position 1")
    table.assert_shows(drawn)

    table.press(r"Can this still be won\?")
    expect(table.advice).to_contain_text("Winnable", timeout=SEARCH)
    table.press("Hint")
    expect(table.advice.locator(".best .chance")).to_contain_text("%", timeout=SEARCH)
    best = cardcapture.hint(drawn).best
    assert table.cards(".picked") == (best.target, *best.cards)
    table.press(best.kind.capitalize())
    table.settle()
    table.assert_shows(drawn.play(best))

    table.page.click("#to-mirror")
    expect(table.prompt).to_contain_text("Mirror a real pack")
    table.page.click("#to-play")
    table.press("Undo")
    table.settle()
    table.assert_shows(drawn)


def test_three_rounds_are_mirrored_on_a_phone(table, win, tmp_path):
    table.page.set_viewport_size({"width": 360, "height": 740})
    table.open("#mirror")
    table.press("Deal the row")
    game = cardcapture.deal(1)
    table.turn_up(*game.view().buried, *reversed(game.view().row))
    table.settle()
    for round_ in win[:3]:
        kept = set(game.view().hand) - set(round_["discard"])
        certain = set(game.view().draw) if len(game.view().draw) <= 4 - len(kept) else set()
        game = game.play(Discard(round_["discard"]))
        drawn = set(game.view().hand) - kept - certain
        game = game.play(cardcapture.Action(round_["action"], round_["target"], round_["cards"]))
        table.play(round_, sorted(drawn), game.view().row[:1])
        table.assert_shows(game)
    table.press("Hint")
    expect(table.advice.locator(".best")).to_be_visible(timeout=SEARCH)
    assert table.page.evaluate("document.documentElement.scrollWidth") == 360

    path = table.save(tmp_path / "table.txt")
    (record,) = read_games(path)
    assert (record.start.seed, record.current().view()) == (None, game.view())
    table.open("#play?seed=2")
    table.page.set_input_files("#file", path)
    expect(table.prompt).to_contain_text("Round 4.")
    table.assert_shows(game)


def test_a_line_is_watched_and_taken_over_by_keyboard(table):
    table.open("#watch?seed=1&rules=mars")
    expect(table.advice).to_contain_text(re.compile("Winnable: the (optimal|best) line"), timeout=SEARCH)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        table.page.keyboard.press(key)
    expect(table.prompt).to_contain_text("Round 3 of")
    table.page.reload()
    expect(table.prompt).to_contain_text("Round 3 of", timeout=SEARCH)
    target, *cards = table.cards(".picked")
    row, hand = table.cards(".row .card"), table.cards(".hand .card")

    table.page.get_by_text("Play from here").press("Enter")
    expect(table.prompt).to_contain_text("Round 3. Pick")
    for card in cards:
        table.page.keyboard.press("qwer"[hand.index(card)])
    table.page.locator(f"[data-card='{target}']").press("Space")
    expect(table.page.locator(f"[data-card='{target}']")).to_be_focused()
    table.page.locator("#controls .primary").first.press("Enter")
    expect(table.prompt).to_contain_text("Round 4.")
    assert table.cards(".row .card") != row


def test_a_fresh_fair_deal_replaces_the_game(table):
    table.open("#play?seed=1000001")
    table.page.select_option("#difficulty", "easy")
    table.press("Find one")
    expect(table.page.locator("#seed")).not_to_have_value("1000001", timeout=SEARCH)
    table.assert_shows(cardcapture.deal(int(table.page.input_value("#seed"))))


def test_markup_in_a_link_stays_text(table):
    table.open("#play?seed=<b>1</b>")
    expect(table.notice).to_contain_text("<b>1</b>")
    # The browser itself logs every 4xx.
    assert ["status of 400" in error for error in table.errors] == [True]
    table.errors.clear()
