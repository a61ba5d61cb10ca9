"""The table as a static site: the page, the library under `lib/`, and the service worker that keeps them offline."""

import base64
import hashlib
import json
import posixpath
import re
from pathlib import Path

import cardcapture
from cardcapture.website.library import BUNDLED_WORKER_FILE, SOLVER_FILE, library_files, static_files

STATIC = Path(cardcapture.__file__).with_name("javascript") / "page"
PAGE = "index.html"
WORKER = "sw.js"
#: The files that `unbuilt_files` lacks.
BUILT = (f"lib/{SOLVER_FILE}", f"lib/{BUNDLED_WORKER_FILE}", WORKER)

#: Contents, by paths with forward slashes.
Files = dict[str, bytes]

_FIRST_MODULE = "static/js/main.js"
_IMPORT = re.compile(rb'^(?:import|export) [^;]*? from "(\.[^"]+)";', re.MULTILINE)
_NOT_FOR_THE_PAGE = (".ts", ".md", ".nojekyll", "LICENSE", "package.json", BUNDLED_WORKER_FILE)


def unbuilt_files() -> Files:
    """All that the table needs until the solver is asked something."""
    paths = (path for path in sorted(STATIC.rglob("[!.]*.*")) if path.name not in (PAGE, WORKER, "types.d.ts"))
    files = {f"static/{path.relative_to(STATIC).as_posix()}": path.read_bytes() for path in paths}
    files |= {f"lib/{name}": content for name, content in static_files().items()}
    files[".nojekyll"] = b""  # GitHub Pages then publishes the files as they are
    page = (STATIC / PAGE).read_text(encoding="utf-8")
    # Otherwise a browser learns of each module only from the one that imports it, a round trip later.
    preloads = "\n  ".join(f'<link rel="modulepreload" href="{name}">' for name in _modules_at_start(files))
    stamped = page.replace('data-version=""', f'data-version="{_version(files | {PAGE: page.encode()})}"')
    return files | {PAGE: stamped.replace("<!-- The modules are listed here. -->", preloads).encode()}


def site_files() -> Files:
    """The whole site. The first call on a machine compiles the solver, and says so."""
    return with_worker({f"lib/{name}": content for name, content in library_files().items()} | unbuilt_files())


def with_worker(files: Files) -> Files:
    """The service worker comes last, since browsers take it as the sign that a new version is there."""
    (stamp,) = re.findall(r'data-version="(\w+)"', files[PAGE].decode())
    kept = (name for name in sorted(files) if name != PAGE and not name.endswith(_NOT_FOR_THE_PAGE))
    digests = {name: f"sha256-{base64.b64encode(hashlib.sha256(files[name]).digest()).decode()}" for name in kept}
    site = json.dumps({"stamp": stamp, "version": _version(files), "digests": digests}, indent=1)
    worker = (STATIC / WORKER).read_text(encoding="utf-8")
    return files | {WORKER: worker.replace('{ stamp: "", version: "", digests: {} }', site).encode()}


def _version(files: Files) -> str:
    listing = "".join(f"{name} {hashlib.sha256(files[name]).hexdigest()}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode()).hexdigest()[:16]


def _modules_at_start(files: Files) -> list[str]:
    modules = [_FIRST_MODULE]
    for module in modules:
        for path in _IMPORT.findall(files[module]):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), path.decode()))
            modules += [name] * (name not in modules)
    return modules
