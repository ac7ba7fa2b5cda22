"""Learn on the loop, and the table that cells read."""

from dataclasses import dataclass

from thegame.coach import Review
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict, judge
from thegame.course.lessons import Syllabus, built_in_files, syllabus
from thegame.course.level import Level, PlayedGame, level
from thegame.course.progress import write_progress
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import CoachedPage
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GradeKept, with_review
from thegame.ui.learn import update
from thegame.ui.learn.address import PARAMETERS, AtTable, Tab
from thegame.ui.learn.answering import Judge
from thegame.ui.learn.exercise_view import compared_turns, hint_marks
from thegame.ui.learn.state import Learner
from thegame.ui.learn.view import scene_of
from thegame.ui.loop import Download, PageElement, State
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class LearnPage(CoachedPage[Learner]):
    lessons: Syllabus | None = None
    judge: Judge = judge

    keeps = True

    def arrive(self, blank: State) -> Learner:
        return update.arrived(Learner(self.lessons or syllabus(), self.judge).following(blank), self.visit.params)

    def update(self, state: Learner, event: Event) -> Learner:
        return update.update(state, event)

    def scene(self, state: Learner) -> Scene:
        return scene_of(self.visit, state)

    def questions(self, state: Learner) -> list[JobQuestion]:
        question = state.answering and state.answering.question(state.judge)
        return [each for each in (question, state.path_question, state.ungraded) if each]

    def answered(self, state: Learner, answer: JobAnswer) -> Learner:
        if isinstance(answer.question, GradeKept):
            graded = answer.result
            return with_review(state, graded, answer.question.name) if isinstance(graded, Review) else state
        return update.answered(state, answer)

    def loaded(self, state: Learner) -> Learner:
        return state if state.awaited is None else update.arrived(state, state.awaited)

    def address(self, state: Learner) -> Address:
        if state.awaited is not None:
            return {}
        return {"page": "learn", **dict.fromkeys(PARAMETERS), **state.place.params}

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
        if answering := state.answering:
            return answering.view, answering.attempt.selected, answering.verdict, hint_marks(answering), answering.hints
        return state.progress.games if _is_at_progress(state) else None


class CourseTable(PageElement[Learner]):
    """The lists of lessons and puzzles, and the table at which they are solved."""

    @property
    def exercise(self) -> Exercise | None:
        """The one on the table."""
        return answering.exercise if (answering := self._state.answering) else None

    @property
    def view(self) -> View | None:
        """The exercise after the cards laid so far."""
        return answering.view if (answering := self._state.answering) else None

    @property
    def selected(self) -> int | None:
        return answering.attempt.selected if (answering := self._state_with_selection.answering) else None

    @property
    def marked(self) -> frozenset[int]:
        """The live cards that a hint is about."""
        return hint_marks(answering).passed if (answering := self._state.answering) else frozenset()

    @property
    def verdict(self) -> Verdict | None:
        return answering.verdict if (answering := self._state.answering) else None

    @property
    def turns(self) -> dict[str, Turn]:
        """The judged answer and the turn to hold it against, by their names. It gives no answer away."""
        place, say = self._state.place, self._loop.page.visit.say
        return compared_turns(say, place) if isinstance(place, AtTable) else {}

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
    return isinstance(state.place, Tab) and state.place.name == "progress" and state.loaded
