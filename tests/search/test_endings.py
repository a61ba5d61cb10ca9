"""A line that is shown does not sacrifice the last enemy, unless a short search finds no other way."""

from contextlib import closing
from itertools import product

import numpy as np
import pytest

import cardcapture
from cardcapture.game import PRESETS, Rules, Shuffle, new_game, require_win
from cardcapture.game.packed import unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.search import dive_seeds, find_win
from cardcapture.search_driver import stalls
from cardcapture.store import Store, store_path

SHUFFLES = ("keys", "turn-over", "mulberry32")
JOKERLESS = Rules.parse("guide,jokers=0")
#: Under `JOKERLESS` no dive wins these, and the first line that the longer search finds stalls.
SEARCHED = (6, 8)


def sacrifices_the_last_enemy(result):
    """By counting, in a result's JSON."""
    enemies = 40
    for round_ in result["line"]:
        if round_["action"] == "sacrifice" and enemies == 1:
            return True
        enemies -= round_["action"] != "sacrifice"
    return False


@pytest.mark.parametrize(("rules", "shuffle"), list(product(PRESETS, SHUFFLES)))
def test_generated_lines(rules, shuffle):
    results = cardcapture.generate(300, rules=rules, shuffle=shuffle, jobs=1)
    assert sum(sacrifices_the_last_enemy(result.to_json()) for result in results) <= 1


def test_a_batch_shows_the_lines_that_each_seed_does_alone():
    batch = cardcapture.check_many(range(20), line=True, jobs=1, cache=False)
    alone = [cardcapture.check(seed, line=True, jobs=1, cache=False) for seed in range(20)]
    assert [result.line for result in batch] == [result.line for result in alone]
    assert not any(sacrifices_the_last_enemy(result.to_json()) for result in alone)


@pytest.mark.parametrize("seed", SEARCHED)
def test_a_line_of_the_longer_search(seed):
    assert not dive_seeds(np.array([seed]), JOKERLESS, Shuffle(), Limits()).won[0]
    assert stalls(find_win(new_game(seed, JOKERLESS), Limits()).line)
    generated = next(cardcapture.generate(seeds=[seed], rules=JOKERLESS, jobs=1))
    for result in (generated, cardcapture.check(seed, rules=JOKERLESS, line=True, jobs=1)):
        assert not sacrifices_the_last_enemy(result.to_json())


def test_a_stored_line_that_stalls_gets_another_ending():
    """Earlier releases stored the lines that `find_win` still gives a survey."""
    games = [new_game(seed) for seed in range(12)]
    findings = [find_win(game, Limits()) for game in games]
    assert sum(stalls(finding.line) for finding in findings) >= 3
    with closing(Store(store_path())) as store:
        for game, finding in zip(games, findings, strict=True):
            store.put(game, finding)
    assert not any(sacrifices_the_last_enemy(cardcapture.check(game, line=True).to_json()) for game in games)


def test_the_search_for_an_ending_keeps_to_the_limit_and_loses_no_win():
    seeds, limits = np.arange(100), Limits(nodes=55)
    plain, shown = (dive_seeds(seeds, Rules(), Shuffle(), limits, to_show=each) for each in (False, True))
    assert (plain.won == shown.won).all()
    assert shown.nodes.max() == 55
    lines = {seed: unpack_line(shown.lines[seed].tobytes()) for seed in seeds[shown.won].tolist()}
    assert any(map(stalls, lines.values()))
    for seed, line in lines.items():
        require_win(new_game(seed), line)
