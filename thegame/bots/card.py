"""The strategy card as a player. It prices each move in points, as the card teaches, and knows nothing else."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from thegame.bots.bot import Bot
from thegame.engine.rules import CARDS, PILES, TRICK, Pile, Play, Request, Strength, Tops, Turn
from thegame.engine.view import View

ALL: Final = sum(1 << card for card in CARDS)

_TOPS: Final = range(CARDS.stop + 1)
AHEAD: Final = tuple(tuple(ALL & (-2 << top if pile.rises else (1 << top) - 1) for top in _TOPS) for pile in PILES)
"""By pile and top card: the cards that go forwards on it."""
BEHIND: Final = tuple(
    tuple(ALL & (1 << top >> TRICK if pile.rises else 1 << top + TRICK) for top in _TOPS) for pile in PILES
)
"""The same for its backward card."""


def as_set(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def in_order(cards: int, pile: Pile) -> list[int]:
    """The members of a set, as a pile would take them."""
    listed = []
    while cards:
        listed.append(cards.bit_length() - 1)
        cards ^= 1 << listed[-1]
    return listed[::-1] if pile < 2 else listed


OPEN_TRICK: Final = 3
"""The points that a top card is worth while the card 10 behind it is unseen."""

REQUEST_PRICES: Final = {Strength.CAREFUL: 4, Strength.KEEP_OFF: 10}

FIRE_PRICE: Final = 8
"""The points that it costs to leave a fire card on top. Fire that is due is covered at any price."""

_EVERY_MOVE: Final = 1000
_COVER: Final = 10 * _EVERY_MOVE


@dataclass(frozen=True)
class Habits:
    """The card's rules, each of which can be switched off to measure what it is worth."""

    small_steps: bool = True
    """Off: every turn opens with its second-cheapest move."""
    tricks: bool = True
    """Off: takes a backward trick that is there, but prepares none and leaves none open."""
    fresh_pile: bool = True
    """Off: a card passed costs the same on either pile."""
    tucking: bool = True
    """Off: jumps over its own cards on the way to a trick."""
    allowance: int | None = 0
    """The points per card that it pays for a move that is not owed. None: stops as soon as it may."""
    looking_ahead: bool = True
    """Off: chooses the owed moves one at a time."""
    counting: bool = True
    """Off: takes every card for live that is not in its hand."""
    talking: bool = True
    """Off: neither makes requests nor heeds them."""
    patience: bool = True
    """Off: plays all that fits once the deck is empty."""


class Card(Bot):
    """Plays the cheapest moves that cover the owed cards, then every move that costs nothing."""

    name = "card"

    def __init__(self, habits: Habits | None = None) -> None:
        self.habits = habits or Habits()

    def ask(self, view: View) -> tuple[Request, ...]:
        return super().ask(view) if self.habits.talking else ()

    def plan(self, view: View) -> Turn:
        pricing = _Pricing(view, self.habits)
        line = pricing.start
        if owed := view.owed:
            openings = sorted(pricing.moves(line), key=_price)
            if not self.habits.small_steps and not view.played:
                openings = openings[1:] or openings
            line = min(pricing.completions(line, openings, owed), key=lambda each: _rank(each, owed))
        allowance = self.habits.allowance if view.deck_size else (0 if self.habits.patience else _EVERY_MOVE)
        while allowance is not None:
            longer = min([*pricing.moves(line), line], key=lambda each: _price(each, allowance))
            if longer is line:
                break
            line = longer
        return tuple(map(Play._make, line.plays))


class _Line(NamedTuple):
    """Some moves of a turn, their price, and the table after them."""

    price: int
    plays: tuple[tuple[int, Pile], ...]
    tops: Tops
    hand: int
    used_piles: int


def _price(line: _Line, allowance: int = 0) -> tuple[int, int]:
    """At an equal price more cards are better, or a pair would be split for nothing."""
    return line.price - allowance * len(line.plays), -len(line.plays)


