"""Many deals at once, for simulations. They are shuffled by NumPy and have nothing to do with a game's seed."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS

Deals: TypeAlias = NDArray[np.int8]
"""One row of cards for each deal, in dealing order."""

Counts: TypeAlias = NDArray[np.int64]


def deal(rng: np.random.Generator, deals: int, size: int, cards: Sequence[int] = CARDS) -> Deals:
    """The top `size` cards of `deals` shuffled decks."""
    decks = np.tile(np.array(cards, dtype=np.int8), (deals, 1))
    rows = np.arange(deals)
    # Fisher-Yates, stopped early: the cards that nobody is dealt need no order.
    for place in range(size):
        other = rng.integers(place, len(cards), deals)
        drawn = decks[rows, other]
        decks[rows, other] = decks[:, place]
        decks[:, place] = drawn
    return decks[:, :size].copy()
