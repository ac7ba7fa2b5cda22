"""What the mover knows, as look-up tables that hold for a whole turn. The search reads this and never the table.

A position inside the turn is a `hand`, with one bit per card that the mover still holds, and four `piles`. Each pile is
its top's height, with the standing requests and any fire due in the bits above: so a card on it ends them.
Tables come once per direction, 0 rising and 1 falling; the falling one numbers the hand's bits from the other end.
"""

from typing import Final

import numpy as np

from thegame.engine.rules import TRICK
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.table import CAREFUL, FIERY, FLOOR, GONE, HAND, HEIGHTS, KEEP_OFF, MIRROR, owed
from thegame.search.network import FEATURES, PLAIN_FEATURES

TOP: Final = 127
KEEP_OFF_SHIFT, CAREFUL_SHIFT, PILE_BITS = 7, 10, 14
DUE: Final = 1 << 13

COUNT: Final = np.array([hand.bit_count() for hand in range(256)], np.int64)
LOWEST: Final = np.array([(hand & -hand).bit_length() - 1 for hand in range(256)], np.int64)
REVERSED: Final = np.array([int(f"{hand:08b}"[::-1], 2) for hand in range(256)], np.int64)

_COUNTS = ("players", "hand_size", "minimum", "talk", "deck_size", "owed", "hand", "unseen_cards")
_PARTNERS = ("partners", "next_size", "least_size")
KNOWLEDGE: Final = np.dtype(
    [
        *((name, np.int64) for name in _COUNTS + _PARTNERS),
        *((name, np.int64) for name in ("inputs", "fire", "fire_held")),
        ("piles", np.int64, 4),
        ("back_unseen", np.int64, 2),  # the hand's cards whose backward card is unseen
        ("costs", np.int64, (4, 6)),  # scratch: the unseen cards that each pile passes to take 0 to 5 cards
        ("nearest", np.int64, HAND),  # scratch: the least that each card passes
        ("cards", np.int64, (2, HAND)),
        ("bit", np.int64, (2, HEIGHTS)),
        ("above", np.int64, (2, HEIGHTS)),  # the hand's cards above a height
        ("unseen", np.int64, (2, HEIGHTS)),
        ("upto", np.int64, (2, HEIGHTS)),  # the unseen cards up to a height
        ("pairs_upto", np.int64, (2, HEIGHTS)),  # those of them whose backward card is unseen too
        ("listed", np.int64, 100),  # the unseen cards' rising heights
        ("fire_upto", np.int64, (2, HEIGHTS)),  # the unseen fire cards up to a height
    ]
)


@compiled
def facing(hand: int, direction: int) -> int:
    """The hand's bits in the order of a direction."""
    return int(REVERSED[hand]) if direction else hand


@compiled
def look(known: Struct, table: Struct) -> None:
    """Fill in what the mover sees. A card in the deck and one in a partner's hand look the same."""
    mover = table.mover
    known.players, known.hand_size, known.minimum = table.players, table.hand_size, table.minimum
    known.talk = table.talk and table.players > 1
    known.deck_size, known.owed = table.deck_size, owed(table)
    known.hand = (1 << table.sizes[mover]) - 1
    known.unseen_cards = table.cards_left - table.sizes[mover]
    for level in range(FLOOR, MIRROR - FLOOR):
        holder = table.holder[level]
        known.unseen[0, level] = known.unseen[1, MIRROR - level] = (holder != GONE) & (holder != mover)
        known.bit[0, level] = known.bit[1, MIRROR - level] = 0
    known.back_unseen[0] = known.back_unseen[1] = 0
    for place in range(table.sizes[mover]):
        level = table.hands[mover, place] + FLOOR
        for direction in range(2):
            slot, seen_as = (HAND - 1 - place, MIRROR - level) if direction else (place, level)
            known.cards[direction, slot] = seen_as
            known.bit[direction, seen_as] = 1 << slot
            known.back_unseen[direction] |= known.unseen[direction, seen_as - TRICK] << slot
    for direction in range(2):
        above, unseen, pairs = facing(known.hand, direction), 0, 0
        for level in range(HEIGHTS):
            if direction == 0:
                known.listed[unseen] = level
            above -= known.bit[direction, level]
            unseen += known.unseen[direction, level]
            pairs += known.unseen[direction, level] & known.unseen[direction, max(0, level - TRICK)]
            known.above[direction, level] = above
            known.upto[direction, level] = unseen
            known.pairs_upto[direction, level] = pairs
    _hear_partners(known, table)
    known.fire = table.fire
    known.inputs = FEATURES if table.fire else PLAIN_FEATURES
    if table.fire:
        _find_fire(known, table)


@compiled
def _find_fire(known: Struct, table: Struct) -> None:
    known.fire_held = 0
    for place in range(table.sizes[table.mover]):
        known.fire_held |= FIERY[0, known.cards[0, place]] << place
    for direction in range(2):
        unseen = 0
        for level in range(HEIGHTS):
            unseen += FIERY[direction, level] & known.unseen[direction, level]
            known.fire_upto[direction, level] = unseen


@compiled
def _hear_partners(known: Struct, table: Struct) -> None:
    """Note the partners' hand sizes and, per pile and strength, how soon the first seat that asked will move."""
    known.partners = known.next_size = known.least_size = 0
    for pile in range(4):
        known.piles[pile] = table.tops[pile] | DUE * table.due[pile]
    for offset in range(1, table.players):
        seat = (table.mover + offset) % table.players
        size = table.sizes[seat]
        if size == 0:
            continue
        known.partners += 1
        if known.partners == 1:
            known.next_size = known.least_size = size
        known.least_size = min(known.least_size, size)
        for pile in range(4):
            wanted = table.wishes[seat, pile]
            shift = KEEP_OFF_SHIFT if wanted == KEEP_OFF else CAREFUL_SHIFT
            if wanted >= CAREFUL and (known.piles[pile] >> shift) & 7 == 0:
                known.piles[pile] |= known.partners << shift


@compiled
def pair_tops(known: Struct, direction: int, hand: int) -> int:
    """The cards of a hand (facing that direction) whose backward card is in it too."""
    tops, rest = 0, hand
    while rest:
        if known.bit[direction, known.cards[direction, LOWEST[rest]] - TRICK] & hand:
            tops |= rest & -rest
        rest &= rest - 1
    return tops


@compiled
def fitting(known: Struct, direction: int, hand: int, top: int) -> int:
    """The cards of a hand (facing that direction) that a top accepts."""
    return int(hand & (known.above[direction, top] | known.bit[direction, top - TRICK]))


# How near a card is that passes n others, on three scales. A card that never fits is not near at all.
NEVER: Final = 127
SHARP, NEAR, WIDE = (np.append(np.exp(-np.arange(NEVER) / scale), 0).astype(np.float32) for scale in (1.5, 5.0, 16.0))


@compiled
def squash(count: int, scale: int) -> np.float32:
    return np.float32(count) / np.float32(abs(count) + scale)
