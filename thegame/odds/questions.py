"""The sets of cards whose whereabouts decide a turn."""

from thegame.engine.asking import CLOSE
from thegame.engine.rules import Pile, Play
from thegame.engine.view import View


def close_cards(view: View, pile: Pile) -> tuple[int, ...]:
    """The live cards next in line for a pile, nearest first."""
    in_order = view.live if pile.rises else view.live[::-1]
    return tuple(card for card in in_order if pile.jump(view.tops[pile], card) > 0)[:CLOSE]


def gentlest_play(view: View, card: int | None) -> Play | None:
    """Where a card in the hand skips the fewest cards, a backward trick first; None if it fits nowhere."""

    def cost(play: Play) -> tuple[int, int]:
        jump = play.pile.jump(view.tops[play.pile], play.card)
        return len(view.passed(play)) * (1 if jump > 0 else -1), jump

    return min((play for play in view.legal if play.card == card), key=cost, default=None)
