"""The next steps, in words and as links."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, assert_never

from thegame.coach import Theme
from thegame.course.progress.next_steps import Activity, NextStep, next_steps
from thegame.language.course import step_title
from thegame.language.reviewing import theme_words
from thegame.ui.board.blocks import Tile
from thegame.ui.pages.learn.assignments import Listed
from thegame.ui.pages.learn.screen import Screen


class Invitation(NamedTuple):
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


def invitations(screen: Screen) -> list[Invitation]:
    """Never empty."""
    learner = screen.learner
    return [invitation(screen, step) for step in next_steps(learner.progress, learner.syllabus, learner.today)]


def invitation(screen: Screen, step: NextStep) -> Invitation:
    say, syllabus = screen.say, screen.learner.syllabus
    title = step_title(say, step, syllabus)
    match step.activity:
        case Activity.GUIDED_GAME:
            reason = say("No rulebook: play a few turns with a partner, and meet each rule as you need it.")
            return Invitation(title, reason, say("Deal me in"), step.params, (3, 14, 97))
        case Activity.REPEATS:
            reason = say.plural(
                "{n} position that you missed is due today.",
                "{n} positions that you missed are due today.",
                step.number,
            )
            return Invitation(title, reason, say("Train"), step.params, ("?", "?!", "!"))
        case Activity.TRAINING:
            reason = say("Mixed puzzles near your level, with more on your weak themes. Nobody tells you the theme.")
            return Invitation(title, reason, say("Train"), step.params, ("?", "?", "!"))
        case Activity.LESSON | Activity.LESSON_FOR_HABIT | Activity.ADVANCED_LESSON:
            advanced = step.activity is Activity.ADVANCED_LESSON
            lesson = syllabus.lesson(step.number, advanced=advanced)
            reason = lesson.goal.in_language(say.language)
            if step.activity is Activity.LESSON_FOR_HABIT:
                reason = say("Your costliest habit lately: {habit}.", habit=theme_words(say, Theme(step.number)))
            params = Listed(lesson, step.number, advanced).resumed(screen.progress)
            return Invitation(title, reason, say("Open the lesson"), params, lesson.exercises[0].view.hand[:3])
        case Activity.GAME:
            reason = say(
                "Play it to the end: the coach counts what each turn cost, and keeps your mistakes as puzzles."
            )
            return Invitation(title, reason, say("Play a real game"), step.params, (2, 50, 99))
        case _:
            assert_never(step.activity)
