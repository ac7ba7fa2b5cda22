"""Where the unseen cards are, if every way to have dealt them is equally likely."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from thegame.engine.view import View
from thegame.odds.draws import at_least_one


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
