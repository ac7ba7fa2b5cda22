"""The map of the course, and the end of a lesson."""

from collections.abc import Iterator

from markupsafe import Markup

from thegame.course.lessons import Lesson
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.puzzles import puzzles_about
from thegame.course.strategy import rule
from thegame.language.markup import tag
from thegame.language.strategy import worth_words
from thegame.ui.learn.assignments import OWN
from thegame.ui.learn.screens.invitations import invitation, invitations, lesson_params
from thegame.ui.learn.screens.parts import Learner, button, face, hero, upload


def course_screen(learner: Learner, own: Lesson | None) -> Iterator[Markup]:
    """`own` is a lesson that the visitor has opened from a file."""
    say, lessons, broken = learner.say, learner.syllabus.lessons, learner.syllabus.broken
    first = invitations(learner)[0]
    buttons = [first.link(learner, "a.tg-button.primary", first.label)]
    if new := "guide" in first.params:
        buttons.append(learner.link("a.tg-button", say("I know the rules: skip"), {"lesson": 1}))
    yield hero(
        say("Start here") if new else say("Next for you"), first.title, tag("p", first.reason), buttons, first.cards
    )
    yield tag("h2.tg-unseen", say("Lessons"))
    tiles = [_tile(learner, number, lesson, lesson_params(learner, number)) for number, lesson in lessons.items()]
    yield tag("ol.ld-tiles", tiles, [_tile(learner, "+", own, {"lesson": OWN})] if own else [])
    for error in broken.values():
        yield tag("p.tg-notice.error", say("A lesson could not be read. {cause}", cause=say.error(error)))
    if not new:
        yield tag("div.tg-row", learner.link("a.tg-button", say("The rules, in a guided game"), {"guide": 1}))
    about = say("A lesson is a plain text file. Save ours, change the words and the cards, and open it here.")
    tools = tag(
        "div.tg-row", button(say("Save a lesson to change"), "template"), upload(say("Open my lesson"), "open-lesson")
    )
    yield tag(
        "details", tag("summary", say("For teachers: your own lessons")), tag("div.ld-stack", tag("p", about), tools)
    )


def lesson_end_screen(learner: Learner, label: str, lesson: Lesson) -> Iterator[Markup]:
    say, solved = learner.say, learner.progress.exercises
    unsolved = [number for number, exercise in enumerate(lesson.exercises, 1) if exercise.name not in solved]
    title = lesson.title.in_language(say.language)
    body = [tag("p", say("The rule to take to the table:")), tag("p.ld-rule", lesson.rule.in_language(say.language))]
    buttons = [_onward(learner, label)]
    if unsolved:
        again = say("Back to exercise {number}", number=unsolved[0])
        buttons.append(learner.link("a.tg-button", again, {"lesson": label, "exercise": unsolved[0]}))
    elif lesson.theme and puzzles_about(lesson.theme):
        buttons.append(learner.link("a.tg-button", say("Practise with puzzles"), {"puzzles": int(lesson.theme)}))
    count = say(
        "Solved: {solved} of {count}", solved=len(lesson.exercises) - len(unsolved), count=len(lesson.exercises)
    )
    yield hero(count if unsolved else say("Lesson complete"), title, body, buttons, ["?" if unsolved else "✓"])
    if lesson.theme:
        worth = tag(
            "section.tg-panel.ld-stack", tag("h3", say("What it is worth")), tag("p", worth_words(say, lesson.theme))
        )
        on_card = rule(lesson.theme)
        card = tag(
            "section.tg-panel.ld-stack",
            tag("h3", say("On the strategy card")),
            tag("p", tag("b", say(on_card.title), ". "), say(on_card.text)),
        )
        yield tag("div.ld-columns", worth, card)


def _onward(learner: Learner, label: str) -> Markup:
    say = learner.say
    later = [number for number in learner.syllabus.lessons if label != OWN and number > int(label)]
    if later:
        step = invitation(learner, NextStep(Activity.LESSON, later[0]))
        return step.link(learner, "a.tg-button.primary", step.title)
    return learner.link("a.tg-button.primary", say("Take the strategy card with you"), {"tab": "card"})


def _tile(learner: Learner, mark: object, lesson: Lesson, params: dict[str, object]) -> Markup:
    say, progress = learner.say, learner.progress
    solved = sum(exercise.name in progress.exercises for exercise in lesson.exercises)
    done = lesson.name in progress.lessons
    words = tag(
        "div",
        tag("b", lesson.title.in_language(say.language)),
        tag("span.ld-small", lesson.goal.in_language(say.language)),
    )
    count = tag("span.ld-count", f"✓ {say('done')}" if done else f"{solved}/{len(lesson.exercises)}")
    return tag("li", learner.link("a.ld-tile" + ".ld-done" * done, [face(mark), words, count], params))
