"""Who probably holds what: the one model behind the chance charts, `hint --json` and the rollouts.

The partners' turns give each card its odds (`kernel.reading`), and their requests and silences then rule deals out
(`odds.clues`).
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from math import prod
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS, END_TURN, PILES, TRICK, Pile, Play
from thegame.engine.view import PastStep, View
from thegame.odds.clues import (
    DECK,
    SAMPLES,
    Chances,
    Clue,
    LikelyDeals,
    Whereabouts,
    clues,
    deals_that_fit,
    flat_chances,
)

_BALANCING_ROUNDS, _BALANCED = 2000, 1e-9
_RARELY, _OFTEN = 0.75, 1.25  # times the flat chance
_POOL: Final = 8
"""The weighted deals from which each deal of a rollout is drawn."""


@dataclass(frozen=True, eq=False)
class Holdings:
    """An estimate of where a view's unseen cards are.

    With `silence`, a partner who does not ask has no reason to. By default that holds for all but the `view.quiet`.
    """

    view: View
    silence: bool | None = None

    @cached_property
    def from_turns(self) -> Chances:
        """The chances that the history alone gives; flat without one."""
        return flat_chances(self.view) if self._public is None else _balanced(self.view, self._public)

    @property
    def is_informed(self) -> bool:
        """Whether anything has happened that makes some deals likelier than others."""
        partner_moved = any(event.step is END_TURN and event.mover != self.view.seat for event in self.view.history)
        return bool(self.heeded) or (partner_moved and self._public is not None)

    @property
    def heeded(self) -> tuple[Clue, ...]:
        """The requests and silences that count. People ask for reasons of their own, which no deal may explain."""
        return self._sampled[0] if self._clues else ()

    @cached_property
    def by_seat(self) -> dict[int, dict[int, float]]:
        """For each partner, each unseen card's chance to be in that hand. They add up to the hand's size."""
        chances = self._sampled[1].chances() if self.heeded else self.from_turns
        return {seat: {card: float(chances[seat, card]) for card in self.view.unseen} for seat in self.view.partners}

    def held(self) -> dict[int, float]:
        """Each unseen card's chance to be in a partner's hand."""
        return {card: min(1.0, sum(seat[card] for seat in self.by_seat.values())) for card in self.view.unseen}

    def whereabouts(self, cards: Collection[int], draws: int) -> Whereabouts:
        """For those of `cards` that are unseen. `drawn` is for this seat's next `draws` cards."""
        view, asked = self.view, set(cards).intersection(self.view.unseen)
        if len(asked) != 1:
            return self._sampled[1].whereabouts(asked, draws)
        (card,) = asked
        deck = 1 - self.held()[card] if view.deck_size else 0.0
        seats = {seat: chances[card] for seat, chances in self.by_seat.items()}
        return Whereabouts(deck, 1 - deck, seats, deck * min(1.0, draws / max(1, view.deck_size)))

    def deals(self, count: int, seed: int) -> NDArray[np.int8]:
        """That many deals, as `[deal, card]`: a seat or `DECK`."""
        if self.view.deck_size == len(self.view.unseen):
            return np.full((count, CARDS.stop), DECK, np.int8)
        _, pool = self._sample(_POOL * count, seed)
        # Evenly spaced draws repeat as few deals as the weights allow.
        spaced = (np.arange(count) + 0.5) / count
        return np.ascontiguousarray(pool.places.T[np.searchsorted(np.cumsum(pool.weights), spaced)])

    @cached_property
    def _clues(self) -> tuple[Clue, ...]:
        quiet = self.view.quiet if self.silence is None else ()
        found = clues(self.view, self.silence is not False)
        return tuple(clue for clue in found if clue.possible is not None or clue.seat not in quiet)

    @cached_property
    def _public(self) -> Chances | None:
        if not self.view.history or not self.view.partners:
            return None
        from thegame.search.kernel.bridge import public_chances

        return public_chances(self.view)

    @cached_property
    def _sampled(self) -> tuple[tuple[Clue, ...], LikelyDeals]:
        return self._sample(SAMPLES, 0)

    def _sample(self, count: int, seed: int) -> tuple[tuple[Clue, ...], LikelyDeals]:
        explicable = tuple(clue for clue in self._clues if clue.possible != ())
        spoken = tuple(clue for clue in explicable if clue.possible)
        for known in dict.fromkeys((explicable, spoken, ())):
            if deals := deals_that_fit(self.view, known, self.from_turns, count, seed):
                return known, deals
        raise AssertionError("Any deal fits no clues.")


