"""What the solver asks of the machine and the interpreter."""

import atexit
import errno
import gc
import os
from functools import cache
from pathlib import Path


@cache
def usable_cores() -> int:
    """The cores that this process may use, allowing for its CPU affinity and any container's quota."""
    import loky

    return int(loky.cpu_count())


def user_cache_folder() -> Path:
    """Raises `OSError` for a user with no home, so that this is handled as any other unusable folder is."""
    import platformdirs

    try:
        return platformdirs.user_cache_path("cardcapture")
    except RuntimeError:
        raise OSError(errno.ENOENT, "this user has no home folder") from None


def tune_interpreter() -> None:
    """Speeds up the solver's own processes. The library never calls this, since it changes the whole interpreter."""
    # numba makes a great many objects that live for ever, and scanning them slows its import, replays and the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Nothing here uses BLAS, whose threads would spin on the other cores when numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
