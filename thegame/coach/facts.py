"""What a turn does on the table. The coach's words, the marks on the cards and the charts all show these facts.

They come from a view and a turn alone, so a player can check every one of them by counting.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Final, TypeAlias

from thegame.coach.themes import Tip
from thegame.engine.rules import PILES, Pile, Play, Request, Strength, Turn
from thegame.engine.view import View
from thegame.odds.key_cards import close_cards

Cards: TypeAlias = tuple[int, ...]

SMALL_STEP: Final = 2
"""A small step skips at most this many cards. A play that skips more is a jump."""
NEAR: Final = 4
"""A card is near a pile if it would skip at most this many cards there."""


def wording(*forms: str) -> tuple[str, ...]:
    """Marks English for translation: one text, or two that depend on the number `{n}`, for one and for many."""
    return forms


@dataclass(frozen=True)
class Reason:
    """One thing that the coach says about a turn: its English `words`, and the facts that fill their placeholders.

    `tests/coach/test_facts.py` holds the facts of each `kind` against the table.
    """

    kind: str
    words: tuple[str, ...]
    tip: Tip | None = None
    weight: float = 0
    """Roughly the skipped cards that a fault is worth."""
    _: KW_ONLY
    card: int = 0
    top: int = 0
    cards: Cards = ()
    plays: Turn = ()
    pile: Pile | None = None
    piles: tuple[Pile, ...] = ()
    n: int = 0
    against: int = 0
    """What `n` is for the turn that this one is compared with."""
    certain: bool = False
    """Whether it holds whichever cards have been played, so that a coach who is guessing may say it."""
    step: int | None = None
    """The index of the card that a note is about, if it is about one."""
    secret: tuple[str, ...] = ()
    """Other words for a fault, which do not give the better turn away."""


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
    return close_cards(view, pile, SMALL_STEP + 1)


def room(view: View, turn: Turn = ()) -> dict[int, int]:
    """For each card that is live after these plays, the number of piles that take it."""
    end = view.after(turn)
    return {card: len(end.fits(card)) for card in end.live}


def with_piles(view: View, count: int) -> Cards:
    """The cards, held or still to come, that fit exactly this many piles."""
    # Only between the falling and the rising piles can a card have no pile, and hints ask for those often.
    cards = view.live if count else (card for card in view.live if max(view.tops[2:]) < card < min(view.tops[:2]))
    return tuple(card for card in cards if len(view.fits(card)) == count)


def fits_only_as_trick(view: View, card: int) -> bool:
    return all(pile.jump(view.tops[pile], card) < 0 for pile in view.fits(card))


def may_be_skipped(view: View, play: Play) -> bool:
    """Whether a partner could move a pile past a card before the mover's next turn."""
    return view.next_mover != view.seat and any(play.pile.jump(play.card, card) > 0 for card in view.unseen)


def twin(pile: Pile) -> Pile:
    """The other pile of the same direction."""
    return Pile(pile ^ 1)


