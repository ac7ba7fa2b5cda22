"""The second card's prices, tuned by play on freshly shuffled decks, and measured on seeded ones."""

from collections.abc import Collection
from dataclasses import astuple, replace
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from research.measures.study import FIRST_SEED, Study, table
from research.strategy.simulator import PRICES, scores
from research.strategy.tables import result_words
from thegame.bots.card2 import ALONE, IN_A_TEAM, Prices
from thegame.coach.figures import TEAM
from thegame.engine.game import shuffled
from thegame.engine.rules import CARDS
from thegame.lab.arena import Results
from thegame.search.estimates import Progress

_ONLY_IN_A_TEAM: Final = ("careful", "keep_off", "played_last")
_AGAIN_IN_A_TEAM: Final = ("played", "played_late", "half_pair")
"""A team shares the other prices with a solo player, so that the card stays short."""
_PAIRS, _DEALS = 1500, 20_000
_STEPS_PER_PRICE: Final = 8
_RATE: Final = 3
_DEFEAT: Final = 16
"""Not winning counts as this many more cards left."""


def tune(study: Study) -> str:
    """A table of the shipped prices and of new ones tuned from them, with their results on the same unseen deals."""
    pairs, solo = study.size(_PAIRS), set(PRICES) - set(_ONLY_IN_A_TEAM)
    alone = tuned(ALONE, solo, 1, pairs, lambda share: study.progress(share / 2))
    own = {name: getattr(IN_A_TEAM, name) for name in (*_ONLY_IN_A_TEAM, *_AGAIN_IN_A_TEAM)}
    team = tuned(replace(alone, near_card=0, **own), own, TEAM, pairs, lambda share: study.progress((1 + share) / 2))
    alone = replace(alone, **{name: getattr(team, name) for name in _ONLY_IN_A_TEAM})
    cards = [(ALONE, 1), (alone, 1), (IN_A_TEAM, TEAM), (team, TEAM)]
    rows = [[name, *(str(getattr(prices, name)) for prices, _ in cards)] for name in PRICES]
    results = (result_words(played(*each, study.size(_DEALS))).replace("<br>", ", ") for each in cards)
    return table(["", "ALONE", "tuned", "IN_A_TEAM", "tuned"], [*rows, ["Cards left, wins", *results]])


def played(prices: Prices, players: int, deals: int) -> Results:
    """The card at these prices on the deals of every study."""
    return Results(tuple(scores(np.array(astuple(prices), np.float64), _decks(deals), players).tolist()))


@cache
def _decks(deals: int) -> NDArray[np.int64]:
    return np.array([shuffled(FIRST_SEED + index) for index in range(deals)])


def tuned(start: Prices, names: Collection[str], players: int, pairs: int, progress: Progress) -> Prices:
    """Each step plays `pairs` decks twice, with all prices nudged one way and the other, and follows the difference.

    The prices are rounded one by one on the way, so that those still free can make up for it.
    """
    random = np.random.default_rng(players)
    prices, free = np.array(astuple(start), np.float64), np.isin(PRICES, list(names))
    while free.any():
        for _ in range(_STEPS_PER_PRICE):
            nudges = random.choice((-1, 1), (pairs, len(PRICES))) * free * (0.5 + prices / 8)
            decks = random.permuted(np.tile(CARDS, (pairs, 1)), axis=1)
            more, less = (scores(prices + sign * nudges, decks, players) for sign in (1, -1))
            harm = more + _DEFEAT * (more > 0) - less - _DEFEAT * (less > 0)
            prices = np.maximum(prices - _RATE * harm @ nudges / pairs / max(harm.std(), 1), 0)
        # Rounding hurts a small price most, so the smallest goes first.
        fixed = np.argmin(np.where(free, prices, np.inf))
        prices[fixed], free[fixed] = round(prices[fixed]), False
        progress(1 - free.sum() / len(names))
    return Prices(*map(int, prices))
