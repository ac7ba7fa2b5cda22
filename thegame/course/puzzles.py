"""The puzzles that come with the tutor, and the order in which training offers them."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from functools import cache
from math import exp
from pathlib import Path
from random import Random
from typing import Final

from thegame.coach import Theme
from thegame.course.exercises import HARDEST, Exercise, read_exercises
from thegame.course.files import read_file
from thegame.course.lessons import our_lessons
from thegame.course.level import LADDER, level
from thegame.course.progress import Progress
from thegame.course.topics import Skill, Topic

PUZZLE_FILE: Final = Path(__file__).with_name("puzzles.toml")

_RECENT_GAMES: Final = 5
_RECENT_PUZZLES: Final = 30
_UP, _DOWN = 0.15, 0.35
"""Steps in difficulty after a clean answer and a miss. They balance when seven in ten are clean."""
_READY_FOR_SKILLS: Final = 2.5


@cache
def puzzles() -> Mapping[str, Exercise]:
    """All of them by name, the easiest first."""
    found = read_exercises(PUZZLE_FILE.name, read_file(PUZZLE_FILE), replay=False)
    return {puzzle.name: puzzle for puzzle in sorted(found, key=lambda puzzle: puzzle.difficulty)}


def puzzles_about(theme: Topic) -> dict[str, Exercise]:
    return {name: puzzle for name, puzzle in puzzles().items() if puzzle.theme == theme}


def puzzle_of_day(day: date) -> Exercise:
    """One of the basic ones, the same for everybody. Names are hashes, so their order mixes the themes."""
    names = sorted(name for name, puzzle in puzzles().items() if isinstance(puzzle.theme, Theme))
    return puzzles()[names[day.toordinal() % len(names)]]


def following(names: Collection[str], current: str, solved: Collection[str]) -> str | None:
    """The first unsolved name after the current one, going round."""
    listed = list(names)
    start = listed.index(current) + 1 if current in listed else 0
    return next((name for name in listed[start:] + listed[:start] if name not in solved and name != current), None)


def drillable(progress: Progress) -> dict[str, Exercise]:
    return {**puzzles(), **{name: mistake.exercise for name, mistake in progress.mistakes.items()}}


def due(progress: Progress, today: date) -> list[str]:
    """The mistakes not yet tried, then the misses whose day has come, the longest overdue first."""
    known = progress.mistakes.keys() | puzzles().keys()
    days = {name: drill.due for name, drill in progress.drills.items() if name in known}
    waiting = sorted((day, name) for name, day in days.items() if day and day <= today)
    return [*(name for name in progress.mistakes if name not in days), *(name for _, name in waiting)]


def next_puzzle(progress: Progress, today: date, after: str = "") -> str:
    """What is due takes turns with what is new. `after` is the one on the table."""
    last = progress.drills.get(after)
    was_repeat = after in progress.mistakes or bool(last and last.met > 1)
    waiting = [name for name in due(progress, today) if name != after]
    new = {name: each for name, each in puzzles().items() if name not in progress.drills and name != after}
    if waiting and not (was_repeat and new):
        return waiting[0]
    random = Random(f"{today} {after} {len(progress.drills)}")
    if not new:
        return random.choice([name for name in puzzles() if name != after])
    aim, weakness, sizes = (
        _fitting_difficulty(progress),
        _weaknesses(progress),
        Counter(each.theme for each in new.values()),
    )
    studied = {lesson.theme for lesson in our_lessons() if lesson.name in progress.lessons}
    before = puzzles()[after].theme if after in puzzles() else None

    def weight(puzzle: Exercise) -> float:
        too_early = isinstance(puzzle.theme, Skill) and puzzle.theme not in studied and aim < _READY_FOR_SKILLS
        nearness = exp(-2 * (puzzle.difficulty - aim) ** 2)
        share = weakness[puzzle.theme] / sizes[puzzle.theme]
        return nearness * share * (1e-9 if too_early or puzzle.theme == before else 1)

    return random.choices(list(new), [weight(puzzle) for puzzle in new.values()])[0]


def _fitting_difficulty(progress: Progress) -> float:
    """From 1 to 3. It starts from the level in games, and follows the first tries at the latest puzzles."""
    levels = filter(None, (level(progress.games.values(), team=team) for team in (False, True)))
    aim = float(min(max(max((LADDER.index(each.bot) for each in levels), default=0), 1), HARDEST))
    for missed in [drill.missed for name, drill in progress.drills.items() if name in puzzles()][-_RECENT_PUZZLES:]:
        aim = min(max(aim + (-_DOWN if missed else _UP), 1), HARDEST)
    return aim


def _weaknesses(progress: Progress) -> dict[Topic, float]:
    """A weight for each topic: 1 if nothing is known, and more for misses and for the habits of recent games."""
    tried = [(puzzles()[name].theme, drill.missed) for name, drill in progress.drills.items() if name in puzzles()]
    met, missed = Counter(topic for topic, _ in tried), Counter(topic for topic, miss in tried if miss)
    habits = Counter[Topic | None](game.habit for game in list(progress.games.values())[-_RECENT_GAMES:])
    topics = {puzzle.theme for puzzle in puzzles().values()}
    return {topic: (3 * (missed[topic] + 1) / (met[topic] + 3)) ** 2 + habits[topic] for topic in topics}
