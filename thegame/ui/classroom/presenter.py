"""Runs one demo for a teacher: takes each press, moves the lesson on, and redraws the page."""

import secrets
from dataclasses import replace
from typing import Final

from markupsafe import Markup

from thegame.classroom.demo import Demo, Tally
from thegame.classroom.demos import DEMOS, OpeningJump
from thegame.classroom.demos.jump import JUMPS
from thegame.classroom.lesson import Lesson, Step
from thegame.classroom.printouts import SHEETS
from thegame.classroom.tasks import DealHand, Decide, Guess, Phase, Task
from thegame.classroom.typed import read_count, read_guesses, read_results
from thegame.engine.errors import GameError
from thegame.ui.classroom.desk import Desk, classroom_link, other_mode, ways_out
from thegame.ui.classroom.html import alert, button, link
from thegame.ui.classroom.panel import Chart, Panel, Press
from thegame.ui.classroom.remote import remote, steps
from thegame.ui.classroom.sliders import Sliders
from thegame.ui.classroom.stage import Stage
from thegame.ui.visit import Visit

_ONE_BY_ONE_MS: Final = 350
_FRAME_MS: Final = 120


class Presenter:
    """Its widgets, from the top of the page: `heading`, `sliders`, `stage`, `chart` and `remote`."""

    def __init__(self, visit: Visit, kind: type[Demo]) -> None:
        demo = kind.from_link(visit.params)
        self._visit = visit
        self._lesson = _fresh(demo)
        self._chosen = self._error = ""
        # Opened on its own, the notebook has no other pages to link to, and none for pupils.
        self._alone = visit.bar is not None and not visit.bar.bar["tabs"]
        self._desk = Desk(visit, f"demo{demo.NUMBER}", self._press, rooms=not self._alone)
        self.heading = self._desk.panel
        self.sliders = Sliders(visit, demo)
        self.stage = Panel(visit, self._press)
        self.chart = Chart(visit)
        self.remote = Panel(visit, self._press)
        self._draw()

    def ask(self, demo: Demo) -> None:
        """Change the question. The step, the number of deals and all that the class has entered stay."""
        if demo != self._lesson.demo:
            self._lesson = replace(self._lesson, demo=demo)
            self._visit.remember(**demo.settings)
            self._press(Press("asked"))

    def _press(self, press: Press) -> None:
        if press.action not in ("news", "tick"):
            self._error = ""
        try:
            self._act(press)
        except GameError as error:
            self._error = self._visit.say.error(error)
        if press.action not in ("news", "tick"):
            self._desk.ask(*self._task())
            self._desk.keep(self._lesson.write())
        self._draw()

    def _act(self, press: Press) -> None:
        desk, lesson, demo = self._desk, self._lesson, self._lesson.demo
        match press:
            case Press("recall", place):
                self._lesson = lesson.restored(place)
            case Press("guesses", fields=(text,)):
                guesses = read_guesses(text, demo.SCALE, decimal_comma=self._visit.language == "ru")
                desk.entries = desk.entries.with_guesses(demo, guesses)
            case Press("tally", fields=(text,)) if isinstance(demo, OpeningJump):
                desk.entries = desk.entries.with_tally(demo, read_results(text, JUMPS))
            case Press("tally", fields=fields) if len(fields) == len(demo.groups(self._visit.say)):
                desk.entries = desk.entries.with_tally(demo.experiment, tuple(map(read_count, fields)))
            case Press("choose", option):
                self._chosen = option
            case Press("start-over"):
                self._start_over()
            case Press(action, value):
                self._lesson = lesson.update("frame" if action == "tick" else action, value)

    def _start_over(self) -> None:
        demo = self._lesson.demo

        def belongs(task: Task) -> bool:
            return task == DealHand(demo.experiment) or (
                isinstance(task, Guess | DealHand | Decide) and demo.owns(task.demo)
            )

        self._desk.entries = self._desk.entries.without(demo)
        self._desk.reset(belongs)
        self._lesson, self._chosen = _fresh(type(demo)()), ""
        self._visit.remember(**dict.fromkeys(demo.settings))
        self.sliders.move_to(self._lesson.demo)

    def _task(self) -> tuple[Task, Phase]:
        lesson, demo = self._lesson, self._lesson.demo
        if lesson.step is Step.DECIDE:
            return Decide(demo), Phase.REVEALED if lesson.settled else Phase.OPEN
        if lesson.step in (Step.TRY, Step.SIMULATE):
            return DealHand(demo.experiment), Phase.OPEN
        if lesson.revealed:
            return Guess(demo), Phase.REVEALED
        return Guess(demo), Phase.OPEN if lesson.step is Step.PREDICT else Phase.CLOSED

    def _draw(self) -> None:
        say, desk, lesson, demo = self._visit.say, self._desk, self._lesson, self._lesson.demo
        guesses = (*desk.entries.guesses.get(demo, ()), *desk.values(Guess(demo)))
        stage = Stage(
            say, lesson, guesses, self._tally(), desk.values(Decide(demo)), self._chosen, self._visit.projector
        )
        desk.show(say(demo.TITLE), steps(say, lesson), self._menu())
        self.stage.show(
            f"stage.{lesson.step.name.lower()}", *stage.words(), aria_live="polite", aria_busy=lesson.is_dealing
        )
        self.chart.show(stage.chart())
        self.remote.tick = lesson.is_dealing * (_ONE_BY_ONE_MS if lesson.stride == 1 else _FRAME_MS)
        self.remote.show("remote", *remote(say, lesson, desk.entries, self._onward()), alert(self._error))

    def _tally(self) -> Tally:
        """Real cards and pupils' devices together."""
        experiment, room = self._lesson.demo.experiment, self._desk.room
        tallies = (self._desk.entries.tally(experiment), *([room.tally(experiment)] if room else []))
        return tuple(map(sum, zip(*tallies, strict=True)))

    def _menu(self) -> list[Markup]:
        visit, say, demo = self._visit, self._visit.say, self._lesson.demo
        sheets = (
            link(say(name), visit.link("classroom", print=sheet, sheet=demo.NUMBER, **demo.settings))
            for sheet, name in SHEETS.items()
        )
        start_over = button(say("Start over: erase this demo's guesses, hands and deals"), "start-over", css="danger")
        if self._alone:
            return [other_mode(visit, **demo.settings), start_over]
        return [*ways_out(visit, demo=demo.NUMBER, **demo.settings), *sheets, start_over]

    def _onward(self) -> list[Markup]:
        visit, say, following = self._visit, self._visit.say, self._lesson.demo.NUMBER + 1
        if self._alone:
            return []
        links = [classroom_link(visit, say("All demos"))]
        return [*links, classroom_link(visit, say("Next demo"), demo=following)] if following in DEMOS else links


def _fresh(demo: Demo) -> Lesson:
    return Lesson(demo, seed=secrets.randbits(48))
