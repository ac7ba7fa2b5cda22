"""Where the teacher is in a demo: one frozen value, moved on by the buttons and by a clicker's two keys."""

import json
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Final

from thegame.classroom.demo import Demo
from thegame.classroom.entries import MALFORMED, VERSION
from thegame.classroom.simulation import Simulation
from thegame.engine.errors import phrase

BATCHES: Final = (1, 10, 1000)
MOST_TRIED: Final = 60
LINES: Final = 4
"""Every derivation has this many lines, and the last is the answer."""

_FRAMES: Final = 25


class Step(IntEnum):
    PREDICT = 0
    TRY = 1
    SIMULATE = 2
    DERIVE = 3
    DECIDE = 4


STEP_NAMES: Final = (phrase("Predict"), phrase("Try"), phrase("Simulate"), phrase("Derive"), phrase("Decide"))


@dataclass(frozen=True)
class Lesson:
    """`line` counts the derivation's lines on show, and one past them is the usual wrong answer.

    The simulation has made `dealt` of the `ordered` deals, `stride` to a frame.
    """

    demo: Demo
    seed: int
    step: Step = Step.PREDICT
    tried: int = 1
    dealt: int = 0
    ordered: int = 0
    stride: int = 1
    paused: bool = False
    line: int = 1
    revealed: bool = False
    settled: bool = False

    @property
    def trial(self) -> Simulation:
        """The single deals of the Try step."""
        return Simulation(self.demo.experiment, self.seed + 1)

    @property
    def simulation(self) -> Simulation:
        return Simulation(self.demo, self.seed)

    @property
    def is_dealing(self) -> bool:
        return self.dealt < self.ordered and not self.paused

    @property
    def is_about_to_reveal(self) -> bool:
        """Whether the next press gives an answer away."""
        if self.step is Step.DECIDE:
            return not self.settled
        return self.step is Step.DERIVE and self.line == LINES - 1 and not self.revealed

    def update(self, action: str, value: str = "") -> "Lesson":
        """The lesson after a button; one that does not exist changes nothing."""
        match action:
            case "next":
                return self._next()
            case "back" if self.step is Step.DERIVE and self.line > 1:
                return replace(self, line=self.line - 1)
            case "back" if self.step is not Step.PREDICT:
                return replace(self, step=Step(self.step - 1))
            case "step" if value in map(str, range(len(Step))):
                return replace(self, step=Step(int(value)))
            case "try":
                return replace(self, tried=min(self.tried + 1, MOST_TRIED))
            case "deal" if value in map(str, BATCHES):
                return self._order(int(value))
            case "frame" if self.is_dealing:
                return replace(self, dealt=min(self.dealt + self.stride, self.ordered))
            case "pause":
                return replace(self, paused=not self.paused)
            case "clear":
                return replace(self, seed=self.seed + 2, tried=1, dealt=0, ordered=0, paused=False)
            case "reveal" if self.step is Step.DECIDE:
                return replace(self, revealed=True, settled=True)
            case "reveal":
                return replace(self, revealed=True, step=Step.DERIVE, line=LINES)
        return self

    def _next(self) -> "Lesson":
        # A clicker has no Deal button, so Next runs through the batches that have not been dealt yet.
        if self.step is Step.SIMULATE and (due := [batch for batch in BATCHES if batch > self.ordered]):
            return self._order(due[0])
        if self.is_about_to_reveal:
            return self.update("reveal")
        if self.step is Step.DERIVE and self.line <= LINES:
            return replace(self, line=self.line + 1)
        return replace(self, step=Step(min(self.step + 1, Step.DECIDE)))

    def _order(self, deals: int) -> "Lesson":
        """While paused, a single deal steps on by one and the rest still waits."""
        if deals == 1 and self.paused and self.dealt < self.ordered:
            return replace(self, dealt=self.dealt + 1)
        ordered = min(self.ordered + deals, self.demo.MOST_DEALS)
        stride = max(1, (ordered - self.dealt) // _FRAMES)
        return replace(self, ordered=ordered, stride=stride, paused=False).update("frame")

    def write(self) -> str:
        """The place in the demo, to come back to after a reload or a change of language."""
        place = {name: getattr(self, name) for name in ("seed", "step", "tried", "line", "revealed", "settled")}
        return json.dumps({"version": VERSION, "dealt": self.ordered, **place})

    def restored(self, text: str) -> "Lesson":
        """The lesson at a written place, or unchanged if the text is not one."""
        try:
            place = json.loads(text)
            if place["version"] != VERSION:
                return self
            revealed, dealt = place["revealed"] is True, _within(place["dealt"], 0, self.demo.MOST_DEALS)
            return Lesson(
                self.demo,
                _within(place["seed"], 0, 2**63),
                Step(place["step"]),
                tried=_within(place["tried"], 1, MOST_TRIED),
                dealt=dealt,
                ordered=dealt,
                line=_within(place["line"], 1, LINES + 1 if revealed else LINES - 1),
                revealed=revealed,
                settled=revealed and place["settled"] is True,
            )
        except MALFORMED:
            return self


def _within(number: float, low: int, high: int) -> int:
    return max(low, min(int(number), high))
