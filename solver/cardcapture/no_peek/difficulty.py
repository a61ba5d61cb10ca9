"""How hard a deal is for people: how badly a panel of fallible rule-of-thumb players does at it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from cardcapture.errors import InputError
from cardcapture.game import Game, Rules, Shuffle
from cardcapture.no_peek.kernels.panel import HABITS, WORST_PENALTY, panel_penalty
from cardcapture.packed_rules.moves import MAX_MOVES
from cardcapture.packed_rules.packing import dealer_of, pack_view, require_numbers
from cardcapture.result_types.odds import Difficulty, Grade

#: For each rule set and each of `GENERATORS`, the highest score of an easy deal and of a medium one.
THRESHOLDS = Path(__file__).with_name("thresholds.json")
#: Likewise, the lowest and highest score of each of a calendar's levels.
LEVEL_BANDS = THRESHOLDS.with_name("levels.json")
#: `turn-over` keeps suits together, which makes deals easier. Every other generator is graded as `keys` is.
GENERATORS = ("keys", "turn-over")
_GAMES_EACH = 32


def grade(game: Game) -> Difficulty:
    """For a determined game at its first discard phase."""
    if not game.is_determined:
        raise InputError("a grade needs every shuffle known: give a seed")
    score = panel_score(game)
    easy, medium = _looked_up(THRESHOLDS, game.rules, game.shuffle)
    return Difficulty(Grade.EASY if score <= easy else Grade.MEDIUM if score <= medium else Grade.HARD, score)


def level_band(level: int, rules: Rules, shuffle: Shuffle) -> tuple[float, float]:
    """The lowest and highest score of a deal at this level, from 1 to 7."""
    lowest, highest = _looked_up(LEVEL_BANDS, rules, shuffle)[level - 1]
    return lowest, highest


def panel_score(game: Game) -> float:
    dealers, moves, dice = dealer_of(game), np.empty(MAX_MOVES, np.int64), np.empty(1, np.int64)
    penalty = panel_penalty(dealers, pack_view(game.view()), game.seed or 0, _GAMES_EACH, moves, dice)
    require_numbers(dealers)
    return round(penalty / (HABITS * _GAMES_EACH * WORST_PENALTY), 4)


def _looked_up(table: Path, rules: Rules, shuffle: Shuffle) -> Any:
    return _read(table)[str(rules)][shuffle.generator if shuffle.generator in GENERATORS else "keys"]


@cache
def _read(table: Path) -> Any:
    return json.loads(table.read_text(encoding="utf-8"))
