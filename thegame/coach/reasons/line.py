"""A turn laid out card by card, with the counts that reasons rest on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from thegame.coach.reasons.facts import Cards
from thegame.engine.rules import PILES, TRICK, Pile, Play, Request, Strength, Turn
from thegame.engine.view import View

SMALL_JUMP: Final = 5


class Laid(NamedTuple):
    """One card of a turn, and the view just before it."""

    play: Play
    before: View

    @property
    def top(self) -> int:
        return self.before.tops[self.play.pile]

    @property
    def jump(self) -> int:
        return self.play.pile.jump(self.top, self.play.card)

    @property
    def is_trick(self) -> bool:
        return self.jump == -TRICK

    @property
    def between(self) -> Cards:
        """The live cards that it passes or, as a trick, wins back."""
        return self.before.passed(self.play)

    @property
    def cost(self) -> int:
        return -len(self.between) if self.is_trick else len(self.between)


@dataclass(frozen=True)
class Line:
    """A turn played from a view."""

    start: View
    turn: Turn

    @cached_property
    def views(self) -> tuple[View, ...]:
        views = [self.start]
        for play in self.turn:
            views.append(views[-1].play(play))
        return tuple(views)

    @property
    def end(self) -> View:
        return self.views[-1]

    @property
    def cards(self) -> tuple[Laid, ...]:
        return tuple(map(Laid, self.turn, self.views))

    @property
    def tricks(self) -> tuple[Laid, ...]:
        return tuple(laid for laid in self.cards if laid.is_trick)

    @property
    def pairs(self) -> tuple[Cards, ...]:
        """The cards 10 apart that stay in the hand."""
        return tuple((card, card + TRICK) for card in self.end.hand if card + TRICK in self.end.hand)

    @property
    def distance(self) -> int:
        return sum(laid.jump for laid in self.cards)

    @cached_property
    def cost(self) -> int:
        """The live cards that the piles took before and do not take now, less those won back."""
        live = self.end.live
        return sum(
            (pile.jump(self.start.tops[pile], card) > 0) - (pile.jump(self.end.tops[pile], card) > 0)
            for pile in PILES
            for card in live
        )

    @property
    def overruled(self) -> dict[Pile, tuple[Play, Request]]:
        """A small step heeds `careful`; any card overrules `keep-off`."""
        return {
            request.pile: (laid.play, request)
            for laid in self.cards
            for request in laid.before.requests
            if request.pile == laid.play.pile and (request.strength == Strength.KEEP_OFF or laid.jump > SMALL_JUMP)
        }

    def on(self, pile: Pile) -> Turn:
        return tuple(play for play in self.turn if play.pile == pile)

    def prepares(self, trick: Laid) -> bool:
        """Whether the card that a trick rewinds from was played in this turn."""
        return Play(trick.top, trick.play.pile) in self.turn

    def left_behind(self, laid: Laid) -> Cards:
        """The cards that one play passes, and that its pile still refuses when the turn is over."""
        pile, end = laid.play.pile, self.end
        live = end.live
        return tuple(card for card in laid.between if card in live and pile.jump(end.tops[pile], card) < 0)


def twin(pile: Pile) -> Pile:
    """The other pile of the same direction."""
    return Pile(pile ^ 1)


def cheapest(view: View) -> Laid | None:
    """The play that passes the fewest live cards, if any card fits."""
    plays = sorted((Laid(play, view) for play in view.legal), key=lambda laid: -laid.jump)
    nearest = {laid.play.pile: laid for laid in plays}
    return min(nearest.values(), key=lambda laid: (laid.cost, laid.jump), default=None)
