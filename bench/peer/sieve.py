"""Sifts a range of seeds for unwinnable deals, with dive.cu, and prints the result as one JSON object.

    python bench/peer/sieve.py mars 0 100000             on one core
    python bench/peer/sieve.py mars 0 4294967296 --gpu   with nvcc; dive.cu has run on a GPU, but not by this script

The sieve's judge replays every win. The plain rules replay again the few that it prints, and `cardcapture.check`
decides each seed that it leaves. dive_weights.json is its move order. That does not follow the package's, so that a
later run leaves the seeds that data/totals/all-seeds.jsonl lists.
"""

import argparse
import json
import os
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import cardcapture
from cardcapture import Card, Discard

HERE = Path(__file__).parent
LAST_NODE_LIMIT = 2**20
#: Each preset's `opening_row`, `opening_hand` and `joker`, as dive.cu numbers them.
PRESETS = {"mars": (0, 0, 0), "rulebook": (1, 0, 1), "guide": (2, 1, 2)}
KINDS = ("capture", "retreat", "sacrifice")

#: A `seed`, its `rounds`, and whether the judge `accepted` them.
PrintedLine = dict[str, Any]


def tables(rules: str) -> bytes:
    """dive.cu's `Tables`. `power` and `reach` have an entry for each set of ranks that the player may own in a suit."""
    weights = [each for table in json.loads((HERE / "dive_weights.json").read_text()).values() for each in table]
    suits = [[rank + 2 for rank in range(12, -1, -1) if ranks >> rank & 1] for ranks in range(2**13)]
    power = [min((sum(values[:2]) + sum(values[:3])) // 2, 31) for values in suits]
    # The highest enemy that four cards can take. It is generous to a low-only joker, so it never cuts off a win.
    reach = [min(sum(values[: 4 - jokers] + values[:1] * jokers), 14) for jokers in range(3) for values in suits]
    jokers, may_retreat, padding = 2, 1, bytes(4)
    head = struct.pack(f"5i{len(weights)}h", *PRESETS[rules], jokers, may_retreat, *weights)
    return head + bytes(power + reach) + padding


def build(folder: Path, *, gpu: bool = False, optimisation: str = "-O3", source: Path = HERE / "dive.cu") -> Path:
    compiler = ["nvcc", "-arch=native"] if gpu else [os.environ.get("CXX", "g++"), "-std=c++17", "-x", "c++"]
    subprocess.run([*compiler, optimisation, "-o", folder / "dive", source], check=True)
    return folder / "dive"


def run(
    program: Path, rules: str, seeds: range, *, node_limit: int = LAST_NODE_LIMIT, spoil: bool = False
) -> tuple[list[PrintedLine], list[int]]:
    """The lines that the sieve prints, and the seeds that it does not win. `spoil` alters every second line."""
    tables_file = program.with_name(f"{rules}.tables")
    if not tables_file.exists():
        tables_file.write_bytes(tables(rules))
    command = [program, tables_file, *map(str, (seeds.start, len(seeds), node_limit))]
    environment = os.environ | {"SPOIL": "1"} if spoil else None
    printed = list(map(json.loads, subprocess.check_output(command, env=environment).splitlines()))
    return [each for each in printed if isinstance(each, dict)], [each for each in printed if isinstance(each, int)]


def wins(line: PrintedLine, rules: str) -> bool:
    """Whether the line wins by the plain rules.

    A round is an action, its target, the cards given up, and the cards kept through the next discard. The first has no
    action. The sieve does not say which of the other cards pay for a capture, and which are discarded after it. They
    all reach the same pile, so any legal payment among them will do.
    """
    game, (opening, *rounds) = cardcapture.deal(line["seed"], rules=rules), line["rounds"]
    kept = cards_in(game, opening[-1])
    for kind, target, given, keeping in rounds:
        if game.outcome:
            return False
        game = game.play(Discard(set(game.view().hand) - kept))
        kept = cards_in(game, keeping)
        payable = (cards_in(game, given) or set(game.view().hand)) - kept
        moves = [move for move in game.moves() if (KINDS.index(move.kind), move.target.number) == (kind, target)]
        move = next((move for move in moves if payable.issuperset(move.cards)), None)
        if move is None:
            return False
        game = game.play(move)
    return game.outcome == "won"


def cards_in(game: cardcapture.Game, bits: int) -> set[Card]:
    """There is a bit for each card of the hand, in rising order."""
    return {card for place, card in enumerate(game.view().hand) if bits >> place & 1}


def sift(program: Path, rules: str, seeds: range) -> dict[str, Any]:
    lines, left = run(program, rules, seeds)
    accepted = [line for line in lines if line["accepted"]]
    if refused := [line["seed"] for line in accepted if not wins(line, rules)]:
        raise ValueError(f"the plain rules refuse lines that the sieve's judge accepted: seeds {refused}")
    results = cardcapture.check_many(left, rules=rules, time_limit=float("inf"), cache=False)
    return {
        "rules": rules,
        "seeds": len(seeds),
        "won_and_replayed": len(seeds) - len(left),
        "replayed_again_in_python": len(accepted),
        "unwinnable": [result.seed for result in results if result.verdict == "unwinnable"],
        "left_by_the_sieve": left,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", choices=PRESETS)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--gpu", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = build(Path(folder), gpu=given.gpu)
        print(json.dumps(sift(program, given.rules, range(given.first, given.first + given.count))))


if __name__ == "__main__":
    main()
