"""How hard a deal is for people: how badly a panel of fallible rule-of-thumb players does at it."""

import json
from collections.abc import Sequence
from functools import cache
from math import nextafter
from pathlib import Path
from typing import Any

import numpy as np

from cardcapture.errors import InputError
from cardcapture.game import Game, Rules, Shuffle
from cardcapture.no_peek.kernels.panel import HABITS, WORST_PENALTY, panel_penalties, panel_penalty
from cardcapture.packed_rules.moves import MAX_MOVES
from cardcapture.packed_rules.packing import dealer_of, new_dealer, pack_view, require_numbers
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import Array
from cardcapture.result_types.odds import Difficulty, Grade

#: For each rule set and each of `GENERATORS`, the highest score of an easy deal and of a medium one.
THRESHOLDS = Path(__file__).with_name("thresholds.json")
#: Likewise, the lowest and highest score of each of a calendar's levels.
LEVEL_BANDS = THRESHOLDS.with_name("levels.json")
#: `turn-over` keeps suits together, which makes deals easier. Every other generator is graded as `keys` is.
GENERATORS = ("keys", "turn-over")
_GAMES_EACH = 32
_WORST_TOTAL = HABITS * _GAMES_EACH * WORST_PENALTY
#: Ctrl-C is noticed only between compiled calls, so each grades no more seeds than this.
_SEEDS_A_CALL = 128

#: The lowest and the highest of some scores.
Band = tuple[float, float]


def grade(game: Game) -> Difficulty:
    """For a determined game at its first discard phase."""
    if not game.is_determined:
        raise InputError("a grade needs every shuffle known: give a seed")
    return _graded(panel_score(game), _looked_up(THRESHOLDS, game.rules, game.shuffle))


def grade_seeds(seeds: Sequence[int], rules: Rules, shuffle: Shuffle, band: Band = (0, 1)) -> list[Difficulty | None]:
    """The grade of each seed's deal, or None if its score is outside the band. That is quicker to find."""
    lowest, highest = band
    # A score is rounded, so the penalties' band is a little wider.
    wider = int(lowest * _WORST_TOTAL) - 1, int(highest * _WORST_TOTAL) + 1
    dealers, penalties = new_dealer(shuffle), np.array(seeds, np.int64)
    for first in range(0, len(penalties), _SEEDS_A_CALL):
        some = penalties[first : first + _SEEDS_A_CALL]
        panel_penalties(dealers, pack_rules(rules), some, HABITS * _GAMES_EACH, wider, *_working_memory())
    scores, thresholds = map(_score, penalties.tolist()), _looked_up(THRESHOLDS, rules, shuffle)
    return [_graded(score, thresholds) if lowest <= score <= highest else None for score in scores]


def level_band(level: int, rules: Rules, shuffle: Shuffle) -> Band:
    """The scores of the deals at this level, from 1 to 7."""
    lowest, highest = _looked_up(LEVEL_BANDS, rules, shuffle)[level - 1]
    return lowest, highest


def grade_band(wanted: str, rules: Rules, shuffle: Shuffle) -> Band:
    """The scores of the deals of this grade."""
    easy, medium = _looked_up(THRESHOLDS, rules, shuffle)
    bands = {"easy": (0, easy), "medium": (nextafter(easy, 1), medium), "hard": (nextafter(medium, 1), 1)}
    return bands[wanted]


def panel_score(game: Game) -> float:
    dealers = dealer_of(game)
    penalty = panel_penalty(dealers, pack_view(game.view()), game.seed or 0, _GAMES_EACH, *_working_memory())
    require_numbers(dealers)
    return _score(penalty)


def _working_memory() -> tuple[Array, Array]:
    """The kernels' `moves` and `dice`."""
    return np.empty(MAX_MOVES, np.int64), np.empty(1, np.int64)


def _score(penalty: int) -> float:
    return round(penalty / _WORST_TOTAL, 4)


def _graded(score: float, thresholds: Sequence[float]) -> Difficulty:
    easy, medium = thresholds
    return Difficulty(Grade.EASY if score <= easy else Grade.MEDIUM if score <= medium else Grade.HARD, score)


def _looked_up(table: Path, rules: Rules, shuffle: Shuffle) -> Any:
    return _read(table)[str(rules)][shuffle.generator if shuffle.generator in GENERATORS else "keys"]


@cache
def _read(table: Path) -> Any:
    return json.loads(table.read_text(encoding="utf-8"))
