"""The bot of the strategy page, and its kernel."""

import random

import numpy as np
import pytest

import cardcapture
from cardcapture.game import ALL_RULES, PACK, Kind, Phase
from cardcapture.game.rule_of_thumb import ACTION_RULES, KEEP_RULES, RULE_TEXTS, follow
from cardcapture.jit import entry
from cardcapture.no_peek.kernels.ten_rules import NO_RULE, obvious_move
from cardcapture.packed_rules.moves import MAX_MOVES, NO_MOVE
from cardcapture.packed_rules.packing import pack_move, pack_view
from cardcapture.packed_rules.table import load_table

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


@entry
def _obvious_move(words, acting, moves):
    return obvious_move(load_table(words), acting, moves)


def compiled(view):
    return _obvious_move(pack_view(view), view.phase is Phase.CAPTURE, np.zeros(MAX_MOVES, np.int64))


def deciding_rule(view):
    """The last rule that keeps another card, or that rules out an action other than an overpaid capture."""
    moves = view.moves()
    if len(moves) == 1:
        return NO_RULE
    if view.phase is Phase.DISCARD:
        keepers = [[number for number, rule in enumerate(KEEP_RULES, 1) if rule(view, card)] for card in view.hand]
        return max((numbers[0] for numbers in keepers if numbers), default=2)
    captures = [move for move in moves if move.kind is Kind.CAPTURE]
    overpaid = [a for a in captures if any(a.target == b.target and set(a.cards) > set(b.cards) for b in captures)]
    actions, decider = [move for move in moves if move not in overpaid], 10
    for number, rule in enumerate(ACTION_RULES, 4):
        scores = [rule(view, action) for action in actions]
        decider = number if len(set(scores)) > 1 else decider
        actions = [action for action, score in zip(actions, scores, strict=True) if score == min(scores)]
    return decider


def test_the_kernel_makes_the_same_moves_and_names_the_rule():
    dice, named = random.Random(1), set()
    for seed, rules in enumerate(dice.sample(list(ALL_RULES), 60)):
        game = cardcapture.deal(seed, rules=rules)
        while not game.outcome:
            view = game.view()
            move, rule = cardcapture.rule_of_thumb(view), deciding_rule(view)
            assert compiled(view) == (pack_move(view, move), rule), view
            named.add(rule)
            # Slips reach the thin tables that good play avoids.
            game = game.play(dice.choice(view.moves()) if dice.random() < 0.1 else move)
        if game.view().row:
            assert compiled(game.view()) == (NO_MOVE, NO_RULE)
    assert named == {NO_RULE, *range(1, len(RULE_TEXTS) + 1)}
