"""Games that the network plays to learn from, with TD(λ) targets for the table after each move.

Sound play seldom meets trouble, and trouble is when people ask for hints. So many games open with a stretch of
rule-of-thumb or careless play, and others resume, under new shuffles, from tight spots that earlier games met.
"""

import numpy as np

from cardcapture.engine.dealer import DEALER, MAX_DECISIONS, play_move, roll, set_up, shuffle
from cardcapture.engine.moves import list_actions
from cardcapture.engine.table import (
    FACES,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    enemies_of,
    load_table,
    save_table,
)
from cardcapture.hidden.kernels.features import FEATURE_WORDS
from cardcapture.hidden.kernels.habits import HABITS, habitual_move
from cardcapture.hidden.kernels.network import CERTAIN, evaluate, risk_of, shortlist
from cardcapture.jit import entry, inline, kernel, popcount
from cardcapture.jit.shuffle import mix

_TRACE_DECAY = 0.7
_TIGHT_SPOTS = 8192
#: Shares of the games. The rest are played soundly from the start.
_RESUMED, _HABITUAL, _CARELESS = 0.35, 0.15, 0.2
_EXPLORATION = 0.02

SCHOOL = np.dtype(
    [
        ("dealer", DEALER),
        ("dice", np.int64, 1),
        ("tight_spots", np.int64, (_TIGHT_SPOTS, TABLE_WORDS)),
        ("spots_met", np.int64),
        ("best_next", np.float64, MAX_DECISIONS),
        ("follows_best", np.uint8, MAX_DECISIONS),
    ]
)


@entry
def play_lessons(
    networks: Array, schools: Array, rule_sets: Array, seeds: Array, consolation: float, words: Array, targets: Array
) -> int:
    """Fills `words` and `targets` with examples, and returns how many.

    A lost game scores `consolation` times the share of faces captured, which gets a new network started.
    """
    network, school = networks[0], schools[0]
    count = 0
    for seed in seeds:
        school.dice[0] = mix(seed)
        table = set_up(school.dealer, seed, rule_sets[int(roll(school.dice) * len(rule_sets))])
        count += _play_lesson(network, school, table, consolation, words[count:], targets[count:])
    return count


@kernel
def _play_lesson(
    network: Record, school: Record, table: Table, consolation: float, words: Array, targets: Array
) -> int:
    dice = school.dice
    kind, weak_moves = roll(dice), int(roll(dice) * 80)
    habit, carelessness = int(roll(dice) * HABITS), 0.5 * roll(dice)
    is_habitual = kind < _HABITUAL
    is_resumed = kind > 1 - _RESUMED and school.spots_met > 0
    if kind >= _HABITUAL + _CARELESS:
        weak_moves = 0
    if is_resumed:
        table = load_table(school.tight_spots[int(roll(dice) * min(school.spots_met, _TIGHT_SPOTS))])
        shuffle(school.dealer, table, school.dealer.seed)

    count, logit = 0, 0.0
    while True:
        acting = count % 2 == 1
        options = shortlist(network, table, acting)
        logit = network.logits[0] if options else -CERTAIN
        if abs(logit) == CERTAIN:
            break
        move = best = network.moves[0]
        school.best_next[count] = 1 - risk_of(logit)
        if not (acting or is_resumed or weak_moves) and roll(dice) < 4 * risk_of(logit) * risk_of(-logit):
            save_table(school.tight_spots[school.spots_met % _TIGHT_SPOTS], table)
            school.spots_met += 1
        if count < weak_moves and is_habitual:
            move = habitual_move(habit, table, acting, network.moves, dice)
        elif roll(dice) < (carelessness if count < weak_moves else _EXPLORATION):
            if acting and roll(dice) < 0.3:
                options = list_actions(table, network.moves)
            move = network.moves[int(roll(dice) * options)]
        if evaluate(network, table, acting, move) == -CERTAIN:
            move = best
            evaluate(network, table, acting, move)
        for word in range(FEATURE_WORDS):
            words[count, word] = network.words[word]
        school.follows_best[count] = move == best
        count += 1
        table = play_move(school.dealer, table, acting, move)

    faces_captured = 1 - popcount(enemies_of(table) & FACES) / popcount(FACES)
    _set_targets(school, targets, count, 1.0 if logit > 0 else consolation * faces_captured)
    return count


@inline
def _set_targets(school: Record, targets: Array, count: int, outcome: float) -> None:
    """What followed a move other than the best says nothing about the table before it, so the trace stops there."""
    for step in range(count - 1, -1, -1):
        targets[step] = outcome
        trust = _TRACE_DECAY * school.follows_best[step]
        outcome = trust * outcome + (1 - trust) * school.best_next[step]
