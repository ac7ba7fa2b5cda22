"""The two courses: their lists, the steps of a lesson, and its end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Final, NamedTuple
from urllib.parse import urlencode

from thegame.course.examples import example, examples
from thegame.course.lessons import ADVANCED, CourseLesson
from thegame.course.progress import Progress, solving, unsolved
from thegame.course.puzzles import puzzles_about
from thegame.course.topics import Skill, Topic
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.language.course import case_rows, rule_words, worth_words
from thegame.language.reviewing import outcome_words
from thegame.search import is_ready
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Choice,
    Fold,
    Grid,
    Heading,
    Hero,
    Link,
    Paragraph,
    Row,
    Tile,
    Upload,
)
from thegame.ui.browser import whole_number
from thegame.ui.learn.answering import Answering, Assignment
from thegame.ui.learn.state import TONIGHT, Learner, Screen, TabPlace, go, section
from thegame.ui.routes import out_of_range

OWN: Final = "own"
"""Stands for a number in the address of a lesson that was opened from a file."""
EXAMPLE: Final = "example"
END: Final = "end"

_SAME_DEAL: Final = {"?": 2, "!": 3}
"""The examples in which one deal is played badly and well, by their signs."""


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

    def title(self, screen: Screen) -> str:
        say, title = screen.say, self.lesson.title.in_language(screen.say.language)
        if self.advanced:
            return say("Advanced lesson {number}: {title}", number=self.number, title=title)
        return say("Lesson {number}: {title}", number=self.number, title=title)


def in_lesson(params: Mapping[str, str], learner: Learner, *, advanced: bool) -> "LessonStep | LessonEnd":
    """What an address with a `lesson` names. Raises a `GameError` if there is no such thing."""
    if params["lesson"] != OWN:
        number = whole_number(params["lesson"]) or 0
        listed = Listed(learner.syllabus.lesson(number, advanced=advanced), number, advanced)
    elif isinstance(own := learner.own_lesson, GameError):
        raise own.with_traceback(None)
    elif own is None:
        raise GameError(phrase("This lesson came from a file. Open that file again below, under “For teachers”."))
    else:
        listed = Listed(own)
    lesson, named = listed.lesson, params.get("exercise", EXAMPLE)
    if error := out_of_range(params, exercise=range(1, len(lesson.exercises) + 1)):
        raise error
    if named == END:
        return LessonEnd(listed)
    if named == EXAMPLE and lesson.example:
        return LessonStep(lesson.example, listed, 0, is_example=True)
    number = whole_number(named) or 1
    return LessonStep(lesson.exercises[number - 1], listed, number, shows_luck=lesson.shows_luck)


@dataclass(frozen=True)
class Course(TabPlace):
    """The list of lessons. `error` is why an address has led here instead of to a lesson."""

    advanced: bool = False
    error: GameError | None = None

    @property
    def params(self) -> dict[str, str]:
        return {"course": ADVANCED} if self.advanced else {}

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say = screen.say
        if self.error:
            yield Paragraph(say.error(self.error), "bad")
        yield _advanced_invitation(screen) if self.advanced else _evening_invitation(screen)
        basic = replace(screen.link(say("Basic course"), {"tab": "lessons"}), current=not self.advanced)
        yield Row([basic, replace(screen.link(say("Advanced course"), {"course": ADVANCED}), current=self.advanced)])
        lessons = [each for each in _all_lessons(screen) if each.advanced == self.advanced]
        if isinstance(own := screen.learner.own_lesson, CourseLesson) and not self.advanced:
            lessons.append(Listed(own))
        yield Box([_tile(screen, each) for each in lessons], "tiles")
        if not self.advanced:
            yield from _beside_lessons(screen)


def _all_lessons(screen: Screen) -> list[Listed]:
    syllabus = screen.learner.syllabus
    basic = (Listed(lesson, number) for number, lesson in syllabus.lessons.items())
    return [*basic, *(Listed(lesson, number, advanced=True) for number, lesson in syllabus.advanced.items())]


def _evening_invitation(screen: Screen) -> Hero:
    say = screen.say
    about = say("Find the habits that will save your table the most cards, and practise just those.")
    label = say("Go on") if screen.progress.evening.begun else say("Begin")
    links = [screen.link(label, {"tab": TONIGHT}, primary=True), screen.link(say("Learn the rules"), {"guide": 1})]
    return Hero(say("About 30 minutes"), say("Get better tonight"), [Paragraph(about), Row(links)], (35, 45, 55))


def _advanced_invitation(screen: Screen) -> Hero:
    say, lessons = screen.say, [each for each in _all_lessons(screen) if each.advanced]
    first = next((each for each in lessons if unsolved(each.lesson, screen.progress)), lessons[0])
    about = say("The expert sometimes breaks the rules of the basic strategy. These lessons show when, and why.")
    start = Row([screen.link(say("Open the lesson"), first.resumed(screen.progress), primary=True)])
    cards = first.lesson.exercises[0].view.hand[:3]
    return Hero(say("Past the basics"), first.title(screen), [Paragraph(about), start], cards)


def _tile(screen: Screen, listed: Listed) -> Tile:
    say, lesson = screen.say, listed.lesson
    left, count = len(unsolved(lesson, screen.progress)), len(lesson.exercises)
    title, goal = (each.in_language(say.language) for each in (lesson.title, lesson.goal))
    link, score = screen.link("", listed.resumed(screen.progress)), f"{count - left}/{count}"
    return Tile(str(listed.number or "+"), title, goal, link, score if left else f"✓ {say('done')}", done=not left)


def _beside_lessons(screen: Screen) -> Iterator[Block]:
    say = screen.say
    for error in screen.learner.syllabus.broken.values():
        yield Paragraph(say("A lesson could not be read. {cause}", cause=say.error(error)), "bad")
    yield from _examples(screen)
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = Row([Button(say("Save a lesson to change"), "template"), Upload(say("Open my lesson"), "open-lesson")])
    yield Fold(say("For teachers: your own lessons"), [Paragraph(about), tools])
    notebooks = {"start": say("The Game in Python"), "coach": say("How the coach thinks")}
    links = [screen.link(title, {"page": "learn", "notebook": name}) for name, title in notebooks.items()]
    yield Fold(say("For programmers: notebooks with their code"), [Row(links)], open=True)


def _examples(screen: Screen) -> Iterator[Block]:
    say = screen.say
    links = [
        screen.link(record.title.in_language(say.language), {"page": "review", "example": number})
        for number, record in enumerate(examples(), 1)
    ]
    pair = [
        Tile(sign, links[number - 1].label, outcome_words(say, example(number).view.outcome), links[number - 1])
        for sign, number in _SAME_DEAL.items()
    ]
    yield Heading(say("Annotated games: one deal, played badly and well"))
    yield Box(pair, "tiles")
    others = [link for number, link in enumerate(links, 1) if number not in _SAME_DEAL.values()]
    yield Fold(say("More annotated games"), [Row(others)])


@dataclass(frozen=True)
class LessonStep(Assignment):
    """Exercises count from 1, and 0 is the worked example."""

    listed: Listed
    number: int

    @property
    def params(self) -> dict[str, str]:
        return self.listed.params(self.number or EXAMPLE)

    def frame(self, screen: Screen) -> Scene:
        say, lesson, count = screen.say, self.listed.lesson, len(self.listed.lesson.exercises)
        left = unsolved(lesson, screen.progress)
        steps: dict[object, str] = {EXAMPLE: say("Example")} if lesson.example else {}
        steps |= {number: str(number) if number in left else f"{number} ✓" for number in range(1, count + 1)}
        steps[END] = say("The rule")
        options = [(urlencode(self.listed.params(step)), name) for step, name in steps.items()]
        bar = [
            Row([go(f"← {say('Lessons')}", Course(self.listed.advanced).params)]),
            Choice(say("Exercise"), "go", options, urlencode(self.params), compact=len(steps) > 5),
        ]
        badge = say("Exercise {number} of {count}", number=self.number, count=count) if self.number else say("Example")
        return Scene(None, badge=badge, bar=bar, panel=list(self._intro(screen.say)))

    def _intro(self, say: Translator) -> Iterator[Block]:
        lesson, number, _ = self.listed
        title = lesson.title.in_language(say.language)
        yield Heading(f"{number}. {title}" if number else title)
        notes = (*lesson.notes, *(lesson.disputes if is_ready() else ()))
        shown = (note for note in notes if self.number <= 1 or note.facts["part"] == self.number)
        yield from (Paragraph(say.error(note), "warn") for note in shown)
        yield Paragraph(lesson.goal.in_language(say.language), "good")
        if lesson.idea:
            yield Paragraph(lesson.idea.in_language(say.language))

    def onward(self, screen: Screen) -> Button:
        say = screen.say
        if self.number == len(self.listed.lesson.exercises):
            return go(say("Finish the lesson"), self.listed.params(END), primary=True)
        label = say("Next exercise") if self.number else say("Now you try")
        return go(label, self.listed.params(self.number + 1), primary=True)

    def earned(self, learner: Learner, answering: Answering) -> Progress:
        return solving(self.listed.lesson, self.exercise, learner.progress)


@dataclass(frozen=True)
class LessonEnd(TabPlace):
    listed: Listed

    @property
    def params(self) -> dict[str, str]:
        return self.listed.params(END)

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say, listed, lesson = screen.say, self.listed, self.listed.lesson
        links = [_onward(screen, listed)]
        if left := unsolved(lesson, screen.progress):
            again = screen.link(say("Back to exercise {number}", number=left[0]), listed.params(left[0]), primary=True)
            links = [again, replace(links[0], primary=False)]
        elif lesson.theme and puzzles_about(lesson.theme):
            links.append(screen.link(say("Practise with puzzles"), {"puzzles": int(lesson.theme)}))
        count = len(lesson.exercises)
        eyebrow = say("Solved: {solved} of {count}", solved=count - len(left), count=count)
        body = [
            Paragraph(say("The rule to take to the table:")),
            Heading(lesson.rule.in_language(say.language)),
            Row(links),
        ]
        title = lesson.title.in_language(say.language)
        yield Hero(eyebrow if left else say("Lesson complete"), title, body, ["?" if left else "✓"])
        if lesson.theme:
            yield Box(list(_evidence(screen, lesson.theme)), "columns")


def _evidence(screen: Screen, topic: Topic) -> Iterator[Block]:
    say = screen.say
    if isinstance(topic, Skill):
        head, rows, method = case_rows(say, topic)
        yield section(say("When it holds"), Grid(head, rows), Paragraph(method, "quiet"))
    else:
        yield section(say("What it is worth"), Paragraph(worth_words(say, topic)))
    if (words := rule_words(say, topic)) and isinstance(topic, Skill):
        note = say(
            "That strategy also gives points for the cards that you keep, so its numbers differ from this lesson's."
        )
        link = screen.link(say("See the whole card"), {"tab": "card2"})
        yield section(say("On the advanced strategy card"), Paragraph(words), Paragraph(note, "quiet"), Row([link]))
    elif words:
        yield section(say("On the basic strategy card"), Paragraph(words))


def _onward(screen: Screen, listed: Listed) -> Link:
    say, course = screen.say, _all_lessons(screen)
    if listed not in course:
        return screen.link(say("Lessons"), {"tab": "lessons"}, primary=True)
    if listed == course[-1]:
        return screen.link(say("Take the advanced strategy card with you"), {"tab": "card2"}, primary=True)
    following = course[course.index(listed) + 1]
    return screen.link(following.title(screen), following.resumed(screen.progress), primary=True)
