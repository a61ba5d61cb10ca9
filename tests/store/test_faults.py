"""Real processes and files. The script stands in for a command, and starts ten times as fast."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from cardcapture.errors import MachineError
from cardcapture.game import new_game
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.store import clear, database, open_store, stats, store_path

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and users")

# `check` does not store the quick wins of a run, and `solve` stores every result.
SOLVE = [sys.executable, "-m", "cardcapture", "solve", "--node-limit", "1000", "--json", "--jobs", "2"]

SCRIPT = """
import os, sys
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.game import new_game
from cardcapture.store import open_store
{before}
with open_store() as store:
    for seed in range({first}, {first} + {count}):
        known = store.get(new_game(seed))
        store.put(new_game(seed), known or Finding(Verdict.UNWINNABLE, nodes=seed))
        print(seed, "stored" if known else "new", flush=True)
"""


def start(first, count, before=""):
    script = SCRIPT.format(first=first, count=count, before=before)
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", script], stdin=pipe, stdout=pipe, stderr=pipe, text=True)


def run(first, count, before=""):
    """How many answers were stored, and the warnings."""
    process = start(first, count, before)
    with process:
        try:
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0, errors
    assert len(output.splitlines()) == count
    return output.count("stored"), errors.splitlines()


def fill(count):
    with open_store() as store:
        for seed in range(count):
            store.put(new_game(seed), Finding(Verdict.UNWINNABLE, nodes=seed))


def test_every_printed_result_survives_fifty_kills():
    moments, printed = random.Random(1), []
    for pair in range(25):
        processes = [start((2 * pair + one) * 10**6, 10**6) for one in range(2)]
        firsts = [process.stdout.readline() for process in processes]
        for process, first in zip(processes, firsts, strict=True):
            time.sleep(moments.uniform(0, 0.02))
            process.kill()
            with process:
                output, errors = first + process.stdout.read(), process.stderr.read()
            assert first
            assert not errors
            printed += [int(line.split()[0]) for line in output.split("\n")[:-1]]
    with open_store() as store:
        assert [store.get(new_game(seed)).nodes for seed in printed] == printed
    assert not stats().set_aside


@pytest.mark.parametrize("kills", [1, pytest.param(50, marks=pytest.mark.slow)])
def test_every_result_that_solve_printed_survives_a_kill(kills):
    moments = random.Random(3)
    for kill in range(kills):
        command = [*SOLVE, f"{kill * 10**6}..{10**9}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            lines = [process.stdout.readline() for _ in range(moments.randrange(1, 300))]
            process.kill()
            lines += process.stdout.read().split("\n")[:-1]
        with open_store() as store:
            assert all(store.get(new_game(json.loads(line)["seed"])).line for line in lines)


def test_solve_warns_once_of_a_damaged_store_and_answers(store_folder):
    store_folder.mkdir()
    store_path().write_bytes(b"garbage " * 999)
    done = subprocess.run([*SOLVE, "1..30"], capture_output=True, text=True, check=True)
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["winnable"] * 30
    assert done.stderr.count("Warning") == 1


def test_eight_processes_start_on_one_new_store_at_once():
    processes = [start(50 * number, 100, "print(flush=True); sys.stdin.read(1)") for number in range(8)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write("\n")
        process.stdin.flush()
    assert [(process.communicate(timeout=60)[1], process.returncode) for process in processes] == [("", 0)] * 8
    assert stats().results == 450


DAMAGE = {
    "garbage": lambda content: random.Random(1).randbytes(len(content)),
    "text": lambda _: b"this is no database, but it is long enough to be taken for one " * 9,
    "cut in half": lambda content: content[: len(content) // 2],
    "cut in its first page": lambda content: content[:500],
    "pages overwritten": lambda content: content[:30_000] + b"\xee" * 20_000 + content[50_000:],
    "other columns": lambda content: content.replace(b"key TEXT", b"abc TEXT"),
    "undecodable schema": lambda content: content.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store_is_set_aside_and_a_new_one_started(damage):
    fill(300)
    damaged = damage(store_path().read_bytes())
    store_path().write_bytes(damaged)
    _, (warning,) = run(0, 300)
    (aside,) = stats().set_aside
    assert str(aside) in warning
    assert aside.read_bytes() == damaged
    assert run(299, 1) == (1, [])


def test_stray_bytes_never_raise_or_change_an_answer(tmp_path, monkeypatch):
    fill(40)
    content, chance = store_path().read_bytes(), random.Random(2)
    for trial in range(60):
        monkeypatch.setenv("CARDCAPTURE_CACHE_DIR", str(tmp_path / str(trial)))
        damaged = bytearray(content)
        for _ in range(12):
            damaged[chance.randrange(100 if trial % 6 == 0 else len(damaged))] = chance.randrange(256)
        store_path().parent.mkdir()
        store_path().write_bytes(damaged)
        with open_store() as store:
            for seed in range(40):
                right = Finding(Verdict.UNWINNABLE, nodes=seed)
                assert store.get(new_game(seed)) in (None, right)
                store.put(new_game(seed), right)


@pytest.mark.parametrize(("mode", "readable"), [("NORMAL", 5), ("EXCLUSIVE", 0)])
def test_a_locked_store_is_waited_for_once(mode, readable):
    fill(5)
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as holder:
        holder.execute(f"PRAGMA locking_mode = {mode}")
        holder.execute("BEGIN EXCLUSIVE")
        stored, (warning,) = run(0, 500, "from cardcapture.store import database; database.LOCK_PATIENCE_SECONDS = 0.3")
    assert (stored, "locked" in warning) == (readable, True)
    assert (stats().results, stats().set_aside) == (5, ())


def test_a_long_run_goes_back_to_the_store_once_the_fault_is_over(monkeypatch):
    monkeypatch.setattr(database, "LOCK_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(database, "REST_SECONDS", 0)
    fill(1)
    with open_store() as store:
        with closing(sqlite3.connect(store_path(), isolation_level=None)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            store.put_chunk("refused", {})
        store.put_chunk("kept", {})
    assert stats().chunks == 1


@posix_only
@pytest.mark.parametrize("folder_mode", [0o555, 0o777], ids=["folder", "file alone"])
def test_a_read_only_store_still_serves_what_it_has(monkeypatch, folder_mode):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        monkeypatch.setenv("CARDCAPTURE_CACHE_DIR", folder)
        fill(5)
        content = store_path().read_bytes()
        store_path().chmod(0o444)
        Path(folder).chmod(folder_mode)
        # Permissions do not bind root, so the script gives that up, once it has imported all that it needs.
        stored, warnings = run(0, 20, "import urllib.request; os.getuid() or os.setuid(65534)")
        assert (stored, len(warnings)) == (5, 1)
        assert store_path().read_bytes() == content


@posix_only
@pytest.mark.parametrize("room", [0, 5000, 100_000])
@pytest.mark.parametrize("filled", [0, 5])
def test_a_full_disk_loses_nothing_that_was_stored(room, filled):
    fill(filled)
    stored, warnings = run(0, 200, f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))")
    assert (stored, len(warnings)) == (filled, 1)
    stored, warnings = run(0, 200)
    assert stored >= filled
    assert (warnings, stats().set_aside) == ([], ())


@pytest.mark.parametrize("obstacle", ["a file for the folder", "a folder for the file"])
def test_a_store_that_cannot_be_made_costs_one_warning(store_folder, obstacle):
    if obstacle == "a file for the folder":
        store_folder.write_text("mine")
    else:
        store_path().mkdir(parents=True)
    stored, (warning,) = run(0, 3)
    assert (stored, str(store_path()) in warning) == (0, True)


def test_a_store_from_a_newer_release_is_left_untouched(store_folder):
    fill(5)
    with closing(sqlite3.connect(store_path())) as sql:
        sql.execute("PRAGMA user_version = 2")
    content = store_path().read_bytes()
    stored, (warning,) = run(0, 10)
    assert (stored, "newer release" in warning) == (0, True)
    for command in (clear, stats):
        with pytest.raises(MachineError, match="newer release"):
            command()
    assert (list(store_folder.iterdir()), store_path().read_bytes()) == ([store_path()], content)


HOMELESS = """
import pwd
def no_entry(user): raise KeyError(user)
pwd.getpwuid = no_entry
for name in ("HOME", "XDG_CACHE_HOME", "CARDCAPTURE_CACHE_DIR"): os.environ.pop(name, None)
"""


@posix_only
def test_a_user_with_no_home_gets_one_warning():
    stored, (warning,) = run(0, 3, HOMELESS + "with open_store(): pass")
    assert (stored, "no home folder" in warning) == (0, True)


@posix_only
@pytest.mark.parametrize("command", ["path", "stats", "clear"])
def test_a_user_with_no_home_gets_one_line_from_the_cache_commands(command):
    script = f"import os, runpy\n{HOMELESS}runpy.run_module('cardcapture', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", script, "cache", command], capture_output=True, text=True, check=False)
    (error,) = done.stderr.splitlines()
    assert (done.returncode, "set CARDCAPTURE_CACHE_DIR" in error) == (4, True)


def test_a_system_that_allows_no_more_threads_costs_one_warning():
    refuse = "import threading\ndef refuse(_): raise RuntimeError('no new thread')\nthreading.Thread.start = refuse"
    stored, (warning,) = run(0, 3, refuse)
    assert (stored, "no new thread" in warning) == (0, True)


def test_a_store_left_open_does_not_hold_up_the_exit():
    """As in a batch whose results are not all taken."""
    assert run(0, 3, "unfinished = open_store(); unfinished.__enter__().get(new_game(0))") == (0, [])
