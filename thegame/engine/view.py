"""What one seat knows, and every rule that can be applied with that knowledge alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, TypeAlias

from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.rules import (
    CARDS,
    END_TURN,
    PILES,
    Outcome,
    Pile,
    Play,
    Request,
    Rules,
    Step,
    Strength,
    Tops,
    checked_cards,
)


class Pictured:
    """Draws itself in notebooks. The package's `__init__` sets the painter, so the engine imports no drawing."""

    __slots__ = ()

    painter: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return Pictured.painter(self)


class PastStep(NamedTuple):
    """One step, and the table just before it. Of hidden cards it has only counts.

    Turns count from 1, at the deal or at the position from which a game is followed. `held` is the size of the mover's
    hand, and `drawn` the number of cards that the end of a turn added to it.
    """

    turn: int
    mover: int
    step: Step
    tops: Tops
    held: int
    owed: int
    due: tuple[Pile, ...]
    requests: tuple[Request, ...]
    drawn: int = 0


History: TypeAlias = tuple[PastStep, ...]


@dataclass(frozen=True, slots=True)
class View(Pictured):
    """One seat's knowledge. It holds no deck, seed or other hand, so whatever reads it cannot cheat.

    Seats count from 1. `hand` and `unseen` are sorted, `hand_sizes` is in seat order, `played` counts the
    cards of the turn in progress, and `requests` are those that stand, sorted by seat and pile. `due` are the
    burning piles that this turn must cover. `lost` is set by a loss that the cards alone do not show: a turn that ended
    with fire due, or a partner who is stuck.

    `quiet` are the partners who may have a reason to ask and say nothing, as people do. It and `history` are no part
    of a view's equality or hash, so a cache of anything that reads them needs them in its key.
    """

    rules: Rules
    tops: Tops
    hand: tuple[int, ...]
    unseen: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    seat: int = 1
    mover: int = 1
    played: int = 0
    requests: tuple[Request, ...] = ()
    due: tuple[Pile, ...] = ()
    lost: bool = False
    history: History = field(default=(), compare=False, repr=False)
    quiet: tuple[int, ...] = field(default=(), compare=False, repr=False)

    @property
    def cards_left(self) -> int:
        return len(self.hand) + len(self.unseen)

    @property
    def deck_size(self) -> int:
        return self.cards_left - sum(self.hand_sizes)

    @property
    def live(self) -> tuple[int, ...]:
        """The cards not yet played."""
        return tuple(sorted(self.hand + self.unseen))

    @property
    def gone(self) -> tuple[int, ...]:
        """The cards already played."""
        return tuple(sorted(set(CARDS).difference(self.hand, self.unseen)))

    @property
    def partners(self) -> tuple[int, ...]:
        """The other seats, in playing order after this one."""
        players = self.rules.players
        return tuple((self.seat + offset) % players + 1 for offset in range(players - 1))

    @property
    def owed(self) -> int:
        """The cards that the mover must still play in this turn."""
        return max(0, self.rules.minimum(self.deck_size) - self.played)

    @property
    def to_draw(self) -> int:
        """The cards that the mover would draw on ending the turn now: none, if that loses to fire."""
        return 0 if self.due else min(self.deck_size, self.rules.hand_size - self.hand_sizes[self.mover - 1])

    @property
    def next_mover(self) -> int:
        """The seat that would move next if the turn ended now. It is the mover again if no other has cards."""
        players = self.rules.players
        others = ((self.mover + offset) % players + 1 for offset in range(players - 1))
        return next((seat for seat in others if self.hand_sizes[seat - 1]), self.mover)

    @property
    def burning(self) -> tuple[Pile, ...]:
        """The piles with a fire card on top. Those not `due` were lit in this turn, and are due in the next."""
        return self.rules.burning(self.tops)

    @property
    def legal(self) -> tuple[Play, ...]:
        """The plays open to this hand, by card and then by pile."""
        return tuple(Play(card, pile) for card in self.hand for pile in PILES if pile.accepts(self.tops[pile], card))

    @property
    def outcome(self) -> Outcome | None:
        """The result, as far as this seat can tell: only the mover knows of being stuck."""
        if self.cards_left == 0:
            return Outcome(0)
        if self.lost:
            return Outcome(self.cards_left, self.mover) if self.owed else Outcome(self.cards_left, burnt=self.due)
        if self.seat == self.mover and self.owed and not any(self.fits(card) for card in self.hand):
            return Outcome(self.cards_left, self.mover)
        return None

    def fits(self, card: int) -> tuple[Pile, ...]:
        """The piles that accept a card now."""
        return _fitting(card, *self.tops)

    def passed(self, play: Play) -> tuple[int, ...]:
        """The live cards between the pile's top and the card: a play passes them, a backward trick wins them back."""
        low, high = sorted((self.tops[play.pile], play.card))
        live = self.live
        return live[bisect_right(live, low) : bisect_left(live, high)]

    def play(self, step: Play | Request) -> "View":
        """The view after one of this seat's cards, or after anybody's request."""
        self.check_not_over()
        if isinstance(step, Request):
            return self.with_request(step)
        if self.seat != self.mover:
            raise IllegalMove(phrase("It is player {seat}'s turn."), seat=self.mover)
        return self.with_card(step)

    def after(self, steps: Iterable[Play | Request]) -> "View":
        """The view after several steps of the same turn."""
        view = self
        for step in steps:
            view = view.play(step)
        return view

    def end_turn(self, drawn: Iterable[int] = ()) -> "View":
        """The view after the mover stops and draws. `drawn` are the new cards if this seat is the mover."""
        self.check_turn_may_end()
        drawn = self._checked_draw(drawn)
        count, mover = self.to_draw, self.next_mover
        history = self._history_with(END_TURN, count)
        if self.due:
            return replace(self, lost=True, history=history)
        return replace(
            self,
            hand=tuple(sorted(self.hand + drawn)),
            unseen=tuple(card for card in self.unseen if card not in drawn),
            hand_sizes=self._sizes_with(count),
            mover=mover,
            played=0,
            requests=tuple(request for request in self.requests if request.seat != mover),
            due=self.burning,
            history=history,
        )

    def check_not_over(self) -> None:
        if self.outcome is not None:
            raise IllegalMove(phrase("The game is over."))

    def check_turn_may_end(self) -> None:
        """Raise unless the mover may stop here. Stopping with fire due is allowed, and loses."""
        self.check_not_over()
        if self.owed:
            raise IllegalMove(
                phrase("The turn cannot end yet: it has {played} of at least {minimum} cards."),
                played=self.played,
                minimum=self.played + self.owed,
            )

    def with_card(self, play: Play) -> "View":
        """The view after the mover's card: one of this hand, or an unseen one if a partner is to move."""
        card, pile, own = play.card, Pile(play.pile), self.seat == self.mover
        if own and card not in self.hand:
            raise IllegalMove(phrase("Player {seat} does not hold {card}."), seat=self.seat, card=card)
        if not own:
            if not self.hand_sizes[self.mover - 1]:
                raise IllegalMove(phrase("Player {seat} has no cards left to play."), seat=self.mover)
            self._check_unseen(card)
        if not pile.accepts(self.tops[pile], card):
            raise _misfit(card, pile, self.tops[pile])
        return replace(
            self,
            tops=(*self.tops[:pile], card, *self.tops[pile + 1 :]),
            hand=tuple(held for held in self.hand if held != card),
            unseen=self.unseen if own else tuple(other for other in self.unseen if other != card),
            hand_sizes=self._sizes_with(-1),
            played=self.played + 1,
            requests=tuple(request for request in self.requests if request.pile != pile),
            due=self.due and tuple(each for each in self.due if each != pile),
            history=self._history_with(Play(int(card), pile)),
        )

    def with_request(self, request: Request) -> "View":
        """The view with a request made or withdrawn, even if the game is over."""
        seat, pile = request.seat, Pile(request.pile)
        if request.strength not in tuple(Strength):
            raise IllegalMove(phrase("A request is careful, keep-off or clear, not “{word}”."), word=request.strength)
        if not self.rules.requests:
            raise IllegalMove(phrase("This game is played without requests."))
        if seat not in self.rules.seats:
            raise IllegalMove(phrase("There is no player {seat} at this table."), seat=seat)
        if seat == self.mover:
            raise IllegalMove(phrase("Player {seat} is to move, and only the others may make requests."), seat=seat)
        if self.hand_sizes[seat - 1] == 0:
            raise IllegalMove(phrase("Player {seat} has no cards, and so makes no requests."), seat=seat)
        request = Request(int(seat), Strength(request.strength), pile)
        standing = [other for other in self.requests if (other.seat, other.pile) != (seat, pile)]
        if request.strength != Strength.CLEAR:
            standing.append(request)
        standing.sort(key=lambda each: (each.seat, each.pile))
        return replace(self, requests=tuple(standing), history=self._history_with(request))

    def _sizes_with(self, more: int) -> tuple[int, ...]:
        return tuple(size + more * (seat == self.mover) for seat, size in enumerate(self.hand_sizes, 1))

    def _history_with(self, step: Step, drawn: int = 0) -> History:
        turn = self.history[-1].turn + (self.history[-1].step is END_TURN) if self.history else 1
        held = self.hand_sizes[self.mover - 1]
        return (
            *self.history,
            PastStep(turn, self.mover, step, self.tops, held, self.owed, self.due, self.requests, drawn),
        )

    def _checked_draw(self, cards: Iterable[int]) -> tuple[int, ...]:
        drawn = checked_cards(cards)
        if drawn and self.due:
            template = phrase("The fire on pile {pile} was not covered in time, so the game is lost and nobody draws.")
            raise IllegalMove(template, pile=self.due[0])
        if drawn and self.seat != self.mover:
            raise IllegalMove(phrase("Player {seat} is to draw, and their cards stay hidden."), seat=self.mover)
        if self.seat == self.mover and len(drawn) != self.to_draw:
            template = phrase("The number of cards to draw is {count}, not {given}.")
            raise IllegalMove(template, count=self.to_draw, given=len(drawn))
        for card in drawn:
            self._check_unseen(card)
        return drawn

    def _check_unseen(self, card: int) -> None:
        if card in self.hand:
            raise IllegalMove(phrase("Card {card} is in your hand."), card=card)
        if card not in self.unseen:
            checked_cards([card])
            raise IllegalMove(phrase("Card {card} has already been played."), card=card)


def _misfit(card: int, pile: Pile, top: int) -> IllegalMove:
    """Say what the pile does accept."""
    back = pile.backward_card(top)
    if pile.rises and back is not None:
        template = phrase("{card} does not fit pile {pile}: it takes cards above {top}, or exactly {back}.")
    elif pile.rises:
        template = phrase("{card} does not fit pile {pile}: it takes cards above {top}.")
    elif back is not None:
        template = phrase("{card} does not fit pile {pile}: it takes cards below {top}, or exactly {back}.")
    else:
        template = phrase("{card} does not fit pile {pile}: it takes cards below {top}.")
    return IllegalMove(template, card=card, pile=pile, top=top, back=back)


@lru_cache(maxsize=2**14)
def _fitting(card: int, *tops: int) -> tuple[Pile, ...]:
    """The charts ask this of every live card, several times for each move."""
    return tuple(pile for pile in PILES if pile.accepts(tops[pile], card))
