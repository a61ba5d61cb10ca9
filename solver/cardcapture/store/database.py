"""Using the store's file in spite of locks, damage and a failing disk."""

from __future__ import annotations

import contextlib
import logging
import math
import os
import sqlite3
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cardcapture.store.tables import NewerFormatError, Tables

Value = TypeVar("Value")

LOCK_PATIENCE_SECONDS = 2.0
REST_SECONDS = 60.0  # a store that has failed is left alone this long, and is then tried again
SIDE_FILES = ("-wal", "-shm")
DAMAGED_MARK = ".damaged-"

_LOCKED = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
# Our statements are fixed, so a plain error or a broken constraint means that the tables are not as we made them.
_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
# A damaged schema can make SQLite's own message undecodable.
_SQL_ERRORS = (sqlite3.Error, UnicodeDecodeError)

_log = logging.getLogger("cardcapture")
_warned_of: set[Path | None] = set()
# When each store may next be read (False) or written (True). It is global, since each library call opens a new store.
_resting_until: dict[tuple[Path, bool], float] = {}


class StoreFaultError(Exception):
    """The store cannot be used now. The message says why."""


class Database:
    """The file at `path`, which is opened when first needed. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._tables: Tables | None = None
        self._identity: os.stat_result | None = None

    @property
    def _read_only(self) -> bool:
        return self._tables is not None and self._tables.read_only

    def attempt(self, task: Callable[[Tables], Value], *, writes: bool) -> Value | None:
        """The task's value, or None and one warning if the store fails."""
        with self._lock:
            if time.monotonic() < _resting_until.get((self.path, writes), -math.inf):
                return None
            try:
                return self.run(task, writes=writes)
            except StoreFaultError as fault:
                warn_once(self.path, f"{fault}. Carrying on without it.")
                # A failed write stops only writes, and a failed read stops both.
                for kind in {writes, True}:
                    _resting_until[self.path, kind] = time.monotonic() + REST_SECONDS
                return None

    def run(self, task: Callable[[Tables], Value], *, writes: bool) -> Value:
        """The task's value. Raises `StoreFaultError`."""
        with self._lock:
            if writes and self._read_only:
                self.close()
            try:
                return self._run_repairing(task, writes)
            except NewerFormatError:
                reason = "is from a newer release, and is left as it is"
            except OSError as error:
                reason = f"cannot be used ({error.strerror})"
            except RuntimeError as error:  # sqlitedict could not start its thread
                reason = f"cannot be used ({error})"
            except _SQL_ERRORS as error:
                reason = "is locked by another program" if _code(error) in _LOCKED else f"cannot be used ({error})"
            raise StoreFaultError(f"The result store {self.path} {reason}")

    def close(self) -> None:
        if sys.is_finalizing():  # sqlitedict would wait for its thread, which has stopped; nothing is left to write
            return
        with self._lock:
            tables, self._tables = self._tables, None
            if tables:
                # sqlitedict raises here the error of a statement that Ctrl-C left it running.
                with contextlib.suppress(*_SQL_ERRORS):
                    tables.close()

    def _run_repairing(self, task: Callable[[Tables], Value], writes: bool) -> Value:
        try:
            return self._run_patiently(task)
        except _SQL_ERRORS as error:
            if self._read_only or _code(error) in _LOCKED:
                raise
            if _code(error) in _DAMAGED:
                self._set_aside()
            elif self._tables or writes:
                raise
            else:
                self._open_read_only(error)
        return self._run_patiently(task)

    def _run_patiently(self, task: Callable[[Tables], Value]) -> Value:
        """Retries while the file is locked.

        SQLite's own busy timeout would hold up Ctrl-C, and does not apply when two processes create the file at once.
        """
        deadline, pause = time.monotonic() + LOCK_PATIENCE_SECONDS, 50e-6
        while True:
            try:
                return task(self._tables or self._open())
            except sqlite3.Error as error:
                if _code(error) not in _LOCKED or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, 0.005)

    def _open(self) -> Tables:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._identity = _identity(self.path)
        self._tables = Tables(self.path)
        self._identity = self._identity or _identity(self.path)
        return self._tables

    def _open_read_only(self, cause: Exception) -> None:
        try:
            self._tables = Tables(self.path, read_only=True)
        except _SQL_ERRORS:
            raise cause from None
        warn_once(self.path, f"The result store {self.path} cannot be written ({cause}). New results are not kept.")

    def _set_aside(self) -> None:
        self.close()
        found = _identity(self.path)
        if not (found and self._identity and os.path.samestat(found, self._identity)):
            return  # another process has done it
        aside = f"{self.path}{DAMAGED_MARK}{time.time_ns()}"
        # The side files are moved first, so that a new store never opens the old one's write-ahead log.
        for suffix in (*SIDE_FILES, ""):
            with contextlib.suppress(FileNotFoundError):
                os.rename(f"{self.path}{suffix}", aside + suffix)
        warn_once(self.path, f"The result store was damaged. It is set aside as {aside}, and a new one is started.")


def warn_once(path: Path | None, message: str) -> None:
    """Logs only the first fault of each store in this process."""
    if path not in _warned_of:
        _warned_of.add(path)
        _log.warning("%s", message)


def _identity(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _code(error: Exception) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
