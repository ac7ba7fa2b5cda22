"""Where the teacher is in a demo: one frozen value, moved on by the buttons and by a clicker's two keys."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from enum import IntEnum
from typing import Any, Final

from thegame.engine.errors import phrase
from thegame.store.rooms import Phase, Room, Task
from thegame.ui.classroom.content.demo import Demo, Guesses, ResultsSoFar
from thegame.ui.classroom.content.experiment import CardRow, Tally

BATCHES: Final = (1, 10, 1000)
MOST_TRIED: Final = 60


class DemoStep(IntEnum):
    PREDICT = 0
    TRY = 1
    SIMULATE = 2
    DERIVE = 3
    DECIDE = 4


STEP_NAMES: Final = (phrase("Predict"), phrase("Try"), phrase("Simulate"), phrase("Derive"), phrase("Decide"))


@dataclass(frozen=True)
class Place:
    """`line` counts the derivation's lines on show, and one past them is the usual mistake.

    `revealed` and `settled` say whether the screen shows the answer and the verdict. They stay so while a slider
    moves, but only a press of Reveal ends the guessing or the vote, and only at the settings of that moment.
    """

    seed: int
    step: DemoStep = DemoStep.PREDICT
    round: int = 0
    tried: int = 1
    drawn: int = 0
    ordered: int = 0
    line: int = 1
    revealed: bool = False
    settled: bool = False
    chosen: int | None = None

    @classmethod
    def fresh(cls) -> "Place":
        return cls(secrets.randbits(48))

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Place":
        place = cls(**{field.name: stored[field.name] for field in fields(cls) if field.name in stored})
        return replace(place, step=DemoStep(place.step))

    def write(self) -> dict[str, Any]:
        return asdict(self) | {"step": int(self.step)}


def topped_up(deals: int, batch: int) -> int:
    """The next round number of deals, so that the screen shows the 10 and 1,000 that the worksheets ask for."""
    return (deals // batch + 1) * batch


def steps_of(demo: Demo) -> list[DemoStep]:
    lacking = {DemoStep.TRY: not demo.trial.by_hand, DemoStep.DECIDE: demo.decision is None}
    return [step for step in DemoStep if not lacking.get(step)]


@dataclass(frozen=True)
class DemoProgress:
    """A demo, the place in it, and the room that remembers what the class has given and seen."""

    demo: Demo
    place: Place
    room: Room

    @classmethod
    def at(cls, demo: Demo, place: Place, room: Room) -> "DemoProgress":
        """With the place made to fit: a slider may have moved, or the teacher edited the notebook."""
        # A slider may have brought another game, whose rounds are still to be played.
        last = len(demo.questions) - 1
        due = next((each for each in range(last) if not room.is_revealed(demo.guessing(each))), last)
        place = replace(
            place,
            step=place.step if place.step in steps_of(demo) else DemoStep.PREDICT,
            round=min(place.round, due),
            ordered=min(place.ordered, demo.experiment.most),
        )
        lines, known = len(demo.derivation.lines), room.is_revealed(demo.guessing(place.round))
        revealed = place.revealed if demo.has_rounds else known or (place.revealed and place.step > DemoStep.TRY)
        settled = room.is_revealed(demo.deciding) or (place.settled and place.step is DemoStep.DECIDE)
        line = min(place.line, lines + bool(demo.derivation.mistake) if revealed else lines - 1)
        return cls(demo, replace(place, revealed=revealed, settled=settled, line=line), room)

    @property
    def lines(self) -> int:
        return len(self.demo.derivation.lines)

    @property
    def draws(self) -> Sequence[tuple[str, Sequence[CardRow]]]:
        """The deal of the Try step card by card, if the demo shows it so."""
        trial = self.demo.trial
        return trial.draws(trial.cards(self.place.seed + 1, self.place.tried)) if trial.draws else ()

    @property
    def is_drawing(self) -> bool:
        return self.place.step is DemoStep.TRY and self.place.drawn < len(self.draws) - 1

    @property
    def shows_mistake(self) -> bool:
        return self.place.step is DemoStep.DERIVE and self.place.line > self.lines

    @property
    def round_is_over(self) -> bool:
        return self.demo.has_rounds and self.room.is_revealed(self.demo.guessing(self.place.round))

    @property
    def is_about_to_reveal(self) -> bool:
        """Whether the next press gives an answer away."""
        place = self.place
        if place.step is DemoStep.PREDICT:
            return self.demo.has_rounds and not self.round_is_over
        if place.step is DemoStep.DECIDE:
            return not place.settled
        return place.step is DemoStep.DERIVE and place.line == self.lines - 1 and not place.revealed

    @property
    def is_finished(self) -> bool:
        return not self.is_about_to_reveal and self._next() == self.place

    @property
    def asked(self) -> tuple[Task, Phase]:
        """What pupils' devices show."""
        demo, place = self.demo, self.place
        if place.step is DemoStep.DECIDE:
            # Once the screen shows a verdict, a vote would be no guess.
            unseen = place.settled and not self.room.is_revealed(demo.deciding)
            return demo.deciding, Phase.CLOSED if unseen else Phase.OPEN
        if place.step in (DemoStep.TRY, DemoStep.SIMULATE) and demo.trial.by_hand:
            return demo.dealing, Phase.OPEN
        guessing = demo.guessing(place.round)
        return guessing, Phase.OPEN if place.step is DemoStep.PREDICT or self.room.is_revealed(
            guessing
        ) else Phase.CLOSED

    def guesses(self, round_: int) -> Guesses:
        return self.room.guesses(self.demo.guessing(round_))

    @property
    def typed_tally(self) -> Tally:
        groups = len(self.demo.trial.groups)
        return (*map(int, self.room.typed(self.demo.dealing)), *[0] * groups)[:groups]

    @property
    def tally(self) -> Tally:
        """Real cards and pupils' devices together."""
        sent = [answer.value for answer in self.room.answers(self.demo.dealing).values()]
        return tuple(typed + sent.count(group) for group, typed in enumerate(self.typed_tally))

    def moment(self, dealt: int) -> ResultsSoFar:
        demo = self.demo
        over = (each for each in range(len(demo.questions)) if self.room.is_revealed(demo.guessing(each)))
        return ResultsSoFar(
            demo.experiment.outcomes(self.place.seed, dealt),
            self.guesses(self.place.round),
            self.tally,
            {each: self.guesses(each) for each in over} if demo.has_rounds else {},
        )

    def update(self, action: str, value: str = "") -> tuple[Place, Task | None]:
        """The place after a button, and the task whose answer that reveals. An unknown button changes nothing."""
        demo, place = self.demo, self.place
        if action != "reveal" and not (action == "next" and self.is_about_to_reveal):
            return self._moved(action, value), None
        if place.step is DemoStep.DECIDE:
            return replace(place, settled=True), demo.deciding
        if place.step is DemoStep.PREDICT and demo.has_rounds:
            return place, demo.guessing(place.round)
        shown = replace(place, revealed=True, step=DemoStep.DERIVE, line=self.lines)
        return shown, None if demo.has_rounds else demo.guessing()

    def _moved(self, action: str, value: str) -> Place:
        place, steps = self.place, steps_of(self.demo)
        match action:
            case "next":
                return self._next()
            case "back" if place.step is DemoStep.DERIVE and place.line > 1:
                return replace(place, line=place.line - 1)
            case "back" if place.step is DemoStep.PREDICT:
                return replace(place, round=max(place.round - 1, 0))
            case "back":
                return replace(place, step=steps[steps.index(place.step) - 1])
            case "step" if value in (str(int(step)) for step in steps):
                return replace(place, step=DemoStep(int(value)))
            case "try":
                return replace(place, tried=min(place.tried + 1, MOST_TRIED), drawn=0)
            case "deal" if value in map(str, BATCHES):
                return self._order(int(value))
            case "clear":
                return replace(place, seed=place.seed + 2, tried=1, drawn=0, ordered=0)
            case "choose" if self.demo.decision and value in map(str, range(len(self.demo.decision.turns))):
                return replace(place, chosen=int(value))
        return place

    def _next(self) -> Place:
        place, steps = self.place, steps_of(self.demo)
        if place.step is DemoStep.PREDICT and place.round + 1 < len(self.demo.questions):
            return replace(place, round=place.round + 1)
        if self.is_drawing:
            return replace(place, drawn=place.drawn + 1)
        # A clicker has no Deal button, so Next runs through the batches that have not been dealt yet.
        due = [batch for batch in BATCHES if place.ordered < min(batch, self.demo.experiment.most)]
        if place.step is DemoStep.SIMULATE and due:
            return self._order(due[0])
        if place.step is DemoStep.DERIVE and place.line < self.lines + bool(self.demo.derivation.mistake):
            return replace(place, line=place.line + 1)
        return replace(place, step=steps[min(steps.index(place.step) + 1, len(steps) - 1)])

    def _order(self, batch: int) -> Place:
        return replace(self.place, ordered=min(topped_up(self.place.ordered, batch), self.demo.experiment.most))


@dataclass(frozen=True)
class BuildUp:
    """How far one screen has got with the deals that were ordered: `dealt` so far, `stride` to a frame."""

    dealt: int = 0
    ordered: int = 0
    stride: int = 1
    paused: bool = False

    FRAMES = 25

    @property
    def is_dealing(self) -> bool:
        return self.dealt < self.ordered and not self.paused

    @property
    def tick(self) -> int | None:
        """Milliseconds to the next frame. Deals that come one by one get time to be seen."""
        return (350 if self.stride == 1 else 120) if self.is_dealing else None

    def towards(self, ordered: int) -> "BuildUp":
        if ordered == self.ordered:
            return self
        if ordered < self.ordered:
            return BuildUp(ordered, ordered)
        return BuildUp(self.dealt, ordered, max(1, (ordered - self.dealt) // self.FRAMES)).on()

    def on(self, deals: int | None = None) -> "BuildUp":
        return replace(self, dealt=min(self.dealt + (deals or self.stride), self.ordered))
