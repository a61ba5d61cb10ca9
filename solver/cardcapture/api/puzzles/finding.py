"""The search for puzzles: random endgames are solved exactly, and those with one good move are kept."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from numbers import Integral
from threading import Event

from cardcapture.api.advice.explaining import choice_of
from cardcapture.api.advice.reasons import why
from cardcapture.api.inputs import RulesLike, as_rules
from cardcapture.api.limits import job_count, require_count
from cardcapture.api.puzzles.puzzle import LEAST_LEAD, Puzzle, is_puzzle, without_joker_numbers
from cardcapture.api.puzzles.tables import endgames
from cardcapture.errors import InputError, ShortageError
from cardcapture.formats import counted, parse_seed
from cardcapture.game import MARS, MAX_SEED, Move, Rules, View
from cardcapture.game.rule_of_thumb import rule_of_thumb
from cardcapture.result_types import gains
from cardcapture.result_types.gains import Gain
from cardcapture.result_types.odds import Choice
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order

DEFAULT_COUNT, DEFAULT_ENEMIES = 10, 3
ENEMY_COUNTS = range(2, 5)
#: For all the tables of one seed together. It is well within what `hint` spends, so that finds the same exact chances.
_SEED_LIMITS = Limits(nodes=300_000, memory=6 * 2**20)
_TABLES_A_SEED = 150
#: The reasons, besides a better chance with the next hand, that can decide an endgame by themselves.
_TELLING_GAINS = (gains.SAVES_SUIT, gains.STRENGTHENS_SUIT, gains.ALLOWS_RETREAT, gains.OWNS_PAYERS)
#: The search is given up after so many seeds in a row without a new puzzle. They take under half a minute.
_PATIENCE = 200


def puzzles(
    count: int = DEFAULT_COUNT,
    *,
    enemies: int = DEFAULT_ENEMIES,
    rules: RulesLike = None,
    start: int = 0,
    jobs: int | None = None,
) -> Generator[Puzzle, None, None]:
    """`count` different puzzles with 2 to 4 `enemies` left, all in the row, each as soon as it is found.

    The solution wins at least 75% of the time, leads every other choice by 10 points, and is not the obvious move.
    Seeds are tried from `start`, and each gives at most one puzzle. The same version and arguments give the same ones.
    """
    count, jobs = require_count(count, "the count"), job_count(jobs)
    if not isinstance(enemies, Integral) or enemies not in ENEMY_COUNTS:
        raise InputError(f"a puzzle has 2, 3 or 4 enemies left, not {enemies!r:.40}")
    of_seed = partial(_puzzle_of, rules=as_rules(rules) or MARS, enemies=int(enemies))
    return _distinct(map_in_order(of_seed, range(parse_seed(start), MAX_SEED + 1), jobs=jobs, stop=Event()), count)


def _distinct(found: Generator[Puzzle | None, None, None], count: int) -> Generator[Puzzle, None, None]:
    from cardcapture.no_peek.ranking import prepare_ranking

    prepare_ranking()
    tables, misses, reason = set[Hashable](), 0, f"the seeds end at {MAX_SEED}: start lower"
    with closing(found):
        for puzzle in found:
            if puzzle and (table := _as_seen(puzzle.view)) not in tables:
                tables.add(table)
                misses = 0
                yield puzzle
                if len(tables) == count:
                    return
            elif (misses := misses + 1) == _PATIENCE:
                reason = f"the last {_PATIENCE} seeds gave no new one: try other rules or another number of enemies"
                break
    raise ShortageError(f"found only {len(tables):,} of {counted(count, 'puzzle')}, since {reason}")


def _puzzle_of(seed: int, rules: Rules, enemies: int) -> Puzzle | None:
    return _first_puzzle(islice(endgames(seed, rules, enemies), _TABLES_A_SEED))


def _first_puzzle(tables: Iterable[View]) -> Puzzle | None:
    from cardcapture.no_peek import compare

    for view, choices, obvious in _solved(tables):
        if is_puzzle(choices, obvious):
            lead = choices[0].chance - choice_of(choices, obvious).chance
            found = compare(view, choices[0].move, obvious, lead)
            if found.gains and _explains_the_lead(found.gains[0]):
                return Puzzle(view, choices, obvious, why(view, found, lead, "puzzle_names"))
    return None


def _solved(tables: Iterable[View]) -> Iterator[tuple[View, tuple[Choice, ...], Move]]:
    """Each table with its exact choices and its obvious move, until the nodes run out.

    The obvious move is solved first, since it is usually too good for any other to lead it by much.
    """
    from cardcapture.no_peek.budget import Budget
    from cardcapture.no_peek.ranking import Endgames, Ranking

    budget = Budget(_SEED_LIMITS)
    search = Endgames(budget)
    for view in (view for view in tables if not view.outcome):
        obvious = rule_of_thumb(view)
        chance = search.chance_after(view, obvious, budget.nodes - search.nodes)
        if chance is not None and chance > 1 - LEAST_LEAD:
            continue
        ranking = Ranking(view, breadth=1)  # the estimates only set the order in which the moves are solved
        search.solve(ranking, budget.nodes - search.nodes)
        choices = ranking.choices()
        if not all(choice.exact for choice in choices):
            return
        yield view, choices, obvious


def _explains_the_lead(gain: Gain) -> bool:
    """Whether a person could find the solution by this. If not, its lead lies too many rounds ahead to work out."""
    if gain.kind <= gains.LAST_CHANCE:
        (hits, draws), (their_hits, their_draws) = gain.ours, gain.theirs
        return hits / draws - their_hits / their_draws >= LEAST_LEAD
    return gain.kind in _TELLING_GAINS


def _as_seen(view: View) -> Hashable:
    return view.phase, view.row, *map(without_joker_numbers, (view.hand, view.draw, view.discard))
