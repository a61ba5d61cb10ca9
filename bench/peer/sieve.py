"""Sifts a range of seeds for unwinnable deals, with dive.cu, and prints the result as one JSON object.

    python bench/peer/sieve.py mars 0 100000             on one core
    python bench/peer/sieve.py mars 0 4294967296 --gpu   with nvcc; dive.cu has run on a GPU, but not by this script

The plain rules replay the few wins that the sieve prints, and `cardcapture.check` decides each seed that it leaves.
dive_weights.json is the move order with which data/totals/all-seeds.jsonl was made. It does not follow the package's,
so that a later run leaves the same seeds.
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
LAST_NODE_LIMIT = 65_536
#: Each preset's `opening_row`, `opening_hand` and `joker`, as dive.cu numbers them.
PRESETS = {"mars": (0, 0, 0), "rulebook": (1, 0, 1), "guide": (2, 1, 2)}
KINDS = ("capture", "retreat", "sacrifice")
PACK = [Card(rank + suit) for suit in "CDHS" for rank in "23456789TJQKA"] + [Card("X1"), Card("X2")]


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


def build(folder: Path, *, gpu: bool = False, optimisation: str = "-O3") -> Path:
    compiler = ["nvcc", "-arch=native"] if gpu else [os.environ.get("CXX", "g++"), "-std=c++17", "-x", "c++"]
    subprocess.run([*compiler, optimisation, "-o", folder / "dive", HERE / "dive.cu"], check=True)
    return folder / "dive"


def sift(program: Path, rules: str, seeds: range) -> tuple[int, list[int]]:
    """How many wins were replayed, and the seeds that the sieve did not win."""
    tables_file = program.with_name(f"{rules}.tables")
    if not tables_file.exists():
        tables_file.write_bytes(tables(rules))
    command = [program, tables_file, *map(str, (seeds.start, len(seeds), LAST_NODE_LIMIT))]
    printed = list(map(json.loads, subprocess.check_output(command).splitlines()))
    wins = [each for each in printed if isinstance(each, dict)]
    for win in wins:
        replay(cardcapture.deal(win["seed"], rules=rules), win["steps"])
    return len(wins), sorted(each for each in printed if isinstance(each, int))


def cards_in(mask: int) -> set[Card]:
    return {card for number, card in enumerate(PACK) if mask >> number & 1}


def replay(game: cardcapture.Game, steps: list[list[int]]) -> None:
    """A step is the hand, the cards given up, the cards kept, the action and its target. The first has no action.

    The sieve does not say which of the cards that leave the hand pay for a capture, and which are discarded after it.
    They all reach the same pile, so any legal payment among them will do.
    """
    kept = cards_in(steps[0][2])
    for number, (hand, given, next_kept, kind, target) in enumerate(steps[1:], 1):
        game = game.play(Discard(set(game.view().hand) - kept))
        kept = cards_in(next_kept)
        spendable = cards_in(given or hand) - kept
        moves = [move for move in game.moves() if (move.kind, move.target) == (KINDS[kind], PACK[target])]
        move = next((move for move in moves if spendable.issuperset(move.cards)), None)
        if move is None or set(game.view().hand) != cards_in(hand):
            raise ValueError(f"seed {game.seed}, round {number}: the rules do not allow the sieve's move")
        game = game.play(move)
    if game.outcome != "won":
        raise ValueError(f"seed {game.seed}: the sieve's line does not win")


def unwinnable_among(seeds: list[int], rules: str) -> list[int]:
    results = cardcapture.check_many(seeds, rules=rules, time_limit=float("inf"), cache=False)
    return [result.seed for result in results if result.seed is not None and result.verdict == "unwinnable"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", choices=PRESETS)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--gpu", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = build(Path(folder), gpu=given.gpu)
        replayed, left = sift(program, given.rules, range(given.first, given.first + given.count))
    result: dict[str, Any] = {"rules": given.rules, "seeds": given.count, "lines_replayed": replayed}
    print(json.dumps(result | {"unwinnable": unwinnable_among(left, given.rules), "left_by_the_sieve": left}))


if __name__ == "__main__":
    main()
