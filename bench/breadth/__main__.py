"""Every command, and every function of both libraries, on a small input and a large one. Use a quiet machine.

    python bench/breadth [WORD ...] [--first SEED] [--against PYTHON]

Only the jobs whose names hold one of the words are run. A command is a whole process with an empty store, and a
function is timed in a warm one. `--against` names the Python of another installation, which then does each job too.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from command_lines import COMMANDS, time_command
from inputs import write_inputs

HERE = Path(__file__).parent
#: For each function, the sizes of its small and its large input, and what they count.
FUNCTIONS = {
    "deal": (1, 5000, "seed"),
    "play": (1, 1000, "game"),
    "check": (1, 1000, "seed"),
    "check jokerless": (1, 100, "seed"),
    "check hidden": (1, 5, "seed"),
    "solve": (1, 100, "seed"),
    "verify": (1, 2000, "line"),
    "generate": (10, 20_000, "seed"),
    "generate fair": (1, 200, "seed"),
    "hint": (1, 10, "game"),
    "review": (1, 5, "game"),
}
PYTHON_FUNCTIONS = FUNCTIONS | {
    "check_many": (10, 50_000, "seed"),
    "solve_many": (2, 100, "seed"),
    "survey": (10, 200_000, "seed"),
    "survey bot": (1, 100, "seed"),
    "compare": (10, 1000, "seed"),
    "calendar": (1, 28, "day"),
    "puzzles": (1, 20, "puzzle"),
}


class Job(NamedTuple):
    name: str
    small: int
    large: int
    unit: str
    #: The seconds that the installation with this Python takes for an input of this size.
    seconds: Callable[[str, int], float]


def jobs(folder: Path, first: int) -> Iterator[Job]:
    @cache
    def library_of(python: str) -> str:
        site = tempfile.mkdtemp(dir=folder)
        subprocess.run([python, "-m", "cardcapture", "export", site], check=True, capture_output=True)
        return Path(site, "lib", "index.js").as_uri()

    def in_python(name: str, python: str, size: int) -> float:
        return _reported([python, HERE / "python_calls.py", name, first, size])

    def in_node(name: str, python: str, size: int) -> float:
        return _reported(["node", HERE / "javascript_calls.mjs", library_of(python), name, first, size])

    def as_command(name: str, python: str, size: int) -> float:
        write_inputs(COMMANDS[name].line, folder, first, size)
        return time_command(COMMANDS[name], python, folder, first, size)

    for name, command in COMMANDS.items():
        yield Job(f"command {name}", command.small, command.large, command.unit, partial(as_command, name))
    for name, sizes in PYTHON_FUNCTIONS.items():
        yield Job(f"python {name}", *sizes, partial(in_python, name))
    for name, sizes in FUNCTIONS.items():
        yield Job(f"javascript {name}", *sizes, partial(in_node, name))


def report(job: Job, against: str | None) -> str:
    job.seconds(sys.executable, job.small)  # so that nothing is compiled on the clock
    small, large = (job.seconds(sys.executable, size) for size in (job.small, job.large))
    row = f"{job.name:32}{job.small:>5,} in {1000 * small:7,.1f} ms {job.large:>10,} at"
    row += f" {1000 * large / job.large:10,.3f} ms a {job.unit:7}"
    if against is None:
        return row
    try:
        job.seconds(against, job.small)
        return f"{row}{job.seconds(against, job.large) / large:6.1f}x as fast"
    except subprocess.CalledProcessError:
        return f"{row} (the other cannot do it)"


def _reported(command: list[object]) -> float:
    return float(json.loads(subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--first", type=int, metavar="SEED", help="by default from the clock, so that none is tuned to")
    parser.add_argument("--against", metavar="PYTHON")
    options = parser.parse_args()
    first_seed = int(time.time()) if options.first is None else options.first
    print(f"Seeds from {first_seed}")
    with tempfile.TemporaryDirectory() as scratch:
        for each in jobs(Path(scratch), first_seed):
            if not options.words or any(word in each.name for word in options.words):
                print(report(each, options.against), flush=True)
