"""The JavaScript library as files: those kept in `javascript/lib`, and two that are made for its solver.

Those two are modules that hold one text each, because an import is the only link that every bundler follows.
"""

import base64
import gzip
import json
from pathlib import Path

import cardcapture
from cardcapture.website.library.joining import Sources, as_one_script, as_shipped, with_core_joined

#: The WebAssembly module, gzipped and in base 64. Its custom sections hold all that `seam` lists.
SOLVER_FILE = "solver/wasm.js"
#: The worker with all its modules, which only a bundled page loads.
BUNDLED_WORKER_FILE = "solver/worker-script.js"

_FOLDER = Path(cardcapture.__file__).with_name("javascript") / "lib"


def static_files() -> dict[str, bytes]:
    """The files that need no building, by their paths within `lib/`. `deal` and `verify` need no others."""
    return {path: source.encode() for path, source in _sources().items()}


def library_files() -> dict[str, bytes]:
    """Every file of `lib/`. The first call on a machine compiles the solver, and says so."""
    from cardcapture.website.library.solver import solver_file

    return static_files() | {
        SOLVER_FILE: _module_of("WASM", base64.b64encode(gzip.compress(solver_file(), mtime=0)).decode()),
        BUNDLED_WORKER_FILE: _module_of("WORKER_SCRIPT", as_one_script(_sources(), "solver/worker.js")),
    }


def _sources() -> Sources:
    private_types = set(_FOLDER.rglob("*.d.ts")) - {_FOLDER / "index.d.ts"}
    paths = (path for path in sorted(_FOLDER.rglob("[!.]*")) if path.is_file() and path not in private_types)
    return with_core_joined({path.relative_to(_FOLDER).as_posix(): as_shipped(path) for path in paths})


def _module_of(name: str, text: str) -> bytes:
    return f"export const {name} = {json.dumps(text)};\n".encode()
