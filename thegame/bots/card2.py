"""The second strategy card as a player. It prices the table that a turn leaves, and knows nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from thegame.bots.bot import Bot
from thegame.bots.card import FIRE_PRICE
from thegame.bots.card_sets import AHEAD, BEHIND, as_set, in_order
from thegame.engine.rules import PILES, TRICK, Pile, Play, Strength, Tops, Turn
from thegame.engine.view import View

OPENINGS: Final = 3
"""How many of the cheapest first moves it follows up."""

NEAR: Final = 5
IN_SIGHT: Final = 15
"""A held card is near, or else in sight, if some pile takes it past at most so many unseen cards."""

_DECISIVE: Final = 1000


@dataclass(frozen=True)
class Prices:
    """Points, of which a live card passed costs 1. Those from `played` on are earned, and the others paid."""

    twin: int = 1
    """Further, for a passed card that neither pile of that direction takes."""
    last_pile: int = 2
    """Further, for a passed card that is left with one pile."""
    no_pile: int = 5
    careful: int = 7
    keep_off: int = 15
    played: int = 5
    played_last: int = 3
    """In place of `played` and of all that the hand earns, once the deck is empty."""
    open_trick: int = 4
    stored_trick: int = 3
    pair: int = 3
    half_pair: int = 2
    near_card: int = 3
    card_in_sight: int = 2


ALONE: Final = Prices()
IN_A_TEAM: Final = Prices(half_pair=1, near_card=0, card_in_sight=0)


class Card2(Bot):
    """Plays the cheapest moves that cover the owed cards, then every move that makes the turn cheaper."""

    name = "card2"

    def plan(self, view: View) -> Turn:
        pricing = Pricing(view, IN_A_TEAM if view.partners else ALONE)
        line = min(pricing.covering(pricing.start, OPENINGS), key=lambda each: (pricing.owes(each), each.rank))
        while (longer := min([line, *pricing.moves(line)], key=lambda each: each.rank)) is not line:
            line = longer
        return line.turn


class Line(NamedTuple):
    """Some plays of a turn, their price, and the table after them."""

    price: int
    plays: tuple[tuple[int, Pile], ...]
    tops: Tops
    hand: int

    @property
    def rank(self) -> tuple[int, int]:
        return self.price, -len(self.plays)

    @property
    def turn(self) -> Turn:
        return tuple(map(Play._make, self.plays))


class Pricing:
    """A move is a backward trick, a run to one of a pile's `nearest` cards, or a run to a pair 10 apart."""

    def __init__(self, view: View, prices: Prices, nearest: int = 1) -> None:
        self._view, self._prices, self._nearest = view, prices, nearest
        self._unseen, self._drawing, self._owed = as_set(view.unseen), view.deck_size > 0, view.owed
        self._asked: dict[Pile, Strength] = {}
        for _, strength, pile in view.requests:
            if self._asked.get(pile) != Strength.KEEP_OFF:
                self._asked[pile] = strength
        self._reaches: dict[tuple[Pile, int, int], int] = {}
        self._before = _shut_out(view.tops)
        self.start = self.priced((), view.tops, as_set(view.hand))

    def owes(self, line: Line) -> int:
        return max(0, self._owed - len(line.plays))

    def covering(self, line: Line, openings: int) -> Iterator[Line]:
        """The ways to reach the owed number of cards, or to get stuck trying."""
        moves = sorted(self.moves(line), key=lambda each: each.rank) if self.owes(line) else []
        if not moves:
            yield line
        yield from (move for move in moves if not self.owes(move))
        for move in [move for move in moves if self.owes(move)][:openings]:
            yield from self.covering(move, openings)

    def moves(self, line: Line) -> Iterator[Line]:
        """The line after each move that is open to it. A chain of tricks may be broken off anywhere."""
        for pile in PILES:
            yield from self._tricks(line, pile, [])
            ahead = AHEAD[pile][line.tops[pile]]
            held = in_order(line.hand & ahead, pile)
            for index, card in enumerate(held):
                back = BEHIND[pile][card] & line.hand
                if index < self._nearest or back & ~ahead:
                    yield self.after(line, pile, held[: index + 1])
                if back:
                    chain = _chain(pile, card, line.hand)
                    yield from self._tricks(line, pile, [each for each in held[: index + 1] if each not in chain])

    def after(self, line: Line, pile: Pile, cards: list[int]) -> Line:
        tops = (*line.tops[:pile], cards[-1], *line.tops[pile + 1 :])
        return self.priced((*line.plays, *[(card, pile) for card in cards]), tops, line.hand ^ as_set(cards))

    def priced(self, plays: tuple[tuple[int, Pile], ...], tops: Tops, hand: int) -> Line:
        prices, unseen, live = self._prices, self._unseen, self._unseen | hand
        weights = (1, 1, 1, 1, prices.twin, prices.twin, prices.last_pile, prices.no_pile)
        price = sum(
            weight * ((live & now).bit_count() - (live & before).bit_count())
            for weight, now, before in zip(weights, _shut_out(tops), self._before, strict=True)
            if now != before
        )
        price -= prices.open_trick * sum(bool(BEHIND[pile][tops[pile]] & unseen) for pile in PILES)
        price += sum(self._request_price(pile, tops[pile]) for pile in self._asked)
        if self._view.rules.fire:
            uncovered = sum(tops[pile] == self._view.tops[pile] for pile in self._view.due)
            price += _DECISIVE * uncovered + FIRE_PRICE * len(self._view.rules.burning(tops))
        if self._drawing:
            price -= prices.played * len(plays) + self._hand_worth(tops, hand)
        else:
            price -= prices.played_last * len(plays) + _DECISIVE * (not live)
        return Line(price, plays, tops, hand)

    def within(self, most: int, tops: Tops, hand: int) -> int:
        """How many held cards can make a backward trick, or be played past at `most` so many unseen cards."""
        reached = 0
        for pile, top in zip(PILES, tops, strict=True):
            if (reach := self._reaches.get((pile, top, most))) is None:
                beyond = self._unseen & AHEAD[pile][top]
                for _ in range(min(most, beyond.bit_count())):
                    beyond ^= 1 << _nearest(beyond, pile)
                too_far = AHEAD[pile][_nearest(beyond, pile)] if beyond else 0
                reach = self._reaches[pile, top, most] = AHEAD[pile][top] & ~too_far | BEHIND[pile][top]
            reached |= reach
        return (hand & reached).bit_count()

    def _tricks(self, line: Line, pile: Pile, run: list[int]) -> Iterator[Line]:
        chain = _chain(pile, run[-1] if run else line.tops[pile], line.hand)
        return (self.after(line, pile, run + chain[:length]) for length in range(1, len(chain) + 1))

    def _hand_worth(self, tops: Tops, hand: int) -> int:
        prices, unseen = self._prices, self._unseen
        worth = (
            prices.stored_trick * stored_tricks(tops, hand).bit_count()
            + prices.pair * (hand & hand >> TRICK).bit_count()
            + prices.half_pair * (hand & (unseen << TRICK | unseen >> TRICK)).bit_count()
        )
        if prices.near_card:
            near = self.within(NEAR, tops, hand)
            worth += prices.near_card * near + prices.card_in_sight * (self.within(IN_SIGHT, tops, hand) - near)
        return worth

    def _request_price(self, pile: Pile, top: int) -> int:
        passed = AHEAD[pile][self._view.tops[pile]] & ~AHEAD[pile][top]
        if self._asked[pile] == Strength.KEEP_OFF:
            return self._prices.keep_off * bool(passed)
        return self._prices.careful * bool(passed & self._unseen)


def stored_tricks(tops: Tops, hand: int) -> int:
    """The set of held cards that can make a backward trick at once."""
    return hand & (BEHIND[0][tops[0]] | BEHIND[1][tops[1]] | BEHIND[2][tops[2]] | BEHIND[3][tops[3]])


def _shut_out(tops: Tops) -> tuple[int, ...]:
    """The sets of cards shut out of each pile, of each direction, of all piles but one at most, and of all."""
    a, b, c, d = AHEAD[0][tops[0]], AHEAD[1][tops[1]], AHEAD[2][tops[2]], AHEAD[3][tops[3]]
    return ~a, ~b, ~c, ~d, ~(a | b), ~(c | d), ~(a & b | c & d | (a | b) & (c | d)), ~(a | b | c | d)


def _nearest(cards: int, pile: Pile) -> int:
    return (cards & -cards if pile < 2 else cards).bit_length() - 1


def _chain(pile: Pile, top: int, hand: int) -> list[int]:
    """The held cards that take a pile back from `top`, one after another."""
    chain = []
    while back := BEHIND[pile][top] & hand:
        chain.append(top := back.bit_length() - 1)
    return chain
