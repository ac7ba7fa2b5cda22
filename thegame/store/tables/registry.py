"""The server's shared tables: their locks, their clocks and their bounds."""

import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from math import inf
from threading import RLock, Thread
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.game import LAST_SEED
from thegame.store import codes
from thegame.store.codes import Codes, for_server, key_of
from thegame.store.database import Store
from thegame.store.library.games import file_game
from thegame.store.listeners import Listeners
from thegame.store.tables.state import TableState, Unfiled
from thegame.store.tables.stored import changed_parts, state_in

MOST_TABLES: Final = 300
MOST_HOSTED: Final = 20
HOURS: Final = 48
"""A friends' table closes this long after its last change. A class's tables stay until the teacher erases them."""

PULSE_SECONDS: Final = 5
"""How often an open page says that it is awake."""
SILENT_SECONDS: Final = 20
RELOAD_SECONDS: Final = 4
"""A person is away after so long with no pulse, or with no page."""
HANDOVER_SECONDS: Final = 15

_KIND: Final = "table"

log = logging.getLogger(__name__)


def secret_seed() -> int:
    """One of 2^63 deals: too many to search for one's own hand."""
    return secrets.randbelow(LAST_SEED + 1)


class SharedTable:
    """Any thread may read `state`. The link holds `name`, and at a friends' table the short `code` leads to it."""

    def __init__(self, name: str, state: TableState, tables: "Tables", changed: float, code: str = "") -> None:
        self.name, self.state, self.store, self.code = name, state, tables.store, code
        self.lock, self.listeners = RLock(), Listeners()
        self.closed = False
        self._codes, self._moved = tables.codes, self.store.clock()
        self._seen = dict.fromkeys(state.people, self._moved)
        self._shown = dict(self._seen)
        self._renew(changed)

    def game_name(self, number: int) -> str:
        """What one of this table's games is called among its players' own. It does not give the table's link away."""
        return key_of(f"{self.name} {number}")[:16]

    def change(self, how: Callable[[TableState], TableState]) -> TableState:
        """It is on the disk before anybody sees it."""
        with self.lock:
            before, state = self.state, how(self.state)
            if state is before or self.closed:
                return before
            state = self._filed(state)
            if parts := changed_parts(state, before):
                self._renew(self.store.clock())
                self._write(parts)
            if state.table is not before.table:
                self._moved = self.store.clock()
            self.state = state
        self.listeners.tell()
        return state

    def save_whole(self) -> None:
        self._write({"code": self.code, "ending": None, **changed_parts(self.state, None)})

    def close(self) -> None:
        """Its games go to their players first, also one that is not finished."""
        with self.lock:
            state = replace(self.state, contested=False)
            self._filed(state.with_game_unfiled() if state.under_way and state.players else state)
            self.closed = True
            self.store.erase(_KIND, self.name)
        self.listeners.tell()

    def admit(self, person: str, name: str, owner: str) -> None:
        with self.lock:
            # A spare seat at a class's table shows a hand of the common deal, so only the teacher gives one out.
            if self.state.room and person not in (*self.state.holders, *self.state.people):
                raise GameError(phrase("That table belongs to a class. Join its room, and the teacher will seat you."))
            self.change(lambda state: state.joined(person, name, owner))
            self.hear_from(person)

    def hear_from(self, person: str) -> None:
        with self.lock:
            self._seen[person] = self._shown[person] = self.store.clock()
            if person in self.state.away:
                self.change(lambda state: state.joined(person))
            if self.state.awaits_room(person):
                self.change(self._filed)

    @property
    def waited(self) -> float:
        """The seconds since the game last changed."""
        return self.store.clock() - self._moved

    @property
    def last_visit(self) -> float:
        with self.lock:
            return max(self._seen.values(), default=self.changed)

    def call_roll(self) -> None:
        """Mark who is away, and pass the host's powers on if the host stays away."""
        with self.lock:
            now, state, with_page = self.store.clock(), self.state, self.listeners.names
            known = {*state.people, *filter(None, state.holders)}
            self._seen = {person: seen for person, seen in self._seen.items() if person in known}
            self._shown = {person: now if person in with_page else self._shown[person] for person in self._seen}
            here = {
                person
                for person, seen in self._seen.items()
                if now - seen < SILENT_SECONDS and now - self._shown[person] < RELOAD_SECONDS
            }
            state = replace(state, away=frozenset(known - here) | state.away.intersection(known))
            if state.host not in here and now - self._seen.get(state.host, -inf) > HANDOVER_SECONDS:
                state = state.with_other_host()
            if (state.away, state.host) != (self.state.away, self.state.host):
                self.change(lambda _: state)

    def _renew(self, changed: float) -> None:
        self.changed = changed
        if not self.state.room:
            self.code = self._codes.keep(self, changed, self.code)

    def _write(self, parts: dict[str, object]) -> None:
        # The store must not erase a table by itself: its games have to be filed first.
        self.store.write(_KIND, self.name, {**parts, "changed": self.changed}, inf)

    def _filed(self, state: TableState) -> TableState:
        """The state once every game that can be filed is. Nothing files it again, so a deleted game stays deleted."""
        if not state.unfiled:
            return state
        waiting = (game if state.is_secret(game.deal) else self._file(game, state) for game in state.unfiled)
        unfiled = tuple(game for game in waiting if game.turns)
        return state if unfiled == state.unfiled else replace(state, unfiled=unfiled)

    def _file(self, game: Unfiled, state: TableState) -> Unfiled:
        turns, filed = defaultdict[str, list[int]](list), set[str]()
        for person in game.turns.keys() & state.owners.keys():
            turns[state.owners[person]] += game.turns[person]
        for owner, numbers in turns.items():
            try:
                file_game(self.store, owner, self.game_name(game.number), game.record, sorted(numbers))
                filed.add(owner)
            except GameError as error:
                log.info("A finished game stays at its table for now: %s", error)
        left = {person: own for person, own in game.turns.items() if state.owners.get(person) not in filed}
        return game._replace(turns=left)


