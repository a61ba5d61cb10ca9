"""The page in a real browser, used as a person would: by mouse or finger, on whatever is in that spot."""

import re

from playwright.sync_api import expect

import cardcapture
from as_the_page_writes import query_of
from cardcapture.formats import record_from_dict
from cardcapture.game import Discard
from commands import PATIENCE

SEARCH = 1000 * PATIENCE // 4

#: The page tells a double press by the time between events. This makes that time the test's choice.
_CLOCK = """
let now = 0;
window.pace = 1000;
addEventListener("click", () => (now += window.pace), { capture: true });
Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
"""
# Without a graphics card, shading the felt would be half of these tests' time. It moves nothing.
_FLAT = """
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("* { background-image: none !important; box-shadow: none !important }");
"""
# Records each question to the solver. Few tests ask one, so it is not loaded in advance.
_QUESTIONS = """
window.questions = [];
const [post, later] = [Worker.prototype.postMessage, setTimeout];
Worker.prototype.postMessage = function (message) {
  if (message.request) window.questions.push(message.request.question);
  post.call(this, message);
};
window.setTimeout = (task, delay) => (task.name === "warmUp" ? 0 : later(task, delay));
"""
_SETTLE = """async () => {
  do await new Promise((resume) => setTimeout(resume, 2));
  while (document.querySelector("#felt[aria-busy=true]"));
}"""
# Playwright's own checks before a click wait for two frames, which would be most of these tests' time.
# So would real input, which is kept for the tests of where a press lands.
_SPOT = """([selector, label, mustClick]) => {
  const fits = (each) => each.checkVisibility({ visibilityProperty: true }) && new RegExp(label).test(each.textContent);
  const element = [...document.querySelectorAll(selector)].find(fits);
  if (!element) throw new Error(`nothing to press: ${selector} ${label}`);
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getClientRects()[0];
  const spot = [x + width / 2, y + height / 2];
  if (!element.contains(document.elementFromPoint(...spot))) throw new Error(`covered: ${selector} ${label}`);
  if (!mustClick) return spot;
  element.focus({ preventScroll: true });
  const click = { clientX: spot[0], clientY: spot[1], detail: 1, bubbles: true, cancelable: true };
  element.dispatchEvent(new MouseEvent("click", click));
  // A link changes the screen a moment later.
  return element.href ? new Promise((resume) => setTimeout(resume, 2, spot)) : spot;
}"""
_FORGET = """async () => {
  document.querySelector("dialog[open]")?.close();
  await new Promise((resume) => {
    addEventListener("hashchange", resume, { once: true });
    location.hash = `no-game-${Math.random()}`;
  });
  [window.pace, window.questions] = [1000, []];
  localStorage.clear();
  sessionStorage.clear();
}"""
_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return { x, y, width, height };
})"""


class Tab:
    """One tab of a browser. Presses come a second apart."""

    def __init__(self, context, address, errors, *, touch):
        self.context, self.address, self.errors, self.touch = context, address, errors, touch
        self.has_real_input = False
        self.page = page = context.new_page()
        page.add_init_script(_CLOCK + _FLAT + _QUESTIONS)
        page.on("console", self._note_error)
        page.on("pageerror", lambda error: errors.append(str(error)))
        self.prompt, self.notice, self.advice, self.caption, self.log = map(
            page.locator, ("#prompt", "#notice", "#advice", "#caption", "#log")
        )

    def _note_error(self, message):
        # The browser itself logs every request that fails, which many tests bring about.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    def another(self, fragment=""):
        """A new tab of the same browser."""
        return Tab(self.context, self.address, self.errors, touch=self.touch).open(fragment)

    def open(self, fragment):
        self.page.goto(self.address + fragment)
        return self.settle()

    def forget(self):
        """As good as a new tab, at a fraction of the cost of loading the page and the solver again."""
        self.has_real_input = False
        self.page.evaluate(_FORGET)

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        self.page.evaluate(_SETTLE)
        return self

    @property
    def link(self):
        return self.page.evaluate("location.hash")

    @property
    def questions(self):
        """What the solver was asked since the page was loaded."""
        return self.page.evaluate("window.questions")

    def hurry(self):
        """From now on, presses come as fast as a double click's."""
        self.page.evaluate("window.pace = 150")

    def tap(self, selector, label=""):
        """Returns the spot, so that it can be pressed again."""
        spot = self.page.evaluate(_SPOT, [selector, label, not self.has_real_input])
        return self.tap_at(spot) if self.has_real_input else spot

    def tap_at(self, spot):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)
        self.settle()
        return spot

    def press(self, label):
        return self.tap("button, a", f"^(?:{label})$")

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def pick(self, *cards):
        for card in cards:
            self.tap(f"[data-card='{card}']")

    def turn_up(self, *cards):
        return [self.tap(f"#picker [data-name='{card}']") for card in cards]

    def draw(self, discard=(), drawn=()):
        self.pick(*discard)
        self.tap("[data-name=Draw]")
        self.turn_up(*drawn)

    def act(self, round_):
        self.pick(*round_["cards"], round_["target"])
        return self.press(round_["action"].capitalize())

    def play(self, round_):
        self.draw(round_["discard"], round_.get("tapped", ()))
        self.act(round_)
        self.turn_up(*filter(None, [round_.get("dealt")]))

    def choose_rule(self, option, value):
        """With the dialog open."""
        self.page.select_option(f"#rule-{option}", value)

    def load(self, path):
        self.page.set_input_files("#file", path)
        self.page.wait_for_function("() => !document.querySelector('#file').value", polling=5)

    def save(self, path):
        with self.page.expect_download() as download:
            self.press("Save")
        download.value.save_as(path)
        return path

    def cards(self, selector):
        script = "cards => cards.map(card => card.dataset.card ?? card.dataset.name)"
        return tuple(self.page.locator(selector).evaluate_all(script))

    def boxes(self, selector):
        return self.page.evaluate(_BOXES, selector)

    def says(self, locator, text):
        expect(locator).to_contain_text(re.compile(text), timeout=SEARCH)

    def assert_shows(self, game):
        self.settle()
        view = game.view()
        expect(self.page.locator("#table")).to_be_visible()
        assert (self.cards(".row .card"), self.cards(".hand .card")) == (view.row, game.hand_order)
        counts = self.page.locator(".count").evaluate_all("counts => counts.map(count => +count.firstChild.data)")
        assert counts == [len(pile) for pile in (view.enemy + view.buried, view.lost, view.draw, view.discard)]

    def assert_in_view(self, *selectors):
        for selector in selectors:
            expect(self.page.locator(selector)).to_be_in_viewport(ratio=0.99)


def link_to(game, mode="play"):
    """As earlier releases wrote one, and as a person may."""
    return f"#{mode}?{query_of(record_from_dict(game))}"


def after(line, seed=1, **keys):
    """A seed's game after some rounds."""
    moves = [{key: round_[key] for key in round_.keys() - {"tapped"}} for round_ in line]
    return cardcapture.deal({"seed": seed, "line": moves, **keys})


def as_seen(line, seed=1):
    """The rounds with what turned up: `drawn` and `dealt` as a log has them, and the cards `tapped` for a draw."""
    game, rounds = cardcapture.deal(seed), []
    for round_ in line:
        view = game.view()
        kept = set(view.hand) - set(round_["discard"])
        certain = set(view.draw) if len(view.draw) <= 4 - len(kept) else set()
        game = game.play(Discard(round_["discard"]))
        drawn = set(game.view().hand) - kept
        game = game.play(cardcapture.Action(round_["action"], round_["target"], round_["cards"]))
        rounds.append(round_ | {"drawn": sorted(drawn), "tapped": sorted(drawn - certain), "dealt": game.view().row[0]})
    return rounds
