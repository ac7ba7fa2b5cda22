"""What a learner has done, and the text in which it is kept.

Progress only grows, and two of them add up, so that no tab or import undoes another's work.
"""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache
from hashlib import sha256
from typing import Annotated, Any, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from thegame.coach import Review, ReviewedTurn, Theme, advise
from thegame.coach.habits import Habit
from thegame.course.exercises import Exercise
from thegame.course.lessons import CourseLesson, our_lessons
from thegame.course.level import Count, PlayedGame
from thegame.course.topics import TOPICS
from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation import Record, read_turn
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.text import decoded
from thegame.engine.rules import MOST_PLAYERS, Play, Rules, Turn, write_turn
from thegame.engine.view import View

INTERVALS: Final = (1, 3, 7, 16)
"""The days until a miss comes back, after 0, 1, 2 and 3 clean answers in a row. After the fourth it stays away."""

FORMAT: Final = "thegame-progress"
VERSION: Final = 3
MOST_BYTES: Final = 12 * 2**20
"""Of a file to import."""

_LONGEST_POSITION: Final = 1000
_LONG_AGO: Final = date(2000, 1, 1)
_SUCCESSORS: Final[dict[str, str]] = {"d9d0b2b9": "2499e625", "61ec172e": "5b8cb266", "dd2929df": "8570d2c6"}
"""For each exercise of the first release that another position has replaced, the name of that one."""

Name: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}\Z")]
_TopicNumber: TypeAlias = Annotated[int, Meta(ge=int(min(TOPICS)), le=int(max(TOPICS)))]


@dataclass(frozen=True)
class Solved:
    """A puzzle. It is `clean` if it was once solved at the first try, with no hint."""

    theme: _TopicNumber
    clean: bool


@dataclass(frozen=True)
class Drill:
    """A puzzle or mistake, `met` so often and last on `day`. `streak` counts the clean answers since a miss."""

    day: date
    met: Count
    streak: Count
    missed: bool

    def __post_init__(self) -> None:
        if self.day.year == date.max.year:
            raise ValueError("no day comes after it")

    @property
    def due(self) -> date | None:
        pending = self.missed and self.streak < len(INTERVALS)
        return self.day + timedelta(INTERVALS[self.streak]) if pending else None


@dataclass(frozen=True)
class Mistake:
    """A turn of one's own to try again. `position` holds only what the player knew."""

    position: str
    theme: Theme
    played: Turn

    @property
    def exercise(self) -> Exercise:
        return Exercise(self.position, self.theme, tempting=self.played)


@dataclass(frozen=True)
class Tally:
    """The chances to use a habit, or the positions that test it."""

    taken: Count
    chances: Count
    weak: bool


@dataclass(frozen=True)
class Stretch:
    """A game as a link's text. The learner plays it from the turn numbered `first`."""

    link: str
    first: Annotated[int, Meta(ge=1, le=10**6)]


@dataclass(frozen=True)
class Evening:
    """The path for one evening. It can start again, so two of them do not add up: the one with more `edits` stands."""

    edits: Annotated[int, Meta(ge=0, le=10**9)] = 0
    number: Count = 0
    players: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)] = 0
    """Zero until the learner has said."""
    begun: bool = False
    done: dict[Name, bool] = field(default_factory=dict)
    """The steps, and whether each went well at the first try."""
    games: dict[Name, Stretch] = field(default_factory=dict)
    before: dict[Habit, Tally] = field(default_factory=dict)
    """From a game of the learner's, if they chose that over the first positions."""
    practised: dict[Habit, Tally] = field(default_factory=dict)
    after: dict[Habit, Tally] = field(default_factory=dict)

    def changed(self, **fields: Any) -> "Progress":
        """What a change adds to the progress."""
        changed = replace(self, **fields)
        return Progress() if changed == self else Progress(evening=replace(changed, edits=self.edits + 1))

    def having_done(self, step: str, *, clean: bool) -> "Progress":
        return self.changed(done={step: clean} | self.done)


