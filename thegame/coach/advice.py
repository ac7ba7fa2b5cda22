"""The one evaluator behind hints, grades and retries."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

from thegame import search
from thegame.coach.grades import Grade, grade
from thegame.coach.guessing import evaluate_guessing
from thegame.coach.reasons import Drawback, Fact
from thegame.coach.reasons.compare import compare
from thegame.coach.reasons.describe import describe
from thegame.engine.errors import GameError, phrase
from thegame.engine.pictured import Pictured
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Estimate, Method, Progress

_ROUNDING: Final = 1e-6
"""Two estimates that differ by less are the same estimate."""


@dataclass(frozen=True)
class Option:
    """One way to finish the turn. `loss` (cards) and `win_loss` are against the best, and never negative."""

    turn: Turn
    cards_left: float
    win_chance: float
    near_win_chance: float
    loss: float
    win_loss: float
    margin: float
    win_margin: float
    grade: Grade
    exact: bool
    _view: View = field(repr=False)
    _best_turn: Turn = field(repr=False)
    _guessing: bool = field(repr=False)

    @cached_property
    def reasons(self) -> tuple[Fact, ...]:
        """What the turn does, the most telling fact first. Never empty."""
        return describe(self._view, self.turn, guessing=self._guessing)

    @cached_property
    def drawbacks(self) -> tuple[Drawback, ...]:
        """Why the best turn is better. Empty if it is not clearly better, or if no simple fact says why."""
        if self.grade.is_right:
            return ()
        return compare(self._view, self.turn, self._best_turn, guessing=self._guessing)


@dataclass(frozen=True)
class Advice(Pictured):
    """The leading turns from `view`, best first, and the verdict on the turn that the caller asked about."""

    view: View
    options: tuple[Option, ...]
    tried: Option | None
    method: Method
    rollouts: int = 0
    guessing: bool = False

    @property
    def best(self) -> Option:
        return self.options[0]


def advise(
    view: View,
    tried: Turn | None = None,
    *,
    deep: bool = False,
    progress: Progress | None = None,
    guessing: bool = False,
) -> Advice:
    """Rank the ways to finish the turn, on what the mover knows.

    A `tried` turn that still owes cards is judged by its best completion. With `guessing`, only the number of
    unseen cards is taken from the view, and the advice is an average over the cards that could have been played.
    """
    _check_there_is_a_move(view)
    asked = () if tried is None else (tuple(tried),)
    for turn in asked:
        view.after(turn)
    evaluate = evaluate_guessing if guessing else search.evaluate
    evaluation = evaluate(view, asked, deep=deep, progress=progress)
    best, exact, forced = evaluation.options[0], evaluation.method == Method.EXACT, _is_forced(view)

    def option(estimate: Estimate) -> Option:
        loss, win_loss = _losses(estimate, best, exact)
        return Option(
            turn=estimate.turn,
            cards_left=estimate.cards_left,
            win_chance=estimate.win_chance,
            near_win_chance=estimate.near_win_chance,
            loss=loss,
            win_loss=win_loss,
            margin=estimate.margin,
            win_margin=estimate.win_margin,
            grade=Grade.FORCED if forced else grade(loss, win_loss, estimate.margin, estimate.win_margin),
            exact=exact,
            _view=view,
            _best_turn=best.turn,
            _guessing=guessing,
        )

    options = tuple(map(option, evaluation.options))
    verdict = option(evaluation.tried[0]) if asked else None
    return Advice(view, options, verdict, evaluation.method, evaluation.rollouts, guessing)


def _check_there_is_a_move(view: View) -> None:
    if (outcome := view.outcome) is not None:
        if outcome.won:
            raise GameError(phrase("There is no move to advise: the game is won."))
        raise GameError(
            phrase("There is no move to advise: no card fits, and the game is lost. Cards left: {cards}."),
            cards=outcome.cards_left,
        )
    if view.seat != view.mover:
        raise GameError(phrase("There is no move to advise: seat {seat} is to move."), seat=view.mover)


def _losses(estimate: Estimate, best: Estimate, exact: bool) -> tuple[float, float]:
    # An exact ranking puts the chance to win first, however small the difference.
    if not exact and estimate.score >= best.score:
        return 0.0, 0.0
    loss, win_loss = estimate.cards_left - best.cards_left, best.win_chance - estimate.win_chance
    return loss if loss > _ROUNDING else 0.0, win_loss if win_loss > _ROUNDING else 0.0


def _is_forced(view: View) -> bool:
    """Whether every way to finish the turn reaches the same position."""
    endings = _endings(view)
    first = next(endings)
    return all(ending == first for ending in endings)


def _endings(view: View) -> Iterator[tuple[object, ...]]:
    if (outcome := view.outcome) is not None:
        yield (outcome,)
    elif not view.owed:
        yield (sorted(view.tops[:2]), sorted(view.tops[2:]), view.hand)
    for play in view.legal:
        yield from _endings(view.play(play))