def _rank(line: _Line, owed: int) -> tuple[int, tuple[int, int]]:
    return max(0, owed - len(line.plays)), _price(line)


class _Pricing:
    """A move is a pile's backward trick, its nearest card, or a pair 10 apart with the held cards on the way."""

    def __init__(self, view: View, habits: Habits) -> None:
        self._habits = habits
        hand = as_set(view.hand)
        self._unseen = as_set(view.unseen) if habits.counting else ALL ^ hand
        self._open_trick = OPEN_TRICK if habits.tricks else 0
        self._asked: dict[Pile, Strength] = {}
        for request in view.requests if habits.talking else ():
            if self._asked.get(request.pile) != Strength.KEEP_OFF:
                self._asked[request.pile] = request.strength
        self._burns, self._due = view.rules.burns, view.due
        self.start = _Line(0, (), view.tops, hand, 0)

    def completions(self, line: _Line, moves: list[_Line], owed: int) -> Iterator[_Line]:
        """The ways to reach the owed number of cards that begin with one of `moves`, or to get stuck trying."""
        if not moves:
            yield line
        for move in moves if self._habits.looking_ahead else sorted(moves, key=_price)[:1]:
            if len(move.plays) >= owed:
                yield move
            else:
                yield from self.completions(move, self.moves(move), owed)

    def moves(self, line: _Line) -> list[_Line]:
        """The line after each move that is open to it."""
        return [move for pile in PILES for move in self._moves_on(line, pile)]

    def _moves_on(self, line: _Line, pile: Pile) -> list[_Line]:
        found, hand, top = [], line.hand, line.tops[pile]
        rises, ahead = pile < 2, hand & AHEAD[pile][top]
        if BEHIND[pile][top] & hand:
            found.append(self._move(line, pile, top - TRICK if rises else top + TRICK))
        pairs = ahead & (hand << TRICK if rises else hand >> TRICK) if self._habits.tricks else 0
        nearest = (ahead & -ahead) if rises else (1 << ahead.bit_length() >> 1)
        found += [self._move(line, pile, card) for card in in_order(nearest | pairs, Pile.C)]
        # A fire card with the card that covers it is one more move.
        return found + [more for move in found if self._burns(move.tops[pile]) for more in self._moves_on(move, pile)]

    def _move(self, line: _Line, pile: Pile, card: int) -> _Line:
        rises, top, ahead = pile < 2, line.tops[pile], AHEAD[pile]
        cards, hand = [card], line.hand ^ 1 << card
        while self._habits.tricks and (back := BEHIND[pile][cards[-1]] & hand):
            cards.append(back.bit_length() - 1)
            hand ^= back
        if self._habits.tucking and (tucked := hand & ahead[top] & ~ahead[card]):
            cards[:0] = in_order(tucked, pile)
            hand ^= tucked
        end, unseen = cards[-1], self._unseen

        between = (ahead[top] ^ ahead[end]) & (unseen | hand)
        price = between.bit_count()
        if self._habits.fresh_pile:
            price += (between & ~ahead[line.tops[pile ^ 1]]).bit_count()
        if (end < top) == rises:
            price = -price
        elif (asked := self._asked.get(pile)) and not line.used_piles >> pile & 1:
            price += REQUEST_PRICES[asked] if price or asked == Strength.KEEP_OFF else 0
        price += self._open_trick * (bool(BEHIND[pile][top] & unseen) - bool(BEHIND[pile][end] & unseen))
        if pile in self._due and not line.used_piles >> pile & 1:
            price -= _COVER
        price += FIRE_PRICE * (self._burns(end) - self._burns(top))

        return _Line(
            line.price + price,
            (*line.plays, *[(each, pile) for each in cards]),
            (*line.tops[:pile], end, *line.tops[pile + 1 :]),
            hand,
            line.used_piles | 1 << pile,
        )
