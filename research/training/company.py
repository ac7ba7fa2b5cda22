"""Fits the formula for the chance of a table whose players are not all experts."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Final, TypeAlias

import numpy as np

from thegame.bots import load_bot
from thegame.bots.bot import next_steps
from thegame.coach.forecasts import WEAKNESS, burden, log_odds, terms
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Rules
from thegame.engine.view import View
from thegame.search import evaluate
from thegame.search.exact import is_solvable
from thegame.search.network import Layers

GAMES: Final = 2000
_ASKED, _RIDGE = 0.15, 0.3
_BOTS = ("expert", "card", "planner", "greedy")
"""`card2` is so close to `card` that its games would add nothing to the fit."""

MixedGame: TypeAlias = tuple[dict[int, str], list[tuple[View, float]], bool]


def mixed_game(seed: int) -> MixedGame:
    """One kind of bot in seat 1 and one in the others; some views with their chance for best play; whether they won."""
    random = Random(f"company {seed}")
    name = random.choices(("standard", "expert"), (0.85, 0.15))[0]
    rules = Rules(random.choice((1, 2, 2, 3, 4, 5)), name, random.random() < 0.6, fire=random.random() < 0.15)
    first, others = random.choices(_BOTS, (0.2, 3, 2, 1.5))[0], random.choice(("expert", *_BOTS))
    bots = {seat: first if seat == 1 else others for seat in rules.seats}
    game, views, beginning = Game.deal(rules, seed), [], True
    for after in next_steps(game, {seat: load_bot(bot) for seat, bot in bots.items()}):
        if after.played == 1 and beginning and random.random() < _ASKED and not is_solvable(game.view()):
            views.append(game.view())
        game, beginning = after, after.steps[-1] is END_TURN or (beginning and not after.played)
    return bots, [(view, evaluate(view).options[0].win_chance) for view in views], game.cards_left == 0


def _rows(games: Iterable[MixedGame]) -> Iterator[list[float]]:
    for bots, forecasts, won in games:
        weak = burden(WEAKNESS[bot] for bot in bots.values())
        yield from ([won, log_odds(chance), *terms(view, chance, weak)] for view, chance in forecasts)


def fit_company(games: Iterable[MixedGame]) -> Layers:
    """A logistic regression on top of the odds for best play."""
    rows = np.array(list(_rows(games)))
    won, odds, inputs = rows[:, 0], rows[:, 1], rows[:, 2:]
    # Newton's method needs a start at which weak tables are not sure to win.
    prices = np.linalg.lstsq(inputs, -odds - 1, rcond=0.01)[0]
    for _ in range(40):
        chance = 1 / (1 + np.exp(-odds - inputs @ prices))
        curve = inputs.T @ (inputs * (chance * (1 - chance))[:, None]) + _RIDGE * np.eye(len(prices))
        prices += 0.5 * np.linalg.solve(curve, inputs.T @ (won - chance) - _RIDGE * prices)
    return [prices.astype(np.float32)]
