"""A demo on the teacher's screen: what its buttons and fields do. `demo_screen` draws it."""

from dataclasses import dataclass, field, replace
from typing import Any

from thegame.coach import Advice, advise
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress as Report
from thegame.store.rooms import Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Link
from thegame.ui.browser import Address, Event
from thegame.ui.classroom.content.demo import Demo
from thegame.ui.classroom.content.entries import read_place
from thegame.ui.classroom.content.steps import BuildUp, DemoProgress, Place, Step
from thegame.ui.classroom.content.typed import Fields, fields_of
from thegame.ui.classroom.demo_screen import DemoScreen
from thegame.ui.classroom.page import TeacherPage, TeacherState
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import Download, Go, State

_LEAVING = ("next", "back", "step", "reveal")


@dataclass(frozen=True)
class GradeTurns(JobQuestion):
    """What does the coach make of each of these turns?"""

    view: View
    turns: tuple[Turn, ...]

    def work(self, progress: Report | None = None) -> tuple[Advice, ...]:
        return tuple(advise(self.view, turn) for turn in self.turns)


@dataclass(frozen=True, kw_only=True)
class DemoState(TeacherState):
    demo: Demo | None = field(default=None, repr=False)
    """None until the notebook's last cell has run."""
    start: Place
    """The place for as long as the room has none."""
    build_up: BuildUp = field(default_factory=BuildUp)


@dataclass(frozen=True)
class DemoPage(TeacherPage[DemoState]):
    activity = "demo"

    def arrive(self, blank: State) -> DemoState:
        return DemoState(start=Place.fresh())

    def progress(self, state: DemoState) -> DemoProgress | None:
        if state.demo is None:
            return None
        stored = self.room.place(self.name(state))
        return DemoProgress.at(state.demo, Place.read(stored) if "seed" in stored else state.start, self.room)

    def informed(self, state: DemoState, news: object) -> DemoState:
        """The news is the notebook's content, or else that the room has changed."""
        if isinstance(news, Demo):
            before, state = state.demo, replace(state, demo=news)
            if (progress := self.progress(state)) and before is None:
                ordered = progress.place.ordered
                return self.begun(replace(state, build_up=BuildUp(ordered, ordered)))
            if progress and before and before.settings != news.settings:
                self._move(state, progress.place)
                return self.lead(state)
        if progress := self.progress(state):
            return replace(state, build_up=state.build_up.towards(progress.place.ordered))
        return state

    def acted(self, state: DemoState, event: Event) -> DemoState:
        if (progress := self.progress(state)) is None:
            return state
        build_up, entry = state.build_up, fields_of(self.visit.say, progress)
        match event.action, event.value:
            case "tick", _:
                return replace(state, build_up=build_up.on()) if build_up.is_dealing else state
            case "pause", _:
                return replace(state, build_up=replace(build_up, paused=not build_up.paused))
            case "deal", "1" if build_up.paused and build_up.dealt < build_up.ordered:
                return replace(state, build_up=build_up.on(1))
            case action, text if entry and action in entry.actions:
                entry.type_in(self.room, action, text)
            case action, _ if action in _LEAVING and entry and entry.error:
                # The entry stays in sight, with its error, until it is mended or cleared.
                pass
            case "old-place", text if (old := read_place(text)) and not self.room.place(self.name(state)):
                self._resume(state, progress.demo, old)
            case action, value:
                with self.room.lock:
                    progress = self.progress(state) or progress
                    place, revealed = progress.update(action, value)
                    if revealed:
                        self.room.reveal(revealed)
                    if place != progress.place:
                        self._move(state, DemoProgress.at(progress.demo, place, self.room).place)
        return state

    def download_or_link(self, state: DemoState, event: Event) -> Download | Go | None:
        if event.action != "start-over" or (demo := state.demo) is None:
            return super().download_or_link(state, event)
        self.room.forget(lambda task: task.demo == demo.number or task == demo.dealing)
        self.room.move(self.name(state), {})
        # Only a fresh page puts the notebook's sliders back.
        return Go(self.demo_link("", demo.number).href)

    def asked(self, state: DemoState) -> tuple[Task | None, Phase] | None:
        return progress.asked if (progress := self.progress(state)) else None

    def questions(self, state: DemoState) -> list[JobQuestion]:
        progress = self.progress(state)
        if progress and progress.place.step is Step.DECIDE and (decision := progress.demo.decision):
            return [GradeTurns(decision.view, decision.plays)]
        return []

    def answered(self, state: DemoState, answer: object) -> DemoState:
        """A failure is shown where the grades would have been."""
        return state

    def content(self, state: DemoState) -> Scene:
        if (progress := self.progress(state)) is None:
            return Scene(None, panel=[Box((), "steps")])
        grades = next((state.answers.get(question) for question in self.questions(state)), None)
        entry: Fields | None = fields_of(self.visit.say, progress)
        return DemoScreen(self.visit, progress, state.build_up, entry, grades, self._onward(progress.demo)).scene()

    def name(self, state: DemoState) -> str:
        return f"demo{state.demo.number}" if state.demo else ""

    def step(self, state: DemoState) -> str:
        return progress.place.step.name.lower() if (progress := self.progress(state)) else ""

    def address(self, state: DemoState) -> Address:
        settings = state.demo.settings if state.demo else {}
        return {**super().address(state), **{name: str(value) for name, value in settings.items()}}

    def whereabouts(self, state: DemoState) -> dict[str, object]:
        return {"demo": state.demo.number, **state.demo.settings} if state.demo else {}

    def menu(self, state: DemoState) -> list[Block]:
        demo = state.demo
        if self.is_alone or demo is None:
            return super().menu(state)
        about: dict[str, Any] = {"sheet": demo.number, **demo.settings}
        return [*super().menu(state), Box(self.sheet_links(**about), "row")]

    def starting_over(self, state: DemoState) -> tuple[str, str]:
        say = self.visit.say
        words = say("Its guesses, hands, votes and deals will be erased. Other demos keep theirs.")
        if state.demo and (lender := state.demo.dealing.demo) != state.demo.number:
            words = say(
                "Its guesses, votes and deals will be erased, and so will the hands that it shares with demo {number}.",
                number=lender,
            )
        return say("Start this demo over"), words

    def _move(self, state: DemoState, place: Place) -> None:
        self.room.move(self.name(state), place.write() | {"settings": state.demo.settings if state.demo else {}})

    def _resume(self, state: DemoState, demo: Demo, old: Place) -> None:
        if old.revealed:
            self.room.reveal(demo.guessing())
            old = replace(old, line=old.line + len(demo.derivation.lines) - 4) if old.line >= 4 else old
        # That release's decisions were other ones, so the vote is still to come.
        self._move(state, replace(old, settled=False))

    def _onward(self, demo: Demo) -> Link | None:
        if self.is_alone:
            return None
        say, line_up = self.visit.say, self.line_up
        numbers = line_up if demo.number in line_up else self.demos.numbers
        following = numbers[numbers.index(demo.number) + 1 :] if demo.number in numbers else []
        return (
            self.demo_link(say("Next demo"), following[0]) if following else self.link(say("All demos"), primary=True)
        )
