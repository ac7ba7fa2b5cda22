"""What every page's state holds. The runtime keeps it up to date, so that an update needs no clock, dice or thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, tzinfo
from typing import Self, TypeVar

from thegame.engine.errors import GameError
from thegame.store.library import Bookmark, Library
from thegame.ui.board.two_turns import TwoTurns
from thegame.ui.questions import Question

Result = TypeVar("Result")


@dataclass(frozen=True, kw_only=True)
class State:
    """Subclass it as a frozen dataclass."""

    error: GameError | None = None
    """Why the last event was refused, or the last work failed. The runtime shows it until the next event."""
    answers: Mapping[Question, object] = field(default_factory=dict, repr=False)
    shares: Mapping[Question, float] = field(default_factory=dict, repr=False)
    """How far the slow questions have come. One that is missing here still waits its turn."""
    two_turns: TwoTurns | None = field(default=None, repr=False)
    """The two turns that Compare turns has opened over the page."""
    risks_in_sight: bool = False
    """Whether the Cards at risk chart is on the screen. Its rollouts run only then."""
    bookmark: Bookmark = field(default_factory=Bookmark, repr=False)
    library: Library = field(default_factory=Library, repr=False, compare=False)
    """The owner's games and progress. On a page that keeps nothing, it starts empty and is never saved."""
    trouble: GameError | None = None
    """Why saving does not work just now."""
    loaded: bool = False
    """Whether the browser has said hello. Until then its time zone, and any games that it holds, are unknown."""
    zone: tzinfo | None = None
    now: datetime = field(default=datetime.min, compare=False)
    """By the visitor's clock."""
    spare_seed: int = field(default=0, compare=False)
    """A random number, new for each event."""
    search_ready: bool = True

    def answer(self, question: Question | None, kind: type[Result]) -> Result | None:
        """None until it has come, or if the work failed."""
        found = self.answers.get(question) if question else None
        return found if isinstance(found, kind) else None

    def following(self, before: "State") -> Self:
        """This fresh state, in the browser and at the time of the one that it replaces."""
        own = ("error", "answers", "shares", "two-turns", "bookmark")
        return replace(
            self, **{each.name: getattr(before, each.name) for each in fields(State) if each.name not in own}
        )
