"""The advanced strategy card as a player. It prices the table that a turn leaves, and knows nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from thegame.bots.bot import Bot
from thegame.bots.card import AHEAD, BEHIND, FIRE_PRICE, as_set, in_order
from thegame.engine.rules import CARDS, PILES, TRICK, Pile, Play, Strength, Tops, Turn
from thegame.engine.view import View

OPENINGS: Final = 3
"""How many of the cheapest first moves it follows up."""

STEP: Final = 4
"""A kept card earns a point less for every so many unseen cards that it would pass."""

LOW_DECK: Final = 20

_DECISIVE: Final = 1000


@dataclass(frozen=True)
class Prices:
    """Points, of which a live card passed costs 1. Those from `played` on are earned, and the others paid."""

    twin: int = 1
    """Further, for a passed card that neither pile of that direction takes."""
    two_piles: int = 1
    """Further, for a passed card that is left with two piles."""
    last_pile: int = 4
    no_pile: int = 10
    careful: int = 8
    keep_off: int = 20
    played: int = 9
    played_late: int = 6
    """In place of `played`, once the deck holds fewer than `LOW_DECK` cards."""
    played_last: int = 2
    """In place of `played` and of all that the hand earns, once the deck is empty."""
    open_trick: int = 5
    stored_trick: int = 3
    pair: int = 3
    half_pair: int = 3
    """For each unseen card that is 10 away from a kept one."""
    near_card: int = 5


ALONE: Final = Prices()
IN_A_TEAM: Final = Prices(played=8, played_late=8, half_pair=2, near_card=0)


class Card2(Bot):
    """Plays the cheapest moves that cover the owed cards, then every move that makes the turn cheaper."""

    name = "card2"

    def plan(self, view: View) -> Turn:
        pricing = Pricing(view, IN_A_TEAM if view.partners else ALONE)
        line = min(pricing.covering(pricing.start, OPENINGS), key=lambda each: (pricing.owes(each), each.rank))
        while (longer := min([line, *pricing.moves(line)], key=lambda each: each.rank)) is not line:
            line = longer
        return line.turn


class PricedTurn(NamedTuple):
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
        self._below = [(self._unseen & (1 << card) - 1).bit_count() for card in range(CARDS.stop + 1)]
        self._before = _shut_out(view.tops)
        self.start = self.priced((), view.tops, as_set(view.hand))

    def owes(self, line: PricedTurn) -> int:
        return max(0, self._owed - len(line.plays))

    def covering(self, line: PricedTurn, openings: int) -> Iterator[PricedTurn]:
        """The ways to reach the owed number of cards, or to get stuck trying."""
        moves = sorted(self.moves(line), key=lambda each: each.rank) if self.owes(line) else []
        if not moves:
            yield line
        yield from (move for move in moves if not self.owes(move))
        for move in [move for move in moves if self.owes(move)][:openings]:
            yield from self.covering(move, openings)

    def moves(self, line: PricedTurn) -> Iterator[PricedTurn]:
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

    def after(self, line: PricedTurn, pile: Pile, cards: list[int]) -> PricedTurn:
        tops = (*line.tops[:pile], cards[-1], *line.tops[pile + 1 :])
        return self.priced((*line.plays, *[(card, pile) for card in cards]), tops, line.hand ^ as_set(cards))

    def priced(self, plays: tuple[tuple[int, Pile], ...], tops: Tops, hand: int) -> PricedTurn:
        prices, unseen, live = self._prices, self._unseen, self._unseen | hand
        weights = (1, 1, 1, 1, prices.twin, prices.twin, prices.two_piles, prices.last_pile, prices.no_pile)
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
            each = prices.played_late if self._view.deck_size < LOW_DECK else prices.played
            price -= each * len(plays) + self._hand_worth(tops, hand)
        else:
            price -= prices.played_last * len(plays) + _DECISIVE * (not live)
        return PricedTurn(price, plays, tops, hand)

    def distances(self, tops: Tops, hand: int) -> Iterator[int]:
        """For each held card that a pile takes, the fewest unseen cards that it passes."""
        below, stored = self._below, stored_tricks(tops, hand)
        for card in in_order(hand, Pile.C):
            passed = [below[card] - below[top] for top in tops[:2] if top < card]
            passed += [below[top] - below[card] for top in tops[2:] if top > card]
            if stored >> card & 1:
                yield 0
            elif passed:
                yield min(passed)

    def _tricks(self, line: PricedTurn, pile: Pile, run: list[int]) -> Iterator[PricedTurn]:
        chain = _chain(pile, run[-1] if run else line.tops[pile], line.hand)
        return (self.after(line, pile, run + chain[:length]) for length in range(1, len(chain) + 1))

    def _hand_worth(self, tops: Tops, hand: int) -> int:
        prices, unseen = self._prices, self._unseen
        distances = self.distances(tops, hand) if prices.near_card else ()
        return (
            prices.stored_trick * stored_tricks(tops, hand).bit_count()
            + prices.pair * (hand & hand >> TRICK).bit_count()
            + prices.half_pair * ((hand & unseen << TRICK).bit_count() + (hand & unseen >> TRICK).bit_count())
            + sum(max(0, prices.near_card - passed // STEP) for passed in distances)
        )

    def _request_price(self, pile: Pile, top: int) -> int:
        passed = AHEAD[pile][self._view.tops[pile]] & ~AHEAD[pile][top]
        if self._asked[pile] == Strength.KEEP_OFF:
            return self._prices.keep_off * bool(passed)
        return self._prices.careful * bool(passed & self._unseen)


def stored_tricks(tops: Tops, hand: int) -> int:
    """The set of held cards that can make a backward trick at once."""
    return hand & (BEHIND[0][tops[0]] | BEHIND[1][tops[1]] | BEHIND[2][tops[2]] | BEHIND[3][tops[3]])


def _shut_out(tops: Tops) -> tuple[int, ...]:
    """The sets of cards shut out of each pile, of each direction, and of at least two, three and four piles."""
    a, b, c, d = ~AHEAD[0][tops[0]], ~AHEAD[1][tops[1]], ~AHEAD[2][tops[2]], ~AHEAD[3][tops[3]]
    up, down = a & b, c & d
    return a, b, c, d, up, down, up | down | (a | b) & (c | d), up & (c | d) | down & (a | b), up & down


def _chain(pile: Pile, top: int, hand: int) -> list[int]:
    """The held cards that take a pile back from `top`, one after another."""
    chain = []
    while back := BEHIND[pile][top] & hand:
        chain.append(top := back.bit_length() - 1)
    return chain
