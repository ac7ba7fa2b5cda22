"""Which cards and piles a reason is about."""

from collections.abc import Iterable
from typing import NamedTuple

from thegame.coach.reasons.points import Point
from thegame.engine.rules import Pile


class Marks(NamedTuple):
    """What to light up: cards of the hand, piles, and the live cards that are passed, stranded or won back."""

    cards: frozenset[int] = frozenset()
    piles: frozenset[Pile] = frozenset()
    passed: frozenset[int] = frozenset()


def marks(points: Iterable[Point]) -> Marks:
    """All that these reasons point at."""
    total = Marks()
    for point in points:
        piles = {play.pile for run in point.runs for play in run} if point.pile is None else {point.pile}
        total = Marks(total.cards | point.held, total.piles | piles, total.passed | set(point.cards) - point.held)
    return total
