"""Games that the network plays to learn from, with a target for the table after each move.

The target is the value of the best reply, averaged over several of the draws or deals that could follow, and corrected
by the errors found in the same way later in the game (Q(λ), with expected values). Averaging takes out most of the
luck, which would otherwise drown the small differences between moves.

Sound play seldom meets trouble, and trouble is when people ask for hints. So many games open with a stretch of
rule-of-thumb or careless play, and others resume from tight spots that earlier games met.
"""

import numpy as np

from cardcapture.jit import entry, inline, kernel, popcount
from cardcapture.no_peek.kernels.features import FEATURE_WORDS
from cardcapture.no_peek.kernels.network import (
    CERTAIN,
    DELAY,
    WINNING,
    evaluate,
    head_for,
    is_sacrifice,
    risk_of,
    shortlist,
)
from cardcapture.no_peek.kernels.panel import HABITS, habitual_move
from cardcapture.no_peek.kernels.player import Chance, awaiting_chance, revealed
from cardcapture.packed_rules.dealer import DEALER, MAX_DECISIONS, roll, set_up
from cardcapture.packed_rules.moves import list_actions
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import FACES, TABLE_WORDS, Array, Record, Table, enemies_of, load_table, save_table

#: A course is a group of rule sets. Each keeps its own tight spots, or those of the hardest would crowd out the rest.
MAX_COURSES = 8
_TIGHT_SPOTS = 4096
#: One way to play a game. Games that are neither weak nor resumed are played soundly from the deal.
LESSON = np.dtype(
    [
        ("course", np.int64),
        ("rules", np.int64),
        ("weak_share", np.float64),  # the share that opens with weak play: half by rule of thumb, and half careless
        ("resumed_share", np.float64),  # the share that starts from a tight spot
        ("settled_risk", np.float64),  # a game this safe teaches little, so most stop there
        ("finished_share", np.float64),  # the share that is played to the end, however safe
    ]
)
SCHOOL = np.dtype(
    [
        ("dealer", DEALER),
        ("dice", np.int64, 1),
        ("tight_spots", np.int64, (MAX_COURSES, _TIGHT_SPOTS, TABLE_WORDS)),
        ("spots_met", np.int64, MAX_COURSES),
        # A lost game scores this times the share of faces captured, which gets a new network started.
        ("consolation", np.float64),
        # From 0 to 1: the share of `_MOST_DRAWS` and `_MOST_DEALS` to use. A new network learns more from more games.
        ("thoroughness", np.float64),
        # The game in progress: how its first `weak_moves` moves are chosen, and the network's outputs for each move.
        ("weak_moves", np.int64),
        ("habit", np.int64),
        ("carelessness", np.float64),
        ("estimates", np.float64, (MAX_DECISIONS, 2)),
        ("traces", np.float64, MAX_DECISIONS),
    ]
)
_NO_HABIT = -1
#: The most extra draws, and deals, that a target averages over. A table that is nearly decided gets fewer.
_MOST_DRAWS, _MOST_DEALS = 6, 3
#: The λ: how much of a later error is passed back one move.
_TRACE_DECAY = 0.7
#: How often sound play explores: by any move, and by one that is within `_CLOSE` of the best in log-odds.
_ANY_MOVE, _CLOSE_MOVE = 0.01, 0.2
_CLOSE = 0.5
#: Noise in the log-odds inflates a small risk each time that one estimate teaches another, until every safe table
#: seems as risky as every other. So up to this share is taken off a risk that is about this small, or smaller.
_DEFLATION, _SMALL_RISK = 0.15, 3e-4


@entry
def play_lessons(networks: Array, schools: Array, lessons: Array, seeds: Array, examples: Array) -> int:
    """Plays each seed as one of the lessons, taken at random. Fills `examples`, and returns how many there are."""
    network, school = networks[0], schools[0]
    count = 0
    for seed in seeds:
        school.dice[0] = mix(seed)
        lesson = lessons[int(roll(school.dice) * len(lessons))]
        count += _play_lesson(network, school, lesson, set_up(school.dealer, seed, lesson.rules), examples[count:])
    return count


