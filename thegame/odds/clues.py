"""Where the unseen cards are, if partners make their requests by the rule in `engine.asking`.

A few requests can rule out all but one deal in a million, so shuffling until they fit would not do. Each sampled deal
first gives every asker a reason to ask, then deals the rest, and is weighted to undo that help (importance sampling).
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.asking import CLOSE
from thegame.engine.rules import CARDS, PILES, TRICK, Pile, Strength
from thegame.engine.view import View
from thegame.odds import at_least_one
from thegame.odds.key_cards import close_cards

SAMPLES: Final = 6000
DECK: Final = 0
_UNDEALT: Final = -1

Reason: TypeAlias = tuple[int, ...]
"""Cards that, held together, make a seat ask."""
Chances: TypeAlias = NDArray[np.float64]
"""Each card's chance to be in each place: a row for `DECK` and one for each seat."""


@dataclass(frozen=True, slots=True)
class Clue:
    """A seat holds none of the `ruled_out` reasons and, unless it is silent, at least one of the `possible`."""

    seat: int
    pile: Pile
    possible: tuple[Reason, ...] | None
    ruled_out: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """The estimated chances that at least one of some cards is in each place."""

    deck: float
    partners: float
    seats: dict[int, float]
    drawn: float


@dataclass(frozen=True, eq=False)
class LikelyDeals:
    """`places[card, deal]` is a seat or `DECK`. The deals' `weights` add up to 1."""

    view: View
    places: NDArray[np.int8]
    weights: NDArray[np.float64]

    def whereabouts(self, cards: Collection[int], draws: int) -> Whereabouts:
        """For those of `cards` that are unseen. `drawn` is for this seat's next `draws` cards."""
        view = self.view
        places = self.places[sorted(set(cards).intersection(view.unseen))]
        in_deck = (places == DECK).sum(axis=0)
        taken = min(draws, view.deck_size)
        drawn = np.array([float(at_least_one(view.deck_size, wanted, taken)) for wanted in range(in_deck.max() + 1)])
        return Whereabouts(
            deck=self._mean(in_deck > 0),
            partners=self._mean(in_deck < len(places)),
            seats={seat: self._mean((places == seat).any(axis=0)) for seat in view.partners},
            drawn=self._mean(drawn[in_deck]),
        )

    def chances(self) -> Chances:
        places = range(self.view.rules.players + 1)
        return np.minimum(1, [(self.places == place) @ self.weights for place in places])

    def _mean(self, values: NDArray[np.bool_] | NDArray[np.float64]) -> float:
        # What is certain must come out as 1, whatever the rounding of the weights.
        return 1.0 if values.min() == 1 else min(1.0, float((self.weights * values).sum()))


def clues(view: View, silence: bool) -> tuple[Clue, ...]:
    """What the partners' standing requests say; with `silence`, also what the lack of one says."""
    asked = {(request.seat, request.pile): request.strength for request in view.requests}
    # The mover cannot ask, so that silence means nothing.
    waiting = [seat for seat in view.partners if seat != view.mover and view.hand_sizes[seat - 1]]
    found = []
    for pile in PILES:
        strong, mild = _reasons(view, pile)
        for seat in waiting:
            if asked.get((seat, pile)) == Strength.KEEP_OFF:
                found.append(Clue(seat, pile, strong, ()))
            elif asked.get((seat, pile)) == Strength.CAREFUL:
                found.append(Clue(seat, pile, mild, strong))
            elif silence and view.rules.requests:
                found.append(Clue(seat, pile, None, strong + mild))
    return tuple(found)


def flat_chances(view: View) -> Chances:
    chances = np.zeros((view.rules.players + 1, CARDS.stop))
    chances[:, list(view.unseen)] = _sizes(view)[:, None] / max(1, len(view.unseen))
    return chances


