"""The shared nights on disk: one SQLite file, to which rows are only ever added."""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from icmkit.core.errors import printable

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"icmk")
_TABLES = {
    "director": "key TEXT NOT NULL",
    # `head` is the saved night without its events. `digest` tells a night that is sent twice.
    "nights": "id TEXT PRIMARY KEY, digest TEXT NOT NULL UNIQUE, shared INTEGER NOT NULL, "
    "head TEXT NOT NULL",
    "events": "number INTEGER PRIMARY KEY, night TEXT NOT NULL, event TEXT NOT NULL",
    # The last row is the night that the TV shows. It is null if the TV shows none.
    "showings": "number INTEGER PRIMARY KEY, night TEXT",
}


class StorageError(Exception):
    """The file cannot be read or written. The message says why, and leaves out its path."""


def default_path() -> Path:
    folder = os.environ.get("ICMKIT_DATA_DIR") or platformdirs.user_data_dir("icmkit", False)
    return Path(folder) / "nights.sqlite"


class NightLog:
    """A method that adds something returns only once it is on the disk.

    The file is made when the first night is added, and holds the director's `key` from then on.
    It stays locked while it is open, because a second server would not see this one's changes.
    Only one thread may use this at a time.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.key = secrets.token_urlsafe(24)
        self._database: sqlite3.Connection | None = None
        with _explained():
            if path.exists():
                self.key = self._open()

    def close(self) -> None:
        if self._database:
            self._database.close()

    def add_night(self, night_id: str, digest: str, saved: Mapping[str, Any], now: int) -> None:
        head = json.dumps({**saved, "events": []})
        with self._writing() as database:
            row = (night_id, digest, now, head)
            database.execute("INSERT INTO nights VALUES (?, ?, ?, ?)", row)
            _insert_events(database, night_id, saved["events"])

    def add_events(self, night_id: str, events: Sequence[object]) -> None:
        with self._writing() as database:
            _insert_events(database, night_id, events)

    def put_on_tv(self, night_id: str | None) -> None:
        with self._writing() as database:
            database.execute("INSERT INTO showings (night) VALUES (?)", (night_id,))

    def on_tv(self) -> str | None:
        rows = self._rows("SELECT night FROM showings ORDER BY number DESC LIMIT 1")
        return rows[0][0] if rows else None

    def id_of(self, digest: str) -> str | None:
        rows = self._rows("SELECT id FROM nights WHERE digest = ?", digest)
        return rows[0][0] if rows else None

    def times_shared(self) -> dict[str, int]:
        """When each night was shared, by its id, with the newest first."""
        return dict(self._rows("SELECT id, shared FROM nights ORDER BY rowid DESC"))

    def night(self, night_id: str) -> dict[str, Any]:
        """The saved night, with all of its events."""
        [(head,)] = self._rows("SELECT head FROM nights WHERE id = ?", night_id)
        rows = self._rows("SELECT event FROM events WHERE night = ? ORDER BY number", night_id)
        return {**json.loads(head), "events": [json.loads(event) for (event,) in rows]}

    def _rows(self, query: str, *values: object) -> list[Any]:
        with _explained():
            return self._database.execute(query, values).fetchall() if self._database else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with _explained():
            if self._database is None:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
                if self._open() != self.key:
                    self.close()
                    self._database = None
                    raise StorageError("another server has made it since this one started")
            assert self._database
            with self._database:
                yield self._database

    def _open(self) -> str:
        """Open and lock the file, and return the key that it holds."""
        database = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves data in a cache
            with database:
                database.execute("BEGIN EXCLUSIVE")
                is_new = not database.execute("SELECT 1 FROM sqlite_master").fetchall()
                if not is_new:
                    _check_schema(database)
                self.path.chmod(0o600)
                if is_new:
                    _create_schema(database, self.key)
            key: str = database.execute("SELECT key FROM director").fetchone()[0]
        except BaseException:
            database.close()
            raise
        self._database = database
        return key


def _insert_events(database: sqlite3.Connection, night_id: str, events: Sequence[object]) -> None:
    rows = [(night_id, json.dumps(event)) for event in events]
    database.executemany("INSERT INTO events (night, event) VALUES (?, ?)", rows)


def _create_schema(database: sqlite3.Connection, key: str) -> None:
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns})")
    database.execute("CREATE INDEX events_by_night ON events (night)")
    database.execute("INSERT INTO director VALUES (?)", (key,))
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _check_schema(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise StorageError("it is another program's database")
    if database.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
        raise StorageError("it is from a newer icmkit")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        is_locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise StorageError("another server is using it" if is_locked else str(error)) from None
    except OSError as error:
        raise StorageError(printable(error.strerror or "it cannot be opened")) from None
