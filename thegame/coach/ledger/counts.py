"""What the ledger counts on the table after a turn. Distances are in unseen cards passed, not in numbers."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from math import exp, inf, prod, sqrt
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.coach.danger import notable_risk, risk_of_fire
from thegame.coach.ledger.placing import least_costs
from thegame.engine.rules import PILES, TRICK, Pile, Strength, Turn
from thegame.engine.view import View
from thegame.odds.stranded import stranded


class Line(StrEnum):
    """The ledger's lines, by their names in JSON."""

    ROOM = "room"
    STRANDED = "stranded"
    PLAYED = "played"
    HAND = "hand"
    TRICKS = "tricks"
    HOPES = "hopes"
    REQUESTS = "requests"
    RISK = "risk"


_WORTH: Final = (5.0, 3.0, 2.0, 1.4, 1.0)
"""What a place on a pile means to a card that has 0 to 4 of them."""
_STEPS: Final = tuple((pile, 1 if pile.rises else -1) for pile in PILES)
_NUMBERS: Final = range(101)


class _Table:
    """The table after a turn, with the distances that several counts share."""

    def __init__(self, start: View, turn: Turn) -> None:
        self.start, self.turn, self.end = start, turn, start.after(turn)
        self.tops, self.hand, self.unseen = self.end.tops, self.end.hand, frozenset(start.unseen)
        self.live = self.unseen.union(self.hand)
        a, b, c, d = self.tops
        self.piles = [(card > a) + (card > b) + (card < c) + (card < d) for card in _NUMBERS]
        self.backward = {pile: self.tops[pile] - TRICK * step for pile, step in _STEPS}
        self.unplaced = [card for card in self.live if not self.piles[card] and card not in self.backward.values()]
        self._upto = list(accumulate(card in self.unseen for card in _NUMBERS))
        self._worth_upto = list(accumulate(_WORTH[self.piles[card]] * (card in self.unseen) for card in _NUMBERS))
        self.room = [self.way(pile, 100 if pile.rises else 1) for pile in PILES]
        self.distances = [self._distance(card) for card in self.hand]

    def way(self, pile: Pile, card: int) -> float:
        """The unseen cards that a pile passes on its way forward to a card; infinite if the card lies behind."""
        top = self.tops[pile]
        low, high = (top, card) if pile < 2 else (card, top)
        return self._upto[high - 1] - self._upto[low] if low < high else inf

    def _distance(self, card: int) -> float:
        return 0 if card in self.backward.values() else min(self.way(pile, card) for pile in PILES)

    def cost(self, pile: Pile, top: int) -> float:
        """The worth of the places lost, less those won back, if a pile's top moves there."""
        low, high = sorted((self.tops[pile], top))
        if low == high:
            return 0
        if pile.jump(self.tops[pile], top) < 0:
            return -1.4 * (self._upto[high - 1] - self._upto[low])
        return self._worth_upto[high - 1] - self._worth_upto[low]

    def with_piles(self, most: int) -> int:
        return sum(self.piles[card] <= most for card in self.unseen)

    @cached_property
    def rescues(self) -> list[float]:
        """For each card, the tricks that could bring a pile back to it. A half in hand, or on top, counts double."""
        found = [0.0] * len(_NUMBERS)
        weight = dict.fromkeys(self.unseen, 1) | dict.fromkeys(self.hand, 2)
        for pile, step in _STEPS:
            top, tricks = self.tops[pile], 0.0
            for card in range(top - TRICK * step, top, step):
                tricks += weight.get(card, 0) * (
                    2.5 if card + TRICK * step == top else weight.get(card + TRICK * step, 0)
                )
                if card in weight:
                    found[card] += tricks
        return found

    def unrescued(self, piles: int, doubt: float) -> float:
        """The live cards with so many piles, each counting less for every trick that could give it another."""
        return sum(doubt ** self.rescues[card] for card in self.live if self.piles[card] == piles)

    def unpaired(self, piles: int) -> int:
        """The live cards with so many piles and nothing 10 from them, on top or still to come."""
        lone = (card for card in self.live if card + TRICK not in self.live and card - TRICK not in self.live)
        return sum(self.piles[card] == piles and card not in self.backward.values() for card in lone)

    @cached_property
    def stranded(self) -> int:
        return len(stranded(self.end)) if self.unplaced else 0

    @cached_property
    def _placing(self) -> list[float]:
        return least_costs(self.hand, self.tops, self.cost)

    def ease(self, cards: int) -> float:
        """From 0 if that many held cards cannot be placed, through 1 if they are free, to 2."""
        cost = self._placing[cards] if cards <= len(self.hand) else inf
        return 0 if cost == inf else 1 - cost / (abs(cost) + 10)

    def exposed(self, card: int) -> float:
        """Near 1 if every pile that takes a card is about to pass it."""
        ways = ((self.way(pile, card), self.room[pile]) for pile in PILES)
        return prod(1 - (way + 1) / (room + 2) for way, room in ways if way < inf) if self.piles[card] else 0

    @property
    def pairs(self) -> int:
        """The pairs 10 apart in the hand that some pile can take."""
        lows = (card for card in self.hand if card + TRICK in self.hand)
        return sum(any(self.way(pile, low + TRICK * pile.rises) < inf for pile in PILES) for low in lows)

    def rewound_by(self, cards: Iterable[int]) -> list[Pile]:
        return [pile for pile, card in self.backward.items() if card in cards]

    def regained(self, piles: Iterable[Pile]) -> float:
        """The worth of the places that backward tricks on these piles would win back."""
        spans = (sorted((self.tops[pile], self.backward[pile])) for pile in piles)
        return sum(
            _WORTH[self.piles[card]] for low, high in spans for card in range(low + 1, high) if card in self.live
        )

    def overruled(self, strength: Strength, *, next_only: bool = False) -> int:
        """The piles that the turn moved although that was asked of them."""
        asked = (each for each in self.start.requests if each.strength == strength)
        piles = {each.pile for each in asked if not next_only or each.seat == self.start.next_mover}
        return sum(self.tops[pile] != self.start.tops[pile] for pile in piles)

    @cached_property
    def lost(self) -> bool:
        return bool(self.turn) and self.end.cards_left > 0 and (bool(self.end.due) or self.end.outcome is not None)

    @cached_property
    def lit(self) -> list[Pile]:
        return [pile for pile in self.end.burning if pile not in self.end.due and self.end.cards_left]


