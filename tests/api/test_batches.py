"""Many games at once: packed wins say just what each game says alone."""

import csv
import io
import itertools
import json
import pickle
from dataclasses import replace

import pytest

import cardcapture
from cardcapture import InputError, search
from cardcapture.api import blocks
from cardcapture.errors import ContradictionError
from cardcapture.formats import SEED_COLUMNS, Catalogue
from cardcapture.runtime.limits import Limits
from commands import cli

SEEDS = range(90, 190)


@pytest.mark.parametrize("limit", [None, 60])
@pytest.mark.parametrize(
    ("rules", "shuffle"), [("mars", "keys"), ("guide,jokers=0,retreat=last-resort", "keys"), ("guide", "mulberry32")]
)
def test_a_batch_gives_what_each_game_gives_alone(rules, shuffle, limit):
    options = {"rules": rules, "shuffle": shuffle, "node_limit": limit, "cache": False, "line": True}
    alone = [replace(cardcapture.check(seed, jobs=1, **options), best_try=None) for seed in SEEDS]
    for games, jobs in ((SEEDS, 1), (SEEDS, 2), (iter(SEEDS), 2)):
        together = list(cardcapture.check_many(games, jobs=jobs, **options))
        assert [each.to_json() for each in together] == [each.to_json() for each in alone]
        assert together == alone


@pytest.mark.parametrize("line", [(), ("--line",)])
@pytest.mark.parametrize("format_name", ["json", "csv", "text"])
@pytest.mark.parametrize("shuffle", ["keys", "turn-over,captured=first"])
def test_packed_wins_are_printed_as_single_results_are(format_name, line, shuffle, monkeypatch):
    arguments = ("check", "1..40", "--format", format_name, "--shuffle", shuffle, "--no-cache", *line)
    packed = cli(*arguments)
    monkeypatch.setattr(blocks, "dive_into", lambda deals, *_: map(deals.at, range(len(deals.seeds))))
    assert cli(*arguments) == packed


@pytest.mark.parametrize("options", [(), ("--line",), ("--grade",)])
@pytest.mark.parametrize("format_name", ["json", "csv", "text"])
@pytest.mark.parametrize(
    "command", [("check", "--no-cache"), ("check", "--no-cache", "--from"), ("generate", "--from")]
)
def test_named_and_graded_wins_are_printed_as_single_results_are(command, format_name, options, monkeypatch):
    names = ["Day 1", None, "100% <seed>", '=a;"b", c', "<name>", "Größe\x1b", " "] * 4
    games = [{"seed": seed, "name": name} for seed, name in enumerate(names)]
    arguments = (*command, "-", "--format", format_name, *options)
    with monkeypatch.context() as patch:
        patch.setattr(search, "find_win", lambda *_, **__: pytest.fail("it left the block"))
        packed = cli(*arguments, stdin=games)
    monkeypatch.setattr(blocks, "dive_into", lambda deals, *_: map(deals.at, range(len(deals.seeds))))
    assert (packed.status, cli(*arguments, stdin=games)) == (0, packed)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_difficulty_keeps_the_seeds_of_that_grade(grade):
    graded = [each for each in cardcapture.generate(60, grade=True) if each.difficulty.grade == grade][:9]
    progress = []
    assert list(cardcapture.generate(9, difficulty=grade, on_progress=lambda *both: progress.append(both))) == graded
    assert progress[-1] == (graded[-1].seed + 1, 9)


@pytest.mark.parametrize("format_name", ["json", "csv", "text"])
def test_generate_writes_packed_wins_as_it_writes_single_results(format_name):
    catalogue = Catalogue(format_name, (*SEED_COLUMNS, "played_discard"))
    entries = [catalogue.entry(each.to_json()) for each in cardcapture.generate(300, rules="guide,retreat=no")]
    run = cli("generate", "--count", 300, "--rules", "guide,retreat=no", "--format", format_name)
    assert run.out == catalogue.header() + "".join(entries)


def test_a_line_stays_packed_until_it_is_asked_for(monkeypatch):
    *_, result = cardcapture.generate(40)
    with monkeypatch.context() as patch:
        for name in ("api.stream.unpack_line", "formats.record.new_game"):
            patch.setattr(f"cardcapture.{name}", lambda *_: pytest.fail("it unpacked"))
        counts = (result.seed, str(result.rules), result.verdict)
        copy = pickle.loads(pickle.dumps(result))
    assert counts == (39, "mars", "winnable")
    assert copy == result == cardcapture.check(39, line=True, cache=False)


def spoil(monkeypatch, seed):
    """The search hands in another seed's line for this one."""
    dive_seeds = search.dive_seeds

    def spoilt(seeds, *arguments, **options):
        dives = dive_seeds(seeds, *arguments, **options)
        dives.lines[seeds == seed] = dive_seeds(seeds[:1] + 5000, *arguments).lines[0]
        return dives

    monkeypatch.setattr(search, "dive_seeds", spoilt)


