"""What data/ holds is valid, and is what its README says."""

import json
from pathlib import Path

import pytest

import cardcapture
from commands import cli

DATA = Path(__file__).parents[2] / "data"
CATALOGUE = {"easy": 366, "medium": 366, "hard": 366, "perfect": 100}


def objects(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(("name", "count"), CATALOGUE.items())
def test_every_certificate_is_valid(name, count):
    verified = cli("verify", DATA / "catalogue" / f"{name}.jsonl", "--json").objects
    assert [each["valid"] for each in verified] == [True] * count
    entries = objects(f"catalogue/{name}")
    assert len({entry["seed"] for entry in entries}) == count
    if name == "perfect":
        assert {(entry["rounds"], entry["retreats"]) for entry in entries} == {(40, 0)}
    else:
        assert {(entry["fair"], entry["difficulty"]["grade"]) for entry in entries} == {(True, name)}


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_catalogue_starts_as_generate_does(name):
    filters = {"perfect": True} if name == "perfect" else {"fair": True, "difficulty": name}
    made = [result.to_json() for result in cardcapture.generate(3, start=1, jobs=1, **filters)]
    assert made == objects(f"catalogue/{name}")[:3]


def test_it_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) <= 5_000_000


@pytest.mark.parametrize("name", ["winnable", "optimal", "no-peek"])
def test_totals_account_for_every_seed(name):
    for survey in objects(f"totals/{name}"):
        assert survey["won"] + len(survey["not_won"]) == survey["games"]
