"""The ledger's prices. They depend on the table before the turn, so all turns from one view pay the same."""

import json
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.coach.ledger.counts import COUNTS
from thegame.engine.rules import CARDS
from thegame.engine.view import View

FILE: Final = Path(__file__).with_name("prices.json")
TABLES: Final = ("solo", "pair", "team")
DECKS: Final = (0, 8, 30, 80)
"""Each size of table has a price list for each of these decks, once for a roomy table and once for a cramped one."""


def table_size(view: View) -> str:
    return TABLES[min(view.rules.players, len(TABLES)) - 1]


def blend(view: View) -> NDArray[np.float64]:
    """The share of each price list in a view's prices."""
    a, b, c, d = view.tops
    piles = sum((card > a) + (card > b) + (card < c) + (card < d) for card in view.live) / max(view.cards_left, 1)
    usual = 1 + 2.6 * view.cards_left / len(CARDS)
    roomy = min(max(piles - usual + 0.5, 0), 1)
    by_deck = [np.interp(view.deck_size, DECKS, unit) for unit in np.eye(len(DECKS))]
    return np.outer([roomy, 1 - roomy], by_deck).ravel()


def prices(view: View) -> NDArray[np.float64]:
    """The points for one of each of `COUNTS`."""
    return _lists(table_size(view)) @ blend(view)


@cache
def _lists(size: str) -> NDArray[np.float64]:
    fitted = json.loads(FILE.read_text(encoding="utf-8"))[size]
    return np.array([fitted[f"{line}: {name}"] for line, name in COUNTS], float)
