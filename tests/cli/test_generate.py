import errno
import itertools
import os

import pytest

import cardcapture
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


def test_until_ends_a_search_that_nothing_passes():
    run = cli("generate", "--rules", "guide,jokers=0", "--count", 5, "--start", 4, "--until", 4)
    assert (run.status, run.out) == (0, "")
    assert "0 of 5 seeds; 0% of the 1 tried passed" in run.err


@pytest.mark.parametrize(
    ("count", "expected"), [((), range(5, 31)), (("--count", 2), [5, 6]), (("-n", 99), range(5, 31))]
)
def test_until_is_the_last_seed_tried(count, expected):
    run = cli("generate", "--start", 5, "--until", 30, *count, "--json")
    assert (run.status, [result["seed"] for result in run.objects]) == (0, list(expected))


def test_a_list_gives_what_a_range_gives():
    seeds = range(900, 1600)
    listed = cli("generate", "--from", "-", "--json", stdin="\n".join(map(str, seeds)))
    assert (listed.status, listed.out) == (0, cli("generate", "--start", seeds[0], "--until", seeds[-1], "--json").out)


@pytest.mark.parametrize("format_name", ["text", "json", "csv"])
def test_a_list_keeps_its_order_names_and_rules_and_loses_the_seeds_that_fail(format_name):
    rows = [f'{seed},{name},"guide,jokers=0"' for seed, name in [(3, "Monday"), (4, "Lost"), (1, ""), (2, "Friday")]]
    run = cli("generate", "--from", "-", "--format", format_name, stdin="\n".join(["seed,name,rules", *rows]))
    found = [
        (each["seed"], each.get("name"), each["rules"]) for each in cli("deal", "-", "--json", stdin=run.out).objects
    ]
    assert run.status == 0
    assert found == [(3, "Monday", "guide,jokers=0"), (1, None, "guide,jokers=0"), (2, "Friday", "guide,jokers=0")]


def test_the_library_takes_an_end_or_any_series_of_seeds(tmp_path):
    def passing(*count, **keywords):
        return [result.seed for result in cardcapture.generate(*count, **keywords)]

    (tmp_path / "seeds.txt").write_text("9\n3\n")
    assert passing() == list(range(10))
    assert passing(start=3, until=15) == passing(seeds="3..15") == passing(seeds=range(3, 16)) == list(range(3, 16))
    assert passing(seeds=[9, 3]) == passing(seeds=tmp_path / "seeds.txt") == [9, 3]
    assert passing(2, seeds=itertools.count(7, 5)) == [7, 12]
    assert passing(seeds=[]) == []
    with pytest.raises(cardcapture.InputError, match="not a set of seeds"):
        cardcapture.generate(seeds=5)


def test_the_suffix_chooses_the_format(tmp_path):
    cli("generate", "--count", 1, "--output", tmp_path / "seeds.csv")
    assert (tmp_path / "seeds.csv").read_text().startswith("seed,rules,")
    assert os.listdir(tmp_path) == ["seeds.csv"]


def test_bad_arguments_leave_the_old_file_alone(tmp_path):
    (tmp_path / "seeds.txt").write_text("good")
    assert_refused(cli("generate", "--count", 0, "--output", tmp_path / "seeds.txt"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


@pytest.mark.parametrize("command", ["generate --output", "survey 1 --rows", "survey 1 --optimal --plot"])
def test_a_name_that_the_system_refuses_is_bad_input_and_is_refused_before_the_work(tmp_path, monkeypatch, command):
    def as_on_windows(opener):
        def refusing(path, *arguments, **options):
            if "?" in str(path):
                raise OSError(errno.EINVAL, "Invalid argument")
            return opener(path, *arguments, **options)

        return refusing

    monkeypatch.setattr("builtins.open", as_on_windows(open))
    monkeypatch.setattr("os.open", as_on_windows(os.open))
    for name in ("a?b.png", "a" * 300 + ".png"):
        assert_refused(cli(*command.split(), tmp_path / name), "cannot write")


@pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")
def test_replacing_a_file_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    assert cli("generate", "--count", 1, "--output", link).status == 0
    assert link.is_symlink()
    assert real.read_text().startswith("seed:")
    assert real.stat().st_mode & 0o777 == 0o600
