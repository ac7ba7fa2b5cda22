"""A demo on the teacher's screen: where each button leads, and what each step shows. No answer comes before Reveal."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

from thegame.coach import Option, advise
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.store.rooms import Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Heading, Paragraph, Row
from thegame.ui.browser import Event
from thegame.ui.classroom.activity import Activity, TeacherState
from thegame.ui.classroom.blocks import (
    Formula,
    Hand,
    Plot,
    StyledText,
    coach_words,
    options,
    question_cards,
    remote,
    spread,
    verdict,
)
from thegame.ui.classroom.charts import guesses_plot, hands_plot, picture_chart
from thegame.ui.classroom.demo import STEP_NAMES, Decision, Demo, DemoStep, Guesses, Picture, ResultsSoFar
from thegame.ui.classroom.entries import TypedAnswers, guess_entry, tally_entry, typed_tally
from thegame.ui.classroom.experiment import CardRow, Tally
from thegame.ui.classroom.first_release import read_place
from thegame.ui.classroom.printouts import sheet_links
from thegame.ui.jobs import Call
from thegame.ui.loop import Go

_BATCHES: Final = (1, 10, 1000)
_MOST_TRIED: Final = 60


@dataclass(frozen=True)
class DemoPlace:
    """`line` counts the derivation's lines on show, and one past them is the usual mistake.

    `revealed` and `settled` say whether the screen shows the answer and the verdict. They stay so while a slider
    moves, but only a press of Reveal ends the guessing or the vote, and only at the settings of that moment.
    """

    seed: int = field(default_factory=lambda: secrets.randbits(48))
    step: DemoStep = DemoStep.PREDICT
    round: int = 0
    tried: int = 1
    drawn: int = 0
    ordered: int = 0
    line: int = 1
    revealed: bool = False
    settled: bool = False
    chosen: int | None = None


def _grades(view: View, turns: Sequence[Turn]) -> tuple[Option | None, ...]:
    return tuple(advise(view, turn).tried for turn in turns)


class DemoSteps(Activity[DemoPlace]):
    place_type = DemoPlace
    starting_over = (
        phrase("Start this demo over"),
        phrase(
            "Its guesses, hands, votes and deals will be erased, and its sliders go back. Hands that the class also "
            "uses in another demo are kept."
        ),
    )

    @property
    def demo(self) -> Demo:
        assert self.state.demo is not None
        return self.state.demo

    @property
    def name(self) -> str:
        return f"demo{self.demo.number}"

    @property
    def address(self) -> dict[str, object]:
        return {"demo": self.demo.number, **self.demo.settings}

    @cached_property
    def place(self) -> DemoPlace:
        return self._fitted(super().place)

    def _fitted(self, place: DemoPlace) -> DemoPlace:
        """A slider may have moved, or the teacher edited the notebook."""
        demo, is_revealed = self.demo, self.room.is_revealed
        step = place.step if place.step in demo.steps else DemoStep.PREDICT
        # A slider may have brought another game, whose rounds are still to be played.
        round_ = min(place.round, len(demo.questions) - 1)
        round_ = next((each for each in range(round_) if not is_revealed(demo.guessing(each))), round_)
        revealed = place.revealed
        if not demo.has_rounds:
            revealed = is_revealed(demo.guessing()) or (place.revealed and step > DemoStep.TRY)
        return replace(
            place,
            step=step,
            round=round_,
            ordered=min(place.ordered, demo.experiment.most),
            line=min(place.line, self._last_line if revealed else self._lines - 1),
            revealed=revealed,
            settled=is_revealed(demo.deciding) or (place.settled and step is DemoStep.DECIDE),
        )

    @property
    def step(self) -> str:
        return self.place.step.name.lower()

    @property
    def deals(self) -> int:
        return self.place.ordered

    @property
    def jobs(self) -> list[Call]:
        decision = self.demo.decision if self.place.step is DemoStep.DECIDE else None
        return [Call.of(_grades, decision.view, decision.plays)] if decision else []

    @property
    def asked(self) -> tuple[Task, Phase]:
        demo, place = self.demo, self.place
        if place.step in (DemoStep.TRY, DemoStep.SIMULATE) and demo.trial.by_hand:
            return demo.dealing, Phase.OPEN
        if place.step is DemoStep.DECIDE:
            # Once the screen shows a verdict, a vote would be no guess.
            task, is_open = demo.deciding, not place.settled
        else:
            task, is_open = demo.guessing(place.round), place.step is DemoStep.PREDICT
        return task, self.room.phase_for(task, is_open=is_open)

    @property
    def entry(self) -> TypedAnswers | None:
        demo, place = self.demo, self.place
        if place.step is DemoStep.PREDICT and not self._round_is_over:
            return guess_entry(self.say, self.room, demo.guessing(place.round), demo.questions[place.round].scale)
        return tally_entry(self.say, self.room, demo) if place.step is DemoStep.TRY else None

    def guesses(self, round_: int) -> Guesses:
        return self.room.guesses(self.demo.guessing(round_))

    @property
    def tally(self) -> Tally:
        """Real cards and pupils' devices together."""
        sent = [answer.value for answer in self.room.answers(self.demo.dealing).values()]
        return tuple(typed + sent.count(group) for group, typed in enumerate(typed_tally(self.room, self.demo)))

    @property
    def _lines(self) -> int:
        return len(self.demo.derivation.lines)

    @property
    def _last_line(self) -> int:
        return self._lines + bool(self.demo.derivation.mistake)

    @cached_property
    def _draws(self) -> Sequence[tuple[str, Sequence[CardRow]]]:
        """The deal of the Try step card by card, if the demo shows it so."""
        trial = self.demo.trial
        return trial.draws(trial.cards(self.place.seed + 1, self.place.tried)) if trial.draws else ()

    @property
    def _is_drawing(self) -> bool:
        return self.place.step is DemoStep.TRY and self.place.drawn < len(self._draws) - 1

    @property
    def _shows_mistake(self) -> bool:
        return self.place.step is DemoStep.DERIVE and self.place.line > self._lines

    @property
    def _round_is_over(self) -> bool:
        return self.demo.has_rounds and self.room.is_revealed(self.demo.guessing(self.place.round))

    @property
    def _reveals_next(self) -> bool:
        """Whether the next press gives an answer away."""
        place = self.place
        if place.step is DemoStep.PREDICT:
            return self.demo.has_rounds and not self._round_is_over
        if place.step is DemoStep.DECIDE:
            return not place.settled
        return place.step is DemoStep.DERIVE and place.line == self._lines - 1 and not place.revealed

    # Where the buttons lead

    def update(self, event: Event) -> TeacherState:
        state, build_up, place = self.state, self.state.build_up, self.place
        match event.action:
            case "coach":
                return replace(state, coached=True)
            case "pause":
                return replace(state, build_up=replace(build_up, paused=not build_up.paused))
            case "deal" if event.value == "1" and build_up.paused and build_up.dealt < build_up.ordered:
                return replace(state, build_up=build_up.on(1))
            case "try":
                self.keep(replace(place, tried=min(place.tried + 1, _MOST_TRIED), drawn=0))
            case "old-place" if (old := read_place(event.value)) and not self.room.place(self.name):
                if old.revealed:
                    self.room.reveal(self.demo.guessing())
                # Its derivations had four lines. Its decisions were other ones, so the vote is still to come.
                line = old.line + self._lines - 4 if old.revealed and old.line >= 4 else old.line
                self.keep(DemoPlace(old.seed, old.step, tried=old.tried, ordered=old.dealt, line=line))
        return super().update(event)

    def keep(self, place: DemoPlace) -> None:
        super().keep(self._fitted(place))

    def after(self, event: Event) -> DemoPlace:
        demo, place, value = self.demo, self.place, event.value
        match event.action:
            case "reveal":
                return self._reveal()
            case "next":
                return self._reveal() if self._reveals_next else self._next()
            case "back" if place.step is DemoStep.DERIVE and place.line > 1:
                return replace(place, line=place.line - 1)
            case "back" if place.step is DemoStep.PREDICT:
                return replace(place, round=max(place.round - 1, 0))
            case "back":
                return replace(place, step=demo.steps[demo.steps.index(place.step) - 1])
            case "step" if value in map(str, demo.steps):
                return replace(place, step=DemoStep(int(value)))
            case "deal" if value in map(str, _BATCHES):
                return replace(place, ordered=self._topped_up(int(value)))
            case "clear":
                return replace(place, seed=place.seed + 2, tried=1, drawn=0, ordered=0)
            case "choose" if demo.decision and value in map(str, range(len(demo.decision.turns))):
                return replace(place, chosen=int(value))
        return place

    def _reveal(self) -> DemoPlace:
        demo, place = self.demo, self.place
        if place.step is DemoStep.DECIDE:
            self.room.reveal(demo.deciding)
            return replace(place, settled=True)
        if place.step is DemoStep.PREDICT and demo.has_rounds:
            self.room.reveal(demo.guessing(place.round))
            return place
        if not demo.has_rounds:
            self.room.reveal(demo.guessing())
        return replace(place, revealed=True, step=DemoStep.DERIVE, line=self._lines)

    def _next(self) -> DemoPlace:
        demo, place = self.demo, self.place
        if place.step is DemoStep.PREDICT and place.round + 1 < len(demo.questions):
            return replace(place, round=place.round + 1)
        if self._is_drawing:
            return replace(place, drawn=place.drawn + 1)
        # A clicker has no Deal button, so Next runs through the batches that have not been dealt yet.
        due = [batch for batch in _BATCHES if place.ordered < min(batch, demo.experiment.most)]
        if place.step is DemoStep.SIMULATE and due:
            return replace(place, ordered=self._topped_up(due[0]))
        if place.step is DemoStep.DERIVE and place.line < self._last_line:
            return replace(place, line=place.line + 1)
        return replace(place, step=next((step for step in demo.steps if step > place.step), place.step))

    def _topped_up(self, batch: int) -> int:
        """The next round number of deals, so that the screen shows the 10 and 1,000 that the worksheets ask for."""
        return min((self.place.ordered // batch + 1) * batch, self.demo.experiment.most)

    def leave(self, event: Event) -> Go | None:
        if event.action != "start-over":
            return None
        demo, room, shared = self.demo, self.room, self._tasks_of_other_demos()
        room.forget(lambda task: (task.demo == demo.number or task == demo.dealing) and task not in shared)
        room.set_sliders(demo.number, {})
        room.move(self.name, {})
        # Only a fresh page puts the notebook's sliders back.
        return Go(self.next_demo(demo.number).href)

    def _tasks_of_other_demos(self) -> set[Task]:
        """Those of the demos that this class has begun, with the hands that they borrow."""
        room = self.room
        begun = [each for each in self.demos.numbers if each != self.demo.number and room.place(f"demo{each}")]
        tasks = {task for task in room.tasks if task.demo in begun}
        for number in begun:
            # A broken notebook shows no hands.
            with suppress(GameError):
                tasks.add(self.demos.read(number, room.sliders(number)).dealing)
        return tasks

    # What the screen shows

    @property
    def menu(self) -> list[Block]:
        sheets = sheet_links(self.visit, {"sheet": self.demo.number, **self.demo.settings})
        return [] if self.is_alone else [Row(sheets)]

    def scene(self) -> Scene:
        demo, place = self.demo, self.place
        steps = [
            Button(self.say(STEP_NAMES[each]), "step", str(each), pressed=each is place.step) for each in demo.steps
        ]
        tabs = Box(steps, "steps")
        if place.step is DemoStep.DECIDE and demo.decision:
            return self._decide(tabs, demo.decision)
        words, plot, controls = (self._predict, self._try, self._simulate, self._derive)[place.step]()
        if assumption := demo.questions[place.round].assumption:
            words.insert(0, StyledText("assumption", assumption))
        slide = Box(words, f"slide {self.step}", live=not self.state.build_up.is_dealing)
        return Scene(None, panel=[tabs, slide, plot, self._remote(controls)])

    def _predict(self) -> tuple[list[Block], Block, list[Block]]:
        say, demo, round_ = self.say, self.demo, self.place.round
        question = demo.questions[round_]
        text, answer = question.text, float(question.answer) if self._round_is_over else None
        if self._round_is_over and question.outcome:
            text = question.outcome([self.guesses(each) for each in range(round_ + 1)])
        if demo.has_rounds:
            text = f"{say('Round')} {round_ + 1}/{len(demo.questions)}. {text}"
        words: list[Block] = [*question_cards(question), StyledText("question", text)]
        return words, guesses_plot(say, question.scale, self.guesses(round_), answer), self._fields()

    def _try(self) -> tuple[list[Block], Block, list[Block]]:
        say, place, trial = self.say, self.place, self.demo.trial
        if self._draws:
            latest, table = self._draws[min(place.drawn, len(self._draws) - 1)]
            cards: Block = spread(table)
        else:
            hand, lit, latest = trial.shown(trial.cards(place.seed + 1, place.tried))
            cards = Hand.of(hand, lit)
        by_class: Block = Paragraph(trial.by_hand)
        if result := trial.read(say, self.tally).text:
            by_class = StyledText("class", say("The class: {result}", result=result))
        on_screen = trial.tally(trial.outcomes(place.seed + 1, place.tried - self._is_drawing))
        words = [cards, Box([Paragraph(latest), by_class], "captions")]
        again = Button(say("Deal again"), "try", enabled=place.tried < _MOST_TRIED)
        return words, hands_plot(say, trial, self.tally, on_screen), [again, *self._fields()]

    def _simulate(self) -> tuple[list[Block], Block, list[Block]]:
        say, place, build_up, experiment = self.say, self.place, self.state.build_up, self.demo.experiment
        cards = Hand(())
        captions: list[Block] = [Paragraph(say("Now let the computer shuffle and deal. Start with one deal."))]
        if build_up.dealt:
            hand, lit, latest = experiment.shown(experiment.cards(place.seed, build_up.dealt))
            cards, captions = Hand.of(hand, lit), [Paragraph(latest), StyledText("simulated", self._so_far)]
        controls: list[Block] = []
        for batch in _BATCHES:
            label = "+1" if batch == 1 else say("To {total}", total=say.number(self._topped_up(batch)))
            controls.append(Button(label, "deal", str(batch), enabled=place.ordered < experiment.most))
        pause = say("Resume") if build_up.paused else say("Pause")
        controls.append(Button(pause, "pause", enabled=build_up.dealt < build_up.ordered))
        controls.append(Button(say("Reset"), "clear", enabled=build_up.dealt > 0))
        plot = self._plot(self.demo.picture, revealed=place.revealed)
        return [cards, Box(captions, "captions")], plot, [*controls, *self._reveal_button()]

    def _derive(self) -> tuple[list[Block], Block, list[Block]]:
        say, place, derivation = self.say, self.place, self.demo.derivation
        table = derivation.tables.get(place.line)
        plot = spread(table) if table else self._plot(self.demo.picture, revealed=place.revealed)
        if self._shows_mistake and derivation.mistake:
            value, why = derivation.mistake
            title = say("Usual mistake: {value}", value=self.demo.questions[-1].scale.write(say, value))
            return [Heading(title), Paragraph(why, "bad")], plot, []
        lines = [
            Box([StyledText("number", str(number), "i"), StyledText("reason", text), Formula(latex)], "reasoning")
            for number, (text, latex) in enumerate(derivation.lines[: place.line], 1)
        ]
        note = StyledText("note", say("Line {line} of {lines}", line=place.line, lines=self._lines))
        return [Box(lines[-1:] if self.visit.projector else lines, "derivation")], plot, [note, *self._reveal_button()]

    def _decide(self, tabs: Box, decision: Decision) -> Scene:
        say, place = self.say, self.place
        shown = decision.better if place.chosen is None and place.settled else place.chosen
        # The coach speaks of the whole game, which a class may not know, so it waits to be asked.
        middle: Block = Button(say("Ask the coach"), "coach") if place.settled else StyledText("note", "")
        graded: Sequence[Option] = ()
        if place.settled and self.state.coached:
            graded = self.state.answer(self.jobs[0], tuple) or ()
            note = coach_words(say, graded[shown or 0]) if graded else self.failure or say("The coach is thinking…")
            middle = StyledText("note", note)
        offers = options(
            say,
            decision.plays,
            self.room.answers(self.demo.deciding),
            names=decision.names,
            chosen=place.chosen,
            right=[decision.better] if place.settled else (),
            verdicts=[verdict(say, option) for option in graded],
        )
        picture = [self._plot(decision.picture, revealed=False)] if place.settled and decision.picture else []
        words = Paragraph(decision.why) if place.settled else Paragraph(decision.question)
        panel = [tabs, *picture, Box([words, offers], "slide decide", live=True), self._remote([middle])]
        hinted = () if shown is None else decision.plays[shown]
        return Scene(None if picture else decision.view, hinted=hinted, panel=panel)

    @cached_property
    def _results(self) -> ResultsSoFar:
        demo = self.demo
        over = [each for each in range(len(demo.questions)) if self.room.is_revealed(demo.guessing(each))]
        rounds = {each: self.guesses(each) for each in over if demo.has_rounds}
        outcomes = demo.experiment.outcomes(self.place.seed, self.state.build_up.dealt)
        return ResultsSoFar(outcomes, self.guesses(self.place.round), self.tally, rounds)

    @property
    def _so_far(self) -> str:
        result = self.demo.experiment.summarise(self.say, self._results.outcomes)
        return self.say("Simulation: {result}", result=result) if result else self.say("Nothing has been dealt yet")

    def _plot(self, picture: Picture, *, revealed: bool) -> Plot:
        """Until `revealed`, it holds nothing that comes from the answer."""
        say, demo, question, mistake = self.say, self.demo, self.demo.questions[-1], self.demo.derivation.mistake
        exact = picture.headline or say("Exact: {value}", value=question.scale.write(say, question.answer))
        chart = picture_chart(
            self.visit,
            picture,
            self._results,
            f"{self._so_far}. {exact}" if revealed else self._so_far,
            headline=exact if revealed else "",
            answer=question.answer if revealed else None,
            mistake=mistake[0] if mistake and self._shows_mistake else None,
            hands=demo.trial.read(say, self.tally),
        )
        return Plot.of(chart)

    def _fields(self) -> list[Block]:
        if (entry := self.entry) is None:
            return []
        fields = entry.blocks(self.say)
        others = [task for task in self.room.tasks if task[:2] == entry.task[:2] and task != entry.task]
        if others and not self.demo.has_rounds and not any(entry.texts):
            settings = self.demo.describe(self.say, others[-1])
            kept = self.say("Entries for other settings are kept ({settings}).", settings=settings)
            fields.append(StyledText("kept", kept))
        return fields

    def _reveal_button(self) -> list[Block]:
        return [] if self.place.revealed or self._reveals_next else [Button(self.say("Reveal"), "reveal")]

    def _remote(self, middle: Sequence[Block]) -> Box:
        say, place = self.say, self.place
        back = Button(say("Back"), "back", enabled=place.step > DemoStep.PREDICT or place.round > 0)
        is_finished = not self._reveals_next and self._next() == place
        if not is_finished or self.is_alone:
            label = say("Reveal") if self._reveals_next else say("Next")
            return remote(back, middle, Button(label, "next", primary=True, enabled=not is_finished))
        number, line_up = self.demo.number, self.state.line_up
        numbers = line_up if number in line_up else self.demos.numbers
        following = numbers[numbers.index(number) + 1 :] if number in numbers else ()
        onward = self.next_demo(following[0]) if following else self.link(say("All demos"), primary=True)
        return remote(back, middle, onward)
