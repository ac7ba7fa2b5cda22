"""How each shipped network is trained."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from thegame.engine.rules import Rules


@dataclass(frozen=True)
class Stage:
    """A stretch of self-play over which the learning rate moves evenly from `rate` to `last_rate`.

    `carry` is TD's λ, `budget` and `slack` set the search, `daring` scales the share of stray turns and poor openings,
    `window` is the number of recent samples kept for learning, and `averaging` the number of steps over which the
    weights that play are averaged.
    """

    games: int
    rate: float
    last_rate: float
    batch: int = 2048
    window: int = 400_000
    averaging: int = 100
    carry: float = 0.6
    budget: int = 12
    slack: float = 0.002
    daring: float = 1.0
    reuse: float = 2.5


STAGES: Final = {
    "solo": (
        Stage(15_000, 0.012, 0.012, batch=1024, window=40_000, averaging=10),
        Stage(45_000, 0.01, 0.006, window=150_000, averaging=40),
        Stage(400_000, 0.006, 0.003),
    ),
    "team": (
        Stage(15_000, 0.012, 0.012, batch=1024, window=40_000, averaging=10),
        Stage(45_000, 0.01, 0.006, window=150_000, averaging=40),
        Stage(400_000, 0.006, 0.003),
    ),
}

_RULE_SHARES = {"standard": 0.7, "expert": 0.15, "expert-short": 0.15}
_SEAT_SHARES = {2: 0.27, 3: 0.33, 4: 0.2, 5: 0.2}

TABLES: Final = {
    "solo": {Rules(1, name): share for name, share in _RULE_SHARES.items()},
    "team": {
        Rules(players, name, requests): _RULE_SHARES[name] * _SEAT_SHARES[players] / 2
        for players, name, requests in product(_SEAT_SHARES, _RULE_SHARES, (False, True))
    },
}
"""The share of self-play that each kind of table gets."""
