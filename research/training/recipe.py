"""How each shipped network is trained."""

from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any, Final

from thegame.engine.rules import RULE_SETS, Rules


@dataclass(frozen=True)
class Stage:
    """A stretch of self-play over which the learning rate moves evenly from `rate` to `last_rate`.

    After each `round` of games their samples are learned from in `passes` shuffled passes, and dropped. The weights
    that play are averaged over `averaging` steps. `carry` is TD's λ, `budget` and `slack` set the search, and `daring`
    scales the share of stray turns and poor openings, and `longer` is the share of turns that try extra cards.
    `seats` weighs tables of 1 to 5 players, `talk` is the share of teams that make requests, and `hard` the share of
    games under the two expert rule sets. `rivalry` is the share of open positions that hold a contest of rival turns.
    """

    seats: tuple[float, ...]
    games: int
    rate: float
    last_rate: float
    round: int = 500
    passes: int = 1
    averaging: int = 300
    carry: float = 0.65
    budget: int = 14
    slack: float = 0.01
    daring: float = 0.4
    longer: float = 0.0
    talk: float = 0.25
    hard: float = 0.12
    rivalry: float = 0.0
    batch: int = 1024
    fire: bool = False

    @property
    def facts(self) -> dict[str, Any]:
        """As the manifest records it."""
        return {**asdict(self), "seats": list(self.seats)}

    @property
    def tables(self) -> dict[Rules, float]:
        """The share of the games that each kind of table gets."""
        rule_sets = zip(RULE_SETS, (1 - self.hard, self.hard / 2, self.hard / 2), strict=True)
        talk = {False: 1 - self.talk, True: self.talk}
        return {
            Rules(players, name, requests, fire=self.fire): seats * rules * talk[requests] / sum(self.seats)
            for (players, seats), (name, rules), requests in product(enumerate(self.seats, 1), rule_sets, talk)
            if seats
        }


_SOLO, _PAIR, _TRIO = (1, 0, 0, 0, 0), (0, 1, 0, 0, 0), (0, 0, 1, 0, 0)
_ANY_TEAM, _THREE_UP, _FOUR_UP = (0, 0.27, 0.33, 0.2, 0.2), (0, 0, 0.42, 0.25, 0.33), (0, 0, 0, 0.6, 0.4)


def _grounding(seats: tuple[float, ...], games: int, rate: float, last_rate: float, carry: float) -> tuple[Stage, ...]:
    """Learning from nothing: broad, bold play with a narrow search."""
    broad = Stage(seats, games, rate, last_rate, 500, 1, 200, carry, 12, slack=0.002, daring=0.7, talk=0.5, hard=0.2)
    return (
        replace(broad, games=10_000, rate=0.012, last_rate=0.012, round=50, passes=3, averaging=8, carry=0.8),
        replace(broad, games=30_000, rate=0.01, last_rate=0.004, round=200, passes=2, averaging=50, carry=0.75),
        broad,
    )


def _exploring(seats: tuple[float, ...], games: int, rate: float, last_rate: float, carry: float = 0.65) -> Stage:
    return Stage(seats, games, rate, last_rate, carry=carry, daring=0.6, longer=0.15)


def _settling(seats: tuple[float, ...], carry: float = 0.65) -> Stage:
    """Nearly plain play with a wider search, which calibrates the forecasts."""
    return Stage(seats, 40_000, 0.0004, 0.00005, carry=carry, budget=24, slack=0.02, longer=0.03)


def _sharpening(seats: tuple[float, ...], games: int, carry: float = 0.65) -> Stage:
    """Contests between rival turns, which teach the small gaps that a game's luck would hide."""
    settled = replace(_settling(seats, carry), games=games, rate=0.0012, longer=0.05, talk=0.35, daring=0.5)
    return replace(settled, round=2000, passes=2, rivalry=0.8, batch=2048)


def _kindling(seats: tuple[float, ...], games: int) -> tuple[Stage, ...]:
    """From a network of the plain game to one for On Fire."""
    broad = Stage(seats, games, 0.002, 0.0003, averaging=100, carry=0.6, daring=0.5, longer=0.05, talk=0.7, hard=0.2)
    broad = replace(broad, fire=True)
    return replace(broad, games=4000, rate=0.004, last_rate=0.003, round=200, passes=2, averaging=20), broad


# Networks that begin with the same stages can begin from a copy of the same checkpoint.
_FOR_ANY_TEAM = _grounding(_ANY_TEAM, 180_000, 0.003, 0.0024, 0.65)
_FOR_THREE_UP = (
    *_FOR_ANY_TEAM,
    Stage(_THREE_UP, 120_000, 0.0026, 0.002),
    _exploring(_THREE_UP, 220_000, 0.002, 0.0009),
)
STAGES: Final[dict[str, tuple[Stage, ...]]] = {
    "solo": (
        *_grounding(_SOLO, 280_000, 0.004, 0.0027, 0.6),
        Stage(_SOLO, 80_000, 0.0025, 0.002, carry=0.6),
        _exploring(_SOLO, 240_000, 0.002, 0.0004, 0.6),
        _settling(_SOLO, 0.6),
        _sharpening(_SOLO, 230_000, 0.6),
    ),
    "pair": (
        *_FOR_ANY_TEAM,
        Stage(_PAIR, 50_000, 0.0028, 0.0023),
        _exploring(_PAIR, 200_000, 0.0023, 0.0006),
        _exploring(_PAIR, 120_000, 0.001, 0.0004),
        _settling(_PAIR),
        _sharpening(_PAIR, 140_000),
    ),
    "trio": (*_FOR_THREE_UP, _exploring(_TRIO, 170_000, 0.0013, 0.0004), _settling(_TRIO), _sharpening(_TRIO, 70_000)),
    "team": (*_FOR_THREE_UP, _settling(_FOUR_UP), _sharpening(_FOUR_UP, 60_000)),
}
STAGES["solo-fire"] = (*STAGES["solo"], *_kindling(_SOLO, 16_000))
STAGES["team-fire"] = (*STAGES["trio"], *_kindling(_ANY_TEAM, 24_000))

_HARD = Stage(
    (0, 0.25, 0.3, 0.23, 0.22), 200_000, 0.0025, 0.0004, averaging=200, slack=0.008, daring=0.35, longer=0.08, hard=1.0
)
_HARD_CONTESTS = Stage(
    _HARD.seats, 16_000, 0.001, 0.00005, 1000, 2, 150, daring=0.3, longer=0.04, hard=1.0, rivalry=0.6, batch=2048
)
STAGES["team-hard"] = (
    *STAGES["trio"],
    _HARD,
    _HARD_CONTESTS,
    replace(_HARD, games=600_000, rate=0.0022, last_rate=0.0002, averaging=300, slack=0.015, longer=0.05),
    replace(_HARD_CONTESTS, games=50_000, rate=0.0008, slack=0.015),
)
