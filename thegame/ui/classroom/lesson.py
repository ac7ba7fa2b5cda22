"""What a demo's notebook talks to: its heading, its sliders, and the screen that takes the class through its steps."""

import html
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Final

import marimo as mo

from thegame.language import Translator
from thegame.store.rooms import RoomError, server_rooms
from thegame.ui.browser import bundle
from thegame.ui.classroom.activity import Activity, TeacherState
from thegame.ui.classroom.blocks import STATIC
from thegame.ui.classroom.charts import picture_chart
from thegame.ui.classroom.demo import (
    Cover,
    Decision,
    Demo,
    Derivation,
    During,
    Picture,
    Question,
    ResultsSoFar,
    Setting,
    Sheet,
)
from thegame.ui.classroom.demo_steps import DemoSteps
from thegame.ui.classroom.experiment import Experiment, NumberWriter, Tally
from thegame.ui.classroom.folder import RESERVED, YOUNGER_DEMOS, DemoFolder, ReadingVisit
from thegame.ui.classroom.page import TeacherPage
from thegame.ui.drawing import styled
from thegame.ui.loop import OutsideChange, PageElement
from thegame.ui.routes import demo_number, left_out_notice
from thegame.ui.visit import Visit

_CSS: Final = bundle(STATIC / "notebook.css")


@dataclass(frozen=True)
class DemoPage(TeacherPage):
    """It is blank until the notebook's last cell has run, and gets a new demo whenever a slider has moved."""

    kind: Callable[..., Activity[Any]] = DemoSteps
    readers: list[bool] = field(default_factory=list)
    """Following the class costs a round trip and a rerun, so it starts only when a cell asks for the feed."""

    def activity(self, state: TeacherState) -> Activity[Any]:
        return super().activity(state) if state.demo else Activity(self.visit, self.room, self.demos, state)

    def informed(self, state: TeacherState, news: object) -> TeacherState:
        if isinstance(news, Demo):
            before, state = state.demo, replace(state, demo=news)
            if before is None:
                # Before the sliders are kept, or the room would not look idle any more.
                state = self.begun(state)
            # A full server keeps nothing for a new class, but still shows it the demo.
            with suppress(RoomError):
                self.room.set_sliders(news.number, news.moved_sliders, lasting=not self._is_for_younger(news))
            if before and before.settings != news.settings:
                steps = self.activity(state)
                steps.keep(steps.place)
                self.lead(state)
        return super().informed(state, news)

    def _is_for_younger(self, demo: Demo) -> bool:
        """That class brings its own numbers, and the next one may have sheets that were printed with the teacher's."""
        numbers = YOUNGER_DEMOS.get(demo.number)
        return bool(numbers) and (self.visit.params.get("plan") == "younger" or demo.moved_sliders == numbers)

    def read_by_cells(self, state: TeacherState) -> object:
        return self.so_far(state) if self.readers else None

    def so_far(self, state: TeacherState) -> tuple[str, bool, tuple[float, ...], Tally]:
        if not isinstance(steps := self.activity(state), DemoSteps):
            return "", False, (), ()
        return steps.step, steps.place.revealed, steps.guesses(steps.place.round), steps.tally


class Feed(PageElement[TeacherState]):
    """The class as it is now. A cell that reads it runs again when any of these changes."""

    def __init__(self, page: DemoPage) -> None:
        self._page = page
        super().__init__(page)

    def present(self, demo: Demo) -> None:
        self._loop.feed(OutsideChange(demo))

    @property
    def step(self) -> str:
        return self._page.so_far(self._state)[0]

    @property
    def revealed(self) -> bool:
        return self._page.so_far(self._state)[1]

    @property
    def guesses(self) -> tuple[float, ...]:
        return self._page.so_far(self._state)[2]

    @property
    def tally(self) -> Tally:
        return self._page.so_far(self._state)[3]


