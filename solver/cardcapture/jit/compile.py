"""The decorators that compile kernels, with every compiler flag in one place."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache, update_wrapper
from typing import Any, TypeVar, cast

import numba

from cardcapture.errors import MachineError
from cardcapture.jit.cache import KernelCache
from cardcapture.jit.pipeline import EntryCompiler, KernelCompiler
from cardcapture.runtime.machine import usable_cores
from cardcapture.runtime.threads import DaemonPool, result_of

Function = TypeVar("Function", bound=Callable[..., Any])
#: An entry, and arguments of the types that it will be given.
Call = tuple[Callable[..., Any], Sequence[object]]

if numba.config.DISABLE_JIT:
    raise MachineError("NUMBA_DISABLE_JIT is set, and the search needs compiled 64-bit arithmetic: unset it")

_START_HELPER = """
import pickle, sys
sys.path[:] = sys.argv[1:]
from cardcapture.runtime.machine import tune_interpreter
tune_interpreter()
"""
_COMPILE_BESIDE = "for entry, signature in pickle.load(sys.stdin.buffer): entry.load(signature)"
_log = logging.getLogger("cardcapture")


def kernel(function: Function) -> Function:
    """A function that only compiled code may call. It cannot allocate, and must not recurse."""
    return cast(Function, _inner(function, forceinline=False))


def inline(function: Function) -> Function:
    """A `kernel` that is always inlined."""
    return cast(Function, _inner(function, forceinline=True))


def entry(function: Function) -> Function:
    """A function that only Python calls. It is cached on disk, and runs without the GIL.

    Ctrl-C waits for a compiled call, so an entry returns after a bounded amount of work.
    """
    return cast(Function, _Entry(function))


def prepare(here: Sequence[Call], beside: Sequence[Call] = ()) -> None:
    """Load or compile entries without running them. Entries that share kernels compile quickest in the same group.

    numba compiles one function at a time, so where both groups need compiling, another process takes `beside`. It
    only fills the cache: whatever it fails to do is done here afterwards.
    """
    ours, theirs = (
        [(each, each.signature(given)) for each, given in cast(Sequence[tuple[_Entry, Sequence[object]]], calls)]
        for calls in (here, beside)
    )
    is_worth_it = all(any(not each.is_compiled(signature) for each, signature in group) for group in (ours, theirs))
    with _compiling_beside(theirs) if is_worth_it and usable_cores() > 1 else contextlib.nullcontext():
        for each, signature in ours:
            each.load(signature)
    for each, signature in theirs:
        each.load(signature)


def helper_command(code: str) -> list[str]:
    """Runs the code in another process that imports what this one does."""
    # Nothing in the current folder may be imported: a `struct.py` there would be run where nobody sees it.
    folders = [str(folder) for folder in sys.path if os.path.realpath(folder) != os.path.realpath(os.curdir)]
    return [sys.executable, "-I", "-c", _START_HELPER + code, *folders]


class _Entry:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._name = function.__name__
        self._dispatcher = numba.njit(pipeline_class=EntryCompiler, **_flags(function))(function)
        self._cache = self._dispatcher._cache = KernelCache(function, on_miss=_announce)

    def __call__(self, *arguments: Any) -> Any:
        if not self._dispatcher.overloads:
            self.load(self.signature(arguments))
        return self._dispatcher(*arguments)

    def __reduce__(self) -> str:
        return self._name

    def signature(self, arguments: Sequence[object]) -> tuple[Any, ...]:
        return tuple(map(self._dispatcher.typeof_pyval, arguments))

    def is_compiled(self, signature: tuple[Any, ...]) -> bool:
        dispatcher = self._dispatcher
        return signature in dispatcher.overloads or self._cache.holds(signature, dispatcher.targetctx)

    def load(self, signature: tuple[Any, ...]) -> None:
        """LLVM can work for seconds without a look at signals, so it runs beside the thread that takes Ctrl-C."""
        if signature not in self._dispatcher.overloads:
            pool = DaemonPool(1)
            compiled = pool.submit(self._dispatcher.compile, signature)
            pool.shutdown(wait=False)
            result_of(compiled)


@contextlib.contextmanager
def _compiling_beside(entries: list[tuple[_Entry, tuple[Any, ...]]]) -> Iterator[None]:
    command = helper_command(_COMPILE_BESIDE)
    with contextlib.ExitStack() as cleanup:
        helper = None
        # A frozen program's executable is no interpreter.
        if sys.executable and not getattr(sys, "frozen", False):
            with contextlib.suppress(OSError):
                quiet = subprocess.DEVNULL
                helper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
                cleanup.callback(helper.wait)
                cleanup.callback(helper.kill)
                assert helper.stdin
                with helper.stdin:
                    pickle.dump(entries, helper.stdin)
        yield
        if helper:
            helper.wait()


def _flags(function: Callable[..., Any]) -> dict[str, Any]:
    """Kernels allocate nothing, so reference counting is off.

    The package's own kernels round each float operation as it is written, so the player makes the same moves on every
    processor and in WebAssembly. Training's may reorder their sums, which lets those vectorise.
    """
    fastmath = set() if function.__module__.startswith("cardcapture.") else {"reassoc", "contract", "nsz"}
    return {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "fastmath": fastmath}


def _inner(function: Callable[..., Any], *, forceinline: bool) -> Any:
    options = {"no_cpython_wrapper": True, "forceinline": forceinline, "pipeline_class": KernelCompiler}
    dispatcher = numba.njit(**options, **_flags(function))(function)
    resolve_call = dispatcher.get_call_template

    def refuse(*_: Any) -> None:
        """Without its wrapper, a call from Python would crash the interpreter."""
        raise TypeError(f"{dispatcher.__name__} is a kernel: call it from an entry")

    def resolve_with_plain_ints(arguments: Any, keywords: Any) -> Any:
        """Otherwise each constant and each narrow integer would compile a copy of its own."""
        plain = [
            numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind) for kind in arguments
        ]
        return resolve_call(tuple(plain), keywords)

    dispatcher.get_call_template = resolve_with_plain_ints
    dispatcher._compile_for_args = refuse
    dispatcher._insert = lambda *_: None  # keeps every call from Python on the path that refuses
    return dispatcher


@cache
def _announce() -> None:
    _log.info("Compiling what this command needs for this machine. That takes some seconds, and later runs reuse it.")
