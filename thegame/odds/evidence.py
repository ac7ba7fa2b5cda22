"""What a partner's behaviour says about their hand, by Bayes' rule. Each function states the rule it assumes."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from thegame.engine.rules import CARDS
from thegame.odds import at_least_one
from thegame.odds.jumps import opening_jump

__all__ = ["Lead", "asking"]


class Asking(NamedTuple):
    """The chances of the three things that can happen. They add up to 1."""

    with_trick: Fraction
    without_trick: Fraction
    silent: Fraction

    @property
    def asks(self) -> Fraction:
        return 1 - self.silent

    @property
    def trick_given_request(self) -> Fraction:
        return self.with_trick / self.asks


def asking(unseen: int, hand: int, couples: Sequence[tuple[int, int]]) -> Asking:
    """For a partner who asks exactly when holding the backward card, or both cards of one of the `couples`."""
    with_trick = at_least_one(unseen, 1, hand)
    # By inclusion and exclusion over the couples, among the hands without the backward card.
    sizes = (
        (count, len({card for couple in chosen for card in couple}))
        for count in range(len(couples) + 1)
        for chosen in combinations(couples, count)
    )
    hands = sum((-1) ** count * comb(unseen - 1 - size, hand - size) for count, size in sizes if size <= hand)
    silent = Fraction(hands, comb(unseen, hand))
    return Asking(with_trick, 1 - with_trick - silent, silent)


class Lead(NamedTuple):
    """A partner's first card. With even odds they lead their smallest jump (the low card on a tie) or any card."""

    card: int
    unseen: Collection[int]
    hand: int

    @classmethod
    def against(cls, mine: Collection[int], card: int) -> "Lead":
        """The lead of a two-player game, seen by the holder of `mine`."""
        return cls(card, [each for each in CARDS if each not in mine], len(mine))

    @property
    def worse(self) -> list[int]:
        """The cards that a careful partner could have kept back."""
        return [each for each in self.unseen if (opening_jump(each), each) > (opening_jump(self.card), self.card)]

    @property
    def if_careful(self) -> Fraction:
        return Fraction(comb(len(self.worse), self.hand - 1), comb(len(self.unseen), self.hand))

    @property
    def if_random(self) -> Fraction:
        return Fraction(1, len(self.unseen))

    @property
    def careful(self) -> Fraction:
        """The chance that the partner is the careful kind, given the lead."""
        return self.if_careful / (self.if_careful + self.if_random)

    def holds(self, card: int) -> Fraction:
        """The chance that the partner also holds another unseen card, given the lead."""
        if_careful = Fraction(self.hand - 1, len(self.worse)) if card in self.worse else 0
        return self.careful * if_careful + (1 - self.careful) * Fraction(self.hand - 1, len(self.unseen) - 1)
