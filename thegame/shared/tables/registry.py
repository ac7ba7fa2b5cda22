"""The server's shared tables: their locks, their clocks, their bots and their bounds."""

import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from hashlib import sha256
from threading import RLock, Thread
from typing import Final

from thegame import search
from thegame.bots import load_bot
from thegame.engine.deals import LAST_SEED
from thegame.engine.errors import GameError, phrase
from thegame.shared import rooms
from thegame.shared.attempts import Attempts
from thegame.shared.listeners import Listeners
from thegame.shared.store import Store, server_store
from thegame.shared.tables.state import CARD_SECONDS, TableState
from thegame.shared.tables.stored import changed_parts, state_in
from thegame.table import PARTNER, STAND_IN

MOST_TABLES: Final = 100
MOST_HOSTED: Final = 5
HOURS: Final = 48
"""A table is erased this long after its last change."""
CODE_DIGITS: Final = 6

PULSE_SECONDS: Final = 5
"""How often an open page says that it is awake."""
SILENT_SECONDS: Final = 20
RELOAD_SECONDS: Final = 4
"""A person is away after so long with no pulse, or with no page."""
HANDOVER_SECONDS: Final = 15
IDLE_SECONDS: Final = 3600
"""When the registry is full, a game that nobody has come to for so long gives way to a new table."""

_KIND: Final = "table"
_STEP_SECONDS: Final = 0.05
_PATIENCE_SECONDS: Final = 4

log = logging.getLogger(__name__)


def key_of(browser: str) -> str:
    """The disk never holds what a browser proves itself with."""
    return sha256(browser.encode(errors="replace")).hexdigest()[:32]


def secret_seed() -> int:
    """One of 2^63 deals: too many to search for one's own hand."""
    return secrets.randbelow(LAST_SEED + 1)


class SharedTable:
    """Any thread may read `state`. The link holds `name`, and the short `code` leads to it."""

    def __init__(self, name: str, code: str, state: TableState, store: Store) -> None:
        self.name, self.code, self.state, self.store = name, code, state, store
        self.lock, self.listeners = RLock(), Listeners()
        self.closed = False
        self.changed = self._moved = store.clock()
        self._seen = dict.fromkeys(state.people, self.changed)
        self._shown = dict(self._seen)

    @property
    def lifetime(self) -> float:
        """Nothing of a class outlasts its room."""
        return 3600 * (rooms.HOURS if self.state.room else HOURS)

    def change(self, how: Callable[[TableState], TableState]) -> TableState:
        """It is on the disk before anybody sees it."""
        with self.lock:
            before, state = self.state, how(self.state)
            if state is before or self.closed:
                return before
            if parts := changed_parts(state, before):
                self.store.write(_KIND, self.name, parts, self.lifetime)
                self.changed = self.store.clock()
            if _moment(state) != _moment(before):
                self._moved = self.store.clock()
            self.state = state
        self.listeners.tell()
        return state

    def hear_from(self, person: str) -> None:
        with self.lock:
            self._seen[person] = self._shown[person] = self.store.clock()
            if person in self.state.away:
                self.change(lambda state: state.joined(person))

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
            if state.host in state.away and now - self._seen.get(state.host, 0) > HANDOVER_SECONDS:
                state = state.with_other_host()
            if (state.away, state.host) != (self.state.away, self.state.host):
                self.change(lambda _: state)

    def move_bot(self) -> None:
        """One step of the moving bot, if its time has come. It thinks outside the lock, on its own view."""
        state, waited = self.state, self.store.clock() - self._moved
        if not state.bot_moves or (table := state.table) is None:
            return
        # Before a bot's first card, people need time to look at what they drew, and to ask.
        if waited < CARD_SECONDS[state.pace] * (1 if table.laid else 2):
            return
        plan, bot = table.plan, table.moving_bot or PARTNER
        if plan is None:
            if bot == PARTNER and not search.is_ready():
                if waited < _PATIENCE_SECONDS:
                    return
                bot = STAND_IN
            plan = load_bot(bot).plan(table.game.view())
        moved = replace(table, plan=plan).after_bot()
        self.change(lambda now: now.with_table(moved) if now.table is table and now.bot_moves else now)


def _moment(state: TableState) -> object:
    return state.bot_moves, state.line, state.table and (state.table.revision, state.table.laid)


