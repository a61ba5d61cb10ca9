"""From the limits that a user gives to those that a search takes."""

import re
from dataclasses import replace
from numbers import Integral, Real

from cardcapture.errors import InputError
from cardcapture.runtime.limits import MIN_MEMORY, Limits
from cardcapture.runtime.machine import usable_cores

MAX_JOBS = 1024
_MAX_SECONDS = 10**12  # a longer time limit is treated as none
_MAX_NODES = 2**62  # kernels count in 64 bits
_SIZE = re.compile(r"(\d{1,20}(?:\.\d{1,20})?)\s*(?:([kmgt])i?)?b?", re.IGNORECASE | re.ASCII)


def make_limits(
    default: Limits, *, time_limit: float | None = None, node_limit: int | None = None, memory: int | str | None = None
) -> Limits:
    """A given limit, of time or of nodes, replaces both of the default's."""
    limits = default
    if time_limit is not None or node_limit is not None:
        seconds = None if time_limit is None else _seconds(time_limit)
        nodes = None if node_limit is None else min(require_count(node_limit, "the node limit"), _MAX_NODES)
        limits = replace(limits, seconds=seconds, nodes=nodes)
    if memory is not None:
        size = parse_memory(memory) if isinstance(memory, str) else require_count(memory, "the memory limit")
        limits = replace(limits, memory=size)
    return limits


def _seconds(time_limit: object) -> float | None:
    """Accepts any real number, numpy's included. It returns None for a limit too long ever to be reached."""
    if isinstance(time_limit, bool) or not isinstance(time_limit, Real):
        raise InputError(f"the time limit must be a number of seconds, not {time_limit!r:.40}")
    seconds = time_limit if isinstance(time_limit, int) else float(time_limit)  # a huge int would overflow a float
    return None if seconds > _MAX_SECONDS else seconds


def parse_memory(text: str) -> int:
    """Bytes, from such as ``512M`` or ``1.5 GiB``. The units count in 1024s."""
    match = _SIZE.fullmatch(text.strip())
    if not match:
        raise InputError(f"{text[:40]!r} is not a size: write such as 512M or 2G")
    size = int(float(match[1]) * 1024 ** " kmgt".index((match[2] or " ").lower()))
    if size < MIN_MEMORY:
        raise InputError(f"{text!r} is too little memory: give at least 1M, with its unit")
    return size


def job_count(jobs: int | None) -> int:
    """How many threads to use. None means one for each usable core."""
    if jobs is None:
        return usable_cores()
    if (jobs := require_count(jobs, "the number of jobs")) > MAX_JOBS:
        raise InputError(f"the number of jobs must be at most {MAX_JOBS}")
    return jobs


def share_memory(limits: Limits, jobs: int) -> tuple[Limits, int]:
    """The limits for each of several searches that run at once, and how many of them the memory allows."""
    jobs = min(jobs, limits.memory // MIN_MEMORY)
    return replace(limits, memory=limits.memory // jobs), jobs


def require_count(count: object, name: str) -> int:
    """Accepts any whole number from 1 up, numpy's included. `name` is for the error."""
    if isinstance(count, bool) or not isinstance(count, Integral) or count < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {count!r:.40}")
    return int(count)
