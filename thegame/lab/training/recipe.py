"""How each shipped network is trained."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from thegame.engine.rules import Rules


@dataclass(frozen=True)
class Stage:
    """A stretch of self-play over which the learning rate moves evenly from `rate` to `last_rate`.

    After each `round` of games their samples are learned from in `passes` shuffled passes, and dropped. The weights
    that play are averaged over `averaging` steps. `carry` is TD's λ, `budget` and `slack` set the search, and `daring`
    scales the share of stray turns and poor openings.
    """

    games: int
    rate: float
    last_rate: float
    round: int = 500
    passes: int = 1
    averaging: int = 200
    carry: float = 0.6
    budget: int = 12
    slack: float = 0.002
    daring: float = 0.7


_START = (
    Stage(10_000, 0.012, 0.012, round=50, passes=3, averaging=8, carry=0.8),
    Stage(30_000, 0.01, 0.004, round=200, passes=2, averaging=50, carry=0.75),
)
STAGES: Final = {
    "solo": (*_START, Stage(760_000, 0.004, 0.0005)),
    "team": (*_START, Stage(760_000, 0.003, 0.0003, carry=0.65)),
}

_RULE_SHARES = {"standard": 0.8, "expert": 0.1, "expert-short": 0.1}
_SEAT_SHARES = {2: 0.27, 3: 0.33, 4: 0.2, 5: 0.2}

TABLES: Final = {
    "solo": {Rules(1, name): share for name, share in _RULE_SHARES.items()},
    "team": {
        Rules(players, name, requests): _RULE_SHARES[name] * _SEAT_SHARES[players] / 2
        for players, name, requests in product(_SEAT_SHARES, _RULE_SHARES, (False, True))
    },
}
"""The share of self-play that each kind of table gets."""
