"""The JavaScript library in Chromium: how long a search holds up the page, and how soon a signal stops it.

    python bench/browser.py [--repeats N]

A stopped call rejects at once, so the stop is timed up to the answer of the next call, which waits for the worker.
"""

import argparse
import shutil
from statistics import median

from playwright.sync_api import Route, sync_playwright

from cardcapture.website.library import library_files

#: The browser asks for nothing that `serve` below does not answer.
ORIGIN = "http://localhost/"
SEARCHES = {
    "solve": "lib.solve(91, options)",
    "solve, turn-over": "lib.solve({ seed: 91, shuffle: 'turn-over' }, options)",
    "check, hidden": "lib.check(lib.deal(1).view(), { ...options, samples: 100_000 })",
    "hint, endgame": "lib.hint(endgame.view(), options)",
    "review": "lib.review({ seed: 1, line }, options)",
    "generate": "lib.generate({ rules: 'jokers=0,retreat=no', perfect: true, fair: true, signal }).next()",
}
MEASURE = """async (wait) => {
  const lib = await import("./index.js");
  const { line } = await lib.check(1);
  const endgame = lib.deal({ seed: 1, line: line.slice(0, -7) });
  const stopper = new AbortController();
  const { signal } = stopper;
  const options = { timeLimit: 600, signal };
  let [last, gap] = [performance.now(), 0];
  const search = SEARCH.then(() => false, (error) => error.name === "AbortError");
  for (const end = last + wait; last < end; last = performance.now()) {
    await new Promise((resume) => setTimeout(resume));
    gap = Math.max(gap, performance.now() - last);
  }
  stopper.abort();
  await lib.check(1);
  return { gap, stop: performance.now() - last, wasRunning: await search };
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=8)
    repeats, files = parser.parse_args().repeats, library_files()

    def serve(route: Route) -> None:
        path = route.request.url.removeprefix(ORIGIN)
        route.fulfill(body=files.get(path, b""), content_type="text/javascript" if path else "text/html")

    with sync_playwright() as driver, driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        page = browser.new_page()
        page.context.route("**", serve)
        page.goto(ORIGIN)
        print(f"{'':18}{'stopped':>8}{'median stop':>13}{'longest stop':>14}{'longest gap between timers':>28}")
        for name, search in SEARCHES.items():
            runs = [page.evaluate(MEASURE.replace("SEARCH", search), 100 + 150 * run) for run in range(repeats)]
            stops = [run["stop"] for run in runs if run["wasRunning"]] or [float("nan")]
            stopped, gap = sum(run["wasRunning"] for run in runs), max(run["gap"] for run in runs)
            print(f"{name:18}{stopped:8}{median(stops):10.0f} ms{max(stops):11.0f} ms{gap:25.0f} ms")


if __name__ == "__main__":
    main()
