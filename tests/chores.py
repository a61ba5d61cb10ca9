"""Work for the tests of worker processes, which must be able to import it."""

import logging
import os
import time
from pathlib import Path


def whose(number):
    time.sleep(0.001)
    return number, os.getpid()


def fail_in_worker(parent, number):
    if whose(number)[1] != parent:
        raise LookupError(number)
    return number


def die_in_worker(parent, number):
    if whose(number)[1] != parent:
        os._exit(1)
    return number


def store_and_warn(store, number):
    store.put_chunk(str(number), {})
    logging.getLogger("cardcapture").warning("From all")
    logging.getLogger("cardcapture").warning("From %d", os.getpid())
    return whose(number)[1]


def stall(folder, number):
    """From item 3 on, search until interrupted."""
    return number if number < 3 else _search_for_ever(folder, number)


def stall_after_workers(folder, number):
    """Item 0 ends once both workers are stuck, so that the parent is stuck on a later item than theirs."""
    while number == 0:
        if len(list(Path(folder).glob("*.pid"))) == 2:
            return number
        time.sleep(0.01)
    return _search_for_ever(folder, number)


def _search_for_ever(folder, number):
    try:
        Path(folder, f"{os.getpid()}.pid").touch()
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(number) from None
