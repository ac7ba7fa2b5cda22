"""What to do next, most useful first."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from enum import Enum, auto
from typing import Final, NamedTuple

from thegame.coach import Theme
from thegame.course.lessons import ADVANCED, Syllabus
from thegame.course.progress.lessons import unsolved
from thegame.course.progress.record import Progress
from thegame.course.progress.training import RECENT_GAMES, due

LESSONS_BEFORE_A_GAME: Final = 3


class Activity(Enum):
    GUIDED_GAME = auto()
    REPEATS = auto()
    LESSON_FOR_HABIT = auto()
    LESSON = auto()
    ADVANCED_LESSON = auto()
    GAME = auto()
    TRAINING = auto()


class NextStep(NamedTuple):
    """`number` is that of the lesson, or how many puzzles are due."""

    activity: Activity
    number: int = 0

    @property
    def params(self) -> dict[str, object]:
        """Those of its address, on the Learn page unless they name another."""
        lesson: dict[str, object] = {"lesson": self.number}
        places: dict[Activity, dict[str, object]] = {
            Activity.GUIDED_GAME: {"guide": 1},
            Activity.REPEATS: {"puzzles": "train"},
            Activity.TRAINING: {"puzzles": "train"},
            Activity.ADVANCED_LESSON: {"course": ADVANCED} | lesson,
            Activity.GAME: {"page": "play"},
        }
        return places.get(self.activity, lesson)


def next_steps(progress: Progress, syllabus: Syllabus, today: date) -> Iterator[NextStep]:
    """Never empty."""
    ahead = [number for number, lesson in syllabus.lessons.items() if unsolved(lesson, progress)]
    if not (progress.guided or progress.exercises or progress.games or progress.drills or progress.mistakes):
        yield NextStep(Activity.GUIDED_GAME)
    if (habit := costliest_habit(progress)) and habit in ahead:
        yield NextStep(Activity.LESSON_FOR_HABIT, int(habit))
    if waiting := due(progress, today):
        yield NextStep(Activity.REPEATS, len(waiting))
    overdue = len(progress.lessons) >= LESSONS_BEFORE_A_GAME and not progress.games
    if overdue:
        yield NextStep(Activity.GAME)
    if ahead and ahead[0] != habit:
        yield NextStep(Activity.LESSON, ahead[0])
    further = [number for number, lesson in syllabus.advanced.items() if unsolved(lesson, progress)]
    if further and not ahead:
        yield NextStep(Activity.ADVANCED_LESSON, further[0])
    if not overdue:
        yield NextStep(Activity.GAME)
    if not waiting:
        yield NextStep(Activity.TRAINING)


def costliest_habit(progress: Progress) -> Theme | None:
    """The theme that most often cost most in the latest games; the latest game breaks a tie."""
    latest = list(progress.games.values())[: -RECENT_GAMES - 1 : -1]
    habits = Counter(game.habit for game in latest if game.habit)
    return habits.most_common(1)[0][0] if habits else None
