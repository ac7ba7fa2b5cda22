"""Exact best play in an ending, averaging over every draw and never looking at one before it is made.

Bit n of a set of cards is the n-th live card. A pile is the set of cards that it accepts, so tops that differ only
among played cards are the same pile; twin piles share a number, `LIVE` bits each. `other` is the deck in a solo game,
and the partner's hand in a team. The two highest bits of a pile are no cards: they say that fire is on top, lit in this
turn or due.

A value is a whole number, summed over all orders of the deck: wins in the high bits, less cards left in the low ones.
Comparing two values therefore ranks by wins first. 64 bits hold this for a deck of up to 12 cards.
"""

from math import factorial
from typing import Final

import numpy as np
from numba import int64
from numpy.typing import NDArray

from thegame.engine.rules import ALMOST_WON_BELOW
from thegame.search.kernel.compiler import Struct, compiled

LIVE: Final = 20
LIT, DUE = 1 << LIVE - 2, 1 << LIVE - 1
WIN_UNIT: Final = 1 << 34
ENDED: Final = -1
"""In place of the cards owed: the mover has stopped, and the draw comes next."""
HOPELESS: Final = -WIN_UNIT
MEMO_ROW: Final = 4
"""Two keys, the value and the near wins."""

ENDING: Final = np.dtype(
    [
        *((name, np.int64) for name in ("solo", "hand_size", "minimum", "steps")),
        ("accepts", np.int64, (2, LIVE)),  # by direction and top card
    ]
)
_ORDERS: Final = np.array([factorial(cards) for cards in range(LIVE + 1)], np.int64)
_HALF: Final = LIVE // 2
_HALF_SET, _SET, _TWICE = (1 << _HALF) - 1, (1 << LIVE) - 1, 1 << LIVE | 1
_COUNT: Final = np.array([cards.bit_count() for cards in range(1 << _HALF)], np.int8)
_HIGHEST: Final = np.array([cards.bit_length() - 1 for cards in range(1 << _HALF)], np.int8)


@compiled
def _count(cards: int) -> int:
    return int(_COUNT[cards & _HALF_SET] + _COUNT[cards >> _HALF])


@compiled
def _highest(cards: int) -> int:
    return int(_HALF + _HIGHEST[cards >> _HALF] if cards >> _HALF else _HIGHEST[cards])


@compiled
def _lowest(cards: int) -> int:
    return _highest(cards & -cards)


@compiled
def _worth(left: int) -> int:
    return (left == 0) * WIN_UNIT - left


@compiled
def _in_order(twins: int, live: int) -> int:
    """Twin piles without the cards played, the same whichever is which."""
    first, second = twins & (live | LIT | DUE), (twins >> LIVE) & (live | LIT | DUE)
    return min(first, second) | max(first, second) << LIVE


@compiled
def _a_turn_later(twins: int) -> int:
    """Fire that was lit falls due: the carry moves its bit up."""
    return twins + (twins & LIT * _TWICE)


@compiled
def _reachable(ending: Struct, direction: int, twins: int, live: int) -> int:
    """The cards that a direction could ever take, given those that it takes now."""
    reached = fresh = (twins | twins >> LIVE) & live
    while fresh:
        opened = ending.accepts[direction, _lowest(fresh)] & live & ~reached
        reached |= opened
        fresh = (fresh & (fresh - 1)) | opened
    return reached


@compiled
def _at_best(ending: Struct, rising: int, falling: int, live: int) -> int:
    return _worth(_count(live & ~_reachable(ending, 0, rising, live) & ~_reachable(ending, 1, falling, live)))


@compiled
def _plays(twins: int, hand: int) -> int:
    """The hand's cards for each twin. Of equal twins, one is enough."""
    return twins & (hand if twins & _SET == twins >> LIVE else hand * _TWICE)


@compiled
def _cheapest(ending: Struct, direction: int, twins: int, plays: int, live: int) -> tuple[int, int, int]:
    """The play that closes off the fewest cards: their number, the twin's shift and the card."""
    least, shift, card = LIVE + 1, 0, 0
    for twin in (0, LIVE):
        cards = (plays >> twin) & _SET
        if cards:
            nearest = _highest(cards) if direction else _lowest(cards)
            closed = _count((twins >> twin) & live) - _count(ending.accepts[direction, nearest] & live)
            if closed < least:
                least, shift, card = closed, twin, nearest
    return least, shift, card


