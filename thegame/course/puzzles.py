"""The puzzles that come with the tutor."""

from collections.abc import Collection, Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Final

from thegame.coach import Theme
from thegame.course.exercises import Exercise, read_exercises
from thegame.course.sheets import read_file
from thegame.course.topics import Topic

PUZZLE_FILE: Final = Path(__file__).with_name("puzzles.toml")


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
