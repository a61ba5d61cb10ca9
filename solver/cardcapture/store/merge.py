"""Putting together two findings about one position."""

from cardcapture.findings import Bound, Finding, Verdict
from cardcapture.game import Kind, Line, count_actions


def merge(old: Finding, new: Finding) -> Finding:
    """The better line and the stronger proof. A line has been replayed, so it overrules any claim against it."""
    nodes = max(old.nodes, new.nodes)
    bounds = [bound for bound in map(_proved_bound, (old, new)) if bound]
    lines = [finding.line for finding in (old, new) if finding.line is not None]
    if not lines:
        if Verdict.UNWINNABLE in (old.verdict, new.verdict):
            return Finding(Verdict.UNWINNABLE, nodes=nodes)
        return Finding(Verdict.UNKNOWN, lower_bound=max(bounds, default=None), nodes=nodes)
    line = min(lines, key=_cost)
    bound = max((bound for bound in bounds if bound <= _cost(line)), default=None)
    return Finding(Verdict.WINNABLE, line, bound == _cost(line), bound, nodes)


def _proved_bound(finding: Finding) -> Bound | None:
    return _cost(finding.line) if finding.optimal and finding.line is not None else finding.lower_bound


def _cost(line: Line) -> Bound:
    return Bound(len(line), count_actions(line, Kind.RETREAT))
