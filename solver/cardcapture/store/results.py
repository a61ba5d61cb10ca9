"""What the store keeps: a finding for each position, and the totals of each survey chunk."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import platformdirs

from cardcapture.errors import MachineError
from cardcapture.findings import Finding, Verdict
from cardcapture.game import Game, Outcome, replay
from cardcapture.store.database import DAMAGED_MARK, SIDE_FILES, Database, StoreFaultError
from cardcapture.store.entries import Entry, finding_from_entry, finding_to_entry, position_key, seal, unseal
from cardcapture.store.merge import merge
from cardcapture.store.tables import Tables

Value = TypeVar("Value")

_MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


class Store:
    """Thread-safe, and may be sent to a worker process. With no path it keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        self._database = Database(path) if path else None

    def __reduce__(self) -> tuple[type[Store], tuple[Path | None]]:
        return Store, (self._database.path if self._database else None,)

    def get(self, game: Game) -> Finding | None:
        """What is known of a determined game. A line has been replayed; an unproved finding is only a start."""
        if not self._database or game.seed is None:
            return None
        key = position_key(game)
        return self._finding(game, key, self._database.attempt(lambda tables: tables.findings.get(key), writes=False))

    def put(self, game: Game, finding: Finding) -> None:
        """Add to what is known of a determined game. The caller has replayed the line. Written before it returns."""
        if not self._database or game.seed is None or not _says_something(finding):
            return
        key = position_key(game)
        entry = seal(key, finding_to_entry(finding))

        def write(tables: Tables) -> None:
            # Merging replays a line, which is too slow to do while other processes wait for the lock.
            while True:
                stored = tables.findings.get(key)
                if stored == entry:
                    return
                old = self._finding(game, key, stored)
                merged = seal(key, finding_to_entry(merge(old, finding))) if old else entry
                with tables.transaction():
                    if tables.findings.get(key) == stored:
                        tables.findings[key] = merged
                        return

        self._database.attempt(write, writes=True)

    def get_chunk(self, key: str, read: Callable[[Entry], Value]) -> Value | None:
        """What `read` makes of a survey chunk's entry. It may refuse one by raising `ValueError`."""
        if not self._database:
            return None
        return self._checked(key, self._database.attempt(lambda tables: tables.chunks.get(key), writes=False), read)

    def put_chunk(self, key: str, entry: Entry) -> None:
        if self._database:
            self._database.attempt(lambda tables: tables.chunks.__setitem__(key, seal(key, entry)), writes=True)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _finding(self, game: Game, key: str, stored: object) -> Finding | None:
        finding = self._checked(key, stored, lambda entry: _replayed(game, finding_from_entry(entry)))
        return finding if finding and _says_something(finding) else None

    def _checked(self, key: str, stored: object, read: Callable[[Entry], Value]) -> Value | None:
        if stored is None or not self._database:
            return None
        try:
            return read(unseal(key, stored))
        except _MALFORMED:
            self._database.warn(f"The result store {self._database.path} has a damaged entry, which is ignored.")
            return None


@dataclass(frozen=True, slots=True)
class StoreStats:
    """`size` is in bytes. `set_aside` lists the damaged stores that lie beside this one."""

    path: Path
    size: int
    results: int
    chunks: int
    set_aside: tuple[Path, ...]


def store_path() -> Path:
    chosen = os.environ.get("CARDCAPTURE_CACHE_DIR")
    folder = Path(os.path.expanduser(chosen)) if chosen else platformdirs.user_cache_path("cardcapture")
    return folder.absolute() / "results.sqlite"


@contextmanager
def open_store(enabled: bool = True) -> Iterator[Store]:
    """The user's store. Its file is not touched until it is needed."""
    with closing(Store(store_path() if enabled else None)) as store:
        yield store


def stats() -> StoreStats:
    """Raises `MachineError` if the store cannot be read."""
    path = store_path()
    results, chunks = _manage(lambda tables: (len(tables.findings), len(tables.chunks)), writes=False) or (0, 0)
    files = [f"{path}{suffix}" for suffix in ("", *SIDE_FILES)]
    size = sum(os.path.getsize(file) for file in files if os.path.exists(file))
    damaged = sorted(path.parent.glob(f"{path.name}{DAMAGED_MARK}*[0-9]"))
    return StoreStats(path, size, results, chunks, tuple(damaged))


def clear() -> None:
    """Forget every result and survey chunk. Raises `MachineError` if the store cannot be written."""
    _manage(Tables.clear, writes=True)


def _manage(task: Callable[[Tables], Value], *, writes: bool) -> Value | None:
    """Here the store is the whole job, so a fault is an error. A missing store is not created."""
    if not os.path.exists(store_path()):
        return None
    with closing(Database(store_path())) as database:
        try:
            return database.run(task, writes=writes)
        except StoreFaultError as fault:
            raise MachineError(str(fault)) from None


def _says_something(finding: Finding) -> bool:
    return finding.line is not None or finding.verdict is Verdict.UNWINNABLE or finding.lower_bound is not None


def _replayed(game: Game, finding: Finding) -> Finding:
    if finding.line is not None and replay(game, finding.line).outcome is not Outcome.WON:
        raise ValueError("the line does not win")
    return finding
