"""Requests: what a waiting player should ask for, and what the mover can read into them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Final, NamedTuple

from thegame.engine.asking import CLOSE, requests_to_make
from thegame.engine.rules import PILES, TRICK, Pile, Request, Strength
from thegame.engine.view import View
from thegame.odds import at_least_one
from thegame.odds.key_cards import close_cards
from thegame.search import Holdings


@dataclass(frozen=True)
class RequestAdvice:
    """`cards` are in playing order, and must be shown to the asking seat alone. With `trick`, they rewind the pile."""

    request: Request
    cards: tuple[int, ...] = ()
    trick: bool = False


def advise_requests(view: View) -> tuple[RequestAdvice, ...]:
    """The requests and withdrawals that the expert would make now in this seat. Empty for the mover."""
    return tuple(_explained(view, request) for request in requests_to_make(view))


def _explained(view: View, request: Request) -> RequestAdvice:
    if request.strength == Strength.CLEAR:
        return RequestAdvice(request)
    pile, top = request.pile, view.tops[request.pile]
    held = {pile.jump(top, card): card for card in view.hand}
    if -TRICK in held:
        return RequestAdvice(request, (held[-TRICK],), trick=True)
    for jump in range(1, TRICK):
        if jump in held and jump - TRICK in held:
            return RequestAdvice(request, (held[jump], held[jump - TRICK]), trick=True)
    next_in_line = sorted(jump for card in view.live if (jump := pile.jump(top, card)) > 0)[:CLOSE]
    return RequestAdvice(request, tuple(held[jump] for jump in next_in_line if jump in held))


_TELLING: Final = 0.1
"""A chance that moves by less than this is no news."""


class Tell(NamedTuple):
    """What a seat said about a pile, `CLEAR` being silence, and so its `chance` of holding any of `cards`.

    The chance is an estimate, if partners ask as the bots do. `flat` is the exact one for a seat that could not talk.
    """

    seat: int
    strength: Strength
    pile: Pile
    cards: tuple[int, ...]
    chance: float
    flat: float


def tells(view: View, piles: Collection[Pile] = PILES) -> list[Tell]:
    """What the mover can read into the requests on these piles, or into the next player's silence."""
    if not view.rules.requests or view.next_mover == view.seat or view.seat != view.mover:
        return []
    holdings, found = Holdings(view), []
    for pile in sorted(piles):
        back = pile.backward_card(view.tops[pile])
        close = tuple(sorted(card for card in close_cards(view, pile) if card in view.unseen))
        asked = [(each.seat, each.strength) for each in view.requests if each.pile == pile]
        for seat, strength in asked or [(view.next_mover, Strength.CLEAR)]:
            backward = (back,) if back is not None and back in view.unseen else ()
            if cards := (backward if strength == Strength.KEEP_OFF else ()) or close:
                chance = holdings.whereabouts(cards, 0).seats[seat]
                flat = at_least_one(len(view.unseen), len(cards), view.hand_sizes[seat - 1])
                found.append(Tell(seat, strength, pile, cards, float(chance), float(flat)))
    return [tell for tell in found if abs(tell.chance - tell.flat) >= _TELLING]
