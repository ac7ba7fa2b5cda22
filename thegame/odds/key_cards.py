"""The cards that decide a turn: those that a player hopes for, and those that can never be played."""

from collections.abc import Collection

from thegame.engine.asking import CLOSE
from thegame.engine.rules import PILES, TRICK, Pile, Play
from thegame.engine.view import View


def close_cards(view: View, pile: Pile, count: int = CLOSE) -> tuple[int, ...]:
    """The live cards next in line for a pile, nearest first."""
    in_order = view.live if pile.rises else view.live[::-1]
    return tuple(card for card in in_order if pile.jump(view.tops[pile], card) > 0)[:count]


def gentlest_play(view: View, card: int | None) -> Play | None:
    """Where a card in the hand skips the fewest cards, a backward trick first; None if it fits nowhere."""

    def cost(play: Play) -> tuple[int, int]:
        jump = play.pile.jump(view.tops[play.pile], play.card)
        return len(view.passed(play)) * (1 if jump > 0 else -1), jump

    return min((play for play in view.legal if play.card == card), key=cost, default=None)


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
