"""How far a learner has come in a lesson."""

from functools import cache

from thegame.course.exercises import Exercise
from thegame.course.lessons import CourseLesson, our_lessons
from thegame.course.progress.record import Progress


def unsolved(lesson: CourseLesson, progress: Progress) -> list[int]:
    """The numbers of its exercises that are still to do, from 1. The lesson is done when there are none."""
    if lesson.is_ours and lesson.name in progress.lessons:
        return []
    return [number for number, each in enumerate(lesson.exercises, 1) if not _is_solved(lesson, each, progress)]


def solving(lesson: CourseLesson, exercise: Exercise, progress: Progress) -> Progress:
    """What solving an exercise adds."""
    more = Progress(exercises=(_name(lesson, exercise),))
    return more + Progress(lessons=(lesson.name,) * (lesson.is_ours and not unsolved(lesson, progress + more)))


def _name(lesson: CourseLesson, exercise: Exercise) -> str:
    """A teacher's lesson may be a copy of another, so its exercises carry its name."""
    return exercise.name if lesson.is_ours else f"{lesson.name}-{exercise.name}"


def _is_solved(lesson: CourseLesson, exercise: Exercise, progress: Progress) -> bool:
    # Version 1 knew a teacher's exercise by its position alone.
    formerly = exercise.name in progress.exercises and (exercise.name not in _ours() or lesson.name in progress.lessons)
    return formerly or _name(lesson, exercise) in progress.exercises


@cache
def _ours() -> frozenset[str]:
    return frozenset(exercise.name for lesson in our_lessons() for exercise in lesson.exercises)
