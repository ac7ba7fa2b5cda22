"""A demo on the teacher's screen: what each step shows, and what its buttons do. No answer appears before Reveal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from thegame.coach import Advice, advise
from thegame.engine.errors import GameError
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress as Report
from thegame.store.rooms import Phase, RoomError, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Link
from thegame.ui.browser import Address, Event
from thegame.ui.classroom.blocks import (
    Formula,
    Hand,
    Plot,
    StyledText,
    coach_words,
    deal_buttons,
    field_blocks,
    options,
    spread,
    verdict,
)
from thegame.ui.classroom.content.chart import demo_chart, guesses_chart, hands_chart
from thegame.ui.classroom.content.demo import Decision, Demo, Picture
from thegame.ui.classroom.content.steps import MOST_TRIED, STEP_NAMES, BuildUp, DemoProgress, DemoStep, Place, steps_of
from thegame.ui.classroom.content.typed import Fields, fields_of, read_place
from thegame.ui.classroom.page import TeacherPage, TeacherState, remote
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import Download, Go, State
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class DemoScreen:
    """`grades` is the coach's advice on each turn, the reason why there is none, or None while it is on its way."""

    visit: Visit
    progress: DemoProgress
    build_up: BuildUp
    entry: Fields | None
    grades: object
    coached: bool
    onward: Link | None

    def scene(self) -> Scene:
        say, demo, place, build_up = self.visit.say, self.progress.demo, self.progress.place, self.build_up
        tabs = [
            Button(say(STEP_NAMES[step]), "step", str(int(step)), pressed=step is place.step) for step in steps_of(demo)
        ]
        if place.step is DemoStep.DECIDE and demo.decision:
            return self._decide(Box(tabs, "steps"), demo.decision)
        assumption = demo.questions[place.round].assumption
        words = (self._predict, self._try, self._simulate, self._derive)[place.step]()
        slide = Box(
            [*[StyledText("assumption", assumption)] * bool(assumption), *words],
            f"slide {place.step.name.lower()}",
            live=not build_up.is_dealing,
        )
        return Scene(
            None, panel=[Box(tabs, "steps"), slide, self._plot(), self._remote(self._controls())], tick=build_up.tick
        )

    def _plot(self) -> Block:
        say, progress, large = self.visit.say, self.progress, self.visit.projector
        demo, place = progress.demo, progress.place
        if place.step is DemoStep.PREDICT:
            question = demo.questions[place.round]
            answer = float(question.answer) if progress.round_is_over else None
            chart = guesses_chart(say, question.scale, progress.guesses(place.round), answer, large=large)
            return Plot.of(chart, low=bool(question.table))
        if place.step is DemoStep.TRY:
            on_screen = demo.trial.tally(demo.trial.outcomes(place.seed + 1, place.tried - progress.is_drawing))
            chart = hands_chart(say, demo.trial, progress.tally, on_screen, large=large)
            return Plot.of(chart, low=bool(demo.trial.draws))
        if place.step is DemoStep.DERIVE and (table := demo.derivation.tables.get(place.line)):
            return spread(table)
        return self._picture(demo.picture, revealed=place.revealed)

    def _picture(self, picture: Picture, *, revealed: bool) -> Plot:
        progress, visit = self.progress, self.visit
        moment, mistaken = progress.moment(self.build_up.dealt), progress.shows_mistake
        return Plot.of(
            demo_chart(
                visit.say, progress.demo, picture, moment, revealed=revealed, mistaken=mistaken, large=visit.projector
            )
        )

    def _predict(self) -> list[Block]:
        say, progress, round_ = self.visit.say, self.progress, self.progress.place.round
        question = progress.demo.questions[round_]
        text = question.text
        if progress.round_is_over and question.outcome:
            text = question.outcome([progress.guesses(each) for each in range(round_ + 1)])
        if progress.demo.has_rounds:
            text = f"{say('Round')} {round_ + 1}/{len(progress.demo.questions)}. {text}"
        if question.table:
            return [spread(question.table), StyledText("question", text)]
        if question.cards:
            return [Hand.of(question.cards, question.lit), StyledText("caption-line", text)]
        return [StyledText("question", text)]

    def _try(self) -> list[Block]:
        say, place, trial = self.visit.say, self.progress.place, self.progress.demo.trial
        shown, result = trial.shown(trial.cards(place.seed + 1, place.tried)), trial.read(say, self.progress.tally).text
        by_class = (
            StyledText("class", say("The class: {result}", result=result))
            if result
            else StyledText("how", trial.by_hand)
        )
        if draws := self.progress.draws:
            words, table = draws[min(place.drawn, len(draws) - 1)]
            return [spread(table), Box([StyledText("latest", words), by_class], "captions")]
        return [Hand.of(shown.cards, shown.lit), Box([StyledText("latest", shown.verdict), by_class], "captions")]

    def _simulate(self) -> list[Block]:
        say, seed, dealt = self.visit.say, self.progress.place.seed, self.build_up.dealt
        experiment = self.progress.demo.experiment
        if not dealt:
            invitation = StyledText("how", say("Now let the computer shuffle and deal. Start with one deal."))
            return [Hand(()), Box([invitation], "captions")]
        shown = experiment.shown(experiment.cards(seed, dealt))
        result = say("Simulation: {result}", result=experiment.summarise(say, experiment.outcomes(seed, dealt)))
        captions = [StyledText("latest", shown.verdict), StyledText("simulated", result)]
        return [Hand.of(shown.cards, shown.lit), Box(captions, "captions")]

    def _derive(self) -> list[Block]:
        say, demo, line = self.visit.say, self.progress.demo, self.progress.place.line
        if self.progress.shows_mistake and demo.derivation.mistake:
            value, why = demo.derivation.mistake
            title = say("Usual mistake: {value}", value=demo.questions[-1].scale.write(say, value))
            return [Box([StyledText("name", title, "h2"), StyledText("why", why)], "trap")]
        lines = [
            Box([StyledText("number", str(number), "i"), StyledText("reason", text), Formula(latex)], "reasoning")
            for number, (text, latex) in enumerate(demo.derivation.lines[:line], 1)
        ]
        return [Box(lines[-1:] if self.visit.projector else lines, "derivation")]

    def _decide(self, steps: Box, decision: Decision) -> Scene:
        say, progress, place = self.visit.say, self.progress, self.progress.place
        advice = self.grades if place.settled and self.coached and isinstance(self.grades, tuple) else ()
        shown = decision.better if place.chosen is None and place.settled else place.chosen
        note = ""
        if advice and shown is not None:
            note = coach_words(say, advice[shown].tried)
        elif place.settled and self.coached:
            note = say.error(self.grades) if isinstance(self.grades, GameError) else say("The coach is thinking…")
        offers = options(
            say,
            decision.plays,
            progress.room.answers(progress.demo.deciding),
            names=decision.names,
            chosen=place.chosen,
            right=[decision.better] * place.settled,
            verdicts=[verdict(say, each.tried) for each in advice],
        )
        picture = [self._picture(decision.picture, revealed=False)] if place.settled and decision.picture else []
        words = StyledText("why", decision.why) if place.settled else StyledText("asked", decision.question)
        slide = Box([words, offers], "slide decide", live=True)
        # The coach speaks of the whole game, which a class may not know, so it waits to be asked.
        middle = [Button(say("Ask the coach"), "coach") if place.settled and not note else StyledText("note", note)]
        return Scene(
            None if picture else decision.view,
            hinted=() if shown is None else decision.plays[shown],
            panel=[steps, *picture, slide, self._remote(middle)],
        )

    def _remote(self, middle: Sequence[Block]) -> Box:
        say, progress = self.visit.say, self.progress
        at_start = progress.place.step is DemoStep.PREDICT and not progress.place.round
        label = say("Reveal") if progress.is_about_to_reveal else say("Next")
        forward = Button(label, "next", primary=True, enabled=not progress.is_finished)
        last = self.onward if progress.is_finished and self.onward else forward
        return remote(Button(say("Back"), "back", enabled=not at_start), middle, last)

    def _controls(self) -> list[Block]:
        say, progress, place, build_up = self.visit.say, self.progress, self.progress.place, self.build_up
        reveal = [] if place.revealed or progress.is_about_to_reveal else [Button(say("Reveal"), "reveal")]
        match place.step:
            case DemoStep.PREDICT:
                return self._fields()
            case DemoStep.TRY:
                return [Button(say("Deal again"), "try", enabled=place.tried < MOST_TRIED), *self._fields()]
            case DemoStep.SIMULATE:
                deals = deal_buttons(say, place.ordered, progress.demo.experiment.most)
                pause = say("Resume") if build_up.paused else say("Pause")
                return [
                    *deals,
                    Button(pause, "pause", enabled=build_up.dealt < build_up.ordered),
                    Button(say("Reset"), "clear", enabled=build_up.dealt > 0),
                    *reveal,
                ]
        if progress.shows_mistake:
            return []
        return [StyledText("note", say("Line {line} of {lines}", line=place.line, lines=progress.lines)), *reveal]

    def _fields(self) -> list[Block]:
        say, entry, progress = self.visit.say, self.entry, self.progress
        if entry is None:
            return []
        fields = field_blocks(say, entry)
        others = [task for task in progress.room.tasks if task[:2] == entry.task[:2] and task != entry.task]
        if others and not progress.demo.has_rounds and not any(entry.texts):
            settings = progress.demo.describe(say, others[-1])
            return [
                *fields,
                StyledText("kept", say("Entries for other settings are kept ({settings}).", settings=settings)),
            ]
        return fields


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
    coached: bool = False
    """Whether the teacher has asked what the coach makes of the decision."""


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
            with suppress(RoomError):
                self.room.set_sliders(news.number, news.moved_sliders)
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
            case "coach", _:
                return replace(state, coached=True)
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
        shared = self._hands_of_other_demos(demo)
        self.room.forget(lambda task: (task.demo == demo.number or task == demo.dealing) and task not in shared)
        self.room.set_sliders(demo.number, {})
        self.room.move(self.name(state), {})
        # Only a fresh page puts the notebook's sliders back.
        return Go(self.demo_link("", demo.number).href)

    def asked(self, state: DemoState) -> tuple[Task | None, Phase] | None:
        return progress.asked if (progress := self.progress(state)) else None

    def questions(self, state: DemoState) -> list[JobQuestion]:
        progress = self.progress(state)
        if progress and progress.place.step is DemoStep.DECIDE and (decision := progress.demo.decision):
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
        return DemoScreen(
            self.visit, progress, state.build_up, entry, grades, state.coached, self._onward(progress.demo)
        ).scene()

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
        words = say(
            "Its guesses, hands, votes and deals will be erased, and its sliders go back. Hands that the class also "
            "uses in another demo are kept."
        )
        return say("Start this demo over"), words

    def _hands_of_other_demos(self, demo: Demo) -> set[Task]:
        """Those that the other demos of this class show, or would show if a slider moved back."""
        begun = [each for each in self.demos.numbers if each != demo.number and self.room.place(f"demo{each}")]
        hands = {task for task in self.room.tasks if task.demo in begun}
        for number in begun:
            # A broken notebook shows no hands.
            with suppress(GameError):
                hands.add(self.demos.read(number, self.room.sliders(number)).dealing)
        return hands

    def _move(self, state: DemoState, place: Place) -> None:
        self.room.move(self.name(state), place.write())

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
