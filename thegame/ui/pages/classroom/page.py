"""What every classroom page has: the rooms, the folder's demos, and news from other visitors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeAlias, TypeVar

from thegame.shared.rooms import Rooms, server_rooms
from thegame.ui.browser import Address
from thegame.ui.pages.classroom.blocks import ClassBoard
from thegame.ui.pages.classroom.shelf import Shelf
from thegame.ui.runtime import Live, News, Page, State
from thegame.ui.visit import Visit

S = TypeVar("S", bound=State)

Hear: TypeAlias = Callable[[], object]
HasLeft: TypeAlias = Callable[[], bool]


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

    def listen(self, hear: Hear, has_left: HasLeft) -> None:
        """Arrange to hear of the room's changes."""

    def address(self, state: S) -> Address:
        # Any parameter will do: it makes the browser keep unsent events through a reload.
        return {"lang": self.visit.language}


class LiveClass(Live[S]):
    def __init__(self, page: ClassPage[S]) -> None:
        super().__init__(page)
        page.listen(self.hear, lambda: self._loop.board.closed)
        self.hear()

    def hear(self, news: object = None) -> None:
        self._loop.feed(News(news))
