"""Whether a calendar's levels differ for a player outside the difficulty panel, and how large a year's file is."""

import json
import random
from collections import defaultdict
from statistics import fmean

import cardcapture
from commands import solver
from outsider import outsider_game

GAMES_A_DAY, SLIPS = 4, 0.02

if __name__ == "__main__":
    year = solver("calendar 2027 --json").output
    print(f"{len(year):,} bytes of JSON")
    wins, chooser = defaultdict[int, list[bool]](list), random.Random(0)
    for day in map(json.loads, year.splitlines()):
        ends = (outsider_game(cardcapture.deal(day), chooser, SLIPS)[-1] for _ in range(GAMES_A_DAY))
        wins[day["level"]] += [end.outcome is cardcapture.Outcome.WON for end in ends]
    for level in sorted(wins):
        print(f"level {level}: the outsider wins {fmean(wins[level]):5.1%} of {len(wins[level])} games")
