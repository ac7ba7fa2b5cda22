"""What a demo's page shows at each step. An answer appears here only if the lesson has revealed it."""

from dataclasses import dataclass
from typing import Final

from markupsafe import Markup

from thegame.charts.classroom.dots import guesses_chart, hands_chart
from thegame.charts.classroom.race import race_chart
from thegame.charts.classroom.simulations import Evidence, simulation_chart
from thegame.charts.drawing import Drawing
from thegame.classroom.demo import Line, Tally
from thegame.classroom.demos import Trust
from thegame.classroom.lesson import LINES, Lesson, Step
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.ui.classroom.html import Choice, cards, choices

_NO_CARDS: Final = Markup('<div class="cards"></div>')


@dataclass(frozen=True)
class Stage:
    """A lesson, with all that the class has contributed to its current question."""

    say: Translator
    lesson: Lesson
    guesses: tuple[float, ...]
    tally: Tally
    votes: list[float]
    chosen: str
    large: bool

    def words(self) -> list[Markup]:
        assumption = self.lesson.demo.assumption(self.say)
        steps = (self._predict, self._try, self._simulate, self._derive, self._decide)
        return [*([tag("p.assumption", assumption)] if assumption else []), *steps[self.lesson.step]()]

    def chart(self) -> Drawing:
        say, lesson, demo = self.say, self.lesson, self.lesson.demo
        if lesson.step is Step.PREDICT:
            return guesses_chart(say, demo, self.guesses, large=self.large)
        if lesson.step is Step.TRY:
            on_screen = demo.experiment.tally(lesson.trial.outcomes(lesson.tried))
            return hands_chart(say, demo, self.tally, on_screen, large=self.large)
        if lesson.step is Step.DECIDE and isinstance(demo, Trust):
            return race_chart(say, demo, settled=lesson.settled, large=self.large)
        outcomes, trapped = lesson.simulation.outcomes(lesson.dealt), lesson.step is Step.DERIVE and lesson.line > LINES
        return simulation_chart(
            demo, Evidence(say, outcomes, self.guesses, self.tally, lesson.revealed, trapped, self.large)
        )

    def _predict(self) -> list[Markup]:
        return [tag("p.question", self.lesson.demo.question(self.say))]

    def _try(self) -> list[Markup]:
        say, lesson, experiment = self.say, self.lesson, self.lesson.demo.experiment
        shown = experiment.show(say, lesson.trial.cards(lesson.tried))
        result = lesson.demo.read_tally(say, self.tally).text
        by_class = (
            tag("b.class", say("The class: {result}", result=result)) if result else experiment.with_real_cards(say)
        )
        return [cards(shown.cards, shown.lit), tag("p.captions", tag("span", shown.verdict), tag("span", by_class))]

    def _simulate(self) -> list[Markup]:
        say, lesson = self.say, self.lesson
        if not lesson.dealt:
            return [_NO_CARDS, tag("p", say("Now let the computer shuffle and deal. Start with one deal."))]
        shown = lesson.demo.show(say, lesson.simulation.cards(lesson.dealt))
        result = lesson.demo.read_simulation(say, lesson.simulation.outcomes(lesson.dealt)).text
        simulated = tag("b.simulated", say("Simulation: {result}", result=result), data_dealt=lesson.dealt)
        return [cards(shown.cards, shown.lit), tag("p.captions", tag("span.latest", shown.verdict), simulated)]

    def _derive(self) -> list[Markup]:
        say, lesson, demo = self.say, self.lesson, self.lesson.demo
        if lesson.line > LINES:
            trap = demo.trap(say)
            return [
                tag(
                    "div.trap",
                    tag("h2", say("Usual mistake: {value}", value=demo.SCALE.write(say, trap.value))),
                    tag("p", trap.why),
                )
            ]
        lines = list(enumerate(demo.derivation(say)[: lesson.line], 1))
        return [tag("ol.derivation", *(_line(number, line) for number, line in (lines[-1:] if self.large else lines)))]

    def _decide(self) -> list[Markup]:
        decision, settled = self.lesson.demo.decision(self.say), self.lesson.settled
        options = [
            Choice(
                option, self.votes.count(index), self.chosen == str(index), right=settled and index == decision.right
            )
            for index, option in enumerate(decision.options)
        ]
        question = tag("p.asked" if settled else "p", decision.question)
        return [question, choices(self.say, options), tag("p.why", decision.why) if settled else Markup()]


def _line(number: int, line: Line) -> Markup:
    return tag("li", tag("i", str(number)), tag("span", line.text), tag("span.formula", line.formula))
