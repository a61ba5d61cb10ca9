"""The bot of the strategy page."""

import random

import pytest

import cardcapture
from cardcapture.game import ALL_RULES, PACK
from cardcapture.game.rule_of_thumb import ACTION_RULES, KEEP_RULES, follow

FACES = " ".join(card for card in PACK if card.is_face and card not in ("KC", "QC", "AH"))
#: For each rule in turn, the page's example: a table, and the move that the rule decides.
EXAMPLES = [
    ({"row": "QS QD 9D 5H", "hand": "6C X1", "enemy_count": 35}, "discard 6C"),
    (
        {"row": "AH TD 7D 6C", "hand": "4D 4H", "draw": "3D 2S", "discard": "2C 3C 4C 2D 2H 3H 3S 4S X1 X2"},
        "discard 4H",
    ),
    ({"row": "KC QC", "hand": "7S AH", "draw": FACES, "enemy": "", "lost": "rest"}, "discard AH"),
    ({"row": "7D 6C TS 6S", "hand": "2C 3H 4S X1", "enemy_count": 36}, "capture 6S with 4S X1"),
    ({"row": "QS 5H 7H 8C", "hand": "2C 4D 4H 4S", "enemy_count": 36}, "retreat 8C with 2C"),
    ({"row": "KC AD QC 9C", "hand": "3D 3H X1 X2", "enemy_count": 36}, "sacrifice AD with 3D 3H"),
    ({"row": "QS 5H 7H 8C", "hand": "2C 2D 4H 4S", "enemy_count": 36}, "sacrifice QS with 2C 2D"),
    ({"row": "5C 6H 7S 9H", "hand": "3D 2S 4C 4H", "discard": "JD", "enemy_count": 35}, "retreat 9H with 3D"),
    ({"row": "5C 6C 7S 9H", "hand": "2H 3S 4C 4D", "lost": "3H", "enemy_count": 36}, "retreat 9H with 3S"),
    ({"row": "5D 6H 7S 9H", "hand": "3C 2S 4D 4H", "enemy_count": 36}, "retreat 9H with 2S"),
]


@pytest.mark.parametrize(("rule", "example"), [*zip((*KEEP_RULES, *ACTION_RULES), EXAMPLES, strict=True)])
def test_each_rule_decides_its_example(rule, example):
    view = cardcapture.deal(example[0]).view()
    others = ([each for each in rules if each is not rule] for rules in (KEEP_RULES, ACTION_RULES))
    assert str(cardcapture.rule_of_thumb(view)) == example[1] != str(follow(*others, view))


def test_it_wins_most_deals():
    assert cardcapture.survey(range(30), player=cardcapture.rule_of_thumb).won >= 24


def test_it_plays_any_rules_to_the_end_and_no_further():
    for seed, rules in enumerate(random.Random(0).sample(list(ALL_RULES), 12)):
        game = cardcapture.deal(seed, rules=rules)
        while not game.outcome:
            game = game.play(cardcapture.rule_of_thumb(game.view()))
        with pytest.raises(cardcapture.InputError, match=f"already {game.outcome}"):
            cardcapture.rule_of_thumb(game.view())
