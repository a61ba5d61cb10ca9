"""Fixed workloads, beside a peer solver in the same run. Use a quiet Linux or macOS machine.

    python bench/run.py [WORKLOAD ...] [--peer COMMAND] [--first SEED]

The peer is bench/peer/baseline.cpp, built for the run. Another is run as `COMMAND check|solve RULES NODE_CAP`. It reads
one game a line (a seed, and optionally the 40 cards of the enemy deck), and writes a JSON line for each: verdict, nodes
and, for a win, rounds, retreats and optimal.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import product
from pathlib import Path

from commands import Run, build_peer, peak_mib, peer, run, solver

CASES = Path(__file__).parent.parent / "tests" / "cases"
PEER_CHECKS = 50_000
WARM_UPS = ("solve 1", "solve 1 --shuffle turn-over", "generate --count 99", "survey 0..9 --player fair")
JOKERLESS_NODES = 3_000_000
REPEATS = 5
BATCHES = {"check": 200_000, "generate": 100_000, "survey": 1_000_000}
#: The last is the default limit. The others find the time for as many proofs as the peer makes.
SOLVE_SECONDS = (0.2, 0.4, 10)


class Bench:
    """Each public method is a workload, and yields the lines of its report."""

    def __init__(self, peer_command: str, first: int) -> None:
        self._peer, self._first = peer_command, first

    def signature(self) -> Iterator[str]:
        from signature import signature

        yield f"{signature()} nodes"

    def batches(self) -> Iterator[str]:
        yield f"peer: {self._peer_rate:,.0f} deals/s"
        for name, seeds in BATCHES.items():
            one, two = (solver(self._batch(name, self._first, seeds, jobs)) for jobs in (1, 2))
            # Two processes that share nothing show what the machine's second core is worth.
            starts = (self._first, self._first + seeds // 2)
            with ThreadPoolExecutor(2) as pool:
                halves = pool.map(solver, [self._batch(name, first, seeds // 2, 1) for first in starts])
                apart = max(half.seconds for half in halves)
            rate, same = seeds / one.seconds, "the same" if one.output == two.output else "DIFFERENT"
            yield f"{name}, {seeds:,} seeds: {one.seconds:.2f} s, {rate:,.0f}/s, {rate / self._peer_rate:.1f}x the peer"
            yield f"  two cores: {two.seconds:.2f} s, {same} output; {apart / two.seconds:.2f} of two processes' speed"

    def jokerless(self) -> Iterator[str]:
        for rules in ("guide,jokers=0", "mars,jokers=0"):
            theirs = peer(self._peer, "check", rules, self._seeds(2000), node_cap=JOKERLESS_NODES)
            yield f"{rules}, peer: {theirs.seconds:.1f} s, {theirs.count('verdict', 'unknown')} of 2,000 undecided"
            for limit in (f"--node-limit {JOKERLESS_NODES}", ""):
                ours = solver(f"survey {self._range(2000)} --rules {rules} {limit} --jobs 1 --no-cache --json")
                work = f"{ours.results[0]['unknown']} undecided, {ours.nodes / 2000:,.0f} nodes a deal"
                yield f"  {limit or 'default'}: {ours.seconds:.1f} s, {work}: {theirs.seconds / ours.seconds:.1f}x"

    def solve(self) -> Iterator[str]:
        theirs = peer(self._peer, "solve", "mars", self._seeds(1000))
        yield f"peer: {theirs.count('optimal')} of 1,000 proved in {theirs.seconds:.1f} s, {theirs.nodes:,} nodes"
        for limit in SOLVE_SECONDS:
            ours = solver(f"solve {self._range(1000)} --time-limit {limit} --jobs 1 --no-cache --json")
            yield f"{limit} s a seed: {ours.count('optimal')} proved in {ours.seconds:.1f} s, {ours.nodes:,} nodes"
            yield f"  {theirs.seconds / ours.seconds:.1f}x its speed; {_conflicts(ours, theirs)} values conflict"

    def other_rules(self) -> Iterator[str]:
        for rules, seeds in (("rulebook", 300), ("guide", 100), ("mars,jokers=0", 30)):
            yield self._solved(f"--rules {rules}", seeds)

    def hard(self) -> Iterator[str]:
        ours = solver(f"solve --from {CASES / 'hard-seeds.txt'} --jobs 1 --time-limit 60 --no-cache --json")
        yield f"60 s a seed: {ours.count('optimal')} of {len(ours.results)} proved in {ours.seconds:.1f} s"
        for result in ours.results:
            bound = (
                "proved" if result["optimal"] else "at least {rounds} and {retreats}".format(**result["lower_bound"])
            )
            yield "seed {seed}: {rounds} rounds, {retreats} retreats, {nodes:,} nodes, ".format(**result) + bound

    def refutations(self) -> Iterator[str]:
        import cardcapture

        games = [json.loads(line)["game"] for line in (CASES / "unwinnable.jsonl").read_text().splitlines()]
        lines = (" ".join([str(game["seed"]), *game["enemy_order"]]) for game in games)
        theirs = peer(self._peer, "check", "guide", lines, node_cap=10**9)
        ours = solver("check - --jobs 1 --no-cache --json", map(json.dumps, games))
        proved = f"{ours.count('verdict', 'unwinnable')} of {len(games)} proved"
        yield f"{proved} in {ours.seconds:.2f} s, {ours.nodes:,} nodes: {theirs.seconds / ours.seconds:.1f}x the peer"
        # In this process and one game at a time, so that only searching is timed and both cores work on the same game.
        cardcapture.check(games[0], cache=False)
        one, two = (
            sum(_seconds(partial(cardcapture.check, game, jobs=jobs, cache=False)) for game in games) for jobs in (1, 2)
        )
        yield f"searching on one core {one:.2f} s, and on two {two:.2f} s: {one / two:.2f}x"

    def shuffles(self) -> Iterator[str]:
        yield f"peer, under keys: {self._peer_rate:,.0f} deals/s"
        for shuffle, name in product(("mulberry32", "turn-over"), BATCHES):
            seeds = BATCHES[name] // 2
            one, two = (solver(f"{self._batch(name, self._first, seeds, jobs)} --shuffle {shuffle}") for jobs in (1, 2))
            rate, gain = seeds / one.seconds, one.seconds / two.seconds
            yield f"{shuffle}, {name}: {rate:,.0f}/s, {rate / self._peer_rate:.1f}x the peer; {gain:.2f}x on two cores"

    def shuffled_optima(self) -> Iterator[str]:
        for shuffle in ("mulberry32", "turn-over"):
            yield self._solved(f"--shuffle {shuffle}", 100)

    def start(self) -> Iterator[str]:
        pairs = [(solver("check 1 --no-cache"), run([sys.executable, "-c", "import numba"])) for _ in range(REPEATS)]
        ours, numba = (statistics.median(each.seconds for each in runs) for runs in zip(*pairs, strict=True))
        yield f"warm check: {ours:.2f} s, {ours / numba:.2f}x importing numba ({numba:.2f} s)"
        for command in ("check 1", "solve 1", "hint 1"):
            with tempfile.TemporaryDirectory() as empty:
                cold = solver(command, NUMBA_CACHE_DIR=empty)
            yield f"cold {command}: {cold.seconds:.1f} s, {cold.messages.count('Compiling')} notice"

    def memory(self) -> Iterator[str]:
        batches = (self._batch(name, self._first, seeds, 2) for name in BATCHES for seeds in (100_000, 1_000_000))
        hard_deal = (f"solve 646 --time-limit 3 --jobs 1 --memory {size}M" for size in (256, 64))
        hard_deals = f"solve --from {CASES / 'hard-seeds.txt'} --time-limit 3 --jobs 1 --memory 64M"
        for command in ("check 1", *batches, *hard_deal, hard_deals):
            yield f"{command}: {peak_mib(command):.0f} MiB"

    @cached_property
    def _peer_rate(self) -> float:
        return PEER_CHECKS / peer(self._peer, "check", "mars", self._seeds(PEER_CHECKS)).seconds

    def _seeds(self, count: int) -> range:
        return range(self._first, self._first + count)

    def _range(self, count: int) -> str:
        return f"{self._first}..{self._first + count - 1}"

    def _batch(self, name: str, first: int, count: int, jobs: int) -> str:
        seeds = f"--start {first} --count {count}" if name == "generate" else f"{first}..{first + count - 1}"
        return f"{name} {seeds} --json --jobs {jobs}"

    def _solved(self, options: str, seeds: int) -> str:
        ours = solver(f"solve {self._range(seeds)} {options} --jobs 1 --no-cache --json")
        proved = ours.count("optimal") + ours.count("verdict", "unwinnable")
        optima = Counter((each["rounds"], each["retreats"]) for each in ours.results if each["optimal"])
        lengths = ", ".join(f"{rounds}/{retreats}: {count}" for (rounds, retreats), count in sorted(optima.items()))
        return f"solve {options}: {proved} of {seeds} proved in {ours.seconds:.1f} s. By rounds/retreats, {lengths}"


def _seconds(task: Callable[[], object]) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def _conflicts(ours: Run, theirs: Run) -> int:
    """Seeds on which one side's line beats what the other called optimal."""
    conflicts = 0
    for pair in zip(ours.results, theirs.results, strict=True):
        best = min((each["rounds"], each["retreats"]) for each in pair)
        conflicts += any(each["optimal"] and (each["rounds"], each["retreats"]) != best for each in pair)
    return conflicts


WORKLOADS = [name for name in vars(Bench) if not name.startswith("_")]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"default: all of {', '.join(WORKLOADS)}")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--first", type=int, default=7_000_000, metavar="SEED", help="where the ranges of seeds start")
    arguments = parser.parse_args()
    if unknown := set(arguments.workloads) - set(WORKLOADS):
        parser.error(f"no workload {unknown.pop()!r}: choose from {', '.join(WORKLOADS)}")
    # Fill the compile cache, so that only `start` pays for it.
    for warm_up in WARM_UPS:
        solver(warm_up)
    bench = Bench(arguments.peer or build_peer(), arguments.first)
    for name in arguments.workloads or WORKLOADS:
        print(f"== {name}", flush=True)
        for line in getattr(bench, name)():
            print(line, flush=True)
