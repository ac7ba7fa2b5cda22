"""The table after a turn, valued in eight named lines. Each is prices times things that a player can count.

A ledger reads the view and the turn, and never the advisor. So it can be wrong, and its agreement means something.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from thegame.coach.ledger.counts import COUNTS, Line, counts
from thegame.coach.ledger.prices import prices
from thegame.engine.rules import Turn
from thegame.engine.view import View

__all__ = ["Ledger", "Line", "difference", "ledger"]

Ledger: TypeAlias = Mapping[Line, float]


@lru_cache(maxsize=256)
def ledger(view: View, turn: Turn) -> Ledger:
    """The points that a turn gains or loses on each line, beside the table as it stands. More is better."""
    points = dict.fromkeys(Line, 0.0)
    gains = prices(view) * (counts(view, turn) - counts(view, ()))
    for (line, _), gain in zip(COUNTS, gains.tolist(), strict=True):
        points[line] += gain
    return points


def difference(first: Ledger, second: Ledger) -> Ledger:
    """By how much the first turn leads on each line."""
    return {line: first[line] - second[line] for line in Line}
