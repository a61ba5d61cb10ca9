"""Every move at a table with its chance of winning: exact where that fits the limits, and otherwise estimated."""

from collections.abc import Sequence
from functools import cache

from cardcapture import jit
from cardcapture.game import Move, Phase, View
from cardcapture.game.rule_of_thumb import rule_of_thumb
from cardcapture.no_peek.budget import Budget
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.ranking import RANKING, ROUND_COST, UNFINISHED, estimate_moves, solve_moves
from cardcapture.no_peek.kernels.reasons import COMPARISON, compare_moves
from cardcapture.no_peek.weights import own_player
from cardcapture.packed_rules.packing import new_records, pack_move, pack_view
from cardcapture.packed_rules.table import Array
from cardcapture.result_types.odds import Choice
from cardcapture.runtime.limits import Limits

#: How many of the possible draws an estimate averages over.
_BREADTH = 1000
#: The search returns to Python this often, to look at the clock and let Ctrl-C through.
_NODES_A_CALL = 20_000
_FIRST_MEMO, _MEMO_GROWTH, _LARGEST_MEMO = 2**14, 8, 2**31


@cache
def prepare_ranking(threads: int = 1) -> None:
    """Load or compile a hint's kernels before its clock starts. With several `threads`, a second process helps."""
    rankings = new_records(RANKING)
    estimating: list[jit.Call] = [(estimate_moves, (own_player(), rankings, 0))]
    others: list[jit.Call] = [
        (solve_moves, (rankings, new_records(STACK), new_records(MEMO), 0, 0)),
        (compare_moves, (new_records(COMPARISON),)),
    ]
    if threads > 1:
        jit.prepare(estimating, beside=others)
    else:
        jit.prepare([*estimating, *others])


def rank_choices(view: View, limits: Limits) -> tuple[Choice, ...]:
    """Every legal move, best first."""
    return () if view.outcome else rank_in_turn([view], limits)[0]


def rank_in_turn(views: Sequence[View], limits: Limits) -> list[tuple[Choice, ...]]:
    """`rank_choices` for each decision of one game. The limits are for all of them together."""
    prepare_ranking(limits.threads)
    rankings, budget = [Ranking(view) for view in views], Budget(limits)
    endgames = Endgames(budget)
    # The last decision is the cheapest to solve, so it comes first. Each may spend half of the nodes that are left.
    for earlier, ranking in reversed(list(enumerate(rankings))):
        nodes = (budget.nodes - endgames.nodes) // (2 if earlier else 1)
        endgames.solve(ranking, int(nodes * ranking.share_of_nodes))
    return [ranking.choices() for ranking in rankings]


class Ranking:
    """The moves of one table. It begins with estimates, and `Endgames.solve` completes it."""

    def __init__(self, view: View, breadth: int = _BREADTH) -> None:
        self._moves = {pack_move(view, move): move for move in view.moves()}
        self.records = _new_ranking(view)
        self.records["obvious"] = pack_move(view, rule_of_thumb(view))
        #: How much of the node limit is worth spending on exact chances.
        self.share_of_nodes, player = UNFINISHED, own_player(ROUND_COST)
        while self.share_of_nodes == UNFINISHED:
            self.share_of_nodes = estimate_moves(player, self.records, breadth)

    def choices(self) -> tuple[Choice, ...]:
        record = self.records[0]
        order = record["order"][: record["count"]]
        moves, chances, exact = (record[name][order].tolist() for name in ("moves", "chances", "exact"))
        return tuple(map(Choice, map(self._moves.__getitem__, moves), chances, map(bool, exact)))


def _new_ranking(view: View) -> Array:
    records = new_records(RANKING)
    records["table"], records["acting"] = pack_view(view), view.phase is Phase.CAPTURE
    return records


class Endgames:
    """The search for exact chances under one rule set. What it learns from one table also serves the next."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._stack = new_records(STACK)
        self._memo = new_records(MEMO, _FIRST_MEMO)

    @property
    def nodes(self) -> int:
        """The nodes that its searches have spent so far."""
        return int(self._stack["nodes"][0])

    def solve(self, ranking: Ranking, nodes: int) -> None:
        """Makes as many of the ranking's chances exact as these nodes and the time limit allow."""
        self._solve(ranking.records, nodes)

    def chance_after(self, view: View, move: Move, nodes: int) -> float | None:
        """The exact chance after one move, or None if that takes more than these nodes."""
        records = _new_ranking(view)
        records["count"], records["moves"][0, 0] = 1, pack_move(view, move)
        self._solve(records, nodes)
        return float(records["chances"][0, 0]) if records["exact"][0, 0] else None

    def _solve(self, records: Array, nodes: int) -> None:
        last_node, is_done = self.nodes + nodes, False
        while not is_done:
            self._make_room()
            if self._budget.seconds_left() <= 0:
                last_node = 0
            is_done = solve_moves(records, self._stack, self._memo, self.nodes + _NODES_A_CALL, last_node)

    def _make_room(self) -> None:
        """Swaps a memo that has filled up for a larger one. It starts small, since fresh memory is slow to map in."""
        most = min(self._budget.memory // MEMO.itemsize, self._budget.nodes, _LARGEST_MEMO)
        size = min(len(self._memo) * _MEMO_GROWTH, most) & ~1
        if self.nodes > len(self._memo) // 2 and size > len(self._memo):
            del self._memo
            self._memo = new_records(MEMO, size)
