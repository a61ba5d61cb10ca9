"""Which questions to ask about one game, and what the answers prove."""

from cardcapture.findings import Bound, Finding, Verdict
from cardcapture.game import Kind, Line, View, count_actions
from cardcapture.game.cards import FACES
from cardcapture.search.effort import ANY_WIN, Answer, Budget, Effort
from cardcapture.search.kernels.layout import UNLIMITED

PERFECT = Budget(0, 0)
_FIRST_NODES = 2**12
_GROWTH = 1.4


def spent_by(line: Line) -> Budget:
    return Budget(count_actions(line, Kind.SACRIFICE), count_actions(line, Kind.RETREAT))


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
        self.floor = Budget(bound.rounds - self._enemies, bound.retreats) if bound else PERFECT

    @property
    def is_optimal(self) -> bool:
        return self.line is not None and spent_by(self.line) <= self.floor

    def learn(self, budget: Budget, answer: Answer) -> bool:
        """Take in the answer to a question. False if it had none."""
        if answer.line is not None and (self.line is None or spent_by(answer.line) < spent_by(self.line)):
            self.line = answer.line
        if answer.refuted:
            if budget == ANY_WIN:
                self.unwinnable = True
            elif budget.retreats >= self._most_retreats:
                self.floor = max(self.floor, Budget(budget.sacrifices + 1, 0))
            elif budget.sacrifices == self.floor.sacrifices:
                self.floor = max(self.floor, Budget(budget.sacrifices, budget.retreats + 1))
        return answer.refuted or answer.line is not None

    def finding(self, nodes: int) -> Finding:
        if self.unwinnable:
            return Finding(Verdict.UNWINNABLE, nodes=nodes)
        verdict = Verdict.UNKNOWN if self.line is None else Verdict.WINNABLE
        bound = Bound(self._enemies + self.floor.sacrifices, self.floor.retreats)
        return Finding(verdict, self.line, self.is_optimal, bound, nodes)


def _try(effort: Effort, knowledge: Knowledge, budget: Budget, nodes: int) -> bool:
    """One turn for each search, until one answers. The first is the best at proofs, and the others at finding wins."""
    turns = ((effort.exhaust, nodes), (effort.sweep, nodes), (effort.scatter, nodes // 5))
    return any(knowledge.learn(budget, search(budget, share)) for search, share in turns)


def settle(budget: Budget, effort: Effort, knowledge: Knowledge) -> None:
    nodes = _FIRST_NODES
    while not _try(effort, knowledge, budget, nodes):
        nodes = int(nodes * _GROWTH)


def optimise(effort: Effort, knowledge: Knowledge) -> None:
    """Close the gap between a winning line and the floor, from both sides."""
    nodes = _FIRST_NODES
    while not knowledge.is_optimal:
        assert knowledge.line is not None
        floor, best = knowledge.floor, spent_by(knowledge.line)
        as_short = Budget(floor.sacrifices, UNLIMITED)
        if best.sacrifices > floor.sacrifices and _try(effort, knowledge, as_short, nodes):
            continue
        if _try(effort, knowledge, floor, nodes):
            continue
        better = Budget(best.sacrifices, best.retreats - 1) if best.retreats else Budget(best.sacrifices - 1, UNLIMITED)
        if better > floor:
            knowledge.learn(better, effort.sweep(better, nodes // 4))
        nodes = int(nodes * _GROWTH)
