"""The next steps, in words and as links."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from thegame.coach import Theme
from thegame.course.progress.next_steps import Activity, NextStep, next_steps
from thegame.course.puzzles import puzzle_of_day, puzzles_about
from thegame.language.reviewing import theme_words
from thegame.ui.board.blocks import Tile
from thegame.ui.pages.learn.assignments import DAILY, MISTAKES, THEMES
from thegame.ui.pages.learn.screen import Screen


class Invitation(NamedTuple):
    """`params` are those of its address. `cards` are decoration."""

    title: str
    reason: str
    label: str
    params: dict[str, object]
    cards: Sequence[int | str]

    @property
    def sign(self) -> str:
        """What its small card shows. A number there always means a lesson."""
        return str(self.params.get("lesson", "?" if "puzzles" in self.params else "!"))

    def tile(self, screen: Screen) -> Tile:
        return Tile(self.sign, self.title, self.reason, screen.link("", self.params))


def invitations(screen: Screen) -> list[Invitation]:
    """Never empty."""
    steps = next_steps(screen.progress, screen.learner.syllabus.lessons, puzzle_of_day(screen.learner.today).name)
    offered = (
        step for step in steps if step.activity != Activity.PUZZLES_FOR_HABIT or puzzles_about(Theme(step.number))
    )
    return [invitation(screen, step) for step in offered]


def invitation(screen: Screen, step: NextStep) -> Invitation:
    say, number = screen.say, step.number
    match step.activity:
        case Activity.GUIDED_GAME:
            reason = say("No rulebook: play a few turns with a partner, and meet each rule as you need it.")
            return Invitation(
                say("Your first game, in three minutes"), reason, say("Deal me in"), {"guide": 1}, (3, 14, 97)
            )
        case Activity.MISTAKES:
            count = len(screen.progress.mistakes)
            reason = say.plural(
                "{n} turn from your games is waiting for a better answer.",
                "{n} turns from your games are waiting for a better answer.",
                count,
            )
            return Invitation(
                say("Your own mistakes"), reason, say("Put them right"), {"puzzles": MISTAKES}, ("?", "?!", "!")
            )
        case Activity.LESSON | Activity.LESSON_FOR_HABIT:
            lesson = screen.learner.syllabus.lessons[number]
            title = say("Lesson {number}: {title}", number=number, title=lesson.title.in_language(say.language))
            reason = (
                lesson.goal.in_language(say.language) if step.activity is Activity.LESSON else _habit(screen, number)
            )
            return Invitation(
                title, reason, say("Open the lesson"), lesson_params(screen, number), lesson.exercises[0].view.hand[:3]
            )
        case Activity.PUZZLES_FOR_HABIT:
            title = say("Puzzles: {theme}", theme=say(THEMES[Theme(number)]))
            return Invitation(title, _habit(screen, number), say("Solve"), {"puzzles": number}, ("?", "?", "!"))
        case Activity.DAILY_PUZZLE:
            reason = say("One position, the same for everybody. Can you resist the tempting turn?")
            return Invitation(
                say("Puzzle of the day"),
                reason,
                say("Solve"),
                {"puzzles": DAILY},
                puzzle_of_day(screen.learner.today).view.hand[:3],
            )
        case Activity.GAME:
            reason = say(
                "Play it to the end: the coach counts what each turn cost, and keeps your mistakes as puzzles."
            )
            return Invitation(say("A real game"), reason, say("Play a real game"), {"page": "play"}, (2, 50, 99))
        case _:
            assert_never(step.activity)


def lesson_params(screen: Screen, number: int) -> dict[str, object]:
    """The lesson's first unsolved exercise."""
    exercises = enumerate(screen.learner.syllabus.lessons[number].exercises, 1)
    unsolved = (index for index, exercise in exercises if exercise.name not in screen.progress.exercises)
    return {"lesson": number, "exercise": next(unsolved, 1)}


def _habit(screen: Screen, theme: int) -> str:
    say = screen.say
    return say("Your costliest habit lately: {habit}.", habit=theme_words(say, Theme(theme)))
