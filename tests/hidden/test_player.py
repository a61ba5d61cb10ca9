"""The no-peek player, the grades and the training."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

import cardcapture
from cardcapture.game import ALL_RULES, MARS, PRESETS, Outcome, game_at, new_game, replay
from cardcapture.hidden import grade, play_fair, tally_fair
from cardcapture.hidden.difficulty import THRESHOLDS
from cardcapture.hidden.fair import line_of, play_from
from cardcapture.hidden.training.__main__ import main
from cardcapture.hidden.weights import SHIPPED, new_network
from cardcapture.odds import Grade
from strategies import choosers, endgames, reachable_games, seeds

games = reachable_games() | endgames()


def played_out(game):
    return next(play_from(game, range(game.seed, game.seed + 1)))


def reordered(game, chooser, seed):
    view = game.view()
    return game_at(view, seed, *(tuple(chooser.sample(pile, len(pile))) for pile in (view.enemy, view.draw)))


@given(games, choosers, seeds)
def test_no_hidden_order_changes_the_choice(game, chooser, seed):
    if game.moves():
        assert played_out(game)["moves"][0] == played_out(reordered(game, chooser, seed))["moves"][0]


@settings(max_examples=15)
@given(games, choosers, seeds)
def test_no_hidden_order_changes_a_hint(game, chooser, seed):
    if len(game.moves()) > 1:
        other = reordered(game, chooser, seed)
        assert cardcapture.hint(game, node_limit=500) == cardcapture.hint(other, node_limit=500)


@given(games)
def test_the_plain_rules_agree_on_how_its_games_end(game):
    if game.outcome is None:
        played = played_out(game)
        assert replay(game, line_of(played, game.phase)).outcome is (Outcome.WON if played["won"] else Outcome.LOST)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_tally_plays_each_seed_as_if_alone(rules):
    tally = tally_fair(range(100, 106), rules, sample_every=2)
    lines = {seed: play_fair(new_game(seed, rules)) for seed in reversed(range(100, 106))}
    assert set(tally.lost) == {seed for seed, line in lines.items() if line is None}
    assert dict(tally.sample) == {seed: line for seed, line in lines.items() if line and seed % 2 == 0}
    assert tally.won + len(tally.lost) == 6


def test_threads_do_not_disturb_each_other():
    def tally(_):
        return tally_fair(range(16), PRESETS["guide"], sample_every=1)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tally, range(2))) == [tally(0)] * 2


@pytest.mark.parametrize(("preset", "least"), [("mars", 119), ("rulebook", 119), ("guide", 114)])
def test_it_wins_nearly_always(preset, least):
    assert tally_fair(range(120), PRESETS[preset], sample_every=1000).won >= least


def test_it_needs_a_seed():
    with pytest.raises(cardcapture.InputError, match="needs a seed"):
        play_fair(game_at(new_game(1).view()))


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 1_000_000


def test_grades_split_seeds_in_thirds_by_their_score():
    grades = [grade(seed, MARS) for seed in range(150)]
    assert all(35 <= Counter(each.grade for each in grades)[band] <= 65 for band in Grade)
    bands = [list(Grade).index(each.grade) for each in sorted(grades, key=lambda each: each.score)]
    assert bands == sorted(bands)
    assert grade(7, MARS) == grades[7]


def test_every_rule_set_has_thresholds(tmp_path):
    main(["thresholds", "--seeds", "1", "--output", str(tmp_path / "new.json")])
    shipped = json.loads(THRESHOLDS.read_text())
    assert list(shipped) == list(json.loads((tmp_path / "new.json").read_text())) == list(map(str, ALL_RULES))
    assert all(easy < medium for easy, medium in shipped.values())


def test_training_refuses_an_output_that_it_could_not_write(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["weights", "--output", str(tmp_path / "missing" / "weights.npz")])
    assert "a folder that exists" in capsys.readouterr().err


@pytest.mark.slow
def test_training_learns_and_resumes(tmp_path, monkeypatch):
    first, again, checkpoint = (tmp_path / name for name in ("first.npz", "again.npz", "run"))
    for output in (first, again):
        main(["weights", "--games", "40000", "--checkpoint", str(checkpoint), "--output", str(output)])
    assert np.array_equal(new_network(first)["wide"], new_network(again)["wide"])
    monkeypatch.setattr("cardcapture.hidden.workspace.new_network", lambda: new_network(first))
    with ThreadPoolExecutor(1) as pool:  # a new thread makes a new workspace
        assert pool.submit(tally_fair, range(200), MARS, sample_every=1000).result().won > 170
