"""The site with no network, when a new export replaces it, and from `serve`."""

import shutil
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
UNREGISTERED = """async () => {
  for (let tries = 0; tries < 600 && (await navigator.serviceWorker.getRegistration()); tries++) {
    await new Promise((resume) => setTimeout(resume, 50));
  }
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
        tab.says(tab.notice, "A new version is ready")
        idle = tab.another("#play?seed=3")
        idle.says(idle.page.locator("#offline"), "works offline")
        assert idle.page.evaluate("navigator.serviceWorker.ready.then((it) => Boolean(it.waiting))")
        idle.page.close()
        tab.page.set_viewport_size({"width": 375, "height": 553})
        tab.assert_in_view("#notice button[data-name=Update]")
        assert tab.boxes("#notice button")[0]["height"] > 36
        with tab.page.expect_event("load"), other.page.expect_event("load"):
            tab.page.click("[data-name=Update]")
        assert [each.page.evaluate("marks") for each in (tab, other)] == [[2, 2], [2, 2]]
        tab.assert_shows(DRAWN)
        assert len(tab.page.evaluate("caches.keys()")) == 1

    offline = tab.another("index.html")
    offline.press("Your games")
    offline.tap("#sheet button", "^Seed 1,")
    offline.press("Hint")
    offline.says(offline.notice, "Hint: .*% to win")


def test_an_untouched_tab_that_is_alone_takes_an_update(visitor, tmp_path):
    write_folder(tmp_path, version(site_files(), 1))
    with hosted(tmp_path) as address:
        tab = visitor(address).open("#play?seed=1")
        tab.says(tab.page.locator("#offline"), "works offline")
        write_folder(tmp_path, version(site_files(), 2))
        with tab.page.expect_event("load"):
            tab.page.evaluate("void navigator.serviceWorker.ready.then((it) => it.update())")
        assert tab.page.evaluate("marks") == [2, 2]


def test_the_table_works_without_its_cache_says_so_and_gives_its_address_back_when_it_is_gone(visitor, tmp_path):
    write_folder(folder := tmp_path / "site", site_files())
    with hosted(folder) as address:
        tab = visitor(address).open("#play?seed=1")
        status = tab.page.locator("#offline")
        tab.says(status, "works offline")

        (worker,) = tab.context.service_workers
        tab.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        worker.evaluate("void (Cache.prototype.put = async () => Promise.reject(new Error('The quota is full')))")
        tab.reload().says(status, "not saved for use offline")
        tab.draw()
        tab.assert_shows(DRAWN)

        shutil.rmtree(folder)
        folder.mkdir()
        (folder / PAGE).write_text("<title>My next project</title>")
        tab.page.reload()
        tab.page.evaluate(UNREGISTERED)
        tab.page.reload()  # on a busy machine, the first may not have waited for the host
        assert tab.page.title() == "My next project"


@pytest.mark.parametrize("outage", ["not found", "a page of the host's"])
def test_the_offline_copy_outlasts_a_passing_outage(visitor, tmp_path, outage):
    write_folder(folder := tmp_path / "site", site_files())
    with hosted(tmp_path) as address:
        tab = visitor(f"{address}site/").open("#play?seed=1")
        tab.draw()
        tab.says(tab.page.locator("#offline"), "works offline")
        if outage == "not found":
            shutil.rmtree(folder)
        else:
            (folder / PAGE).write_text("<title>Back soon</title>")
        (worker,) = tab.context.service_workers
        tab.page.reload()
        assert worker.evaluate("askIfGone()")
        worker.evaluate("leaveIfReplaced()")
    tab.reload().assert_shows(DRAWN)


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
