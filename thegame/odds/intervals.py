"""How far a share or a mean observed in a sample can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Final, NamedTuple

Z95: Final = NormalDist().inv_cdf(0.975)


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