class Lesson:
    """Make it in one cell. `file` is the notebook's `__file__`, whose name gives the demo its number."""

    def __init__(self, visit: Visit, file: str, *, title: str, topic: str = "") -> None:
        self._visit = visit
        self._cover = Cover(demo_number(Path(file)) or 0, title, topic)
        self._sliders: dict[str, Setting] = {}
        self._replaced: dict[str, str] = {}
        self.figures = NumberWriter(visit.say)
        if isinstance(visit, ReadingVisit):
            if visit.only_cover:
                visit.take(self._cover)
            self._kept: dict[str, int] = {}
            return
        self._page = DemoPage(visit, server_rooms(), DemoFolder.of(visit))
        self._kept = self._page.room.sliders(self._cover.number)
        self._screen = Feed(self._page)

    @property
    def heading(self) -> mo.Html:
        look = "tg-lesson large" if self._visit.projector else "tg-lesson"
        return mo.Html(f'<style>{_CSS}</style><h1 class="{look}">{html.escape(self._cover.title)}</h1>')

    @property
    def feed(self) -> Feed | None:
        """None where the notebook is only read, as for a printout."""
        if isinstance(self._visit, ReadingVisit):
            return None
        self._page.readers.append(True)
        return self._screen

    def setting(self, name: str, values: Sequence[int], start: int, label: str, during: During = "question") -> Any:
        """The arguments of a `mo.ui.slider` that follows the link, and that the room and the printouts know."""
        if name in RESERVED or not name.isidentifier():
            raise ValueError(f"A setting's name is a word in the link, and none of: {', '.join(sorted(RESERVED))}")
        if start not in values or any(type(value) is not int for value in values):
            raise ValueError(f"The values of {name} must be whole numbers, and include {start}")
        linked = self._visit.number(name)
        wanted = self._kept.get(name, start) if linked is None else linked
        value = min(values, key=lambda each: abs(each - wanted))
        if name in self._visit.params and linked not in values:
            self._replaced[name] = self._visit.params[name]
        self._sliders[name] = Setting(label, values, start, value, during)
        moved = partial(self._moved, name)
        return {"steps": list(values), "value": value, "label": label, "show_value": True, "on_change": moved}

    def sliders(self, **sliders: mo.ui.slider) -> mo.Html:
        """In a row, by their settings' names. Each is on show during its own steps."""
        look = "tg-lesson tg-sliders large" if self._visit.projector else "tg-lesson tg-sliders"
        row = "".join(f'<div class="{self._sliders[name].during}">{each.text}</div>' for name, each in sliders.items())
        return mo.Html(f'{left_out_notice(self._visit.say, self._replaced)}<div class="{look}">{row}</div>')

    def borrow(
        self, demo: int, reading: Callable[[Tally], tuple[float, str]] | None = None, **settings: int
    ) -> Experiment:
        """Another demo's experiment, with the hands that the class has dealt for it, and our own `reading` of them."""
        other = DemoFolder.of(self._visit).read(demo, settings)
        return replace(other.trial, task=other.dealing, reading=reading or other.trial.reading)

    def preview(
        self,
        part: Question | Experiment | Picture | Derivation | Decision | Sheet,
        experiment: Experiment | None = None,
    ) -> object:
        """The part with its answers, in `marimo edit` alone. A picture needs the experiment that fills it."""
        if not self._visit.editing:
            return None
        if isinstance(part, Picture) and experiment:
            so_far = ResultsSoFar(experiment.outcomes(0, min(1000, experiment.most)))
            description = experiment.summarise(self._visit.say, so_far.outcomes)
            return picture_chart(self._visit, replace(part, chances=False), so_far, description)
        return _preview(self._visit.say, part)

    def show(
        self,
        question: Question | Sequence[Question],
        experiment: Experiment,
        picture: Picture,
        derivation: Derivation,
        decision: Decision | None = None,
        sheet: Sheet | None = None,
        *,
        younger: Sheet | None = None,
        trial: Experiment | None = None,
    ) -> Feed:
        """The screen. Several questions are rounds, and a `trial` is what pupils deal in place of the experiment."""
        if decision and decision.picture:
            decision = replace(decision, picture=_built(decision.picture))
        questions = [question] if isinstance(question, Question) else list(question)
        parts = trial or experiment, experiment, _built(picture), derivation, decision, sheet or Sheet(), younger
        demo = Demo(self._cover, dict(self._sliders), questions, *parts)
        if isinstance(self._visit, ReadingVisit):
            self._visit.take(demo)
        # The loop would turn a fault in the notebook's functions into an apology. Here it shows in the cell.
        experiment.shown(experiment.cards(0, 1))
        for dealt in (0, 1):
            picture.rows(ResultsSoFar(experiment.outcomes(0, dealt), tally=(0,) * len(demo.trial.groups)))
        self._screen.present(demo)
        return self._screen

    def about(self, en: str, ru: str = "") -> mo.Html | None:
        """Reading matter under the demo. A projector has no room for it."""
        return section(self._visit, en, ru, title=self._visit.say("About this demo"))

    def _moved(self, name: str, value: int) -> None:
        self._sliders[name] = self._sliders[name]._replace(value=int(value))


def _built(picture: Picture) -> Picture:
    """Altair is slow, so the design becomes a spec once, and not for each frame."""
    return picture if isinstance(picture.design, dict) else replace(picture, design=styled(picture.design))


def section(visit: Visit, en: str, ru: str = "", *, title: str = "") -> mo.Html | None:
    """Reading matter in Markdown, to go under a screen. A projector has no room for it."""
    if visit.projector or isinstance(visit, ReadingVisit):
        return None
    text = "".join(visit.prose(each).text for each in (title and f"## {title}", visit.words(en, ru)) if each)
    return mo.Html(f'<style>{_CSS}</style><div class="tg-lesson tg-about">{text}</div>')


def _preview(say: Translator, part: object) -> mo.Html | None:
    """How a part looks under its cell in `marimo edit`: like a worksheet with its answers filled in."""
    match part:
        case Question():
            return mo.md(f"### {say('Predict')}\n\n{part.whole} **{part.scale.write(say, part.answer)}**")
        case Experiment():
            (hand, lit, verdict), outcomes = part.shown(part.cards(0, 1)), part.outcomes(0, min(1000, part.most))
            cards = " ".join(f"**{card}**" if card in lit else str(card) for card in hand)
            result = say("Simulation: {result}", result=part.summarise(say, outcomes))
            return mo.md(f"### {say('Simulate')}\n\n{part.by_hand}\n\n{cards}. {verdict}\n\n{result}")
        case Derivation():
            lines = "\n\n".join(f"{text}\n\n$${latex}$$" for text, latex in part.lines)
            return mo.md(f"### {say('Derive')}\n\n{lines}\n\n{part.mistake[1] if part.mistake else ''}")
        case Decision():
            turns = "\n".join(f"- {name}: `{turn}`" for name, turn in part.turns.items())
            verdict = f"{part.question}\n\n{turns}\n\n**{part.names[part.better]}.** {part.why}"
            return mo.vstack([mo.md(f"### {say('Decide')}"), part.view, mo.md(verdict)])
        case Sheet():
            exercises = [*part.exercises, *filter(None, [part.exit])]
            listed = "\n".join(f"1. {question} **{answer}**" for question, answer in exercises)
            return mo.md("\n\n".join([f"### {say('Worksheet')}", listed, *part.notes]))
    return None
