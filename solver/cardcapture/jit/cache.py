"""Compiled kernels on disk.

numba's own cache watches one file per function, so an edited callee goes stale, and it fails on a damaged file or an
unwritable folder. This one is keyed by every source that a kernel can depend on, checks a digest before it loads
machine code, and treats any fault as a miss.
"""

import contextlib
import hashlib
import logging
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

_PACKAGE = Path(__file__).parent.parent
_DIGEST_SIZE = hashlib.sha256().digest_size
_STALE_AFTER_SECONDS = 30 * 24 * 3600
_log = logging.getLogger("cardcapture")


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "cardcapture") if chosen else platformdirs.user_cache_path("cardcapture") / "kernels"


class KernelCache(NullCache):  # type: ignore[misc]
    """Stands in for a dispatcher's cache: one file for each signature of one function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__
        self._name = function.__name__

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            content = self._path(signature, context).read_bytes()
        except OSError:
            return None
        digest, payload = content[:_DIGEST_SIZE], content[_DIGEST_SIZE:]
        if hashlib.sha256(payload).digest() != digest:
            return None
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds the address of a large global array: pass it as an argument")
        path = self._path(signature, compiled.target_context)
        payload = serialize.dumps(compiled._reduce())
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                draft = Path(scratch, path.name)
                draft.write_bytes(hashlib.sha256(payload).digest() + payload)
                draft.replace(path)
        except OSError as error:
            _warn_unwritable(path.parent, error.strerror)
        else:
            self._remove_stale(path.parent)

    def _path(self, signature: Any, context: Any) -> Path:
        machine = (context.codegen().magic_tuple(), sys.version, numba.__version__, np.__version__)
        identity = repr((_sources_digest(self._module), str(signature), machine, numba.config.BOUNDSCHECK))
        return cache_folder() / f"{self._name}-{hashlib.sha256(identity.encode()).hexdigest()[:24]}.kernel"

    def _remove_stale(self, folder: Path) -> None:
        """Old builds of this kernel go; recent ones may serve another installation."""
        for path in folder.glob(f"{self._name}-*.kernel"):
            with contextlib.suppress(OSError):
                if time.time() - path.stat().st_mtime > _STALE_AFTER_SECONDS:
                    path.unlink()


@cache
def _warn_unwritable(folder: Path, reason: str) -> None:
    _log.warning("Cannot keep compiled code in %s (%s), so each run compiles. Set NUMBA_CACHE_DIR.", folder, reason)


@cache
def _sources_digest(module: str) -> str:
    """Covers the kernel's own folder and the shared ones. Kernels call no kernel of another folder."""
    own_folder = Path(sys.modules[module].__file__ or "").parent
    digest = hashlib.sha256()
    for folder in (own_folder, _PACKAGE / "jit", _PACKAGE / "game"):
        for path in sorted(folder.glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
