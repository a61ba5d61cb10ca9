"""The stated chances and the difficulty grades, measured on seeds that training never dealt.

    python bench/hidden.py [calibration] [endgames] [difficulty]

Every figure is a count, and comes out the same on any machine. `hint_positions` is for timing.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path

import cardcapture
from cardcapture.findings import Limits
from cardcapture.game import PRESETS, Game, Outcome, Phase, View, game_at, new_game, play_round
from cardcapture.hidden import grade, rank_choices
from cardcapture.hidden.fair import line_of, play_out
from cardcapture.hidden.ranking import estimate_choices
from cardcapture.odds import Grade
from outsider import outsider_game

ENDGAMES = Path(__file__).parent.parent / "tests" / "cases" / "hidden.jsonl"
# Few nodes, so that nearly every stated chance is an estimate, which is what can be wrong.
CALIBRATION_LIMITS = Limits(nodes=2000)
# The estimates' one correction was fitted on lower seeds.
FIRST_CALIBRATION_SEED = 10**6


def hint_positions(games: int = 3) -> list[View]:
    """Every decision of a few rule-of-thumb games, from opening to endgame."""
    positions = (game for seed in range(games) for game in outsider_game(new_game(seed), random.Random(seed), 0))
    return [game.view() for game in positions if game.outcome is None]


def calibration(each: int = 500) -> Iterator[str]:
    """Each tenth gets `each` positions of weak play and `each` of strong. Each is played out under new shuffles."""
    tenths: dict[tuple[int, str], list[tuple[float, bool]]] = defaultdict(list)
    is_wanted = True
    for seed, (source, view) in enumerate(_positions(), start=2**33):
        if sum(map(len, tenths.values())) == 20 * each:
            break
        # A rough estimate at each discard phase passes over most rounds whose tenth is full.
        if view.phase is Phase.DISCARD:
            is_wanted = len(tenths[_tenth(estimate_choices(view, breadth=6)[0].chance), source]) < each
        if is_wanted:
            stated = rank_choices(view, CALIBRATION_LIMITS)[0].chance
            if len(results := tenths[_tenth(stated), source]) < each:
                results.append((stated, bool(play_out(game_at(view, seed))["won"])))
    yield "tenth     stated     won   (weak play, strong play)"
    for tenth in range(10):
        weak, strong = tenths[tenth, "weak"], tenths[tenth, "strong"]
        stated, won = (sum(column) / (2 * each) for column in zip(*weak, *strong, strict=True))
        parts = ", ".join(f"{sum(is_won for _, is_won in part) / each:.1%}" for part in (weak, strong))
        yield f"{10 * tenth:2}-{10 * tenth + 10:<3} {stated:9.1%} {won:7.1%}   ({parts})"


def endgames() -> Iterator[str]:
    cases = [json.loads(line) for line in ENDGAMES.read_text().splitlines()]
    hints = [(cardcapture.hint(case["game"], time_limit=60), case["exact"]) for case in cases]
    agreed = sum(hint.exact and abs(hint.choices[0].chance - exact) < 1e-9 for hint, exact in hints)
    yield f"the first choice has the exact value in {agreed} of {len(cases)}"


def difficulty(seeds: int = 600, tries: int = 2) -> Iterator[str]:
    for name, rules in PRESETS.items():
        graded: Counter[Grade] = Counter()
        won: Counter[Grade] = Counter()
        chooser = random.Random(0)
        for seed in range(seeds):
            band = grade(new_game(seed, rules)).grade
            graded[band] += 1
            games = (outsider_game(new_game(seed, rules), chooser, 0.02) for _ in range(tries))
            won[band] += sum(positions[-1].outcome is Outcome.WON for positions in games)
        rates = (f"{band} {graded[band]} seeds, {won[band] / (tries * graded[band]):.1%} won" for band in Grade)
        yield f"{name:9} {'; '.join(rates)}"


def _positions() -> Iterator[tuple[str, View]]:
    """Of the outsider's games, and of the no-peek player's when it takes over one of them at a random point."""
    chooser = random.Random(0)
    for seed, rules in zip(count(FIRST_CALIBRATION_SEED), cycle(PRESETS.values())):
        weak = outsider_game(new_game(seed, rules), chooser, chooser.choice((0, 0.05, 0.2)))[:-1]
        taken_over = weak[max(len(weak) - chooser.randint(1, 30), 0)]
        for source, games in (("weak", weak), ("strong", _fair_positions(taken_over))):
            for game in games:
                yield source, game.view()


def _fair_positions(game: Game) -> list[Game]:
    positions = []
    for round_ in line_of(play_out(game), game.phase):
        at_capture, game = play_round(game, round_)
        positions += [at_capture, game]
    return [position for position in positions if position.outcome is None]


def _tenth(chance: float) -> int:
    return min(int(10 * chance), 9)


MEASURES = {measure.__name__: measure for measure in (calibration, endgames, difficulty)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="default: all")
    chosen = parser.parse_args().measures or list(MEASURES)
    if unknown := [name for name in chosen if name not in MEASURES]:
        parser.error(f"no measure {unknown[0]!r}: choose from {', '.join(MEASURES)}")
    for name in chosen:
        print(f"== {name}")
        for row in MEASURES[name]():
            print(row, flush=True)
