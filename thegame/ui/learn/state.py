"""One learner on the Learn page, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache

from thegame.course.lessons import Lesson, Syllabus, read_lesson
from thegame.course.progress import Progress
from thegame.engine.errors import GameError
from thegame.store.library.games import LESSON
from thegame.ui.comparing import CoachedState
from thegame.ui.keeping import GradeKept
from thegame.ui.learn.address import AtTable, Place, Tab
from thegame.ui.learn.answering import Answering, Judge


@dataclass(frozen=True)
class Learner(CoachedState):
    syllabus: Syllabus
    judge: Judge
    place: Place = field(default_factory=Tab)
    awaited: Mapping[str, str] | None = None
    """An address whose meaning depends on the progress and the day, until the browser has said hello."""
    moves: int = 0
    """How often the learner has gone to another place."""

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def answering(self) -> Answering | None:
        return self.place.answering if isinstance(self.place, AtTable) else None

    @property
    def progress(self) -> Progress:
        return self.library.progress

    @cached_property
    def ungraded(self) -> GradeKept | None:
        """A game that ended while the learner's page was closed. It counts once it is graded."""
        entries = self.library.entries.items() if self.loaded and isinstance(self.place, Tab) else ()
        waiting = ((name, each) for name, each in entries if each.over and each.mine and each.loss is None)
        return next((GradeKept(name, each.text, each.mine) for name, each in waiting), None)

    @property
    def own_lesson(self) -> Lesson | GameError | None:
        return _read(text) if (text := self.library.texts.get(LESSON)) else None


@lru_cache(maxsize=16)
def _read(text: str) -> Lesson | GameError:
    try:
        return read_lesson("my-lesson.toml", text)
    except GameError as error:
        return error.with_traceback(None)
