"""A room's pupils at shared tables, all with one deal."""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any, Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Rules
from thegame.shared.rooms import Kind, Room, Task
from thegame.shared.tables.registry import SharedTable, Tables, key_of, secret_seed
from thegame.shared.tables.state import TableState

SIZES: Final = (3, 4)
TASK: Final = Task(Kind.TABLES)

_PLACE: Final = "tables"


@dataclass(frozen=True)
class Seating:
    """Every table has the same number of seats, so that the same seat gets the same hand. Bots take those left over."""

    room: Room
    registry: Tables

    @property
    def tables(self) -> list[SharedTable]:
        return [table for name in self._plan.get("tables", ()) if (table := self.registry.get(name))]

    @property
    def size(self) -> int:
        return int(self._plan.get("size", SIZES[-1]))

    @property
    def coaching(self) -> bool:
        return bool(self._plan.get("coaching", True))

    def choose(self, **choices: object) -> None:
        """`size` counts from the next seating, and `coaching` at once."""
        with self.room.lock:
            self.room.move(_PLACE, self._plan | choices)
            for table in self.tables:
                table.change(lambda state: replace(state, coaching=self.coaching))

    def seat_all(self) -> None:
        """Whoever is in the room now, at as few tables as will do, and as evenly as can be."""
        with self.room.lock:
            pupils = sorted(map(int, self.room.pupils.names))
            if not pupils:
                raise GameError(phrase("Nobody is in the room yet. Open it, and let the pupils join."))
            self.clear()
            self.room.move(_PLACE, self._plan | {"seed": secret_seed(), "seats": self.size})
            count = ceil(len(pupils) / self.size)
            try:
                for first in range(count):
                    self._open(pupils[first::count])
            except GameError:
                self.clear()
                raise
        self.room.pupils.tell()

    def clear(self) -> None:
        with self.room.lock:
            for table in self.tables:
                self.registry.close(table)
            self.room.move(_PLACE, {name: self._plan[name] for name in ("size", "coaching") if name in self._plan})

    def table_of(self, pupil: int, browser: str) -> SharedTable | None:
        """A pupil's table, once the room is seated. One who comes late takes over from a bot, or starts a table."""
        with self.room.lock:
            if "seed" not in self._plan:
                return None
            expected, person = self._expected(pupil), key_of(browser)
            own = (table for table in self.tables if {expected, person}.intersection(table.state.holders))
            free = (table for table in self.tables if table.state.under_way and "" in table.state.holders)
            table = next(own, None) or next(free, None) or self._open([pupil])
            table.change(partial(TableState.claimed, expected=expected, person=person))
            return table

    @property
    def _plan(self) -> dict[str, Any]:
        return self.room.place(_PLACE)

    def _expected(self, pupil: int) -> str:
        """Holds a seat until the pupil's page brings their browser's key."""
        return key_of(f"pupil {pupil} of {self.room.code}")

    def _open(self, pupils: list[int]) -> SharedTable:
        plan = self._plan
        state = TableState.of(Rules(plan["seats"]), {})
        holders = (*map(self._expected, pupils), *state.holders)[: plan["seats"]]
        state = replace(state, holders=holders, room=self.room.code, coaching=self.coaching)
        table = self.registry.open(state.dealt(plan["seed"]))
        self.room.move(_PLACE, plan | {"tables": [*plan.get("tables", ()), table.name]})
        return table