def _near(distances: Iterable[float], scale: float) -> float:
    """How many there are, each counting less the further away it is."""
    return sum(exp(-distance / scale) for distance in distances)


def _bottlenecks(table: _Table) -> float:
    """Cards that share their only pile must come in order, so each is worse off the more of them there are."""
    last = Counter(
        pile for card in table.live if table.piles[card] == 1 for pile in PILES if table.way(pile, card) < inf
    )
    return sum(cards**2 for cards in last.values()) / (len(table.unseen) + 4)


def _next_to_go(table: _Table) -> float:
    return _near((min(table.way(pile, card) for pile in PILES) for card in table.unseen if table.piles[card] == 1), 4)


def _first_passes(table: _Table) -> int:
    """Of the next two unseen cards of each pile that nobody asked about, those passed."""
    start, asked = table.start, {request.pile for request in table.start.requests}
    spans = (range(start.tops[pile], table.tops[pile], step) for pile, step in _STEPS if pile not in asked)
    return sum(min(len(table.unseen.intersection(span)), 2) for span in spans)


def _one_way(table: _Table) -> int:
    rising, falling = min(table.tops[:2]), max(table.tops[2:])
    return sum(card < rising or card > falling for card in table.unseen)


def _held_halves(table: _Table) -> int:
    fitting = (card for card, distance in zip(table.hand, table.distances, strict=True) if distance < inf)
    return sum(card + apart in table.unseen for card in fitting for apart in (TRICK, -TRICK))


def _held_second_halves(table: _Table) -> float:
    firsts = ((pile, card + TRICK * step) for card in table.hand for pile, step in _STEPS)
    return _near((table.way(pile, first) for pile, first in firsts if first in table.unseen), 12)


def _nearest_held(table: _Table, piles: Iterable[Pile]) -> list[float]:
    return [min((table.way(pile, card) for card in table.hand), default=inf) for pile in piles]


