"""Exact chances, as far as a budget goes."""

from cardcapture.engine.packing import new_records, pack_move, pack_view
from cardcapture.game import Move, Phase, View
from cardcapture.hidden.budget import Budget
from cardcapture.hidden.kernels.endgame import MEMO, STACK, UNSOLVED, solve_move

#: With more enemies than this, only a table that is all but decided can be solved, and that takes few nodes.
_ENDGAME_ENEMIES = 8
_LONG_SHOT_SHARE, _MOST_FOR_A_LONG_SHOT = 20, 50_000_000
_NODES_A_CALL = 20_000
_FIRST_MEMO, _MEMO_GROWTH, _LARGEST_MEMO = 2**14, 8, 2**31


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
        size = min(len(self._memo) * _MEMO_GROWTH, self._budget.memory // MEMO.itemsize, _LARGEST_MEMO) & ~1
        if self.nodes > len(self._memo) // 2 and size > len(self._memo):
            del self._memo
            self._memo = new_records(MEMO, size)
