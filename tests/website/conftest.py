import functools
import os
import shutil

import pytest

import cardcapture
from cardcapture.formats import move_to_json
from cardcapture.game import Discard
from commands import cli
from hosting import hosted

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
SCREENS = {"desktop": {"width": 1100, "height": 700}, "phone": {"width": 375, "height": 667}}
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def solved():
    """A shortest win for seed 1, as `solve` writes it."""
    return cardcapture.solve(1, cache=False, jobs=1, node_limit=10**8).to_json()


@pytest.fixture(scope="session")
def win(solved):
    return solved["line"]


@pytest.fixture(scope="session")
def lost(win):
    """Seed 1, played well for three rounds and then as wastefully as the rules allow."""
    game, line = cardcapture.deal({"seed": 1, "line": win[:3]}), win[:3]
    while not game.outcome:
        game, line = game.play(Discard()), [*line, {"discard": []}]
        if not game.outcome:
            move = game.moves()[-1]
            game, line[-1] = game.play(move), line[-1] | move_to_json(move)
    return {"seed": 1, "line": line}


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as it:
        yield it


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of an export, in a subfolder of a plain file server."""
    root = tmp_path_factory.mktemp("host")
    assert cli("export", root / "games" / "card capture").status == 0
    for path in root.rglob("*"):
        os.utime(path, (10**9, 10**9))  # a browser caches an old file without asking again, which is quicker
    with hosted(root) as address:
        yield f"{address}games/card%20capture/"


@pytest.fixture(scope="session")
def tabs(browser, site):
    """A tab for each device, which its tests share, since opening one costs more than most of them."""
    from browsing import Tab

    @functools.cache
    def tab(device):
        viewport, touch = SCREENS[device], device == "phone"
        screen = {"viewport": viewport, "has_touch": touch, "is_mobile": touch}
        context = browser.new_context(**screen, reduced_motion="reduce", service_workers="block")
        return Tab(context, site, [], touch=touch).open("#play")

    return tab


def tab_of(tabs, device):
    """A tab in a browser with nothing stored. Any error in the page's code fails the test."""
    tab = tabs(device)
    tab.errors.clear()
    tab.forget()
    yield tab
    for page in tab.context.pages[1:]:
        page.close()
    if tab.page.viewport_size != SCREENS[device]:
        tab.page.set_viewport_size(SCREENS[device])
    assert tab.errors == []


@pytest.fixture
def desktop(tabs):
    yield from tab_of(tabs, "desktop")


@pytest.fixture
def phone(tabs):
    yield from tab_of(tabs, "phone")