@dataclass(frozen=True)
class Progress:
    """Everything is listed by name, the oldest first. `mended` are the mistakes that have been put right."""

    guided: bool = False
    lessons: tuple[Name, ...] = ()
    exercises: tuple[Name, ...] = ()
    puzzles: Mapping[Name, Solved] = field(default_factory=dict)
    games: Mapping[Name, PlayedGame] = field(default_factory=dict)
    mistakes: Mapping[Name, Mistake] = field(default_factory=dict)
    mended: tuple[Name, ...] = ()
    drills: Mapping[Name, Drill] = field(default_factory=dict)
    hinted: tuple[Name, ...] = ()
    """The positions in which the coach has helped."""
    evening: Evening = field(default_factory=Evening)

    @property
    def open_mistakes(self) -> dict[str, Mistake]:
        mended = set(self.mended)
        return {name: mistake for name, mistake in self.mistakes.items() if name not in mended}

    def drilled(self, name: str, day: date, *, clean: bool) -> "Progress":
        """What one more answer adds. A clean one moves a miss on only if it was due."""
        before = self.drills.get(name, Drill(date.min, 0, 0, missed=name in self.mistakes))
        if not clean:
            return Progress(drills={name: Drill(day, before.met + 1, 0, missed=True)})
        if before.met and not (before.due and before.due <= day):
            return Progress()
        return Progress(drills={name: Drill(day, before.met + 1, before.streak + 1, before.missed)})

    @classmethod
    def of_hint(cls, view: View) -> "Progress":
        return cls(hinted=(_name_of(view),))

    @classmethod
    def of_review(cls, review: Review, day: date, hinted: Collection[str] = ()) -> "Progress":
        """What a reviewed game adds: its moments, and if it was played to the end in earnest, its losses."""
        record = review.record
        if record.guessing or len(record.bots) == record.rules.players:
            return cls()
        found = (_mistake(turn) for number in review.moments if (turn := review.turn(number)))
        mistakes = {mistake.exercise.name: mistake for mistake in found if _holds_alone(mistake)}
        if (outcome := record.view.outcome) is None or record.practice or not review.own_turns:
            return cls(mistakes=mistakes)
        turns = len(review.own_turns)
        habit = weakest.habit.theme if (weakest := review.habits.practise) else None
        loss = round(review.loss_per_turn * turns, 2)
        game = PlayedGame(day, record.rules.players, turns, loss, outcome.cards_left, habit)
        if replace(record.rules, requests=True) == Rules(record.rules.players):
            game = game.counting([turn for turn in review.own_turns if not was_helped(turn, hinted)])
        return cls(games={game_name(record): game}, mistakes=mistakes)

    def __add__(self, more: "Progress") -> "Progress":
        mended = _joined(self.mended, more.mended)
        clean = {name: solved for name, solved in self.puzzles.items() if solved.clean}
        # A game keeps the day on which it was first seen.
        games = sorted({**self.games, **more.games, **self.games}.items(), key=lambda named: named[1].day)
        drills = dict(self.drills)
        for name, drill in more.drills.items():
            if name not in drills or (drill.met, drill.day) > (drills[name].met, drills[name].day):
                drills.pop(name, None)
                drills[name] = drill
        # A mended mistake stays for as long as it is to come back.
        retired = {name for name in mended if name not in drills or drills[name].due is None}
        mistakes = {name: each for name, each in {**self.mistakes, **more.mistakes}.items() if name not in retired}
        return Progress(
            self.guided or more.guided,
            _joined(self.lessons, more.lessons),
            _joined(self.exercises, more.exercises),
            {**self.puzzles, **more.puzzles, **clean},
            dict(games),
            mistakes,
            mended,
            drills,
            _joined(self.hinted, more.hinted),
            max(self.evening, more.evening, key=lambda evening: evening.edits),
        )


