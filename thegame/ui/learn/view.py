"""All that the board shows at one place."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from thegame.course.lessons import ADVANCED
from thegame.course.progress import unsolved
from thegame.course.puzzles import puzzles
from thegame.language import Translator
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Figure, Heading, Paragraph, ProgressBar, Row
from thegame.ui.learn.address import AtTable, LessonEnd, Tab
from thegame.ui.learn.course_view import advanced_screen, card_screen, course_screen, lesson_end_screen, puzzles_screen
from thegame.ui.learn.exercise_view import exercise_scene
from thegame.ui.learn.guide_view import guide_scene
from thegame.ui.learn.guided import Guided
from thegame.ui.learn.state import Learner, Screen, section
from thegame.ui.learn.tonight import TONIGHT, Playing
from thegame.ui.learn.tonight_view import playing_scene, tonight_screen
from thegame.ui.visit import Visit


def scene_of(visit: Visit, learner: Learner) -> Scene:
    say, place, screen = visit.say, learner.place, Screen(visit, learner)
    if isinstance(place, Guided):
        scene = replace(guide_scene(say, place, visit.link("play")), revision=place.moment)
    elif isinstance(place, Playing):
        scene = playing_scene(screen, place)
    elif isinstance(place, AtTable):
        scene = exercise_scene(say, place, learner)
        scene = replace(scene, revision=learner.moves, charted=True)
    else:
        here = (
            {"card2": "card", "short": "card", ADVANCED: "lessons"}.get(place.name, place.name)
            if isinstance(place, Tab)
            else "lessons"
        )
        page = Box([_tabs(screen, here), *_screen(screen, place)], "page")
        scene = Scene(None, panel=[page], sheet=reset_sheet(say) if isinstance(place, Tab) and place.confirming else ())
    return replace(scene, title=say("Learn"))


def _tabs(screen: Screen, here: str) -> Box:
    say = screen.say
    names = {
        TONIGHT: say("Tonight"),
        "lessons": say("Lessons"),
        "puzzles": say("Puzzles"),
        "card": say("Strategy card"),
        "progress": say("Progress"),
    }
    return Box([replace(screen.link(name, {"tab": tab}), current=tab == here) for tab, name in names.items()], "tabs")


def _screen(screen: Screen, place: Tab | LessonEnd) -> Iterator[Block]:
    say = screen.say
    if not screen.learner.loaded and place not in (Tab("card"), Tab("card2")):
        yield ProgressBar(say("Opening your progress…"))
        return
    if isinstance(place, LessonEnd):
        yield from lesson_end_screen(screen, place.listed)
        return
    if place.error:
        yield Paragraph(say.error(place.error), "bad")
    if place.news:
        yield Paragraph(say(place.news), "good")
    screens: dict[str, Callable[[Screen], Iterator[Block]]] = {
        "lessons": course_screen,
        ADVANCED: advanced_screen,
        "puzzles": puzzles_screen,
        **{name: partial(card_screen, name=name) for name in ("short", "card", "card2")},
        TONIGHT: tonight_screen,
        "progress": progress_screen,
    }
    yield from screens[place.name](screen)


def progress_screen(screen: Screen) -> Iterator[Block]:
    say = screen.say
    yield Box(list(_figures(screen)), "figures")
    yield section(
        say("Keeping it"),
        Paragraph(
            say("Your progress is kept with your games. Under My games you can export both to a file, or import them.")
        ),
        Row([screen.link(say("My games"), {"page": "review", "tab": "games"}), Button(say("Reset progress"), "reset")]),
    )


def reset_sheet(say: Translator) -> list[Block]:
    buttons = [
        Button(say("Keep it"), "close", primary=True),
        Button(say("Export progress"), "export"),
        Button(say("Delete it all"), "erase"),
    ]
    question = say("Delete all your progress? This cannot be undone. Your games stay in My games.")
    return [Heading(say("Reset progress")), Paragraph(question), Row(buttons)]


def _figures(screen: Screen) -> Iterator[Figure]:
    say, progress, syllabus = screen.say, screen.progress, screen.learner.syllabus
    lessons = [*syllabus.lessons.values(), *syllabus.advanced.values()]
    yield Figure(f"{sum(not unsolved(lesson, progress) for lesson in lessons)}/{len(lessons)}", say("lessons done"))
    yield Figure(f"{sum(name in progress.puzzles for name in puzzles())}/{len(puzzles())}", say("puzzles solved"))
    yield Figure(
        f"{len(progress.mended)}/{len(progress.mended) + len(progress.open_mistakes)}", say("mistakes put right")
    )
    won = sum(not game.cards_left for game in progress.games.values())
    yield Figure(f"{won}/{len(progress.games)}", say("games won"))
