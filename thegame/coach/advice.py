"""The one evaluator behind hints, grades and retries."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import Final

from thegame import search
from thegame.bots.card import Card, Habits
from thegame.coach.grades import Grade, grade
from thegame.coach.guessing import evaluate_guessing, plausible_views
from thegame.coach.ledger import Ledger, Line, difference, ledger
from thegame.coach.reasons import Point
from thegame.coach.reasons.case import case
from thegame.coach.reasons.played import Played
from thegame.coach.rivals import tidier
from thegame.engine.errors import GameError, phrase
from thegame.engine.pictured import Pictured
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Estimate, Method, Progress

_ROUNDING: Final = 1e-6
"""Two estimates that differ by less are the same estimate."""
_LEDGER_GUESSES: Final = 4
_MOST_DRAWBACKS: Final = 3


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
    def played(self) -> Played:
        return Played(self._view, self.turn, self._guessing)

    @cached_property
    def ledger(self) -> Ledger:
        """The points that the turn gains or loses on each line."""
        return self._ledger_of(self.turn)

    @property
    def reasons(self) -> tuple[Point, ...]:
        """What the turn does, the most telling fact first. Never empty."""
        return self.played.description

    @cached_property
    def drawbacks(self) -> tuple[Point, ...]:
        """Why the best turn is better. Empty if it is not clearly better, or if the ledger cannot say why."""
        if self.grade.is_right:
            return ()
        best, lead = Played(self._view, self._best_turn, self._guessing), self._ledger_of(self._best_turn)
        lead = difference(lead, self.ledger)
        if sum(lead.values()) <= 0 and not (best.ending or self.played.ending):
            return ()
        return tuple(argument.point for argument in case(best, self.played, lead)[:_MOST_DRAWBACKS])

    def _ledger_of(self, turn: Turn) -> Ledger:
        views = plausible_views(self._view, _LEDGER_GUESSES) if self._guessing else (self._view,)
        ledgers = [ledger(view, turn) for view in views]
        return {line: fmean(each[line] for each in ledgers) for line in Line}


@dataclass(frozen=True)
class Advice(Pictured):
    """The leading turns from `view`, best first, and the verdict on the turn that the caller asked about.

    `rival` is the turn that would tempt a sensible player, or None if the best turn is the obvious one. `tucked` are
    held cards that the best turn jumps over, though to play them on the way is as good.
    """

    view: View
    options: tuple[Option, ...]
    tried: Option | None
    method: Method
    rollouts: int = 0
    guessing: bool = False
    rival: Option | None = None
    tucked: tuple[int, ...] = ()

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def untried(self) -> "Advice":
        """The hint alone."""
        return replace(self, tried=None) if self.tried else self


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
    tempting = Card(Habits(counting=not guessing)).plan(view)
    turns = tuple(dict.fromkeys((*asked, tempting)))
    if guessing:
        evaluation = evaluate_guessing(view, turns, deep=deep, progress=progress)
    else:
        # A hint should not wait for rollouts on a turn that nobody has played.
        trusted = None if tempting in asked else tempting
        evaluation = search.evaluate(view, turns, deep=deep, progress=progress, trusted=trusted)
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
    rival = None if forced else _rival(options, option(evaluation.tried[-1]))
    advice = Advice(view, options, verdict, evaluation.method, evaluation.rollouts, guessing, rival)
    if forced or guessing or not (tidy := tidier(advice.best.played, (each.turn for each in options[1:]))):
        return advice
    judged = {each.turn: each for each in options}
    if tidy not in judged and evaluation.method == Method.NETWORK:
        judged[tidy] = option(search.evaluate(view, (tidy,), trusted=tidy).tried[0])
    return _beside(advice, judged[tidy]) if tidy in judged else advice


def _beside(advice: Advice, tidy: Option) -> Advice:
    """The tidier turn becomes the rival, unless it differs by a trifle and the tempting one by a fault."""
    if tidy.grade.is_right and advice.rival and not advice.rival.grade.is_right:
        added = set(tidy.turn) - set(advice.best.turn)
        if len(tidy.turn) == len(advice.best.turn) + len(added):
            return replace(advice, tucked=tuple(sorted(play.card for play in added)))
    return replace(advice, rival=tidy)


def _rival(options: tuple[Option, ...], tempting: Option) -> Option | None:
    """The strategy card's turn. If that is the best but looks wrong, the next best that does not."""
    best = options[0].played
    if tempting.played.table != best.table:
        return tempting
    alarms = {alarm.kind for alarm in best.alarms}
    calm = (each for each in options if {alarm.kind for alarm in each.played.alarms} < alarms)
    return next(calm, None) if alarms else None


def _check_there_is_a_move(view: View) -> None:
    if (outcome := view.outcome) is not None:
        if outcome.won:
            raise GameError(phrase("There is no move to advise: the game is won."))
        if outcome.burnt:
            raise GameError(phrase("There is no move to advise: a fire was not covered, and the game is lost."))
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
        yield (sorted(view.tops[:2]), sorted(view.tops[2:]), view.hand, len(view.due))
    for play in view.legal:
        yield from _endings(view.play(play))
