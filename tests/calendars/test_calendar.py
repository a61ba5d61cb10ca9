"""`calendar`. No test names a seed, since which deals are fair depends on the no-peek player."""

import csv
import io
import json
from datetime import date, datetime
from itertools import islice, pairwise

import pytest

import cardcapture
from cardcapture.api import calendar as api
from cardcapture.api.dates import FIRST_DATE, LAST_DATE, as_dates
from cardcapture.game import ALL_RULES, KEYS, MAX_SEED, Shuffle
from cardcapture.no_peek.difficulty import GENERATORS, level_band
from commands import assert_refused, cli

WEEK = "2027-01-04..2027-01-10"  # Monday to Sunday
MULBERRY = Shuffle("mulberry32")


@pytest.fixture(scope="module")
def week():
    return list(cardcapture.calendar(WEEK, line=True, jobs=2))


def test_levels_and_scores_rise_from_monday_to_sunday(week):
    assert [(day.date, day.level) for day in week] == [(date(2027, 1, 3 + level), level) for level in range(1, 8)]
    for day in week:
        lowest, highest = level_band(day.level, day.rules, KEYS)
        assert lowest <= day.difficulty.score <= highest
    assert (week[0].difficulty.grade, week[-1].difficulty.grade) == ("easy", "hard")


def test_a_day_is_what_generate_gives_for_its_seed(week):
    results = cardcapture.generate(seeds=[day.seed for day in week], fair=True, grade=True)
    for day, result in zip(week, results, strict=True):
        best = {"rounds": day.best.rounds, "retreats": day.best.retreats, "optimal": day.best.optimal}
        own = {"date": str(day.date), "level": day.level, "par": len(result.line), "best": best}
        assert day.to_json() == result.to_json() | own | {"version": cardcapture.__version__}


def test_best_is_a_win_no_longer_than_par(week):
    assert all(cardcapture.verify(day.best) and 40 <= day.best.rounds <= day.par for day in week)
    proved = next(day for day in week if day.best.optimal)
    optimum = cardcapture.solve(proved.seed, cache=False, jobs=1, node_limit=10**8)
    assert (proved.best.rounds, proved.best.retreats) == (optimum.rounds, optimum.retreats)


def test_a_day_does_not_depend_on_the_other_days_or_on_the_jobs(week):
    assert [day.to_json() for day in week[2:4]] == cli(
        "calendar", "2027-01-06..2027-01-07", "--json", "--line", "-j1"
    ).objects


def test_a_level_can_be_fixed_and_another_start_gives_other_deals(week):
    days = list(cardcapture.calendar((date(2027, 1, 6), "2027-01-07"), level=3, start=1))
    lowest, highest = level_band(3, week[0].rules, KEYS)
    assert all(day.level == 3 and lowest <= day.difficulty.score <= highest for day in days)
    assert days[0].seed != week[2].seed


@pytest.mark.parametrize(
    ("rules", "shuffle"), [("rulebook,retreat=no", "mulberry32"), ("guide,jokers=0,retreat=no", "turn-over")]
)
def test_the_hardest_day_is_found_under_other_rules(rules, shuffle):
    (day,) = cardcapture.calendar("2027-01-10", rules=rules, shuffle=shuffle)
    assert (day.level, day.fair, day.to_json()["shuffle"]) == (7, True, shuffle)
    assert cardcapture.verify(day)


def test_every_rule_set_has_seven_bands_that_do_not_meet():
    for rules in ALL_RULES:
        for generator in GENERATORS:
            bands = [level_band(level, rules, Shuffle(generator)) for level in api.LEVELS]
            assert all(low <= high < next_low for (low, high), (next_low, _) in pairwise(bands)), (rules, generator)


