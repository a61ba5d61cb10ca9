"""Advice with every order known: which moves still win, and the last decision of a game from which it could be won."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardcapture.api.advice.causes import evident_cause
from cardcapture.formats import GameRecord
from cardcapture.game import (
    Action,
    Discard,
    Game,
    Line,
    Move,
    Outcome,
    Phase,
    Round,
    Shuffle,
    join_lines,
    play_round,
    require_win,
)
from cardcapture.result_types.odds import Choice
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits

#: What a search can find of a choice, in the order in which choices are then listed.
PEEK_ORDER = (True, None, False)
#: The searches go in passes. In the first, each gets this fraction of all the nodes; each later pass multiplies that.
FIRST_SHARE, SHARE_GROWTH = 256, 4
#: This search is quicker than the one for exact chances, so a time limit allows it this many times the nodes.
SEARCH_PACE = 4


class Step(NamedTuple):
    """A table at which the player chose `move`; or, with no move, the table at which the line ends."""

    round: int
    game: Game
    played: Line  #: the rounds that led here
    move: Move | None
    after: Game


class Hindsight(NamedTuple):
    """What the search found with every order known. Steps are given by their index in the game."""

    first_lost: int  #: this step and all later ones are proved unwinnable
    last_won: int | None = None
    line: Line = ()  #: it wins from `last_won`

    @property
    def undecided(self) -> range:
        return range(0 if self.last_won is None else self.last_won + 1, self.first_lost)


def steps_of(record: GameRecord) -> Iterator[Step]:
    """Each decision of the game, and then its last table. Drawing to an empty hand is no decision."""
    game, line = record.start, record.line
    for index, round_ in enumerate(line):
        at_capture, after = play_round(game, round_)
        if game.phase is Phase.DISCARD and game.view().hand:
            yield Step(index + 1, game, line[:index], Discard(round_.discard), at_capture)
        if round_.action:
            opened = (*line[:index], Round(round_.discard, None, round_.drawn))
            yield Step(index + 1, at_capture, opened, round_.action, after)
        game = after
    yield Step(len(line) + bool(line[-1].action), game, line, None, game)


def halved(limits: Limits) -> Limits:
    """For each of the two kinds of work: the chances without peeking, and the search with every order known."""
    return Limits(limits.seconds and limits.seconds / 2, limits.nodes and (limits.nodes + 1) // 2, limits.memory)


def still_winnable(game: Game, choices: Sequence[Choice], limits: Limits) -> dict[Move, bool]:
    """Whether the game can be won after each move. A move that the limits leave undecided is left out."""
    # A chance of exactly 0 or 1 holds for every order.
    verdicts = {choice.move: choice.chance == 1 for choice in choices if choice.exact and choice.chance in (0, 1)}
    if len(verdicts) == len(choices):
        return verdicts
    searches = _Searches(limits, game.shuffle)
    for nodes in searches.passes():
        for move in [choice.move for choice in choices if choice.move not in verdicts]:
            if (verdict := searches.find_win(game.play(move), nodes).verdict) is not Verdict.UNKNOWN:
                verdicts[move] = verdict is Verdict.WINNABLE
        if len(verdicts) == len(choices):
            break
    return verdicts


def look_back(steps: list[Step], advised: Sequence[Move], limits: Limits) -> Hindsight:
    """Searches the steps from the last to the first, since the nearer the loss, the quicker the proof.

    `advised` has each step's best move on what could be seen.
    """
    if not steps:
        return Hindsight(0)
    searches, found = _Searches(limits, steps[0].game.shuffle), Hindsight(len(steps))
    for nodes in searches.passes():
        for place in reversed(found.undecided):
            finding = searches.find_win(steps[place].game, nodes)
            if finding.verdict is Verdict.UNWINNABLE:
                found = found._replace(first_lost=place)
            elif finding.line is not None:
                found = found._replace(last_won=place, line=finding.line)
                break
        if not found.undecided:
            break
    if found.last_won is None or (step := steps[found.last_won]).move is None:
        return found
    # A way out that the player could have found teaches more than one that only the shuffles justify.
    best = advised[found.last_won]
    if best in (step.move, first_move(step.game, found.line)):
        return found
    rest = searches.find_win(step.game.play(best), searches.nodes_left).line
    opening = Round((), best) if isinstance(best, Action) else Round(best.cards)
    return found if rest is None else found._replace(line=join_lines((opening,), rest))


class _Searches:
    """Searches that share one game's limits."""

    def __init__(self, limits: Limits, shuffle: Shuffle) -> None:
        from cardcapture import search
        from cardcapture.no_peek.budget import Budget

        search.prepare(shuffle=shuffle)
        self._find_win, self._budget = search.find_win, Budget(limits)
        self.nodes_left = limits.nodes or SEARCH_PACE * self._budget.nodes

    def passes(self) -> Iterator[int]:
        """The nodes for each search of a pass. They grow, so that one hard proof cannot hold up the quick answers."""
        nodes = max(self.nodes_left // FIRST_SHARE, 1)
        while self.nodes_left > 0 and self._budget.seconds_left() > 0:
            yield nodes
            nodes *= SHARE_GROWTH

    def find_win(self, game: Game, nodes: int) -> Finding:
        if game.outcome is Outcome.WON:
            return Finding(Verdict.WINNABLE, ())
        if evident_cause(game.view()):
            return Finding(Verdict.UNWINNABLE)
        limits = self._budget.limits(min(nodes, self.nodes_left)) if self.nodes_left > 0 else None
        if limits is None:
            return Finding(Verdict.UNKNOWN)
        finding = self._find_win(game, limits)
        self.nodes_left -= max(finding.nodes, 1)
        if finding.line is not None:
            require_win(game, finding.line)
        return finding


def first_move(game: Game, line: Line) -> Move | None:
    return Discard(line[0].discard) if game.phase is Phase.DISCARD else line[0].action
