"""Running the solver and its peer as whole processes, start-up included."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass

PEER_NODE_CAP = 10_000_000
_SOLVER = (sys.executable, "-m", "cardcapture")
_REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str
    messages: str

    @property
    def results(self) -> list[dict]:
        return [json.loads(line) for line in self.output.splitlines()]

    @property
    def nodes(self) -> int:
        return sum(result["nodes"] for result in self.results)


def run(command: list[str], lines: Iterable[object] = (), **environment: str) -> Run:
    given = "".join(f"{line}\n" for line in lines)
    with tempfile.TemporaryDirectory() as store, tempfile.TemporaryFile("w+") as output:
        environment = {**os.environ, "CARDCAPTURE_CACHE_DIR": store, **environment}
        began = time.perf_counter()
        done = subprocess.run(command, input=given, stdout=output, stderr=subprocess.PIPE, text=True, env=environment)
        seconds = time.perf_counter() - began
        if done.returncode not in (0, 1):
            raise SystemExit(f"{shlex.join(command)} exited with {done.returncode}:\n{done.stderr}")
        output.seek(0)
        return Run(seconds, output.read(), done.stderr)


def solver(arguments: str, lines: Iterable[object] = (), **environment: str) -> Run:
    """Each run has a new, empty result store."""
    return run([*_SOLVER, *arguments.split()], lines, **environment)


def peer(command: str, task: str, rules: str, lines: Iterable[object], node_cap: int = PEER_NODE_CAP) -> Run:
    return run([*shlex.split(command), task, rules, str(node_cap)], lines)


def peak_mib(arguments: str) -> float:
    """A process inherits its parent's peak, so a small one stands between this one and the solver."""
    peak = int(run([sys.executable, "-c", _REPORT_PEAK, *_SOLVER, *arguments.split()]).output.splitlines()[-1])
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
