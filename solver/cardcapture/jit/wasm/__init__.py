"""Entries as one WebAssembly module, built by llvmlite alone and cached as compiled kernels are.

The module imports `env.__linear_memory` and `env.__stack_pointer`. Its constants start at address 0, and the caller
lays out the rest of the memory. An export takes and returns only doubles, which hold every address, count and seed
exactly: an array is given as its address and then its shape, and a tuple as its parts in turn.
"""

import contextlib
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
from cardcapture.runtime.threads import DaemonPool, result_of

__all__ = ["CONSTANTS_END", "custom_section", "wasm_module"]

_BUILD = """
import gc, os
gc.disable()
os.environ |= {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_BOUNDSCHECK": "0"}
from cardcapture.jit.wasm.retarget import optimised
sys.stdout.buffer.write(optimised(pickle.load(sys.stdin.buffer)))
"""
_log = logging.getLogger("cardcapture")


def wasm_module(*groups: Mapping[str, Call]) -> bytes:
    """A module that exports each call's entry under the name given.

    The groups compile side by side. A kernel that two of them call is compiled, and stands in the module, twice.
    """
    typed = [
        {name: (entry, cast(Any, entry).signature(given)) for name, (entry, given) in group.items()} for group in groups
    ]
    entries = [
        [(name, digest_of(cast(Any, entry).__wrapped__), str(kinds)) for name, (entry, kinds) in group.items()]
        for group in typed
    ]
    sources = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
    builds, identity = Builds("wasm"), (entries, hashlib.sha256(sources).hexdigest())
    module = builds.read(identity)
    if module is None:
        from cardcapture.jit.wasm.retarget import linked

        _log.info("Compiling the solver to WebAssembly. That takes some seconds, and later runs reuse it.")
        builds.write(identity, module := linked(_optimised([pickle.dumps(group) for group in typed])))
    return module


def _optimised(requests: list[bytes]) -> list[bytes]:
    """Each in another process: numba compiles one function at a time, and this process's may be native already."""
    pipe = subprocess.PIPE
    with contextlib.ExitStack() as cleanup:
        pool, answers = DaemonPool(len(requests)), []
        cleanup.callback(pool.shutdown, wait=False)
        for request in requests:
            helper = subprocess.Popen(helper_command(_BUILD), stdin=pipe, stdout=pipe, stderr=pipe)
            cleanup.callback(helper.kill)
            answers.append(pool.submit(_answer, helper, request))
        return [result_of(answer) for answer in answers]


def _answer(helper: subprocess.Popen[bytes], request: bytes) -> bytes:
    bitcode, complaint = helper.communicate(request)
    if helper.returncode:
        said = complaint.decode(errors="replace").strip().splitlines() or [f"status {helper.returncode}"]
        raise MachineError(f"compiling to WebAssembly failed: {said[-1]}")
    return bitcode