@pytest.mark.parametrize(("start", "shuffle"), [(0, MULBERRY), (2**32 - 1, MULBERRY), (MAX_SEED - 9, KEYS)])
def test_no_two_days_share_a_seed_and_all_fit_the_generator(start, shuffle):
    days = (FIRST_DATE, date(2027, 1, 1), date(2027, 1, 2), LAST_DATE)
    seeds = {seed for day in days for seed in api.seeds_of(day, start, shuffle)}
    assert len(seeds) == len(days) * api.SEEDS_A_DAY
    assert 0 <= min(seeds) <= max(seeds) <= shuffle.max_seed
    assert ((LAST_DATE - FIRST_DATE).days + 1) * api.SEEDS_A_DAY <= shuffle.max_seed


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_verify_accepts_every_format_and_names_what_it_did_not_check(form):
    written = cli("calendar", "2027-01-06..2027-01-07", "--line", "--format", form, "--shuffle", "mulberry32")
    verified = cli("verify", "-", "--json", stdin=written.out)
    assert verified.status == 0
    assert [each["unchecked"] for each in verified.objects] == [["difficulty", "fair", "level", "par", "best"]] * 2


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_other_commands_read_a_calendar_without_lines(form):
    arguments = "calendar", "2027-01-06..2027-01-07", "--rules", "guide,retreat=no", "--shuffle", "mulberry32,ace=low"
    expected = [cardcapture.deal(day) for day in cli(*arguments, "--json").objects]
    dealt = cli("deal", "-", "--json", stdin=cli(*arguments, "--format", form).out)
    assert ([cardcapture.deal(game) for game in dealt.objects], dealt.err) == (expected, "")


def test_a_year_is_under_100_kb(tmp_path):
    assert cli("calendar", WEEK, "--output", tmp_path / "week.jsonl").err.startswith("7 days written to")
    day = json.loads((tmp_path / "week.jsonl").read_text().splitlines()[0])
    assert "line" not in day
    assert day["rounds"] == day["par"]
    assert (tmp_path / "week.jsonl").stat().st_size / 7 * 366 < 100_000


def test_csv_has_a_column_for_each_part(week):
    (row,) = csv.DictReader(io.StringIO(cli("calendar", week[2].date, "--format", "csv").out))
    expected = week[2].date, 3, week[2].par, week[2].best.rounds, week[2].seed, cardcapture.__version__
    assert [row[key] for key in ("date", "level", "par", "best_rounds", "seed", "version")] == list(map(str, expected))


@pytest.mark.parametrize(
    ("dates", "first", "count"),
    [
        (2028, "2028-01-01", 366),
        ("2027", "2027-01-01", 365),
        ("2028-02", "2028-02-01", 29),
        ("2027-12 .. 2028-1", "2027-12-01", 62),
        ("2027-01-01..2027-03-31", "2027-01-01", 90),
        (datetime(2027, 5, 6, 12), "2027-05-06", 1),
    ],
)
def test_dates(dates, first, count):
    assert (str(as_dates(dates)[0]), len(as_dates(dates))) == (first, count)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("2027-02-29", "days 1 to 28"),
        ("2027-01-00", "days 1 to 31"),
        ("2027-31-01", "no month 31"),
        ("01/02/2027", "is not a date"),
        ("27", "write a year"),
        ("0000", "from 1900 to 2599"),
        ("2027-01-01..", "not a range"),
        ("2027..2028..2029", "not a range"),
        ("2027-03-02..2027-03-01", "the range is empty"),
        ("2027 --level 0", "from 1 (easiest) to 7"),
        ("2027 --level 8", "from 1 (easiest) to 7"),
        ("2027 --shuffle listed", "listed"),
        ("2027 --shuffle mulberry32 --start 4294967296", "not a seed of mulberry32"),
    ],
)
def test_a_bad_request_is_refused(arguments, words):
    assert_refused(cli("calendar", *arguments.split()), words)


def test_a_day_with_no_deal_ends_the_calendar_and_keeps_the_days_before(tmp_path, monkeypatch, week):
    def none_on_thursday(day, *others, seeds_of=api.seeds_of):
        return islice(seeds_of(day, *others), 0 if day == week[3].date else None)

    monkeypatch.setattr(api, "seeds_of", none_on_thursday)
    path = tmp_path / "days.jsonl"
    for dates in ("2027-01-06..2027-01-08", "2027-01-07"):  # the second finds nothing, and leaves the file alone
        assert "stops before 2027-01-07" in (run := cli("calendar", dates, "--output", path)).err
        assert (run.status, json.loads(path.read_text())["seed"]) == (2, week[2].seed)


def test_a_missing_list_is_one_error_and_no_shortage():
    run = cli("calendar", WEEK, "--from", "missing.jsonl")
    assert (run.status, run.err) == (2, "Error: missing.jsonl: no such file: check its name and folder\n")


def test_a_printed_day_says_which_it_is():
    (day,) = cardcapture.calendar("2027-01-04")
    assert str(day).startswith(f"2027-01-04, level 1, par {day.par}: Seed {day.seed}")
    assert repr(day).startswith(f"<Day 2027-01-04, Seed {day.seed}")