@pytest.mark.parametrize("command", [("check", "0..99"), ("generate", "--count", 100)])
def test_a_line_that_the_judge_refuses_is_neither_shown_nor_stored(monkeypatch, command):
    spoil(monkeypatch, 77)
    run = cli(*command, "--json")
    assert (run.status, "seed 77" in run.err) == (4, True)
    assert all(result["seed"] < 77 for result in run.objects)
    monkeypatch.undo()
    assert cardcapture.verify(cardcapture.check(77))


def test_the_plain_game_replays_a_sample_too(monkeypatch):
    spoil(monkeypatch, 0)
    monkeypatch.setattr("cardcapture.packed_rules.judge.require_wins", lambda seeds, *_: seeds.repeat(3).reshape(-1, 3))
    with pytest.raises(ContradictionError):
        list(cardcapture.check_many(range(20), cache=False))


@pytest.mark.parametrize("shuffle", ["keys", "mulberry32"])
def test_a_batch_stores_just_the_games_that_its_dive_does_not_win(shuffle, monkeypatch):
    options = {"rules": "guide,jokers=0", "shuffle": shuffle, "node_limit": 10_000}
    results = list(cardcapture.check_many(range(30), **options))
    deals = blocks.Deals(range(30), results[0].rules, results[0].game.shuffle)
    searched = [part for part in blocks.dive_into(deals, Limits(nodes=10_000), False) if callable(part)]
    assert 0 < cli("cache", "stats", "--json").object["results"] == len(searched) < 30
    monkeypatch.setattr(search, "find_win", lambda *_, **__: pytest.fail("it searched again"))
    decided = [each for each in results if each.verdict != "unknown"]
    assert list(cardcapture.check_many([each.seed for each in decided], **options)) == decided


def test_seeds_read_before_a_source_fails_are_answered():
    def source():
        yield from range(20)
        raise OSError

    seeds = []
    with pytest.raises(OSError):  # noqa: PT011
        seeds.extend(each.seed for each in cardcapture.check_many(source(), cache=False))
    assert seeds == list(range(20))


def test_games_of_every_form_keep_their_order_and_a_bad_one_raises_in_its_turn(tmp_path):
    (tmp_path / "two.txt").write_text("seed: 8\n---\nseed: 9\n")
    results = cardcapture.check_many([5, range(2), "3..4", tmp_path / "two.txt", {"seed": 7}, -1, 6])
    assert [next(results).seed for _ in range(8)] == [5, 0, 1, 3, 4, 8, 9, 7]
    with pytest.raises(InputError, match="not a seed"):
        next(results)


def test_an_endless_source_is_read_as_needed():
    source = itertools.count()
    results = cardcapture.check_many(source, cache=False, jobs=1)
    assert [each.seed for each in itertools.islice(results, 500)] == list(range(500))
    results.close()
    assert next(source) < 600


def test_solve_many():
    assert list(cardcapture.solve_many("1..3", cache=False)) == [cardcapture.solve(n, jobs=1) for n in (1, 2, 3)]


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "'quoted", 'a "b", c', "Größe ♥", "<seed>"])
def test_a_name_is_carried_and_stays_text(name):
    game = {"seed": 3, "name": name}
    assert cli("check", "-", "--json", stdin=game).object["name"] == name
    sheet = cli("check", "-", "--format", "csv", "--line", stdin=game).out
    (row,) = csv.DictReader(io.StringIO(sheet))
    assert row["name"][0] not in "=+-@"
    assert row["name"].endswith(name)
    assert cli("verify", "-", "--json", stdin=sheet).object["name"] == name


def test_a_csv_of_tables_reads_back_as_the_same_games():
    line = cardcapture.check(3, line=True).to_json()["line"]
    later = cli("deal", "-", "--json", stdin={"seed": 3, "line": line[:30]}).object
    games = [later, {"seed": 3, "line": line[:4]}, {"seed": 4, "shuffle": "mulberry32,top=last", "rules": "guide"}]
    sheet = cli("solve", "-", "--format", "csv", "--node-limit", 20_000, stdin=games).out
    assert cli("deal", "-", "--json", stdin=sheet) == cli("deal", "-", "--json", stdin=json.dumps(games))
    assert cli("verify", "-", stdin=sheet).status == 0


def test_grade_adds_the_difficulty_that_generate_filters_by():
    (hard,) = cardcapture.generate(1, difficulty="hard")
    assert cardcapture.check(hard.seed, grade=True).difficulty == hard.difficulty
    graded = cli("generate", "--count", 1, "--start", hard.seed, "--grade", "--json").object
    assert graded["difficulty"] == hard.difficulty.to_json()
    assert all("difficulty" in each for each in cli("check", "1..20", "--grade", "--json").objects)
    assert f"{hard.difficulty.grade} (" in cli("check", hard.seed, hard.seed, "--grade").out
    assert cardcapture.check(cardcapture.deal(1).play(cardcapture.Discard()), grade=True).difficulty is None
