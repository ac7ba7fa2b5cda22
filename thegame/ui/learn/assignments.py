"""Why an exercise is on the table: as a step of a lesson, or as one of a set of puzzles."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Final, NamedTuple
from urllib.parse import urlencode

from thegame.course.exercises import Exercise
from thegame.course.lessons import ADVANCED, CourseLesson
from thegame.course.progress import Progress, Solved, solving, unsolved
from thegame.course.puzzles import drillable, following, next_puzzle, puzzle_of_day, puzzles, puzzles_about
from thegame.course.topics import TOPICS
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.language.course import topic_name
from thegame.search import is_ready
from thegame.ui.board.blocks import Block, Button, Choice, Heading, Paragraph, Row
from thegame.ui.learn.answering import WHOLE_ANSWER, Answering

OWN: Final = "own"
"""Stands for a number in the address of a lesson that was opened from a file."""
EXAMPLE: Final = "example"
END: Final = "end"
DAILY: Final = "daily"
MISTAKES: Final = "mistakes"
TRAIN: Final = "train"

DIFFICULTIES: Final = (phrase("easy"), phrase("medium"), phrase("hard"))


def go(label: str, *, primary: bool = False, **params: object) -> Button:
    """A button that leads to another place on the Learn page."""
    return Button(label, "go", urlencode(params), primary=primary, key="N" if primary else "")


class Listed(NamedTuple):
    """A lesson and its place in a course. The one that was opened from a file has no number."""

    lesson: CourseLesson
    number: int = 0
    advanced: bool = False

    def params(self, exercise: object = None) -> dict[str, str]:
        course = {"course": ADVANCED} if self.advanced else {}
        step = {} if exercise is None else {"exercise": str(exercise)}
        return {**course, "lesson": str(self.number or OWN), **step}

    def resumed(self, progress: Progress) -> dict[str, str]:
        """The address of its first unsolved exercise, or of its worked example if it has not been begun."""
        left = unsolved(self.lesson, progress)
        begun = 0 < len(left) < len(self.lesson.exercises)
        return self.params(left[0] if begun else EXAMPLE if self.lesson.example else 1)


@dataclass(frozen=True)
class LessonStep:
    """Exercises count from 1, and 0 is the worked example."""

    listed: Listed
    number: int

    @property
    def exercise(self) -> Exercise:
        lesson = self.listed.lesson
        return lesson.example if lesson.example and not self.number else lesson.exercises[self.number - 1]

    @property
    def params(self) -> dict[str, str]:
        return self.listed.params(self.number or EXAMPLE)

    @property
    def is_example(self) -> bool:
        return not self.number

    def badge(self, say: Translator) -> str:
        count = len(self.listed.lesson.exercises)
        return say("Exercise {number} of {count}", number=self.number, count=count) if self.number else say("Example")

    def task(self, say: Translator) -> str:
        return self.exercise.task.in_language(say.language)

    def intro(self, say: Translator) -> Iterator[Block]:
        lesson, number, _ = self.listed
        title = lesson.title.in_language(say.language)
        yield Heading(f"{number}. {title}" if number else title)
        notes = (*lesson.notes, *(lesson.disputes if is_ready() else ()))
        shown = (note for note in notes if self.number <= 1 or note.facts["part"] == self.number)
        yield from (Paragraph(say.error(note), "warn") for note in shown)
        yield Paragraph(lesson.goal.in_language(say.language), "good")
        if lesson.idea:
            yield Paragraph(lesson.idea.in_language(say.language))

    def bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        lesson = self.listed.lesson
        yield Row([go(f"← {say('Lessons')}", **({"course": ADVANCED} if self.listed.advanced else {}), primary=False)])
        left = unsolved(lesson, progress)
        steps: dict[object, str] = {EXAMPLE: say("Example")} if lesson.example else {}
        steps |= {n: str(n) if n in left else f"{n} ✓" for n in range(1, len(lesson.exercises) + 1)}
        options = [
            (urlencode(self.listed.params(step)), name) for step, name in (steps | {END: say("The rule")}).items()
        ]
        yield Choice(say("Exercise"), "go", options, urlencode(self.params), compact=len(steps) > 4)

    def onward(self, say: Translator, progress: Progress, today: date) -> Button:
        if self.number == len(self.listed.lesson.exercises):
            return go(say("Finish the lesson"), primary=True, **self.listed.params(END))
        label = say("Next exercise") if self.number else say("Now you try")
        return go(label, primary=True, **self.listed.params(self.number + 1))

    def missed(self, progress: Progress, today: date) -> Progress:
        return Progress()

    def earned(self, answering: Answering, progress: Progress, today: date) -> Progress:
        return solving(self.listed.lesson, self.exercise, progress)


@dataclass(frozen=True)
class Puzzle:
    """`among` is `DAILY`, `MISTAKES`, `TRAIN` or the number of a topic."""

    among: str
    name: str
    exercise: Exercise
    repeat: bool = False

    is_example: ClassVar[bool] = False

    @classmethod
    def at(cls, params: Mapping[str, str], progress: Progress, today: date) -> "Puzzle":
        """The puzzle that an address names, or else the next one of its set."""
        among, name = params.get("puzzles", ""), params.get("puzzle", "")
        members = _members(among, progress)
        if among == TRAIN and name not in members:
            name = next_puzzle(progress, today)
        elif among == DAILY and not name:
            name = puzzle_of_day(today).name
        elif not name:
            name = following(members, "", _solved(among, progress)) or next(iter(members), "") * (among != MISTAKES)
        # A link to a puzzle outlasts a change of its theme.
        if exercise := members.get(name) or (among != MISTAKES and puzzles().get(name)):
            among = among if among in (DAILY, MISTAKES, TRAIN) else str(int(exercise.theme))
            return cls(among, name, exercise, name in progress.drills and progress.drills[name].day < today)
        if among == MISTAKES:
            raise NothingToMend
        raise GameError(phrase("There is no such puzzle here. Choose another."))

    @property
    def params(self) -> dict[str, str]:
        return {"puzzles": self.among, "puzzle": self.name}

    @property
    def is_own(self) -> bool:
        """Whether it comes from the learner's game."""
        return self.name not in puzzles()

    def badge(self, say: Translator) -> str:
        if self.is_own:
            return say("From your game")
        return say("Once more") if self.repeat else say(DIFFICULTIES[self.exercise.difficulty - 1])

    def task(self, say: Translator) -> str:
        return say("You went wrong here once. Find a better turn.") if self.is_own else ""

    def intro(self, say: Translator) -> Iterator[Block]:
        names = {DAILY: say("Puzzle of the day"), MISTAKES: say("Your own mistakes"), TRAIN: say("Training")}
        yield Heading(names.get(self.among) or topic_name(say, self.exercise.theme))
        if self.among == TRAIN or self.is_own:
            yield Paragraph(
                say(
                    "A puzzle that you miss, or solve with a hint, comes back the next day. Once you solve it alone, "
                    "it comes back three more times: after 3, 7 and 16 days. Another miss starts that again."
                )
            )
        if self.is_own or self.exercise.cards:
            return
        yield Paragraph(say("One turn here is tempting, and clearly worse."))
        yield Paragraph(say("Every turn that is about as good as the best one counts."), "quiet")
        yield Paragraph(difficulty_note(say), "quiet")

    def bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        yield Row([go(f"← {say('Puzzles')}", tab="puzzles")])
        if self.among in (DAILY, TRAIN):
            return
        members, solved = _members(self.among, progress), _solved(self.among, progress)
        options = [
            (urlencode({"puzzles": self.among, "puzzle": name}), self._entry(say, number, each, name in solved))
            for number, (name, each) in enumerate({**members, self.name: self.exercise}.items(), 1)
        ]
        yield Choice(say("Puzzle"), "go", options, urlencode(self.params), compact=True)

    def onward(self, say: Translator, progress: Progress, today: date) -> Button:
        if self.among == TRAIN:
            return go(say("Next puzzle"), primary=True, puzzles=TRAIN, puzzle=next_puzzle(progress, today, self.name))
        members = {} if self.among == DAILY else _members(self.among, progress)
        if name := following(members, self.name, _solved(self.among, progress)):
            return go(say("Next puzzle"), primary=True, puzzles=self.among, puzzle=name)
        return go(say("Train"), primary=True, puzzles=TRAIN)

    def missed(self, progress: Progress, today: date) -> Progress:
        return progress.drilled(self.name, today, clean=False)

    def earned(self, answering: Answering, progress: Progress, today: date) -> Progress:
        unseen = self.name not in progress.drills
        drill = (
            progress.drilled(self.name, today, clean=answering.unaided) if answering.unaided or unseen else Progress()
        )
        if self.is_own:
            return drill + Progress(mended=(self.name,) * (answering.hints < WHOLE_ANSWER))
        return drill + Progress(puzzles={self.name: Solved(self.exercise.theme, answering.unaided and unseen)})

    def _entry(self, say: Translator, number: int, exercise: Exercise, solved: bool) -> str:
        kind = topic_name(say, exercise.theme) if self.is_own else say(DIFFICULTIES[exercise.difficulty - 1])
        return f"{number} · {kind}{' ✓' * solved}"


class NothingToMend(LookupError):
    """The mistake has been put right, or there is none."""


def difficulty_note(say: Translator) -> str:
    return say(
        "Difficulty comes from bots, not from people: two simple bots solve an easy puzzle, and neither a hard one."
    )


def _members(among: str, progress: Progress) -> Mapping[str, Exercise]:
    if among == MISTAKES:
        return {name: mistake.exercise for name, mistake in progress.mistakes.items()}
    if among == TRAIN:
        return drillable(progress)
    return next((puzzles_about(topic) for number, topic in TOPICS.items() if among == str(number)), puzzles())


def _solved(among: str, progress: Progress) -> set[str]:
    return set(progress.mended if among == MISTAKES else progress.puzzles)