class Tables:
    """All the tables in one store. `step` is their clock, which should tick once a second."""

    def __init__(self, store: Store) -> None:
        self.store, self.codes = store, Codes[SharedTable](store.clock, HOURS)
        self._lock = RLock()
        self._tables: dict[str, SharedTable] = {}
        for name, expires in store.expiries(_KIND).items():
            parts = store.read(_KIND, name)
            try:
                table = SharedTable(name, state_in(parts), self, parts.get("changed", store.clock()), parts["code"])
            except (ValueError, KeyError, TypeError) as error:
                log.warning("A kept table cannot be read, and is left alone: %s", error)
                continue
            self._tables[name] = table
            if expires < inf:  # Version 1 left the expiry to the store.
                table.save_whole()

    @property
    def tables(self) -> list[SharedTable]:
        with self._lock:
            return list(self._tables.values())

    def invite(self, state: TableState, browser: str, owner: str) -> SharedTable:
        """A new table with this browser as its host. It replaces one of theirs that nobody else came to."""
        person = key_of(browser)
        with self._lock:
            of_friends = self.codes.places
            hosted = [table for table in of_friends if table.state.host == person]
            state = replace(state, founder=person).joined(person, self.name_of(person), owner)
            for table in hosted:
                if table.state.table is None and len(table.state.people) == 1:
                    # Its link may have been sent already, so it must go on working.
                    table.change(lambda _: state)
                    return table
            if len(hosted) >= MOST_HOSTED and not self._close_an_idle_one(hosted):
                cause = phrase("You host {most} tables already. Finish a game there, or leave one.")
                raise GameError(cause, most=MOST_HOSTED)
            if len(self.codes.places) >= MOST_TABLES and not self._close_an_idle_one(of_friends):
                raise GameError(phrase("This server is full: it has {most} tables. Try again later."), most=MOST_TABLES)
            return self.open(state)

    def open(self, state: TableState) -> SharedTable:
        with self._lock:
            table = SharedTable(secrets.token_hex(10), state, self, self.store.clock())
            table.save_whole()
            self._tables[table.name] = table
            return table

    def get(self, name: str) -> SharedTable | None:
        return self._tables.get(name)

    def find(self, typed: str, browser: str) -> SharedTable:
        """The table that a link names, or that has a code as typed."""
        wanted = codes.as_code(typed)
        if table := self.get(wanted):
            return table
        if len(wanted) > 2 * codes.DIGITS:
            raise GameError(phrase("That table has closed, or its link is cut short. Ask for a new one."))
        if table := self.codes.find(wanted, browser):
            return table
        raise GameError(phrase("No table has the code “{code}”. Check it with your friend."), code=typed[:20].strip())

    def name_of(self, person: str) -> str:
        """The nickname that they last used."""
        recent = sorted(self.tables, key=lambda table: -table.changed)
        return next((name for table in recent if (name := table.state.people.get(person))), "")

    def expects(self, browser: str) -> bool:
        """Whether a game under way waits for this browser."""
        person = key_of(browser)
        return any(table.state.under_way and person in table.state.holders for table in self.tables)

    def close(self, table: SharedTable) -> None:
        with self._lock:
            table.close()
            self._tables.pop(table.name, None)
            if self.codes.get(table.code) is table:
                self.codes.drop(table.code)

    def step(self) -> None:
        tables, lapsed = self.tables, self.codes.take_lapsed()
        playing = {table.state.room for table in tables if table.state.contested and not table.state.scores}
        for table in tables:
            try:
                if table in lapsed:
                    self.close(table)
                    continue
                if table.state.contested and table.state.scores and table.state.room not in playing:
                    table.change(TableState.uncontested)
                table.call_roll()
            except Exception:
                log.exception("A shared table could not go on")

    def _close_an_idle_one(self, tables: list[SharedTable]) -> bool:
        """The one that has stood empty longest, but never one with a game under way or not yet filed."""
        idle = (table for table in tables if not (table.state.under_way or table.state.unfiled))
        oldest = min(idle, key=lambda table: table.last_visit, default=None)
        if oldest is None or self.store.clock() - oldest.last_visit <= SILENT_SECONDS:
            return False
        self.close(oldest)
        return True


def server_tables() -> Tables:
    """From the first call on, their clock runs."""
    return for_server(_tables_in)


def _tables_in(store: Store) -> Tables:
    registry = Tables(store)

    def keep_time() -> None:
        while True:
            time.sleep(1)
            registry.step()

    Thread(target=keep_time, name="thegame-tables", daemon=True).start()
    return registry
