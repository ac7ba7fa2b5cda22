"""What a turn does on the table. The coach's words, the marks on the cards and the charts all show these facts.

They come from a view and a turn alone, so a player can check every one of them by counting.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Final, TypeAlias

from thegame.engine.rules import PILES, Pile, Play, Turn
from thegame.engine.view import View

Cards: TypeAlias = tuple[int, ...]

SMALL_STEP: Final = 2
"""A small step skips at most this many cards. A play that skips more is a jump."""


class PlayKind(Enum):
    TRICK = auto()
    SMALL_STEP = auto()
    JUMP = auto()


@dataclass(frozen=True)
class PlayFacts:
    """One card laid on a pile that showed `top`.

    `cards` are those between the two that were not yet played, the hand's own included: a backward trick wins them
    back, and any other play skips them.
    """

    play: Play
    top: int
    kind: PlayKind
    cards: Cards

    @property
    def skipped(self) -> Cards:
        return () if self.kind == PlayKind.TRICK else self.cards

    @property
    def won_back(self) -> Cards:
        return self.cards if self.kind == PlayKind.TRICK else ()


def play_facts(view: View, play: Play) -> PlayFacts:
    """What a card that fits would do now. It may be a card still to come."""
    top, cards = view.tops[play.pile], view.passed(play)
    if play.pile.jump(top, play.card) < 0:
        return PlayFacts(play, top, PlayKind.TRICK, cards)
    return PlayFacts(play, top, PlayKind.SMALL_STEP if len(cards) <= SMALL_STEP else PlayKind.JUMP, cards)


def small_steps(view: View, pile: Pile) -> Cards:
    """The cards, held or still to come, that would be a small step on a pile, the nearest first."""
    ahead = [card for card in view.live if pile.jump(view.tops[pile], card) > 0]
    return tuple((ahead if pile.rises else ahead[::-1])[: SMALL_STEP + 1])


def with_piles(view: View, count: int) -> Cards:
    """The cards, held or still to come, that fit exactly this many piles."""
    return tuple(card for card in view.live if len(view.fits(card)) == count)


@dataclass(frozen=True)
class TurnFacts:
    """What `turn` does when it is played from `start`. It may be empty, or still owe cards."""

    start: View
    turn: Turn

    @cached_property
    def views(self) -> tuple[View, ...]:
        """The table before each card, and after the last."""
        views = [self.start]
        for play in self.turn:
            views.append(views[-1].play(play))
        return tuple(views)

    @property
    def end(self) -> View:
        return self.views[-1]

    @cached_property
    def steps(self) -> tuple[PlayFacts, ...]:
        return tuple(map(play_facts, self.views, self.turn))

    @property
    def skips(self) -> int:
        """The sum of its steps' counts, so a card that is skipped on two piles counts twice."""
        return sum(len(step.skipped) for step in self.steps)

    @property
    def wins_back(self) -> int:
        return sum(len(step.won_back) for step in self.steps)

    @property
    def tricks(self) -> tuple[PlayFacts, ...]:
        return tuple(step for step in self.steps if step.kind == PlayKind.TRICK)

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The piles that it plays on."""
        return tuple(pile for pile in PILES if any(play.pile == pile for play in self.turn))

    @cached_property
    def no_pile(self) -> Cards:
        """The cards that had a pile before this turn, and have none after it."""
        return tuple(card for card in with_piles(self.end, 0) if self.start.fits(card))

    @cached_property
    def one_pile(self) -> Cards:
        """The cards that had several piles before this turn, and have only one after it."""
        return tuple(card for card in with_piles(self.end, 1) if len(self.start.fits(card)) > 1)
