"""Trouble with the compile cache costs a recompile and nothing more."""

import os
import subprocess
import sys

import pytest

from cardcapture.search import prepare

CALLER = """
from callee import twice
from cardcapture.jit import entry

@entry
def answer(number):
    return twice(number)
"""
CALLEE = """
from cardcapture.jit import inline

@inline
def twice(number):
    return 2 * number
"""
LOGGING = "import logging; logging.basicConfig(level=logging.INFO, format='%(message)s'); "


def run(code, **options):
    return subprocess.run([sys.executable, "-B", "-c", LOGGING + code], capture_output=True, text=True, **options)


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE)

    def ask(cache="cache"):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache)}
        done = run("from caller import answer; print(answer(21))", cwd=tmp_path, env=environment, check=True)
        return int(done.stdout), done.stderr

    return ask


def test_it_says_once_that_it_compiles_and_notices_an_edited_callee(ask, tmp_path):
    answer, said = ask()
    assert (answer, said.count("Compiling")) == (42, 1)
    assert ask() == (42, "")
    (tmp_path / "callee.py").write_text(CALLEE.replace("2 *", "3 *"))
    assert ask()[0] == 63


def test_a_damaged_file_is_rebuilt(ask, tmp_path):
    ask()
    (path,) = tmp_path.glob("cache/*/*.kernel")
    good = path.read_bytes()
    for damaged in (good[: len(good) // 2], good[:900] + bytes([good[900] ^ 1]) + good[901:]):
        path.write_bytes(damaged)
        answer, said = ask()
        assert (answer, "Compiling" in said) == (42, True)
    assert ask() == (42, "")


def test_an_unwritable_folder_only_warns(ask):
    answer, said = ask(cache="callee.py/not-a-folder")
    assert (answer, said.count("Cannot keep compiled code")) == (42, 1)


def test_the_search_runs_from_a_warm_cache_in_a_fresh_process():
    prepare(optimal=True)
    done = run("import cardcapture; print(cardcapture.solve(1).retreats)")
    assert (done.returncode, done.stdout, done.stderr) == (0, "2\n", "")