def game_name(record: Record) -> str:
    """A game's name in the progress: the same for all copies of it."""
    return sha256(" ".join(str(step) for step in record.steps if isinstance(step, Play)).encode()).hexdigest()[:8]


def _name_of(view: View) -> str:
    return sha256(bytes([*view.tops, *view.hand])).hexdigest()[:8]


def was_helped(turn: ReviewedTurn, hinted: Collection[str]) -> bool:
    """Whether a hint was asked for at any point of the turn. `hinted` is that of a `Progress`."""
    start = turn.decisions[0].advice.view
    return any(_name_of(start.after(turn.played[:laid])) in hinted for laid in range(len(turn.played) + 1))


def _mistake(turn: ReviewedTurn) -> Mistake:
    decision = turn.costliest
    return Mistake(Exercise.position_of(Record.of(decision.advice.view)), turn.theme, decision.verdict.turn)


def _holds_alone(mistake: Mistake) -> bool:
    """A puzzle has lost its game's history, and a close verdict can depend on that."""
    verdict = advise(mistake.exercise.view, mistake.played).tried
    return verdict is not None and not verdict.grade.is_right


def _joined(names: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names + more))


def unsolved(lesson: CourseLesson, progress: Progress) -> list[int]:
    """The numbers of its exercises that are still to do, from 1. The lesson is done when there are none."""
    if lesson.is_ours and lesson.name in progress.lessons:
        return []
    return [number for number, each in enumerate(lesson.exercises, 1) if not _is_solved(lesson, each, progress)]


def solving(lesson: CourseLesson, exercise: Exercise, progress: Progress) -> Progress:
    """What solving an exercise adds."""
    more = Progress(exercises=(_exercise_name(lesson, exercise),))
    return more + Progress(lessons=(lesson.name,) * (lesson.is_ours and not unsolved(lesson, progress + more)))


def _exercise_name(lesson: CourseLesson, exercise: Exercise) -> str:
    """A teacher's lesson may be a copy of another, so its exercises carry its name."""
    return exercise.name if lesson.is_ours else f"{lesson.name}-{exercise.name}"


def _is_solved(lesson: CourseLesson, exercise: Exercise, progress: Progress) -> bool:
    # Version 1 knew a teacher's exercise by its position alone.
    formerly = exercise.name in progress.exercises and (
        exercise.name not in _our_exercises() or lesson.name in progress.lessons
    )
    return formerly or _exercise_name(lesson, exercise) in progress.exercises


@cache
def _our_exercises() -> frozenset[str]:
    return frozenset(exercise.name for lesson in our_lessons() for exercise in lesson.exercises)


class _StoredMistake(Struct):
    position: str
    theme: Theme
    played: Annotated[str, Meta(max_length=_LONGEST_POSITION)]


class _Stored(Struct):
    """What the text holds beside the fields of `Progress`, or in another form."""

    version: Annotated[int, Meta(ge=1)]
    mistakes: dict[Name, _StoredMistake] = {}


def write_progress(progress: Progress) -> str:
    """JSON: the same text in the store and in an exported file."""
    mistakes = {
        name: _StoredMistake(m.position, m.theme, write_turn(m.played)) for name, m in progress.mistakes.items()
    }
    entries = {"format": FORMAT, "version": VERSION, **vars(progress), "mistakes": mistakes}
    return msgspec.json.encode(entries).decode() + "\n"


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
        progress = replace(msgspec.convert(entries | {"mistakes": {}}, Progress), mistakes=mistakes)
    except msgspec.ValidationError as error:
        key = found[1] if (found := re.search(r"`\$\.(\w+)", str(error))) else "version"
        raise UnreadableText(phrase("The entry “{key}” is damaged."), key=key) from None
    except ValueError:
        raise UnreadableText(phrase("The entry “{key}” is damaged."), key="mistakes") from None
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
