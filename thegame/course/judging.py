"""The verdict on an answer, and the measuring of an exercise. Both ask the same advisor as every hint and review."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final

import msgspec
import tomlkit

from thegame import search
from thegame.coach import Advice, Grade, Option, advise
from thegame.coach.facts import TurnFacts
from thegame.coach.themes import Tip
from thegame.course.exercises import Exercise, Shortfall
from thegame.course.topics import tips_of
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import PILES, Turn, write_turn
from thegame.engine.view import View
from thegame.search import Method

REPLAYS: Final = 20
SHUFFLES: Final = 200
OWN_TURNS: Final = 8
"""A rollout runs for this many of the mover's turns, or to the end; then the network estimates the rest."""


@dataclass(frozen=True)
class Verdict:
    """`rival` is the turn to hold the answer against: the coach's if it is wrong, and else the tempting one, if any.

    `replays` are the cards left on each of some shuffles, after the answer and after the rival.
    """

    advice: Advice
    answer: Option
    rival: Option | None
    replays: tuple[tuple[int, ...], ...]
    shows_idea: bool = True
    is_authors: bool = False
    """Whether it does to the piles just what the turn does that the exercise's `why` describes."""
    spare: Turn = ()
    """Easy cards played beyond `answer`. To keep them is a little better, but not what the exercise asks."""

    @property
    def is_right(self) -> bool:
        return self.answer.grade.is_right and self.shows_idea


def judge(exercise: Exercise, turn: Turn, shuffle: int | None = None) -> Verdict:
    """Each number given as `shuffle` plays both turns out on another set of shuffles."""
    view, advice = exercise.view, model_advice(exercise)
    answer = _graded(view, turn)
    if spare := _spare_cards(exercise, answer):
        turn = exercise.answer or ()
        answer = _graded(view, turn)
    answer = _in_lesson(exercise, answer, advice.advised.turn)
    # If no right turn does what the author asks, any right turn will do: an exercise can always be solved.
    shows_idea = exercise.is_shown_by(turn) or not exercise.is_shown_by(advice.advised.turn)
    rival: Option | None = advice.advised
    if answer.grade.is_right and shows_idea:
        rival = advice.rival if exercise.tempting is not None else None
        rival = _in_lesson(exercise, rival, answer.turn) if rival and not rival.grade.is_right else None
    is_authors = exercise.answer is not None and _effect(view, turn) == _effect(view, exercise.answer)
    replays = () if shuffle is None else _replays(view, [each.turn for each in (answer, rival) if each], shuffle)
    return Verdict(replace(advice, tried=answer), answer, rival, replays, shows_idea, is_authors, spare)


def model_advice(exercise: Exercise) -> Advice:
    """The coach's advice, which leads to a right turn that shows the exercise's idea, against the tempting turn."""
    advice = advise(exercise.view, exercise.tempting)
    authors = () if exercise.answer is None else (_graded(exercise.view, exercise.answer),)
    candidates = (*authors, advice.advised, *advice.options)
    model = next(
        (each for each in candidates if each.grade.is_right and exercise.is_shown_by(each.turn)), advice.advised
    )
    rival = advice.tried if advice.tried and not advice.tried.grade.is_right else None
    return replace(advice, advised=model, tried=None, rival=rival and _in_lesson(exercise, rival, model.turn))


def _in_lesson(exercise: Exercise, option: Option, model: Turn) -> Option:
    """Its faults are found against the model turn, and those that the exercise is about come first.

    Where the lesson's idea is wrong, or has no tips, any fault may be what the exercise teaches.
    """
    tips = frozenset[Tip]() if exercise.contrary else tips_of(exercise.theme)
    return replace(option, coach=model, taught=tips or frozenset(Tip))


def _spare_cards(exercise: Exercise, answer: Option) -> Turn:
    """The cards that an answer adds to the author's turn without skipping any, if that is all that is wrong with it."""
    model = exercise.answer
    if model is None or not exercise.needs or answer.grade != Grade.INACCURACY or not set(model) < set(answer.turn):
        return ()
    harmless = answer.facts.skips <= TurnFacts(answer.view, model).skips and exercise.is_shown_by(answer.turn)
    return tuple(play for play in answer.turn if play not in model) if harmless else ()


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


def measure(view: View, best: Turn, tempting: Turn, shuffles: int = SHUFFLES, own_turns: int = OWN_TURNS) -> Shortfall:
    """The gap by the exact solver where it applies, and otherwise by long rollouts on shared shuffles."""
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


def measured_entries(exercise: Exercise) -> dict[str, Any]:
    """The entries of its file that measuring an exercise fills in."""
    entries: dict[str, Any] = {"accepted": [write_turn(turn) for turn in exercise.accepted]}
    if exercise.tempting is not None:
        entries["tempting"] = write_turn(exercise.tempting)
    if exercise.gap:
        entries["gap"] = tomlkit.inline_table()
        entries["gap"].update(msgspec.to_builtins(exercise.gap))
    return entries


def dispute(exercise: Exercise) -> GameError | None:
    """What an author must be told if the coach rejects the exercise's answer, or every turn that shows its idea."""
    if not exercise.wants_a_turn:
        return None
    if exercise.answer is not None and not _graded(exercise.view, exercise.answer).grade.is_right:
        template = phrase("The coach does not accept the author's answer “{turn}”, so only a better turn solves this.")
        return GameError(template, turn=write_turn(exercise.answer))
    if exercise.needs and not exercise.is_shown_by(model_advice(exercise).advised.turn):
        return GameError(phrase("No turn that the coach accepts does what “needs” asks, so any good turn solves this."))
    return None


def flaws(exercise: Exercise) -> Iterator[GameError]:
    """Why the exercise would not teach what it says, if it would not. This runs no rollouts."""
    for turn in exercise.accepted:
        if not _graded(exercise.view, turn).grade.is_right:
            yield GameError(phrase("The coach does not accept “{turn}”."), turn=write_turn(turn))
    if disputed := dispute(exercise):
        yield disputed
    if exercise.tempting is None:
        return
    tempting = write_turn(exercise.tempting)
    if _graded(exercise.view, exercise.tempting).grade.is_right:
        yield GameError(phrase("The coach accepts the tempting turn “{turn}”."), turn=tempting)
    elif exercise.gap is None or not exercise.gap.is_clear:
        yield GameError(phrase("The tempting turn “{turn}” is not worse beyond its margin."), turn=tempting)
