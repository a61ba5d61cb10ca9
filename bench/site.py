"""The exported site's size, and its speed in Chromium with the processor slowed four times. It takes about a minute.

Chromium slows only the page's own thread, and the solver runs in a worker. So a hint is timed at full speed, and that
time is multiplied by four.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import cardcapture
from cardcapture.cli.folder import write_folder
from cardcapture.formats import record_from_dict
from cardcapture.website.site import site_files

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from as_the_page_writes import query_of
from hosting import hosted

SLOWDOWN = 4
LOADS = 5
SETTLING_MS = 1500  # a new window keeps both cores busy for a while, which is no cost of the page
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
# From the start of the navigation to the frame after the buttons are drawn.
USABLE = """window.usable = new Promise((resolve) => new MutationObserver((_, observer) => {
  if (!document.querySelector("#controls button")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, { childList: true, subtree: true }))"""
HINT = """() => new Promise((resolve) => {
  const [start, notice] = [performance.now(), document.querySelector("#notice")];
  new MutationObserver(() => notice.querySelector(".working") || resolve(performance.now() - start))
    .observe(notice, { childList: true });
  document.querySelector("[data-name=Hint]").onclick(); // quick clicks would be dropped as a double press
})"""


def report(label, times):
    print(f"{label:<34} median {statistics.median(times):5.0f} ms, slowest {max(times):5.0f} ms, of {len(times)}")


def time_to_usable(context, address):
    with context.new_page() as page:
        page.add_init_script(USABLE)
        page.wait_for_timeout(SETTLING_MS)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"{address}#play?seed=1")
        time = page.evaluate("usable")
        page.get_by_text("works offline").wait_for()
    return time


def links_along(seed):
    """Every decision of a game that the no-peek player wins."""
    result = next(cardcapture.generate(1, start=seed, fair=True, jobs=1)).to_json()
    for index, round_ in enumerate(result["line"]):
        for line in (result["line"][:index], [*result["line"][:index], {"discard": round_["discard"]}]):
            yield "#play?" + query_of(record_from_dict({"seed": result["seed"], "line": line}))


def hint_times(browser, address):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(address)
        page.get_by_text("works offline").wait_for()
        for link in (link for seed in (1, 100, 200) for link in links_along(seed)):
            page.evaluate("link => new Promise(done => { onhashchange = done; location.hash = link })", link)
            yield SLOWDOWN * page.evaluate(HINT)


def main():
    files = site_files()
    size = sum(len(gzip.compress(content)) for content in files.values())
    print(f"{len(files)} files, {size / 1000:.0f} KB with each gzipped")
    library = {name: len(gzip.compress(content)) for name, content in files.items() if name.startswith("lib/")}
    dealing = library["lib/index.js"] + library["lib/core.js"]
    print(f"The library is {sum(library.values()) / 1000:.0f} KB of that, and deal alone {dealing / 1000:.1f} KB")
    with tempfile.TemporaryDirectory() as folder, hosted(folder) as address, sync_playwright() as driver:
        write_folder(Path(folder), files)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        first, later = [], []
        for _ in range(LOADS):
            with browser.new_context(**PHONE) as context:
                first.append(time_to_usable(context, address))
                later.append(time_to_usable(context, address))
        report("Usable, first visit", first)
        report("Usable, from the offline copy", later)
        report("Hint", list(hint_times(browser, address)))


if __name__ == "__main__":
    main()
