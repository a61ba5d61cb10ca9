import os
import shutil
import threading

import pytest

import cardcapture
from cardcapture.formats import move_to_json
from cardcapture.game import Discard
from cardcapture.web.server import TableServer
from commands import cli
from hosting import hosted
from serving import Client

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def client():
    server = TableServer("127.0.0.1", 0)
    thread = threading.Thread(target=server.serve_for_ever)
    thread.start()
    yield Client(server.address)
    server.should_exit = True
    thread.join()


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
def devices(browser, site):
    """A window for each, which a tab with no game in it holds open, since opening one costs more than most tests."""
    screens = {"desktop": (1100, 700, False), "phone": (375, 667, True)}
    contexts = {}
    for name, (width, height, touch) in screens.items():
        screen = {"viewport": {"width": width, "height": height}, "has_touch": touch, "is_mobile": touch}
        context = browser.new_context(**screen, reduced_motion="reduce", service_workers="block")
        context.new_page().goto(f"{site}static/icon.svg")
        contexts[name] = context
    return contexts


def tab_in(context, site, *, touch):
    """A tab in a browser with nothing stored. Any error in the page's code fails the test."""
    from browsing import Tab

    errors = []
    yield Tab(context, site, errors, touch=touch)
    holder, *tabs = context.pages
    for page in tabs:
        page.close()
    holder.evaluate("localStorage.clear()")
    assert errors == []


@pytest.fixture
def desktop(devices, site):
    yield from tab_in(devices["desktop"], site, touch=False)


@pytest.fixture
def phone(devices, site):
    yield from tab_in(devices["phone"], site, touch=True)
