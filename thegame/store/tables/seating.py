"""A room's pupils at shared tables, all with one deal."""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any, Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Rules
from thegame.store.codes import key_of
from thegame.store.rooms import Kind, Room, Task
from thegame.store.tables.registry import SharedTable, Tables, secret_seed
from thegame.store.tables.state import TableState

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

    @property
    def latecomers(self) -> list[int]:
        """The pupils who are in the room without a seat, once the class is seated."""
        seated = self._plan.get("seated", ())
        return sorted(set(map(int, self.room.pupils.names)).difference(seated)) if "seed" in self._plan else []

    @property
    def contested(self) -> bool:
        """Whether the common deal is still a secret."""
        return any(table.state.contested for table in self.tables)

    def choose(self, **choices: object) -> None:
        """`size` counts from the next seating, and `coaching` at once."""
        with self.room.lock:
            self.room.move(_PLACE, self._plan | choices)
            for table in self.tables:
                table.change(lambda state: replace(state, coaching=self.coaching))

    def seat_all(self) -> None:
        """Whoever is in the room now, at as few tables as will do, and as evenly as can be."""
        with self.room.lock:
            if not (pupils := sorted(map(int, self.room.pupils.names))):
                raise GameError(phrase("Nobody is in the room yet. Open it, and let the pupils join."))
            self.clear()
            self.room.move(_PLACE, self._plan | {"seed": secret_seed(), "seats": self.size, "seated": pupils})
            self._open_tables(pupils, contested=True)
        self.room.pupils.tell()

    def seat_latecomers(self) -> None:
        """They take over from bots, or start new tables.

        Only the teacher does this. A pupil in a private window looks like a latecomer, and a second seat would show
        them more of the common deal.
        """
        with self.room.lock:
            waiting = self.latecomers
            self._note_seated({*self._plan.get("seated", ()), *waiting})
            for table, seat in self._bots_seats()[: len(waiting)]:
                table.change(partial(TableState.reserved, seat=seat, expected=self._expected(waiting.pop(0))))
            self._open_tables(waiting, contested=self.contested)
        self.room.pupils.tell()

    def show_the_deal(self) -> None:
        """For when some table will never finish."""
        with self.room.lock:
            for table in self.tables:
                table.change(TableState.uncontested)

    def clear(self) -> None:
        with self.room.lock:
            for table in self.tables:
                self.registry.close(table)
            self.room.move(_PLACE, {name: self._plan[name] for name in ("size", "coaching") if name in self._plan})

    def table_of(self, pupil: int, browser: str) -> SharedTable | None:
        """A pupil's table, once the teacher has seated them."""
        with self.room.lock:
            if "seed" not in self._plan:
                return None
            expected, person = self._expected(pupil), key_of(browser)
            table = next((table for table in self.tables if {expected, person} & set(table.state.holders)), None)
            seated = set(self._plan.get("seated", ()))
            self._note_seated(seated | {pupil} if table else seated - {pupil})
            if table:
                table.change(partial(TableState.claimed, expected=expected, person=person))
            return table

    @property
    def _plan(self) -> dict[str, Any]:
        return self.room.place(_PLACE)

    def _expected(self, pupil: int) -> str:
        """Holds a seat until the pupil's page brings their browser's key."""
        return key_of(f"pupil {pupil} of {self.room.code}")

    def _note_seated(self, pupils: set[int]) -> None:
        self.room.move(_PLACE, self._plan | {"seated": sorted(pupils)})

    def _bots_seats(self) -> list[tuple[SharedTable, int]]:
        """The seats that nobody has had come first, and then those of pupils who have gone."""
        seats = [
            (table, seat)
            for table in self.tables
            for seat in table.state.rules.seats
            if table.state.under_way and seat not in table.state.played
            if not table.state.holder(seat) or table.state.holder(seat) in table.state.away
        ]
        return sorted(seats, key=lambda each: each[1] in each[0].state.lent)

    def _open_tables(self, pupils: list[int], *, contested: bool) -> None:
        seats = self._plan["seats"]
        count = ceil(len(pupils) / seats)
        for first in range(count):
            holders = (*map(self._expected, pupils[first::count]), *[""] * seats)[:seats]
            state = replace(TableState.of(Rules(seats), {}), holders=holders, coaching=self.coaching)
            state = replace(state, room=self.room.code, contested=True).dealt(self._plan["seed"])
            table = self.registry.open(state if contested else state.uncontested())
            self.room.move(_PLACE, self._plan | {"tables": [*self._plan.get("tables", ()), table.name]})
