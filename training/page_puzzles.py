"""Word the reasons of the page's hundred puzzles afresh.

Browsers store progress by each puzzle's table, and links name its place, so the tables and their order are kept.
They came from `cardcapture puzzles`, and rise in how many positions it takes to work out the solution's chance.
"""

import json
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cardcapture
from arguments import file_to_write
from cardcapture import Action, Discard, Move
from cardcapture.api.advice.reasons import why
from cardcapture.no_peek import compare

SHIPPED = Path(cardcapture.__file__).parent / "javascript" / "page" / "puzzles.json"


def reworded(puzzle: dict[str, Any]) -> dict[str, Any]:
    view, solution, obvious = cardcapture.deal(puzzle).view(), _move(puzzle["solution"]), _move(puzzle["obvious"])
    lead = puzzle["chance"] - next(each["chance"] for each in puzzle["choices"] if _move(each) == obvious)
    return puzzle | {"why": why(view, compare(view, solution, obvious, lead), lead, "puzzle_names")}


def _move(keys: dict[str, Any]) -> Move:
    return Discard(keys["discard"]) if "discard" in keys else Action(keys["action"], keys["target"], keys["cards"])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--output", type=file_to_write, default=SHIPPED, help="the file to write")
    options = parser.parse_args(arguments)
    puzzles = map(reworded, json.loads(SHIPPED.read_text(encoding="utf-8")))
    lines = [json.dumps(puzzle, separators=(",", ":"), ensure_ascii=False) for puzzle in puzzles]
    options.output.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
