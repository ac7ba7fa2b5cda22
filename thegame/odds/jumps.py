"""The smallest opening jump of a hand: its best first card, on a fresh rising or falling pile."""

from fractions import Fraction
from itertools import count

from thegame.engine.rules import CARDS
from thegame.odds import hypergeometric

__all__ = ["jump_at_least", "jump_exactly", "mean_jump", "mean_rising_jump", "median_jump"]


def opening_jump(card: int) -> int:
    return min(card - (CARDS.start - 1), CARDS.stop - card)


def jump_at_least(jump: int, hand: int, deck: int = len(CARDS)) -> Fraction:
    """The chance that a hand misses the `jump - 1` outermost cards at both ends of the deck."""
    return hypergeometric(deck, min(deck, 2 * (jump - 1)), hand, 0)


def jump_exactly(jump: int, hand: int, deck: int = len(CARDS)) -> Fraction:
    return jump_at_least(jump, hand, deck) - jump_at_least(jump + 1, hand, deck)


def mean_jump(hand: int, deck: int = len(CARDS)) -> Fraction:
    return sum((jump_at_least(jump, hand, deck) for jump in range(1, deck)), Fraction(0))


def median_jump(hand: int, deck: int = len(CARDS)) -> int:
    """The least jump that half of all hands match or beat."""
    return next(jump for jump in count(1) if jump_at_least(jump + 1, hand, deck) <= Fraction(1, 2))


def mean_rising_jump(hand: int, deck: int = len(CARDS)) -> Fraction:
    """The mean if only the rising piles counted: the hand cuts the deck into gaps that are equal on average."""
    return Fraction(deck + 1, hand + 1)
