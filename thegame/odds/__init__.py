"""Exact chances, as fractions, and their simulations."""

from fractions import Fraction
from math import comb

from thegame.odds.sampling import wilson

__all__ = ["at_least_one", "hypergeometric", "wilson"]


def hypergeometric(unseen: int, wanted: int, taken: int, exactly: int) -> Fraction:
    """The chance that exactly this many of the wanted cards are taken."""
    if not (0 <= wanted <= unseen and 0 <= taken <= unseen):
        raise ValueError(f"wanted ({wanted}) and taken ({taken}) must lie between 0 and unseen ({unseen})")
    if not 0 <= exactly <= taken:
        return Fraction(0)
    return Fraction(comb(wanted, exactly) * comb(unseen - wanted, taken - exactly), comb(unseen, taken))


def at_least_one(unseen: int, wanted: int, taken: int) -> Fraction:
    """The chance that any of the wanted cards is taken."""
    return 1 - hypergeometric(unseen, wanted, taken, 0)
