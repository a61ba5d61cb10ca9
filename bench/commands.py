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


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mib: float
    output: str
    messages: str

    @property
    def results(self) -> list[dict]:
        return [json.loads(line) for line in self.output.splitlines()]

    @property
    def nodes(self) -> int:
        return sum(result["nodes"] for result in self.results)


def run(command: list[str], lines: Iterable[object] = (), **environment: str) -> Run:
    with tempfile.TemporaryDirectory() as store, tempfile.TemporaryFile("w+") as given:
        given.writelines(f"{line}\n" for line in lines)
        given.seek(0)
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
            environment = {**os.environ, "CARDCAPTURE_CACHE_DIR": store, **environment}
            began = time.perf_counter()
            process = subprocess.Popen(command, stdin=given, stdout=output, stderr=messages, env=environment)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            messages.seek(0)
            peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            done = Run(seconds, peak_mib, output.read(), messages.read())
    if process.returncode not in (0, 1):
        raise SystemExit(f"{shlex.join(command)} exited with {process.returncode}:\n{done.messages}")
    return done


def solver(arguments: str, lines: Iterable[object] = (), **environment: str) -> Run:
    """Each run has a new, empty result store."""
    return run([sys.executable, "-m", "cardcapture", *arguments.split()], lines, **environment)


def peer(command: str, task: str, rules: str, lines: Iterable[object], node_cap: int = PEER_NODE_CAP) -> Run:
    return run([*shlex.split(command), task, rules, str(node_cap)], lines)
