"""All that the page shows at one place."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from thegame.charts.drawing import Drawing
from thegame.charts.losses import loss_history
from thegame.course.lessons import Lesson
from thegame.language.markup import tag
from thegame.ui.board import Scene
from thegame.ui.learn.guide_scene import guide_scene
from thegame.ui.learn.guided import Guided
from thegame.ui.learn.places import AtTable, LessonEnd, Place, Tab
from thegame.ui.learn.screens.card import card_screen
from thegame.ui.learn.screens.course import course_screen, lesson_end_screen
from thegame.ui.learn.screens.parts import Learner
from thegame.ui.learn.screens.progress import progress_screen
from thegame.ui.learn.screens.puzzles import puzzles_screen
from thegame.ui.learn.staging import sitting_charts, sitting_scene


def scene_at(place: Place, learner: Learner) -> Scene:
    if isinstance(place, Guided):
        return guide_scene(learner.say, place, learner.visit.link("play"))
    if isinstance(place, AtTable):
        return sitting_scene(learner.say, place.assignment, place.sitting, learner.progress)
    return Scene(None)


def charts_at(place: Place, learner: Learner) -> tuple[Drawing | None, Drawing | None]:
    """The chart, and its form for a phone if that differs."""
    if isinstance(place, AtTable):
        return sitting_charts(learner.say, place.assignment, place.sitting)
    games = list(learner.progress.games.values())
    return loss_history(learner.say, games) if games and place.params == Tab("progress").params else None, None


def html_at(place: Place, learner: Learner, own: Lesson | None, notices: Iterable[Markup]) -> Markup:
    if isinstance(place, Tab):
        return tag(
            "div.ld-page", learner.tabs(place.name), notices, _outcome(place, learner), _tab(place, learner, own)
        )
    if isinstance(place, LessonEnd):
        return tag(
            "div.ld-page", learner.tabs("lessons"), notices, lesson_end_screen(learner, place.label, place.lesson)
        )
    return tag("div.ld-under", notices, [tag("div.tg-panel", data_chart="")] * isinstance(place, AtTable))


def _outcome(tab: Tab, learner: Learner) -> Iterator[Markup]:
    if tab.error:
        yield tag("p.tg-notice.error", learner.say.error(tab.error), role="alert", tabindex=-1, data_focus="")
    if tab.news:
        yield tag("p.tg-notice", tab.news, role="status", tabindex=-1, data_focus="")


def _tab(tab: Tab, learner: Learner, own: Lesson | None) -> Iterator[Markup]:
    match tab.name:
        case "puzzles":
            return puzzles_screen(learner)
        case "card":
            return card_screen(learner.say)
        case "progress":
            return progress_screen(learner, confirming=tab.confirming)
        case _:
            return course_screen(learner, own)
