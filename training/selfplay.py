"""Games that the network plays to learn from, with TD(λ) targets for the table after each move.

Sound play seldom meets trouble, and trouble is when people ask for hints. So many games open with a stretch of
rule-of-thumb or careless play, and others resume, under new shuffles, from tight spots that earlier games met.
"""

import numpy as np

from cardcapture.engine.dealer import DEALER, MAX_DECISIONS, play_move, roll, set_up, shuffle
from cardcapture.engine.moves import list_actions
from cardcapture.engine.shuffle import mix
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
from cardcapture.hidden.kernels.network import CERTAIN, DELAY, WINNING, evaluate, is_sacrifice, risk_of, shortlist
from cardcapture.hidden.kernels.panel import HABITS, habitual_move
from cardcapture.jit import entry, inline, kernel, popcount

_TRACE_DECAY = 0.7
#: A course is a group of rule sets. Each keeps its own tight spots, or those of the hardest would crowd out the rest.
MAX_COURSES = 8
_TIGHT_SPOTS = 4096
#: Shares of the games. The rest are played soundly from the start.
_RESUMED, _HABITUAL, _CARELESS = 0.35, 0.15, 0.2
_EXPLORATION = 0.02
#: A game that is as good as won teaches little, so this share of them stop once the risk is this low.
_CUT_SHORT, _AS_GOOD_AS_WON = 0.4, 2e-5
#: Noise in the log-odds inflates a small risk each time that one estimate teaches another, until every safe table
#: seems as risky as every other. So up to this share is taken off a risk that is about this small, or smaller.
_DEFLATION, _SMALL_RISK = 0.15, 3e-4

SCHOOL = np.dtype(
    [
        ("dealer", DEALER),
        ("dice", np.int64, 1),
        ("tight_spots", np.int64, (MAX_COURSES, _TIGHT_SPOTS, TABLE_WORDS)),
        ("spots_met", np.int64, MAX_COURSES),
        ("best_next", np.float64, (MAX_DECISIONS, 2)),
        ("sacrificed", np.uint8, MAX_DECISIONS),
        ("follows_best", np.uint8, MAX_DECISIONS),
    ]
)


@entry
def play_lessons(
    networks: Array, schools: Array, lessons: Array, seeds: Array, consolation: float, words: Array, targets: Array
) -> int:
    """Fills `words` and `targets` with examples, and returns how many.

    Each game takes a row of `lessons` at random: a course, and packed rules.
    A lost game scores `consolation` times the share of faces captured, which gets a new network started.
    """
    network, school = networks[0], schools[0]
    count = 0
    for seed in seeds:
        school.dice[0] = mix(seed)
        lesson = lessons[int(roll(school.dice) * len(lessons))]
        table = set_up(school.dealer, seed, lesson[1])
        count += _play_lesson(network, school, lesson[0], table, consolation, words[count:], targets[count:])
    return count


@kernel
def _play_lesson(
    network: Record, school: Record, course: int, table: Table, consolation: float, words: Array, targets: Array
) -> int:
    dice, spots = school.dice, school.tight_spots[course]
    kind, weak_moves = roll(dice), int(roll(dice) * 80)
    habit, carelessness = int(roll(dice) * HABITS), 0.5 * roll(dice)
    is_habitual = kind < _HABITUAL
    is_resumed = kind > 1 - _RESUMED and school.spots_met[course] > 0
    is_cut_short = roll(dice) < _CUT_SHORT
    if kind >= _HABITUAL + _CARELESS:
        weak_moves = 0
    if is_resumed:
        table = load_table(spots[int(roll(dice) * min(school.spots_met[course], _TIGHT_SPOTS))])
        shuffle(school.dealer, table, school.dealer.seed)

    count, logit = 0, 0.0
    while True:
        acting = count % 2 == 1
        options = shortlist(network, table, acting)
        logit = network.logits[0] if options else -CERTAIN
        if abs(logit) == CERTAIN:
            break
        move = best = network.moves[0]
        evaluate(network, table, acting, best)
        school.best_next[count, WINNING], school.best_next[count, DELAY] = 1 - _deflated(risk_of(logit)), network.delay
        if is_cut_short and count >= weak_moves and risk_of(logit) < _AS_GOOD_AS_WON:
            _set_targets(school, targets, count, 1 - risk_of(logit), network.delay)
            return count
        if not (acting or is_resumed or weak_moves) and roll(dice) < (4 * risk_of(logit) * risk_of(-logit)) ** 0.8:
            save_table(spots[school.spots_met[course] % _TIGHT_SPOTS], table)
            school.spots_met[course] += 1
        if count < weak_moves and is_habitual:
            move = habitual_move(habit, table, acting, network.moves, dice)
        elif roll(dice) < (carelessness if count < weak_moves else _EXPLORATION):
            if acting and roll(dice) < 0.3:
                options = list_actions(table, network.moves)
            move = network.moves[int(roll(dice) * options)]
        if move != best and evaluate(network, table, acting, move) == -CERTAIN:
            move = best
            evaluate(network, table, acting, move)
        for word in range(FEATURE_WORDS):
            words[count, word] = network.words[word]
        school.follows_best[count], school.sacrificed[count] = move == best, is_sacrifice(move)
        count += 1
        table = play_move(school.dealer, table, acting, move)

    faces_captured = 1 - popcount(enemies_of(table) & FACES) / popcount(FACES)
    _set_targets(school, targets, count, 1.0 if logit > 0 else consolation * faces_captured, 0.0)
    return count


@inline
def _deflated(risk: float) -> float:
    return risk * (1 - _DEFLATION * _SMALL_RISK / (_SMALL_RISK + risk))


@inline
def _set_targets(school: Record, targets: Array, count: int, outcome: float, delay: float) -> None:
    """What followed a move other than the best says nothing about the table before it, so the trace stops there."""
    for step in range(count - 1, -1, -1):
        targets[step, WINNING], targets[step, DELAY] = outcome, delay
        trust = _TRACE_DECAY * school.follows_best[step]
        outcome = trust * outcome + (1 - trust) * school.best_next[step, WINNING]
        delay = trust * (delay + school.sacrificed[step]) + (1 - trust) * school.best_next[step, DELAY]
