"""What the search answers. No compiled code is loaded here."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, TypeAlias

from thegame.engine.rules import RULE_SETS, Rules, Turn

CARD_WORTH: Final = 0.01
"""The objective is the chance to win less this much per card left: one card counts as one point."""

Progress: TypeAlias = Callable[[float], None]
"""Called with the share of work done, from 0 to 1. It cancels the work by raising `Cancelled`."""


def is_rough(rules: Rules) -> bool:
    """Whether the networks never played by these rules, so that their numbers are a rough guide only."""
    trained = (Rules(rules.players, name) for name in RULE_SETS)
    return all((rules.hand_size, rules.minimum(1)) != (each.hand_size, each.minimum(1)) for each in trained)


class Cancelled(Exception):
    """The caller no longer wants the answer."""


class Method(StrEnum):
    """Where an evaluation's numbers come from."""

    NETWORK = "network"
    ROLLOUTS = "rollouts"
    EXACT = "exact"


@dataclass(frozen=True, slots=True)
class Estimate:
    """The prospects after a turn, if the expert plays on in every seat.

    `margin` (cards) and `win_margin` are 95% margins of the difference from the best turn; zero when exact.
    """

    turn: Turn
    cards_left: float
    win_chance: float
    near_win_chance: float
    margin: float = 0.0
    win_margin: float = 0.0

    @property
    def score(self) -> float:
        return self.win_chance - CARD_WORTH * self.cards_left


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The leading turns, best first, and one estimate for each turn that the caller asked about."""

    options: tuple[Estimate, ...]
    tried: tuple[Estimate, ...]
    method: Method
    rollouts: int = 0
