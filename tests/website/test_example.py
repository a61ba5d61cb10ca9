"""The library in a maker's page: examples/edition, in a subfolder of a plain file server."""

import re
import shutil
from pathlib import Path

import pytest

import cardcapture
from cardcapture.website.library import library_files
from hosting import hosted
from in_node import write_files

expect = pytest.importorskip("playwright.sync_api").expect

EXAMPLE = Path(__file__).parents[2] / "examples" / "edition"
SEEDED = "let state = %d; Math.random = () => (state = (state * 48271) %% 2147483647) / 2147483647;"
CARD = r"Joker|\w+[♣♦♥♠]"
# Playwright's own clicks would be most of these tests' time.
PRESS = """([within, labels]) => labels.forEach((label) => {
  const buttons = [...document.querySelectorAll(`${within} button:not([aria-pressed=true])`)];
  buttons.find((button) => button.textContent === label).click();
})"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    write_files(root / "my games" / "lib", library_files())
    shutil.copytree(EXAMPLE, root / "my games" / "edition")
    with hosted(root) as host:
        yield f"{host}my%20games/edition/"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 375, "height": 667}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.add_init_script(SEEDED % 20270101)
        yield page
        assert errors == []


def press(page, within, *labels):
    page.evaluate(PRESS, [within, list(labels)])


def hint_in(page):
    press(page, "body", "Hint")
    return page.wait_for_function("advice.textContent", polling=5).json_value()


def test_following_the_hints_wins_with_no_warning(page, address):
    page.goto(address)
    while page.text_content("#message") != "You won!":
        kind, cards = re.match(r"Best: (\w+) ([^.]+)\. Your chance", hint_in(page)).groups()
        assert page.text_content("#warning") == ""
        press(page, ".cards", *re.findall(CARD, cards))
        press(page, "#moves", "draw" if kind == "discard" else kind)
        assert "do not make" not in page.text_content("#message")


def test_giving_up_a_suit_brings_the_warning_and_not_before(page, address):
    page.goto(address)
    given_up = 0
    while given_up < 3:
        assert hint_in(page).startswith("Best")
        assert page.text_content("#warning") == ""
        press(page, "#hand", *(card for card in page.locator("#hand button").all_inner_texts() if "♥" not in card))
        press(page, "#moves", "draw")
        cards = sorted(page.locator("#hand button").all_inner_texts(), key=lambda card: ("♥" not in card, card))[:2]
        press(page, "#hand", *cards)
        page.locator("#row button").first.click()
        press(page, "#moves", "sacrifice")
        given_up += sum("♥" in card for card in cards)
    expect(page.locator("#warning")).to_have_text(re.compile(r"You can no longer win\. .*heart", re.IGNORECASE))


# No search proves this seed's optimum soon, so it runs until it is stopped. A call waits for the one before it to end.
STOPPED_SEARCH = """async () => {
  const { check, solve } = await import("../lib/index.js");
  const stopper = new AbortController();
  const search = solve({ seed: 91 }, { timeLimit: 3600, signal: stopper.signal }).catch((error) => error.name);
  for (let ticks = 0; ticks < 20; ticks++) await new Promise(requestAnimationFrame);
  const before = await Promise.race([search, "searching"]);
  stopper.abort();
  return [before, await search, (await check(1)).verdict];
}"""


def test_a_search_runs_in_a_worker_until_a_signal_stops_it(page, address):
    page.goto(address)
    hint_in(page)
    assert page.evaluate(STOPPED_SEARCH) == ["searching", "AbortError", "winnable"]
    assert len(page.workers) == 1


def test_without_simd_the_hint_says_so_and_the_rules_still_work(page, address):
    def without_simd(route):
        response = route.fetch()
        route.fulfill(response=response, body="WebAssembly.validate = () => false;" + response.text())

    page.context.route("**/worker.js", without_simd)
    page.goto(address)
    assert re.match("There is no hint: this browser cannot run the solver.*SIMD", hint_in(page))
    script = "import('../lib/index.js').then(({ deal }) => deal(42).play({ discard: [] }).hand)"
    assert page.evaluate(script) == list(cardcapture.deal(42).play(cardcapture.Discard()).hand_order)
