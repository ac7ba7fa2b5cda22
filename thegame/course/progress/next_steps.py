"""What to do next, most useful first."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Final, NamedTuple

from thegame.coach import Theme
from thegame.course.lessons import Lesson
from thegame.course.progress.record import Progress

RECENT_GAMES: Final = 5
LESSONS_BEFORE_A_GAME: Final = 3


class Activity(Enum):
    GUIDED_GAME = auto()
    MISTAKES = auto()
    LESSON_FOR_HABIT = auto()
    PUZZLES_FOR_HABIT = auto()
    LESSON = auto()
    DAILY_PUZZLE = auto()
    GAME = auto()


class NextStep(NamedTuple):
    """`number` is that of the lesson or the theme, if the activity has one."""

    activity: Activity
    number: int = 0


def next_steps(progress: Progress, lessons: Mapping[int, Lesson], daily: str) -> Iterator[NextStep]:
    """Never empty. `daily` is the name of the puzzle of the day."""
    ahead = [number for number, lesson in lessons.items() if lesson.name not in progress.lessons]
    if not (progress.guided or progress.exercises or progress.games):
        yield NextStep(Activity.GUIDED_GAME)
    if progress.mistakes:
        yield NextStep(Activity.MISTAKES)
    if habit := costliest_habit(progress):
        yield NextStep(Activity.LESSON_FOR_HABIT if habit in ahead else Activity.PUZZLES_FOR_HABIT, int(habit))
    overdue = len(progress.lessons) >= LESSONS_BEFORE_A_GAME and not progress.games
    if overdue:
        yield NextStep(Activity.GAME)
    if ahead and ahead[0] != habit:
        yield NextStep(Activity.LESSON, ahead[0])
    if daily not in progress.puzzles:
        yield NextStep(Activity.DAILY_PUZZLE)
    if not overdue:
        yield NextStep(Activity.GAME)


def costliest_habit(progress: Progress) -> Theme | None:
    """The theme that most often cost most in the latest games; the latest game breaks a tie."""
    latest = list(progress.games.values())[: -RECENT_GAMES - 1 : -1]
    habits = Counter(game.habit for game in latest if game.habit)
    return habits.most_common(1)[0][0] if habits else None
