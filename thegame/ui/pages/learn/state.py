"""One learner on the Learn page, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import Final

from thegame.course.lessons import Lesson, Syllabus, read_lesson
from thegame.course.progress import Progress
from thegame.engine.errors import GameError
from thegame.ui.pages.learn.places import AtTable, Place, Tab
from thegame.ui.pages.learn.sitting import Judge, Sitting
from thegame.ui.runtime import State
from thegame.ui.runtime.keeping import progress_of

OWN_LESSON: Final = "thegame/own-lesson-1"
"""The key under which the browser keeps the text of the lesson that was last opened from a file."""


@dataclass(frozen=True)
class Learner(State):
    syllabus: Syllabus
    judge: Judge
    place: Place = field(default_factory=Tab)
    awaited: Mapping[str, str] | None = None
    """An address whose meaning depends on the browser's storage, until that has been heard."""
    moves: int = 0
    """How often the learner has gone to another place."""
    unsaved: Progress = field(default_factory=Progress)
    """What has been earned while the stored progress cannot be read."""

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def sitting(self) -> Sitting | None:
        return self.place.sitting if isinstance(self.place, AtTable) else None

    @property
    def damage(self) -> GameError | None:
        return stored if isinstance(stored := progress_of(self), GameError) else None

    @cached_property
    def progress(self) -> Progress:
        return stored if isinstance(stored := progress_of(self), Progress) else self.unsaved

    @property
    def own_lesson(self) -> Lesson | GameError | None:
        return _read(text) if (text := self.storage.texts.get(OWN_LESSON)) else None


@lru_cache(maxsize=16)
def _read(text: str) -> Lesson | GameError:
    try:
        return read_lesson("my-lesson.toml", text)
    except GameError as error:
        return error.with_traceback(None)
