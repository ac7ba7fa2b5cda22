"""The lessons: the TOML files beside this one, in the order of their names, then a teacher's own; and `advanced/`."""

import os
import re
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from thegame.coach.themes import Theme
from thegame.course.exercises import TEXTS, Exercise, read_exercise, read_theme
from thegame.course.files import BrokenFile, Section, is_former, read_file
from thegame.course.judging import dispute
from thegame.course.topics import Topic
from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation import Text

FOLDER_VARIABLE: Final = "THEGAME_LESSONS"
ADVANCED: Final = "advanced"
MOST_EXERCISES: Final = 12
MOST_OWN_LESSONS: Final = 50

_CHARTS: Final = ("piles", "shuffles")
_LESSON_TEXTS: Final = ("title", "goal", "idea", "rule")


@dataclass(frozen=True)
class CourseLesson:
    """`name` is what progress knows it by. With `shows_luck`, an answer is played out on many shuffles."""

    name: str
    title: Text
    goal: Text
    idea: Text
    rule: Text
    theme: Topic | None
    shows_luck: bool
    exercises: tuple[Exercise, ...]
    example: Exercise | None = None
    """Worked out for the learner, before the exercises."""
    is_ours: bool = False
    notes: tuple[GameError, ...] = field(default=(), compare=False)
    """What its author should know, though it opens."""
    file: str = field(default="", compare=False)

    @cached_property
    def disputes(self) -> tuple[BrokenFile, ...]:
        """Where the coach rejects what a teacher's exercise asks for. This runs the advisor."""
        parts = () if self.is_ours else ((None, self.example), *enumerate(self.exercises, 1))
        found = ((part, dispute(exercise)) for part, exercise in parts if exercise)
        return tuple(BrokenFile(self.file, cause, part, "" if part else "example") for part, cause in found if cause)


@dataclass(frozen=True)
class Syllabus:
    """The lessons by number, and what is wrong with the files that could not be read."""

    lessons: dict[int, CourseLesson]
    broken: dict[int, GameError]
    advanced: dict[int, CourseLesson] = field(default_factory=dict)

    def lesson(self, number: int, *, advanced: bool = False) -> CourseLesson:
        lessons = self.advanced if advanced else self.lessons
        if number in self.broken and not advanced:
            raise self.broken[number].with_traceback(None)
        if number not in lessons:
            raise GameError(phrase("There is no such lesson: choose one from 1 to {last}."), last=max(lessons))
        return lessons[number]


def read_lesson(file: str, source: str | bytes, name: str = "") -> CourseLesson:
    """The lesson in a text, with every position replayed. Raises `BrokenFile`. Only ours come with a `name`."""
    section = Section.read(file, source)
    section.allow(("format", "theme", "chart", "example", "exercise"), _LESSON_TEXTS)
    notes: list[GameError] = []

    def as_edited(part: Section, keys: tuple[str, ...]) -> Section:
        return part if name else _without_stale_twins(part, keys, notes)

    section = as_edited(section, _LESSON_TEXTS)
    title, goal, rule = (section.text(key, needed=True) for key in ("title", "goal", "rule"))
    theme = read_theme(section) if "theme" in section.entries else None
    if (chart := section.words("chart", _CHARTS[0]).strip().lower()) not in _CHARTS:
        raise BrokenFile(file, UnreadableText(phrase("Expected “piles” or “shuffles”.")), key="chart")
    parts, worked = section.parts("exercise", MOST_EXERCISES), section.inner("example")
    exercises = tuple(read_exercise(as_edited(part, TEXTS), theme or Theme.JUDGEMENT) for part in parts)
    example = read_exercise(as_edited(worked, TEXTS), theme or Theme.JUDGEMENT) if worked else None
    if example and example.answer is None and not example.cards:
        raise BrokenFile(file, UnreadableText(phrase("A worked example needs an “answer”.")), key="example")
    for part, exercise in (*enumerate(exercises, 1), *([(None, example)] if example else [])):
        notes += (BrokenFile(file, warning, part, "position") for warning in exercise.record.warnings)
    named = name or sha256(str(title).encode()).hexdigest()[:8]
    shows_luck, idea = chart == "shuffles", section.text("idea")
    return CourseLesson(
        named, title, goal, idea, rule, theme, shows_luck, exercises, example, bool(name), tuple(notes), file
    )


def built_in_files(course: str = "") -> list[Path]:
    return sorted((Path(__file__).parent / course).glob("*.toml"))


@cache
def our_lessons() -> tuple[CourseLesson, ...]:
    return tuple(_read(file, read_file(file)) for file in (*built_in_files(), *built_in_files(ADVANCED)))


def syllabus() -> Syllabus:
    """Our lessons, then those in the folder that `THEGAME_LESSONS` names. A broken file keeps its number."""
    found = Syllabus({}, {}, {n: _read(file, read_file(file)) for n, file in enumerate(built_in_files(ADVANCED), 1)})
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
    return sorted((file for file in folder.glob("*.[tT][oO][mM][lL]") if file.name[0] != "."), key=_natural_order)


def _natural_order(file: Path) -> tuple[list[int | str], str]:
    """Week 2 comes before week 10, in any letter case."""
    parts = re.split("([0-9]+)", file.stem.casefold())
    return [int(part) if index % 2 else part.strip(" _-") for index, part in enumerate(parts)], file.name


@lru_cache(maxsize=2 * MOST_OWN_LESSONS)
def _read(file: Path, source: bytes) -> CourseLesson:
    is_ours = file.parent in (Path(__file__).parent, Path(__file__).parent / ADVANCED)
    return read_lesson(file.name, source, file.stem.partition("-")[2] if is_ours else "")


def _without_stale_twins(section: Section, keys: tuple[str, ...], notes: list[GameError]) -> Section:
    """Where one language of our text was edited and the other was not, everybody gets the edited one."""
    entries = dict(section.entries)
    for key in keys:
        text = section.text(key)
        english, russian = text.original, text.translations.get("ru", "")
        ours = [words in _our_texts() or is_former(words) for words in (english, russian)]
        if english and russian and ours[0] != ours[1]:
            stale, edited = (key, f"{key}-ru") if ours[0] else (f"{key}-ru", key)
            del entries[stale]
            template = phrase("This still has our words, but “{edited}” has changed. Everybody will read “{edited}”.")
            notes.append(BrokenFile(section.file, GameError(template, edited=edited), section.part, stale))
    return replace(section, entries=entries)


@cache
def _our_texts() -> frozenset[str]:
    texts = [getattr(lesson, key) for lesson in our_lessons() for key in _LESSON_TEXTS]
    exercises = (each for lesson in our_lessons() for each in (lesson.example, *lesson.exercises) if each)
    texts += [getattr(exercise, key) for exercise in exercises for key in TEXTS]
    return frozenset(text.in_language(language) for text in texts for language in ("en", "ru"))
