"""`--from` a file of an edition's own deals."""

import json
import random
from datetime import date

import pytest

import cardcapture
from cardcapture import InputError
from cardcapture.game import ENEMIES, MARS, Shuffle
from cardcapture.no_peek.difficulty import level_band
from commands import cli

KEYS = ("name", "shuffle", "enemy_order", "draw_order", "random")


def listed_deal(number):
    dice = random.Random(number)
    enemies, starters = (list(map(str, dice.sample(pile, len(pile)))) for pile in (ENEMIES, MARS.starters))
    numbers = [dice.randrange(1000) / 1000 for _ in range(300)]
    return dict(zip(KEYS, (f"Deal {number}", "listed", enemies, starters, numbers), strict=True))


def as_lines(deals):
    return "".join(json.dumps(deal) + "\n" for deal in deals)


DEALS = list(map(listed_deal, range(120)))


@pytest.mark.parametrize("form", ["text", "json", "csv"])
@pytest.mark.parametrize("command", ["generate --count 2 --fair", "calendar 2027-01-01..2027-01-02 --level 4 --line"])
def test_results_carry_each_deal_and_are_valid(command, form):
    run = cli(*command.split(), "--from", "-", "--format", form, stdin=as_lines(DEALS))
    verified = cli("verify", "-", "--json", stdin=run.out)
    assert (run.status, verified.status, len(verified.objects)) == (0, 0, 2)
    assert all({key: each[key] for key in KEYS} in DEALS for each in verified.objects)


def test_each_day_takes_the_first_unused_fair_deal_at_its_level():
    fair, expected = list(cardcapture.generate(seeds=DEALS, fair=True, grade=True)), []
    for level in (3, 4, 5):
        lowest, highest = level_band(level, MARS, Shuffle("listed"))
        expected.append([each.name for each in fair if lowest <= each.difficulty.score <= highest])
    days = cardcapture.calendar((date(2027, 1, 6), date(2027, 1, 8)), seeds=DEALS)
    assert [day.name for day in days] == [names[0] for names in expected]
    twice = as_lines(deal for deal in DEALS for _ in range(2))
    run = cli("calendar", 2027, "--level", 4, "--from", "-", "--json", stdin='{"sead": 1}\n' + twice)
    assert [day["name"] for day in run.objects] == expected[1]
    assert (run.status, "line 1: " in run.err, "add more deals" in run.err) == (2, True, True)


@pytest.mark.parametrize("rules", ["mars", "rulebook", "guide"])
def test_a_new_game_may_be_given_as_its_table(rules):
    games = [cardcapture.deal(deal, rules=rules) for deal in DEALS[:5]]
    results = cardcapture.generate(seeds=games)
    assert [cardcapture.deal(each.to_json()) for each in results] == games


@pytest.mark.parametrize(
    "game", [cardcapture.deal(DEALS[0]).play(cardcapture.Discard()), {"enemy_order": DEALS[0]["enemy_order"]}]
)
def test_a_game_in_play_or_a_hidden_one_is_refused(game):
    with pytest.raises(InputError, match="not a new game with every shuffle known"):
        list(cardcapture.generate(seeds=[game]))
