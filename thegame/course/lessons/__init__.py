"""The lessons: the TOML files beside this one, in the order of their names, and then a teacher's own."""

import os
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from thegame.coach.themes import Theme
from thegame.course.exercises import Exercise, read_exercise
from thegame.course.sheets import BrokenFile, Sheet, read_file
from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation import Text

__all__ = ["FOLDER_VARIABLE", "Lesson", "Syllabus", "built_in_files", "read_lesson", "syllabus"]

FOLDER_VARIABLE: Final = "THEGAME_LESSONS"
MOST_EXERCISES: Final = 12
MOST_OWN_LESSONS: Final = 50

_CHARTS: Final = ("piles", "shuffles")


@dataclass(frozen=True)
class Lesson:
    """`name` is what progress knows it by. With `shows_luck`, an answer is played out on many shuffles."""

    name: str
    title: Text
    goal: Text
    idea: Text
    rule: Text
    theme: Theme | None
    shows_luck: bool
    exercises: tuple[Exercise, ...]


@dataclass(frozen=True)
class Syllabus:
    """The lessons by number, and what is wrong with the files that could not be read."""

    lessons: dict[int, Lesson]
    broken: dict[int, GameError]

    def lesson(self, number: int) -> Lesson:
        if number in self.broken:
            raise self.broken[number].with_traceback(None)
        if number not in self.lessons:
            raise GameError(phrase("There is no such lesson: choose one from 1 to {last}."), last=max(self.lessons))
        return self.lessons[number]


def read_lesson(file: str, source: str | bytes, name: str = "") -> Lesson:
    """The lesson in a text, with every position replayed. Raises `BrokenFile`. Its name defaults to its title's."""
    sheet = Sheet.read(file, source)
    sheet.allow(("format", "theme", "chart", "exercise"), ("title", "goal", "idea", "rule"))
    title, goal, rule = (sheet.text(key, needed=True) for key in ("title", "goal", "rule"))
    theme = Theme(sheet.whole("theme", 1, len(Theme))) if "theme" in sheet.entries else None
    if (chart := sheet.words("chart", _CHARTS[0]).strip().lower()) not in _CHARTS:
        raise BrokenFile(file, UnreadableText(phrase("Expected “piles” or “shuffles”.")), key="chart")
    parts = sheet.parts("exercise", MOST_EXERCISES)
    exercises = tuple(read_exercise(part, theme or Theme.JUDGEMENT) for part in parts)
    name = name or sha256(str(title).encode()).hexdigest()[:8]
    return Lesson(name, title, goal, sheet.text("idea"), rule, theme, chart == "shuffles", exercises)


def built_in_files() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.toml"))


def syllabus() -> Syllabus:
    """Our lessons, then those in the folder that `THEGAME_LESSONS` names. A broken file keeps its number."""
    found = Syllabus({}, {})
    own = Path(folder).expanduser() if (folder := os.environ.get(FOLDER_VARIABLE)) else None
    ours = built_in_files()
    for number, file in enumerate([*ours, *(_own_files(own) if own else [])], 1):
        if number > len(ours) + MOST_OWN_LESSONS:
            cause = UnreadableText(phrase("A folder may hold at most {most} lessons."), most=MOST_OWN_LESSONS)
            found.broken[number] = BrokenFile(file.name, cause)
            break
        try:
            found.lessons[number] = _read(file, read_file(file))
        except GameError as error:
            found.broken[number] = error
    return found


def _own_files(folder: Path) -> list[Path]:
    """If there is no such folder, it is listed itself, so that its cause is reported like any file's."""
    if not folder.is_dir():
        return [folder]
    return sorted(file for file in folder.glob("*.[tT][oO][mM][lL]") if file.name[0] != ".")


@lru_cache(maxsize=2 * MOST_OWN_LESSONS)
def _read(file: Path, source: bytes) -> Lesson:
    return read_lesson(file.name, source, file.stem.partition("-")[2] if file.parent == Path(__file__).parent else "")
