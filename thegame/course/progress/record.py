"""A learner's progress. It only grows, and two of them add up, so that no tab or import undoes another's work."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from hashlib import sha256
from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta

from thegame.coach import Review, ReviewedTurn, Theme, advise
from thegame.coach.habits import Habit
from thegame.course.exercises import Exercise
from thegame.course.rivals import RIVALS, rival_loss
from thegame.course.topics import Topic
from thegame.engine.notation import Record
from thegame.engine.rules import CARDS, MOST_PLAYERS, Play, Rules, Turn
from thegame.engine.view import View

INTERVALS: Final = (1, 3, 7, 16)
"""The days until a miss comes back, after 0, 1, 2 and 3 clean answers in a row. After the fourth it stays away."""

Name: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}\Z")]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**6)]
_Loss: TypeAlias = Annotated[float, Meta(ge=0, le=len(CARDS) ** 2)]


@dataclass(frozen=True)
class Solved:
    """A puzzle. It is `clean` if it was once solved at the first try, with no hint."""

    theme: Topic
    clean: bool


@dataclass(frozen=True)
class Drill:
    """A puzzle or mistake, `met` so often and last on `day`. `streak` counts the clean answers since a miss."""

    day: date
    met: _Count
    streak: _Count
    missed: bool

    def __post_init__(self) -> None:
        if self.day.year == date.max.year:
            raise ValueError("no day comes after it")

    @property
    def due(self) -> date | None:
        pending = self.missed and self.streak < len(INTERVALS)
        return self.day + timedelta(INTERVALS[self.streak]) if pending else None


@dataclass(frozen=True)
class PlayedGame:
    """`loss` is the coach's estimate of the cards lost in the learner's `turns`, and `habit` the costliest theme.

    `own_turns` and `own_loss` are what counts for the level: the turns without a hint, under the standard rules.
    `rivals` is what each of `RIVALS` would have lost in those turns.
    """

    day: date
    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
    turns: Annotated[int, Meta(ge=1, le=len(CARDS) + 1)]
    loss: _Loss
    cards_left: Annotated[int, Meta(ge=0, le=len(CARDS))]
    habit: Theme | None
    own_turns: _Count = 0
    own_loss: _Loss = 0.0
    rivals: tuple[_Loss, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rivals) not in (0, len(RIVALS)):
            raise ValueError("a loss for each rival, or none")

    @property
    def loss_per_turn(self) -> float:
        return self.loss / self.turns

    def counting(self, own: Collection[ReviewedTurn]) -> "PlayedGame":
        """The game with these turns counted for the level."""
        rivals = tuple(round(sum(rival_loss(turn, bot) for turn in own), 3) for bot in RIVALS)
        return replace(self, own_turns=len(own), own_loss=round(sum(turn.loss for turn in own), 3), rivals=rivals)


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

    taken: _Count
    chances: _Count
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
    number: _Count = 0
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
    lessons: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    puzzles: Mapping[str, Solved] = field(default_factory=dict)
    games: Mapping[str, PlayedGame] = field(default_factory=dict)
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    mended: tuple[str, ...] = ()
    drills: Mapping[str, Drill] = field(default_factory=dict)
    hinted: tuple[str, ...] = ()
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
            game = game.counting([turn for turn in review.own_turns if not _was_helped(turn, hinted)])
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


def _was_helped(turn: ReviewedTurn, hinted: Collection[str]) -> bool:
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
