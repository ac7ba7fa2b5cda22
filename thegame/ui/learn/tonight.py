"""The places on the path for one evening: its exercises, and real play with the coach watching."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import Final

from thegame.coach.habits import Diagnosis, Habit, diagnose
from thegame.course import evening as path
from thegame.course.evening import LEARNER, LESSON, PLAY, QUIZ, Step
from thegame.course.exercises import Exercise
from thegame.course.lessons import CourseLesson, Syllabus
from thegame.course.progress import Progress, Stretch, solving
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, RecordedTurn, from_link, to_link
from thegame.engine.rules import END_TURN, Play, Request, Strength
from thegame.language import Translator
from thegame.language.habits import habit_name
from thegame.search import estimates
from thegame.table import Table
from thegame.ui.board.blocks import Block, Button, Heading, Paragraph, Row
from thegame.ui.browser import Event
from thegame.ui.jobs import JobQuestion
from thegame.ui.learn.answering import Answering
from thegame.ui.learn.assignments import go

TONIGHT: Final = "tonight"


@dataclass(frozen=True)
class PathExercise:
    """One of the first positions, or the worked example or a drill of a habit's `lesson`."""

    step: Step
    exercise: Exercise
    lesson: CourseLesson | None = None

    @property
    def params(self) -> dict[str, str]:
        return self.step.params

    @property
    def is_example(self) -> bool:
        return self.step.name == LESSON

    def badge(self, say: Translator) -> str:
        if self.lesson is None:
            return f"{self.step.name}/{len(QUIZ)}"
        if self.is_example:
            return say("Example")
        return say("Exercise {number} of {count}", number=self.step.name, count=path.DRILLS)

    def task(self, say: Translator) -> str:
        return self.exercise.task.in_language(say.language)

    def intro(self, say: Translator) -> Iterator[Block]:
        if self.lesson is None or self.step.habit is None:
            yield Heading(say("What would you play?"))
            yield Paragraph(say("Play as you would at home. Your first try, without a hint, shows what to practise."))
            return
        yield Heading(habit_name(say, self.step.habit))
        yield from () if self.is_example else self.lesson_words(say)

    def lesson_words(self, say: Translator) -> Iterator[Block]:
        if self.lesson:
            yield Paragraph(self.lesson.idea.in_language(say.language))
            yield Paragraph(self.lesson.rule.in_language(say.language), "good")

    def bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        yield back_to_plan(say)

    def onward(self, say: Translator, progress: Progress, today: date) -> Button:
        if habit := self.step.habit:
            steps = path.practice(habit)
            step = steps[steps.index(self.step) + 1]
            label = say("Try it in a game") if step.name == PLAY else say("Next exercise")
            return go(say("Now you try") if self.is_example else label, primary=True, **step.params)
        if (following := path.next_step(progress)) and following in QUIZ:
            return go(say("Next position"), primary=True, **following.params)
        return go(say("See my plan"), primary=True, tab=TONIGHT)

    def missed(self, progress: Progress, today: date) -> Progress:
        return progress.evening.having_done(str(self.step), clean=False)

    def earned(self, answering: Answering, progress: Progress, today: date) -> Progress:
        done = progress.evening.having_done(str(self.step), clean=answering.unaided)
        if self.lesson and self.exercise in self.lesson.exercises:
            return done + solving(self.lesson, self.exercise, progress)
        return done


@dataclass(frozen=True)
class Dealing(JobQuestion):
    """Where does real play begin?"""

    habit: Habit | None
    players: int
    seed: int

    def work(self, progress: estimates.Progress | None = None) -> Stretch:
        table = path.dealt(self.habit, self.players, self.seed)
        return Stretch(to_link(table.record), table.revision)


@dataclass(frozen=True)
class Counting(JobQuestion):
    """Which chances did these turns hold? `name` tells the game and how far it has come, so one card asks nothing."""

    name: object
    record: Record = field(compare=False)
    numbers: tuple[int, ...]

    def work(self, progress: estimates.Progress | None = None) -> Diagnosis:
        return diagnose(self.record, self.numbers)


