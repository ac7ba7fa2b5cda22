"""A whole game, hidden cards included. Players and advisors get a `View` of it, never the game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from thegame.engine.deals import checked_deck, shuffled
from thegame.engine.errors import IllegalMove, ImpossiblePosition, phrase
from thegame.engine.rules import END_TURN, START_TOPS, Outcome, Pile, Play, Request, Rules, Step, Strength, Tops, Turn
from thegame.engine.view import View


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game: start one with `Game.deal`, and `play` returns the next.

    `order` is the 98 cards as dealt, `deck` the part not yet drawn, and `steps` all that has happened.
    """

    rules: Rules
    seed: int | None
    order: tuple[int, ...] = field(repr=False)
    first: int
    hands: tuple[tuple[int, ...], ...] = field(repr=False)
    deck: tuple[int, ...] = field(repr=False)
    mover: int
    tops: Tops = START_TOPS
    played: int = 0
    requests: tuple[Request, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)

    @classmethod
    def deal(
        cls, rules: Rules, seed: int | None = None, *, deck: Iterable[int] | None = None, first: int = 1
    ) -> "Game":
        """Deal from a seed or from the 98 cards in order. If both are given they must agree."""
        if deck is not None:
            order = checked_deck(deck)
            if seed is not None and order != shuffled(seed):
                raise ImpossiblePosition(phrase("The deck is not the one that seed {seed} deals."), seed=seed)
        elif seed is not None:
            order = shuffled(seed)
        else:
            raise ImpossiblePosition(phrase("A game needs a seed or a deck."))
        if first not in rules.seats:
            raise ImpossiblePosition(phrase("There is no seat {seat} at this table."), seat=first)
        size = rules.hand_size
        hands = tuple(tuple(sorted(order[(seat - 1) * size : seat * size])) for seat in rules.seats)
        return cls(rules, seed, order, first, hands, order[size * rules.players :], mover=first)

    @property
    def cards_left(self) -> int:
        return len(self.deck) + sum(map(len, self.hands))

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None while the game goes on."""
        return self.view().outcome

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default the mover."""
        seat = self.mover if seat is None else seat
        if seat not in self.rules.seats:
            raise ImpossiblePosition(phrase("There is no seat {seat} at this table."), seat=seat)
        unseen = sum(self.hands[: seat - 1] + self.hands[seat:], self.deck)
        return View(
            rules=self.rules,
            tops=self.tops,
            hand=self.hands[seat - 1],
            unseen=tuple(sorted(unseen)),
            hand_sizes=tuple(map(len, self.hands)),
            seat=seat,
            mover=self.mover,
            played=self.played,
            requests=self.requests,
        )

    def play(self, step: Step) -> "Game":
        """The game after one card, one request or `END_TURN`."""
        if step is END_TURN:
            return self._with_turn_ended()
        if not isinstance(step, Play | Request):
            raise IllegalMove(phrase("{step} is not a play, a request or the end of a turn."), step=repr(step))
        view = self.view().play(step)
        return replace(
            self,
            hands=self._with_hand(view.hand),
            tops=view.tops,
            played=view.played,
            requests=view.requests,
            steps=(*self.steps, _typed(step)),
        )

    def play_turn(self, turn: Turn) -> "Game":
        """The game after these cards and, unless they end the game, the draw."""
        game = self.after(turn)
        return game if turn and game.outcome else game.play(END_TURN)

    def after(self, steps: Iterable[Step]) -> "Game":
        """The game after several steps."""
        game = self
        for step in steps:
            game = game.play(step)
        return game

    def rewound(self, steps: int = 0) -> "Game":
        """The game as it stood after its first `steps` steps."""
        return Game.deal(self.rules, self.seed, deck=self.order, first=self.first).after(self.steps[:steps])

    def history(self) -> Iterator["Game"]:
        """The game at the deal, and after each step."""
        game = self.rewound()
        yield game
        for step in self.steps:
            game = game.play(step)
            yield game

    def _repr_html_(self) -> str:
        from thegame.export.inline import picture

        return picture(self)

    def _with_hand(self, hand: Iterable[int]) -> tuple[tuple[int, ...], ...]:
        return (*self.hands[: self.mover - 1], tuple(sorted(hand)), *self.hands[self.mover :])

    def _with_turn_ended(self) -> "Game":
        view = self.view()
        view.check_turn_may_end()
        drawn = self.rules.hand_size - len(view.hand)
        hands = self._with_hand(view.hand + self.deck[:drawn])
        mover = next(seat for seat in (*view.partners, self.mover) if hands[seat - 1])
        return replace(
            self,
            hands=hands,
            deck=self.deck[drawn:],
            mover=mover,
            played=0,
            requests=tuple(request for request in self.requests if request.seat != mover),
            steps=(*self.steps, END_TURN),
        )


def _typed(step: Play | Request) -> Play | Request:
    """A caller may name a pile by its index; the history holds the real thing."""
    if isinstance(step, Play):
        return Play(int(step.card), Pile(step.pile))
    return Request(int(step.seat), Strength(step.strength), Pile(step.pile))
