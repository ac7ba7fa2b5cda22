"""What the search answers. No compiled code is loaded here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import RULE_SETS, Rules, Turn

CARD_WORTH: Final = 0.01
"""The objective is the chance to win less this much per card left: one card counts as one point."""
CARD_AS_CHANCE: Final = 0.02
"""About the chance to win that a hard game loses with each card more that is expected to be left."""
_HALF_BY_CARDS: Final = 10

Number = TypeVar("Number", float, NDArray[np.float64])

Progress: TypeAlias = Callable[[float], None]
"""Called with the share of work done, from 0 to 1. It cancels the work by raising `Cancelled`."""


def is_rough(rules: Rules) -> bool:
    """Whether the networks never played by these rules, so that their numbers are a rough guide only."""
    trained = (Rules(rules.players, name) for name in RULE_SETS)
    return all((rules.hand_size, rules.minimum(1)) != (each.hand_size, each.minimum(1)) for each in trained)


def by_cards(players: int, minimum: int, deck_size: int) -> float:
    """The share of a gap in the chance to win that is read from the cards left.

    Teams that owe three cards then leave fewer. Under the standard rules it would cost wins.
    """
    return deck_size / (deck_size + _HALF_BY_CARDS) if players > 1 and minimum > 2 else 0.0


def score(win: Number, left: Number, by_cards: float) -> Number:
    """What turns are ranked by. Only the gaps between turns of one position mean anything."""
    return (1 - by_cards) * win - (CARD_WORTH + by_cards * CARD_AS_CHANCE) * left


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
    by_cards: float = 0.0

    @property
    def score(self) -> float:
        return score(self.win_chance, self.cards_left, self.by_cards)

    @property
    def numbers(self) -> tuple[float, float, float]:
        """In the order of the network's outputs."""
        return self.win_chance, self.cards_left, self.near_win_chance

    def moved(self, win: float, cards: float, near_win: float) -> "Estimate":
        """With these added to its `numbers`, which may then be out of range."""
        chance, near = self.win_chance + win, self.near_win_chance + near_win
        return replace(self, win_chance=chance, cards_left=self.cards_left + cards, near_win_chance=near)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The leading turns, best first, and one estimate for each turn that the caller asked about."""

    options: tuple[Estimate, ...]
    tried: tuple[Estimate, ...]
    method: Method
    rollouts: int = 0
