"""Where on the Learn page an address leads."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Final, TypeAlias

from thegame.course.lessons import Lesson, Syllabus
from thegame.course.progress import Progress
from thegame.engine.errors import GameError, phrase
from thegame.ui.numbers import whole_number
from thegame.ui.pages.learn.assignments import END, OWN, Assignment, LessonStep, NothingToMend, Puzzle
from thegame.ui.pages.learn.guided import Guided
from thegame.ui.pages.learn.sitting import Sitting

TABS: Final = ("lessons", "puzzles", "card", "progress")
PARAMETERS: Final = (
    *("tab", "guide", "mirror", "lesson", "exercise", "puzzles", "puzzle"),
    *("laid", "asked", "hints", "misses", "ended"),
)


@dataclass(frozen=True)
class Tab:
    """One of `TABS`, with the outcome of the latest action: an `error`, some `news`, or a question to confirm."""

    name: str = TABS[0]
    error: GameError | None = None
    news: str = ""
    confirming: bool = False

    @property
    def params(self) -> dict[str, str]:
        return {} if self.name == TABS[0] else {"tab": self.name}


@dataclass(frozen=True)
class LessonEnd:
    label: str
    lesson: Lesson

    @property
    def params(self) -> dict[str, str]:
        return {"lesson": self.label, "exercise": END}


@dataclass(frozen=True)
class AtTable:
    assignment: Assignment
    sitting: Sitting

    @property
    def params(self) -> dict[str, str]:
        return self.assignment.params | self.sitting.params


Place: TypeAlias = Tab | LessonEnd | AtTable | Guided


def needs_storage(params: Mapping[str, str]) -> bool:
    """Whether it takes the learner's progress or own lesson to tell what the address means."""
    return params.get("lesson") == OWN or "puzzles" in params or "puzzle" in params


def place_at(
    params: Mapping[str, str], syllabus: Syllabus, own: Lesson | GameError | None, progress: Progress, today: date
) -> Place:
    """An address that leads nowhere gets the nearest list, and the cause."""
    if "guide" in params:
        return Guided.at(params)
    try:
        if "lesson" in params:
            return _in_lesson(params, syllabus, own)
        if "puzzles" in params or "puzzle" in params:
            puzzle = Puzzle.at(params, progress, today)
            return AtTable(puzzle, Sitting.at(puzzle.exercise, params))
    except NothingToMend:
        return Tab("puzzles")
    except GameError as error:
        return Tab("lessons" if "lesson" in params else "puzzles", error)
    return Tab(params["tab"]) if params.get("tab") in TABS else Tab()


def whereabouts(place: Place) -> object:
    """What tells one place from another. Cards laid and hints taken do not."""
    return "guide" if isinstance(place, Guided) else (place.assignment if isinstance(place, AtTable) else place).params


def _in_lesson(params: Mapping[str, str], syllabus: Syllabus, own: Lesson | GameError | None) -> Place:
    if params["lesson"] != OWN:
        number = whole_number(params["lesson"]) or 0
        label, lesson = str(number), syllabus.lesson(number)
    elif isinstance(own, GameError):
        raise own.with_traceback(None)
    elif own:
        label, lesson = OWN, own
    else:
        raise GameError(phrase("This address is of a lesson from a file. Open the file below, under “For teachers”."))
    if params.get("exercise") == END:
        return LessonEnd(label, lesson)
    step = LessonStep(label, lesson, min(whole_number(params.get("exercise", "")) or 1, len(lesson.exercises)))
    return AtTable(step, Sitting.at(step.exercise, params, shows_luck=lesson.shows_luck))
