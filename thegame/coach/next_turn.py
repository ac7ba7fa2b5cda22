"""The cheapest turn of a hand, and the chances of the next one. A turn's price is the cards that it skips, less those
that its tricks win back.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, inf
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import PILES, TRICK, Pile, Play, Tops, Turn
from thegame.engine.view import View

BANDS: Final = (-1, 0, 2, 5, 10, inf)
"""The highest price of each band. Below zero, the turn wins room back."""
SAMPLES: Final = 200
_COUNTABLE: Final = 2
"""While at most this many cards are owed, a hand's price is that of its cheapest pair, and hands can be counted."""
_NUMBERS: Final = 101
_DIGIT: Final = 96  # bits for one coefficient of a polynomial that is kept in an integer


class Priced(NamedTuple):
    turn: Turn
    price: int


@dataclass(frozen=True)
class NextTurn:
    """The chances over all hands that `seat` may move with: one for each of `BANDS`, and one of being `stuck`.

    With fire on the table, a hand that cannot cover it is stuck too. Unless `exact`, they come from `SAMPLES` hands.
    """

    seat: int
    chances: tuple[Fraction, ...]
    stuck: Fraction
    exact: bool


def next_turn(view: View, turn: Turn = ()) -> NextTurn | None:
    """What follows if the mover plays `turn` and stops. None if that ends the game.

    Every hand of unseen cards counts alike, whatever has been requested.
    """
    end = view.after(turn)
    if end.outcome or end.due:
        return None
    # The hand that moves next has some `known` cards, and some unseen ones.
    known, unknown = (end.hand, end.to_draw) if end.next_mover == end.seat else ((), end.hand_sizes[end.next_mover - 1])
    table = _Table(end, end.rules.minimum(end.deck_size - end.to_draw), end.burning)
    hands = comb(len(end.unseen), unknown)
    if table.cards <= _COUNTABLE:
        dearer = [hands, *_hands_dearer(table, known, end.unseen, unknown)]
        counts, exact = [dearer[band] - dearer[band + 1] for band in range(len(BANDS))], True
    else:
        random, exact = Random(repr((end.tops, end.hand, end.unseen))), hands <= SAMPLES
        dealt = (
            combinations(end.unseen, unknown) if exact else (random.sample(end.unseen, unknown) for _ in range(SAMPLES))
        )
        found = Counter(_band(table.cheapest((*known, *cards), thorough=exact)) for cards in dealt)
        counts, hands = [found[band] for band in range(len(BANDS))], found.total()
    chances = tuple(Fraction(count, hands) for count in counts)
    return NextTurn(end.next_mover, chances, 1 - sum(chances, Fraction(0)), exact)


def cheapest_turn(view: View, piles: Sequence[Pile] = PILES) -> Turn | None:
    """The owed cards that use the least room on these piles, and cover the fire that is due. None if there are none."""
    found = _Table(view, view.owed, view.due, piles).cheapest(view.hand)
    return found and found.turn


def cheapest_next_turn(end: View) -> Turn | None:
    """The same for the mover's next turn, with the kept cards alone and the piles as they stand."""
    due = end.burning if end.next_mover == end.seat else ()
    found = _Table(end, end.rules.minimum(end.deck_size - end.to_draw), due).cheapest(end.hand)
    return found and found.turn


def _band(cheapest: Priced | None) -> int | None:
    return None if cheapest is None else next(band for band, most in enumerate(BANDS) if cheapest.price <= most)


