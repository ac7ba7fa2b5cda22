"""When a bot makes a request. The rule is public and plain, so a person can play along with it.

Keep off: I can leave this pile further back than it is, or I hold its next two live cards.
Careful: my nearest card for this pile passes at most one card that I do not hold.
"""

from collections.abc import Collection
from itertools import islice
from typing import Final

from thegame.engine.rules import CARDS, PILES, TRICK, Pile, Request, Strength
from thegame.engine.view import View

CLOSE: Final = 2
"""A close card is among this many live cards next in line for a pile."""


def wish(pile: Pile, top: int, hand: Collection[int], live: Collection[int]) -> Strength:
    """What the holder of `hand` asks about a pile; `CLEAR` is silence."""
    step = 1 if pile.rises else -1
    held = {(card - top) * step for card in hand}
    if -TRICK in held or any(0 < jump < TRICK and jump - TRICK in held for jump in held):
        return Strength.KEEP_OFF
    ahead = filter(live.__contains__, range(top + step, CARDS.stop if pile.rises else CARDS.start - 1, step))
    close = sum(card in hand for card in islice(ahead, CLOSE))
    return (Strength.CLEAR, Strength.CAREFUL, Strength.KEEP_OFF)[close]


def requests_to_make(view: View) -> tuple[Request, ...]:
    """The requests and withdrawals that bring a waiting seat's standing requests in line with the rule."""
    if not view.rules.requests or view.seat == view.mover or not view.hand:
        return ()
    standing = {request.pile: request.strength for request in view.requests if request.seat == view.seat}
    live = {*view.hand, *view.unseen}
    wishes = (Request(view.seat, wish(pile, view.tops[pile], view.hand, live), pile) for pile in PILES)
    return tuple(request for request in wishes if request.strength != standing.get(request.pile, Strength.CLEAR))
