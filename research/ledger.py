"""Fits the ledger's prices, so that the difference between two turns' sums predicts which the network prefers."""

import json
from collections.abc import Iterator
from math import inf, sqrt
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.bots import Bot, load_bot, play_out
from thegame.coach.grades import CARDS_LOST, WIN_CHANCE_LOST
from thegame.coach.ledger.counts import COUNTS, Line, counts
from thegame.coach.ledger.prices import TABLES, blend, table_size
from thegame.engine.game import Game
from thegame.engine.rules import Play, Rules, Turn
from thegame.engine.view import View
from thegame.search import quick
from thegame.search.estimates import Estimate, Progress, score

GAMES: Final = 900
"""Their seeds count from 0, far below those of any measurement."""

_POINTS = 10
"""A lead of this many points stands for odds of e to 1 that the network prefers the turn."""
_CLEAR = 0.06  # the gap, as a share of what is at stake, at which the network's preference is taken as e to 1
_ALIKE, _SMALL = 10, 0.5  # how firmly a count's prices are held together, and near zero
_NEVER_A_GAIN = (Line.STRANDED, Line.TRICKS, Line.REQUESTS, Line.RISK)
"""On these lines no price may be negative: a fault must not earn points by standing in for something else."""


class _Pair(NamedTuple):
    """The network's turn against another."""

    blend: NDArray[np.float64]
    lead: NDArray[np.float64]
    preference: float
    weight: float


class Careless(Bot):
    """Plays small jumps but seldom the smallest, and stops at random."""

    name = "careless"

    def plan(self, view: View) -> Turn:
        random, turn = Random(repr(view)), []
        while view.legal and (view.owed or random.random() < 0.3):
            jumps = {
                play: play.pile.jump(view.tops[play.pile], play.card) + 15 * random.random() for play in view.legal
            }
            turn.append(min(jumps, key=jumps.__getitem__))
            view = view.play(turn[-1])
        return tuple(turn)


class _Network(Bot):
    """The expert without its exact endings, which would take most of the time."""

    name = "network"

    def plan(self, view: View) -> Turn:
        return () if view.outcome else quick.leading_turns(view, 1)[0].turn


def turn_starts(game: Game) -> Iterator[View]:
    """The mover's view at each turn, once the waiting seats have spoken."""
    for moment, step in zip(game.history(), game.steps, strict=False):
        if moment.played == 0 and isinstance(step, Play):
            yield moment.view()


def fit(games: int, progress: Progress) -> str:
    """The text of `prices.json`."""
    pairs: dict[str, list[_Pair]] = {size: [] for size in TABLES}
    for seed in range(games):
        for view in _positions(seed):
            pairs[table_size(view)] += _pairs(view)
        progress(0.95 * (seed + 1) / games)
    tables = []
    for size, found in pairs.items():
        lists = np.round(_POINTS * _regression(found), 1) + 0
        rows = (
            f'  "{line}: {name}": {json.dumps(row)}' for (line, name), row in zip(COUNTS, lists.tolist(), strict=True)
        )
        tables.append(f' "{size}": {{\n' + ",\n".join(rows) + "\n }")
    return "{\n" + ",\n".join(tables) + "\n}\n"


def _positions(seed: int) -> list[View]:
    random = Random(seed)
    players = (1, 2, 3, 5, 1, 2, 4, 1)[seed % 8]
    name = "expert" if random.random() < 0.08 else "standard"
    rules = Rules(players, name, requests=random.random() < 0.8, fire=random.random() < 0.15)
    player = random.choice([_Network(), load_bot("card"), load_bot("card"), load_bot("planner")])
    return [view for view in turn_starts(play_out(Game.deal(rules, seed), player)) if random.random() < 0.6]


def _pairs(view: View) -> Iterator[_Pair]:
    best, *others = quick.leading_turns(view, 3)
    sensible = {load_bot(name).plan(view) for name in ("card", "planner", "greedy")}
    rivals = {each.turn: each for each in others}
    rivals |= {turn: quick.judged(view, turn) for turn in sorted({*sensible, Careless().plan(view)})}
    shares = blend(view)
    for turn, rival in rivals.items():
        if (lead := counts(view, best.turn) - counts(view, turn)).any():
            gap, fault = _gap(best, rival), _fault(best, rival)
            # What the coach has to explain is a sensible turn that is clearly worse.
            weight = (1 + 2 * (turn in sensible)) * (1 + 2 * (fault >= 1))
            yield _Pair(shares, lead, float(_logistic(np.array(max(gap / _CLEAR, 2 * fault)))), weight)


def _gap(best: Estimate, rival: Estimate) -> float:
    at_stake = score(0.3 * sqrt(best.win_chance * (1 - best.win_chance)), -best.cards_left - 0.3, best.by_cards)
    return (best.score - rival.score) / at_stake


def _fault(best: Estimate, rival: Estimate) -> float:
    """The loss as the coach grades it: an inaccuracy begins at 1."""
    cards, chance = rival.cards_left - best.cards_left, best.win_chance - rival.win_chance
    return max(cards / CARDS_LOST[0], chance / WIN_CHANCE_LOST[0]) if rival.score < best.score else -inf


def _logistic(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(1 / (1 + np.exp(-values.clip(-30, 30))), np.float64)


def _regression(pairs: list[_Pair]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method. One row of prices for each count."""
    blends, leads, preferences, weights = map(np.array, zip(*pairs, strict=True))
    lists = blends.shape[1]
    inputs = (leads[:, :, None] * blends[:, None, :]).reshape(len(pairs), -1)
    restraint = np.kron(np.eye(len(COUNTS)), _ALIKE * (np.eye(lists) - 1 / lists) + _SMALL * np.eye(lists))
    floors = np.repeat([0 if line in _NEVER_A_GAIN else -np.inf for line, _ in COUNTS], lists)
    prices = np.zeros(inputs.shape[1])
    for _ in range(10):
        expected = _logistic(inputs @ prices)
        slope = inputs.T @ (weights * (expected - preferences)) + restraint @ prices
        curvature = (inputs.T * (weights * expected * (1 - expected))) @ inputs + restraint
        free = (prices > floors) | (slope < 0)
        # A price that the step would take through its floor stops there, and the others are solved again.
        step = np.zeros_like(prices)
        while True:
            pull = slope[free] + curvature[np.ix_(free, ~free)] @ step[~free]
            step[free] = -np.linalg.solve(curvature[np.ix_(free, free)], pull)
            if not (through := free & (prices + step < floors)).any():
                break
            step[through], free = -prices[through], free & ~through
        prices += step
    return prices.reshape(len(COUNTS), lists)
