"""Drawing without replacement, and where the unseen cards are if every way to have dealt them is equally likely."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from thegame.engine.view import View


def hypergeometric(unseen: int, wanted: int, taken: int, exactly: int) -> Fraction:
    """The chance that exactly this many of the wanted cards are taken."""
    if not (0 <= wanted <= unseen and 0 <= taken <= unseen):
        raise ValueError(f"wanted ({wanted}) and taken ({taken}) must lie between 0 and unseen ({unseen})")
    if not 0 <= exactly <= taken:
        return Fraction(0)
    return Fraction(comb(wanted, exactly) * comb(unseen - wanted, taken - exactly), comb(unseen, taken))


def at_least_one(unseen: int, wanted: int, taken: int) -> Fraction:
    """The chance that any of the wanted cards is taken."""
    return 1 - hypergeometric(unseen, wanted, taken, 0)


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """The chances that at least one of some cards is in each place: fractions if exact, floats if estimated."""

    deck: Fraction | float
    partners: Fraction | float
    seats: Mapping[int, Fraction | float]
    drawn: Fraction | float


def whereabouts(view: View, cards: Collection[int], draws: int) -> Whereabouts:
    """The exact chances for those of `cards` that are unseen. `drawn` is for this seat's next `draws` cards."""
    unseen, wanted = len(view.unseen), len(set(cards).intersection(view.unseen))
    return Whereabouts(
        deck=at_least_one(unseen, wanted, view.deck_size),
        partners=at_least_one(unseen, wanted, unseen - view.deck_size),
        seats={seat: at_least_one(unseen, wanted, view.hand_sizes[seat - 1]) for seat in view.partners},
        drawn=at_least_one(unseen, wanted, min(draws, view.deck_size)),
    )
