"""The verdict on an answer, from the same advisor as every hint and review."""

from dataclasses import dataclass, replace
from typing import Final

from thegame.coach import Advice, Option, advise
from thegame.coach.contrast import Contrast, suggested
from thegame.coach.principles import Principle, principle
from thegame.coach.reasons import Point
from thegame.course.exercises import Exercise
from thegame.course.topics import Topic, teaches
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import PILES, Turn, write_turn
from thegame.engine.view import View

REPLAYS: Final = 20


@dataclass(frozen=True)
class Moral(Contrast):
    """The coach's comparison, led by the reasons that belong to a topic. It draws no principle from another."""

    topic: Topic

    @property
    def reasons(self) -> tuple[Point, ...]:
        def is_aside(reason: Point) -> bool:
            return not teaches(self.topic, principle(reason, self.better.played, self.other.played))

        found = super().reasons
        if all(map(is_aside, found)):
            found = (*[point for point in self.merits if not is_aside(point)][:1], *found)
        return tuple(sorted(found, key=is_aside))

    @property
    def principle(self) -> Principle | None:
        found = super().principle
        return found if found and teaches(self.topic, found) else None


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
    shows_idea: bool = True
    is_authors: bool = False
    """Whether it does to the piles just what the turn does that the exercise's `why` describes."""
    moral: Moral | None = None
    """A right answer against the tempting turn."""

    @property
    def is_right(self) -> bool:
        return self.answer.grade.is_right and self.shows_idea


def judge(exercise: Exercise, turn: Turn, shuffle: int | None = None) -> Verdict:
    """Each number given as `shuffle` plays both turns out on another set of shuffles."""
    view, advice = exercise.view, model_advice(exercise)
    # If no right turn does what the author asks, any right turn will do: an exercise can always be solved.
    answer, shows_idea = _graded(view, turn), exercise.is_shown_by(turn) or not exercise.is_shown_by(advice.best.turn)
    rival: Option | None = advice.best
    moral = None
    if answer.grade.is_right and shows_idea:
        rival = advice.rival if exercise.tempting is not None and advice.rival else None
        rival = rival if rival and not rival.grade.is_right else None
        moral = Moral(answer, rival, exercise.theme) if rival else None
    is_authors = exercise.answer is not None and _effect(view, turn) == _effect(view, exercise.answer)
    replays = () if shuffle is None else _replays(view, [each.turn for each in (answer, rival) if each], shuffle)
    return Verdict(replace(advice, tried=answer), answer, rival, shuffle, replays, shows_idea, is_authors, moral)


def dispute(exercise: Exercise) -> GameError | None:
    """What an author must be told if the coach rejects the exercise's answer, or every turn that shows its idea."""
    if not exercise.wants_a_turn:
        return None
    if exercise.answer is not None and not _graded(exercise.view, exercise.answer).grade.is_right:
        template = phrase("The coach does not accept the author's answer “{turn}”, so only a better turn solves this.")
        return GameError(template, turn=write_turn(exercise.answer))
    if exercise.needs and not exercise.is_shown_by(model_advice(exercise).best.turn):
        return GameError(phrase("No turn that the coach accepts does what “needs” asks, so any good turn solves this."))
    return None


def model_advice(exercise: Exercise) -> Advice:
    """The coach's advice, led by a right turn that shows the exercise's idea, with the tempting turn as its rival."""
    view = exercise.view
    advice = advise(view, exercise.tempting)
    authors = () if exercise.answer is None else (_graded(view, exercise.answer),)
    models = (each for each in (*authors, *advice.options) if each.grade.is_right and exercise.is_shown_by(each.turn))
    model = next(models, advice.best)
    others = (each for each in advice.options if each.played.table != model.played.table)
    tempting = advice.tried if advice.tried and not advice.tried.grade.is_right else None
    # A hint must lead to the model, and not to a plainer turn that lacks its idea.
    leads = model.played.table == advice.best.played.table and suggested(advice) is advice.best
    rival = tempting or (advice.rival if leads else None)
    return replace(advice, options=(model, *others), tried=None, rival=rival)


def _graded(view: View, turn: Turn) -> Option:
    option = advise(view, turn).tried
    assert option is not None
    return option


def _effect(view: View, turn: Turn) -> object:
    """Twin piles with the same top card may swap."""
    after = view.after(turn)
    return after.hand, sorted((pile.rises, view.tops[pile], after.tops[pile]) for pile in PILES)


def _replays(view: View, turns: list[Turn], shuffle: int) -> tuple[tuple[int, ...], ...]:
    from thegame.search import network, rollouts

    results, _ = rollouts.shuffles(view, turns, REPLAYS, rollouts.TO_THE_END, ("replays", shuffle))
    return tuple(tuple(round(left) for left in row.tolist()) for row in results[..., network.LEFT])
