"""The sieve behind the result for 2^32 seeds, built for this processor."""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]
sieve = SimpleNamespace(**runpy.run_path(str(ROOT / "bench/peer/sieve.py")))


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed, and the sieve needs it")
    return sieve.build(tmp_path_factory.mktemp("sieve"), optimisation="-O1")


@pytest.mark.parametrize("rules", sieve.PRESETS)
def test_the_plain_rules_accept_what_its_judge_accepts(program, rules):
    result = sieve.sift(program, rules, range(2**32 - 4000, 2**32))
    assert result["replayed_again_in_python"] >= 32
    assert (result["won_and_replayed"], result["left_by_the_sieve"]) == (4000, [])


@pytest.mark.parametrize("rules", sieve.PRESETS)
@pytest.mark.parametrize("count", [100, pytest.param(4096, marks=pytest.mark.slow)])
def test_its_judge_refuses_every_altered_line_that_the_plain_rules_refuse(program, rules, count):
    lines, left = sieve.run(program, rules, range(count), node_limit=1024, spoil=True)
    false = {line["seed"] for line in lines if not sieve.wins(line, rules)}
    refused = {line["seed"] for line in lines if not line["accepted"]}
    assert len(false) > count // 10
    assert false <= refused <= set(left)
    assert sum(seed % 2 == 0 for seed in refused) <= count // 1000  # those that were not altered


@pytest.mark.usefixtures("program")
def test_its_judge_catches_a_dive_that_underpays(tmp_path):
    """An altered byte seldom leaves a line that is wrong only in a sum."""
    source = (sieve.HERE / "dive.cu").read_text()
    (tmp_path / "cheat.cu").write_text(source.replace(">= target % 13 + 2) << lane", ">= target % 13 + 1) << lane"))
    cheat = sieve.build(tmp_path, optimisation="-O0", source=tmp_path / "cheat.cu")
    for rules in sieve.PRESETS:
        lines, _ = sieve.run(cheat, rules, range(32), node_limit=1024)
        assert [line["accepted"] for line in lines] == [sieve.wins(line, rules) for line in lines]
        assert not all(line["accepted"] for line in lines)


def test_it_leaves_the_seeds_that_it_left_on_the_gpu(program):
    for run in map(json.loads, (ROOT / "data/totals/all-seeds.jsonl").read_text().splitlines()):
        for seed in run["left_by_the_sieve"][:1]:
            assert sieve.run(program, run["rules"], range(seed - 2, seed + 3))[1] == [seed]


def test_the_plain_rules_refuse_a_line_that_is_short_long_or_anothers(program):
    (line,), _ = sieve.run(program, "mars", range(1))
    assert sieve.wins(line, "mars")
    for change in ({"rounds": line["rounds"][:-1]}, {"rounds": line["rounds"] + line["rounds"][-1:]}, {"seed": 1}):
        assert not sieve.wins(line | change, "mars")
