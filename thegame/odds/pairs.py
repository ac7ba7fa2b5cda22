"""Pairs in a hand: two cards exactly 10 apart, which make a backward trick."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from thegame.engine.rules import CARDS, TRICK

__all__ = ["expected_pairs", "hands_without_pair", "pair_chance", "pairs_in_deck", "pairs_of"]


def chains(cards: range = CARDS, gap: int = TRICK) -> list[int]:
    """The lengths of the chains 2, 12, 22 …; 3, 13, 23 …: only neighbours in a chain form a pair."""
    return sorted(Counter(card % gap for card in cards).values(), reverse=True)


def pairs_in_deck(cards: range = CARDS, gap: int = TRICK) -> int:
    return sum(length - 1 for length in chains(cards, gap))


def hands_without_pair(hand: int, cards: range = CARDS, gap: int = TRICK) -> int:
    """A chain of n cards gives j of them, no two neighbours, in C(n - j + 1, j) ways; the chains combine freely."""
    ways = [1] + [0] * hand
    for length in chains(cards, gap):
        ways = [
            sum(comb(length - j + 1, j) * ways[size - j] for j in range(min(size, length) + 1))
            for size in range(hand + 1)
        ]
    return ways[hand]


def pair_chance(hand: int, cards: range = CARDS, gap: int = TRICK) -> Fraction:
    """The chance that a hand holds at least one pair."""
    return 1 - Fraction(hands_without_pair(hand, cards, gap), comb(len(cards), hand))


def expected_pairs(hand: int, cards: range = CARDS, gap: int = TRICK) -> Fraction:
    """The mean number of pairs in a hand."""
    return comb(hand, 2) * Fraction(pairs_in_deck(cards, gap), comb(len(cards), 2))


def pairs_of(hand: Sequence[int]) -> list[tuple[int, int]]:
    return [(card, card + TRICK) for card in sorted(hand) if card + TRICK in hand]
