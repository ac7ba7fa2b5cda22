"""What the screens without a card table are built from: links, sections, and the suggested next steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from thegame.course.progress import Progress
from thegame.course.progress.next_steps import Activity, NextStep, next_steps
from thegame.language import Translator
from thegame.language.course import step_title
from thegame.ui.board.blocks import Block, Box, Heading, Link, Tile
from thegame.ui.learn.assignments import Listed
from thegame.ui.learn.state import Learner
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class Screen:
    visit: Visit
    learner: Learner

    @property
    def say(self) -> Translator:
        return self.visit.say

    @property
    def progress(self) -> Progress:
        return self.learner.progress

    def link(self, label: str, params: Mapping[str, object], *, primary: bool = False) -> Link:
        """To a place on the Learn page, with no page load; or to another `page`."""
        within = {name: value for name, value in params.items() if name != "page"}
        href = self.visit.link(str(params.get("page", "learn")), **within)
        return Link(label, href, primary, action="" if "page" in params else "go")


def section(heading: str, *blocks: Block) -> Box:
    return Box([Heading(heading), *blocks], "section")


class Suggestion(NamedTuple):
    """`params` are those of its address. `cards` are decoration."""

    title: str
    reason: str
    label: str
    params: Mapping[str, object]
    cards: Sequence[int | str]

    def tile(self, screen: Screen) -> Tile:
        """A number on its small card always means a lesson."""
        sign = self.params.get("lesson", "?" if "puzzles" in self.params else "!")
        return Tile(str(sign), self.title, self.reason, screen.link("", self.params))


def suggestions(screen: Screen) -> list[Suggestion]:
    """Never empty."""
    learner = screen.learner
    return [suggestion(screen, step) for step in next_steps(learner.progress, learner.syllabus, learner.today)]


def suggestion(screen: Screen, step: NextStep) -> Suggestion:
    say, syllabus = screen.say, screen.learner.syllabus
    title = step_title(say, step, syllabus)
    match step.activity:
        case Activity.GUIDED_GAME:
            reason = say("No rulebook: play a few turns with a partner, and meet each rule as you need it.")
            return Suggestion(title, reason, say("Deal me in"), step.params, (3, 14, 97))
        case Activity.REPEATS:
            reason = say.plural(
                "{n} position that you missed is due today.",
                "{n} positions that you missed are due today.",
                step.number,
            )
            return Suggestion(title, reason, say("Train"), step.params, ("?", "?!", "!"))
        case Activity.TRAINING:
            reason = say("Mixed puzzles near your level, with more on your weak themes. Nobody tells you the theme.")
            return Suggestion(title, reason, say("Train"), step.params, ("?", "?", "!"))
        case Activity.LESSON | Activity.LESSON_FOR_HABIT | Activity.ADVANCED_LESSON:
            advanced = step.activity is Activity.ADVANCED_LESSON
            lesson = syllabus.lesson(step.number, advanced=advanced)
            reason = lesson.goal.in_language(say.language)
            if step.activity is Activity.LESSON_FOR_HABIT:
                reason = say("Your latest games show that this would help you most.")
            params = Listed(lesson, step.number, advanced).resumed(screen.progress)
            return Suggestion(title, reason, say("Open the lesson"), params, lesson.exercises[0].view.hand[:3])
        case Activity.GAME:
            reason = say(
                "Play it to the end: the coach counts what each turn cost, and keeps your mistakes as puzzles."
            )
            return Suggestion(title, reason, say("Play a real game"), step.params, (2, 50, 99))
        case _:
            assert_never(step.activity)