# Faults count below zero. The divisors keep all counts of like size, which the fit's restraint relies on.
COUNTS: Final[dict[tuple[Line, str], Callable[[_Table], float]]] = {
    (Line.ROOM, "unseen cards with at most three piles"): lambda t: -t.with_piles(3) / 5,
    (Line.ROOM, "unseen cards with at most two piles"): lambda t: -t.with_piles(2) / 5,
    (Line.ROOM, "unseen cards with at most one pile"): lambda t: -t.with_piles(1) / 5,
    (Line.ROOM, "unseen cards with piles of one direction only"): lambda t: -_one_way(t) / 5,
    (Line.ROOM, "cards with two piles and no trick in sight"): lambda t: -t.unrescued(2, 0.85) / 9,
    (Line.ROOM, "cards with one pile and no trick in sight"): lambda t: -t.unrescued(1, 0.6) / 4,
    (Line.ROOM, "cards with one pile and no card 10 away"): lambda t: -t.unpaired(1) / 2,
    (Line.ROOM, "cards that share their only pile"): lambda t: -_bottlenecks(t),
    (Line.ROOM, "unseen cards close to their only pile"): lambda t: -_next_to_go(t),
    (Line.ROOM, "unseen cards about to be passed"): lambda t: -sum(t.exposed(card) for card in t.unseen) / 3,
    (Line.ROOM, "next cards passed where nobody asked"): lambda t: -_first_passes(t) / 2,
    (Line.ROOM, "each pile's room, the last places counting most"): lambda t: sum(map(sqrt, t.room)),
    (Line.ROOM, "piles under way"): lambda t: -_near((len(t.unseen) - room for room in t.room), 10),
    (Line.STRANDED, "held cards with no pile"): lambda t: -len(set(t.hand).intersection(t.unplaced)),
    (Line.STRANDED, "cards with no pile and no trick in sight"): lambda t: -t.unrescued(0, 0.6),
    (Line.STRANDED, "cards with no pile and no card 10 away"): lambda t: -t.unpaired(0),
    (Line.STRANDED, "cards stranded for good"): lambda t: -t.stranded,
    (Line.PLAYED, "cards played"): lambda t: len(t.turn),
    (Line.PLAYED, "an empty hand"): lambda t: not t.hand,
    (Line.HAND, "held cards within reach of a pile"): lambda t: _near(t.distances, 16),
    (Line.HAND, "held cards close to a pile"): lambda t: _near(t.distances, 5),
    (Line.HAND, "held cards that are free to play"): lambda t: t.distances.count(0),
    (Line.HAND, "held cards about to be passed"): lambda t: -sum(t.exposed(card) for card in t.hand),
    (Line.HAND, "the ease of the next two"): lambda t: t.ease(2),
    (Line.HAND, "the ease of the next three"): lambda t: t.ease(3),
    (Line.TRICKS, "backward cards in hand"): lambda t: len(set(t.hand).intersection(t.backward.values())),
    (Line.TRICKS, "pairs 10 apart in hand"): lambda t: t.pairs,
    (Line.HOPES, "tops whose backward card is unseen"): lambda t: len(t.rewound_by(t.unseen)),
    (Line.HOPES, "the room that those would win back"): lambda t: t.regained(t.rewound_by(t.unseen)) / 10,
    (Line.HOPES, "held cards 10 from an unseen one"): _held_halves,
    (Line.HOPES, "such unseen cards near a pile"): _held_second_halves,
    (Line.REQUESTS, "keep off, overruled"): lambda t: -t.overruled(Strength.KEEP_OFF),
    (Line.REQUESTS, "keep off by the next player"): lambda t: -t.overruled(Strength.KEEP_OFF, next_only=True),
    (Line.REQUESTS, "careful, played on"): lambda t: -t.overruled(Strength.CAREFUL),
    (Line.RISK, "the game lost"): lambda t: -5 * t.lost,
    (Line.RISK, "the chance that the next turn is stuck"): lambda t: -3 * float(notable_risk(t.end) or 0),
    (Line.RISK, "fires left to the next turn"): lambda t: -len(t.lit),
    (Line.RISK, "such fires with no held card close"): lambda t: _near(_nearest_held(t, t.lit), 5) - len(t.lit),
    (Line.RISK, "the chance of no card to cover one"): lambda t: -5 * float(sum(risk_of_fire(t.end, p) for p in t.lit)),
}


@lru_cache(maxsize=64)
def counts(view: View, turn: Turn) -> NDArray[np.float64]:
    """The values of `COUNTS` after a turn."""
    table = _Table(view, turn)
    return np.array([count(table) for count in COUNTS.values()], float)
