"""What every classroom page has: the server's rooms, and the folder's demos."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

from thegame.classroom.plan import LINE_UP
from thegame.classroom.printouts import SHEETS
from thegame.shared.rooms import Rooms, server_rooms
from thegame.ui.board.blocks import Link
from thegame.ui.browser import Address
from thegame.ui.numbers import whole_number
from thegame.ui.pages.classroom.blocks import ClassBoard
from thegame.ui.pages.classroom.folder import DemoFolder
from thegame.ui.runtime import Page, State
from thegame.ui.visit import Visit

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class ClassPage(Page[S]):
    rooms: Rooms
    demos: DemoFolder

    board = ClassBoard

    @classmethod
    def at(cls, visit: Visit, *more: Any) -> Self:
        return cls(visit, server_rooms(), DemoFolder.of(visit), *more)

    @property
    def is_alone(self) -> bool:
        """Opened on its own, a notebook has no other pages to link to, and none for pupils."""
        return self.visit.bar is not None and not self.visit.bar.bar["tabs"]

    @property
    def line_up(self) -> list[int]:
        """The demos that the address lines up as a class."""
        named = (whole_number(word) for word in self.visit.params.get(LINE_UP, "")[:200].split(","))
        numbers = self.demos.numbers
        return [number for number in dict.fromkeys(named) if number is not None and number in numbers]

    def sheet_links(self, *, key: bool = True, current: str = "", **about: object) -> list[Link]:
        """The links to some printouts. Pupils' devices get none to the key."""
        say, link = self.visit.say, self.visit.link
        return [
            Link(say(name), link("classroom", print=sheet, **about), primary=sheet == current)
            for sheet, name in SHEETS.items()
            if sheet != "key" or (key and self.visit.may_see_keys)
        ]

    def address(self, state: S) -> Address:
        # Any parameter will do: it makes the browser keep unsent events through a reload.
        return {"lang": self.visit.language}
