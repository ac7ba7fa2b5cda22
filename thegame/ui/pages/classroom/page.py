"""What every classroom page has: the server's rooms, and the folder's demos."""

from dataclasses import dataclass
from typing import Self, TypeVar

from thegame.shared.rooms import Rooms, server_rooms
from thegame.ui.browser import Address
from thegame.ui.pages.classroom.blocks import ClassBoard
from thegame.ui.pages.classroom.shelf import Shelf
from thegame.ui.runtime import Page, State
from thegame.ui.visit import Visit

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class ClassPage(Page[S]):
    rooms: Rooms
    shelf: Shelf

    board = ClassBoard

    @classmethod
    def at(cls, visit: Visit) -> Self:
        return cls(visit, server_rooms(), Shelf.of(visit))

    @property
    def is_alone(self) -> bool:
        """Opened on its own, a notebook has no other pages to link to, and none for pupils."""
        return self.visit.bar is not None and not self.visit.bar.bar["tabs"]

    def address(self, state: S) -> Address:
        # Any parameter will do: it makes the browser keep unsent events through a reload.
        return {"lang": self.visit.language}
