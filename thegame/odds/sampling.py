"""How far the share in a sample strays from the chance behind it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, comb, floor, sqrt
from typing import Final

__all__ = ["binomial", "coverage", "margin", "textbook_interval", "usual_hits"]

Z: Final = 1.96
"""95% of a normal distribution lies within this many standard deviations of its mean."""


def margin(chance: float, trials: int) -> float:
    """The textbook 95% margin of a share."""
    return Z * sqrt(chance * (1 - chance) / trials)


def textbook_interval(hits: int, trials: int) -> tuple[float, float]:
    """The share plus or minus its margin. It fails for rare events: prefer `wilson`."""
    share = hits / trials
    return share - margin(share, trials), share + margin(share, trials)


def binomial(chance: Fraction, trials: int, hits: Iterable[int]) -> Fraction:
    """The chance that the number of hits is one of `hits`."""
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    ways = sum(comb(trials, each) * hit**each * miss ** (trials - each) for each in hits)
    return Fraction(ways, chance.denominator**trials)


def usual_hits(chance: Fraction, trials: int) -> range:
    """The numbers of hits whose share is within the margin."""
    spread = margin(float(chance), trials) * trials
    return range(max(0, ceil(chance * trials - spread)), min(trials, floor(chance * trials + spread)) + 1)


def coverage(interval: Callable[[int, int], tuple[float, float]], chance: Fraction, trials: int) -> Fraction:
    """How often a kind of interval really contains the chance."""
    bounds = (interval(hits, trials) for hits in range(trials + 1))
    return binomial(chance, trials, [hits for hits, (low, high) in enumerate(bounds) if low <= chance <= high])
