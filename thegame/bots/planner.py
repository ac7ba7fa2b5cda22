"""A careful player's habits, with nothing learned."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from thegame.bots.bot import Bot
from thegame.engine.rules import PILES, TRICK, Play, Strength, Tops, Turn
from thegame.engine.view import View

# What overruling a request costs, counted in live cards passed. A free card does not overrule "careful".
_CAREFUL: Final = 2
_KEEP_OFF: Final = 6
# Covering fire that is due is worth any jump.
_COVER: Final = -1000
# Four owed cards have a million orders, so then only this many of the cheapest cards are tried at each step.
_NARROW: Final = 6


class Planner(Bot):
    """The owed cards in the order that passes the fewest live cards, then every free card and backward trick.

    It covers fire that is due, and lights fires without a thought.
    """

    name = "planner"

    def plan(self, view: View) -> Turn:
        prices = [0] * len(PILES)
        for request in view.requests:
            price = _KEEP_OFF if request.strength == Strength.KEEP_OFF else _CAREFUL
            prices[request.pile] = max(prices[request.pile], price)
        for pile in view.due:
            prices[pile] = _COVER
        live = sum(1 << card for card in view.hand + view.unseen)
        start = _Line((), 0, view.tops, view.hand, live, tuple(prices))
        lines = start.continuations(view.owed, _NARROW if view.owed > 3 else None)
        line = min(lines, key=lambda each: (-len(each.turn), each.cost))
        while (extra := min(line.extensions(), key=lambda each: each.cost, default=None)) and extra.cost <= line.cost:
            line = extra
        return line.turn


@dataclass(slots=True)
class _Line:
    """Some cards of a turn, their cost, and the table after them. Bit n of `live` stands for card n."""

    turn: Turn
    cost: int
    tops: Tops
    hand: tuple[int, ...]
    live: int
    prices: tuple[int, ...]

    def continuations(self, cards: int, width: int | None) -> Iterator["_Line"]:
        """Every way to play that many more cards, or as many as fit."""
        longer = list(self.extensions()) if cards else []
        if width:
            longer = sorted(longer, key=lambda each: each.cost)[:width]
        if not longer:
            yield self
        for line in longer:
            yield from line.continuations(cards - 1, width)

    def extensions(self) -> Iterator["_Line"]:
        """Every way to play one more card."""
        for index, card in enumerate(self.hand):
            hand, live = self.hand[:index] + self.hand[index + 1 :], self.live ^ 1 << card
            for pile, top in zip(PILES, self.tops, strict=True):
                jump = pile.jump(top, card)
                if jump > 0 or jump == -TRICK:
                    between = (live & abs((1 << top) - (1 << card))).bit_count()
                    price = self.prices[pile] if between or self.prices[pile] in (_KEEP_OFF, _COVER) else 0
                    cost = self.cost + (between + price if jump > 0 else min(price, 0) - between)
                    tops = (*self.tops[:pile], card, *self.tops[pile + 1 :])
                    prices = (*self.prices[:pile], 0, *self.prices[pile + 1 :])
                    yield _Line((*self.turn, Play(card, pile)), cost, tops, hand, live, prices)
