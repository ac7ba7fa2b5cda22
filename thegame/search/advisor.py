"""Chooses the method that a view allows, and puts its answers together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import sqrt
from typing import Final

import numpy as np

from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search import quick
from thegame.search.close_calls import CloseCall, close_call
from thegame.search.estimates import Estimate, Evaluation, Method, Progress, is_rough
from thegame.search.exact import Ending, is_solvable
from thegame.search.quick import reached
from thegame.search.rollouts import Race, second_opinion

OPTIONS: Final = 5

# How far the network's gap between two turns strays from that of rollouts, for a game that could go either way.
_WIN_MARGIN, _CARD_MARGIN, _MARGIN_PER_GAP = 0.025, 0.15, 0.25
# The gaps at which the coach would speak of a mistake, and the one at which no check is needed.
_COSTLY_CARDS, _COSTLY_CHANCE, _BEYOND_DOUBT = 2.0, 0.08, 7.0


def best_turn(view: View) -> Turn:
    leading = quick.leading_turns(view, OPTIONS)
    if is_solvable(view):
        return Ending(view).best_turn(each.turn for each in leading)
    return _ranked(view, leading, close_call(view))[0].turn


def evaluate(view: View, tried: Sequence[Turn], deep: bool, progress: Progress, trusted: Turn | None) -> Evaluation:
    leading = quick.leading_turns(view, OPTIONS)
    if is_solvable(view):
        return _solved(view, [each.turn for each in leading], tried, progress)
    asked = [quick.judged(view, turn) for turn in tried]
    if deep:
        race = Race(view, [each.turn for each in leading], progress)
        others = tuple(_among(view, each.turn, race.options, race.late_entry) for each in asked)
        found = Evaluation(race.options, others, Method.ROLLOUTS, race.rollouts)
        return found if is_rough(view.rules) else _moved(view, found, quick.correction(view, race.options[0].turn))
    call = close_call(view)
    ranked = _ranked(view, leading, call)
    # The shuffles settle the gaps between turns. The level is the network's, whose forecasts are calibrated.
    level = np.subtract(leading[0].numbers, ranked[0].numbers).tolist()
    best = _shifted(view, ranked[0], level)

    def finished(each: Estimate) -> Estimate:
        return _with_margins(view, _shifted(view, each, level), best, call)

    options = tuple(map(finished, ranked))
    verdicts = {each.turn: finished(call.applied(view, each)) for each in asked}

    def verdict(turn: Turn) -> Estimate:
        return verdicts[turn] if turn == trusted else _checked(view, verdicts[turn], best)

    others = tuple(_among(view, each.turn, options, verdict) for each in asked)
    found = Evaluation(options, others, Method.NETWORK, call.shuffles)
    return _moved(view, found, quick.correction(view, leading[0].turn))


def _ranked(view: View, leading: Sequence[Estimate], call: CloseCall) -> list[Estimate]:
    return sorted((call.applied(view, each) for each in leading), key=lambda each: -each.score)


def _moved(view: View, found: Evaluation, change: Sequence[float]) -> Evaluation:
    """All turns move alike, which keeps their order and their gaps."""
    options, tried = (tuple(_shifted(view, each, change) for each in group) for group in (found.options, found.tried))
    return replace(found, options=options, tried=tried)


def _shifted(view: View, estimate: Estimate, change: Sequence[float]) -> Estimate:
    live = view.cards_left - len(estimate.turn)
    if estimate.cards_left == live:  # the turn ends the game
        return estimate
    chance, left, near = estimate.moved(*change).numbers
    chance = min(max(chance, 0.0), 1.0)
    left, near = min(max(left, 0.0), live), min(max(near, chance), 1.0)
    return replace(estimate, cards_left=left, win_chance=chance, near_win_chance=near)


def _checked(view: View, estimate: Estimate, best: Estimate) -> Estimate:
    """The network errs most on turns that it would never play, so a few rollouts get the last word on a costly one."""
    cards, chance = estimate.cards_left - best.cards_left, best.win_chance - estimate.win_chance
    if cards > _BEYOND_DOUBT or (cards < _COSTLY_CARDS and chance < _COSTLY_CHANCE):
        return estimate
    return second_opinion(view, estimate.turn, best)


def _solved(view: View, favourites: list[Turn], tried: Sequence[Turn], progress: Progress) -> Evaluation:
    ending = Ending(view, progress)
    best = ending.best_turn(favourites)
    others = [ending.estimate(turn) for turn in favourites if reached(view, turn) != reached(view, best)]
    others.sort(key=lambda each: (-each.win_chance, each.cards_left))
    asked = (ending.estimate(ending.completed(turn) if view.after(turn).owed else turn) for turn in tried)
    return Evaluation((ending.estimate(best), *others[: OPTIONS - 1]), tuple(asked), Method.EXACT)


def _among(view: View, turn: Turn, options: Sequence[Estimate], otherwise: Callable[[Turn], Estimate]) -> Estimate:
    for option in options:
        if reached(view, option.turn) == reached(view, turn):
            return replace(option, turn=turn)
    return otherwise(turn)


def _with_margins(view: View, estimate: Estimate, best: Estimate, call: CloseCall) -> Estimate:
    if reached(view, estimate.turn) == reached(view, best.turn):
        return replace(best, turn=estimate.turn)
    win_margin = _WIN_MARGIN * 2 * sqrt(best.win_chance * (1 - best.win_chance))
    margin = _CARD_MARGIN * sqrt(best.cards_left)
    return replace(
        estimate,
        margin=max(call.margin, margin + _MARGIN_PER_GAP * abs(estimate.cards_left - best.cards_left)),
        win_margin=max(call.win_margin, win_margin + _MARGIN_PER_GAP * abs(estimate.win_chance - best.win_chance)),
    )
