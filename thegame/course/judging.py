"""The verdict on an answer, from the same advisor as every hint and review."""

from dataclasses import dataclass
from typing import Final

from thegame.coach import Advice, Option, advise
from thegame.course.exercises import Exercise
from thegame.engine.rules import Turn
from thegame.engine.view import View

REPLAYS: Final = 20


@dataclass(frozen=True)
class Verdict:
    """`rival` is the turn to hold the answer against: the best if it is wrong, and else the tempting one, if any.

    `replays` are the cards left on each of some shuffles, after the answer and after the rival.
    """

    advice: Advice
    answer: Option
    rival: Option | None
    shuffle: int | None
    replays: tuple[tuple[int, ...], ...]

    @property
    def is_right(self) -> bool:
        return self.answer.grade.is_right


def judge(exercise: Exercise, turn: Turn, shuffle: int | None = None) -> Verdict:
    """Each number given as `shuffle` plays both turns out on another set of shuffles."""
    view = exercise.view
    advice = advise(view, turn)
    assert advice.tried is not None
    rival: Option | None = advice.best
    if advice.tried.grade.is_right:
        tempting = None if exercise.tempting is None else advise(view, exercise.tempting).tried
        rival = tempting if tempting and not tempting.grade.is_right else None
    turns = [option.turn for option in (advice.tried, rival) if option]
    return Verdict(advice, advice.tried, rival, shuffle, () if shuffle is None else _replays(view, turns, shuffle))


def _replays(view: View, turns: list[Turn], shuffle: int) -> tuple[tuple[int, ...], ...]:
    from thegame.search import network, rollouts

    results, _ = rollouts.shuffles(view, turns, REPLAYS, rollouts.TO_THE_END, ("replays", shuffle))
    return tuple(tuple(round(left) for left in row.tolist()) for row in results[..., network.LEFT])
