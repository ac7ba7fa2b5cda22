"""The least room that it takes to place one, two, … all cards of a hand."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import PILES, TRICK, Pile, Tops

_Runs: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]
"""Sets of held cards, one bit a card, and the least that each costs to place."""


def least_costs(hand: Sequence[int], tops: Tops, cost: Callable[[Pile, int], float]) -> list[float]:
    """For each number of cards from 0 to all, the least `cost` of the piles' new tops; infinite if there is no way."""
    cards, costs = reduce(_joined, (_runs(hand, pile, tops[pile], cost) for pile in PILES))
    placed = np.bitwise_count(cards)
    return [float(costs[placed >= count].min(initial=np.inf)) for count in range(len(hand) + 1)]


def _runs(hand: Sequence[int], pile: Pile, top: int, cost: Callable[[Pile, int], float]) -> _Runs:
    """What one pile can take. A run skips a held card only if that card is half of a pair."""
    step = 1 if pile.rises else -1
    ordered = [(1 << place, card, card - TRICK in hand or card + TRICK in hand) for place, card in enumerate(hand)]
    reached = {(0, top)}
    waiting = list(reached)
    while waiting:
        used, now = waiting.pop()
        nearest = True
        for bit, card, paired in ordered[::step]:
            if used & bit:
                continue
            jump = (card - now) * step
            if (jump == -TRICK or (jump > 0 and (nearest or paired))) and (used | bit, card) not in reached:
                reached.add((used | bit, card))
                waiting.append((used | bit, card))
            nearest = nearest and (jump <= 0 or paired)
    return np.array([used for used, _ in reached]), np.array([cost(pile, end) for _, end in reached], float)


def _joined(first: _Runs, second: _Runs) -> _Runs:
    (cards, costs), (other_cards, other_costs) = first, second
    apart = cards[:, None] & other_cards == 0
    # Runs that share a card may both pass it, but only one of them can make a trick with it.
    total = np.where(apart, costs[:, None] + other_costs, costs.clip(0)[:, None] + other_costs.clip(0))
    least = np.full(256, np.inf)
    np.minimum.at(least, (cards[:, None] | other_cards).ravel(), total.ravel())
    possible = np.flatnonzero(least < np.inf)
    return possible, least[possible]
