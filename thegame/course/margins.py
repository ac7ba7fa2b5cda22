"""Measuring an exercise: which turns the advisor accepts, and how much worse the tempting one is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from thegame.coach import advise
from thegame.course.exercises import Exercise, Shortfall
from thegame.course.judging import model_advice
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Turn, write_turn
from thegame.engine.view import View
from thegame.search import Method

SHUFFLES: Final = 200
OWN_TURNS: Final = 8
"""A rollout runs for this many of the mover's turns, or to the end; then the network estimates the rest."""


def measure(view: View, best: Turn, tempting: Turn, shuffles: int = SHUFFLES, own_turns: int = OWN_TURNS) -> Shortfall:
    """The gap by the exact solver where it applies, and otherwise by long rollouts on shared shuffles."""
    from thegame import search
    from thegame.search import rollouts

    evaluation = search.evaluate(view, (best, tempting))
    better, worse = evaluation.tried
    if evaluation.method == Method.EXACT:
        shuffles = 0
    else:
        results, _ = rollouts.shuffles(view, (best, tempting), shuffles, own_turns, "margins")
        better, worse = (
            rollouts.compared(view, turn, rows, results[0])
            for turn, rows in zip((best, tempting), results, strict=True)
        )
    cards, win = worse.cards_left - better.cards_left, better.win_chance - worse.win_chance
    return Shortfall(round(cards, 2), round(worse.margin, 2), round(win, 3), round(worse.win_margin, 3), shuffles)


def measured(exercise: Exercise, shuffles: int = SHUFFLES, own_turns: int = OWN_TURNS) -> Exercise:
    """The exercise with today's accepted turns and gap."""
    if not exercise.wants_a_turn:
        return exercise
    view = exercise.view
    accepted = tuple(option.turn for option in advise(view).options if option.grade.is_right)
    gap = None if exercise.tempting is None else measure(view, accepted[0], exercise.tempting, shuffles, own_turns)
    return replace(exercise, accepted=accepted, gap=gap)


def flaws(exercise: Exercise) -> Iterator[GameError]:
    """Why the exercise would not teach what it says, if it would not. This runs no rollouts."""
    for turn in dict.fromkeys((*exercise.accepted, exercise.answer)):
        if turn is not None and not _is_right(exercise.view, turn):
            yield GameError(phrase("The coach does not accept “{turn}”."), turn=write_turn(turn))
    if exercise.needs and not exercise.is_shown_by(model_advice(exercise).advised.turn):
        yield GameError(phrase("No turn that the coach accepts does what “needs” asks."))
    if exercise.tempting is None:
        return
    tempting = write_turn(exercise.tempting)
    if _is_right(exercise.view, exercise.tempting):
        yield GameError(phrase("The coach accepts the tempting turn “{turn}”."), turn=tempting)
    elif exercise.gap is None or not exercise.gap.is_clear:
        yield GameError(phrase("The tempting turn “{turn}” is not worse beyond its margin."), turn=tempting)


def _is_right(view: View, turn: Turn) -> bool:
    tried = advise(view, turn).tried
    return tried is not None and tried.grade.is_right
