"""A learner's progress. It only grows, and two of them add up, so that no tab or import undoes another's work."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from typing import Final, TypeVar

from thegame.coach import Review, ReviewedTurn, Theme
from thegame.course.exercises import Exercise
from thegame.engine.notation import Record
from thegame.engine.rules import Turn

MOST_GAMES: Final = 300
MOST_MISTAKES: Final = 60
MOST_NAMES: Final = 3000
"""Past these limits the oldest entries go."""

T = TypeVar("T")


@dataclass(frozen=True)
class Solved:
    """A puzzle. It is `clean` if it was once solved at the first try, with no hint."""

    theme: Theme
    clean: bool


@dataclass(frozen=True)
class PlayedGame:
    """`loss` is the coach's estimate of the cards lost in the learner's `turns`, and `habit` the costliest theme."""

    day: date
    players: int
    turns: int
    loss: float
    cards_left: int
    habit: Theme | None

    @property
    def loss_per_turn(self) -> float:
        return self.loss / self.turns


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
class Progress:
    """Everything is listed by name, the oldest first. `mended` are the mistakes that have been put right."""

    guided: bool = False
    lessons: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    puzzles: Mapping[str, Solved] = field(default_factory=dict)
    games: Mapping[str, PlayedGame] = field(default_factory=dict)
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    mended: tuple[str, ...] = ()

    @classmethod
    def of_review(cls, review: Review, day: date) -> "Progress":
        """What a reviewed game adds: its moments, and if it was played to the end in earnest, its losses."""
        record = review.record
        if record.guessing or len(record.bots) == record.rules.players:
            return cls()
        found = (_mistake(turn) for number in review.moments if (turn := review.turn(number)))
        mistakes = {mistake.exercise.name: mistake for mistake in found}
        if (outcome := record.view.outcome) is None or record.practice or not review.own_turns:
            return cls(mistakes=mistakes)
        turns, habit = len(review.own_turns), review.habit.theme if review.habit else None
        loss = round(review.loss_per_turn * turns, 2)
        name = sha256(" ".join(str(play) for turn in record.turns for play in turn.plays).encode()).hexdigest()[:8]
        game = PlayedGame(day, record.rules.players, turns, loss, outcome.cards_left, habit)
        return cls(games={name: game}, mistakes=mistakes)

    def __add__(self, more: "Progress") -> "Progress":
        mended = _joined(self.mended, more.mended)
        clean = {name: solved for name, solved in self.puzzles.items() if solved.clean}
        # A game keeps the day on which it was first seen.
        games = sorted({**self.games, **more.games, **self.games}.items(), key=lambda named: named[1].day)
        mistakes = {name: each for name, each in {**self.mistakes, **more.mistakes}.items() if name not in mended}
        return Progress(
            self.guided or more.guided,
            _joined(self.lessons, more.lessons),
            _joined(self.exercises, more.exercises),
            _latest({**self.puzzles, **more.puzzles, **clean}, MOST_NAMES),
            _latest(dict(games), MOST_GAMES),
            _latest(mistakes, MOST_MISTAKES),
            mended,
        )


def _mistake(turn: ReviewedTurn) -> Mistake:
    decision = turn.costliest
    return Mistake(Exercise.position_of(Record.of(decision.advice.view)), turn.theme, decision.verdict.turn)


def _joined(names: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names + more))[-MOST_NAMES:]


def _latest(entries: Mapping[str, T], most: int) -> dict[str, T]:
    return dict(list(entries.items())[-most:])