@dataclass(frozen=True)
class Playing:
    """A few turns with the coach watching one habit, or the last game. The game itself is kept in the progress."""

    step: Step

    @property
    def params(self) -> dict[str, str]:
        return self.step.params

    def table(self, progress: Progress) -> Table | None:
        stretch = progress.evening.games.get(str(self.step))
        return _table(stretch.link) if stretch else None

    def own_turns(self, progress: Progress, table: Table) -> list[RecordedTurn]:
        """The learner's finished turns."""
        first = progress.evening.games[str(self.step)].first
        return [turn for turn in table.turns[first - 1 :] if turn.seat == LEARNER and turn.end]

    def is_over(self, progress: Progress, table: Table) -> bool:
        enough = self.step.habit and len(self.own_turns(progress, table)) >= path.TURNS
        return table.over or bool(enough and not table.moving_bot)

    def question(self, progress: Progress, today: date) -> Dealing | Counting | None:
        if (table := self.table(progress)) is None:
            seed = 1000 * (today.toordinal() + 1000 * progress.evening.edits)
            return Dealing(self.step.habit, path.table_size(progress), seed)
        own = tuple(turn.number for turn in self.own_turns(progress, table))
        wanted = table.over or (self.step.habit and own)
        return Counting((table.game.seed, table.revision), table.record, own) if wanted else None

    def update(self, progress: Progress, event: Event) -> Progress:
        """What an event adds to the progress."""
        if (table := self.table(progress)) is None or event.revision != table.revision:
            return Progress()
        evening, name = progress.evening, str(self.step)
        if self.is_over(progress, table):
            others = {each: game for each, game in evening.games.items() if each != name}
            return evening.changed(games=others) if event.action == "again" else Progress()
        match event:
            case Event("ask", strength, pile=pile) if table.moving_bot and pile is not None:
                table = (
                    table.after(Request(LEARNER, Strength(strength), pile)) if strength in tuple(Strength) else table
                )
            case Event("go-on"):
                table = path.after_partners(table)
            case _ if table.moving_bot:
                return Progress()
            case Event("play", card=int(card), pile=pile) if pile is not None and card in table.view(LEARNER).hand:
                table = table.after(Play(card, pile))
            case Event("undo") if table.laid:
                table = table.undone(LEARNER)
            case Event("end-turn"):
                table = table.after(END_TURN)
            case _:
                return Progress()
        # The partners wait only where the learner's requests are counted.
        if self.step.habit not in (None, Habit.REQUESTS) or not table.view(LEARNER).hand:
            table = path.after_partners(table)
        more = evening.changed(games={**evening.games, name: replace(evening.games[name], link=to_link(table.record))})
        return more.evening.having_done(name, clean=True) + more if self.is_over(more, table) else more

    def answered(self, progress: Progress, answer: object) -> Progress:
        evening = progress.evening
        if isinstance(answer, Stretch):
            return evening.changed(games={**evening.games, str(self.step): answer})
        if not isinstance(answer, Diagnosis):
            return Progress()
        found, habit = path.tallies(answer), self.step.habit
        if habit is None:
            return evening.changed(after=found)
        return evening.changed(practised={**evening.practised, habit: found[habit]}) if habit in found else Progress()


def place_on_path(params: Mapping[str, str], syllabus: Syllabus, progress: Progress) -> PathExercise | Playing | None:
    """None for the plan, which is also where an address that makes no sense leads."""
    name = params.get("step", LESSON)
    habit = next((habit for habit in Habit if habit == params.get("habit")), None)
    step = Step(habit, name)
    if habit is None:
        if progress.evening.begun and step in QUIZ:
            return PathExercise(step, path.position(progress, step)[1])
        return Playing(step) if step == path.LAST_GAME and path.before(progress) else None
    if name == PLAY:
        return Playing(step)
    lesson = syllabus.lesson(int(habit.theme))
    number = path.practice(habit).index(step) if step in path.practice(habit) else 0
    exercise = path.exercises(habit, lesson, path.table_size(progress))[number]
    return PathExercise(path.practice(habit)[number], exercise, lesson)


def back_to_plan(say: Translator) -> Row:
    return Row([go(f"← {say('Tonight')}", tab=TONIGHT)])


@lru_cache(maxsize=64)
def _table(link: str) -> Table | None:
    """None for an imported game that cannot be played on, so that a new one is dealt."""
    try:
        return Table.of(from_link(link))
    except GameError:
        return None
