"""Every move at a table with its chance of winning: exact where that fits the limits, and otherwise estimated."""

from collections.abc import Sequence
from functools import cache

from cardcapture import jit
from cardcapture.game import KEYS, PACK, Cards, Move, Phase, Shuffle, View
from cardcapture.game.cards import SUITS
from cardcapture.no_peek.budget import Budget
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.ranking import RANKING, estimate_moves
from cardcapture.no_peek.kernels.reasons import COMPARISON, compare_moves
from cardcapture.no_peek.kernels.solving import ADVICE, EVERY_CHANCE, PLAN, solve_moves
from cardcapture.no_peek.weights import own_player
from cardcapture.packed_rules.packing import new_records, pack_move, pack_view
from cardcapture.result_types.odds import Choice
from cardcapture.runtime.limits import Limits

#: How many of the possible draws an estimate averages over.
BREADTH = 1000
#: The search returns this often, to look at the clock and let Ctrl-C through.
NODES_A_CALL = 20_000
FIRST_MEMO, MEMO_GROWTH, _LARGEST_MEMO = 2**15, 8, 2**31


@cache
def prepare_ranking(threads: int = 1) -> None:
    """Load or compile a hint's kernels before its clock starts. With several `threads`, a second process helps."""
    rankings = new_records(RANKING)
    estimating: list[jit.Call] = [
        (estimate_moves, (own_player(), rankings, 0)),
        (compare_moves, (new_records(COMPARISON),)),
    ]
    solving: list[jit.Call] = [
        (solve_moves, (own_player(), rankings, new_records(PLAN), new_records(STACK), new_records(MEMO), 0))
    ]
    if threads > 1:
        jit.prepare(estimating, beside=solving)
    else:
        jit.prepare([*estimating, *solving])


def rank_choices(view: View, limits: Limits, shuffle: Shuffle = KEYS) -> tuple[Choice, ...]:
    """Every legal move, best first."""
    return () if view.outcome else rank_in_turn([view], limits, shuffle)[0].choices()


def rank_in_turn(views: Sequence[View], limits: Limits, shuffle: Shuffle) -> list["Ranking"]:
    """A finished ranking for each decision of one game. The limits are for all of them together."""
    prepare_ranking(limits.threads)
    rankings, budget = [Ranking(view) for view in views], Budget(limits)
    endgames = Endgames(budget, shuffle)
    # The last decision is the cheapest to solve, so it comes first. Each may spend half of the nodes that are left.
    for earlier, ranking in reversed(list(enumerate(rankings))):
        endgames.solve(ranking, (budget.nodes - endgames.nodes) // (2 if earlier else 1), ADVICE)
    return rankings


class Ranking:
    """The moves of a table that is not over. It begins with estimates, and `Endgames.solve` completes it."""

    def __init__(self, view: View, breadth: int = BREADTH) -> None:
        """With no `breadth`, nothing is estimated, and there are no moves as yet."""
        self.view = view
        self.records = new_records(RANKING)
        self.records["table"], self.records["acting"] = pack_view(view), view.phase is Phase.CAPTURE
        self._record, player = self.records[0], own_player()
        while breadth and not estimate_moves(player, self.records, breadth):
            pass
        self._moves = {pack_move(view, move): move for move in view.moves()} if breadth else {}

    @property
    def obvious(self) -> Move:
        """The move of the ten rules."""
        return self._moves[self._record["obvious"]]

    @property
    def rule(self) -> int:
        """The number of the rule that decided it, or 0 if there is no choice."""
        return int(self._record["rule"])

    @property
    def needed(self) -> dict[str, Cards]:
        """By suit, the cards that it cannot spare, if it has any."""
        masks = zip(SUITS, self._record["needed"].tolist(), strict=True)
        return {suit: cards_of(mask) for suit, mask in masks if mask}

    def choices(self) -> tuple[Choice, ...]:
        order = self._record["order"][: self._record["count"]]
        fields = ("moves", "chances", "exact", "capture_chances")
        rows = list(zip(*(self._record[name][order].tolist() for name in fields), strict=True))
        best, is_discard = rows[0][1], self.view.phase is Phase.DISCARD
        return tuple(
            Choice(self._moves[move], chance, bool(exact), None, captures if is_discard else None, cost=best - chance)
            for move, chance, exact, captures in rows
        )


def cards_of(mask: int) -> Cards:
    return tuple(card for card in PACK if mask >> card.number & 1)


class Endgames:
    """The search for chances under one rule set and shuffle. What it learns from one table also serves the next."""

    def __init__(self, budget: Budget, shuffle: Shuffle = KEYS) -> None:
        self._budget = budget
        self._stack = new_records(STACK)
        self._stack["prunes"], self._stack["turns_over"] = True, shuffle.generator == "turn-over"
        self._memo = new_records(MEMO, FIRST_MEMO)

    @property
    def nodes(self) -> int:
        """The nodes that its searches have spent so far."""
        return int(self._stack["nodes"][0])

    def solve(self, ranking: Ranking, nodes: int, aim: int = EVERY_CHANCE) -> None:
        """Makes the ranking's chances as exact as these nodes and the time limit allow."""
        plans, is_done = new_records(PLAN), False
        plans["aim"], plans["nodes_left"], plans["has_reshuffled"] = aim, nodes, ranking.view.reshuffles > 0
        while not is_done:
            self._make_room()
            if self._budget.seconds_left() <= 0:
                plans["nodes_left"] = 0
            is_done = solve_moves(own_player(), ranking.records, plans, self._stack, self._memo, NODES_A_CALL)

    def chance_after(self, view: View, move: Move, nodes: int) -> float | None:
        """The exact chance after one move, or None if that takes more than these nodes."""
        ranking = Ranking(view, breadth=0)
        record = ranking.records[0]
        record["count"], record["moves"][0] = 1, pack_move(view, move)
        self.solve(ranking, nodes)
        return float(record["chances"][0]) if record["exact"][0] else None

    def _make_room(self) -> None:
        """Swaps a memo that has filled up for a larger one. It starts small, since fresh memory is slow to map in."""
        most = min(self._budget.memory // MEMO.itemsize, self._budget.nodes, _LARGEST_MEMO)
        size = min(len(self._memo) * MEMO_GROWTH, most) & ~1
        if self.nodes > len(self._memo) // 2 and size > len(self._memo):
            del self._memo
            self._memo = new_records(MEMO, size)
