"""What data/ holds is valid, and is what its README says."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import cardcapture
from cardcapture.api.survey import compare
from cardcapture.api.survey.study import PLAYERS
from cardcapture.api.text.wording import percent
from commands import cli
from known import CASES

DATA = Path(__file__).parents[2] / "data"
CATALOGUE = {"easy": 366, "medium": 366, "hard": 366, "perfect": 100, "jokerless": 100}
FILTERS = {"perfect": {"perfect": True}, "jokerless": {"rules": "guide,jokers=0", "fair": True, "grade": True}}


def objects(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


WITH_JOKERS = objects("catalogue/rulebook-unwinnable") + objects("catalogue/guide-unwinnable")


@pytest.mark.parametrize(("name", "count"), CATALOGUE.items())
def test_every_certificate_is_valid(name, count):
    verified = cli("verify", DATA / "catalogue" / f"{name}.jsonl", "--json").objects
    assert [each["valid"] for each in verified] == [True] * count
    entries = objects(f"catalogue/{name}")
    assert len({entry["seed"] for entry in entries}) == count
    if name == "perfect":
        assert {(entry["rounds"], entry["retreats"]) for entry in entries} == {(40, 0)}
    elif name == "jokerless":
        assert {(entry["fair"], entry["rules"]) for entry in entries} == {(True, "guide,jokers=0")}
    else:
        assert {(entry["fair"], entry["difficulty"]["grade"]) for entry in entries} == {(True, name)}


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_catalogue_starts_as_generate_does(name):
    filters = FILTERS.get(name, {"fair": True, "difficulty": name})
    made = [result.to_json() for result in cardcapture.generate(3, start=1, jobs=1, **filters)]
    assert made == objects(f"catalogue/{name}")[:3]


@pytest.mark.parametrize("count", [10, pytest.param(100, marks=pytest.mark.slow)])
def test_the_unwinnable_seeds_are_proved_again(count):
    for entry in objects("catalogue/jokerless-unwinnable")[:count]:
        assert "verdict" in cardcapture.verify(entry, proofs=True, node_limit=10**8).confirmed


def test_the_readme_counts_each_deal_once():
    entries = [entry for path in (DATA / "catalogue").iterdir() for entry in objects(f"catalogue/{path.stem}")]
    deals = Counter(verdict for verdict, *_ in {(each["verdict"], each["seed"], each["rules"]) for each in entries})
    counts = f"{deals['winnable']:,} certified deals and {deals['unwinnable']} unwinnable"
    assert counts in (DATA.parent / "README.md").read_text(encoding="utf-8")


def test_the_catalogue_has_the_seeds_that_the_sieve_left_and_that_are_unwinnable():
    left = [(seed, run["rules"]) for run in objects("totals/all-seeds") for seed in run["unwinnable"]]
    assert left == [(entry["seed"], entry["rules"]) for entry in WITH_JOKERS]
    for run in objects("totals/all-seeds"):
        assert run["won_and_replayed"] + len(set(run["left_by_the_sieve"])) == run["seeds"] == 2**32


@pytest.mark.slow
def test_those_seeds_are_proved_again():
    for entry in WITH_JOKERS:
        assert "verdict" in cardcapture.verify(entry, proofs=True, node_limit=10**9).confirmed


@pytest.mark.slow
@pytest.mark.parametrize("run", objects("totals/all-seeds"), ids=lambda run: run["rules"])
def test_the_seeds_that_the_sieve_left_are_decided_again(run):
    results = cardcapture.check_many(run["left_by_the_sieve"], rules=run["rules"], node_limit=10**8)
    not_won = {each.seed: each.verdict for each in results if each.verdict != "winnable"}
    assert not_won == dict.fromkeys(run["unwinnable"], "unwinnable")


@pytest.mark.parametrize(
    "game",
    [
        {"seed": 3016886478, "rules": "rulebook"},
        {"seed": 419320060, "rules": "guide"},
        *({"seed": seed, "rules": "guide,jokers=1,retreat=no"} for seed in (35051, 62037)),
        CASES / "faults/rulebook-unwinnable.json",
    ],
    ids=lambda game: game["seed"] if isinstance(game, dict) else "stacked",
)
@pytest.mark.parametrize("twice", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["once", "twice"])
def test_deals_that_are_unwinnable_even_with_a_joker(game, twice):
    result = cardcapture.check(game, node_limit=10**8, jobs=1)
    assert result.verdict == "unwinnable"
    assert not twice or "verdict" in cardcapture.verify(result, proofs=True, node_limit=10**8).confirmed


def test_it_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) <= 5_000_000


def test_the_findings_table_is_the_published_comparison():
    page = (DATA.parent / "docs/findings.md").read_text(encoding="utf-8")
    published = {row["rules"]: row for row in objects("totals/rules")}
    rows = re.findall(r"^\| `([^`]+)` \| (.*%) \|$", page, re.MULTILINE)
    assert len(rows) > 10
    for rules, cells in rows:
        row = published[rules]
        assert cells.split(" | ") == [percent(row[player]["won"] / row["games"]) for player in PLAYERS]


def test_the_simple_players_still_give_the_published_figures():
    for row in objects("totals/rules")[::8]:
        (again,) = compare(row["rules"], players=PLAYERS[2:], games=row["games"], start=row["start"]).to_json()
        assert [again[player] for player in PLAYERS[2:]] == [row[player] for player in PLAYERS[2:]]
