"""What one seat knows, and every rule that can be applied with that knowledge alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.rules import CARDS, PILES, Outcome, Pile, Play, Request, Rules, Strength, Tops


@dataclass(frozen=True, slots=True)
class View:
    """One seat's knowledge. It holds no deck, seed or other hand, so whatever reads it cannot cheat.

    Seats count from 1. `hand` and `unseen` are sorted, `hand_sizes` is in seat order, `played` counts the
    cards of the turn in progress, and `requests` are those that stand, sorted by seat and pile.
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
    def legal(self) -> tuple[Play, ...]:
        """The plays open to this hand, by card and then by pile."""
        return tuple(Play(card, pile) for card in self.hand for pile in PILES if pile.accepts(self.tops[pile], card))

    @property
    def outcome(self) -> Outcome | None:
        """The result, as far as this seat can tell: only the mover knows of being stuck."""
        if self.cards_left == 0:
            return Outcome(0)
        if self.seat == self.mover and self.owed and not any(self.fits(card) for card in self.hand):
            return Outcome(self.cards_left, self.mover)
        return None

    def fits(self, card: int) -> tuple[Pile, ...]:
        """The piles that accept a card now."""
        return tuple(pile for pile in PILES if pile.accepts(self.tops[pile], card))

    def passed(self, play: Play) -> tuple[int, ...]:
        """The live cards between the pile's top and the card: a play passes them, a backward trick wins them back."""
        low, high = sorted((self.tops[play.pile], play.card))
        return tuple(card for card in self.live if low < card < high)

    def play(self, step: Play | Request) -> "View":
        """The view after one of this seat's cards, or after anybody's request."""
        if self.outcome is not None:
            raise IllegalMove(phrase("The game is over."))
        return self.with_request(step) if isinstance(step, Request) else self._with_card(step)

    def after(self, steps: Iterable[Play | Request]) -> "View":
        """The view after several steps of the same turn."""
        view = self
        for step in steps:
            view = view.play(step)
        return view

    def check_turn_may_end(self) -> None:
        """Raise unless the mover may stop here."""
        if self.outcome is not None:
            raise IllegalMove(phrase("The game is over."))
        if self.owed:
            raise IllegalMove(
                phrase("The turn cannot end yet: it has {played} of at least {minimum} cards."),
                played=self.played,
                minimum=self.played + self.owed,
            )

    def _repr_html_(self) -> str:
        from thegame.export.inline import picture

        return picture(self)

    def _with_card(self, play: Play) -> "View":
        card, pile = play.card, Pile(play.pile)
        if self.seat != self.mover:
            raise IllegalMove(phrase("It is seat {seat}'s turn."), seat=self.mover)
        if card not in self.hand:
            raise IllegalMove(phrase("Seat {seat} does not hold {card}."), seat=self.seat, card=card)
        if not pile.accepts(self.tops[pile], card):
            raise _misfit(card, pile, self.tops[pile])
        return replace(
            self,
            tops=tuple(card if each == pile else top for each, top in enumerate(self.tops)),
            hand=tuple(held for held in self.hand if held != card),
            hand_sizes=tuple(size - (seat == self.seat) for seat, size in enumerate(self.hand_sizes, 1)),
            played=self.played + 1,
            requests=tuple(request for request in self.requests if request.pile != pile),
        )

    def with_request(self, request: Request) -> "View":
        """The view with a request made or withdrawn, even if the game is over."""
        seat, pile = request.seat, Pile(request.pile)
        if request.strength not in tuple(Strength):
            raise IllegalMove(phrase("A request is careful, keep-off or clear, not “{word}”."), word=request.strength)
        if not self.rules.requests:
            raise IllegalMove(phrase("This game is played without requests."))
        if seat not in self.rules.seats:
            raise IllegalMove(phrase("There is no seat {seat} at this table."), seat=seat)
        if seat == self.mover:
            raise IllegalMove(phrase("Seat {seat} is to move, and only the others may make requests."), seat=seat)
        if self.hand_sizes[seat - 1] == 0:
            raise IllegalMove(phrase("Seat {seat} has no cards, and so makes no requests."), seat=seat)
        standing = [other for other in self.requests if (other.seat, other.pile) != (seat, pile)]
        if request.strength != Strength.CLEAR:
            standing.append(Request(seat, Strength(request.strength), pile))
        return replace(self, requests=tuple(sorted(standing, key=lambda each: (each.seat, each.pile))))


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
