"""One SQLite file in the user's data folder. It holds records, each a few named JSON parts with one date of erasure.

Owners keep their records in memory and write through, so a store that fails costs only what a restart would keep.
"""

import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock, Thread
from typing import Any, Final

from platformdirs import user_data_path

from thegame.engine.errors import GameError, phrase

FILE: Final = "shared.sqlite"
VERSION: Final = 1

_SWEEP_SECONDS: Final = 600
_SCHEMA: Final = f"""
CREATE TABLE IF NOT EXISTS records (kind TEXT, key TEXT, expires REAL NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE IF NOT EXISTS parts (
    kind TEXT, key TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (kind, key, name),
    FOREIGN KEY (kind, key) REFERENCES records ON DELETE CASCADE
);
PRAGMA user_version = {VERSION};
"""

log = logging.getLogger(__name__)


class Store:
    """Any thread may use it. Once the file has failed it goes on in memory, and `trouble` says why."""

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self.trouble: GameError | None = None
        self._folder, self._lock = folder, RLock()
        try:
            self._database = _connect(folder)
        except (OSError, sqlite3.Error) as error:
            self._fall_back(error)
        self.sweep()

    def write(self, kind: str, key: str, parts: Mapping[str, Any], lifetime: float) -> None:
        """Replace these parts at once, None removing one, and keep the record for `lifetime` seconds from now."""
        with self._transaction() as database:
            database.execute(
                "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (kind, key) DO UPDATE SET expires = excluded.expires",
                (kind, key, self.clock() + lifetime),
            )
            for name, value in parts.items():
                if value is None:
                    database.execute("DELETE FROM parts WHERE (kind, key, name) = (?, ?, ?)", (kind, key, name))
                else:
                    database.execute(
                        "INSERT INTO parts VALUES (?, ?, ?, ?) "
                        "ON CONFLICT (kind, key, name) DO UPDATE SET json = excluded.json",
                        (kind, key, name, json.dumps(value)),
                    )

    def read(self, kind: str, key: str) -> dict[str, Any]:
        """A record's parts, in the order in which they first came. One that is absent or too old has none."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT name, json FROM parts JOIN records USING (kind, key) "
                "WHERE (kind, key) = (?, ?) AND expires > ? ORDER BY parts.rowid",
                (kind, key, self.clock()),
            )
            return {name: json.loads(text) for name, text in rows}
        return {}

    def expiries(self, kind: str) -> dict[str, float]:
        """When each record of a kind will be erased, by key, the soonest first."""
        with self._transaction() as database:
            query = "SELECT key, expires FROM records WHERE kind = ? AND expires > ? ORDER BY expires"
            return dict(database.execute(query, (kind, self.clock())))
        return {}

    def erase(self, kind: str, key: str) -> None:
        self._erase("(kind, key) = (?, ?)", kind, key)

    def sweep(self) -> None:
        """Erase the records whose time is up."""
        self._erase("expires <= ?", self.clock())

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _erase(self, condition: str, *values: object) -> None:
        with self._transaction() as database:
            if database.execute(f"DELETE FROM records WHERE {condition}", values).rowcount:
                # Otherwise the erased text would linger in the write-ahead log.
                database.commit()
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with self._database:
                    yield self._database
            except (sqlite3.Error, json.JSONDecodeError) as error:
                self._database.close()
                self._fall_back(error)

    def _fall_back(self, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or str(error)
        log.warning(
            "Nothing can be kept in %s (%s), so rooms and tables last until the server stops.", self._folder, cause
        )
        self.trouble = GameError(
            phrase("The data folder cannot be written ({cause}), so a restart of the server would erase this."),
            cause=cause,
        )
        self._database = _connect(None)


def data_folder() -> Path:
    """`THEGAME_DATA`, which `thegame serve --data` sets, or else the system's usual place."""
    return Path(os.environ.get("THEGAME_DATA") or user_data_path("thegame", appauthor=False)).expanduser()


_opening: Final = RLock()


def server_store() -> Store:
    """The store that all of this server's visitors share."""
    with _opening:
        return _opened(data_folder())


@cache
def _opened(folder: Path) -> Store:
    store = Store(folder)

    def sweep_for_ever() -> None:
        while True:
            time.sleep(_SWEEP_SECONDS)
            store.sweep()

    Thread(target=sweep_for_ever, name="thegame-sweep", daemon=True).start()
    return store


def _connect(folder: Path | None) -> sqlite3.Connection:
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE).touch(mode=0o600)
    database = sqlite3.connect(folder / FILE if folder else ":memory:", check_same_thread=False)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError(f"{FILE} has version {version}, and this release reads {VERSION}")
        # A commit then survives a killed process without waiting for the disk.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; "
            f"PRAGMA secure_delete = ON; {_SCHEMA}"
        )
    except sqlite3.Error:
        database.close()
        raise
    return database