def _balanced(view: View, public: Chances) -> Chances:
    """Strike out this seat's hand, and scale until each place has its number of cards and each card one place."""
    flat, unseen = flat_chances(view), list(view.unseen)
    sizes = flat.sum(axis=1, keepdims=True)
    chances = np.maximum(public[:, unseen], 1e-9) * (sizes > 0)
    for _ in range(_BALANCING_ROUNDS):
        chances /= chances.sum(axis=0)
        totals = chances.sum(axis=1, keepdims=True)
        if np.abs(totals - sizes).max() < _BALANCED:
            break
        chances *= sizes / np.maximum(totals, 1e-300)
    flat[:, unseen] = np.minimum(chances, 1)
    return flat


class SignKind(Enum):
    ASKED = auto()
    SILENT = auto()
    JUMPED_OVER = auto()
    TRICK_LEFT = auto()
    SMALLER_STEP = auto()
    AWKWARD = auto()


class Sign(NamedTuple):
    """`play` went onto `top`. `weight` is the cards by which the estimate departs; `none` the chance to hold none."""

    kind: SignKind
    seat: int
    cards: tuple[int, ...]
    weight: float
    none: float
    pile: Pile = Pile.A
    top: int = 0
    play: int = 0


def signs(holdings: Holdings) -> list[Sign]:
    """Why the estimate departs from a flat chance: facts of the table that it agrees with, the weightiest first.

    Each card of each partner has at most one.
    """
    found = (sign for seat in holdings.view.partners for sign in _signs_of(holdings, seat))
    return sorted(found, key=lambda sign: -sign.weight)


def _signs_of(holdings: Holdings, seat: int) -> Iterator[Sign]:
    view, chances = holdings.view, holdings.by_seat[seat]
    flat, open_cards = view.hand_sizes[seat - 1] / max(1, len(view.unseen)), set(view.unseen)

    def sign(kind: SignKind, suspects: Iterable[int | None], *where: int) -> Iterator[Sign]:
        cards = sorted(open_cards.intersection(suspects))
        if kind in (SignKind.ASKED, SignKind.AWKWARD):
            cards = [card for card in cards if chances[card] > _OFTEN * flat]
        else:
            cards = [card for card in cards if chances[card] < _RARELY * flat]
        if cards:
            open_cards.difference_update(cards)
            weight, none = sum(abs(chances[card] - flat) for card in cards), prod(1 - chances[card] for card in cards)
            yield Sign(kind, seat, tuple(cards), weight, none, Pile(where[0] if where else 0), *where[1:])

    heeded = [clue for clue in holdings.heeded if clue.seat == seat]
    for clue in heeded:
        yield from sign(SignKind.ASKED, (card for reason in clue.possible or () for card in reason), clue.pile)
    quiet = (reason for clue in heeded if clue.possible is None for reason in clue.ruled_out)
    yield from sign(SignKind.SILENT, (reason[0] for reason in quiet if len(reason) == 1))
    for plays, end in reversed(list(_turns(view.history, seat))):
        for before, play in plays:
            top = before.tops[play.pile]
            if play.pile.jump(top, play.card) > 0:
                between = range(min(top, play.card) + 1, max(top, play.card))
                yield from sign(SignKind.JUMPED_OVER, between, play.pile, top, play.card)
        for pile in PILES:
            yield from sign(SignKind.TRICK_LEFT, [pile.backward_card(end.tops[pile])], pile, end.tops[pile])
        for before, play in plays:
            jump = play.pile.jump(before.tops[play.pile], play.card)
            nearer = (c for c in view.unseen if any(0 < pile.jump(before.tops[pile], c) < jump for pile in PILES))
            yield from sign(SignKind.SMALLER_STEP, nearer, play.pile, before.tops[play.pile], play.card)
    far = (card for card in view.unseen if all(pile.jump(view.tops[pile], card) > TRICK for pile in view.fits(card)))
    yield from sign(SignKind.AWKWARD, far)


def _turns(history: Iterable[PastStep], seat: int) -> Iterator[tuple[list[tuple[PastStep, Play]], PastStep]]:
    """A seat's finished turns: each card with the table before it, and the table at the end."""
    for _, turn in groupby((event for event in history if event.mover == seat), lambda event: event.turn):
        events = list(turn)
        if events[-1].step is END_TURN:
            yield [(event, event.step) for event in events if isinstance(event.step, Play)], events[-1]
