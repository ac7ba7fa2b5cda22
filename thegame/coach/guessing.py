"""Advice for a player who does not remember the played cards: an average over what they could have been."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Final

from thegame import search
from thegame.engine.positions import GUESSES, Position
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.odds.sampling import Mean
from thegame.search.estimates import Estimate, Evaluation, Method, Progress

DEEP_GUESSES: Final = 64
"""A deep look buys more guesses, not rollouts: not knowing the cards is the larger error."""
ENDING_GUESSES: Final = 8
"""Near the end each guess is solved exactly, which takes far longer."""
MOST_OPTIONS: Final = 6


def plausible_views(view: View, count: int) -> tuple[View, ...]:
    """The same view with other unseen cards, as many as it has. The guesses depend on nothing else, so they repeat."""
    forgotten = replace(Position.of(view), unseen=None)
    return tuple(replace(view, unseen=guess.unseen, history=()) for guess in forgotten.views(count))


def evaluate_guessing(
    view: View, tried: Sequence[Turn] = (), *, deep: bool = False, progress: Progress | None = None
) -> Evaluation:
    """Like `search.evaluate`. Every turn is valued on the same guesses, and margins say how much those disagree."""
    views = plausible_views(view, DEEP_GUESSES if deep else GUESSES)
    if search.evaluate(views[0]).method == Method.EXACT:
        views = views[: ENDING_GUESSES * len(views) // GUESSES]
    report = progress or (lambda _: None)
    proposed: dict[View, Turn] = {}
    for done, guess in enumerate(views):
        report(done / len(views) / 2)
        for estimate in search.evaluate(guess).options[:2]:
            proposed.setdefault(view.after(estimate.turn), estimate.turn)
    # A turn that still owes cards gets one completion for all guesses: the player cannot tell them apart.
    asked = [estimate.turn for estimate in search.evaluate(views[0], tuple(tried)).tried] if tried else []
    turns, rows = (*proposed.values(), *asked), []
    for done, guess in enumerate(views):
        report((1 + done / len(views)) / 2)
        rows.append(search.evaluate(guess, turns).tried)
    columns = list(zip(*rows, strict=True))
    leading = sorted(columns[: len(proposed)], key=lambda column: -fmean(each.score for each in column))
    return Evaluation(
        options=tuple(_average(column, leading[0]) for column in leading[:MOST_OPTIONS]),
        tried=tuple(_average(column, leading[0]) for column in columns[len(proposed) :]),
        method=Method.NETWORK,
    )


def _average(column: Sequence[Estimate], best: Sequence[Estimate]) -> Estimate:
    pairs = list(zip(column, best, strict=True))
    return Estimate(
        turn=column[0].turn,
        cards_left=fmean(each.cards_left for each in column),
        win_chance=fmean(each.win_chance for each in column),
        near_win_chance=fmean(each.near_win_chance for each in column),
        margin=_margin([each.cards_left - rival.cards_left for each, rival in pairs]),
        win_margin=_margin([each.win_chance - rival.win_chance for each, rival in pairs]),
        by_cards=column[0].by_cards,
    )


def _margin(differences: Sequence[float]) -> float:
    return Mean.of(differences).margin or 0.0
