"""The screens of the course: its lessons, the end of a lesson, the choice of puzzles, and the strategy cards."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.coach import Theme
from thegame.course.lessons import ADVANCED, Lesson
from thegame.course.progress.lessons import unsolved
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.progress.training import due
from thegame.course.puzzles import puzzle_of_day, puzzles_about
from thegame.course.strategy import CARD, SECOND_CARD
from thegame.course.topics import Skill, Topic
from thegame.language.course import topic_name
from thegame.language.strategy import case_rows, rule_words, strength_rows, worth_words
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Fold,
    Grid,
    Heading,
    Hero,
    Link,
    Paragraph,
    Print,
    Row,
    Tile,
    Upload,
    Wide,
)
from thegame.ui.learn.assignments import DAILY, MISTAKES, Listed, difficulty_note
from thegame.ui.learn.screen import Screen, section, suggestion, suggestions


def course_screen(screen: Screen) -> Iterator[Block]:
    say, syllabus, own = screen.say, screen.learner.syllabus, screen.learner.own_lesson
    first = suggestions(screen)[0]
    links = [screen.link(first.label, first.params, primary=True)]
    if new := "guide" in first.params:
        links.append(screen.link(say("I know the rules: skip"), {"lesson": 1}))
    eyebrow = say("Start here") if new else say("Next for you")
    yield Hero(eyebrow, first.title, [Paragraph(first.reason), Row(links)], first.cards)
    yield _courses(screen, advanced=False)
    listed = [Listed(lesson, number) for number, lesson in syllabus.lessons.items()]
    yield Box([_tile(screen, each) for each in listed + ([Listed(own)] if isinstance(own, Lesson) else [])], "tiles")
    for error in syllabus.broken.values():
        yield Paragraph(say("A lesson could not be read. {cause}", cause=say.error(error)), "bad")
    if not new:
        yield Row([screen.link(say("The rules, in a guided game"), {"guide": 1})])
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = Row([Button(say("Save a lesson to change"), "template"), Upload(say("Open my lesson"), "open-lesson")])
    yield Fold(say("For teachers: your own lessons"), [Paragraph(about), tools])
    notebooks = {"start": say("The Game in Python"), "coach": say("How the coach thinks")}
    links = [screen.link(title, {"page": "learn", "notebook": name}) for name, title in notebooks.items()]
    yield Fold(say("For programmers: notebooks with their code"), [Row(links)], open=True)


def advanced_screen(screen: Screen) -> Iterator[Block]:
    say, lessons = screen.say, screen.learner.syllabus.advanced
    number = next((number for number, each in lessons.items() if unsolved(each, screen.progress)), 1)
    first = suggestion(screen, NextStep(Activity.ADVANCED_LESSON, number))
    about = say("Where the expert departs from the first strategy card. No idea here always holds: learn when it does.")
    start = Row([screen.link(first.label, first.params, primary=True)])
    yield Hero(say("Past the basics"), first.title, [Paragraph(about), start], first.cards)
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
        note = say("That card also gives points for the cards that you keep, so its numbers differ from this lesson's.")
        link = screen.link(say("See the whole card"), {"tab": "card2"})
        yield section(say("On the second strategy card"), Paragraph(words), Paragraph(note, "quiet"), Row([link]))
    elif words:
        yield section(say("On the strategy card"), Paragraph(words))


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
    step = suggestion(screen, steps[steps.index(here) + 1]) if here in steps else suggestions(screen)[0]
    return screen.link(step.title, step.params, primary=True)


def _tile(screen: Screen, listed: Listed) -> Tile:
    say, lesson = screen.say, listed.lesson
    left, count = len(unsolved(lesson, screen.progress)), len(lesson.exercises)
    title, goal = (each.in_language(say.language) for each in (lesson.title, lesson.goal))
    link, score = screen.link("", listed.resumed(screen.progress)), f"{count - left}/{count}"
    return Tile(str(listed.number or "+"), title, goal, link, score if left else f"✓ {say('done')}", done=not left)


def puzzles_screen(screen: Screen) -> Iterator[Block]:
    say, train = screen.say, suggestion(screen, NextStep(Activity.TRAINING))
    words = [train.reason]
    if waiting := due(screen.progress, screen.learner.today):
        words.append(suggestion(screen, NextStep(Activity.REPEATS, len(waiting))).reason)
    start = Row([screen.link(train.label, train.params, primary=True)])
    yield Hero(say("Today"), train.title, [Paragraph(" ".join(words)), start], train.cards)
    yield Box([_daily(screen), _mistakes(screen)], "tiles")
    for heading, topics in ((say("Basic course"), Theme), (say("Advanced course"), Skill)):
        yield Heading(heading)
        yield Box([_topic_tile(screen, topic) for topic in topics if puzzles_about(topic)], "tiles")
    yield Paragraph(difficulty_note(say), "quiet")


def _daily(screen: Screen) -> Tile:
    say, solved = screen.say, puzzle_of_day(screen.learner.today).name in screen.progress.puzzles
    reason = say("One position, the same for everybody. Can you resist the tempting turn?")
    words = say("Solved! There is a new one tomorrow.") if solved else reason
    return Tile("?", say("Puzzle of the day"), words, screen.link("", {"puzzles": DAILY}), done=solved)


def _mistakes(screen: Screen) -> Tile:
    say, title = screen.say, screen.say("Your own mistakes")
    if not (count := len(screen.progress.open_mistakes)):
        return Tile(
            "?!", title, say("None is waiting. Finish or review a game, and its costliest turns come back here.")
        )
    reason = say.plural(
        "{n} turn from your games is waiting for a better answer.",
        "{n} turns from your games are waiting for a better answer.",
        count,
    )
    return Tile("?!", title, reason, screen.link("", {"puzzles": MISTAKES}))


def _topic_tile(screen: Screen, topic: Topic) -> Tile:
    say, names = screen.say, puzzles_about(topic)
    solved = [screen.progress.puzzles[name] for name in names if name in screen.progress.puzzles]
    clean = say("At the first try: {count}", count=sum(each.clean for each in solved)) if solved else ""
    sign, share = topic.lesson if isinstance(topic, Skill) else int(topic), len(solved) / len(names)
    link, count = screen.link("", {"puzzles": int(topic)}), f"{len(solved)}/{len(names)}"
    return Tile(str(sign), topic_name(say, topic), clean, link, count, share, done=share == 1)


def card_screen(screen: Screen, *, second: bool = False) -> Iterator[Block]:
    say = screen.say
    links = screen.link(say("First card"), {"tab": "card"}), screen.link(say("Second card"), {"tab": "card2"})
    yield Row([replace(link, current=index == second) for index, link in enumerate(links)])
    title = say("The Game: second strategy card") if second else say("The Game: strategy card")
    about = say(
        "Add up the points that each turn costs, and play the turn with the fewest. A play skips the cards "
        "between it and the top of its pile that are not yet played."
    )
    if second:
        about = say(
            "Here a turn both costs and earns points, for the piles and for the cards that you keep. Play the turn "
            "that costs least in all. Count only what differs between two turns."
        )
    rules = enumerate(SECOND_CARD if second else CARD, 1)
    evidence = say("Does it work? A bot that follows only this card, beside the others on the same deals")
    sheet = [
        Row([Heading(title), Print(say("Print the card"))]),
        Paragraph(about),
        Box([Tile(str(number), say(rule.title), say(rule.text)) for number, rule in rules], "rules"),
        Heading(evidence),
        Wide(evidence, Grid(*strength_rows(say))),
    ]
    yield Box(sheet, "section paper")
