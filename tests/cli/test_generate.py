import os

import pytest

from commands import assert_refused, cli
from known import cases

pytestmark = pytest.mark.usefixtures("certificate")


@pytest.mark.parametrize("format_name", ["text", "json", "csv"])
def test_every_format_is_accepted_as_input(tmp_path, format_name):
    path = tmp_path / "seeds"
    run = cli("generate", "--count", 3, "--start", 7, "--rules", "rulebook", "--format", format_name, "--output", path)
    assert (run.status, run.out) == (0, "")
    assert "deals and reshuffles as this program does" in run.err
    assert "3 valid" in cli("verify", path).out
    for reader in (("check", path), ("check", "--from", path), ("deal", path)):
        games = [(result["seed"], result["rules"]) for result in cli(*reader, "--json").objects]
        assert games == [(7, "rulebook"), (8, "rulebook"), (9, "rulebook")]


def test_the_output_depends_on_neither_cores_nor_the_store():
    alone = cli("generate", "--count", 800, "--json", "--jobs", 1)
    cli("solve", 1)
    assert cli("generate", "--count", 800, "--json", "--jobs", 2) == alone
    assert [result["seed"] for result in alone.objects] == list(range(800))


def test_perfect_keeps_exactly_the_perfect_seeds():
    known = {case["game"]["seed"]: case for case in cases("optimal") if case["game"]["rules"] == "mars"}
    found = cli("generate", "--count", 2, "--perfect", "--json").objects
    assert all((each["rounds"], each["retreats"], each["optimal"]) == (40, 0, True) for each in found)
    seeds = [result["seed"] for result in found]
    perfect = [seed for seed, case in known.items() if (case["rounds"], case["retreats"]) == (40, 0)]
    assert [seed for seed in seeds if seed in known] == [seed for seed in perfect if seed <= seeds[-1]]


def test_an_undecided_seed_is_skipped_and_named():
    run = cli("generate", "--count", 20, "--node-limit", 60, "--json", "--jobs", 1)
    seeds = [result["seed"] for result in run.objects]
    skipped = sorted(set(range(seeds[-1])) - set(seeds))
    assert run.status == 0
    assert skipped
    assert [int(line.split()[2]) for line in run.err.splitlines() if "skipped" in line] == skipped


def test_the_seeds_can_run_out():
    run = cli("generate", "--count", 3, "--start", 2**53 - 2, "--json")
    assert (run.status, len(run.objects)) == (2, 2)
    assert "only 2" in run.err


def test_the_suffix_chooses_the_format(tmp_path):
    cli("generate", "--count", 1, "--output", tmp_path / "seeds.csv")
    assert (tmp_path / "seeds.csv").read_text().startswith("seed,rules,")
    assert os.listdir(tmp_path) == ["seeds.csv"]


def test_bad_arguments_leave_the_old_file_alone(tmp_path):
    (tmp_path / "seeds.txt").write_text("good")
    assert_refused(cli("generate", "--count", 0, "--output", tmp_path / "seeds.txt"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")
def test_replacing_a_file_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    assert cli("generate", "--count", 1, "--output", link).status == 0
    assert link.is_symlink()
    assert real.read_text().startswith("seed:")
    assert real.stat().st_mode & 0o777 == 0o600
