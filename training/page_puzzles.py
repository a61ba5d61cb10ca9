"""Choose the hundred puzzles of the page, and put them in rising difficulty."""

import json
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import cardcapture
from arguments import file_to_write
from cardcapture import Action, Puzzle
from cardcapture.no_peek.budget import Budget
from cardcapture.no_peek.ranking import Endgames
from cardcapture.runtime.limits import Limits

SHIPPED = Path(cardcapture.__file__).parent / "javascript" / "page" / "puzzles.json"
#: How many puzzles there are with each number of enemies.
_COUNTS = {2: 40, 3: 45, 4: 15}


def difficulty(puzzle: Puzzle) -> int:
    """How far ahead there is to look: the positions that it takes to work out the solution's chance."""
    budget = Budget(Limits())
    search = Endgames(budget)
    search.chance_after(puzzle.view, puzzle.solution, budget.nodes)
    return search.nodes


def without_runs(puzzles: list[Puzzle]) -> list[Puzzle]:
    """The same order, except that a third solution of one kind in a row waits, since it would be too easy to guess."""
    waiting, ordered = list(puzzles), list[Puzzle]()
    while waiting:
        recent = [_kind_of(puzzle) for puzzle in ordered[-2:]]
        ordered.append(next((puzzle for puzzle in waiting if recent != [_kind_of(puzzle)] * 2), waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def _kind_of(puzzle: Puzzle) -> str:
    return puzzle.solution.kind if isinstance(puzzle.solution, Action) else "discard"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--output", type=file_to_write, default=SHIPPED, help="the file to write")
    options = parser.parse_args(arguments)
    # Each number of enemies has seeds of its own, since the same seeds would deal rows that begin alike.
    series = (cardcapture.puzzles(count, enemies=enemies, start=enemies * 10**6) for enemies, count in _COUNTS.items())
    found = without_runs(sorted((puzzle for puzzles in series for puzzle in puzzles), key=difficulty))
    lines = (json.dumps(puzzle.to_json(), separators=(",", ":"), ensure_ascii=False) for puzzle in found)
    options.output.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
