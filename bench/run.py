"""Fixed workloads, beside a peer solver in the same run. Use a quiet Linux or macOS machine.

    python bench/run.py [WORKLOAD ...] [--peer COMMAND] [--first SEED]

The peer is run as `COMMAND check|solve RULES NODE_CAP`. It reads one game a line (a seed, and optionally the 40 cards
of the enemy deck), and writes a JSON line for each: verdict, nodes and, for a win, rounds, retreats and optimal.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

from commands import Run, peak_mib, peer, run, solver

CASES = Path(__file__).parent.parent / "tests" / "cases"
PEER_CHECKS = 50_000
REPEATS = 5


class Bench:
    """Each public method is a workload, and yields the lines of its report."""

    def __init__(self, peer_command: str | None, first: int) -> None:
        self._peer, self._first = peer_command, first

    def signature(self) -> Iterator[str]:
        from signature import signature

        yield f"{signature()} nodes"

    def survey(self) -> Iterator[str]:
        ours = self._survey(1_000_000, "foresight")
        rate = 1_000_000 / ours.seconds
        yield f"{ours.seconds:.2f} s, {rate:,.0f} deals/s, {ours.nodes / 1e6:.1f} nodes a deal"
        if self._peer:
            yield f"peer: {self._peer_rate:,.0f} deals/s; we check {rate / self._peer_rate:.1f}x as many"

    def solve(self) -> Iterator[str]:
        theirs = peer(self._peer, "solve", "mars", self._seeds(1000)) if self._peer else None
        if theirs:
            yield f"peer: {_proved(theirs)} of 1,000 proved in {theirs.seconds:.1f} s, {theirs.nodes:,} nodes"
        for limit in (1, 10):
            ours = solver(f"solve {self._range(1000)} --time-limit {limit} --jobs 1 --no-cache --json")
            yield f"{limit} s a seed: {_proved(ours)} of 1,000 proved in {ours.seconds:.1f} s, {ours.nodes:,} nodes"
            if theirs:
                yield f"  {ours.seconds / theirs.seconds:.2f} of its time; {_conflicts(ours, theirs)} values conflict"

    def hard(self) -> Iterator[str]:
        ours = solver(f"solve --from {CASES / 'hard-seeds.txt'} --jobs 1 --time-limit 60 --no-cache --json")
        yield f"60 s a seed: {_proved(ours)} of {len(ours.results)} proved in {ours.seconds:.1f} s"
        for result in ours.results:
            bound = (
                "proved" if result["optimal"] else "at least {rounds} and {retreats}".format(**result["lower_bound"])
            )
            yield "seed {seed}: {rounds} rounds, {retreats} retreats, {nodes:,} nodes, ".format(**result) + bound

    def unwinnable(self) -> Iterator[str]:
        games = [json.loads(line)["game"] for line in (CASES / "unwinnable.jsonl").read_text().splitlines()]
        for jobs in (1, 2):
            # One at a time, so that the second core works on the same game.
            runs = [solver(f"check - --jobs {jobs} --no-cache --json", [json.dumps(game)]) for game in games]
            proved = sum(each.results[0]["verdict"] == "unwinnable" for each in runs)
            seconds, nodes = sum(each.seconds for each in runs), sum(each.nodes for each in runs)
            yield f"--jobs {jobs}, a process each: {proved} of {len(games)} proved in {seconds:.2f} s, {nodes:,} nodes"
        ours = solver("check - --jobs 1 --no-cache --json", map(json.dumps, games))
        yield f"--jobs 1, one process: {ours.seconds:.2f} s"
        if self._peer:
            lines = (" ".join([str(game["seed"]), *game["enemy_order"]]) for game in games)
            theirs = peer(self._peer, "check", "guide", lines, node_cap=10**9)
            yield f"peer: {theirs.seconds:.2f} s, {theirs.nodes:,} nodes; we take {ours.seconds / theirs.seconds:.2f}"

    def cores(self) -> Iterator[str]:
        for command, seeds in (("survey --no-cache", 1_000_000), ("check --no-cache", 20_000), ("check", 20_000)):
            one, two = (solver(f"{command} {self._range(seeds)} --json --jobs {jobs}") for jobs in (1, 2))
            # Two processes that share nothing show what the machine's second core is worth.
            with ThreadPoolExecutor(2) as pool:
                halves = list(pool.map(solver, [f"{command} {self._range(seeds // 2)} --json --jobs 1"] * 2))
            same = "the same" if one.output == two.output else "DIFFERENT"
            yield f"{command}, {seeds:,} seeds: {one.seconds:.2f} s and {two.seconds:.2f} s, with {same} output"
            apart = one.seconds / max(half.seconds for half in halves)
            yield f"  {one.seconds / two.seconds:.2f}x; two separate halves at once: {apart:.2f}x"

    def generate(self) -> Iterator[str]:
        theirs = peer(self._peer, "check", "mars", self._seeds(10_000)) if self._peer else None
        for jobs in (1, 2):
            ours = solver(f"generate --count 10000 --start {self._first} --format json --jobs {jobs}")
            ratio = f", {ours.seconds / theirs.seconds:.2f}x the peer's {theirs.seconds:.2f} s" if theirs else ""
            yield f"--jobs {jobs}: {ours.seconds:.2f} s{ratio}"

    def start(self) -> Iterator[str]:
        pairs = [(solver("check 1 --no-cache"), run([sys.executable, "-c", "import numba"])) for _ in range(REPEATS)]
        ours, numba = (statistics.median(each.seconds for each in runs) for runs in zip(*pairs, strict=True))
        yield f"warm check: {ours:.2f} s, {ours / numba:.2f}x importing numba ({numba:.2f} s)"
        for command in ("check 1", "solve 1", "hint 1"):
            with tempfile.TemporaryDirectory() as empty:
                cold = solver(command, NUMBA_CACHE_DIR=empty)
            yield f"cold {command}: {cold.seconds:.1f} s, {cold.messages.count('Compiling')} notice"

    def memory(self) -> Iterator[str]:
        surveys = (f"survey {self._range(seeds)} --jobs 1" for seeds in (100_000, 1_000_000))
        hard_deal = (f"solve 646 --time-limit 8 --memory {size}M" for size in (64, 256))
        for command in ("check 1", *surveys, *hard_deal):
            yield f"{command}: {peak_mib(command + ' --no-cache'):.0f} MiB"

    def fair(self) -> Iterator[str]:
        import cardcapture
        from hidden import hint_positions

        ours = self._survey(20_000, "fair")
        rate = 20_000 / ours.seconds
        yield f"{ours.results[0]['won']:,} of 20,000 won, {rate:,.0f} games/s"
        if self._peer:
            yield f"{rate / self._peer_rate:.2f} of the peer's {self._peer_rate:,.0f} deals/s"
        views, times = hint_positions()[::4], []
        cardcapture.hint(views[0])
        for view in views:
            began = time.perf_counter()
            cardcapture.hint(view)
            times.append(time.perf_counter() - began)
        yield f"hint, {len(times)} positions: median {statistics.median(times):.2f} s, longest {max(times):.2f} s"

    @cached_property
    def _peer_rate(self) -> float:
        return PEER_CHECKS / peer(self._peer, "check", "mars", self._seeds(PEER_CHECKS)).seconds

    def _seeds(self, count: int) -> range:
        return range(self._first, self._first + count)

    def _range(self, count: int) -> str:
        return f"{self._first}..{self._first + count - 1}"

    def _survey(self, seeds: int, player: str) -> Run:
        return solver(f"survey {self._range(seeds)} --player {player} --jobs 1 --no-cache --json")


def _proved(solved: Run) -> int:
    return sum(result["optimal"] for result in solved.results)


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
    for warm_up in ("solve 1", "survey 0..9 --player fair"):
        solver(warm_up)
    bench = Bench(arguments.peer, arguments.first)
    for name in arguments.workloads or WORKLOADS:
        print(f"== {name}", flush=True)
        for line in getattr(bench, name)():
            print(line, flush=True)