@compiled
def _picked(places: int, cards: int) -> int:
    """The cards of a set that stand at these places in it."""
    picked = 0
    while places:
        picked |= cards & -cards & -(places & 1)
        places, cards = places >> 1, cards & (cards - 1)
    return picked


@compiled
def _next_places(places: int) -> int:
    """The next greater number with as many bits set."""
    carried = places + (places & -places)
    return carried | (places ^ carried) >> (2 + _lowest(places))


@compiled
def solve(
    ending: Struct, memo: NDArray[np.int64], hand: int, other: int, rising: int, falling: int, owed: int, to_beat: int
) -> tuple[int, int]:
    """The position's value and its near wins if the value is above `to_beat`, or else an upper bound that is not.

    `memo` has a power of two of rows. Once `ending.steps` is below zero the result is void, but the memo is sound.
    """
    live = hand | other
    orders = int(_ORDERS[_count(other)]) if ending.solo else 1
    burnt = owed == ENDED and (rising | falling) & DUE * _TWICE != 0
    if owed == ENDED and not (ending.solo and other):
        hand, other, owed = (other, hand, 1) if other else (hand, other, 1)
        rising, falling = _a_turn_later(rising), _a_turn_later(falling)
    rising, falling = _in_order(rising, live), _in_order(falling, live)
    ups, downs = _plays(rising, hand), _plays(falling, hand)
    if live == 0 or burnt or (owed > 0 and ups | downs == 0):
        return orders * _worth(_count(live)), orders * (_count(live) < ALMOST_WON_BELOW)
    key, piles = rising | hand << 2 * LIVE | (owed + 1) << 3 * LIVE, falling | other << 2 * LIVE
    mixed = (key ^ key >> 31) * 0x2545F4914F6CDD1D + (piles ^ piles >> 29) * 0x1B03738712FAD5C9
    row = (mixed >> 36) & (len(memo) - 1)
    if memo[row, 0] == key and memo[row, 1] >> 1 == piles:
        ceiling = int(memo[row, 2])
        if memo[row, 1] & 1:
            return ceiling, int(memo[row, 3])
    else:
        ceiling = orders * _at_best(ending, rising, falling, live)
    if ceiling <= to_beat:
        return ceiling, 0
    ending.steps -= 1
    if ending.steps < 0:
        return to_beat, 0

    best, near_wins = HOPELESS, 0
    if owed == ENDED:
        deck_size = _count(other)
        drawn = min(deck_size, ending.hand_size - _count(hand))
        next_owed = ending.minimum if deck_size > drawn else 1
        rising, falling = _a_turn_later(rising), _a_turn_later(falling)
        ways, places = _ORDERS[drawn], (1 << drawn) - 1
        best = orders * _at_best(ending, rising, falling, live)
        at_best = best // orders * _ORDERS[deck_size - drawn]
        while places < 1 << deck_size and best > to_beat:
            draw, needed = _picked(places, other), at_best + (to_beat - best) // ways
            value, near = solve(ending, memo, hand | draw, other ^ draw, rising, falling, next_owed, needed)
            best, near_wins, places = best + ways * (value - at_best), near_wins + ways * near, _next_places(places)
    else:
        if owed == 0:
            best, near_wins = solve(ending, memo, hand, other, rising, falling, int(int64(ENDED)), to_beat)
        # Alone with an empty deck, stopping gains nothing.
        next_owed = max(0, owed - 1) if other else 1
        while ups | downs and best < ceiling:
            up, down = _cheapest(ending, 0, rising, ups, live), _cheapest(ending, 1, falling, downs, live)
            _, shift, card = up if up[0] <= down[0] else down
            rose, fell = rising, falling
            if up[0] <= down[0]:
                ups, rose = ups ^ 1 << shift + card, (rising & ~(_SET << shift)) | ending.accepts[0, card] << shift
            else:
                downs, fell = downs ^ 1 << shift + card, (falling & ~(_SET << shift)) | ending.accepts[1, card] << shift
            value, near = solve(ending, memo, hand ^ 1 << card, other, rose, fell, next_owed, max(to_beat, best))
            if value > best:
                best, near_wins = value, near
    if ending.steps >= 0:
        memo[row, 0], memo[row, 1], memo[row, 2], memo[row, 3] = key, piles << 1 | (best > to_beat), best, near_wins
    return best, near_wins
