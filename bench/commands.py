"""Running the solver and its peer as whole processes, start-up included."""

import atexit
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

PEER_NODE_CAP = 10_000_000
PEER_SOURCE = Path(__file__).parent / "peer" / "baseline.cpp"
_SOLVER = (sys.executable, "-m", "cardcapture")
_REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str
    messages: str

    @cached_property
    def results(self) -> list[dict]:
        return [json.loads(line) for line in self.output.splitlines()]

    @property
    def nodes(self) -> int:
        return sum(result["nodes"] for result in self.results)

    def count(self, key: str, value: object = True) -> int:
        return sum(result.get(key) == value for result in self.results)


def run(command: list[str], lines: Iterable[object] = (), **environment: str) -> Run:
    given = "".join(f"{line}\n" for line in lines)
    with tempfile.TemporaryDirectory() as store, tempfile.TemporaryFile("w+") as output:
        environment = {**os.environ, "CARDCAPTURE_CACHE_DIR": store, **environment}
        began = time.perf_counter()
        done = subprocess.run(command, input=given, stdout=output, stderr=subprocess.PIPE, text=True, env=environment)
        seconds = time.perf_counter() - began
        if done.returncode not in (0, 1, 3):
            raise SystemExit(f"{shlex.join(command)} exited with {done.returncode}:\n{done.stderr}")
        output.seek(0)
        return Run(seconds, output.read(), done.stderr)


def solver(arguments: str, lines: Iterable[object] = (), **environment: str) -> Run:
    """Each run has a new, empty result store."""
    return run([*_SOLVER, *arguments.split()], lines, **environment)


def build_peer() -> str:
    """The command of the peer in this repository, built in a temporary folder."""
    compiler = os.environ.get("CXX", "g++")
    if not shutil.which(compiler):
        raise SystemExit(f"{compiler} is needed to build the peer: install it, set CXX, or give --peer")
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    program = str(Path(folder, "baseline"))
    subprocess.run([compiler, "-O3", "-march=native", "-o", program, PEER_SOURCE], check=True)
    return shlex.quote(program)


def peer(command: str, task: str, rules: str, lines: Iterable[object], node_cap: int = PEER_NODE_CAP) -> Run:
    return run([*shlex.split(command), task, rules, str(node_cap)], lines)


def peak_mib(arguments: str) -> float:
    """A process inherits its parent's peak, so a small one stands between this one and the solver."""
    peak = int(run([sys.executable, "-c", _REPORT_PEAK, *_SOLVER, *arguments.split()]).output)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
