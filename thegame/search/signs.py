"""Why the estimate of who holds what departs from a flat chance: facts of the table that the estimate agrees with."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from math import prod
from typing import NamedTuple

from thegame.engine.history import PastStep
from thegame.engine.rules import END_TURN, PILES, TRICK, Pile, Play
from thegame.search.holdings import Holdings

_RARELY, _OFTEN = 0.75, 1.25  # times the flat chance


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
    """The weightiest first. Each card of each partner has at most one."""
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