def deals_that_fit(view: View, known: Sequence[Clue], prior: Chances, count: int, seed: int) -> LikelyDeals | None:
    """Those of `count` deals by the `prior` chances that fit the clues; None if none does."""
    if any(clue.possible == () for clue in known):
        return None
    deals = _Dealing(view, prior, count, seed)
    for clue in known:
        if clue.possible:
            deals.give_one(clue.seat, clue.possible)
    barred = {card: [clue.seat for clue in known if (card,) in clue.ruled_out] for card in view.unseen}
    for card in sorted(view.unseen, key=lambda card: -len(barred[card])):
        deals.deal(card, barred[card])
    weights = deals.weights
    for clue in known:
        weights *= deals.count_held(clue.seat, clue.ruled_out) == 0
        if clue.possible:
            # A deal with several reasons could have been reached through each of them.
            weights /= np.maximum(1, deals.count_held(clue.seat, clue.possible))
    fitting = weights > 0
    return LikelyDeals(view, deals.places[:, fitting], weights[fitting] / weights.sum()) if fitting.any() else None


def _sizes(view: View) -> NDArray[np.int64]:
    """The unseen cards in the deck and with each seat."""
    return np.array([view.deck_size, *(size * (seat != view.seat) for seat, size in enumerate(view.hand_sizes, 1))])


def _reasons(view: View, pile: Pile) -> tuple[tuple[Reason, ...], tuple[Reason, ...]]:
    """The unseen cards that would make a partner say “keep off”, and those for “careful”."""
    top, forward = view.tops[pile], 1 if pile.rises else -1
    close = close_cards(view, pile)
    tricks = [(top + forward * jump, top + forward * (jump - TRICK)) for jump in range(1, TRICK)]
    strong = [(top - forward * TRICK,), *tricks, *([close] if len(close) == CLOSE else [])]
    unseen = set(view.unseen)
    return tuple(filter(unseen.issuperset, strong)), tuple((card,) for card in close if card in unseen)


class _Dealing:
    """Many deals in the making. A weight is the chance of its cards so far, over the chance that we chose them."""

    def __init__(self, view: View, prior: Chances, count: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.shares = _sizes(view) / max(1, len(view.unseen))
        self.leaning = (prior / np.maximum(self.shares, 1e-9)[:, None]).astype(np.float32)
        self.room = np.repeat(_sizes(view).astype(np.float32)[:, None], count, axis=1)
        self.places = np.full((CARDS.stop, count), _UNDEALT, np.int8)
        self.weights = np.ones(count)

    def give_one(self, seat: int, reasons: tuple[Reason, ...]) -> None:
        odds = self.shares[seat] ** np.array([len(reason) for reason in reasons])
        odds /= odds.sum()
        chosen = self.random.choice(len(reasons), len(self.weights), p=odds)
        self.weights /= odds[chosen]
        for index, reason in enumerate(reasons):
            for card in reason:
                deals = np.flatnonzero((chosen == index) & (self.places[card] != seat))
                room = self.room[:, deals]
                possible = (self.places[card, deals] == _UNDEALT) & (room[seat] > 0)
                self.weights[deals] *= (
                    possible * self.leaning[seat, card] * room[seat] / np.maximum(1, room.sum(axis=0))
                )
                self.places[card, deals[possible]] = seat
                self.room[seat, deals[possible]] -= 1

    def deal(self, card: int, barred: list[int]) -> None:
        waiting = self.places[card] == _UNDEALT
        odds = self.room * self.leaning[:, card, None]
        odds[barred] = 0
        for place in range(1, len(odds)):
            odds[place] += odds[place - 1]
        self.weights *= np.where(waiting, odds[-1] / np.maximum(1, self.room.sum(axis=0)), 1)
        slot = (1 - self.random.random(len(waiting), np.float32)) * odds[-1]
        chosen = (odds < slot).sum(axis=0, dtype=np.int8)
        dealt = waiting & (odds[-1] > 0)
        np.copyto(self.places[card], chosen, where=dealt)
        self.room -= dealt & (chosen == np.arange(len(odds), dtype=np.int8)[:, None])

    def count_held(self, seat: int, reasons: tuple[Reason, ...]) -> NDArray[np.int64]:
        count = np.zeros(len(self.weights), np.int64)
        for reason in reasons:
            count += (self.places[list(reason)] == seat).all(axis=0)
        return count
