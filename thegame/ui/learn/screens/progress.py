"""What the learner has done, what to do next, and the keeping of it."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from markupsafe import Markup

from thegame.charts.losses import WINDOW
from thegame.course.puzzles import puzzles
from thegame.engine.errors import GameError
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.ui.learn.screens.invitations import invitations
from thegame.ui.learn.screens.parts import Learner, button, face, upload
from thegame.ui.learn.screens.puzzles import theme_tiles

MOST_STEPS: Final = 3


def progress_screen(learner: Learner, *, confirming: bool) -> Iterator[Markup]:
    """While `confirming`, the learner is asked whether to delete it all."""
    say = learner.say
    yield tag("h2.tg-unseen", say("Progress"))
    yield tag("div.ld-figures", (tag("p.tg-panel", tag("b", value), caption) for value, caption in _figures(learner)))
    if learner.progress.games:
        note = say(
            "The coach's estimate for your own turns; lower is better. The line averages the last {count} games.",
            count=WINDOW,
        )
        chart = [tag("div", data_chart=""), tag("p.ld-small", note)]
    else:
        chart = [tag("p.tg-muted", say("Finish a game on the Play page, and your first point appears here."))]
    steps = (
        step.link(
            learner, "a.ld-tile", [face(step.sign), tag("div", tag("b", step.title), tag("span.ld-small", step.reason))]
        )
        for step in islice(invitations(learner), MOST_STEPS)
    )
    yield tag(
        "div.ld-columns",
        tag("section.tg-panel.ld-stack", tag("h3", say("Cards lost per turn")), chart),
        tag("section.tg-panel.ld-stack", tag("h3", say("What to do next")), steps),
    )
    yield tag("h3", say("Puzzles by theme"))
    yield theme_tiles(learner)
    yield _keeping(say, confirming)


def storage_notice(say: Translator, damage: GameError | None, *, blocked: bool) -> Iterator[Markup]:
    if blocked:
        words = say("This browser does not let us save your progress. It lasts until you leave this page.")
        yield tag("div.tg-notice.tg-row", tag("p", words), button(say("Export progress"), "export"), role="status")
    elif damage:
        words = say(
            "Your saved progress cannot be read, and we have left it untouched. {cause}", cause=say.error(damage)
        )
        buttons = [
            button(say("Save it as a file"), "export-damaged"),
            button(say("Replace it and save anew"), "replace"),
        ]
        yield tag("div.tg-notice.error.ld-stack", tag("p", words), tag("div.tg-row", buttons), role="status")


def _figures(learner: Learner) -> Iterator[tuple[str, str]]:
    say, progress, lessons = learner.say, learner.progress, learner.syllabus.lessons.values()
    yield f"{sum(lesson.name in progress.lessons for lesson in lessons)}/{len(lessons)}", say("lessons done")
    yield f"{sum(name in progress.puzzles for name in puzzles())}/{len(puzzles())}", say("puzzles solved")
    yield f"{len(progress.mended)}/{len(progress.mended) + len(progress.mistakes)}", say("mistakes put right")
    won = sum(not game.cards_left for game in progress.games.values())
    yield f"{won}/{len(progress.games)}", say("games won")


def _keeping(say: Translator, confirming: bool) -> Markup:
    if confirming:
        words = tag(
            "p", say("Delete all your progress in this browser? This cannot be undone."), tabindex=-1, data_focus=""
        )
        buttons = [
            button(say("Keep it"), "keep", primary=True),
            button(say("Export progress"), "export"),
            button(say("Delete it all"), "erase"),
        ]
    else:
        words = tag(
            "p.tg-muted",
            say("Your progress is kept in this browser only. To move it, export it here and import it there."),
        )
        buttons = [
            button(say("Export progress"), "export"),
            upload(say("Import progress"), "import"),
            button(say("Reset progress"), "reset"),
        ]
    return tag("section.tg-panel.ld-stack", words, tag("div.tg-row", buttons))