def endings(view: View) -> Iterator[View]:
    """The table after every way to finish the turn. There can be very many, so take only what is needed."""
    if view.outcome or not view.owed:
        yield view
    for play in () if view.outcome else view.legal:
        yield from endings(view.play(play))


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

    @cached_property
    def room_used(self) -> int:
        """The cards that the piles have moved past when the turn is over, less those that they have moved back over.

        Unlike `skips`, it leaves out a card that is skipped and then played in the same turn. It is never shown.
        """
        return sum(len(self._between(pile)) * (1 if self.moved(pile) > 0 else -1) for pile in self.piles)

    def _between(self, pile: Pile) -> Cards:
        low, high = sorted((self.start.tops[pile], self.end.tops[pile]))
        return tuple(card for card in self.end.live if low < card < high)

    @property
    def jumps(self) -> tuple[PlayFacts, ...]:
        return tuple(step for step in self.steps if step.kind == PlayKind.JUMP)

    @property
    def tricks(self) -> tuple[PlayFacts, ...]:
        return tuple(step for step in self.steps if step.kind == PlayKind.TRICK)

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The piles that it plays on."""
        return tuple(pile for pile in PILES if self.run(pile))

    @cached_property
    def no_pile(self) -> Cards:
        """The cards that had a pile before this turn, and have none after it."""
        return tuple(card for card in with_piles(self.end, 0) if self.start.fits(card))

    @cached_property
    def one_pile(self) -> Cards:
        """The cards that had several piles before this turn, and have only one after it."""
        return tuple(card for card in with_piles(self.end, 1) if len(self.start.fits(card)) > 1)

    @property
    def position(self) -> object:
        """Equal for turns that leave the same table, where twin piles may swap."""
        end = self.end
        asked = {pile: tuple(each[:2] for each in end.requests if each.pile == pile) for pile in PILES}
        return end.hand, *sorted((pile.rises, end.tops[pile], pile in end.due, asked[pile]) for pile in PILES)

    def run(self, pile: Pile) -> Turn:
        """Its plays on one pile."""
        return tuple(play for play in self.turn if play.pile == pile)

    def moved(self, pile: Pile) -> int:
        """How far the turn takes a pile along its direction. Below zero, the pile ends further back."""
        return pile.jump(self.start.tops[pile], self.end.tops[pile])

    def left_behind(self, pile: Pile) -> Cards:
        """The cards that a pile took before this turn, and no longer takes after it."""
        return tuple(card for card in self.end.live if self._is_left_behind(card, pile))

    def _is_left_behind(self, card: int, pile: Pile) -> bool:
        return pile.jump(self.start.tops[pile], card) > 0 and not pile.accepts(self.end.tops[pile], card)

    @cached_property
    def own_skipped(self) -> Cards:
        """The cards that stay in the hand and have lost a pile."""
        return tuple(card for card in self.end.hand if any(self._is_left_behind(card, pile) for pile in self.piles))

    @cached_property
    def overruled(self) -> tuple[Request, ...]:
        """A request for each pile that moves on despite “keep off”, or past a small step despite “careful”."""
        found: dict[Pile, Request] = {}
        for request in self.start.requests:
            pile, keep_off = request.pile, request.strength == Strength.KEEP_OFF
            if self.moved(pile) > 0 and (keep_off or (len(self._between(pile)) > SMALL_STEP and pile not in found)):
                found[pile] = request
        return tuple(found.values())

    def trick_run(self, trick: PlayFacts) -> Turn:
        """A backward trick, after the card that set it up if this turn played that too."""
        first = Play(trick.top, trick.play.pile)
        return (first, trick.play) if first in self.turn else (trick.play,)

    @property
    def pairs(self) -> tuple[Turn, ...]:
        """The backward tricks that it makes with two cards of the hand."""
        return tuple(run for run in map(self.trick_run, self.tricks) if len(run) > 1)

    @cached_property
    def easiest(self) -> dict[int, PlayFacts]:
        """For each kept card that fits a pile, its play that would use the least room."""
        plays = sorted((play_facts(self.end, play) for play in self.end.legal), key=_room_used, reverse=True)
        return {each.play.card: each for each in plays}

    @cached_property
    def easy(self) -> Turn:
        """The kept cards that are a small step or a backward trick and leave no card without a pile, easiest first."""
        steps = sorted(self.easiest.values(), key=_room_used)
        plays = (step.play for step in steps if step.kind != PlayKind.JUMP)
        return tuple(play for play in plays if not TurnFacts(self.end, (play,)).no_pile)

    @cached_property
    def kept_trick(self) -> Turn:
        """A backward trick that the kept cards could make at once, or after one card that is fairly near its pile."""
        plays = (play_facts(self.end, play) for play in self.end.legal)
        for each in sorted(plays, key=lambda each: (len(each.skipped), each.kind.value)):
            if each.kind == PlayKind.TRICK:
                return (each.play,)
            back = each.play.pile.backward_card(each.play.card)
            if back in self.end.hand and back is not None and len(each.skipped) <= 2 * NEAR:
                return each.play, Play(back, each.play.pile)
        return ()

    @property
    def tricks_to_come(self) -> dict[Pile, int]:
        """The piles whose trick card is still to come after this turn, each with that card."""
        backs = {pile: pile.backward_card(self.end.tops[pile]) for pile in PILES}
        return {pile: card for pile, card in backs.items() if card and card in self.end.unseen}


def _room_used(step: PlayFacts) -> int:
    return -1 - len(step.cards) if step.kind == PlayKind.TRICK else len(step.cards)
