"""Exact best play in an ending, averaging over every draw and never looking at one before it is made.

Bit n of a set of cards is the n-th live card. A pile is the set of cards that it accepts, so tops that differ only
among played cards are the same pile. `other` is the deck in a solo game, and the partner's hand in a team.

A value is a whole number, summed over all orders of the deck: wins in the high bits, less cards left in the middle
ones, plus near wins. Comparing two values therefore ranks by wins first.
"""

from functools import partial
from math import factorial
from typing import Final

import numpy as np
from numba import from_dtype, int64
from numpy.typing import NDArray

from thegame.engine.rules import ALMOST_WON_BELOW
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import COUNT, LOWEST, REVERSED

LIVE: Final = 15
WIN_UNIT, CARD_UNIT = 1 << 40, 1 << 20
ENDED: Final = -1
"""In place of the cards owed: the mover has stopped, and the draw comes next."""
HOPELESS: Final = -(1 << 50)

ENDING: Final = np.dtype(
    [
        *((name, np.int64) for name in ("solo", "hand_size", "minimum")),
        ("accepts", np.int64, (2, LIVE)),  # by direction and top card
    ]
)
_ORDERS: Final = np.array([factorial(cards) for cards in range(LIVE + 1)], np.int64)


@compiled
def _count(cards: int) -> int:
    return int(COUNT[cards & 255] + COUNT[cards >> 8])


@compiled
def _lowest(cards: int) -> int:
    return int(LOWEST[cards & 255] if cards & 255 else 8 + LOWEST[cards >> 8])


@compiled
def _highest(cards: int) -> int:
    return int(15 - LOWEST[REVERSED[cards >> 8]] if cards >> 8 else 7 - LOWEST[REVERSED[cards]])


@compiled
def _worth(left: int) -> int:
    return (left == 0) * WIN_UNIT - left * CARD_UNIT + (left < ALMOST_WON_BELOW)


@compiled
def _reachable(ending: Struct, direction: int, cards: int, live: int) -> int:
    """The cards that a direction could ever take, given those that it takes now."""
    reached = fresh = cards
    while fresh:
        opened = ending.accepts[direction, _lowest(fresh)] & live & ~reached
        reached |= opened
        fresh = (fresh & (fresh - 1)) | opened
    return reached


# Recursion needs its types spelt out.
@partial(compiled, signature=int64(from_dtype(ENDING), int64[:, ::1], int64, int64, int64, int64, int64))
def solve(ending: Struct, memo: NDArray[np.int64], hand: int, other: int, piles: int, owed: int, to_beat: int) -> int:
    """The position's value if that is above `to_beat`, or else an upper bound on it that is not.

    `piles` packs four sets of 16 bits, A lowest. `memo` has rows of two keys and a value, a power of two of them.
    """
    live = hand | other
    orders = int(_ORDERS[_count(other)]) if ending.solo else 1
    if live == 0:
        return _worth(0)
    if owed == ENDED and not (ending.solo and other):
        hand, other, owed = (other, hand, 1) if other else (hand, other, 1)
    a, b, c, d = piles & live, (piles >> 16) & live, (piles >> 32) & live, (piles >> 48) & live
    if owed > 0 and (a | b | c | d) & hand == 0:
        return orders * _worth(_count(live))
    piles = min(a, b) | max(a, b) << 16 | min(c, d) << 32 | max(c, d) << 48
    key = hand | other << 16 | (owed + 2) << 32
    row = (((key * 0x2545F4914F6CDD1D) ^ (piles * 0x1B03738712FAD5C9) ^ (piles >> 29) * 0x369DEA0F31A53F85) >> 36) & (
        len(memo) - 1
    )
    if memo[row, 0] >> 1 == key and memo[row, 1] == piles:
        ceiling = int(memo[row, 2])
        if memo[row, 0] & 1:
            return ceiling
    else:
        hopeful = _reachable(ending, 0, a | b, live) | _reachable(ending, 1, c | d, live)
        ceiling = orders * _worth(_count(live & ~hopeful))
    if ceiling <= to_beat:
        return ceiling

    if owed == ENDED:
        deck_size = _count(other)
        drawn = min(deck_size, ending.hand_size - _count(hand))
        next_owed = ending.minimum if deck_size > drawn else 1
        ways = _ORDERS[drawn]
        hopeful = _reachable(ending, 0, a | b, live) | _reachable(ending, 1, c | d, live)
        at_best = _ORDERS[deck_size - drawn] * _worth(_count(live & ~hopeful))
        best = orders * _worth(_count(live & ~hopeful))
        draw = other
        while draw and best > to_beat:
            if _count(draw) == drawn:
                needed = at_best + (to_beat - best) // ways
                best += ways * (solve(ending, memo, hand | draw, other ^ draw, piles, next_owed, needed) - at_best)
            draw = (draw - 1) & other
    else:
        best = HOPELESS
        if owed == 0:
            best = solve(ending, memo, hand, other, piles, int(int64(ENDED)), to_beat)
        # Alone with an empty deck, stopping changes nothing.
        next_owed = max(0, owed - 1) if other else 1
        untried = piles & (hand * 0x0001000100010001)
        if a == b:
            untried &= ~0xFFFF
        if c == d:
            untried &= ~(0xFFFF << 32)
        while untried and best < ceiling:
            # The play that closes off the fewest cards comes first.
            least, shift, card = LIVE + 1, 0, 0
            for pile in range(4):
                cards = (untried >> 16 * pile) & 0xFFFF
                if cards:
                    nearest = _lowest(cards) if pile < 2 else _highest(cards)
                    closed = _count((piles >> 16 * pile) & 0xFFFF) - _count(ending.accepts[pile >> 1, nearest] & live)
                    if closed < least:
                        least, shift, card = closed, 16 * pile, nearest
            untried ^= 1 << (shift + card)
            after = (piles & ~(0xFFFF << shift)) | ending.accepts[shift >> 5, card] << shift
            best = max(best, solve(ending, memo, hand ^ 1 << card, other, after, next_owed, max(to_beat, best)))
    memo[row, 0], memo[row, 1], memo[row, 2] = key << 1 | (best > to_beat), piles, best
    return best
