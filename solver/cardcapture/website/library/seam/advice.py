"""What `solver/no-peek` and `solver/advice` take from Python: the player, the panel, the endgames and the reasons."""

import json

import numpy as np

from cardcapture.api.advice import hindsight, hint, reasons, review, reviewed
from cardcapture.game import ALL_RULES
from cardcapture.jit import Call
from cardcapture.no_peek import assessment, budget, comparison, difficulty, fair, ranking
from cardcapture.no_peek.kernels.best_try import TRY, find_best_try
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.panel import panel_penalty
from cardcapture.no_peek.kernels.player import PLAYED_GAME, PLAYER, START, play_games
from cardcapture.no_peek.kernels.ranking import RANKING, estimate_moves
from cardcapture.no_peek.kernels.reasons import COMPARISON, compare_moves
from cardcapture.no_peek.kernels.solving import PLAN, solve_moves
from cardcapture.no_peek.weights import new_player
from cardcapture.packed_rules.packing import new_dealer, new_records
from cardcapture.result_types import gains, odds
from cardcapture.website.library.seam.listing import Json, Seam


def _entries() -> dict[str, Call]:
    words = np.zeros(0, np.int64)
    dealers = new_dealer()
    players = new_player()
    rankings = new_records(RANKING)
    return {
        "play_games": (play_games, (players, new_records(START), dealers, words, new_records(PLAYED_GAME))),
        "estimate_moves": (estimate_moves, (players, rankings, 0)),
        "solve_moves": (solve_moves, (players, rankings, new_records(PLAN), new_records(STACK), new_records(MEMO), 0)),
        "compare_moves": (compare_moves, (new_records(COMPARISON),)),
        "panel_penalty": (panel_penalty, (dealers, words, 0, 0, words, words)),
        "find_best_try": (find_best_try, (new_records(TRY), dealers, words, False, 0)),
    }


def _thresholds() -> dict[str, Json]:
    thresholds = json.loads(difficulty.THRESHOLDS.read_text(encoding="utf-8"))
    return {str(rules): {"thresholds": thresholds[str(rules)]} for rules in ALL_RULES}


SEAM = Seam(
    constants={
        assessment: [
            "BEST_CHANCE",
            "ENDGAME_ENEMIES",
            "FIRST_SAMPLE_SEED",
            "GLANCE_NODES",
            "LONG_SHOT_SHARE",
            "MOST_FOR_A_LONG_SHOT",
            "REPLAY_EVERY",
        ],
        budget: ["NODES_A_SECOND"],
        comparison: ["NO_GAIN"],
        difficulty: ["_GAMES_EACH", "HABITS", "MAX_MOVES", "WORST_PENALTY"],
        fair: ["HURRIED_ROUND_COST", "ROUND_COST"],
        gains: ["LAST_CHANCE", "SURVIVES"],
        hindsight: ["FIRST_SHARE", "SEARCH_PACE", "SHARE_GROWTH"],
        hint: ["HINT_LIMITS", "RULE_TEXTS"],
        odds: ["DEFAULT_SAMPLES", "LEAST_GAIN", "LEAST_MISTAKE", "Z_95"],
        ranking: ["ADVICE", "BREADTH", "FIRST_MEMO", "MEMO_GROWTH", "NODES_A_CALL"],
        reasons: ["CLAUSES", "PRICES"],
        review: ["REVIEW_LIMITS", "SWING_OF_LUCK"],
        reviewed: ["SLIM_CHANCE"],
    },
    layouts={
        "comparison": COMPARISON,
        "memo": MEMO,
        "plan": PLAN,
        "played game": PLAYED_GAME,
        "player": PLAYER,
        "ranking": RANKING,
        "stack": STACK,
        "start": START,
        "try": TRY,
    },
    entries=_entries,
    weights=lambda: {"network": [new_player()["network"].tobytes()]},
    rule_facts=_thresholds,
)
