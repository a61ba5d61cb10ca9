import contextlib
import itertools
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

import chores
from cardcapture.store import open_store, stats
from cardcapture.workers import default_jobs, map_in_order

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def test_default_jobs_is_a_share_of_the_cores():
    assert 1 <= default_jobs() <= os.cpu_count()


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("count", [0, 1, 20])
def test_little_work_stays_in_this_process(jobs, count):
    assert list(map_in_order(chores.whose, range(count), jobs=jobs)) == [(n, os.getpid()) for n in range(count)]


def test_endless_work_is_shared_in_order_and_read_only_a_little_ahead():
    source, processes = itertools.count(), set()
    with contextlib.closing(map_in_order(chores.whose, source, jobs=3)) as results:
        for place, (number, process) in enumerate(results):
            assert number == place
            processes.add(process)
            if len(processes) == 3 and place > 1000:
                break
    assert next(source) < place + 4000
    assert [process for process in processes if psutil.pid_exists(process)] == [os.getpid()]


def test_a_workers_exception_comes_after_the_results_before_it():
    seen = []
    with pytest.raises(LookupError) as raised:
        seen.extend(map_in_order(partial(chores.fail_in_worker, os.getpid()), itertools.count(), jobs=2))
    assert seen == list(range(raised.value.args[0]))


def test_the_sources_exception_comes_after_its_items():
    seen = []
    with pytest.raises(ZeroDivisionError):
        seen.extend(map_in_order(abs, (6 // n for n in (3, 2, 1, 0)), jobs=2))
    assert seen == [2, 3, 6]


def test_a_dead_workers_items_are_done_by_others(caplog):
    results = map_in_order(partial(chores.die_in_worker, os.getpid()), itertools.count(), jobs=2)
    with contextlib.closing(results):
        before = list(itertools.takewhile(lambda _: not caplog.records, results))
        assert list(itertools.islice(results, 100)) == list(range(len(before) + 1, len(before) + 101))
    assert before == list(range(len(before)))
    assert "worker process failed" in caplog.text


def test_workers_share_the_store_and_each_message_is_shown_once(caplog):
    processes, count = set(), 0
    with open_store() as store:
        for process in map_in_order(partial(chores.store_and_warn, store), itertools.count(), jobs=2):
            processes.add(process)
            count += 1
            if len(processes) == 2:
                break
    assert stats().chunks >= count
    assert sorted(caplog.messages) == sorted(["From all", *(f"From {process}" for process in processes)])


@contextlib.contextmanager
def script(tmp_path, body):
    """A user's script, with no guard against being imported again."""
    path = tmp_path / "script.py"
    path.write_text(f"import itertools, os, chores\nfrom cardcapture.workers import map_in_order\n{body}")
    environment = os.environ | {"PYTHONPATH": str(Path(chores.__file__).parent)}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-u", path], stdout=pipe, stderr=pipe, text=True, env=environment, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def has_ended(process):
    deadline = time.monotonic() + 10
    with contextlib.suppress(psutil.NoSuchProcess):
        while psutil.Process(process).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
    return True


def test_a_script_needs_no_main_guard_and_need_not_close_the_map(tmp_path):
    body = """
print("top")
results = map_in_order(chores.whose, itertools.count(), jobs=2)
print(next(process for _, process in results if process != os.getpid()))
"""
    with script(tmp_path, body) as process:
        output, errors = process.communicate(timeout=60)
    top, worker = output.split()
    assert (top, errors, process.returncode) == ("top", "", 0)
    assert has_ended(int(worker))


def test_a_closed_pipe_leaves_no_worker(tmp_path):
    body = "for _, process in map_in_order(chores.whose, itertools.count(), jobs=2): print(process, os.getpid())"
    with script(tmp_path, body) as process:
        worker = next(pair[0] for pair in map(str.split, process.stdout) if pair[0] != pair[1])
        process.stdout.close()
        process.wait(timeout=30)
    assert has_ended(int(worker))


STUCK = """
from functools import partial
try:
    for number in map_in_order(partial(chores.stall, {folder!r}), range(1000), jobs=3):
        print(number)
except KeyboardInterrupt as interrupt:
    print("best so far:", *interrupt.args)
"""


def stuck_processes(folder):
    deadline = time.monotonic() + 60
    while len(marks := list(folder.glob("*.pid"))) < 3 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert len(marks) == 3
    return [int(mark.stem) for mark in marks]


def test_a_killed_parent_leaves_no_worker_even_in_mid_task(tmp_path):
    with script(tmp_path, STUCK.format(folder=str(tmp_path))) as process:
        busy = stuck_processes(tmp_path)
        process.kill()
        assert all(map(has_ended, busy))


@posix_only
def test_ctrl_c_gives_the_finished_results_and_then_the_next_items_best(tmp_path):
    with script(tmp_path, STUCK.format(folder=str(tmp_path))) as process:
        busy = stuck_processes(tmp_path)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=10)
    assert (output.splitlines(), errors) == (["0", "1", "2", "best so far: 3"], "")
    assert all(map(has_ended, busy))


@posix_only
def test_ctrl_c_brings_back_a_workers_best_when_its_item_is_next(tmp_path):
    body = STUCK.replace("chores.stall,", "chores.stall_after_workers,").format(folder=str(tmp_path))
    with script(tmp_path, body) as process:
        stuck_processes(tmp_path)
        os.killpg(process.pid, signal.SIGINT)
        output, _ = process.communicate(timeout=10)
    assert output.splitlines() == ["0", "best so far: 1"]
