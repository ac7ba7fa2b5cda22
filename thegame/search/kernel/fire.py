"""The inputs that only a table On Fire has."""

import numpy as np

from thegame.engine.rules import TRICK
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import CAREFUL_SHIFT, COUNT, DUE, KEEP_OFF_SHIFT, LOWEST, TOP, facing
from thegame.search.kernel.scales import NEAR, NEVER, WIDE
from thegame.search.kernel.table import FIERY, MIRROR
from thegame.search.network import PLAIN_FEATURES, Floats

_FIRE_PER_PILE = 8
_FIRE_HAND_AT = PLAIN_FEATURES + 4 * _FIRE_PER_PILE


@compiled
def describe_fire_on_pile(known: Struct, slot: int, direction: int, hand: int, pile: int, out: Floats) -> None:
    at, top = PLAIN_FEATURES + slot * _FIRE_PER_PILE, pile & TOP
    behind, ahead = known.upto[direction, top], hand & known.above[direction, top]
    due = pile & DUE != 0
    fresh = FIERY[direction, top] and not due
    fiery = facing(known.fire_held, direction) & ahead
    nearest = known.upto[direction, known.cards[direction, LOWEST[ahead]]] - behind if ahead else NEVER
    to_fire = known.upto[direction, known.cards[direction, LOWEST[fiery]]] - behind if fiery else NEVER
    cover = 1 if known.bit[direction, top - TRICK] & hand else WIDE[nearest]
    out[at] = fresh
    out[at + 1] = due
    out[at + 2] = FIERY[direction, top] * cover
    out[at + 3] = fresh * WIDE[known.unseen_cards - behind]
    out[at + 4] = fresh and ((pile >> KEEP_OFF_SHIFT) & 7 == 1 or (pile >> CAREFUL_SHIFT) & 7 == 1)
    out[at + 5] = NEAR[to_fire]
    out[at + 6] = known.fire_upto[direction, top + TRICK] - known.fire_upto[direction, top]
    out[at + 7] = (known.fire_upto[direction, MIRROR] - known.fire_upto[direction, top]) * 0.3


@compiled
def describe_fire_in_hand(known: Struct, hand: int, burning: int, out: Floats) -> None:
    """The fire cards held, and how well the hand could cover them itself."""
    at, rest = _FIRE_HAND_AT, hand & known.fire_held
    closest = close = farther = np.float32(0)
    pairs = 0
    while rest:
        level = known.cards[0, LOWEST[rest]]
        up, down = hand & known.above[0, level], facing(hand, 1) & known.above[1, MIRROR - level]
        rise = known.upto[0, known.cards[0, LOWEST[up]]] - known.upto[0, level] if up else NEVER
        fall = known.upto[1, known.cards[1, LOWEST[down]]] - known.upto[1, MIRROR - level] if down else NEVER
        closest += NEAR[min(rise, fall)]
        close += WIDE[min(rise, fall)]
        farther += WIDE[max(rise, fall)]
        pairs += (known.bit[0, level - TRICK] | known.bit[0, level + TRICK]) & hand != 0
        rest &= rest - 1
    out[at] = COUNT[hand & known.fire_held] * 0.5
    out[at + 1], out[at + 2], out[at + 3] = closest, close, farther
    out[at + 4] = pairs
    out[at + 5] = known.fire_upto[0, MIRROR] * 0.3
    out[at + 6] = burning > 0
    out[at + 7] = burning > 1