class Tables:
    """All the tables in one store. `step` moves their bots and clocks."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock, self._attempts = RLock(), Attempts(store.clock)
        self._tables: dict[str, SharedTable] = {}
        self._roll_called = 0.0
        for name, expires in store.expiries(_KIND).items():
            parts = store.read(_KIND, name)
            try:
                self._tables[name] = SharedTable(name, parts["code"], state_in(parts), store)
            except (ValueError, KeyError, TypeError) as error:
                log.warning("A kept table cannot be read, and is left alone: %s", error)
            else:
                self._tables[name].changed = expires - self._tables[name].lifetime

    @property
    def tables(self) -> list[SharedTable]:
        with self._lock:
            return list(self._tables.values())

    def invite(self, state: TableState, browser: str) -> SharedTable:
        """A new table with this browser as its host. It replaces one of theirs that nobody else came to."""
        person = key_of(browser)
        with self._lock:
            hosted = [table for table in self.tables if table.state.host == person and not table.state.room]
            state = replace(state, founder=person).joined(person, self.name_of(person))
            for table in hosted:
                if table.state.table is None and len(table.state.people) == 1:
                    # Its link may have been sent already, so it must go on working.
                    table.change(lambda _: state)
                    return table
            if len(hosted) >= MOST_HOSTED and not self._clear(hosted):
                cause = phrase("You host {most} tables already. Finish a game there, or leave one.")
                raise GameError(cause, most=MOST_HOSTED)
            return self.open(state)

    def open(self, state: TableState) -> SharedTable:
        with self._lock:
            if len(self._tables) >= MOST_TABLES and not self._clear(self.tables):
                raise GameError(phrase("This server is full: it has {most} tables. Try again later."), most=MOST_TABLES)
            taken, lowest = {table.code for table in self.tables}, 10 ** (CODE_DIGITS - 1)
            while (code := str(lowest + secrets.randbelow(9 * lowest))) in taken:
                continue
            table = SharedTable(secrets.token_hex(10), code, state, self.store)
            self.store.write(_KIND, table.name, {"code": code, **changed_parts(state, None)}, table.lifetime)
            self._tables[table.name] = table
            return table

    def get(self, name: str) -> SharedTable | None:
        return self._tables.get(name)

    def find(self, typed: str, browser: str) -> SharedTable:
        """The table that a link names, or that has a code as typed: `123 456` will do."""
        wanted = "".join(typed[:80].replace("-", " ").split()).lower()
        if table := self.get(wanted):
            return table
        if len(wanted) > 2 * CODE_DIGITS:
            raise GameError(phrase("That table has closed, or its link is cut short. Ask for a new one."))
        self._attempts.check(browser)
        if table := next((table for table in self.tables if table.code == wanted), None):
            return table
        self._attempts.missed(browser)
        raise GameError(phrase("No table has the code “{code}”. Check it with your friend."), code=typed[:20].strip())

    def name_of(self, person: str) -> str:
        """The nickname that they last used."""
        recent = sorted(self.tables, key=lambda table: -table.changed)
        return next((name for table in recent if (name := table.state.people.get(person))), "")

    def expects(self, browser: str) -> bool:
        """Whether a game under way waits for this browser."""
        person = key_of(browser)
        return any(table.state.under_way and person in table.state.holders for table in self.tables)

    def close(self, table: SharedTable, *, erase: bool = True) -> None:
        with self._lock, table.lock:
            table.closed = True
            self._tables.pop(table.name, None)
            if erase:
                self.store.erase(_KIND, table.name)
        table.listeners.tell()

    def step(self) -> None:
        now = self.store.clock()
        if roll := abs(now - self._roll_called) >= 1:
            self._roll_called = now
        for table in self.tables:
            try:
                if now - table.changed > table.lifetime:
                    # The store sweeps for itself: another server that shares it may still be using this table.
                    self.close(table, erase=False)
                elif roll:
                    table.call_roll()
                table.move_bot()
            except Exception:
                log.exception("A shared table could not go on")
                table._moved = now + SILENT_SECONDS

    def _clear(self, tables: list[SharedTable]) -> bool:
        """Close the one that has stood empty longest. A game under way gets an hour."""
        now = self.store.clock()
        for table in sorted(tables, key=lambda table: (table.state.under_way, table.last_visit)):
            in_play = table.state.under_way and table.state.played
            if now - table.last_visit > (IDLE_SECONDS if in_play else SILENT_SECONDS):
                self.close(table)
                return True
        return False


_opening: Final = RLock()


def server_tables() -> Tables:
    """Shared by all visitors on purpose. From the first call on, its bots move by themselves."""
    with _opening:
        return _tables_in(server_store())


@cache
def _tables_in(store: Store) -> Tables:
    registry = Tables(store)

    def keep_time() -> None:
        while True:
            time.sleep(_STEP_SECONDS if any(table.state.bot_moves for table in registry.tables) else 3 * _STEP_SECONDS)
            registry.step()

    Thread(target=keep_time, name="thegame-tables", daemon=True).start()
    return registry
