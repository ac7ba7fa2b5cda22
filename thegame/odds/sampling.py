"""How far a share or a mean in a sample strays from the truth behind it."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil, comb, floor, sqrt
from statistics import NormalDist, fmean, stdev
from typing import Final, NamedTuple

__all__ = ["binomial", "coverage", "margin", "textbook_interval", "usual_hits"]

Z95: Final = NormalDist().inv_cdf(0.975)
"""95% of a normal distribution lies within this many standard deviations of its mean."""
Z: Final = 1.96
"""The same as a textbook rounds it, for the figures that pupils check by hand."""


class Mean(NamedTuple):
    """A sample's mean and its 95% margin, by the normal approximation. One value has no margin."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        margin = Z95 * stdev(values) / sqrt(len(values)) if len(values) > 1 else None
        return cls(fmean(values) if values else 0.0, margin)


def wilson(wins: int, n: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, after `wins` successes in `n` trials."""
    if not 0 <= wins <= n:
        raise ValueError(f"wins ({wins}) must lie between 0 and n ({n})")
    if n == 0:
        return 0.0, 1.0
    centre = (wins + Z95**2 / 2) / (n + Z95**2)
    half = Z95 * sqrt(wins * (n - wins) / n + Z95**2 / 4) / (n + Z95**2)
    # At the ends the formula gives 0 and 1 only up to rounding.
    return (centre - half if wins else 0.0), (centre + half if wins < n else 1.0)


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
