"""What `solver/no-peek` and `solver/advice` take from Python: the player, the panel, the endgames and the reasons."""

import json

import numpy as np

from cardcapture.api.advice import hindsight, hint, reasons, review
from cardcapture.game import ALL_RULES
from cardcapture.jit import Call
from cardcapture.no_peek import assessment, budget, comparison, difficulty, fair, ranking
from cardcapture.no_peek.kernels.best_try import TRY, find_best_try
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.panel import panel_penalty
from cardcapture.no_peek.kernels.player import PLAYED_GAME, PLAYER, START, play_games
from cardcapture.no_peek.kernels.ranking import RANKING, estimate_moves, solve_moves
from cardcapture.no_peek.kernels.reasons import COMPARISON, compare_moves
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
        "solve_moves": (solve_moves, (rankings, new_records(STACK), new_records(MEMO), 0, 0)),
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
            "ENDGAME_ENEMIES",
            "FIRST_SAMPLE_SEED",
            "_GLANCE_NODES",
            "LONG_SHOT_SHARE",
            "_MOST_FOR_A_LONG_SHOT",
            "_REPLAY_EVERY",
        ],
        budget: ["_NODES_A_SECOND"],
        comparison: ["NO_GAIN"],
        difficulty: ["_GAMES_EACH", "HABITS", "MAX_MOVES", "WORST_PENALTY"],
        fair: ["HURRIED_ROUND_COST", "ROUND_COST"],
        gains: ["LAST_CHANCE", "MEETS_NEWCOMER", "SURVIVES"],
        hindsight: ["_FIRST_SHARE", "_SEARCH_PACE", "_SHARE_GROWTH"],
        hint: ["HINT_LIMITS", "_PEEK_VERDICTS"],
        odds: ["DEFAULT_SAMPLES", "_Z_95"],
        ranking: ["_BREADTH", "_FIRST_MEMO", "_MEMO_GROWTH", "ROUND_COST", "UNFINISHED"],
        reasons: ["_CLAUSES", "IN_A_HINT", "IN_A_REVIEW", "_SLIGHT"],
        review: ["LEAST_MISTAKE", "REVIEW_LIMITS", "SLIM_CHANCE"],
    },
    layouts={
        "comparison": COMPARISON,
        "memo": MEMO,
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
