"""The no-peek player and the grades."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

import cardcapture
import thresholds
from cardcapture.game import (
    ALL_RULES,
    KEYS,
    MARS,
    PRESETS,
    Kind,
    Outcome,
    Phase,
    Rules,
    Shuffle,
    game_at,
    new_game,
    opening_piles,
    replay,
)
from cardcapture.no_peek import grade, play_fair, play_seeds
from cardcapture.no_peek.difficulty import THRESHOLDS
from cardcapture.no_peek.fair import line_of, play_out
from cardcapture.no_peek.weights import SHIPPED
from cardcapture.result_types.odds import Grade
from strategies import all_shuffles, choosers, dealt_game, endgames, reachable_games, rule_sets, seeds

games = reachable_games(shuffles=all_shuffles) | endgames(shuffles=all_shuffles)
SEEDED_SHUFFLES = [KEYS, *map(Shuffle.parse, ("turn-over", "mulberry32,reseed=7"))]


def reordered(game, chooser, seed):
    view = game.view()
    return game_at(view, seed, *(tuple(chooser.sample(pile, len(pile))) for pile in (view.enemy, view.draw)))


@settings(max_examples=40)
@given(games, choosers, seeds)
def test_no_hidden_order_changes_the_choice(game, chooser, seed):
    if game.moves():
        assert play_out(game)["moves"][0] == play_out(reordered(game, chooser, seed))["moves"][0]


@settings(max_examples=15)
@given(games, choosers, seeds)
def test_no_hidden_order_changes_a_hint(game, chooser, seed):
    if len(game.moves()) > 1:
        other = reordered(game, chooser, seed)
        assert cardcapture.hint(game, node_limit=500).choices == cardcapture.hint(other, node_limit=500).choices


@settings(max_examples=40)
@given(games)
def test_the_plain_rules_agree_on_how_its_games_end(game):
    if game.outcome is None:
        played = play_out(game)
        assert replay(game, line_of(played, game.phase)).outcome is (Outcome.WON if played["won"] else Outcome.LOST)


@pytest.mark.parametrize("shuffle", SEEDED_SHUFFLES, ids=str)
def test_a_batch_plays_each_seed_as_if_alone(shuffle):
    rules, batch = Rules.parse("guide,jokers=0,retreat=last-resort"), range(100, 118)
    results = play_seeds(batch, rules, shuffle, line_every=2)
    assert 0 < results.won.sum() < len(batch)
    for index, seed in reversed(list(enumerate(batch))):
        played = play_out(new_game(seed, rules, shuffle=shuffle))
        line = line_of(played, Phase.DISCARD)
        kinds = Counter(round_.action.kind for round_ in line if round_.action)
        counts = played["won"], kinds.total(), kinds[Kind.RETREAT], kinds[Kind.SACRIFICE]
        assert tuple(column[index] for column in results[:4]) == counts
        assert results.lines.get(index) == (line if played["won"] and seed % 2 == 0 else None)


def test_threads_do_not_disturb_each_other():
    def lines(_):
        return play_seeds(range(16), PRESETS["guide"], line_every=1).lines

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lines, range(2))) == [lines(0)] * 2


@pytest.mark.parametrize(
    ("rules", "least"),
    [("mars", 100), ("rulebook", 100), ("guide", 98), ("mars,jokers=0", 68), ("mars,retreat=no", 97)],
)
def test_it_wins_most_deals(rules, least):
    assert play_seeds(range(100), Rules.parse(rules)).won.sum() >= least


def test_a_fair_line_is_short_and_never_longer_than_the_cautious_win():
    cautious = play_seeds(range(100), MARS).rounds
    rounds = np.array([len(play_fair(new_game(seed))) for seed in range(100)])
    assert (rounds <= cautious).all()
    assert np.median(rounds) <= 45
    assert rounds.mean() < cautious.mean() - 1
    assert np.array_equal(play_seeds(range(100), MARS).rounds, cautious)


def test_only_the_cautious_player_decides_whether_a_deal_is_fair():
    rules = Rules.parse("guide,jokers=0")
    is_fair = [play_fair(new_game(seed, rules)) is not None for seed in range(20)]
    assert is_fair == play_seeds(range(20), rules).won.tolist()


def test_of_moves_that_are_as_safe_a_capture_comes_before_a_sacrifice():
    faces = "JC QC KC AC JD QD KD AD JH QH KH AH JS QS KS AS"
    table = {"row": "5H", "enemy": "", "hand": "6H 7H 8H 9H", "draw": "TH", "discard": faces, "lost": "rest"}
    for nodes in (1, 10**6):
        kinds = [choice.move.kind for choice in cardcapture.hint(table, node_limit=nodes).choices]
        assert kinds == sorted(kinds, key=lambda kind: kind is Kind.SACRIFICE)
        assert Kind.SACRIFICE in kinds


def test_a_game_with_no_seed_is_played_if_it_is_determined():
    game = new_game(None, MARS, *opening_piles(1, MARS), shuffle=Shuffle("turn-over"))
    assert replay(game, play_fair(game)).outcome is Outcome.WON


@pytest.mark.parametrize("question", [play_fair, grade])
def test_a_hidden_game_is_refused(question):
    with pytest.raises(cardcapture.InputError, match="a seed"):
        question(game_at(new_game(1).view()))


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 350_000


@pytest.mark.parametrize("shuffle", SEEDED_SHUFFLES, ids=str)
@pytest.mark.parametrize("rules", ["mars", "guide,jokers=0,retreat=no"])
def test_grades_split_seeds_in_thirds_by_their_score(rules, shuffle):
    grades = [grade(new_game(seed, Rules.parse(rules), shuffle=shuffle)) for seed in range(210)]
    assert all(50 <= Counter(each.grade for each in grades)[band] <= 90 for band in Grade)
    bands = [list(Grade).index(each.grade) for each in sorted(grades, key=lambda each: each.score)]
    assert bands == sorted(bands)


@given(seeds, rule_sets, all_shuffles)
def test_any_determined_deal_has_a_grade_of_its_own(seed, rules, shuffle):
    difficulty = grade(dealt_game(seed, rules, shuffle))
    assert 0 <= difficulty.score <= 1
    assert grade(dealt_game(seed, rules, shuffle)) == difficulty


def test_a_grade_follows_from_the_cards_and_not_from_the_seed():
    shuffle = Shuffle("turn-over")
    assert grade(new_game(None, MARS, *opening_piles(7, MARS), shuffle=shuffle)) == grade(new_game(7, shuffle=shuffle))


def test_every_rule_set_has_thresholds(tmp_path):
    thresholds.main(["--seeds", "1", "--output", str(tmp_path / "new.json")])
    shipped = json.loads(THRESHOLDS.read_text())
    assert list(shipped) == list(json.loads((tmp_path / "new.json").read_text())) == list(map(str, ALL_RULES))
    assert all(0 < easy < medium < 1 for thirds in shipped.values() for easy, medium in thirds.values())
