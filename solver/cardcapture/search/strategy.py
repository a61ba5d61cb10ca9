"""Which questions to ask about one game, and what the answers prove."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from operator import le

from cardcapture.answers.verdicts import Bound, Finding, Verdict
from cardcapture.errors import ContradictionError
from cardcapture.game import Kind, Line, View, count_actions
from cardcapture.game.cards import FACES
from cardcapture.search.layout import UNLIMITED
from cardcapture.search.searcher import ANY_WIN, Cost, Reply, Searcher

PERFECT = Cost(0, 0)
_FIRST_NODES, _FIRST_NODES_FOR_ANY_WIN = 2**9, 2**13
_FIRST_WIDTH = 8
# A turn's nodes, by the width of its beam. A beam itself takes up to 160 nodes for each place.
_RESTARTS, _RESTARTS_FOR_ANY_WIN = 50, 500
_DEPTH_FIRST = 5  # times the width to the power 1.5
# The nodes of other questions for each of the floor's.
_AS_SHORT_SHARE, _BETTER_SHARE, _HEAD_START = 0.5, 0.05, 2**10


def spent_by(line: Line) -> Cost:
    return Cost(count_actions(line, Kind.SACRIFICE), count_actions(line, Kind.RETREAT))


class Knowledge:
    """The best line found, and the lowest budget that no exhaustive search has ruled out."""

    def __init__(self, view: View, known: Finding | None = None) -> None:
        self._enemies = view.enemies_left
        # A retreat loses an enemy that is no face, so a budget of this many is no limit.
        self._most_retreats = self._enemies - len(FACES.intersection(view.row + view.enemy + view.buried))
        if view.rules.retreat == "no":
            self._most_retreats = 0
        self.line = known.line if known else None
        self.best = None if self.line is None else spent_by(self.line)
        self.unwinnable = known is not None and known.verdict is Verdict.UNWINNABLE
        bound = known.lower_bound if known else None
        self.floor = Cost(bound.rounds - self._enemies, bound.retreats) if bound else PERFECT
        self._require_consistent()

    @property
    def is_optimal(self) -> bool:
        return self.best == self.floor

    def learn(self, budget: Cost, reply: Reply) -> bool:
        """Take in the answer to a question. False if it had none."""
        if reply.line is not None and (self.best is None or spent_by(reply.line) < self.best):
            self.line, self.best = reply.line, spent_by(reply.line)
        if reply.refuted:
            if budget == ANY_WIN:
                self.unwinnable = True
            elif budget.retreats >= self._most_retreats:
                self.floor = max(self.floor, Cost(budget.sacrifices + 1, 0))
            elif budget.sacrifices == self.floor.sacrifices:
                self.floor = max(self.floor, Cost(budget.sacrifices, budget.retreats + 1))
        if reply.refuted and self.best and all(map(le, self.best, budget)):
            raise ContradictionError(f"a search ruled out a win within {budget}, and another found one")
        self._require_consistent()
        return reply.refuted or reply.line is not None

    def _require_consistent(self) -> None:
        """A line below the floor would show that some cut is unsound."""
        if self.best and (self.unwinnable or self.best < self.floor):
            raise ContradictionError(f"a win at {self.best} was found after a search had ruled it out")

    def finding(self, nodes: int) -> Finding:
        if self.unwinnable:
            return Finding(Verdict.UNWINNABLE, nodes=nodes)
        verdict = Verdict.UNKNOWN if self.line is None else Verdict.WINNABLE
        bound = Bound(self._enemies + self.floor.sacrifices, self.floor.retreats)
        return Finding(verdict, self.line, self.is_optimal, bound, nodes)


class _Inquiry:
    """Work in turns that grow. Beams are best at finding a win, and only a depth-first search refutes."""

    def __init__(self, searcher: Searcher, knowledge: Knowledge) -> None:
        self._searcher, self._knowledge = searcher, knowledge
        self._beams, self._width = 0, _FIRST_WIDTH // 2
        self.nodes = 0

    def take_turn(self, budget: Cost) -> bool:
        """True if the question is answered."""
        if not self.nodes and budget == ANY_WIN:
            return self._learn(self._searcher.restarts, budget, _FIRST_NODES_FOR_ANY_WIN)
        if not self.nodes:
            return self._learn(self._searcher.depth_first, budget, _FIRST_NODES)
        restarts = _RESTARTS_FOR_ANY_WIN if budget == ANY_WIN else _RESTARTS
        return (
            self.try_wider_beam(budget)
            or self._learn(self._searcher.restarts, budget, restarts * self._width)
            # The wider the beams that fail, the likelier it is that there is no win.
            or self._learn(self._searcher.depth_first, budget, _DEPTH_FIRST * self._width * math.isqrt(self._width))
        )

    def try_wider_beam(self, budget: Cost) -> bool:
        self._beams, self._width = self._beams + 1, 2 * self._width
        self.nodes += self._width  # a beam that dies at once is not free, and must not be tried without end
        return self._learn(partial(self._searcher.beam, attempt=self._beams - 1), budget, self._width)

    def _learn(self, search: Callable[[Cost, int], Reply], budget: Cost, size: int) -> bool:
        before = self._searcher.nodes
        reply = search(budget, size)
        self.nodes += self._searcher.nodes - before
        return self._knowledge.learn(budget, reply)


def settle(budget: Cost, searcher: Searcher, knowledge: Knowledge) -> None:
    inquiry = _Inquiry(searcher, knowledge)
    while not inquiry.take_turn(budget):
        pass


def optimise(searcher: Searcher, knowledge: Knowledge) -> None:
    """Close the gap between a winning line and the floor, from both sides."""
    if knowledge.line is None:
        settle(ANY_WIN, searcher, knowledge)
    inquiries: dict[Cost, _Inquiry] = defaultdict(partial(_Inquiry, searcher, knowledge))
    bettering = _Inquiry(searcher, knowledge)
    while knowledge.best and not knowledge.is_optimal:
        floor, best = knowledge.floor, knowledge.best
        as_short = Cost(floor.sacrifices, UNLIMITED)
        better = Cost(best.sacrifices, best.retreats - 1) if best.retreats else Cost(best.sacrifices - 1, UNLIMITED)
        lead = inquiries[floor].nodes - _HEAD_START
        climbed = sum(each.nodes for budget, each in inquiries.items() if (floor.sacrifices, 0) <= budget < floor)
        # Until some line has the floor's sacrifices, every rise in its retreats may lead nowhere.
        if best.sacrifices > floor.sacrifices and inquiries[as_short].nodes < (lead + climbed) * _AS_SHORT_SHARE:
            inquiries[as_short].take_turn(as_short)
        # A better line proves nothing, but it is the answer if a limit comes first.
        elif better > floor and bettering.nodes < lead * _BETTER_SHARE - _FIRST_NODES:
            bettering.try_wider_beam(better)
        else:
            inquiries[floor].take_turn(floor)
