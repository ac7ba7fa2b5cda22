"""What a demo's page shows at each step. An answer appears here only once it has been revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from thegame.engine.errors import GameError
from thegame.language.coaching import explanation, method_label
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Link
from thegame.ui.classroom.blocks import (
    Formula,
    Hand,
    Plot,
    StyledText,
    deal_buttons,
    field_blocks,
    options,
    spread,
    verdict,
)
from thegame.ui.classroom.content.chart import demo_chart
from thegame.ui.classroom.content.demo import Decision, Picture
from thegame.ui.classroom.content.dots import guesses_chart, hands_chart
from thegame.ui.classroom.content.steps import MOST_TRIED, STEP_NAMES, BuildUp, DemoProgress, Step, steps_of
from thegame.ui.classroom.content.typed import Fields
from thegame.ui.classroom.page import remote
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class DemoScreen:
    """`grades` is the coach's advice on each turn, the reason why there is none, or None while it is on its way."""

    visit: Visit
    progress: DemoProgress
    build_up: BuildUp
    entry: Fields | None
    grades: object
    onward: Link | None

    def scene(self) -> Scene:
        say, demo, place, build_up = self.visit.say, self.progress.demo, self.progress.place, self.build_up
        tabs = [
            Button(say(STEP_NAMES[step]), "step", str(int(step)), pressed=step is place.step) for step in steps_of(demo)
        ]
        if place.step is Step.DECIDE and demo.decision:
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
        if place.step is Step.PREDICT:
            question = demo.questions[place.round]
            answer = float(question.answer) if progress.round_is_over else None
            chart = guesses_chart(say, question.scale, progress.guesses(place.round), answer, large=large)
            return Plot.of(chart, low=bool(question.table))
        if place.step is Step.TRY:
            on_screen = demo.trial.tally(demo.trial.outcomes(place.seed + 1, place.tried - progress.is_drawing))
            chart = hands_chart(say, demo.trial, progress.tally, on_screen, large=large)
            return Plot.of(chart, low=bool(demo.trial.draws))
        if place.step is Step.DERIVE and (table := demo.derivation.tables.get(place.line)):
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
        advice = self.grades if place.settled and isinstance(self.grades, tuple) else ()
        shown = decision.better if place.chosen is None and place.settled else place.chosen
        note = ""
        if advice and shown is not None:
            note = say("Coach: {words}", words=explanation(say, advice[shown].tried)[0])
            note += f" {method_label(say, advice[shown])}"
        elif place.settled:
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
        return Scene(
            None if picture else decision.view,
            hinted=() if shown is None else decision.plays[shown],
            panel=[steps, *picture, slide, self._remote([StyledText("note", note)])],
        )

    def _remote(self, middle: Sequence[Block]) -> Box:
        say, progress = self.visit.say, self.progress
        at_start = progress.place.step is Step.PREDICT and not progress.place.round
        label = say("Reveal") if progress.is_about_to_reveal else say("Next")
        forward = Button(label, "next", primary=True, enabled=not progress.is_finished)
        last = self.onward if progress.is_finished and self.onward else forward
        return remote(Button(say("Back"), "back", enabled=not at_start), middle, last)

    def _controls(self) -> list[Block]:
        say, progress, place, build_up = self.visit.say, self.progress, self.progress.place, self.build_up
        reveal = [] if place.revealed or progress.is_about_to_reveal else [Button(say("Reveal"), "reveal")]
        match place.step:
            case Step.PREDICT:
                return self._fields()
            case Step.TRY:
                return [Button(say("Deal again"), "try", enabled=place.tried < MOST_TRIED), *self._fields()]
            case Step.SIMULATE:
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
