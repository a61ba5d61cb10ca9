"""Compiled kernels on disk.

numba's own cache watches one file per function, so an edited callee goes stale, and it fails on a damaged file or an
unwritable folder. This one is keyed by all the code and constants that an entry can reach, checks a digest before it
loads machine code, and treats any fault as a miss.
"""

import contextlib
import dis
import hashlib
import logging
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.extending import is_jitted

from cardcapture.runtime.machine import user_cache_folder

_DIGEST_SIZE = hashlib.sha256().digest_size
_STALE_AFTER_SECONDS = 30 * 24 * 3600
_SETTINGS = ("OPT", "BOUNDSCHECK", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT", "USING_SVML")
_log = logging.getLogger("cardcapture")


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "cardcapture") if chosen else user_cache_folder() / "kernels"


class Builds:
    """The files of one thing that is compiled. Each is known by an `identity`, whose `repr` covers its sources."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, identity: object) -> bytes | None:
        content = b""
        with contextlib.suppress(OSError):
            content = self._path(identity).read_bytes()
        digest, payload = content[:_DIGEST_SIZE], content[_DIGEST_SIZE:]
        return payload if hashlib.sha256(payload).digest() == digest else None

    def write(self, identity: object, payload: bytes) -> None:
        try:
            path = self._path(identity)
            _write_whole(path, hashlib.sha256(payload).digest() + payload)
        except OSError as error:
            _warn_unwritable(error.strerror)
        else:
            self._remove_stale(path.parent)

    def holds(self, identity: object) -> bool:
        try:
            return self._path(identity).exists()
        except OSError:
            return False

    def _path(self, identity: object) -> Path:
        digest = hashlib.sha256(repr((identity, _compiler())).encode()).hexdigest()
        return cache_folder() / f"{self.name}-{digest[:24]}.kernel"

    def _remove_stale(self, folder: Path) -> None:
        """Old builds go; recent ones may serve another installation."""
        for path in folder.glob(f"{self.name}-*"):
            with contextlib.suppress(OSError):
                if time.time() - path.stat().st_mtime > _STALE_AFTER_SECONDS:
                    path.unlink()


class KernelCache(NullCache):  # type: ignore[misc]
    """Stands in for a dispatcher's cache: one file for each signature of one function."""

    def __init__(self, function: Callable[..., Any], on_miss: Callable[[], None]) -> None:
        self._function, self._builds, self._on_miss = function, Builds(function.__name__), on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        payload = self._builds.read(self._identity(signature, context))
        if payload is not None:
            # A build names its tuples' classes, which another release may have kept in other modules.
            with contextlib.suppress(ImportError, AttributeError):
                rtsys.initialize(context)
                return CompileResult._rebuild(context, *pickle.loads(payload))
        self._on_miss()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._builds.name} holds the address of a large global array: pass it as an argument")
        self._builds.write(self._identity(signature, compiled.target_context), serialize.dumps(compiled._reduce()))

    def holds(self, signature: Any, context: Any) -> bool:
        return self._builds.holds(self._identity(signature, context))

    def _identity(self, signature: Any, context: Any) -> object:
        return digest_of(self._function), str(signature), context.codegen().magic_tuple()


def _write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # Named here, since on Windows `tempfile` retries a denied write two billion times.
    draft = path.with_suffix(f".{os.urandom(6).hex()}.partial")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _warn_unwritable(reason: str) -> None:
    _log.warning("Cannot keep compiled code (%s), so each run compiles. Set NUMBA_CACHE_DIR to another folder.", reason)


@cache
def digest_of(function: Callable[..., Any]) -> str:
    """Of what numba compiles: the bytecode, and each global that it names, so kernels may call into any folder."""
    return hashlib.sha256(repr(_contents(function.__code__, function.__globals__)).encode()).hexdigest()


def _contents(value: Any, names: dict[str, Any]) -> object:
    if isinstance(value, CodeType):
        named = [_contents(each, names) for each in _globals_read(value, names)]
        return value.co_code, value.co_names, _contents(value.co_consts, names), named
    if is_jitted(value):
        return digest_of(value.py_func), value.targetoptions["forceinline"]
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, tuple):
        return [_contents(item, names) for item in value]
    if isinstance(value, type):
        return value.__name__, getattr(value, "_fields", None)
    if callable(value) and hasattr(value, "modules"):  # see `module_by_record`
        return [[_contents(each, names) for each in _public_members(module)] for module in value.modules]
    # What is left is a constant, or else a library or an intrinsic, whose name is in the bytecode: see `_compiler`.
    return None if callable(value) or isinstance(value, ModuleType) else value


def _public_members(module: ModuleType) -> list[object]:
    return [value for name, value in vars(module).items() if not name.startswith("_")]


def _globals_read(code: CodeType, names: dict[str, Any]) -> Iterator[object]:
    """Each global that the code loads, and each attribute that it reads from one, as in `module.NAME`."""
    owner = None
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield (owner := names.get(instruction.argval))
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(owner, (ModuleType, type)):
            yield (owner := getattr(owner, instruction.argval, None))
        elif instruction.opname != "EXTENDED_ARG":
            owner = None


@cache
def _compiler() -> tuple[object, ...]:
    """All else that shapes the machine code: the libraries, numba's settings, and the files of this folder."""
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    settings = [getattr(numba.config, name) for name in _SETTINGS]
    sources = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
    return versions, settings, hashlib.sha256(sources).hexdigest()
