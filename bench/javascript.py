"""The JavaScript library under node, beside Python on one core in the same run. It takes about a minute.

    python bench/javascript.py [WORKLOAD ...] [--first SEED] [--clock wall|cpu]

Use a quiet machine. On a busy one `--clock cpu` says more, but it also counts node's compiler and collector threads.
"""

import argparse
import gzip
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

import cardcapture
from cardcapture.website.library import library_files

MIB = 2**20
#: No search settles this seed's optimum quickly, so it fills the transposition table.
HARD_SEED = 646
#: The same for both languages. The memory is the library's default.
NODES, MEMORY = 3_000_000, 64 * MIB


class Bench:
    """Each public method is a workload, and yields the lines of its report."""

    def __init__(self, folder: Path, first: int, clock: str) -> None:
        self._folder, self._first, self._clock, self._files = folder, first, clock, library_files()
        for path, content in self._files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)

    def size(self) -> Iterator[str]:
        sizes = {path: len(gzip.compress(content)) / 1000 for path, content in self._files.items()}
        dealing = sizes["index.js"] + sizes["core.js"]
        yield f"gzipped file by file: {sum(sizes.values()):.0f} KB in all, and {dealing:.1f} KB for deal alone"

    def start(self) -> Iterator[str]:
        times = [self._in_node("firstVerdict", self._first) for _ in range(7)]
        yield f"from import to the first verdict: {1000 * median(times):.0f} ms, the median of 7 new processes"

    def check(self) -> Iterator[str]:
        answers = self._in_node("answers", {"call": "check", "games": list(self._seeds(5000))})
        times = [1000 * answer["seconds"] for answer in answers]
        yield f"check of a seed, warm, with its replay: mean {mean(times):.2f} ms, median {median(times):.2f} ms"

    def hint(self) -> Iterator[str]:
        times = [1000 * seconds for seconds in self._in_node("hints", list(self._seeds(5)))]
        spread = f"90% under {quantiles(times, n=10)[-1]:.0f} ms, longest {max(times):,.0f} ms"
        yield f"hint, at the {len(times)} decisions of 5 games: median {median(times):.1f} ms, {spread}"

    def solve(self) -> Iterator[str]:
        yield self._beside_python("solve", [{"seed": seed} for seed in self._seeds(100)])
        yield self._beside_python("solve", [{"seed": seed, "shuffle": "mulberry32"} for seed in self._seeds(20)])

    def jokerless(self) -> Iterator[str]:
        yield self._beside_python("check", [{"seed": seed, "rules": "guide,jokers=0"} for seed in self._seeds(200)])

    def signal(self) -> Iterator[str]:
        played = {"seed": self._first, "line": cardcapture.check(self._first, line=True).to_json()["line"][:-3]}
        calls = {
            "solve": ("solve", HARD_SEED, {"timeLimit": 3}),
            "hidden check": ("check", self._first, {"hidden": True, "timeLimit": 1}),
            "hint": ("hint", played, {}),
            "review": ("review", played, {}),
        }
        longest = zip(calls, self._in_node("deafness", list(calls.values())), strict=True)
        yield "longest wait for a signal: " + ", ".join(f"{name} {1000 * wait:.0f} ms" for name, wait in longest)

    def memory(self) -> Iterator[str]:
        calls = [("solve", HARD_SEED, {"nodeLimit": NODES}), ("hint", self._first, {})]
        before, *after = self._in_node("memory", {"calls": calls, "repeats": 4})
        added = ", ".join(f"{(size - before) / MIB:.0f}" for size in after)
        yield f"resident memory that the solver adds, after each of 4 long searches: {added} MiB"

    def _beside_python(self, call: str, games: list[dict[str, Any]]) -> str:
        """Python's `check` is asked for its line too, since JavaScript's always gives it."""
        options = {"node_limit": NODES, "memory": MEMORY, "jobs": 1, "cache": False}
        options |= {"line": True} if call == "check" else {}
        ask, now = getattr(cardcapture, call), time.process_time if self._clock == "cpu" else time.perf_counter
        for game in games[: len(games) // 10]:
            ask(game, **options)
        began = now()
        ours = [ask(game, **options).to_json() for game in games]
        seconds = now() - began
        theirs = self._in_node("answers", {"call": call, "games": games, "options": {"nodeLimit": NODES}})
        their_seconds = sum(answer["seconds"] for answer in theirs)
        kind = " ".join(str(value) for key, value in games[0].items() if key != "seed") or "mars"
        return (
            f"{call} of {len(games)} seeds, {kind}: {their_seconds / seconds:.2f} times as long as Python\n"
            f"  JavaScript {their_seconds:.1f} s, {_work(call, theirs)}; Python {seconds:.1f} s, {_work(call, ours)}"
        )

    def _seeds(self, count: int) -> range:
        return range(self._first, self._first + count)

    def _in_node(self, workload: str, argument: object) -> Any:
        script, library = Path(__file__).with_suffix(".mjs"), (self._folder / "index.js").as_uri()
        command = ["node", script, library, self._clock, workload, json.dumps(argument)]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def _work(call: str, answers: list[dict[str, Any]]) -> str:
    settled = sum(answer["optimal"] if call == "solve" else answer["verdict"] != "unknown" for answer in answers)
    return f"{settled} settled, {sum(answer['nodes'] for answer in answers):,} nodes"


if __name__ == "__main__":
    names = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(names))
    parser.add_argument("--first", type=int, default=1_000_000)
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall")
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(names):
        parser.error(f"no workload is called {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.first, options.clock)
        for name in options.workloads or names:
            print(*getattr(bench, name)(), sep="\n", flush=True)
