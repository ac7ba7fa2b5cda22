"""What partners' requests and silences reveal about their hands."""

from collections.abc import Collection
from typing import Final, NamedTuple

from thegame.engine.rules import PILES, Pile, Strength
from thegame.engine.view import View
from thegame.odds.draws import whereabouts
from thegame.odds.key_cards import close_cards
from thegame.search import Holdings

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
                chance, flat = holdings.whereabouts(cards, 0).seats[seat], whereabouts(view, cards, 0).seats[seat]
                found.append(Tell(seat, strength, pile, cards, float(chance), float(flat)))
    return [tell for tell in found if abs(tell.chance - tell.flat) >= _TELLING]
