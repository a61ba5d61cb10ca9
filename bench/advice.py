"""What following the first hint gives, how often a hint can say why, and how long it takes.

    python bench/advice.py games [--games N] [--start SEED] [--rules RULES] [--node-limit N]
    python bench/advice.py endgames [--node-limit N]

`games` plays whole games, in which the hint sees only the view, and prints the totals so far every 100 games.
`endgames` asks for hints at the tables of tests/cases/thin-endgames.jsonl, whose exact chances are known.
All but the times are counts, and the same on any machine.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median

import cardcapture
from cardcapture import Hint, Kind, Outcome, Phase, Rules
from cardcapture.no_peek import play_seeds, prepare

#: The handicaps that break ties were chosen on lower seeds.
FIRST_SEED = 7_000_000
THIN_ENDGAMES = Path(__file__).parents[1] / "tests" / "cases" / "thin-endgames.jsonl"


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.won_in: list[int] = []
        self.seconds: list[float] = []

    def play(self, seed: int, rules: Rules, node_limit: int | None) -> None:
        game, rounds = cardcapture.deal(seed, rules=rules), 0
        while not game.outcome:
            start = time.process_time()
            hint = cardcapture.hint(game.view(), node_limit=node_limit)
            self.seconds.append(time.process_time() - start)
            self._count(hint)
            game, rounds = game.play(hint.best), rounds + (hint.phase is Phase.CAPTURE)
        self.won_in += [rounds] * (game.outcome is Outcome.WON)
        self.counts.update(games=1, cautious_wins=int(play_seeds([seed], rules).won[0]))

    def _count(self, hint: Hint) -> None:
        self.counts.update(decisions=len(hint.choices) > 1)
        if hint.phase is Phase.CAPTURE and any(choice.move.kind is Kind.CAPTURE for choice in hint.choices):
            self.counts.update(captures=1, passed_up=hint.best.kind is not Kind.CAPTURE)
        if hint.why:
            self.counts.update(surprises=1, unexplained="beyond the next hand" in hint.why)

    def __str__(self) -> str:
        counts = self.counts
        return (
            f"won {len(self.won_in):,} of {counts['games']:,} (the cautious player {counts['cautious_wins']:,});"
            f" median {median(self.won_in or [0]):g} rounds;"
            f" captures passed up {counts['passed_up'] / counts['captures']:.1%}\n"
            f"  first choice not obvious {counts['surprises'] / counts['decisions']:.1%},"
            f" of which with no reason in cards {counts['unexplained'] / max(counts['surprises'], 1):.1%};"
            f" CPU time: {sum(self.seconds) / counts['games']:.2f} s a game,"
            f" median hint {1000 * median(self.seconds):.1f} ms, longest {max(self.seconds):.1f} s"
        )


def games(options: argparse.Namespace) -> None:
    tally = Tally()
    for played in range(1, options.games + 1):
        tally.play(options.start + played - 1, options.rules, options.node_limit)
        if played % 100 == 0 or played == options.games:
            print(tally, flush=True)


def endgames(options: argparse.Namespace) -> None:
    costs, errors, exact = [], [], 0
    for case in map(json.loads, THIN_ENDGAMES.read_text(encoding="utf-8").splitlines()):
        hint = cardcapture.hint(case["game"], node_limit=options.node_limit).to_json()
        first = hint["choices"][0]
        true = next(
            each for each in case["choices"] if all(first[key] == each[key] for key in each.keys() - {"chance"})
        )
        costs.append(case["choices"][0]["chance"] - true["chance"])
        errors.append(abs(first["chance"] - true["chance"]))
        exact += hint["exact"]
    print(
        f"{exact} of {len(costs)} exact; {sum(cost > 0.01 for cost in costs)} first choices cost over a point;"
        f" their stated chance is out by {100 * mean(errors):.1f} points on average"
    )


if __name__ == "__main__":
    measures = {"games": games, "endgames": endgames}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures, nargs="?", default="games")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--start", type=int, default=FIRST_SEED)
    parser.add_argument("--rules", type=Rules.parse, default="mars")
    parser.add_argument("--node-limit", type=int)
    options = parser.parse_args()
    prepare(grades=False)
    measures[options.measure](options)
