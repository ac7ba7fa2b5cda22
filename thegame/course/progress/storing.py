"""Progress as JSON: the same text in the store and in an exported file."""

import json
import re
from datetime import date
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from thegame.coach import Theme
from thegame.course.progress.record import Drill, Evening, Mistake, Name, PlayedGame, Progress, Solved
from thegame.course.topics import TOPICS
from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation import read_turn
from thegame.engine.notation.decoding import decoded
from thegame.engine.notation.header import newer_format
from thegame.engine.rules import write_turn

FORMAT: Final = "thegame-progress"
VERSION: Final = 3
MOST_BYTES: Final = 12 * 2**20
"""Of a file to import."""

_LONGEST_POSITION: Final = 1000
_LONG_AGO: Final = date(2000, 1, 1)
_SUCCESSORS: Final[dict[str, str]] = {"d9d0b2b9": "2499e625", "61ec172e": "5b8cb266", "dd2929df": "8570d2c6"}
"""For each exercise of the first release that another position has replaced, the name of that one."""


class _StoredSolved(Struct):
    theme: Annotated[int, Meta(ge=int(min(TOPICS)), le=int(max(TOPICS)))]
    clean: bool


class _StoredMistake(Struct):
    position: str
    theme: Theme
    played: Annotated[str, Meta(max_length=_LONGEST_POSITION)]


class _Stored(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]
    guided: bool = False
    lessons: tuple[Name, ...] = ()
    exercises: tuple[Name, ...] = ()
    puzzles: dict[Name, _StoredSolved] = {}
    games: dict[Name, PlayedGame] = {}
    mistakes: dict[Name, _StoredMistake] = {}
    mended: tuple[Name, ...] = ()
    drills: dict[Name, Drill] = {}
    hinted: tuple[Name, ...] = ()
    evening: Evening = msgspec.field(default_factory=Evening)


def write_progress(progress: Progress) -> str:
    puzzles = {name: _StoredSolved(each.theme, each.clean) for name, each in progress.puzzles.items()}
    mistakes = {
        name: _StoredMistake(each.position, each.theme, write_turn(each.played))
        for name, each in progress.mistakes.items()
    }
    entries: dict[str, Any] = vars(progress) | {"puzzles": puzzles, "mistakes": mistakes}
    return msgspec.json.encode(_Stored(FORMAT, VERSION, **entries)).decode() + "\n"


def read_progress(source: str | bytes, *, checked: bool = False) -> Progress:
    """Raises a `GameError` that names the damaged entry. In a text that was `checked` before, no position is played."""
    text = source if checked else decoded(source, MOST_BYTES)
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise UnreadableText(phrase("The text is damaged, cut short, or not saved progress."), line=line) from None
    if not isinstance(entries, dict) or entries.get("format") != FORMAT:
        raise UnreadableText(phrase("The text is damaged, cut short, or not saved progress."))
    if isinstance(version := entries.get("version"), int) and version > VERSION:
        raise newer_format(str(version)[:20])
    try:
        stored = msgspec.convert(entries, _Stored)
        mistakes = {name: Mistake(m.position, m.theme, read_turn(m.played)) for name, m in stored.mistakes.items()}
        for mistake in () if checked else mistakes.values():
            check_mistake(mistake)
    except msgspec.ValidationError as error:
        key = found[1] if (found := re.search(r"`\$\.(\w+)", str(error))) else "version"
        raise UnreadableText(phrase("The entry “{key}” is damaged."), key=key) from None
    except ValueError:
        raise UnreadableText(phrase("The entry “{key}” is damaged."), key="mistakes") from None
    puzzles = {name: Solved(TOPICS[each.theme], each.clean) for name, each in stored.puzzles.items()}
    plain = {name: getattr(stored, name) for name in vars(Progress()) if name not in ("puzzles", "mistakes")}
    progress = Progress(**plain, puzzles=puzzles, mistakes=mistakes)
    return _migrated(progress) if stored.version == 1 else progress


def check_mistake(mistake: Mistake) -> None:
    """Raises `ValueError` unless it can be put to the learner."""
    if len(mistake.position) > _LONGEST_POSITION:
        raise ValueError
    exercise = mistake.exercise
    if exercise.view.outcome or exercise.is_about_asking or exercise.record.guessing:
        raise ValueError
    exercise.view.after(mistake.played)


def _migrated(first: Progress) -> Progress:
    """Version 1 knew no days for puzzles, so one that was not solved cleanly is due at once."""
    drills = {name: Drill(_LONG_AGO, 1, int(each.clean), not each.clean) for name, each in first.puzzles.items()}
    successors = tuple(_SUCCESSORS[name] for name in first.exercises if name in _SUCCESSORS)
    return first + Progress(exercises=successors, drills=drills)
