"""Settings for processes that are the solver's own. The library never applies them to a caller's."""

import atexit
import gc
import os


def tune_interpreter() -> None:
    # numba makes a great many objects that live for ever, and scanning them slows its import, replays and the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Nothing here uses BLAS, whose threads would spin on the other cores when numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
