"""One learner on the Learn page, and the places where they can be."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Final, TypeAlias
from urllib.parse import urlencode

from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict
from thegame.course.lessons import CourseLesson, Syllabus, read_lesson
from thegame.course.progress import Progress
from thegame.engine.errors import GameError
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.store.library.games import LESSON
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Heading, Link, ProgressBar
from thegame.ui.browser import Event
from thegame.ui.comparing import CoachedState
from thegame.ui.jobs import JobQuestion
from thegame.ui.keeping import with_progress
from thegame.ui.visit import Visit

TONIGHT: Final = "tonight"

Judge: TypeAlias = Callable[[Exercise, Turn, int | None], Verdict]


class Place(ABC):
    """One screen of the page, and all that happens on it. Subclass it as a frozen dataclass."""

    @property
    @abstractmethod
    def params(self) -> dict[str, str]:
        """The address that tells it from other places."""

    @property
    def unfinished(self) -> dict[str, str]:
        """What the address adds so that a reload loses nothing, such as the cards laid."""
        return {}

    @abstractmethod
    def scene(self, screen: "Screen") -> Scene: ...

    def update(self, learner: "Learner", event: Event) -> "Learner":
        return learner

    def question(self, learner: "Learner") -> JobQuestion | None:
        """The slow work that it needs, whether or not that is done."""
        return None

    def answered(self, learner: "Learner", answer: object) -> "Learner":
        """The answer is a `GameError` if the work has failed."""
        return learner


class TabPlace(Place):
    """A place with no card table, under the row of tabs."""

    @property
    def tab(self) -> str:
        return self.params.get("tab", "lessons")

    @abstractmethod
    def blocks(self, screen: "Screen") -> Iterator[Block]: ...

    def scene(self, screen: "Screen") -> Scene:
        say = screen.say
        names = {
            TONIGHT: say("Tonight"),
            "lessons": say("Lessons"),
            "puzzles": say("Puzzles"),
            "short": say("Strategy card"),
            "progress": say("Progress"),
        }
        tabs = Box(screen.tabs(names, self.tab), "tabs")
        blocks = self.blocks(screen) if screen.learner.loaded else [ProgressBar(say("Opening your progress…"))]
        return Scene(None, panel=[Box([tabs, *blocks], "page")])


@dataclass(frozen=True)
class Learner(CoachedState):
    syllabus: Syllabus
    judge: Judge
    place: Place
    awaited: Mapping[str, str] | None = None
    """An address whose meaning depends on the progress and the day, until the browser has said hello."""
    moves: int = 0
    """How often the learner has gone to another place."""

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def progress(self) -> Progress:
        return self.library.progress

    @property
    def own_lesson(self) -> CourseLesson | GameError | None:
        return _read(text) if (text := self.library.texts.get(LESSON)) else None

    def at(self, place: Place, earned: Progress | None = None) -> "Learner":
        moved = replace(self, place=place, moves=self.moves + (place.params != self.place.params))
        return with_progress(moved, earned) if earned else moved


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

    def tabs(self, names: Mapping[str, str], current: str) -> list[Block]:
        return [replace(self.link(name, {"tab": tab}), current=tab == current) for tab, name in names.items()]


def go(label: str, params: Mapping[str, object], *, primary: bool = False) -> Button:
    """A button that leads to another place on the Learn page."""
    return Button(label, "go", urlencode(params), primary=primary, key="N" if primary else "")


def section(heading: str, *blocks: Block) -> Box:
    return Box([Heading(heading), *blocks], "section")


def partner_names(say: Translator, view: View) -> list[str]:
    """Empty where the seats' numbers are names enough."""
    return [say("You") if seat == view.seat else say("Partner") for seat in (1, 2)] * (view.rules.players == 2)
