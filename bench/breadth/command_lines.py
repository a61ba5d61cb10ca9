"""The commands that are timed. They run on one core, unless their line says otherwise."""

import datetime
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Command(NamedTuple):
    #: `{seeds}` is a range of `{size}` seeds from `{first}`. See inputs.py for the files.
    line: str
    small: int
    large: int
    unit: str = "seed"
    compiles: bool = False  #: it starts with no compiled code


COMMANDS = {
    "deal": Command("deal seeds.jsonl --json", 1, 10_000),
    "check": Command("check {seeds} -j1 --json", 1, 200_000),
    "check text": Command("check {seeds} -j1", 1, 200_000),
    "check line": Command("check {seeds} -j1 --line", 1, 500),
    "check csv with names": Command("check --from named.csv -j1 --format csv", 1, 50_000),
    "check jsonl": Command("check seeds.jsonl -j1 --json", 1, 50_000),
    "check from jsonl": Command("check --from seeds.jsonl -j1 --json", 1, 50_000),
    "check listed": Command("check listed.jsonl -j1 --json", 1, 2000, "deal"),
    "check grade": Command("check {seeds} -j1 --grade --json", 1, 10_000),
    "check jokerless": Command("check {seeds} -j1 --rules guide,jokers=0 --node-limit 3000000 --json", 1, 500),
    "check hidden": Command("check {seeds} -j1 --hidden --json", 1, 5),
    "check stream": Command("check --stream -j1 < seeds.jsonl", 1, 2000),
    "solve": Command("solve {seeds} -j1 --node-limit 1000000 --json", 1, 300),
    "verify": Command("verify certificates.jsonl", 1, 20_000, "line"),
    "verify proofs": Command("verify optima.jsonl -j1 --proofs --node-limit 200000", 1, 20, "line"),
    "generate": Command("generate --start {first} --count {size} -j1 --json", 10, 100_000),
    "generate brief": Command("generate --start {first} --count {size} -j1 --brief", 10, 100_000),
    "generate fair": Command("generate --start {first} --count {size} -j1 --fair --json", 1, 1000),
    "generate difficulty": Command("generate --start {first} --count {size} -j1 --difficulty hard --json", 1, 3000),
    "generate perfect": Command("generate --start {first} --count {size} -j1 --perfect --json", 1, 50),
    "generate listed": Command("generate --from listed.jsonl -j1 --json", 1, 2000, "deal"),
    "hint": Command("hint tables.jsonl --json", 1, 500, "table"),
    "hint stream": Command("hint --stream < tables.jsonl", 1, 500, "table"),
    "review": Command("review fair.jsonl --json", 1, 5, "game"),
    "survey": Command("survey {seeds} -j1", 10, 500_000),
    "survey rows": Command("survey {seeds} -j1 --rows rows.csv", 10, 500_000),
    "survey csv with names": Command("survey --from named.csv -j1", 10, 50_000),
    "survey listed": Command("survey --from listed.jsonl -j1", 1, 2000, "deal"),
    "survey fair": Command("survey {seeds} -j1 --player fair", 10, 5000),
    "survey ten-rules": Command("survey {seeds} -j1 --player ten-rules", 10, 50_000),
    "survey casual": Command("survey {seeds} -j1 --player casual", 10, 50_000),
    "survey bot": Command("survey {seeds} --player cardcapture:rule_of_thumb", 1, 500),
    "compare": Command("compare mars guide,jokers=1 --start {first} --games {size} -j1", 10, 2000),
    "calendar": Command("calendar {days} --start {first} -j1 --json", 1, 90, "day"),
    "puzzles": Command("puzzles --start {first} --count {size} -j1 --json", 1, 30, "puzzle"),
    "cache": Command("cache stats", 1, 1, "run"),
    "export": Command("export {scratch}/site", 1, 1, "run"),
    "export, compiling": Command("export {scratch}/site", 1, 1, "run", compiles=True),
}
_NEW_YEAR = datetime.date(2027, 1, 1)
_ANSWERED = (0, 1, 3)  # exit statuses


def time_command(command: Command, python: str, folder: Path, first: int, size: int) -> float:
    with tempfile.TemporaryDirectory() as scratch, open(Path(scratch, "output"), "wb") as output:
        days = f"{_NEW_YEAR}..{_NEW_YEAR + datetime.timedelta(size - 1)}"
        line = command.line.format(
            seeds=f"{first}..{first + size - 1}", first=first, size=size, days=days, scratch=scratch
        )
        arguments, _, source = line.partition(" < ")
        given = (folder / source).read_bytes() if source else b""
        caches = {"CARDCAPTURE_CACHE_DIR": scratch} | ({"NUMBA_CACHE_DIR": scratch} if command.compiles else {})
        began = time.perf_counter()
        done = subprocess.run(
            [python, "-m", "cardcapture", *arguments.split()],
            input=given,
            stdout=output,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | caches,
        )
        seconds = time.perf_counter() - began
    if done.returncode not in _ANSWERED:
        done.check_returncode()
    return seconds
