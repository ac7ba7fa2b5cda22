"""One learner on the Learn page as one frozen value, and what its screens are drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache

from thegame.course.lessons import CourseLesson, Syllabus, read_lesson
from thegame.course.progress import Progress
from thegame.engine.errors import GameError
from thegame.language import Translator
from thegame.store.library import Entry
from thegame.store.library.games import LESSON
from thegame.ui.board.blocks import Block, Box, Heading, Link
from thegame.ui.comparing import CoachedState
from thegame.ui.keeping import GradeKept
from thegame.ui.learn.address import AtTable, Place, Tab
from thegame.ui.learn.answering import Answering, Judge
from thegame.ui.learn.tonight import Counting, Dealing, Playing
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class Learner(CoachedState):
    syllabus: Syllabus
    judge: Judge
    place: Place = field(default_factory=Tab)
    awaited: Mapping[str, str] | None = None
    """An address whose meaning depends on the progress and the day, until the browser has said hello."""
    moves: int = 0
    """How often the learner has gone to another place."""
    selected: int | None = None
    """The card chosen in real play."""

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
    def last_game(self) -> Entry | None:
        """The latest one that the learner played to its end."""
        return next((each for each in self.library.entries.values() if each.over and each.mine), None)

    @cached_property
    def path_question(self) -> Dealing | Counting | None:
        if isinstance(self.place, Playing):
            return self.place.question(self.progress, self.today)
        game = self.last_game if isinstance(self.place, Tab) and self.place.counting else None
        return Counting(game.text, game.record, game.mine) if game else None

    @property
    def own_lesson(self) -> CourseLesson | GameError | None:
        return _read(text) if (text := self.library.texts.get(LESSON)) else None


@lru_cache(maxsize=16)
def _read(text: str) -> CourseLesson | GameError:
    try:
        return read_lesson("my-lesson.toml", text)
    except GameError as error:
        return error.with_traceback(None)


@dataclass(frozen=True)
class Screen:
    visit: Visit
    learner: Learner

    @property
    def say(self) -> Translator:
        return self.visit.say

    @property
    def progress(self) -> Progress:
        return self.learner.progress

    def link(self, label: str, params: Mapping[str, object], *, primary: bool = False) -> Link:
        """To a place on the Learn page, with no page load; or to another `page`."""
        within = {name: value for name, value in params.items() if name != "page"}
        href = self.visit.link(str(params.get("page", "learn")), **within)
        return Link(label, href, primary, action="" if "page" in params else "go")


def section(heading: str, *blocks: Block) -> Box:
    return Box([Heading(heading), *blocks], "section")
