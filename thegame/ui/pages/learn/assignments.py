"""Why an exercise is on the table: as a step of a lesson, or as one of a set of puzzles."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Final, TypeAlias
from urllib.parse import urlencode

from thegame.coach import Theme
from thegame.course.exercises import Exercise
from thegame.course.lessons import Lesson
from thegame.course.progress import Progress, Solved
from thegame.course.puzzles import following, puzzle_of_day, puzzles, puzzles_about
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Button, Choice, Heading, Row, Text
from thegame.ui.pages.learn.sitting import WHOLE_ANSWER, Sitting

OWN: Final = "own"
"""Stands for a number in the address of a lesson that was opened from a file."""
END: Final = "end"
DAILY: Final = "daily"
MISTAKES: Final = "mistakes"

THEMES: Final = {
    Theme.SMALL_STEPS: phrase("Small steps"),
    Theme.BACKWARD_TRICK: phrase("Backward tricks"),
    Theme.FRESH_PILE: phrase("A fresh pile"),
    Theme.ORDER: phrase("The order of cards"),
    Theme.STOPPING: phrase("When to stop"),
    Theme.LEAST_BAD_JUMP: phrase("The least bad jump"),
    Theme.LIVE_CARDS: phrase("Live cards"),
    Theme.REQUESTS: phrase("Asking and listening"),
    Theme.ENDGAME: phrase("Endgames"),
    Theme.JUDGEMENT: phrase("Judgement"),
}
DIFFICULTIES: Final = (phrase("easy"), phrase("medium"), phrase("hard"))


def go(label: str, *, primary: bool = False, **params: object) -> Button:
    """A button that leads to another place on the Learn page."""
    return Button(label, "go", urlencode(params), primary=primary, key="N" if primary else "")


@dataclass(frozen=True)
class LessonStep:
    """`label` is the lesson's number, or `OWN`. Exercises count from 1."""

    label: str
    lesson: Lesson
    number: int

    @property
    def exercise(self) -> Exercise:
        return self.lesson.exercises[self.number - 1]

    @property
    def params(self) -> dict[str, str]:
        return {"lesson": self.label, "exercise": str(self.number)}

    def badge(self, say: Translator) -> str:
        return say("Exercise {number} of {count}", number=self.number, count=len(self.lesson.exercises))

    def task(self, say: Translator) -> str:
        return self.exercise.task.in_language(say.language)

    def intro(self, say: Translator) -> Iterator[Block]:
        title = self.lesson.title.in_language(say.language)
        yield Heading(title if self.label == OWN else f"{self.label}. {title}")
        yield Text(self.lesson.goal.in_language(say.language), "good")
        if self.lesson.idea:
            yield Text(self.lesson.idea.in_language(say.language))

    def bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        yield Row([go(f"← {say('Lessons')}")])
        steps = [
            (self._query(number), f"{number} ✓" if exercise.name in progress.exercises else str(number))
            for number, exercise in enumerate(self.lesson.exercises, 1)
        ]
        options = [*steps, (self._query(END), say("The rule"))]
        yield Choice(say("Exercise"), "go", options, self._query(self.number), compact=len(steps) > 4)

    def onward(self, say: Translator, progress: Progress) -> Button:
        if self.number < len(self.lesson.exercises):
            return go(say("Next exercise"), primary=True, lesson=self.label, exercise=self.number + 1)
        return go(say("Finish the lesson"), primary=True, lesson=self.label, exercise=END)

    def earned(self, sitting: Sitting, progress: Progress) -> Progress:
        solved = {*progress.exercises, self.exercise.name}
        done = all(exercise.name in solved for exercise in self.lesson.exercises)
        return Progress(lessons=(self.lesson.name,) * done, exercises=(self.exercise.name,))

    def _query(self, exercise: object) -> str:
        return urlencode({"lesson": self.label, "exercise": exercise})


@dataclass(frozen=True)
class Puzzle:
    """`among` is `DAILY`, `MISTAKES` or the number of a theme."""

    among: str
    name: str
    exercise: Exercise

    @classmethod
    def at(cls, params: Mapping[str, str], progress: Progress, today: date) -> "Puzzle":
        """The puzzle that an address names, or else the first unsolved one of its set."""
        among, name = params.get("puzzles", ""), params.get("puzzle", "")
        if among == DAILY and not name:
            name = puzzle_of_day(today).name
        members = _members(among, progress)
        name = name or following(members, "", _solved(among, progress)) or next(iter(members), "")
        if name in members:
            return cls(among if among in (DAILY, MISTAKES) else str(int(members[name].theme)), name, members[name])
        if among == MISTAKES:
            raise NothingToMend
        raise GameError(phrase("There is no such puzzle here. Choose another."))

    @property
    def params(self) -> dict[str, str]:
        return {"puzzles": self.among, "puzzle": self.name}

    def badge(self, say: Translator) -> str:
        return say("From your game") if self.among == MISTAKES else say(DIFFICULTIES[self.exercise.difficulty - 1])

    def task(self, say: Translator) -> str:
        return say("You went wrong here once. Find a better turn.") if self.among == MISTAKES else ""

    def intro(self, say: Translator) -> Iterator[Block]:
        if self.among == MISTAKES:
            yield Heading(say("Your own mistakes"))
            yield Text(say("It comes back until you solve it without being shown the answer."))
            return
        yield Heading(say("Puzzle of the day") if self.among == DAILY else say(THEMES[self.exercise.theme]))
        yield Text(say("A position from a game between bots. One turn here is tempting, and clearly worse."))
        yield Text(say("Every turn that is about as good as the best one counts."), "quiet")

    def bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        yield Row([go(f"← {say('Puzzles')}", tab="puzzles")])
        if self.among == DAILY:
            return
        members, solved = _members(self.among, progress), _solved(self.among, progress)
        options = [
            (urlencode({"puzzles": self.among, "puzzle": name}), self._entry(say, number, each, name in solved))
            for number, (name, each) in enumerate({**members, self.name: self.exercise}.items(), 1)
        ]
        yield Choice(say("Puzzle"), "go", options, urlencode(self.params), compact=True)

    def onward(self, say: Translator, progress: Progress) -> Button:
        members = {} if self.among == DAILY else _members(self.among, progress)
        if name := following(members, self.name, _solved(self.among, progress)):
            return go(say("Next puzzle"), primary=True, puzzles=self.among, puzzle=name)
        return go(say("More puzzles"), primary=True, tab="puzzles")

    def earned(self, sitting: Sitting, progress: Progress) -> Progress:
        if self.among == MISTAKES:
            return Progress(mended=(self.name,) * (sitting.hints < WHOLE_ANSWER))
        clean = not (sitting.hints or sitting.misses or self.name in progress.puzzles)
        return Progress(puzzles={self.name: Solved(self.exercise.theme, clean)})

    def _entry(self, say: Translator, number: int, exercise: Exercise, solved: bool) -> str:
        kind = THEMES[exercise.theme] if self.among == MISTAKES else DIFFICULTIES[exercise.difficulty - 1]
        return f"{number} · {say(kind)}{' ✓' * solved}"


Assignment: TypeAlias = LessonStep | Puzzle


class NothingToMend(LookupError):
    """The mistake has been put right, or there is none."""


def _members(among: str, progress: Progress) -> Mapping[str, Exercise]:
    if among == MISTAKES:
        return {name: mistake.exercise for name, mistake in progress.mistakes.items()}
    return next((puzzles_about(theme) for theme in Theme if among == str(int(theme))), puzzles())


def _solved(among: str, progress: Progress) -> set[str]:
    return set(progress.mended if among == MISTAKES else progress.puzzles)
