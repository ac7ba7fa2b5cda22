"""A set of cards as an integer, with bit n for card n."""

from collections.abc import Iterable
from typing import Final

from thegame.engine.rules import CARDS, PILES, TRICK, Pile

ALL: Final = sum(1 << card for card in CARDS)

_TOPS: Final = range(CARDS.stop + 1)
AHEAD: Final = tuple(tuple(ALL & (-2 << top if pile.rises else (1 << top) - 1) for top in _TOPS) for pile in PILES)
"""By pile and top card: the cards that go forwards on it."""
BEHIND: Final = tuple(
    tuple(ALL & (1 << top >> TRICK if pile.rises else 1 << top + TRICK) for top in _TOPS) for pile in PILES
)
"""The same for its backward card."""


def as_set(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def in_order(cards: int, pile: Pile) -> list[int]:
    """The members of a set, as a pile would take them."""
    listed = []
    while cards:
        listed.append(cards.bit_length() - 1)
        cards ^= 1 << listed[-1]
    return listed[::-1] if pile < 2 else listed
