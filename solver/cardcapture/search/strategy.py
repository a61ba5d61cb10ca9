"""Which questions to ask about one game, and what the answers prove."""

from operator import le

from cardcapture.errors import ContradictionError
from cardcapture.findings import Bound, Finding, Verdict
from cardcapture.game import Kind, Line, View, count_actions
from cardcapture.game.cards import FACES
from cardcapture.search.layout import UNLIMITED
from cardcapture.search.searcher import ANY_WIN, Cost, Reply, Searcher

PERFECT = Cost(0, 0)
_FIRST_NODES = 2**12
_GROWTH = 1.4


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
        self.unwinnable = known is not None and known.verdict is Verdict.UNWINNABLE
        bound = known.lower_bound if known else None
        self.floor = Cost(bound.rounds - self._enemies, bound.retreats) if bound else PERFECT
        self._require_consistent()

    @property
    def is_optimal(self) -> bool:
        return self.line is not None and spent_by(self.line) == self.floor

    def learn(self, budget: Cost, reply: Reply) -> bool:
        """Take in the answer to a question. False if it had none."""
        if reply.line is not None and (self.line is None or spent_by(reply.line) < spent_by(self.line)):
            self.line = reply.line
        if reply.refuted:
            if budget == ANY_WIN:
                self.unwinnable = True
            elif budget.retreats >= self._most_retreats:
                self.floor = max(self.floor, Cost(budget.sacrifices + 1, 0))
            elif budget.sacrifices == self.floor.sacrifices:
                self.floor = max(self.floor, Cost(budget.sacrifices, budget.retreats + 1))
        if reply.refuted and self.line is not None and all(map(le, spent_by(self.line), budget)):
            raise ContradictionError(f"a search ruled out a win within {budget}, and another found one")
        self._require_consistent()
        return reply.refuted or reply.line is not None

    def _require_consistent(self) -> None:
        """A line below the floor would show that some cut is unsound."""
        if self.line is not None and (self.unwinnable or spent_by(self.line) < self.floor):
            raise ContradictionError(f"a win at {spent_by(self.line)} was found after a search had ruled it out")

    def finding(self, nodes: int) -> Finding:
        if self.unwinnable:
            return Finding(Verdict.UNWINNABLE, nodes=nodes)
        verdict = Verdict.UNKNOWN if self.line is None else Verdict.WINNABLE
        bound = Bound(self._enemies + self.floor.sacrifices, self.floor.retreats)
        return Finding(verdict, self.line, self.is_optimal, bound, nodes)


def _try(searcher: Searcher, knowledge: Knowledge, budget: Cost, nodes: int) -> bool:
    """One turn for each search, until one answers. The first is the best at proofs, and the others at finding wins."""
    turns = ((searcher.depth_first, nodes), (searcher.beam, nodes), (searcher.restarts, nodes // 5))
    return any(knowledge.learn(budget, search(budget, share)) for search, share in turns)


def settle(budget: Cost, searcher: Searcher, knowledge: Knowledge) -> None:
    nodes = _FIRST_NODES
    while not _try(searcher, knowledge, budget, nodes):
        nodes = int(nodes * _GROWTH)


def optimise(searcher: Searcher, knowledge: Knowledge) -> None:
    """Close the gap between a winning line and the floor, from both sides."""
    if knowledge.line is None:
        settle(ANY_WIN, searcher, knowledge)
    nodes = _FIRST_NODES
    while knowledge.line is not None and not knowledge.is_optimal:
        floor, best = knowledge.floor, spent_by(knowledge.line)
        as_short = Cost(floor.sacrifices, UNLIMITED)
        if best.sacrifices > floor.sacrifices and _try(searcher, knowledge, as_short, nodes):
            continue
        if _try(searcher, knowledge, floor, nodes):
            continue
        better = Cost(best.sacrifices, best.retreats - 1) if best.retreats else Cost(best.sacrifices - 1, UNLIMITED)
        if better > floor:
            knowledge.learn(better, searcher.beam(better, nodes // 4))
        nodes = int(nodes * _GROWTH)
