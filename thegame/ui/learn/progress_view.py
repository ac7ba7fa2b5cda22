"""What the learner has done, and the keeping of it. The notebook draws the charts."""

from collections.abc import Iterator

from thegame.course.progress.lessons import unsolved
from thegame.course.puzzles import puzzles
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Box, Button, Figure, Heading, Paragraph, Row
from thegame.ui.learn.screen import Screen, section


def progress_screen(screen: Screen) -> Iterator[Block]:
    say = screen.say
    yield Box(list(_figures(screen)), "figures")
    yield section(
        say("Keeping it"),
        Paragraph(say("Your progress is kept with your games. My games can export both to a file, and import them.")),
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
