"""The compiled judge accepts a round exactly when the plain game does."""

import random
import re
from itertools import combinations

import numpy as np
import pytest

import cardcapture
from cardcapture.errors import ContradictionError, IllegalMoveError
from cardcapture.game import ALL_RULES, KEYS, MARS, PACK, Action, Kind, Round, new_game, play_round
from cardcapture.game.packed import END, LINE_BYTES, ROUND, pack_line, unpack_line
from cardcapture.packed_rules.judge import require_wins
from strategies import random_line

REFUSALS = (
    *("cannot be discarded", "not in the hand", "not in the row", "at least one card", "nothing to copy"),
    *("and jokers can", "is worth", "exactly one card", "must take position 1", "exactly two cards"),
    *("retreat would lose", "sacrifice would lose", "no retreats", "last resort"),
)


def judged(seed, rules, packed):
    """The first round that is refused or missing, or None for a win."""
    lines = np.frombuffer((packed + bytes([END])).ljust(LINE_BYTES, b"\0"), np.uint8).reshape(1, -1).copy()
    try:
        require_wins(np.array([seed]), rules, KEYS, lines)
    except ContradictionError as error:
        return int(re.search(r"round (\d+)", str(error))[1])
    return None


def tempting_rounds(game, chooser):
    """Every action with cards of the hand against the row, and some with a stranger among the cards."""
    discard = chooser.choice(game.moves())
    view, stranger = game.play(discard).view(), chooser.choice(PACK)
    plays = [cards for size in range(5) for cards in combinations(view.hand, size)]
    for kind in Kind:
        for target in (*view.row, stranger):
            for cards in (*plays, {*chooser.choice(plays), stranger}):
                yield Round(discard.cards, Action(kind, target, cards))
    for action in view.moves():
        yield Round(tuple({*discard.cards, stranger}), action)


def test_it_refuses_every_kind_of_illegal_round_and_no_other():
    chooser, refusals = random.Random(1), set()
    for seed, rules in enumerate(ALL_RULES):
        line, game = random_line(new_game(seed, rules), chooser, chooser.randrange(12))
        for round_ in () if game.outcome else tempting_rounds(game, chooser):
            try:
                at_capture = play_round(game, Round(round_.discard))[0]
                is_legal = bool(at_capture.play(round_.action))
            except IllegalMoveError as error:
                is_legal = False
                refusals.add(next(kind for kind in REFUSALS if kind in str(error)))
            assert judged(seed, rules, pack_line((*line, round_))) == len(line) + 1 + is_legal, (seed, round_)
    assert refusals == set(REFUSALS)


@pytest.fixture(scope="module")
def win():
    return cardcapture.check(1, cache=False).line


def test_a_win_must_be_whole_and_end_there(win):
    assert unpack_line(pack_line(win)) == win
    assert judged(1, MARS, pack_line(win)) is None
    assert judged(1, MARS, pack_line(win[:-1])) == len(win)
    assert judged(1, MARS, pack_line(win + win[-1:])) == len(win) + 1
    assert judged(2, MARS, pack_line(win)) == 1


def test_a_malformed_round_is_refused(win):
    first, rest = pack_line(win[:1]), pack_line(win[1:])
    assert judged(1, MARS, first + first[-1:] + rest) == 2  # a card played twice
    assert judged(1, MARS, first[1:] + rest) == 1
    assert judged(1, MARS, bytes([ROUND]) + first + rest) == 1
