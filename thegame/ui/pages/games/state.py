"""The list of kept games, and what is being done to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from thegame.coach import Review, review
from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.library import Entry, Library
from thegame.library.entry import replayed
from thegame.search.estimates import Progress
from thegame.ui.runtime import Question, State
from thegame.ui.runtime.keeping import library_of

LISTED_AT_FIRST: Final = 20


@dataclass(frozen=True)
class Grading(Question):
    """How many cards a turn did this kept game lose?"""

    name: str
    text: str

    slow = True

    def work(self, progress: Progress | None = None) -> Review:
        return review(replayed(self.text), progress=progress)


@dataclass(frozen=True)
class Shelf(State):
    listed: int = LISTED_AT_FIRST
    renaming: str = ""
    title: str = ""
    """The new title, as far as it has been typed."""
    deleted: tuple[tuple[str, Entry], ...] = ()
    """By name, the latest last. They can be put back for as long as the page is open."""
    tried: frozenset[str] = frozenset()
    imported: int | None = None
    warnings: tuple[GameError, ...] = ()
    understood: Record | None = None
    """What an imported game's file was read as."""

    @cached_property
    def library(self) -> Library:
        return library_of(self)

    @cached_property
    def shown(self) -> dict[str, Entry]:
        return dict(list(self.library.entries.items())[: self.listed])

    @property
    def grading(self) -> Grading | None:
        """One game at a time, so that a long list keeps nobody else waiting."""
        wanting = (name for name, each in self.shown.items() if each.loss is None and each.turns)
        name = next((name for name in wanting if name not in self.tried), None)
        return Grading(name, self.shown[name].text) if name else None
