"""The store's file: sqlitedict tables of JSON, on one connection."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlitedict import SqliteDict

FORMAT_VERSION = 1


class NewerFormatError(Exception):
    """A later release wrote the file."""


class Tables:
    """An open store. Any method may raise `sqlite3.Error`; a lock raises at once, and waiting is the caller's job."""

    def __init__(self, path: Path, *, frozen: bool = False) -> None:
        """`frozen` reads without locks or side files, which is all that a read-only or full disk allows."""
        address = path.absolute().as_uri() + "?immutable=1" if frozen else path
        self._sql = sqlite3.connect(address, uri=frozen, timeout=0, isolation_level=None, check_same_thread=False)
        self._sql.text_factory = bytes  # so that damaged text spoils one entry, not the query
        try:
            self._set_up(frozen)
            self.findings = _JsonTable(self._sql, "findings")
            self.chunks = _JsonTable(self._sql, "chunks")
        except BaseException:
            self.close()
            raise

    def _set_up(self, frozen: bool) -> None:
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError
        if frozen:
            return
        # A write has reached the operating system when it returns, so it outlives the process without a sync.
        self._sql.execute("PRAGMA synchronous = OFF")
        self._sql.execute("PRAGMA journal_mode = WAL")
        if version < FORMAT_VERSION:
            self._sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """No other process writes between a read and a write made in here."""
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield

    def clear(self) -> None:
        with self.transaction():
            self.findings.clear()
            self.chunks.clear()
        self._sql.execute("VACUUM")

    def close(self) -> None:
        self._sql.close()


class _JsonTable(SqliteDict):  # type: ignore[misc]
    """Values are JSON, never pickles, so a file cannot run code.

    sqlitedict's own connection lives in a thread that dies on a corrupt page or a full disk, and its caller then waits
    for ever. Ruling that out means reading the whole file at each opening. A direct connection raises instead.
    """

    def __init__(self, sql: sqlite3.Connection, name: str) -> None:
        self._direct = _DirectConnection(sql)
        super().__init__(":memory:", name, encode=json.JSONEncoder(separators=(",", ":")).encode, decode=_decode)

    def _new_conn(self) -> _DirectConnection:
        return self._direct

    def close(self, **_: object) -> None:
        """`Tables` owns the connection."""


class _DirectConnection:
    """What a `SqliteDict` asks of its connection."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self.execute = sql.execute

    def select_one(self, query: str, arguments: tuple[str, ...] = ()) -> Any:
        return self.execute(query, arguments).fetchone()

    def commit(self) -> None:
        """Each statement commits itself, unless it is in a `Tables.transaction`."""


def _decode(stored: Any) -> object:
    """False stands for a value that is not JSON, since None means that there is no entry."""
    try:
        return json.loads(stored)
    except (ValueError, TypeError, RecursionError):
        return False
