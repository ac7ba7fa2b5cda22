"""The grade of a turn that was played, on what the mover knew at each moment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from thegame.coach.advice import Advice, Advisor, Option, advise
from thegame.coach.grades import Grade, size
from thegame.engine.rules import END_TURN, Play, Step, Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress


@dataclass(frozen=True)
class GradedPlays:
    """The cards played between two pieces of news. `earlier` are the turn's cards before them."""

    earlier: Turn
    advice: Advice
    verdict: Option


@dataclass(frozen=True)
class GradedTurn:
    """A turn is one decision, and one more each time a request arrives between its cards."""

    played: Turn
    decisions: tuple[GradedPlays, ...]

    @property
    def costliest(self) -> GradedPlays:
        return max(
            self.decisions,
            key=lambda each: (each.verdict.grade.severity, size(each.verdict.loss, each.verdict.win_loss)),
        )

    @property
    def explained(self) -> GradedPlays:
        """The decision that the verdict is about. The last one of a right turn is often only to stop."""
        return self.decisions[0] if self.grade.is_right else self.costliest

    @property
    def wrong(self) -> tuple[GradedPlays, ...]:
        return tuple(decision for decision in self.decisions if not decision.verdict.grade.is_right)

    @cached_property
    def verdict(self) -> Option:
        """The cards that were laid from the explained decision on, with the grade and the losses of the whole turn."""
        last = self.decisions[-1]
        turn = (last.earlier + last.verdict.turn)[len(self.explained.earlier) :]
        return replace(
            self.explained.verdict,
            turn=turn,
            unplayed=len(self.explained.earlier) + len(turn) - len(self.played),
            grade=self.grade,
            loss=self.loss,
            win_loss=self.win_loss,
            margin=sum(decision.verdict.margin for decision in self.decisions),
            win_margin=sum(decision.verdict.win_margin for decision in self.decisions),
        )

    @cached_property
    def advice(self) -> Advice:
        """The advice at the explained decision, with the player's cards as `tried`."""
        return replace(self.explained.advice, tried=self.verdict)

    @property
    def grade(self) -> Grade:
        return self.costliest.verdict.grade

    @property
    def best(self) -> Turn:
        """The whole turn, with its costliest decision put right."""
        if self.grade in (Grade.BEST, Grade.FORCED):
            return self.decisions[-1].earlier + self.decisions[-1].verdict.turn
        return self.costliest.earlier + self.costliest.advice.advised.turn

    @property
    def loss(self) -> float:
        return sum(decision.verdict.loss for decision in self.decisions)

    @property
    def win_loss(self) -> float:
        return sum(decision.verdict.win_loss for decision in self.decisions)


def grade_turn(
    view: View,
    steps: Iterable[Step],
    *,
    ended: bool = True,
    deep: bool = False,
    progress: Progress | None = None,
    guessing: bool = False,
    advisor: Advisor | None = None,
) -> GradedTurn:
    """Grade the plays among `steps`, made from `view`, against the hints of `advisor` if one is given.

    Cards after which a request came, or after which the turn has not `ended`, are judged by the best way to go on
    from them: the mover had not yet chosen to stop, and could not know what would be asked.
    """
    hint = advisor or partial(advise, guessing=guessing)
    segments = list(_segments(view, steps))
    played: Turn = ()
    decisions = []
    for index, (start, plays) in enumerate(segments):
        turn = plays if ended and index == len(segments) - 1 else _completed(start, plays, hint)
        share = part_of(progress, index, len(segments))
        if share:
            share(0)
        if advisor is None:
            advice = advise(start, turn, deep=deep, progress=share, guessing=guessing)
        else:
            advice = advisor(start, deep=deep, progress=share).judging(turn, share)
        assert advice.tried is not None
        decisions.append(GradedPlays(played, advice, advice.tried))
        played += plays
    return GradedTurn(played, tuple(decisions))


def part_of(progress: Progress | None, index: int, parts: int) -> Progress | None:
    """The progress of one of several equal parts of the work."""
    return (lambda share: progress((index + share) / parts)) if progress else None


def _segments(view: View, steps: Iterable[Step]) -> Iterator[tuple[View, Turn]]:
    start = view
    plays: Turn = ()
    for step in steps:
        if step is END_TURN:
            break
        view = view.play(step)
        if isinstance(step, Play):
            plays += (step,)
            continue
        if plays:
            yield start, plays
        start, plays = view, ()
    yield start, plays


def _completed(start: View, plays: Turn, hint: Advisor) -> Turn:
    advice = hint(start, deep=False, progress=None)
    for plan in (advice.best.turn, advice.advised.turn):
        if plan[: len(plays)] == plays:
            return plan
    after = start.after(plays)
    return plays if after.outcome else plays + hint(after, deep=False, progress=None).best.turn
