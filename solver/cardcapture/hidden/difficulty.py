"""How hard a deal is for people: how badly a panel of fallible rule-of-thumb players does at it."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from cardcapture.answers.odds import Difficulty, Grade
from cardcapture.engine.moves import MAX_MOVES
from cardcapture.engine.packing import dealer_of, pack_view, require_numbers
from cardcapture.errors import InputError
from cardcapture.game import Game
from cardcapture.hidden.kernels.panel import HABITS, WORST_PENALTY, panel_penalty

#: For each rule set and each of `GENERATORS`, the highest score of an easy deal and of a medium one.
THRESHOLDS = Path(__file__).with_name("thresholds.json")
#: `turn-over` keeps suits together, which makes deals easier. Every other generator is graded as `keys` is.
GENERATORS = ("keys", "turn-over")
_GAMES_EACH = 32


def grade(game: Game) -> Difficulty:
    """For a determined game at its first discard phase."""
    if not game.is_determined:
        raise InputError("a grade needs every shuffle known: give a seed")
    score, generator = panel_score(game), game.shuffle.generator
    easy, medium = _thresholds()[str(game.rules)][generator if generator in GENERATORS else "keys"]
    return Difficulty(Grade.EASY if score <= easy else Grade.MEDIUM if score <= medium else Grade.HARD, score)


def panel_score(game: Game) -> float:
    dealers, moves, dice = dealer_of(game), np.empty(MAX_MOVES, np.int64), np.empty(1, np.int64)
    penalty = panel_penalty(dealers, pack_view(game.view()), game.seed or 0, _GAMES_EACH, moves, dice)
    require_numbers(dealers)
    return round(penalty / (HABITS * _GAMES_EACH * WORST_PENALTY), 4)


@cache
def _thresholds() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(THRESHOLDS.read_text(encoding="utf-8")))
