"""Rollouts to the very end, which report the cards that were never played."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS, Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress
from thegame.search.holdings import Holdings
from thegame.search.kernel.bridge import table_of
from thegame.search.kernel.playouts import roll_out
from thegame.search.kernel.table import FLOOR, GONE, HAND, TABLE
from thegame.search.quick import network, workspace
from thegame.search.rollouts import TO_THE_END

_SEED = 1


def left_at_the_end(
    view: View, turns: Sequence[Turn], count: int, progress: Progress = lambda share: None
) -> NDArray[np.bool_]:
    """By turn, shuffle and card, whether the expert in every seat leaves it. All turns get the same shuffles."""
    left = np.zeros((len(turns), count, CARDS.stop), np.bool_)
    deals, scratch, result = Holdings(view).deals(count, _SEED), np.zeros(1, TABLE), np.zeros((1, 1, 3))
    with workspace() as space:
        for index, turn in enumerate(turns):
            table, plays = table_of(view, _SEED), np.zeros((1, HAND, 2), np.int64)
            plays[0, : len(turn)] = np.reshape(turn, (-1, 2))
            for shuffle in range(count):
                deal = deals[shuffle : shuffle + 1]
                roll_out(table, scratch, space.tree, space.known, network(view), deal, plays, TO_THE_END, result)
                left[index, shuffle] = scratch[0]["holder"][FLOOR : FLOOR + CARDS.stop] != GONE
                progress((index + (shuffle + 1) / count) / len(turns))
    return left
