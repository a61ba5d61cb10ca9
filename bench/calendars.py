"""What `calendar` and `puzzles` cost, and whether the levels differ for a player outside the difficulty panel.

    python bench/calendars.py [year] [levels] [puzzles]

Times are of the whole command, on every core, with the kernels already compiled.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import fmean

import cardcapture
from outsider import outsider_game

#: The default, a published edition's recipe, and the rules under which fair deals and puzzles are the hardest to find.
YEARS = [(), ("--rules", "rulebook,retreat=no", "--shuffle", "mulberry32"), ("--rules", "guide,jokers=0,retreat=no")]
PUZZLES = [("mars", 3), ("mars", 2), ("mars", 4), ("mars,jokers=0,retreat=no", 4)]
GAMES_A_DAY, SLIPS = 4, 0.02


@cache
def timed(*arguments: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "cardcapture", *arguments, "--json"])
    return time.perf_counter() - began, output


def year() -> Iterator[str]:
    timed("calendar", "2027-01-01")
    for options in YEARS:
        seconds, output = timed("calendar", "2027", *options)
        proved = fmean(json.loads(day)["best"]["optimal"] for day in output.splitlines())
        yield f"{' '.join(options) or 'mars':48} {seconds:5.1f} s  {len(output):,} bytes  best proved: {proved:.0%}"


def levels() -> Iterator[str]:
    wins, chooser = defaultdict[int, list[bool]](list), random.Random(0)
    for day in map(json.loads, timed("calendar", "2027")[1].splitlines()):
        ends = (outsider_game(cardcapture.deal(day), chooser, SLIPS)[-1] for _ in range(GAMES_A_DAY))
        wins[day["level"]] += [end.outcome is cardcapture.Outcome.WON for end in ends]
    for level in sorted(wins):
        yield f"level {level}: the outsider wins {fmean(wins[level]):5.1%} of {len(wins[level])} games"


def puzzles() -> Iterator[str]:
    timed("puzzles", "--count", "1")
    for rules, enemies in PUZZLES:
        seconds, output = timed("puzzles", "--count", "100", "--rules", rules, "--enemies", str(enemies))
        kinds = Counter(json.loads(puzzle)["solution"].get("action", "discard") for puzzle in output.splitlines())
        yield f"{rules:26} {enemies} enemies {seconds:5.1f} s  {dict(kinds.most_common())}"


MEASURES = {measure.__name__: measure for measure in (year, levels, puzzles)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measures", nargs="*", choices=[[], *MEASURES], metavar="MEASURE", help="default: all")
    for name in parser.parse_args().measures or MEASURES:
        print(f"== {name}")
        for row in MEASURES[name]():
            print(row, flush=True)
