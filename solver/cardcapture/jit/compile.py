"""The decorators that compile kernels, with every compiler flag in one place."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numba

from cardcapture.errors import MachineError
from cardcapture.jit.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise MachineError("NUMBA_DISABLE_JIT is set, and the search needs compiled 64-bit arithmetic: unset it")

# Kernels allocate nothing, so reference counting is off. Reassociation lets float sums vectorise.
_FLAGS: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,
}
_log = logging.getLogger("cardcapture")


def kernel(function: Function) -> Function:
    """A function that only compiled code may call. It cannot allocate, and must not recurse."""
    return cast(Function, _only_from_kernels(numba.njit(no_cpython_wrapper=True, **_FLAGS)(function)))


def inline(function: Function) -> Function:
    """A `kernel` that is always inlined."""
    return cast(Function, _only_from_kernels(numba.njit(no_cpython_wrapper=True, forceinline=True, **_FLAGS)(function)))


def entry(function: Function) -> Function:
    """A function that only Python calls. It is cached on disk, and runs without the GIL.

    Ctrl-C waits for a compiled call, so an entry returns after a bounded amount of work.
    """
    dispatcher = numba.njit(**_FLAGS)(function)
    dispatcher._cache = KernelCache(function)
    compile_uncached = dispatcher._compiler.compile

    def compile_announced(*signature: Any) -> Any:
        _announce()
        return compile_uncached(*signature)

    dispatcher._compiler.compile = compile_announced

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if not dispatcher.overloads:
            _interruptibly(lambda: dispatcher.compile(tuple(map(dispatcher.typeof_pyval, arguments))))
        return dispatcher(*arguments)

    return cast(Function, call)


def _only_from_kernels(dispatcher: Any) -> Any:
    """Without its wrapper, a call from Python would crash the interpreter; this makes it an error."""

    def refuse(*_: Any) -> None:
        raise TypeError(f"{dispatcher.__name__} is a kernel: call it from an entry")

    resolve_call = dispatcher.get_call_template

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


def _interruptibly(task: Callable[[], object]) -> None:
    """LLVM can work for seconds without a look at signals, so it runs beside the thread that takes Ctrl-C."""
    done: Future[object] = Future()

    def run() -> None:
        try:
            done.set_result(task())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([done], timeout=0.1).done:
        pass
    done.result()


@cache
def _announce() -> None:
    _log.info("Compiling the solver for this machine. This takes up to half a minute, and happens only once.")
