import json
from pathlib import Path

import pytest

from cardcapture.game import Action, Card, Discard, Outcome, Rules, Shuffle, checked, new_game, opening_piles

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/shuffles.jsonl").read_text().splitlines()]


def start_of(keys):
    piles = [tuple(map(Card, keys[key])) if key in keys else None for key in ("enemy_order", "draw_order")]
    shuffle, random = Shuffle.parse(keys["shuffle"]), tuple(keys.get("random", ())) or None
    return new_game(keys.get("seed"), Rules.parse(keys["rules"]), *piles, shuffle=shuffle, random=random)


@pytest.mark.parametrize("case", [case for case in CASES if "seed" in case["game"]])
def test_a_seed_deals_the_known_piles(case):
    game = start_of(case["game"])
    assert str(game.shuffle) == case["game"]["shuffle"]
    piles = opening_piles(game.seed, game.rules, game.shuffle)
    assert [" ".join(pile) for pile in piles] == [case["enemies"], case["starters"]]


@pytest.mark.parametrize("case", [case for case in CASES if "line" in case])
def test_a_known_line_meets_the_known_hands_and_wins(case):
    game = start_of(case["game"])
    assert game.is_determined
    for round_, hand in zip(case["line"], case["hands"], strict=True):
        game = game.play(Discard(round_["discard"]))
        assert " ".join(game.hand_order) == hand
        assert checked(game) == game
        game = game.play(Action(round_["action"], round_["target"], round_["cards"]))
    assert game.outcome is Outcome.WON
