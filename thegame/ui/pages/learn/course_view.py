"""The map of the course, and the end of a lesson."""

from collections.abc import Iterator, Mapping

from thegame.course.lessons import Lesson
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.puzzles import puzzles_about
from thegame.course.strategy import rule
from thegame.language.strategy import worth_words
from thegame.ui.board.blocks import Block, Box, Button, Fold, Heading, Hero, Link, Row, Text, Tile, Upload
from thegame.ui.pages.learn.assignments import OWN
from thegame.ui.pages.learn.invitations import invitation, invitations, lesson_params
from thegame.ui.pages.learn.screen import Screen, section


def course_screen(screen: Screen) -> Iterator[Block]:
    say, syllabus, own = screen.say, screen.learner.syllabus, screen.learner.own_lesson
    first = invitations(screen)[0]
    links = [screen.link(first.label, first.params, primary=True)]
    if new := "guide" in first.params:
        links.append(screen.link(say("I know the rules: skip"), {"lesson": 1}))
    eyebrow = say("Start here") if new else say("Next for you")
    yield Hero(eyebrow, first.title, [Text(first.reason), Row(links)], first.cards)
    tiles = [
        _tile(screen, str(number), each, lesson_params(screen, number)) for number, each in syllabus.lessons.items()
    ]
    yield Box([*tiles, *([_tile(screen, "+", own, {"lesson": OWN})] if isinstance(own, Lesson) else [])], "tiles")
    for error in syllabus.broken.values():
        yield Text(say("A lesson could not be read. {cause}", cause=say.error(error)), "bad")
    if not new:
        yield Row([screen.link(say("The rules, in a guided game"), {"guide": 1})])
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = Row([Button(say("Save a lesson to change"), "template"), Upload(say("Open my lesson"), "open-lesson")])
    yield Fold(say("For teachers: your own lessons"), [Text(about), tools])


def lesson_end_screen(screen: Screen, label: str, lesson: Lesson) -> Iterator[Block]:
    say, solved = screen.say, screen.progress.exercises
    unsolved = [number for number, exercise in enumerate(lesson.exercises, 1) if exercise.name not in solved]
    links = [_onward(screen, label)]
    if unsolved:
        again = say("Back to exercise {number}", number=unsolved[0])
        links.append(screen.link(again, {"lesson": label, "exercise": unsolved[0]}))
    elif lesson.theme and puzzles_about(lesson.theme):
        links.append(screen.link(say("Practise with puzzles"), {"puzzles": int(lesson.theme)}))
    count = len(lesson.exercises)
    eyebrow = say("Solved: {solved} of {count}", solved=count - len(unsolved), count=count)
    body = [Text(say("The rule to take to the table:")), Heading(lesson.rule.in_language(say.language)), Row(links)]
    title = lesson.title.in_language(say.language)
    yield Hero(eyebrow if unsolved else say("Lesson complete"), title, body, ["?" if unsolved else "✓"])
    if lesson.theme:
        on_card = rule(lesson.theme)
        worth = section(say("What it is worth"), Text(worth_words(say, lesson.theme)))
        card = section(say("On the strategy card"), Text(f"{say(on_card.title)}. {say(on_card.text)}"))
        yield Box([worth, card], "columns")


def _onward(screen: Screen, label: str) -> Link:
    later = [number for number in screen.learner.syllabus.lessons if label != OWN and number > int(label)]
    if later:
        step = invitation(screen, NextStep(Activity.LESSON, later[0]))
        return screen.link(step.title, step.params, primary=True)
    return screen.link(screen.say("Take the strategy card with you"), {"tab": "card"}, primary=True)


def _tile(screen: Screen, sign: str, lesson: Lesson, params: Mapping[str, object]) -> Tile:
    say, progress = screen.say, screen.progress
    solved = sum(exercise.name in progress.exercises for exercise in lesson.exercises)
    done = lesson.name in progress.lessons
    count = f"✓ {say('done')}" if done else f"{solved}/{len(lesson.exercises)}"
    title, goal = (each.in_language(say.language) for each in (lesson.title, lesson.goal))
    return Tile(sign, title, goal, screen.link("", params), count, done=done)
