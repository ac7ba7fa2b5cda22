"""One SQLite file in the user's data folder, which several servers may use at once.

It holds two things. A *record*, such as a room, is a few named JSON parts with one date of erasure. A server keeps its
records in memory, so each record belongs to one server at a time. An owner's *texts*, such as games, stay for ever and
are the same on all servers.

A change that cannot be written waits in memory, is read back from there, and is tried again until it is saved.
"""

import atexit
import json
import logging
import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from threading import RLock, Thread
from typing import Any, Final
from weakref import WeakValueDictionary

from platformdirs import user_data_path

from thegame.engine.errors import GameError, phrase
from thegame.store.listeners import Listeners

log = logging.getLogger(__name__)

FILE: Final = "shared.sqlite"
VERSION: Final = 1

_LOCK_SECONDS: Final = 0.5
_RETRY_SECONDS: Final = 2
_SWEEP_SECONDS: Final = 600
_SCHEMA: Final = """
CREATE TABLE IF NOT EXISTS records (kind TEXT, key TEXT, expires REAL NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE IF NOT EXISTS parts (
    kind TEXT, key TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (kind, key, name),
    FOREIGN KEY (kind, key) REFERENCES records ON DELETE CASCADE
);
CREATE TABLE IF NOT EXISTS texts (owner TEXT, key TEXT, text TEXT NOT NULL, PRIMARY KEY (owner, key));
"""


class Texts(dict[str, str]):
    """One owner's texts by key, at one moment. Never change it: all their pages share it."""

    version: int | None = None
    """SQLite's `data_version` when they were read, which changes when another server writes."""


@dataclass
class _RecordChange:
    """What waits to be done to a record: first the erasure, then the parts."""

    erased: bool = False
    parts: dict[str, str | None] = field(default_factory=dict)
    expires: float = 0


