"""What a page tells the runtime. Only a shared page has side effects, so tests need no browser."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, NamedTuple, TypeVar

from thegame.coach import Review
from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.ui.board import Board, Scene
from thegame.ui.browser import Address, Event
from thegame.ui.loop.state import State
from thegame.ui.questions import Answer, Question
from thegame.ui.visit import Visit

S = TypeVar("S", bound=State)


class Download(NamedTuple):
    name: str
    text: str


class News(NamedTuple):
    """Something that did not come from this browser. Any thread may feed it to the loop."""

    content: object


class Go(NamedTuple):
    link: str


@dataclass(frozen=True)
class Page(ABC, Generic[S]):
    """Only `arrive`, `update` and `scene` must be written. A `GameError` that any update raises is shown."""

    visit: Visit

    board: ClassVar[type[Board]] = Board
    keeps: ClassVar[bool] = False
    """Whether the state has the owner's library, and changes to it are saved: see `runtime.keeping`."""

    @abstractmethod
    def arrive(self, blank: State) -> S:
        """The state that the visit's address names. `blank` has the time, a spare seed and the library."""

    @abstractmethod
    def update(self, state: S, event: Event) -> S:
        """The state after a click, a key or a tick. Return `state` itself for an event that means nothing now."""

    @abstractmethod
    def scene(self, state: S) -> Scene:
        """All that the board shows."""

    def questions(self, state: S) -> Iterable[Question]:
        """All that the state wants to know, answered or not. An answer is kept while its question is listed."""
        return ()

    def answered(self, state: S, answer: Answer) -> S:
        """The state once an answer has come. It is in `state.answers` already."""
        return replace(state, error=answer.result) if isinstance(answer.result, GameError) else state

    def loaded(self, state: S) -> S:
        """The state once the browser has said hello."""
        return state

    def informed(self, state: S, news: object) -> S:
        """The state after `News` from a cell, or from another visitor."""
        return state

    def opened(self, feed: Callable[[News], object], has_left: Callable[[], bool]) -> None:
        """Called once the board is up. A page that follows other visitors begins to listen here."""
        return

    def address(self, state: S) -> Address:
        """The parameters from which `arrive` rebuilds the state."""
        return {}

    def place(self, state: S) -> str:
        """When this changes, Back leads to the state before."""
        return ""

    def errand(self, state: S, event: Event) -> Download | Go | None:
        """What an event asks of the browser, in place of an update."""
        return None

    def record(self, state: S) -> Record | None:
        """The game to keep in the library. Return the same object for as long as it has not changed."""
        return None

    def caught_up(self, state: S, record: Record) -> S:
        """The state with the library's later moves or words for that game."""
        raise NotImplementedError(f"{type(self).__name__} keeps a record, so it must say how to take up a later one")

    def asks_whose(self, state: S) -> bool:
        """Whether this is a good moment to ask who played the kept game, if that is in doubt."""
        return False

    def review(self, state: S) -> Review | None:
        """The kept game's review, if the page has one. It counts for the progress once it is known who played."""
        return None

    def followed(self, state: S) -> object:
        """Whenever this changes, the cells that read the table run again."""
        return None
