"""Working at one exercise: the cards laid or requests made, the hints taken, and the verdict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Final, TypeAlias

from thegame.coach import Advice, advise_requests
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict, model_advice
from thegame.course.reading import held_chances
from thegame.engine.errors import GameError
from thegame.engine.notation import read_turn
from thegame.engine.notation.tokens import read_requests
from thegame.engine.rules import Request, Strength, Turn, write_turn
from thegame.engine.view import View
from thegame.search.estimates import Progress
from thegame.ui.browser import Event
from thegame.ui.jobs import JobQuestion
from thegame.ui.turn import Attempt

WHOLE_ANSWER: Final = 3
"""A hint's steps are a nudge, the idea, and the whole answer."""

_AS_LIKELY: Final = 0.9
"""A card counts as the likeliest if it has this share of the best chance."""
_COUNTED: Final = "judged"

Judge: TypeAlias = Callable[[Exercise, Turn, int | None], Verdict]


@dataclass(frozen=True)
class Hinting(JobQuestion):
    """What are this exercise's hints made from?"""

    exercise: Exercise = field(hash=False)

    def work(self, progress: Progress | None = None) -> Advice | dict[int, float]:
        exercise = self.exercise
        return held_chances(exercise.view, exercise.cards) if exercise.cards else model_advice(exercise)


@dataclass(frozen=True)
class Judging(JobQuestion):
    """Is this answer right?"""

    exercise: Exercise = field(hash=False)
    turn: Turn
    shuffle: int | None
    judge: Judge

    def work(self, progress: Progress | None = None) -> Verdict:
        return self.judge(self.exercise, self.turn, self.shuffle)


@dataclass(frozen=True)
class Answering:
    """`misses` counts the earlier, wrong answers. `shuffle` is None unless answers are played out on shuffles."""

    exercise: Exercise
    attempt: Attempt
    asked: tuple[Request, ...] = ()
    hints: int = 0
    misses: int = 0
    shuffle: int | None = None
    advice: Advice | None = None
    verdict: Verdict | None = None
    guess: int | None = None
    chances: Mapping[int, float] | None = None
    failed: bool = False
    counted: bool = False
    """Whether the progress has heard of this answer."""

    @classmethod
    def worked(cls, exercise: Exercise) -> "Answering":
        """An example, with the author's answer given."""
        return cls(exercise, Attempt(exercise.view, exercise.answer or (), ended=True), counted=True)

    @classmethod
    def at(cls, exercise: Exercise, params: Mapping[str, str], *, shows_luck: bool = False) -> "Answering":
        """What an address describes, as far as the rules allow its cards and requests."""
        hints, misses = (
            int(digit) if digit in tuple("123") else 0 for digit in map(params.get, ("hints", "misses"), "00")
        )
        answering = cls(exercise, Attempt(exercise.view), hints=hints, misses=misses, shuffle=0 if shows_luck else None)
        try:
            events = [Event("play", card=card, pile=pile) for card, pile in read_turn(params.get("laid", "")[:80])]
            events += [
                Event("ask", each.strength, pile=each.pile) for each in read_requests(params.get("asked", "")[:80])
            ]
        except GameError:
            return answering
        for event in (*events, Event("guess", params.get("guess", "")), *[Event("end-turn")] * ("ended" in params)):
            answering = answering.update(event)
        return replace(answering, counted=answering.attempt.finished and params.get("ended") == _COUNTED)

    @property
    def params(self) -> dict[str, str]:
        """What `at` needs to rebuild it."""
        found = {"laid": write_turn(self.attempt.turn), "asked": ", ".join(map(str, self.asked))}
        counts = {"hints": self.hints, "misses": min(self.misses, 3), "guess": self.guess}
        found["ended"] = _COUNTED if self.counted else "1" * self.attempt.ended
        return {name: str(value) for name, value in (found | counts).items() if value}

    @property
    def view(self) -> View:
        return self.attempt.view.after(self.asked)

    @property
    def unaided(self) -> bool:
        """Whether there has been no hint and no wrong answer."""
        return not (self.hints or self.misses or self.is_right is False)

    @property
    def is_right(self) -> bool | None:
        """None until an answer has been given and judged."""
        if self.exercise.is_about_asking:
            return not advise_requests(self.view) if self.attempt.ended else None
        if self.chances and self.attempt.ended:
            return self.guess is None or self.chances[self.guess] >= _AS_LIKELY * max(self.chances.values())
        return self.verdict.is_right if self.verdict else None

    def question(self, judge: Judge) -> Hinting | Judging | None:
        if self.exercise.is_about_asking or self.failed:
            return None
        if self.exercise.cards:
            return Hinting(self.exercise)
        if self.attempt.finished:
            return Judging(self.exercise, self.attempt.turn, self.shuffle, judge)
        return Hinting(self.exercise) if self.hints and self.advice is None else None

    def answered(self, answer: object) -> "Answering":
        if isinstance(answer, dict):
            return replace(self, chances=answer)
        if isinstance(answer, Verdict):
            return replace(self, verdict=answer, advice=replace(answer.advice, tried=None))
        return replace(self, advice=answer) if isinstance(answer, Advice) else replace(self, failed=True)

    def update(self, event: Event) -> "Answering":
        match event:
            case Event("retry"):
                return self._afresh()
            case Event("hint") if not self.is_right:
                return replace(self._afresh(), hints=min(self.hints + 1, WHOLE_ANSWER))
            case Event("reveal") if not self.is_right:
                return replace(self._afresh(), hints=WHOLE_ANSWER)
            case Event("shuffle") if self.shuffle is not None:
                return replace(self, shuffle=self.shuffle + 1)
            case _ if self.attempt.finished:
                return self
            case Event("guess", card) if card in map(str, self.exercise.cards):
                return replace(self, guess=int(card), attempt=replace(self.attempt, ended=True))
            case _ if self.exercise.cards:
                return self
            case _ if not self.exercise.is_about_asking:
                return replace(self, attempt=self.attempt.update(event))
            case Event("ask", strength, pile=pile) if pile is not None and strength in tuple(Strength):
                others = (request for request in self.asked if request.pile != pile)
                return replace(self, asked=(*others, Request(self.view.seat, Strength(strength), pile)))
            case Event("end-turn"):
                return replace(self, attempt=replace(self.attempt, ended=True))
        return self

    def _afresh(self) -> "Answering":
        """The cards back in the hand. Requests stay, since they are changed one at a time."""
        # Leaving before the verdict has come counts as a miss, or a wrong answer could be taken back unseen.
        missed = self.attempt.finished and not self.is_right
        fresh = replace(self, attempt=Attempt(self.exercise.view), misses=self.misses + missed)
        return replace(fresh, verdict=None, guess=None, failed=False, counted=False)
