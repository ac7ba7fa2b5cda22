"""A whole game, hidden cards included. Players and advisors get a `View` of it, never the game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256
from typing import Final

from thegame.engine.errors import IllegalMove, ImpossiblePosition, phrase
from thegame.engine.rules import (
    CARDS,
    END_TURN,
    START_TOPS,
    Outcome,
    Pile,
    Play,
    Request,
    Rules,
    Step,
    Tops,
    Turn,
    checked_cards,
)
from thegame.engine.view import History, Pictured, View

LAST_SEED: Final = 2**63 - 1


def shuffled(seed: int) -> tuple[int, ...]:
    """The 98 cards in the dealing order of a seed. It must never change, so no library's shuffle is involved."""
    if type(seed) is not int or not 0 <= seed <= LAST_SEED:
        raise ImpossiblePosition(
            phrase("A seed is a whole number from 0 to {last}, not {seed}."), last=LAST_SEED, seed=seed
        )
    return tuple(sorted(CARDS, key=lambda card: sha256(f"thegame/deal/1/{seed}/{card}".encode("ascii")).digest()))


def seed_of_day(day: date) -> int:
    """The seed of the deal of the day: the date's digits, such as 20270131."""
    return day.year * 10_000 + day.month * 100 + day.day


def checked_deck(cards: Iterable[int]) -> tuple[int, ...]:
    """The same cards, if they are the whole deck."""
    deck = checked_cards(cards)
    if missing := set(CARDS).difference(deck):
        raise ImpossiblePosition(phrase("The deck lacks card {card}: it needs all of 2 to 99."), card=min(missing))
    return deck


@dataclass(frozen=True, slots=True)
class Game(Pictured):
    """An immutable game: start one with `Game.deal`, and `play` returns the next.

    `order` is the 98 cards as dealt, `deck` the part not yet drawn, and `steps` all that has happened. `events`
    is the public history that its views carry.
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
    due: tuple[Pile, ...] = ()
    lost: bool = False
    events: History = field(default=(), compare=False, repr=False)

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
            raise ImpossiblePosition(phrase("There is no player {seat} at this table."), seat=first)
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
            raise ImpossiblePosition(phrase("There is no player {seat} at this table."), seat=seat)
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
            due=self.due,
            lost=self.lost,
            history=self.events,
        )

    def play(self, step: Step) -> "Game":
        """The game after one card, one request or `END_TURN`."""
        view, deck = self.view(), self.deck
        if step is END_TURN:
            view, deck = view.end_turn(deck[: view.to_draw]), deck[view.to_draw :]
        elif isinstance(step, Play | Request):
            view = view.play(step)
        else:
            raise IllegalMove(phrase("{step} is not a play, a request or the end of a turn."), step=repr(step))
        return replace(
            self,
            hands=(*self.hands[: self.mover - 1], view.hand, *self.hands[self.mover :]),
            deck=deck,
            mover=view.mover,
            tops=view.tops,
            played=view.played,
            requests=view.requests,
            steps=(*self.steps, view.history[-1].step),
            due=view.due,
            lost=view.lost,
            events=view.history,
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
