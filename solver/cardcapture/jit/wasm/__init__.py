"""Entries as one WebAssembly module, built by llvmlite alone and cached as compiled kernels are.

The module imports `env.__linear_memory` and `env.__stack_pointer`. Its constants start at address 0, and the caller
lays out the rest of the memory. An export takes and returns only doubles, which hold every address, count and seed
exactly: an array is given as its address and then its shape, and a tuple as its parts in turn.
"""

import hashlib
import logging
import pickle
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from cardcapture.errors import MachineError
from cardcapture.jit.cache import Builds, digest_of
from cardcapture.jit.compile import Call, helper_command
from cardcapture.jit.wasm.binary import CONSTANTS_END, custom_section

__all__ = ["CONSTANTS_END", "custom_section", "wasm_module"]

_BUILD = """
import os
os.environ |= {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_BOUNDSCHECK": "0"}
from cardcapture.jit.wasm.retarget import build
sys.stdout.buffer.write(build(pickle.load(sys.stdin.buffer)))
"""
_log = logging.getLogger("cardcapture")


def wasm_module(exports: Mapping[str, Call]) -> bytes:
    """A module that exports each call's entry under the name given."""
    typed = {name: (entry, cast(Any, entry).signature(given)) for name, (entry, given) in exports.items()}
    entries = [(name, digest_of(cast(Any, entry).__wrapped__), str(kinds)) for name, (entry, kinds) in typed.items()]
    sources = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
    builds, identity = Builds("wasm"), (entries, hashlib.sha256(sources).hexdigest())
    module = builds.read(identity)
    if module is None:
        _log.info("Compiling the solver to WebAssembly. That takes about a minute, and later runs reuse it.")
        builds.write(identity, module := _built(pickle.dumps(typed)))
    return module


def _built(request: bytes) -> bytes:
    """In another process, since the kernels that this one holds may be optimised for this machine already."""
    done = subprocess.run(helper_command(_BUILD), input=request, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines() or [f"status {done.returncode}"]
        raise MachineError(f"compiling to WebAssembly failed: {said[-1]}")
    return done.stdout