class _Table:
    """The piles as a turn finds them. It plays the owed `cards`, and they cover every fire that is `due`."""

    def __init__(self, end: View, owed: int, due: Sequence[Pile], piles: Sequence[Pile] = PILES) -> None:
        self.tops, self.due, self.piles = end.tops, due, piles
        self.cards = max(owed, len(self.due))
        self.live = sum(1 << card for card in end.live)

    def price(self, top: int, play: Play, live: int) -> int:
        low, high = sorted((top, play.card))
        between = (live & (1 << high) - (2 << low)).bit_count()
        return between if play.pile.jump(top, play.card) > 0 else -between

    def cheapest(self, hand: Sequence[int], *, thorough: bool = True) -> Priced | None:
        """Unless `thorough`, a pile is offered only its nearest card and those that make tricks."""

        @cache
        def onward(tops: Tops, held: tuple[int, ...], live: int, cards: int) -> Priced | None:
            if not cards:
                return Priced((), 0)
            best, uncovered = None, [pile for pile in self.due if tops[pile] == self.tops[pile]]
            for pile in uncovered if len(uncovered) == cards else self.piles:
                for card in _candidates(pile, tops[pile], held, cards, thorough):
                    others = tuple(each for each in held if each != card)
                    rest = onward((*tops[:pile], card, *tops[pile + 1 :]), others, live ^ 1 << card, cards - 1)
                    if rest is not None:
                        price = self.price(tops[pile], play := Play(card, pile), live) + rest.price
                        if best is None or price < best.price:
                            best = Priced((play, *rest.turn), price)
            return best

        return onward(self.tops, tuple(sorted(hand)), self.live, self.cards)

    def pairs(self) -> NDArray[np.float64]:
        """By two cards, the least that they pass together; infinite if they cannot be played. One may suffice."""
        numbers = np.arange(_NUMBERS)
        upto = np.cumsum([self.live >> card & 1 for card in range(_NUMBERS)])
        jumps = numbers - numbers[:, None]
        between = upto[np.maximum.outer(numbers, numbers) - 1] - upto[np.minimum.outer(numbers, numbers)]
        rising = np.where(jumps > 0, between, np.where(jumps == -TRICK, -between, inf))
        onto = [rising, rising, rising.T, rising.T]  # by pile, top and card
        alone = [onto[pile][top] for pile, top in enumerate(self.tops)]
        prices = np.full(jumps.shape, inf)
        if self.cards == 1:
            np.fill_diagonal(prices, np.min([alone[pile] for pile in self.due or PILES], axis=0))
            return prices
        for other, top in zip(PILES, self.tops, strict=True):
            # A first card that lay in the second one's way is no longer there to pass, or to win back.
            in_the_way = (numbers[:, None] - top) * jumps > 0
            elsewhere = alone[other] - in_the_way * np.sign(numbers - top) * (1 if other.rises else -1)
            for pile in PILES:
                if {pile, other}.issuperset(self.due):
                    prices = np.minimum(prices, alone[pile][:, None] + (onto[pile] if pile == other else elsewhere))
        np.fill_diagonal(prices, inf)
        return np.asarray(np.minimum(prices, prices.T), np.float64)


def _candidates(pile: Pile, top: int, hand: tuple[int, ...], cards: int, thorough: bool) -> list[int]:
    """The last of `cards` is the pile's backward card or its nearest. An earlier one may lead to a trick."""
    step = 1 if pile < 2 else -1
    fitting = [card for card in hand[::step] if (card - top) * step > 0 or card == top - TRICK * step]
    nearest = cards + 1 if thorough and cards > 1 else 1
    return fitting[:nearest] + [card for card in fitting[nearest:] if cards > 1 and card - TRICK * step in hand]


def _hands_dearer(table: _Table, known: Sequence[int], unseen: Sequence[int], unknown: int) -> Iterator[int]:
    """For each band, the hands in which no pair is that cheap: the independent sets of the graph of cheap pairs."""
    prices = table.pairs()
    held, pool = sum(1 << card for card in known), sum(1 << card for card in unseen)
    for most in BANDS:
        rows = np.packbits(prices <= min(most, 2 * _NUMBERS), axis=1, bitorder="little")
        neighbours = [int.from_bytes(row.tobytes(), "little") for row in rows]
        allowed = pool & ~sum(1 << card for card in unseen if neighbours[card] & (held | 1 << card))
        if any(neighbours[card] & held for card in known):
            yield 0
        else:
            yield _independent_sets(allowed, neighbours, unknown, {}) >> _DIGIT * unknown


def _independent_sets(cards: int, neighbours: list[int], most: int, known: dict[int, int]) -> int:
    """The polynomial whose nth coefficient counts the sets of n cards that hold no two neighbours, up to `most`."""
    if not cards or not most:
        return 1
    if cards not in known:
        group, frontier, busiest, degree = 0, cards & -cards, 0, -1
        while frontier:
            card = frontier.bit_length() - 1
            group |= 1 << card
            if (count := (neighbours[card] & cards).bit_count()) > degree:
                busiest, degree = card, count
            frontier = (frontier | neighbours[card] & cards) & ~group
        without = _independent_sets(group ^ 1 << busiest, neighbours, most, known)
        with_it = _independent_sets(group & ~neighbours[busiest] ^ 1 << busiest, neighbours, most, known) << _DIGIT
        product = (without + with_it) * _independent_sets(cards ^ group, neighbours, most, known)
        known[cards] = product & (1 << _DIGIT * (most + 1)) - 1
    return known[cards]
