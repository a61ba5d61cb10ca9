"""What following the first hint gives, how often a hint can say why, and how long it takes.

    python bench/advice.py [--games N] [--start SEED] [--rules RULES] [--node-limit N]

The hint sees only the view. Without --node-limit it has its default limit, and spends seconds on each endgame.
The totals so far are printed every 100 games. All but the times are counts, and the same on any machine.
"""

import argparse
import time
from collections import Counter
from statistics import median, quantiles

import cardcapture
from cardcapture import Hint, Kind, Outcome, Phase, Rules
from cardcapture.no_peek import compare, play_seeds, prepare

#: The handicaps that break ties were chosen on lower seeds.
FIRST_SEED = 7_000_000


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
        if hint.phase is Phase.CAPTURE and any(choice.move.kind is Kind.CAPTURE for choice in hint.choices):
            self.counts.update(captures=1, passed_up=hint.best.kind is not Kind.CAPTURE)
        if hint.why:
            self.counts.update(surprises=1, with_facts=bool(compare(hint.view, hint.best, hint.obvious).gains))

    def __str__(self) -> str:
        counts, rounds = self.counts, self.won_in or [0]
        quick = sum(each <= 45 for each in rounds) / len(rounds)
        return (
            f"won {len(self.won_in):,} of {counts['games']:,} (the cautious player {counts['cautious_wins']:,});"
            f" median {median(rounds):g} rounds ({quick:.0%} in 45 or fewer);"
            f" captures passed up {counts['passed_up'] / counts['captures']:.1%}\n"
            f"  first choice not obvious {counts['surprises'] / len(self.seconds):.0%},"
            f" of which with a reason in cards {counts['with_facts'] / counts['surprises']:.1%};"
            f" CPU time of a hint: median {1000 * median(self.seconds):.1f} ms,"
            f" 90% under {1000 * quantiles(self.seconds, n=10)[-1]:.0f} ms, longest {max(self.seconds):.1f} s"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--start", type=int, default=FIRST_SEED)
    parser.add_argument("--rules", type=Rules.parse, default="mars")
    parser.add_argument("--node-limit", type=int)
    options, tally = parser.parse_args(), Tally()
    prepare(grades=False)
    for played in range(1, options.games + 1):
        tally.play(options.start + played - 1, options.rules, options.node_limit)
        if played % 100 == 0 or played == options.games:
            print(tally, flush=True)
