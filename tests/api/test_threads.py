"""The ordered map on threads."""

import contextlib
import itertools
import subprocess
import sys
import threading
import time

import pytest

from cardcapture.runtime.threads import map_in_order


def mapped(function, items, jobs=2, stop=None):
    return map_in_order(function, items, jobs=jobs, stop=stop or threading.Event())


def whose(number):
    time.sleep(0.002 * (number % 3))
    return number, threading.get_ident()


def test_one_job_is_the_callers_thread():
    assert list(mapped(whose, range(4), jobs=1)) == [(number, threading.get_ident()) for number in range(4)]


def test_work_is_shared_and_comes_back_in_order():
    numbers, threads = zip(*mapped(whose, range(60), jobs=3), strict=True)
    assert numbers == tuple(range(60))
    assert len(set(threads)) == 3


def test_behind_a_slow_item_it_reads_only_so_far():
    source = itertools.count()
    with contextlib.closing(mapped(lambda number: time.sleep(0.3 * (number == 0)), source)) as results:
        next(results)
    assert 2 < next(source) < 200


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("function", "source"), [(lambda n: 6 // n, lambda: (3, 2, 1, 0, 1)), (abs, lambda: (6 // n for n in (3, 2, 1, 0)))]
)
def test_an_exception_comes_after_the_results_before_it(function, source, jobs):
    seen = []
    with pytest.raises(ZeroDivisionError):
        seen.extend(mapped(function, source(), jobs))
    assert seen == [2, 3, 6]


def test_closing_it_stops_the_work():
    stop = threading.Event()
    results = mapped(lambda number: number and stop.wait(60), range(9), stop=stop)
    next(results)
    results.close()
    assert stop.is_set()


def test_ctrl_c_gives_the_finished_results_and_then_what_the_next_item_raised():
    stop, seen = threading.Event(), []

    def source():
        yield from range(3)
        raise KeyboardInterrupt

    def work(number):
        if number == 2:
            stop.wait(60)
            raise KeyboardInterrupt("best so far")
        return number

    with pytest.raises(KeyboardInterrupt, match="best so far"):
        seen.extend(mapped(work, source(), stop=stop))
    assert seen == [0, 1]


def test_it_works_after_the_main_script_has_ended_and_need_not_be_closed():
    script = """
import itertools, threading
from cardcapture.runtime.threads import map_in_order

def late():
    threading.main_thread().join()
    global results
    results = map_in_order(abs, itertools.count(-5), jobs=2, stop=threading.Event())
    print(next(results))

threading.Thread(target=late).start()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "5\n", "")
