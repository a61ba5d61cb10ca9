"""The packed library under each bundler, with no configuration. `.ci/check-package` installs them, and runs this."""

import gzip
import os
import re
import subprocess
from pathlib import Path

import pytest

from commands import PATIENCE
from hosting import hosted

PROJECT = Path(os.environ["PROJECT_WITH_BUNDLERS"])
ASKING = """import { check, release, verify } from "card-capture-solver";
async function askTwice() {
  const first = await check(42);
  await release();
  return [first, await check(43)].map((result) => verify(result).valid).join();
}
askTwice().then(console.log, (error) => console.log(error.message));"""
DEALING = 'import { deal } from "card-capture-solver"; console.log(deal(42).play({ discard: [] }).phase);'
VITES = {f"vite {major}": f"node ../node_modules/vite{major}/bin/vite.js" for major in (6, 7, 8)}
BUILDS = {
    "esbuild": "../node_modules/.bin/esbuild src/index.js --bundle --minify --outfile=dist/main.js",
    "webpack": "../node_modules/.bin/webpack --mode production",
} | {name: f"{vite} build" for name, vite in VITES.items()}


@pytest.fixture
def folder(request):
    """Each test has a project of its own, and they share the packages above it."""
    folder = PROJECT / re.sub(r"\W", "-", request.node.name)
    (folder / "src").mkdir(parents=True)
    (folder / "package.json").write_text('{ "type": "module" }')
    (folder / "index.html").write_text('<script type="module" src="/src/index.js"></script>')
    (folder / "src" / "index.js").write_text(ASKING)
    return folder


def run(folder, command):
    done = subprocess.run(command.split(), cwd=folder, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(folder, bundler):
    run(folder, BUILDS[bundler])
    if bundler not in VITES:
        (folder / "dist" / "index.html").write_text('<script src="main.js"></script>')
    return folder / "dist"


def logged_at(browser, address):
    """What the page logs, and how many workers it started."""
    with browser.new_page() as page:
        workers = []
        page.on("worker", lambda worker: workers.append(worker))
        with page.expect_console_message(lambda message: message.type == "log") as logged:
            page.goto(address)
        return logged.value.text, len(workers)


def test_node_runs_it_unbundled(folder):
    assert run(folder, "node src/index.js") == "true,true\n"


@pytest.mark.parametrize("options", ["--outfile=main.cjs", "--format=esm --outfile=main.mjs"])
def test_node_runs_what_esbuild_makes(folder, options):
    run(folder, f"../node_modules/.bin/esbuild src/index.js --bundle --platform=node {options}")
    assert run(folder, f"node {options.split('=')[-1]}") == "true,true\n"


@pytest.mark.parametrize("bundler", BUILDS)
def test_a_built_page_searches_in_a_worker(browser, folder, bundler):
    with hosted(built(folder, bundler)) as address:
        assert logged_at(browser, address) == ("true,true", 2)


@pytest.mark.parametrize("vite", VITES)
def test_a_dev_servers_page_searches_in_a_worker(browser, folder, vite):
    command = [*VITES[vite].split(), "--host", "127.0.0.1"]
    settings = os.environ | {"NO_COLOR": "1"}
    with subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            assert logged_at(browser, address) == ("true,true", 2)
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("policy", "logged"),
    [
        ("script-src 'self' 'wasm-unsafe-eval'; worker-src blob:", "true,true"),
        ("script-src 'self' 'wasm-unsafe-eval'", "it needs worker-src blob:"),
        ("script-src 'self'; worker-src blob:", "it needs script-src 'wasm-unsafe-eval'"),
    ],
    ids=["enough", "no worker", "no WebAssembly"],
)
def test_a_policy_that_blocks_the_solver_is_named(browser, folder, policy, logged):
    page = built(folder, "esbuild") / "index.html"
    page.write_text(f"""<meta http-equiv="Content-Security-Policy" content="{policy}">{page.read_text()}""")
    with hosted(page.parent) as address:
        assert logged_at(browser, address)[0].endswith(logged)


@pytest.mark.parametrize("bundler", BUILDS)
def test_a_page_that_only_deals_loads_at_most_15_kb(browser, folder, bundler):
    (folder / "src" / "index.js").write_text(DEALING)
    with hosted(built(folder, bundler)) as address, browser.new_page() as page:
        responses = []
        page.on("response", lambda response: responses.append(response))
        with page.expect_console_message(lambda message: message.text == "capture"):
            page.goto(address)
        assert sum(len(gzip.compress(response.body())) for response in responses) <= 15_000