class Store:
    """Any thread may use it. No method raises for a failure of the file: `trouble` tells of it while it lasts.

    `listeners` are named by owner, and hear when that owner's texts change, or when `trouble` does.
    """

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.time) -> None:
        self.folder, self.clock = folder, clock
        self.trouble: GameError | None = None
        self.listeners = Listeners()
        self._lock = RLock()
        self._database: sqlite3.Connection | None = None
        self._waiting_records: dict[tuple[str, str], _RecordChange] = {}
        # By owner and key: the text in the file, and the one to replace it.
        self._waiting_texts: dict[tuple[str, str], tuple[str | None, str]] = {}
        self._texts = WeakValueDictionary[str, Texts]()
        self.sweep()

    # Records

    def write(self, kind: str, key: str, parts: Mapping[str, Any], lifetime: float) -> None:
        """Replace these parts at once, None removing one. The record stays `lifetime` seconds, which may be `inf`."""
        _check_unicode(kind, key, *parts)
        with self._lock:
            change = self._waiting_records.setdefault((kind, key), _RecordChange())
            change.parts |= {name: None if part is None else json.dumps(part) for name, part in parts.items()}
            change.expires = self.clock() + lifetime
            self._save_unless_failing()

    def erase(self, kind: str, key: str) -> None:
        with self._lock:
            self._waiting_records[kind, key] = _RecordChange(erased=True)
            self._save_unless_failing()

    def read(self, kind: str, key: str) -> dict[str, Any]:
        """A record's parts, in the order in which they first came. A damaged one is left out, and stays in the file."""
        with self._lock:
            change, texts = self._waiting_records.get((kind, key), _RecordChange()), dict[str, str | None]()
            query = (
                "SELECT name, json FROM parts JOIN records USING (kind, key) "
                "WHERE (kind, key) = (?, ?) AND expires > ? ORDER BY parts.rowid"
            )
            with self._noting_trouble():
                texts |= () if change.erased else self._sql(query, self._own(kind), key, self.clock())
            texts |= change.parts if change.expires > self.clock() else {}
        parts = {}
        for name, text in texts.items():
            try:
                if text is not None:
                    parts[name] = json.loads(text)
            except ValueError as error:
                log.warning("The part %s of a kept %s is damaged, and is left alone: %s", name, kind, error)
        return parts

    def expiries(self, kind: str) -> dict[str, float]:
        """When each of this server's records of a kind will be erased, by key, the soonest first."""
        with self._lock:
            found: dict[str, float] = {}
            with self._noting_trouble():
                query = "SELECT key, expires FROM records WHERE kind = ? AND typeof(expires) = 'real'"
                found |= self._sql(query, self._own(kind))
            found |= {key: change.expires for (of, key), change in self._waiting_records.items() if of == kind}
        return {key: found[key] for key in sorted(found, key=found.__getitem__) if found[key] > self.clock()}

    def sweep(self) -> None:
        """Erase the records whose time is up."""
        with self._lock, self._noting_trouble():
            if self._sql("DELETE FROM records WHERE expires <= ?", self.clock()).rowcount:
                self._wipe_log()

    # Texts

    def texts(self, owner: str) -> Texts:
        """The same object for as long as nothing has changed, here or on another server."""
        with self._lock:
            known = self._texts.get(owner)
            with self._noting_trouble():
                (version,) = self._sql("PRAGMA data_version").fetchone()
                if known is None or known.version != version:
                    query = "SELECT key, CAST(text AS TEXT) FROM texts WHERE owner = ? ORDER BY rowid"
                    found = self._with_waiting(owner, dict(self._sql(query, owner)))
                    known = known if known is not None and known == found else found
                    known.version = version
            self._texts[owner] = known = self._with_waiting(owner, {}) if known is None else known
            return known

    def replace(self, owner: str, changes: Mapping[str, tuple[str | None, str]]) -> Texts:
        """Under each key, put the second text in place of the first, all at once. Returns the owner's texts.

        If someone else has changed that text meanwhile, both are kept: ours goes under the key with a suffix.
        """
        _check_unicode(owner, *changes, *(text for _, text in changes.values()))
        with self._lock:
            texts = copy(self.texts(owner))
            for key, (was, text) in changes.items():
                if place := _place(key, texts.get(key), was, text):
                    in_file, _ = self._waiting_texts.get((owner, place), (texts.get(place), ""))
                    self._waiting_texts[owner, place], texts[place] = (in_file, text), text
            self._texts[owner] = texts
            self._save_unless_failing()
        self.listeners.tell(owner)
        return texts

    def megabytes(self) -> float:
        """How much of the file is in use; 0 if it cannot be read."""
        with self._lock, self._noting_trouble():
            sizes = "pragma_page_count, pragma_freelist_count, pragma_page_size"
            (used,) = self._sql(f"SELECT (page_count - freelist_count) * page_size FROM {sizes}").fetchone()
            return float(used / 2**20)
        return 0

    def _with_waiting(self, owner: str, texts: Mapping[str, str]) -> Texts:
        return Texts({**texts, **{key: text for (of, key), (_, text) in self._waiting_texts.items() if of == owner}})

    # The file

    def save(self) -> None:
        """Write all that waits, or nothing."""
        with self._lock, self._noting_trouble():
            kinds = {kind: self._own(kind) for kind, _ in self._waiting_records}
            self._sql("BEGIN IMMEDIATE")
            for (kind, key), change in self._waiting_records.items():
                self._save_record(kinds[kind], key, change)
            for (owner, key), (was, text) in self._waiting_texts.items():
                self._save_text(owner, key, was, text)
            self._sql("COMMIT")
            erased = any(change.erased for change in self._waiting_records.values())
            self._waiting_records, self._waiting_texts = {}, {}
            if erased:
                self._wipe_log()
            if self.trouble:
                log.warning("Saving in %s works again, and all that waited is saved.", self.folder)
                self.trouble = None
                self.listeners.tell()

    def close(self) -> None:
        with self._lock:
            if self.trouble:
                self.save()
            if self._database:
                self._database.close()
            self._database = None
            self._texts.clear()

    def _save_unless_failing(self) -> None:
        """In trouble only the store's own thread tries, so that no visitor waits for a lock again and again."""
        if not self.trouble:
            self.save()

    def _save_record(self, kind: str, key: str, change: _RecordChange) -> None:
        if change.erased:
            self._sql("DELETE FROM records WHERE (kind, key) = (?, ?)", kind, key)
        if change.expires:
            query = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (kind, key) DO UPDATE SET expires = ?"
            self._sql(query, kind, key, change.expires, change.expires)
        for name, text in change.parts.items():
            if text is None:
                self._sql("DELETE FROM parts WHERE (kind, key, name) = (?, ?, ?)", kind, key, name)
            else:
                query = "INSERT INTO parts VALUES (?, ?, ?, ?) ON CONFLICT (kind, key, name) DO UPDATE SET json = ?"
                self._sql(query, kind, key, name, text, text)

    def _save_text(self, owner: str, key: str, was: str | None, text: str) -> None:
        query = "SELECT CAST(text AS TEXT) FROM texts WHERE (owner, key) = (?, ?)"
        (now,) = self._sql(query, owner, key).fetchone() or (None,)
        if place := _place(key, now, was, text):
            self._sql("REPLACE INTO texts VALUES (?, ?, ?)", owner, place, text)
        if place != key:
            self._texts.pop(owner, None)

    def _wipe_log(self) -> None:
        """Otherwise what was erased would linger in the write-ahead log."""
        self._sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _sql(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._connected().execute(query, values)

    def _connected(self) -> sqlite3.Connection:
        self._database = self._database or _connect(self.folder)
        return self._database

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        """A failure of the file ends the block, and becomes the `trouble`."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self._failed(error)

    def _failed(self, error: Exception) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.rollback()
        if self.trouble is None:
            cause = getattr(error, "strerror", None) or str(error)
            log.warning("Nothing can be saved in %s (%s). Changes wait in memory until it can.", self.folder, cause)
            words = phrase(
                "Saving does not work just now ({cause}). Your work waits, and will be saved as soon as it can be. "
                "Until then, do not stop the server."
            )
            self.trouble = GameError(words, cause=cause)
            self.listeners.tell()

    def _own(self, kind: str) -> str:
        """The name under which this server keeps a kind of record."""
        self._connected()  # No lock file is put beside a file that cannot be used.
        with _opening:
            return _kind_of_server(kind, _server_number(self.folder)[0] if self.folder else 0)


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

    def look_after() -> None:
        for tick in count(1):
            time.sleep(_RETRY_SECONDS)
            if store.trouble:
                store.save()
            elif tick % (_SWEEP_SECONDS // _RETRY_SECONDS) == 0:
                store.sweep()

    Thread(target=look_after, name="thegame-store", daemon=True).start()
    atexit.register(store.close)
    return store


def _check_unicode(*texts: str) -> None:
    """Raises for half a surrogate pair. SQLite would refuse it later, and all that waits behind it."""
    "".join(texts).encode()


def _place(key: str, now: str | None, was: str | None, text: str) -> str | None:
    """Where to put a text so that no other is lost. Emptying one that has changed meanwhile is not done at all."""
    if now == was:
        return key
    return f"{key}-{secrets.token_hex(3)}" if text and text != now else None


def _kind_of_server(kind: str, number: int) -> str:
    return f"{kind}@{number}" if number else kind


@cache
def _server_number(folder: Path) -> tuple[int, sqlite3.Connection]:
    """The lowest number that no running server has, and the lock that holds it until this process ends.

    The server also takes over the records of those that have stopped, unless it has one with the same key.
    """
    number, lock = next((number, lock) for number in count() if (lock := _lock(folder, number)))
    with closing(_connect(folder)) as database, suppress(sqlite3.OperationalError):
        for (kind,) in database.execute("SELECT DISTINCT kind FROM records").fetchall():
            plain, _, other = kind.partition("@")
            if stopped := _lock(folder, int(other) if other.isdecimal() else 0):
                names = {"ours": _kind_of_server(plain, number), "theirs": kind}
                free = "kind = :theirs AND key NOT IN (SELECT key FROM records WHERE kind = :ours)"
                with closing(stopped), database:
                    database.execute("BEGIN IMMEDIATE")
                    database.execute("PRAGMA defer_foreign_keys = ON")
                    database.execute(f"UPDATE parts SET kind = :ours WHERE {free}", names)
                    database.execute(f"UPDATE records SET kind = :ours WHERE {free}", names)
    return number, lock


def _lock(folder: Path, number: int) -> sqlite3.Connection | None:
    """None if a server holds it. SQLite's locks work on every system, and end with their process."""
    lock = sqlite3.connect(folder / f"server-{number}.lock", timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return lock


def _connect(folder: Path | None) -> sqlite3.Connection:
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE).touch(mode=0o600)
    path = folder / FILE if folder else ":memory:"
    database = sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    # One damaged row must not fail the whole query.
    database.text_factory = lambda data: data.decode(errors="replace")
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError(f"{FILE} has version {version}, and this release reads {VERSION}")
        # A commit then survives a killed process without waiting for the disk.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; "
            f"PRAGMA secure_delete = ON; {_SCHEMA}"
        )
        if version < VERSION:
            database.execute(f"PRAGMA user_version = {VERSION}")
    except sqlite3.Error:
        database.close()
        raise
    return database
