"""The site with no network, when a new export replaces it, and from `serve`."""

import threading

import pytest

import cardcapture
from cardcapture.cli.folder import write_folder
from cardcapture.game import Discard
from cardcapture.website import server as serving
from cardcapture.website.site import PAGE, site_files, with_worker
from commands import PATIENCE
from hosting import hosted

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")

DRAWN = cardcapture.deal(1).play(Discard())
MARKED = ("static/js/words.js", "lib/core.js")
INSTALL = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing?.state === "installing") await new Promise((resume) => (installing.onstatechange = resume));
  return installing?.state;
}"""


@pytest.fixture
def visitor(browser):
    """Opens an address in a browser of its own, which keeps service workers."""
    with browser.new_context(reduced_motion="reduce") as context:
        yield lambda address: browsing.Tab(context, address, [], touch=False)


def version(files, mark):
    """The site with a mark in a module of the page and in one of the library."""
    marked = {name: files[name] + f"(globalThis.marks ??= []).push({mark});".encode() for name in MARKED}
    return with_worker({name: content for name, content in (files | marked).items() if name != "sw.js"})


def test_the_site_works_offline_and_is_replaced_whole_or_not_at_all(visitor, tmp_path):
    folder, files = tmp_path / "games" / "table", site_files()
    write_folder(folder, version(files, 1))
    # As itch.io does.
    (folder / PAGE).write_bytes(files[PAGE] + b"<!-- added by the host -->")
    with hosted(tmp_path) as address:
        tab = visitor(f"{address}games/table/").open("#play?seed=1")
        status = tab.page.locator("#offline")
        tab.draw()
        tab.says(status, "works offline")

        (folder / PAGE).write_bytes(files[PAGE])
        write_folder(folder, second := version(files, 2))
        (folder / MARKED[1]).write_bytes(version(files, 1)[MARKED[1]])  # not yet uploaded
        assert tab.page.evaluate(INSTALL) == "redundant"
        other = tab.another("#play?seed=2")
        assert other.page.evaluate("marks") == [1, 1]
        other.draw()

        (folder / MARKED[1]).write_bytes(second[MARKED[1]])
        tab.page.evaluate(INSTALL)
        tab.says(status, "A new version is ready")
        with tab.page.expect_event("load"), other.page.expect_event("load"):
            tab.page.click("#offline button")
        assert [each.page.evaluate("marks") for each in (tab, other)] == [[2, 2], [2, 2]]
        tab.assert_shows(DRAWN)
        assert len(tab.page.evaluate("caches.keys()")) == 1

    offline = tab.another("index.html")
    offline.press("Your games")
    offline.tap("#sheet button", "^Seed 1,")
    offline.press("Hint")
    offline.says(offline.notice, "Hint: .*% to win")


def test_the_manifest_lets_a_phone_install_the_table(phone):
    manifest = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert (manifest["manifest"]["startUrl"], manifest["manifest"]["scope"]) == (phone.address, phone.address)
    for icon in manifest["manifest"]["icons"]:
        assert phone.page.request.get(icon["url"]).body().startswith(b"\x89PNG")


def test_serve_is_playable_while_the_solver_is_built(visitor, monkeypatch):
    is_built = threading.Event()
    monkeypatch.setattr(serving, "site_files", lambda: is_built.wait(PATIENCE) and site_files())
    with serving.TableServer("127.0.0.1", 0) as server:
        server.start_building()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            tab = visitor(server.address).open("#play?seed=1")
            tab.draw()
            tab.assert_shows(DRAWN)
            tab.press("Hint")
            tab.says(tab.notice, "once the solver has loaded")
            is_built.set()
            tab.says(tab.notice, "Hint: .*% to win")
            assert tab.errors == []
        finally:
            is_built.set()
            server.shutdown()
