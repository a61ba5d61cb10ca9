"""Every move at a table with its chance of winning: exact where that fits the limits, else estimated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from cardcapture import jit
from cardcapture.answers.odds import Choice
from cardcapture.engine.packing import new_records, pack_move, pack_view
from cardcapture.engine.table import TABLE_WORDS
from cardcapture.game import Move, Phase, View
from cardcapture.hidden.budget import Budget
from cardcapture.hidden.kernels.endgame import MEMO, STACK, UNSOLVED, solve_move
from cardcapture.hidden.kernels.player import estimate_move
from cardcapture.hidden.weights import own_player
from cardcapture.runtime.limits import Limits

#: How many of the possible draws an estimate averages over.
_BREADTH = 1000
#: An estimate is never this sure, since 0 and 1 are kept for what is proved.
_DOUBT = 1e-9
#: The network learns the chances of play without lookahead, and the player does a little better: by about a point
#: where the chance is two in three. `bench/hidden.py calibration` checks it.
_LOOKAHEAD_GAIN = 0.08
#: With more enemies than this, only a table that is all but decided can be solved, and that takes few nodes.
_ENDGAME_ENEMIES = 8
_LONG_SHOT_SHARE, _MOST_FOR_A_LONG_SHOT = 20, 50_000_000
_NODES_A_CALL = 20_000
_FIRST_MEMO, _MEMO_GROWTH, _LARGEST_MEMO = 2**14, 8, 2**31


@cache
def prepare_ranking() -> None:
    """Load or compile the kernels, so that no limit pays for it."""
    question = np.zeros(TABLE_WORDS, np.int64), False, 0, 0
    jit.prepare(
        here=[(estimate_move, (own_player(), *question))],
        beside=[(solve_move, (new_records(STACK), new_records(MEMO), *question))],
    )


def rank_choices(view: View, limits: Limits) -> tuple[Choice, ...]:
    """Every legal move, best first."""
    return rank_in_turn([view], limits)[0]


def rank_in_turn(views: Sequence[View], limits: Limits) -> list[tuple[Choice, ...]]:
    """`rank_choices` for the decisions of one game, which share the limits."""
    prepare_ranking()
    estimates = [estimate_choices(view) for view in views]
    budget = Budget(limits)
    endgames, rankings = Endgames(budget), []
    # From the end, where solving is cheapest. Each decision leaves as many nodes as it may spend for those before it.
    for earlier in reversed(range(len(views))):
        view, nodes = views[earlier], (budget.nodes - endgames.nodes) // (2 if earlier else 1)
        last_node = endgames.nodes + nodes_worth_spending(view, nodes)
        choices = []
        for choice in estimates[earlier]:
            chance = endgames.chance_after(view, choice.move, last_node)
            choices.append(choice if chance is None else replace(choice, chance=chance, exact=True))
        # Ties keep their order, so equal exact chances stay as the estimates ranked them.
        rankings.append(tuple(sorted(choices, key=lambda choice: -choice.chance)))
    return rankings[::-1]


def estimate_choices(view: View, breadth: int = _BREADTH) -> tuple[Choice, ...]:
    """Every legal move, with no search, best first. Of moves that are as safe, the quickest comes first."""
    question = own_player(), pack_view(view), view.phase is Phase.CAPTURE
    estimates = {move: estimate_move(*question, pack_move(view, move), breadth) for move in view.moves()}
    choices, chance = [], 1 - _DOUBT
    for move, (risk, _) in sorted(estimates.items(), key=lambda item: item[1][1]):
        estimate = 1 - risk * (1 - _LOOKAHEAD_GAIN * (1 - risk) ** 2)
        # A slower move is ahead only by less than an estimate can tell, so it is stated as a tie.
        chance = max(min(estimate, chance), _DOUBT)
        choices.append(Choice(move, chance, exact=False))
    return tuple(choices)


def nodes_worth_spending(view: View, nodes: int) -> int:
    if view.enemies_left <= _ENDGAME_ENEMIES:
        return nodes
    return min(nodes // _LONG_SHOT_SHARE, _MOST_FOR_A_LONG_SHOT)


class Endgames:
    """Solves positions under one rule set. What it learns from each serves the next."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._stack = new_records(STACK)
        self._memo = new_records(MEMO, _FIRST_MEMO)

    @property
    def nodes(self) -> int:
        return int(self._stack["nodes"][0])

    def chance_after(self, view: View, move: Move, last_node: int) -> float | None:
        """None if the time runs out, or `nodes` reaches `last_node`, first."""
        question = pack_view(view), view.phase is Phase.CAPTURE, pack_move(view, move)
        self._stack["depth"] = 0
        while True:
            self._make_room()
            if self._budget.seconds_left() <= 0:
                last_node = 0  # a chance that needs no search is still found
            chance = solve_move(self._stack, self._memo, *question, min(self.nodes + _NODES_A_CALL, last_node))
            if chance != UNSOLVED:
                return chance
            if self.nodes >= last_node:
                return None

    def _make_room(self) -> None:
        """A large memo is slow to touch for the first time, so only a search that has outgrown a small one gets it."""
        most = min(self._budget.memory // MEMO.itemsize, self._budget.nodes, _LARGEST_MEMO)
        size = min(len(self._memo) * _MEMO_GROWTH, most) & ~1
        if self.nodes > len(self._memo) // 2 and size > len(self._memo):
            del self._memo
            self._memo = new_records(MEMO, size)
