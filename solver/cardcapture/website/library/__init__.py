"""The JavaScript library as files: those kept in `javascript/lib`, and the solver's one, made from Python's kernels."""

from pathlib import Path

import cardcapture
from cardcapture.website.library.joining import with_core_joined

#: The WebAssembly module. Its custom sections hold all else that JavaScript takes from Python.
SOLVER_FILE = "solver/kernels.wasm"

_FOLDER = Path(cardcapture.__file__).with_name("javascript") / "lib"


def static_files() -> dict[str, bytes]:
    """The files that need no building, by their paths within `lib/`. `deal` and `verify` need no others."""
    paths = (path for path in sorted(_FOLDER.rglob("*")) if path.is_file() and path.name != "internal.d.ts")
    return with_core_joined({path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths})


def library_files() -> dict[str, bytes]:
    """Every file of `lib/`. The first call on a machine compiles the solver, and says so."""
    from cardcapture.website.library.solver import solver_file

    return static_files() | {SOLVER_FILE: solver_file()}
