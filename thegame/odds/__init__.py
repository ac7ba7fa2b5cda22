"""Exact chances, as fractions, and their simulations."""

from thegame.odds.draws import at_least_one, hypergeometric
from thegame.odds.sampling import wilson

__all__ = ["at_least_one", "hypergeometric", "wilson"]
