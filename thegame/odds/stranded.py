"""Cards that can never be played, even with every backward trick that the live cards allow."""

from collections.abc import Collection

from thegame.engine.rules import PILES, TRICK, Pile
from thegame.engine.view import View


def stranded(view: View) -> tuple[int, ...]:
    """The live cards that no pile takes now or after any chain of backward tricks. One of them rules out a win."""
    live = view.live
    if not (blocked := [card for card in live if not view.fits(card)]):
        return ()
    furthest = [_furthest_back(pile, view.tops[pile], live) for pile in PILES]
    return tuple(card for card in blocked if all(pile.jump(view.tops[pile], card) < furthest[pile] for pile in PILES))


def _furthest_back(pile: Pile, top: int, live: Collection[int]) -> int:
    """The most negative jump from `top` that tricks can reach. Every live card beyond it can then be played."""
    jumps = {pile.jump(top, card) for card in live}
    furthest = 0
    for jump in sorted({0, *jumps}, reverse=True):
        if jump >= furthest and jump - TRICK in jumps:
            furthest = min(furthest, jump - TRICK)
    return furthest
