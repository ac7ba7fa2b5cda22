"""The map of the two courses, and the end of a lesson."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.course.lessons import ADVANCED, Lesson
from thegame.course.progress.lessons import unsolved
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.puzzles import puzzles_about
from thegame.course.topics import Skill, Topic
from thegame.language.strategy import case_rows, rule_words, worth_words
from thegame.ui.board.blocks import Block, Box, Button, Fold, Grid, Heading, Hero, Link, Row, Text, Tile, Upload
from thegame.ui.pages.learn.assignments import Listed
from thegame.ui.pages.learn.invitations import invitation, invitations
from thegame.ui.pages.learn.screen import Screen, section


def course_screen(screen: Screen) -> Iterator[Block]:
    say, syllabus, own = screen.say, screen.learner.syllabus, screen.learner.own_lesson
    first = invitations(screen)[0]
    links = [screen.link(first.label, first.params, primary=True)]
    if new := "guide" in first.params:
        links.append(screen.link(say("I know the rules: skip"), {"lesson": 1}))
    eyebrow = say("Start here") if new else say("Next for you")
    yield Hero(eyebrow, first.title, [Text(first.reason), Row(links)], first.cards)
    yield _courses(screen, advanced=False)
    listed = [Listed(lesson, number) for number, lesson in syllabus.lessons.items()]
    yield Box([_tile(screen, each) for each in listed + ([Listed(own)] if isinstance(own, Lesson) else [])], "tiles")
    for error in syllabus.broken.values():
        yield Text(say("A lesson could not be read. {cause}", cause=say.error(error)), "bad")
    if not new:
        yield Row([screen.link(say("The rules, in a guided game"), {"guide": 1})])
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = Row([Button(say("Save a lesson to change"), "template"), Upload(say("Open my lesson"), "open-lesson")])
    yield Fold(say("For teachers: your own lessons"), [Text(about), tools])


def advanced_screen(screen: Screen) -> Iterator[Block]:
    say, lessons = screen.say, screen.learner.syllabus.advanced
    number = next((number for number, each in lessons.items() if unsolved(each, screen.progress)), 1)
    first = invitation(screen, NextStep(Activity.ADVANCED_LESSON, number))
    about = say("Where the expert departs from the first strategy card. No idea here always holds: learn when it does.")
    start = Row([screen.link(first.label, first.params, primary=True)])
    yield Hero(say("Past the basics"), first.title, [Text(about), start], first.cards)
    yield _courses(screen, advanced=True)
    yield Box([_tile(screen, Listed(each, number, advanced=True)) for number, each in lessons.items()], "tiles")


def lesson_end_screen(screen: Screen, listed: Listed) -> Iterator[Block]:
    say, lesson = screen.say, listed.lesson
    links = [_onward(screen, listed)]
    if left := unsolved(lesson, screen.progress):
        again = screen.link(say("Back to exercise {number}", number=left[0]), listed.params(left[0]), primary=True)
        links = [again, replace(links[0], primary=False)]
    elif lesson.theme and puzzles_about(lesson.theme):
        links.append(screen.link(say("Practise with puzzles"), {"puzzles": int(lesson.theme)}))
    count = len(lesson.exercises)
    eyebrow = say("Solved: {solved} of {count}", solved=count - len(left), count=count)
    body = [Text(say("The rule to take to the table:")), Heading(lesson.rule.in_language(say.language)), Row(links)]
    title = lesson.title.in_language(say.language)
    yield Hero(eyebrow if left else say("Lesson complete"), title, body, ["?" if left else "✓"])
    if lesson.theme:
        yield Box(list(_evidence(screen, lesson.theme)), "columns")


def _evidence(screen: Screen, topic: Topic) -> Iterator[Block]:
    say = screen.say
    if isinstance(topic, Skill):
        head, rows, method = case_rows(say, topic)
        yield section(say("When it holds"), Grid(head, rows), Text(method, "quiet"))
    else:
        yield section(say("What it is worth"), Text(worth_words(say, topic)))
    if (words := rule_words(say, topic)) and isinstance(topic, Skill):
        note = say(
            "That card prices your hand too, so its points are not the first card's. It misses the finest cases."
        )
        link = screen.link(say("See the whole card"), {"tab": "card2"})
        yield section(say("On the second strategy card"), Text(words), Text(note, "quiet"), Row([link]))
    elif words:
        yield section(say("On the strategy card"), Text(words))


def _courses(screen: Screen, *, advanced: bool) -> Row:
    say = screen.say
    links = (
        screen.link(say("Basic course"), {"tab": "lessons"}),
        screen.link(say("Advanced course"), {"course": ADVANCED}),
    )
    return Row([replace(link, current=index == advanced) for index, link in enumerate(links)])


def _onward(screen: Screen, listed: Listed) -> Link:
    syllabus = screen.learner.syllabus
    steps = [NextStep(Activity.LESSON, number) for number in syllabus.lessons]
    steps += [NextStep(Activity.ADVANCED_LESSON, number) for number in syllabus.advanced]
    here = NextStep(Activity.ADVANCED_LESSON if listed.advanced else Activity.LESSON, listed.number)
    if here == steps[-1]:
        return screen.link(screen.say("Take the second strategy card with you"), {"tab": "card2"}, primary=True)
    step = invitation(screen, steps[steps.index(here) + 1]) if here in steps else invitations(screen)[0]
    return screen.link(step.title, step.params, primary=True)


def _tile(screen: Screen, listed: Listed) -> Tile:
    say, lesson = screen.say, listed.lesson
    left, count = len(unsolved(lesson, screen.progress)), len(lesson.exercises)
    title, goal = (each.in_language(say.language) for each in (lesson.title, lesson.goal))
    link, score = screen.link("", listed.resumed(screen.progress)), f"{count - left}/{count}"
    return Tile(str(listed.number or "+"), title, goal, link, score if left else f"✓ {say('done')}", done=not left)
