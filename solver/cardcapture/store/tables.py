"""The store's file: two sqlitedict tables of JSON text."""

from __future__ import annotations

import logging
import sqlite3
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sqlitedict import SqliteDict

FORMAT_VERSION = 1
FINDINGS, CHUNKS = TABLES = ("findings", "chunks")

# sqlitedict's thread dies, and its caller waits for ever, if a query fails after its first step: on a corrupt page
# further on, or on text that is not UTF-8. A query that gives one row of ASCII cannot do that.
_READ = "SELECT hex((SELECT value FROM {table} WHERE key = ?))"
# sqlitedict's only transaction is a batched commit, which hangs on a full disk. A single statement is atomic without.
_SWAP = "REPLACE INTO {table} SELECT ?1, ?2 WHERE hex((SELECT value FROM {table} WHERE key = ?1)) = ?3"

# It logs a stack trace for each error that it also raises.
logging.getLogger("sqlitedict").setLevel(logging.CRITICAL)


class NewerFormatError(Exception):
    """A later release wrote the file."""


class Tables:
    """An open store. Any method may raise `sqlite3.Error`; a lock raises at once, and waiting is the caller's job.

    sqlitedict writes to a file as it opens it, and a failure then prints a traceback from its thread. So the file is
    first opened with sqlite3 itself, to check its format. A `read_only` store uses that connection alone, since
    sqlitedict always needs locks and side files, which cannot be made on a read-only or full disk.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.read_only = read_only
        self._path = path
        self._dicts: dict[str, SqliteDict] = {}
        self._opened = ExitStack()
        address = path.absolute().as_uri() + "?immutable=1" if read_only else path
        self._plain = sqlite3.connect(address, uri=read_only, timeout=0, isolation_level=None, check_same_thread=False)
        self._opened.callback(self._plain.close)
        try:
            self._set_up()
        except BaseException:
            self.close()
            raise

    def read(self, table: str, key: str) -> bytes:
        """Empty if the key has no value."""
        return bytes.fromhex(self._select(table, _READ.format(table=table), key))

    def write(self, table: str, key: str, value: str) -> None:
        self._dict(table)[key] = value

    def swap(self, table: str, key: str, old: bytes, new: str) -> bool:
        """Gives the key its new value if it still has the old one. False if another writer got there first."""
        self._dict(table).conn.select_one(_SWAP.format(table=table), (key, new, old.hex().upper()))
        return bool(self._select(table, "SELECT changes()"))

    def count(self, table: str, ending: str = "") -> int:
        """How many keys end with `ending`."""
        query = f"SELECT count(*) FROM {table} WHERE substr(key, -length(?), length(?)) = ?"
        return int(self._select(table, query, ending, ending, ending))

    def clear(self) -> None:
        for table in TABLES:
            self._dict(table).clear()
        self._plain.execute("VACUUM")

    def close(self) -> None:
        self._opened.close()

    def _set_up(self) -> None:
        (version,) = self._plain.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError
        if self.read_only:
            return
        # A write has reached the operating system when it returns, so it outlives the process without a sync.
        self._plain.execute("PRAGMA synchronous = OFF")
        self._plain.execute("PRAGMA journal_mode = WAL")
        self._plain.execute("PRAGMA user_version").fetchone()  # a read makes a new store's side files, or fails
        if version < FORMAT_VERSION:
            for table in TABLES:
                self._dict(table)
            self._plain.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _select(self, table: str, query: str, *arguments: str) -> Any:
        if self.read_only:
            return self._plain.execute(query, arguments).fetchone()[0]
        return self._dict(table).conn.select_one(query, arguments)[0]

    def _dict(self, table: str) -> SqliteDict:
        """Opened when first needed, since each has a thread. Values are never pickles, so a file cannot run code."""
        if table not in self._dicts:
            opened = SqliteDict(
                str(self._path), table, autocommit=True, journal_mode="WAL", encode=str, decode=str, outer_stack=False
            )
            self._dicts[table] = self._opened.enter_context(opened)
            opened.conn.execute("PRAGMA busy_timeout = 0")
        return self._dicts[table]
