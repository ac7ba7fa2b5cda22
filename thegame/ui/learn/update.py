"""What each event does on the Learn page."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl

from thegame.coach.habits import Diagnosis
from thegame.course import evening as path
from thegame.course.lessons import read_lesson
from thegame.course.progress import Evening, Progress
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation.decoding import decoded
from thegame.engine.rules import MOST_PLAYERS
from thegame.store.library.games import LESSON
from thegame.ui.browser import Event, whole_number
from thegame.ui.jobs import JobAnswer
from thegame.ui.keeping import with_progress
from thegame.ui.learn.address import AtTable, Tab, needs_storage, place_at, whereabouts
from thegame.ui.learn.answering import Answering
from thegame.ui.learn.assignments import OWN
from thegame.ui.learn.guided import Guided, Stage
from thegame.ui.learn.state import Learner
from thegame.ui.learn.tonight import TONIGHT, Playing


def arrived(learner: Learner, params: Mapping[str, str]) -> Learner:
    """At the place that an address names. One that leads nowhere gets the nearest list, and the cause."""
    if needs_storage(params) and not learner.loaded:
        return replace(learner, place=Tab(), awaited=params)
    place = place_at(params, learner.syllabus, learner.own_lesson, learner.progress, learner.today)
    return replace(learner, place=place, awaited=None, selected=None)


def update(learner: Learner, event: Event) -> Learner:
    place = learner.place
    match event.action:
        case "go":
            return _gone(learner, dict(parse_qsl(event.value.removeprefix("?"))))
        case "open-lesson":
            read_lesson(event.value, event.data)
            library = learner.library.within_bound(learner.library.changed({LESSON: decoded(event.data)}))
            return _gone(replace(learner, library=library), {"lesson": OWN})
        case "reset":
            return replace(learner, place=Tab("progress", confirming=True))
        case "close" if isinstance(place, Tab):
            return replace(learner, place=Tab(place.name))
        case "erase" if isinstance(place, Tab) and place.confirming:
            told = Tab("progress", news=phrase("Your progress has been deleted."))
            return replace(learner, library=learner.library.without_progress(), place=told)
    if isinstance(place, Tab) and place.name == TONIGHT:
        return _at_plan(learner, event)
    if isinstance(place, Playing):
        played = with_progress(learner, place.update(learner.progress, event))
        return replace(played, selected=event.card if event.action == "select" else None)
    if isinstance(place, AtTable) and not place.is_example:
        return _with_answering(learner, place.answering.update(event))
    if isinstance(place, Guided) and (event.action != "tick" or event.revision == place.moment):
        guided = place.update(event)
        ended = guided.stage is Stage.SCORE and place.stage is not Stage.SCORE
        return with_progress(replace(learner, place=guided), Progress(guided=ended))
    return learner


def answered(learner: Learner, answer: JobAnswer) -> Learner:
    result = answer.result
    if isinstance(result, GameError):
        learner = replace(learner, error=result)
    if learner.answering:
        return _with_answering(learner, learner.answering.answered(result))
    if isinstance(learner.place, Playing):
        return with_progress(learner, learner.place.answered(learner.progress, result))
    found = path.tallies(result) if isinstance(result, Diagnosis) else {}
    return with_progress(replace(learner, place=Tab(TONIGHT)), learner.progress.evening.changed(before=found))


def _at_plan(learner: Learner, event: Event) -> Learner:
    evening = learner.progress.evening
    match event.action:
        case "players" if not evening.begun and 1 <= (players := whole_number(event.value) or 0) <= MOST_PLAYERS:
            return with_progress(learner, evening.changed(players=players))
        case "begin" if not evening.begun:
            begun = with_progress(learner, evening.changed(begun=True, players=path.table_size(learner.progress)))
            return _gone(begun, {"guide": "1"}) if event.value == "rules" else begun
        case "use-game" if evening.begun and path.before(learner.progress) is None:
            return replace(learner, place=Tab(TONIGHT, counting=True))
        case "new-evening" if evening.begun:
            fresh = Evening(evening.edits + 1, evening.number + 1, evening.players)
            return with_progress(replace(learner, place=Tab(TONIGHT)), Progress(evening=fresh))
    return learner


def _gone(learner: Learner, params: Mapping[str, str]) -> Learner:
    there = arrived(learner, params)
    return replace(there, moves=learner.moves + (whereabouts(there.place) != whereabouts(learner.place)))


def _with_answering(learner: Learner, answering: Answering) -> Learner:
    """An answer counts once, when it is first judged. To see it again, as after Back or a reset, earns nothing."""
    place = learner.place
    assert isinstance(place, AtTable)
    if place.answering.unaided and not answering.unaided and not (answering.counted or place.answering.is_right):
        learner = with_progress(learner, place.assignment.missed(learner.progress, learner.today))
    if answering.is_right is not None and not answering.counted:
        if answering.is_right:
            learner = with_progress(learner, place.assignment.earned(answering, learner.progress, learner.today))
        answering = replace(answering, counted=True)
    return replace(learner, place=replace(place, answering=answering))
