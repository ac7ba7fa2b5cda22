"""A seeded stream of deals. Dealing more never changes the earlier ones, and any one can be shown with its cards."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from thegame.classroom.demo import Demo
from thegame.odds.dealing import Counts, Deals


class Simulation(NamedTuple):
    demo: Demo
    seed: int

    def outcomes(self, deals: int) -> Counts:
        """What came of the first `deals` deals."""
        blocks = [_outcomes(self, block) for block in range(-(-deals // self.demo.BLOCK))]
        return np.concatenate([np.zeros(0, dtype=np.int64), *blocks])[:deals]

    def cards(self, deal: int) -> list[int]:
        """The cards of one deal, counted from 1."""
        block, row = divmod(deal - 1, self.demo.BLOCK)
        return list(map(int, self.block(block)[row]))

    def block(self, block: int) -> Deals:
        return self.demo.deal(np.random.default_rng([self.seed, block]), self.demo.BLOCK)


# At most 8 MB for all visitors together.
@lru_cache(maxsize=1000)
def _outcomes(simulation: Simulation, block: int) -> Counts:
    return simulation.demo.outcomes(simulation.block(block))
