"""The sieve behind the result for 2^32 seeds, built for this processor."""

import json
import runpy
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardcapture

ROOT = Path(__file__).parents[2]
sieve = SimpleNamespace(**runpy.run_path(str(ROOT / "bench/peer/sieve.py")))


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed, and the sieve needs it")
    return sieve.build(tmp_path_factory.mktemp("sieve"), optimisation="-O1")


@pytest.mark.parametrize("rules", sieve.PRESETS)
def test_the_plain_rules_accept_its_lines(program, rules):
    replayed, left = sieve.sift(program, rules, range(2**32 - 2000, 2**32))
    assert replayed > 16  # more than two passes print, so some lines are of the third
    assert left == []


def test_it_leaves_the_seeds_that_it_left_on_the_gpu(program):
    for run in map(json.loads, (ROOT / "data/totals/all-seeds.jsonl").read_text().splitlines()):
        seed = (run["unwinnable"] or run["left_by_the_sieve"])[0]
        assert sieve.sift(program, run["rules"], range(seed - 2, seed + 3))[1] == [seed]


def test_a_false_line_is_noticed(program):
    tables = program.with_name("tables")
    tables.write_bytes(sieve.tables("mars"))
    win = json.loads(subprocess.check_output([program, tables, "0", "8", "64"]).splitlines()[0])
    with pytest.raises(ValueError, match="does not win"):
        sieve.replay(cardcapture.deal(win["seed"]), win["steps"][:-1])
    with pytest.raises(ValueError, match="do not allow"):
        sieve.replay(cardcapture.deal(win["seed"] + 1), win["steps"])
