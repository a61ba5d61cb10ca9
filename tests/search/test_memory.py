"""A search takes memory as it needs it, and gives it back without the collector's help."""

import contextlib
import gc
import subprocess
import sys
import weakref

import pytest

from cardcapture import search_driver as driver
from cardcapture.errors import CardCaptureError
from cardcapture.game import new_game
from cardcapture.packed_rules import packing
from cardcapture.runtime.limits import Limits
from cardcapture.search import beam, find_optimal, prepare, transposition

HARD = new_game(646)


@pytest.fixture
def arrays(monkeypatch):
    """Weak references to each array of a table or a beam. `most_bytes` is the most that were alive at once."""

    class Arrays(list):
        most_bytes = 0

        def alive(self):
            return sum(array.nbytes for each in self if (array := each()) is not None)

    def new_zeros(shape, dtype):
        array = packing.new_zeros(shape, dtype)
        made.append(weakref.ref(array))
        made.most_bytes = max(made.most_bytes, made.alive())
        return array

    prepare(optimal=True)
    made = Arrays()
    for module in (beam, transposition):
        monkeypatch.setattr(module, "new_zeros", new_zeros)
    gc.disable()
    yield made
    gc.enable()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("ending", [None, KeyboardInterrupt, MemoryError, CardCaptureError])
def test_nothing_outlives_a_search(arrays, monkeypatch, threads, ending):
    def on_progress(so_far):
        if ending and so_far.nodes > 250_000:
            raise ending

    monkeypatch.setattr(driver, "PROGRESS_SECONDS", 0)
    # `caught` keeps the exception and its traceback, as a log or a notebook would.
    with pytest.raises((KeyboardInterrupt, CardCaptureError)) if ending else contextlib.nullcontext() as caught:
        find_optimal(HARD, Limits(nodes=500_000, threads=threads), on_progress=on_progress)
    assert arrays.most_bytes > 0
    assert arrays.alive() == 0
    assert ending is None or caught.value.__traceback__


def test_a_short_search_reserves_little_of_a_large_limit(arrays):
    find_optimal(HARD, Limits(nodes=50_000, memory=2**40))
    assert 0 < arrays.most_bytes < 2**24


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_search_stays_within_its_limit(arrays, threads):
    find_optimal(HARD, Limits(nodes=1_500_000, memory=2**22, threads=threads))
    assert 2**21 < arrays.most_bytes <= 2**22


def test_threads_may_outlive_the_main_script():
    script = """
import threading
from cardcapture.runtime.limits import Limits
from cardcapture.game import new_game
from cardcapture.search import find_optimal

def solve():
    threading.main_thread().join()
    print(find_optimal(new_game(646), Limits(nodes=1_000_000, threads=2)).verdict)

threading.Thread(target=solve).start()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("winnable\n", "")