@kernel
def _play_lesson(network: Record, school: Record, lesson: Record, table: Table, examples: Array) -> int:
    dice, spots, met = school.dice, school.tight_spots[lesson.course], school.spots_met[lesson.course]
    kind = roll(dice)
    is_weak, is_resumed = kind < lesson.weak_share, kind > 1 - lesson.resumed_share and met > 0
    school.weak_moves = int(roll(dice) * 80) * is_weak
    school.habit = int(roll(dice) * HABITS) if kind < lesson.weak_share / 2 else _NO_HABIT
    school.carelessness = 0.5 * roll(dice)
    settled_risk = lesson.settled_risk if roll(dice) > lesson.finished_share else 0.0
    if is_resumed:
        table = load_table(spots[int(roll(dice) * min(met, _TIGHT_SPOTS))])

    count, options = 0, shortlist(network, table, False)
    while options and abs(network.logits[0]) != CERTAIN:
        acting, best, risk = count % 2 == 1, network.moves[0], risk_of(network.logits[0])
        if count >= school.weak_moves and risk < settled_risk:
            break
        if not (acting or is_resumed or is_weak) and roll(dice) < (4 * risk * (1 - risk)) ** 0.8:
            save_table(spots[school.spots_met[lesson.course] % _TIGHT_SPOTS], table)
            school.spots_met[lesson.course] += 1
        move = _pick_move(network, school, table, count, options)
        logit = evaluate(network, table, acting, move)
        if logit == -CERTAIN:
            move, logit = best, evaluate(network, table, acting, best)
        example = examples[count]
        for word in range(FEATURE_WORDS):
            example.words[word] = network.words[word]
        school.estimates[count, WINNING] = 1 - risk_of(logit)
        school.estimates[count, DELAY] = network.delay - is_sacrifice(move)
        school.traces[count] = _TRACE_DECAY * (logit > network.logits[0] - _CLOSE)
        table, options = _try_outcomes(network, school, awaiting_chance(table, acting, move), count, example)
        count += 1
    _correct_targets(school, examples, count)
    return count


@inline
def _pick_move(network: Record, school: Record, table: Table, step: int, options: int) -> int:
    """The move to play, given the `options` that `shortlist` has just rated."""
    dice, acting, is_weak = school.dice, step % 2 == 1, step < school.weak_moves
    if is_weak and school.habit != _NO_HABIT:
        return habitual_move(school.habit, table, acting, network.moves, dice)
    if roll(dice) < (school.carelessness if is_weak else _ANY_MOVE):
        if acting and roll(dice) < 0.3:
            options = list_actions(table, network.moves)
        return network.moves[int(roll(dice) * options)]  # type: ignore[no-any-return]
    chosen = close_moves = 0
    if roll(dice) < _CLOSE_MOVE:
        for index in range(1, options):
            if abs(network.logits[index] - network.logits[0]) < _CLOSE:
                close_moves += 1
                chosen = index if roll(dice) * close_moves < 1 else chosen
    return network.moves[chosen]  # type: ignore[no-any-return]


@kernel
def _try_outcomes(network: Record, school: Record, chance: Chance, step: int, example: Record) -> tuple[Table, int]:
    """Sets the example's targets from evenly spaced outcomes.

    The game goes on from the last outcome tried, so this returns its table and the length of its shortlist.
    """
    acting, winning = step % 2 == 1, school.estimates[step, WINNING]
    most = school.thoroughness * (_MOST_DEALS if acting else _MOST_DRAWS)
    tried = min(int(1 + most * (4 * winning * (1 - winning)) ** 0.4), chance.outcomes)
    table, options, offset = chance.table, 0, roll(school.dice)
    example.head = head_for(table)
    example.targets[WINNING] = example.targets[DELAY] = 0
    for index in range(tried):
        table = revealed(chance, int((offset + index / tried) * chance.outcomes) % chance.outcomes)
        options = shortlist(network, table, not acting)
        if options and network.logits[0] != -CERTAIN:
            risk = risk_of(network.logits[0])
            example.targets[WINNING] += (1 - risk * (1 - _DEFLATION * _SMALL_RISK / (_SMALL_RISK + risk))) / tried
            example.targets[DELAY] += (network.costs[0] - risk) / ((1 - risk) * network.round_cost) / tried
        else:
            faces_captured = 1 - popcount(enemies_of(table) & FACES) / popcount(FACES)
            example.targets[WINNING] += school.consolation * faces_captured / tried
    return table, options


@inline
def _correct_targets(school: Record, examples: Array, count: int) -> None:
    """Adds to each target a share of the error in the next move's estimate, unless that move was far from the best."""
    for step in range(count - 1, 0, -1):
        for output in (WINNING, DELAY):
            error = examples[step].targets[output] - school.estimates[step, output]
            examples[step - 1].targets[output] += school.traces[step] * error
