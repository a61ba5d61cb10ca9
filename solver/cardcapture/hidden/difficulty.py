"""How hard a deal is for people: how often a panel of fallible rule-of-thumb players loses it."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from cardcapture.engine.dealer import DEALER
from cardcapture.engine.moves import MAX_MOVES
from cardcapture.engine.rules import pack_rules
from cardcapture.game import Rules
from cardcapture.hidden.kernels.habits import HABITS, count_losses
from cardcapture.odds import Difficulty, Grade

#: For each rule set, the most losses of an easy deal and of a medium one.
THRESHOLDS = Path(__file__).with_name("thresholds.json")
_GAMES_EACH = 64
PANEL_GAMES = HABITS * _GAMES_EACH


def grade(seed: int, rules: Rules) -> Difficulty:
    losses = panel_losses(seed, rules)
    easy, medium = _thresholds()[str(rules)]
    band = Grade.EASY if losses <= easy else Grade.MEDIUM if losses <= medium else Grade.HARD
    return Difficulty(band, round(losses / PANEL_GAMES, 3))


def panel_losses(seed: int, rules: Rules) -> int:
    moves, dice = np.empty(MAX_MOVES, np.int64), np.empty(1, np.int64)
    return count_losses(np.zeros(1, DEALER), pack_rules(rules), seed, _GAMES_EACH, moves, dice)


@cache
def _thresholds() -> dict[str, list[int]]:
    return dict(json.loads(THRESHOLDS.read_text(encoding="utf-8")))
