"""Forecasts beyond the advisor's own: turns played out many times, and the chance to win at the real table.

A player's weakness is the share that they lose of the cards that `greedy` would lose in the same positions. A formula
fitted to games of bots turns the table's weakness into odds.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import exp, log
from statistics import fmean
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.bots import load_bot
from thegame.engine.rules import CARDS, Turn
from thegame.engine.view import View
from thegame.search import quick_loss, weights
from thegame.search.estimates import Progress

ROLLOUTS: Final = 200


def cards_at_risk(view: View, turns: Sequence[Turn], progress: Progress | None = None) -> list[dict[int, float]]:
    """For each whole turn, every live card's chance of being left at the end, if the expert plays on in all seats.

    Estimates, from `ROLLOUTS` games on the same shuffles for all turns.
    """
    from thegame.search.rollouts import left_at_the_end

    _check_whole(view, turns)
    shares = left_at_the_end(view, turns, ROLLOUTS, progress or (lambda share: None)).mean(axis=1).tolist()
    return [{card: row[card] for card in view.after(turn).live} for turn, row in zip(turns, shares, strict=True)]


def race_turns(view: View, turns: Sequence[Turn], shuffles: int, *, to_the_end: bool = False) -> NDArray[np.float64]:
    """The cards left after each whole turn (a row) on the same shuffles of the unseen cards (the columns).

    As in a deep look, the expert plays a few turns on and the network judges the rest, unless it plays `to_the_end`.
    """
    from thegame.search import rollouts
    from thegame.search.network import LEFT

    _check_whole(view, turns)
    own_turns = rollouts.TO_THE_END if to_the_end else rollouts.horizon(view)
    return rollouts.shuffles(view, turns, shuffles, own_turns, "race")[0][..., LEFT]


def _check_whole(view: View, turns: Sequence[Turn]) -> None:
    for turn in turns:
        if (end := view.after(turn)).outcome is None:
            end.check_turn_may_end()


WEAKNESS: Final = {"expert": 0.0, "card2": 0.5, "card": 0.55, "planner": 0.75, "greedy": 1.0}
STRANGER: Final = 0.75
"""The weakness of a player who has yet to play."""

_FIRST_IMPRESSION, _WEAKEST = 2.0, 1.0  # the cards of evidence that `STRANGER` counts for, and where the fit gives out
_SUREST, _POWER = 1e-3, 3


@lru_cache(maxsize=4096)
def losses(view: View, turn: Turn) -> tuple[float, float]:
    """The cards that a turn lost, and those that `greedy` would have."""
    return quick_loss(view, turn), quick_loss(view, load_bot("greedy").plan(view))


def weakness(turns: Iterable[tuple[View, Turn]]) -> float:
    """From one player's finished turns, each with the view from which it began."""
    found = [losses(view, turn) for view, turn in turns]
    own, greedy = sum(each for each, _ in found), sum(each for _, each in found)
    return min(_WEAKEST, (own + STRANGER * _FIRST_IMPRESSION) / (greedy + _FIRST_IMPRESSION))


def burden(weaknesses: Iterable[float]) -> float:
    """A table's weakness. One poor player does more harm than two middling ones."""
    return fmean(each**_POWER for each in weaknesses)


def log_odds(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return log(chance / (1 - chance))


def terms(view: View, best_play: float, weak: float) -> list[float]:
    """What the formula weighs. Each term is zero at a table of experts."""
    rules, ahead, odds = view.rules, view.cards_left / len(CARDS), log_odds(best_play)
    solo, hard = rules.players == 1, rules.minimum(1) > 2
    by_stage = (1, ahead, odds, weak, solo, hard, rules.fire, rules.requests and not solo, weak * odds)
    return [weak * term * scale for term in by_stage for scale in (1, ahead)]


@cache
def _formula() -> list[float]:
    return list(weights.load(weights.COMPANY)[0].tolist())


def table_chance(view: View, best_play: float, bots: Mapping[int, str], own: float = STRANGER) -> float:
    """The estimated chance to win with these bots, by seat, and people of weakness `own` in the other seats."""
    playing = [seat for seat in view.rules.seats if view.hand_sizes[seat - 1] or view.deck_size]
    weak = burden(WEAKNESS[bots[seat]] if seat in bots else own for seat in playing or view.rules.seats)
    shift = sum(price * term for price, term in zip(_formula(), terms(view, best_play, weak), strict=True))
    return min(best_play, 1 / (1 + exp(-log_odds(best_play) - shift))) if shift < 0 else best_play
