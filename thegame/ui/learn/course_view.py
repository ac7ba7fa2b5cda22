"""The screens of the course: its lessons, the end of a lesson, the choice of puzzles, and the strategy cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from thegame.coach import Theme
from thegame.course.evening import table_size
from thegame.course.examples import example, examples
from thegame.course.lessons import ADVANCED, CourseLesson
from thegame.course.progress import unsolved
from thegame.course.puzzles import due, puzzle_of_day, puzzles_about
from thegame.course.strategy import CARD, SECOND_CARD
from thegame.course.topics import Skill, Topic
from thegame.language.course import case_rows, rule_words, strength_rows, topic_name, worth_words
from thegame.language.reviewing import outcome_words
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
from thegame.ui.learn.assignments import DAILY, MISTAKES, TRAIN, Listed, difficulty_note
from thegame.ui.learn.state import Screen, section
from thegame.ui.learn.tonight import TONIGHT
from thegame.ui.learn.tonight_view import short_card_sheet, worth_at

_SAME_DEAL: Final = {"?": 2, "!": 3}
"""The examples in which one deal is played badly and well, by their signs."""


def course_screen(screen: Screen) -> Iterator[Block]:
    say, syllabus, own = screen.say, screen.learner.syllabus, screen.learner.own_lesson
    about = say("Find the habits that will save your table the most cards, and practise just those.")
    label = say("Go on") if screen.progress.evening.begun else say("Begin")
    links = [screen.link(label, {"tab": TONIGHT}, primary=True), screen.link(say("Learn the rules"), {"guide": 1})]
    yield Hero(say("About 30 minutes"), say("Get better tonight"), [Paragraph(about), Row(links)], (35, 45, 55))
    yield _courses(screen, advanced=False)
    listed = [Listed(lesson, number) for number, lesson in syllabus.lessons.items()]
    yield Box(
        [_tile(screen, each) for each in listed + ([Listed(own)] if isinstance(own, CourseLesson) else [])], "tiles"
    )
    for error in syllabus.broken.values():
        yield Paragraph(say("A lesson could not be read. {cause}", cause=say.error(error)), "bad")
    yield from _examples(screen)
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = Row([Button(say("Save a lesson to change"), "template"), Upload(say("Open my lesson"), "open-lesson")])
    yield Fold(say("For teachers: your own lessons"), [Paragraph(about), tools])
    notebooks = {"start": say("The Game in Python"), "coach": say("How the coach thinks")}
    links = [screen.link(title, {"page": "learn", "notebook": name}) for name, title in notebooks.items()]
    yield Fold(say("For programmers: notebooks with their code"), [Row(links)], open=True)


def advanced_screen(screen: Screen) -> Iterator[Block]:
    say, lessons = screen.say, screen.learner.syllabus.advanced
    number = next((number for number, each in lessons.items() if unsolved(each, screen.progress)), 1)
    first = Listed(lessons[number], number, advanced=True)
    about = say("Where the expert departs from the basic strategy card. No idea here always holds: learn when it does.")
    start = Row([screen.link(say("Open the lesson"), first.resumed(screen.progress), primary=True)])
    cards = first.lesson.exercises[0].view.hand[:3]
    yield Hero(say("Past the basics"), _title(screen, first), [Paragraph(about), start], cards)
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
        yield section(say("On the advanced strategy card"), Paragraph(words), Paragraph(note, "quiet"), Row([link]))
    elif words:
        yield section(say("On the basic strategy card"), Paragraph(words))


def _courses(screen: Screen, *, advanced: bool) -> Row:
    say = screen.say
    links = (
        screen.link(say("Basic course"), {"tab": "lessons"}),
        screen.link(say("Advanced course"), {"course": ADVANCED}),
    )
    return Row([replace(link, current=index == advanced) for index, link in enumerate(links)])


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


def _onward(screen: Screen, listed: Listed) -> Link:
    say, syllabus = screen.say, screen.learner.syllabus
    course = [Listed(lesson, number) for number, lesson in syllabus.lessons.items()]
    course += [Listed(lesson, number, advanced=True) for number, lesson in syllabus.advanced.items()]
    if listed not in course:
        return screen.link(say("Lessons"), {"tab": "lessons"}, primary=True)
    if listed == course[-1]:
        return screen.link(say("Take the advanced strategy card with you"), {"tab": "card2"}, primary=True)
    following = course[course.index(listed) + 1]
    return screen.link(_title(screen, following), following.resumed(screen.progress), primary=True)


def _title(screen: Screen, listed: Listed) -> str:
    say, title = screen.say, listed.lesson.title.in_language(screen.say.language)
    if listed.advanced:
        return say("Advanced lesson {number}: {title}", number=listed.number, title=title)
    return say("Lesson {number}: {title}", number=listed.number, title=title)


def _tile(screen: Screen, listed: Listed) -> Tile:
    say, lesson = screen.say, listed.lesson
    left, count = len(unsolved(lesson, screen.progress)), len(lesson.exercises)
    title, goal = (each.in_language(say.language) for each in (lesson.title, lesson.goal))
    if lesson.is_ours and isinstance(lesson.theme, Theme):
        goal = f"{goal} {worth_at(say, lesson.theme, table_size(screen.progress))}".strip()
    link, score = screen.link("", listed.resumed(screen.progress)), f"{count - left}/{count}"
    return Tile(str(listed.number or "+"), title, goal, link, score if left else f"✓ {say('done')}", done=not left)


def puzzles_screen(screen: Screen) -> Iterator[Block]:
    say = screen.say
    words = [say("Mixed puzzles near your level, with more on your weak themes. Nobody tells you the theme.")]
    if count := len(due(screen.progress, screen.learner.today)):
        words.append(
            say.plural(
                "{n} position that you missed is due today.", "{n} positions that you missed are due today.", count
            )
        )
    start = Row([screen.link(say("Train"), {"puzzles": TRAIN}, primary=True)])
    yield Hero(say("Today"), say("Training"), [Paragraph(" ".join(words)), start], ("?", "?", "!"))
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


def card_screen(screen: Screen, name: str) -> Iterator[Block]:
    say, second = screen.say, name == "card2"
    cards = {"short": say("Rules of thumb"), "card": say("Basic strategy"), "card2": say("Advanced strategy")}
    yield Row([replace(screen.link(label, {"tab": tab}), current=tab == name) for tab, label in cards.items()])
    if name == "short":
        yield short_card_sheet(screen)
        simpler = say(
            "These rules are simpler than the lessons, so that a whole table can follow them. If you can count the "
            "played cards, go by the lessons: “careful” then allows a small step, and with the deck empty you stop "
            "before you skip a partner's card."
        )
        yield Paragraph(simpler, "quiet")
        yield Row([screen.link(say("Playing with real cards?"), {"page": "review", "tab": "position"})])
        return
    title = say("The Game: advanced strategy card") if second else say("The Game: basic strategy card")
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
