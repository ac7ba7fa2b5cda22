"""Learn on the loop: where an address leads, and the table that cells read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final
from urllib.parse import parse_qsl

from thegame.coach import Review
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict, judge
from thegame.course.lessons import ADVANCED, Syllabus, built_in_files, read_lesson, syllabus
from thegame.course.level import Level, PlayedGame, level
from thegame.course.progress import write_progress
from thegame.engine.errors import GameError
from thegame.engine.notation.text import decoded
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.store.library.games import LESSON
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import CoachedPage
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GradeKept, with_review
from thegame.ui.learn.about_partners import GuessACard, MakeRequests
from thegame.ui.learn.answering import Answering, Assignment
from thegame.ui.learn.find_a_turn import FindATurn
from thegame.ui.learn.guided import Guided
from thegame.ui.learn.lessons import OWN, Course, in_lesson
from thegame.ui.learn.puzzles import PuzzleList, among_puzzles
from thegame.ui.learn.state import TONIGHT, Judge, Learner, Place, Screen, TabPlace
from thegame.ui.learn.summaries import STRATEGY_CARDS, ProgressTab, StrategyCard
from thegame.ui.learn.tonight import on_path
from thegame.ui.loop import Download, PageElement, State
from thegame.ui.visit import Visit

PARAMETERS: Final = (
    *("tab", "guide", "mirror", "course", "lesson", "exercise", "puzzles", "puzzle", "habit", "step"),
    *("laid", "asked", "hints", "misses", "guess", "ended"),
)


def _arrived(learner: Learner, params: Mapping[str, str]) -> Learner:
    needs_library = params.get("lesson") == OWN or not params.keys().isdisjoint(("puzzles", "puzzle", "habit", "step"))
    if needs_library and not learner.loaded:
        return replace(learner, awaited=params)
    found = _named(params, learner)
    if isinstance(found, Assignment):
        kind = GuessACard if found.exercise.cards else MakeRequests if found.exercise.is_about_asking else FindATurn
        found = kind.at(found, params)
    return replace(learner, place=found, awaited=None)


def _named(params: Mapping[str, str], learner: Learner) -> Place | Assignment:
    """An address that leads nowhere gets the nearest list, and the cause."""
    tab, advanced = params.get("tab", ""), params.get("course", "").lower() == ADVANCED
    if "guide" in params:
        return Guided.at(params)
    if tab == TONIGHT:
        return on_path(params, learner)
    if "lesson" in params:
        try:
            return in_lesson(params, learner, advanced=advanced)
        except GameError as error:
            return Course(advanced, error)
    if "puzzles" in params or "puzzle" in params:
        return among_puzzles(params, learner)
    if tab in STRATEGY_CARDS:
        return StrategyCard(tab)
    return {"lessons": Course(), "puzzles": PuzzleList(), "progress": ProgressTab()}.get(tab, Course(advanced))


@dataclass(frozen=True)
class LearnPage(CoachedPage[Learner]):
    """It leaves all but going elsewhere to the learner's `Place`."""

    lessons: Syllabus | None = None
    judge: Judge = judge

    keeps = True

    def arrive(self, blank: State) -> Learner:
        return _arrived(Learner(self.lessons or syllabus(), self.judge, Course()).following(blank), self.visit.params)

    def loaded(self, state: Learner) -> Learner:
        return state if state.awaited is None else _arrived(state, state.awaited)

    def update(self, state: Learner, event: Event) -> Learner:
        if event.action == "go":
            there = _arrived(state, dict(parse_qsl(event.value.removeprefix("?"))))
            return replace(state.at(there.place), awaited=there.awaited)
        if event.action == "open-lesson":
            read_lesson(event.value, event.data)
            library = state.library.within_bound(state.library.changed({LESSON: decoded(event.data)}))
            return self.update(replace(state, library=library), Event("go", f"lesson={OWN}"))
        return state.place.update(state, event)

    def scene(self, state: Learner) -> Scene:
        return replace(state.place.scene(Screen(self.visit, state)), title=self.visit.say("Learn"))

    def questions(self, state: Learner) -> list[JobQuestion]:
        return [each for each in (state.place.question(state), _ungraded(state)) if each]

    def answered(self, state: Learner, answer: JobAnswer) -> Learner:
        if isinstance(answer.question, GradeKept):
            graded = answer.result
            return with_review(state, graded, answer.question.name) if isinstance(graded, Review) else state
        return state.place.answered(super().answered(state, answer), answer.result)

    def address(self, state: Learner) -> Address:
        if state.awaited is not None:
            return {}
        return {"page": "learn", **dict.fromkeys(PARAMETERS), **state.place.params, **state.place.unfinished}

    def place(self, state: Learner) -> str:
        return str(state.moves)

    def download_or_link(self, state: Learner, event: Event) -> Download | None:
        match event.action:
            case "export":
                return Download(f"thegame-progress-{state.today}.json", write_progress(state.progress))
            case "template":
                return Download("my-lesson.toml", built_in_files()[0].read_text(encoding="utf-8"))
        return None

    def read_by_cells(self, state: Learner) -> object:
        if isinstance(place := state.place, Answering):
            return place.view, place.attempt.selected, place.marks, place.hints, _verdict(place)
        return state.progress.games if _is_at_progress(state) else None


def _ungraded(state: Learner) -> GradeKept | None:
    """A game that ended while the learner's page was closed. It counts once it is graded."""
    entries = state.library.entries.items() if state.loaded and isinstance(state.place, TabPlace) else ()
    waiting = ((name, each) for name, each in entries if each.over and each.mine and each.loss is None)
    return next((GradeKept(name, each.text, each.mine) for name, each in waiting), None)


def _verdict(place: Place) -> Verdict | None:
    return place.verdict if isinstance(place, FindATurn) else None


class CourseTable(PageElement[Learner]):
    """The lists of lessons and puzzles, and the table at which they are solved."""

    @property
    def exercise(self) -> Exercise | None:
        """The one on the table."""
        return place.exercise if isinstance(place := self._state.place, Answering) else None

    @property
    def view(self) -> View | None:
        """The exercise after the cards laid so far."""
        return place.view if isinstance(place := self._state.place, Answering) else None

    @property
    def selected(self) -> int | None:
        return place.attempt.selected if isinstance(place := self._state_with_selection.place, Answering) else None

    @property
    def marked(self) -> frozenset[int]:
        """The cards still to come that a hint is about."""
        return place.marks.passed if isinstance(place := self._state.place, Answering) else frozenset()

    @property
    def verdict(self) -> Verdict | None:
        return _verdict(self._state.place)

    @property
    def turns(self) -> dict[str, Turn]:
        """The judged answer and the turn to hold it against, by their names. It gives no answer away."""
        return place.turns(self._loop.page.visit.say) if isinstance(place := self._state.place, FindATurn) else {}

    @property
    def games(self) -> list[PlayedGame] | None:
        """The learner's finished games, the oldest first. None unless the progress is on the screen."""
        return list(self._state.progress.games.values()) if _is_at_progress(self._state) else None

    @property
    def levels(self) -> dict[bool, Level | None]:
        """By whether it is for teams; None where no game counts yet. Empty unless the progress is on the screen."""
        games = self.games
        return {} if games is None else {team: level(games, team=team) for team in (False, True)}


def course_table(visit: Visit, lessons: Syllabus | None = None, judge: Judge = judge) -> CourseTable:
    """The place that the address names. Answers go to `judge`, away from the page's thread."""
    return CourseTable(LearnPage(visit, lessons, judge))


def _is_at_progress(state: Learner) -> bool:
    return isinstance(state.place, ProgressTab) and state.loaded
