"""Where on the Learn page an address leads."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Final, TypeAlias

from thegame.course.lessons import ADVANCED, CourseLesson, Syllabus
from thegame.course.progress import Progress
from thegame.engine.errors import GameError, phrase
from thegame.ui.browser import whole_number
from thegame.ui.learn.answering import Answering
from thegame.ui.learn.assignments import END, EXAMPLE, OWN, LessonStep, Listed, NothingToMend, Puzzle
from thegame.ui.learn.guided import Guided
from thegame.ui.learn.tonight import TONIGHT, PathExercise, Playing, place_on_path
from thegame.ui.routes import out_of_range

TABS: Final = ("lessons", "puzzles", "card", "progress", "card2", "short", TONIGHT)
PARAMETERS: Final = (
    *("tab", "guide", "mirror", "course", "lesson", "exercise", "puzzles", "puzzle", "habit", "step"),
    *("laid", "asked", "hints", "misses", "guess", "ended"),
)

Assignment: TypeAlias = LessonStep | Puzzle | PathExercise


@dataclass(frozen=True)
class Tab:
    """One of `TABS` or `ADVANCED`, with an `error`, some `news`, a question to confirm, or a game being counted."""

    name: str = TABS[0]
    error: GameError | None = None
    news: str = ""
    confirming: bool = False
    counting: bool = False

    @property
    def params(self) -> dict[str, str]:
        if self.name == ADVANCED:
            return {"course": ADVANCED}
        return {} if self.name == TABS[0] else {"tab": self.name}


@dataclass(frozen=True)
class LessonEnd:
    listed: Listed

    @property
    def params(self) -> dict[str, str]:
        return self.listed.params(END)


@dataclass(frozen=True)
class AtTable:
    assignment: Assignment
    answering: Answering

    @property
    def is_example(self) -> bool:
        return self.assignment.is_example

    @property
    def params(self) -> dict[str, str]:
        return self.assignment.params | ({} if self.is_example else self.answering.params)


Place: TypeAlias = Tab | LessonEnd | AtTable | Guided | Playing


def needs_storage(params: Mapping[str, str]) -> bool:
    """Whether it takes the learner's progress or own lesson to tell what the address means."""
    return params.get("lesson") == OWN or not params.keys().isdisjoint(("puzzles", "puzzle", "habit", "step"))


def place_at(
    params: Mapping[str, str], syllabus: Syllabus, own: CourseLesson | GameError | None, progress: Progress, today: date
) -> Place:
    """An address that leads nowhere gets the nearest list, and the cause."""
    course = ADVANCED if params.get("course", "").lower() == ADVANCED else TABS[0]
    if "guide" in params:
        return Guided.at(params)
    try:
        if params.get("tab") == TONIGHT:
            return _on_path(params, syllabus, progress)
        if "lesson" in params:
            return _in_lesson(params, _listed(params, syllabus, own, course == ADVANCED))
        if "puzzles" in params or "puzzle" in params:
            puzzle = Puzzle.at(params, progress, today)
            return AtTable(puzzle, Answering.at(puzzle.exercise, params))
    except NothingToMend:
        return Tab("puzzles")
    except GameError as error:
        return Tab(course if "lesson" in params else "puzzles", error)
    return Tab(params["tab"]) if params.get("tab") in TABS else Tab(course)


def whereabouts(place: Place) -> object:
    """What tells one place from another. Cards laid and hints taken do not."""
    return "guide" if isinstance(place, Guided) else (place.assignment if isinstance(place, AtTable) else place).params


def _on_path(params: Mapping[str, str], syllabus: Syllabus, progress: Progress) -> Place:
    found = place_on_path(params, syllabus, progress)
    if not isinstance(found, PathExercise):
        return found or Tab(TONIGHT)
    exercise = found.exercise
    return AtTable(found, Answering.worked(exercise) if found.is_example else Answering.at(exercise, params))


def _listed(
    params: Mapping[str, str], syllabus: Syllabus, own: CourseLesson | GameError | None, advanced: bool
) -> Listed:
    if params["lesson"] != OWN:
        number = whole_number(params["lesson"]) or 0
        return Listed(syllabus.lesson(number, advanced=advanced), number, advanced)
    if isinstance(own, GameError):
        raise own.with_traceback(None)
    if own is None:
        raise GameError(phrase("This address is of a lesson from a file. Open the file below, under “For teachers”."))
    return Listed(own)


def _in_lesson(params: Mapping[str, str], listed: Listed) -> Place:
    lesson, named = listed.lesson, params.get("exercise", EXAMPLE)
    if error := out_of_range(params, exercise=range(1, len(lesson.exercises) + 1)):
        raise error
    if named == END:
        return LessonEnd(listed)
    if named == EXAMPLE and lesson.example:
        return AtTable(LessonStep(listed, 0), Answering.worked(lesson.example))
    step = LessonStep(listed, whole_number(named) or 1)
    return AtTable(step, Answering.at(step.exercise, params, shows_luck=lesson.shows_luck))
