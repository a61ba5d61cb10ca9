"""What the store keeps: a finding for each position, and the totals of each survey chunk."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from cardcapture.errors import ContradictionError, MachineError
from cardcapture.game import Game, Outcome, replay
from cardcapture.result_types.verdicts import Finding
from cardcapture.runtime.machine import user_cache_folder
from cardcapture.store.database import DAMAGED_MARK, SIDE_FILES, Database, StoreFaultError, warn_once
from cardcapture.store.entries import Fields, StoredFinding, position_key, seal, unseal
from cardcapture.store.tables import CHUNKS, FINDINGS, Tables

Value = TypeVar("Value")

_MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
_NOTHING = StoredFinding()
_MOST_RACES = 100

_log = logging.getLogger("cardcapture")


class Store:
    """The result store. Any thread may use it. With no path it keeps nothing, and it never keeps a hidden game."""

    def __init__(self, path: Path | None) -> None:
        self._database = Database(path) if path else None

    def get(self, game: Game) -> Finding | None:
        """What is known of a game, with any line replayed. It may be a partial answer, for a search to improve."""
        if not self._database or not game.is_determined:
            return None
        key = position_key(game)
        value = self._read(FINDINGS, key)
        entry = self._replayed(game, key, value)
        return None if entry.is_empty else entry.to_finding()

    def put(self, game: Game, finding: Finding) -> None:
        """Add to what is known of a game. The caller has replayed the line. Written before it returns.

        Raises `ContradictionError` if a stored line refutes the finding, which must then not be shown.
        """
        if not self._database or not game.is_determined or (new := StoredFinding.of_finding(finding)).is_empty:
            return

        def revise(key: str, value: bytes) -> StoredFinding:
            old = self._replayed(game, key, value)
            if old.refutes(new) or new.refutes(new):
                raise ContradictionError(f"it claims {_claim(new)}, and yet a line that the rules accept does better")
            return _merged(game, old, new)

        self._update(position_key(game), revise)

    def retract(self, game: Game) -> None:
        """Forget a game's proofs and keep its line, after a search that began from them has met a contradiction."""

        def revise(key: str, value: bytes) -> StoredFinding | None:
            return self._replayed(game, key, value).without_claims() if value else None

        self._update(position_key(game), revise)

    def get_chunk(self, key: str, read: Callable[[Fields], Value]) -> Value | None:
        """What `read` makes of a survey chunk's fields. It may refuse them by raising `ValueError`."""
        value = self._read(CHUNKS, key)
        return self._checked(key, value, read)

    def has_chunk_ending(self, ending: str) -> bool:
        database = self._database
        return bool(database and database.attempt(lambda tables: tables.count(CHUNKS, ending), writes=False))

    def put_chunk(self, key: str, fields: Fields) -> None:
        if self._database:
            value = seal(key, fields)
            self._database.attempt(lambda tables: tables.write(CHUNKS, key, value), writes=True)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _read(self, table: str, key: str) -> bytes:
        return (self._database and self._database.attempt(lambda tables: tables.read(table, key), writes=False)) or b""

    def _update(self, key: str, revise: Callable[[str, bytes], StoredFinding | None]) -> None:
        """Replaces an entry with what `revise` makes of it.

        `revise` replays a line, which is too slow to do under a lock. So the write succeeds only if no other process
        has changed the entry meanwhile, and otherwise all is tried again.
        """
        for _ in range(_MOST_RACES):
            old = self._read(FINDINGS, key)
            entry = revise(key, old)
            if not (entry and self._database) or (new := seal(key, entry.to_fields())).encode() == old:
                return
            swap = partial(Tables.swap, table=FINDINGS, key=key, old=old, new=new)
            if self._database.attempt(swap, writes=True) is not False:
                return

    def _replayed(self, game: Game, key: str, value: bytes) -> StoredFinding:
        def read(fields: Fields) -> StoredFinding:
            entry = StoredFinding.of_fields(fields)
            line = entry.to_finding().line
            if line is not None and (replay(game, line).outcome is not Outcome.WON or entry.refutes(entry)):
                raise ValueError("the line does not win, or does better than is claimed possible")
            return entry

        return self._checked(key, value, read) or _NOTHING

    def _checked(self, key: str, value: bytes, read: Callable[[Fields], Value]) -> Value | None:
        if not value or not self._database:
            return None
        try:
            return read(unseal(key, value))
        except _MALFORMED:
            path = self._database.path
            warn_once(path, f"The result store {path} has a damaged entry, which is ignored.")
            return None


def _merged(game: Game, old: StoredFinding, new: StoredFinding) -> StoredFinding:
    """The best of both. If the new line, which has been replayed, disproves a stored claim, that claim is dropped."""
    if new.refutes(old):
        _log.warning(
            "The result store claimed %s for this game (%s), and a line that the rules accept does better. The claim"
            " is dropped. Unless the store was edited, the solver has a fault: please report this game.",
            _claim(old),
            f"{'no seed' if game.seed is None else f'seed {game.seed}'}, {game.rules}, {game.shuffle}",
        )
        return new
    return old.merged(new)


def _claim(entry: StoredFinding) -> str:
    if entry.unwinnable or not entry.bound:
        return "that there is no win"
    return f"that no win beats {entry.bound.rounds} rounds with {entry.bound.retreats} retreats"


@dataclass(frozen=True, slots=True)
class StoreStats:
    """`size` is in bytes. `set_aside` lists the damaged stores that lie beside this one."""

    path: Path
    size: int
    results: int
    chunks: int
    set_aside: tuple[Path, ...]


def store_path() -> Path:
    """Raises `MachineError` for a user with no home who has chosen no folder."""
    chosen = os.environ.get("CARDCAPTURE_CACHE_DIR")
    try:
        folder = Path(os.path.expanduser(chosen)) if chosen else user_cache_folder()
        return folder.absolute() / "results.sqlite"
    except OSError as error:
        raise MachineError(f"The result store has no folder ({error.strerror}): set CARDCAPTURE_CACHE_DIR") from None


@contextmanager
def open_store(enabled: bool = True) -> Iterator[Store]:
    """The user's store. Its file is not touched until it is needed."""
    try:
        path = store_path() if enabled else None
    except MachineError as fault:
        path = None
        warn_once(path, f"{fault}. Carrying on without it.")
    with closing(Store(path)) as store:
        yield store


def stats() -> StoreStats:
    """Raises `MachineError` if the store cannot be read."""
    path = store_path()
    results, chunks = _manage(lambda tables: (tables.count(FINDINGS), tables.count(CHUNKS)), writes=False) or (0, 0)
    files = [f"{path}{suffix}" for suffix in ("", *SIDE_FILES)]
    size = sum(os.path.getsize(file) for file in files if os.path.exists(file))
    damaged = sorted(path.parent.glob(f"{path.name}{DAMAGED_MARK}*[0-9]"))
    return StoreStats(path, size, results, chunks, tuple(damaged))


def clear() -> None:
    """Forget every result and survey chunk. Raises `MachineError` if the store cannot be written."""
    _manage(Tables.clear, writes=True)


def _manage(task: Callable[[Tables], Value], *, writes: bool) -> Value | None:
    """Runs a task of the `cache` command, for which a fault is an error. A missing store is not created."""
    if not os.path.exists(store_path()):
        return None
    with closing(Database(store_path())) as database:
        try:
            return database.run(task, writes=writes)
        except StoreFaultError as fault:
            raise MachineError(str(fault)) from None
