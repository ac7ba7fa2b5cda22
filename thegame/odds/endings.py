"""Solo endings small enough to list every draw. The player wins as often as possible, then leaves the fewest cards."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import factorial
from typing import Final, NamedTuple

from thegame.engine.rules import PILES, Rules, Tops, Turn
from thegame.engine.view import View

__all__ = ["left_after", "win_chance"]

MOST_IN_DECK: Final = 6


class _Table(NamedTuple):
    """Only what the future depends on: of two piles that run the same way, it does not matter which is which."""

    rules: Rules
    tops: Tops
    hand: frozenset[int]
    deck: frozenset[int]

    def drawn(self, cards: Sequence[int]) -> "_Table":
        return self._replace(hand=self.hand.union(cards), deck=self.deck.difference(cards))

    @property
    def to_draw(self) -> int:
        return min(self.rules.hand_size - len(self.hand), len(self.deck))


def left_after(view: View, turn: Turn, order: Sequence[int]) -> int:
    """The cards left at the end, if the deck lies in this order. The player learns it only by drawing."""
    table, deck = _table_after(view, turn), list(order)
    while True:
        table, deck = table.drawn(deck[: table.to_draw]), deck[table.to_draw :]
        (_, left), after = _best(table, table.rules.minimum(len(deck)))
        if after is None:
            return left // factorial(len(deck))
        table = after


def win_chance(view: View, turn: Turn, draw: Sequence[int] = ()) -> Fraction:
    """The chance to win after a turn; with `draw`, once that turn has drawn these cards."""
    table = _table_after(view, turn).drawn(draw)
    return 1 - Fraction(_before_drawing(table)[0], factorial(len(table.deck)))


def _table_after(view: View, turn: Turn) -> _Table:
    if view.rules.players > 1 or view.rules.fire or view.deck_size > MOST_IN_DECK:
        raise ValueError(f"Only a solo game without fire, and at most {MOST_IN_DECK} cards in the deck, can be listed")
    after = view.after(turn)
    return _Table(view.rules, _sorted(after.tops), frozenset(after.hand), frozenset(after.unseen))


# A value is the games lost and the cards left, each summed over all orders of the deck. Less is better.


@lru_cache(maxsize=50_000)
def _before_drawing(table: _Table) -> tuple[int, int]:
    values = [
        _best(table.drawn(cards), table.rules.minimum(len(table.deck) - len(cards)))[0]
        for cards in combinations(table.deck, table.to_draw)
    ]
    orders = factorial(table.to_draw)
    return orders * sum(lost for lost, _ in values), orders * sum(left for _, left in values)


@lru_cache(maxsize=200_000)
def _best(table: _Table, owed: int) -> tuple[tuple[int, int], _Table | None]:
    """The best value, and the table at the end of that turn; None if the game ends in it."""
    options = [_best(after, max(owed - 1, 0)) for after in _plays(table)]
    if not owed and table.deck:
        options.append((_before_drawing(table), table))
    left, orders = len(table.hand) + len(table.deck), factorial(len(table.deck))
    return min(options, key=lambda option: option[0], default=((orders * bool(left), orders * left), None))


def _plays(table: _Table) -> Iterator[_Table]:
    for card in sorted(table.hand):
        for pile, top in zip(PILES, table.tops, strict=True):
            if pile.accepts(top, card):
                tops = (*table.tops[:pile], card, *table.tops[pile + 1 :])
                yield table._replace(tops=_sorted(tops), hand=table.hand - {card})


def _sorted(tops: Tops) -> Tops:
    return (*sorted(tops[:2]), *sorted(tops[2:]))
