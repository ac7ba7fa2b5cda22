"""The network's inputs. Distances count unseen cards passed, not numbers, and piles come in a canonical order."""

from typing import Final

import numpy as np

from thegame.engine.rules import TRICK
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import (
    CAREFUL_SHIFT,
    COUNT,
    DUE,
    KEEP_OFF_SHIFT,
    LOWEST,
    NEAR,
    NEVER,
    SHARP,
    TOP,
    WIDE,
    facing,
    fitting,
    pair_tops,
    squash,
)
from thegame.search.kernel.table import FIERY, HAND, MIRROR
from thegame.search.network import PLAIN_FEATURES, Floats

_PER_PILE, _PER_DIRECTION = 32, 8
_DIRECTIONS_AT = 4 * _PER_PILE
_HAND_AT = _DIRECTIONS_AT + 2 * _PER_DIRECTION
_DEAD_AT = _HAND_AT + 28
_TABLE_AT = _DEAD_AT + 13
_FIRE_PER_PILE = 8
_FIRE_HAND_AT = PLAIN_FEATURES + 4 * _FIRE_PER_PILE

_SOON: Final = np.array([0, 1, 0.5, 0.25, 0.125, 0, 0, 0], np.float32)


@compiled
def _plan_pile(known: Struct, slot: int, direction: int, hand: int, pairs: int, top: int) -> None:
    """Estimate what one pile passes to take 1 to 5 cards: after any tricks, straight on or by way of a pair."""
    base = known.upto[direction, top]
    for cards in range(1, 6):
        known.costs[slot, cards] = NEVER
    played = 0
    while True:
        rest, cards = hand & known.above[direction, top], played
        while rest:
            level = known.cards[direction, LOWEST[rest]]
            cards += 1
            if cards <= 5:
                known.costs[slot, cards] = min(known.costs[slot, cards], known.upto[direction, level] - base)
            if rest & -rest & pairs:
                low = level - TRICK
                most = cards + (low < top)
                cost = known.upto[direction, low] - base
                for count in range(played + 2, min(most, 5) + 1):
                    known.costs[slot, count] = min(known.costs[slot, count], cost)
                if most < 5 and known.bit[direction, low - TRICK] & hand and low - TRICK < top:
                    cost = known.upto[direction, low - TRICK] - base
                    known.costs[slot, most + 1] = min(known.costs[slot, most + 1], cost)
            rest &= rest - 1
        back = known.bit[direction, top - TRICK] & hand
        if not back or played == 4:
            return
        top, hand, played = top - TRICK, hand ^ back, played + 1
        pairs = pair_tops(known, direction, hand)
        known.costs[slot, played] = min(known.costs[slot, played], known.upto[direction, top] - base)


@compiled
def _describe_pile(known: Struct, slot: int, direction: int, hand: int, pairs: int, pile: int, out: Floats) -> None:
    at, top = slot * _PER_PILE, pile & TOP
    behind = known.upto[direction, top]
    room = known.unseen_cards - behind
    ahead = hand & known.above[direction, top]
    within_ten = ahead & ~known.above[direction, top + TRICK - 1]
    just_behind = hand & known.above[direction, top - TRICK] & ~ahead
    awaiting_pair = facing(known.back_unseen[1 - direction], 1)
    gain = behind - known.upto[direction, top - TRICK] + COUNT[just_behind]
    holds_back = known.bit[direction, top - TRICK] & hand != 0
    out[at] = room / max(1, known.unseen_cards)
    out[at + 1] = NEAR[behind]
    out[at + 2] = WIDE[behind]
    out[at + 3] = WIDE[room]
    out[at + 4] = COUNT[ahead] * 0.2
    out[at + 5] = holds_back
    out[at + 6] = holds_back * gain * 0.2
    out[at + 7] = known.unseen[direction, top - TRICK] * (1 + gain) * 0.2
    out[at + 8] = (known.upto[direction, top + TRICK] - behind) * 0.1
    out[at + 9] = (known.pairs_upto[direction, top + TRICK - 1] - known.pairs_upto[direction, top]) * 0.2
    out[at + 10] = COUNT[just_behind & awaiting_pair] * 0.5
    out[at + 11] = COUNT[within_ten & known.back_unseen[direction]] * 0.5
    out[at + 12] = gain * 0.15
    rest = ahead
    for rank in range(3):
        passed = known.upto[direction, known.cards[direction, LOWEST[rest]]] - behind if rest else NEVER
        out[at + 13 + rank] = WIDE[passed]
        if rank < 2:
            out[at + 16 + rank] = NEAR[passed]
            out[at + 18 + rank] = NEAR[passed] * (rest & -rest & known.back_unseen[direction] != 0)
        if rank == 0:
            out[at + 20] = SHARP[passed]
            out[at + 21] = NEAR[passed] * (rest & -rest & awaiting_pair != 0)
        rest &= rest - 1
    _plan_pile(known, slot, direction, hand, pairs, top)
    for cards in range(1, 5):
        out[at + 21 + cards] = squash(known.costs[slot, cards], 5)
    out[at + 26] = out[at + 27] = 0
    if ahead & pairs:
        level = known.cards[direction, LOWEST[ahead & pairs]]
        nearness = WIDE[max(0, known.upto[direction, level - TRICK] - behind + TRICK)]
        out[at + 26] = nearness * 2
        out[at + 27] = nearness * COUNT[ahead & ~known.above[direction, level]] * 0.5
    keep_off, careful = (pile >> KEEP_OFF_SHIFT) & 7, (pile >> CAREFUL_SHIFT) & 7
    out[at + 28] = keep_off > 0
    out[at + 29] = careful > 0
    out[at + 30] = _SOON[keep_off]
    out[at + 31] = _SOON[careful]
    if known.fire:
        _describe_fire_on_pile(known, slot, direction, hand, pile, out)


@compiled
def _describe_direction(
    known: Struct, side: int, direction: int, hand: int, rear: int, front: int, out: Floats
) -> None:
    """Both piles of a direction, and how near each card is to either of them."""
    at = _DIRECTIONS_AT + side * _PER_DIRECTION
    pairs = pair_tops(known, direction, hand)
    _describe_pile(known, 2 * side, direction, hand, pairs, rear, out)
    _describe_pile(known, 2 * side + 1, direction, hand, pairs, front, out)
    rear, front = rear & TOP, front & TOP
    hopes_back = hopes_ahead = np.float32(0)
    rest = hand
    while rest:
        slot = LOWEST[rest]
        level = known.cards[direction, slot]
        passed = NEVER
        if level > rear:
            passed = known.upto[direction, level] - known.upto[direction, front if level > front else rear]
        hopes_back += WIDE[passed] * known.unseen[direction, level - TRICK]
        hopes_ahead += WIDE[passed] * known.unseen[direction, level + TRICK]
        if level + TRICK == rear or level + TRICK == front:
            passed = 0
        place = HAND - 1 - slot if direction else slot
        known.nearest[place] = min(known.nearest[place], passed)
        rest &= rest - 1
    unseen_pairs = known.pairs_upto[direction, MIRROR]
    out[at] = NEAR[known.upto[direction, front] - known.upto[direction, rear]]
    out[at + 1] = WIDE[known.upto[direction, front] - known.upto[direction, rear]]
    out[at + 2] = hopes_back * 0.4
    out[at + 3] = hopes_ahead * 0.4
    out[at + 4] = (unseen_pairs - known.pairs_upto[direction, rear]) / (known.unseen_cards + 2)
    out[at + 5] = (unseen_pairs - known.pairs_upto[direction, front]) / (known.unseen_cards + 2)
    out[at + 6] = COUNT[pairs & known.above[direction, rear]] * 0.5
    out[at + 7] = COUNT[pairs & known.back_unseen[direction]] * 0.5


@compiled
def _describe_hand(known: Struct, hand: int, owed: int, out: Floats) -> None:
    """The cards from the nearest to the farthest, how they cluster, and the least that 1 to 5 of them pass."""
    at = _HAND_AT
    for place in range(HAND):
        passed, rank = known.nearest[place], 0
        for other in range(HAND):
            rank += known.nearest[other] * HAND + other < passed * HAND + place
        out[at + rank] = WIDE[passed]
        if rank < 4:
            out[at + 8 + rank] = NEAR[passed]
    tight = loose = spread = np.float32(0)
    split_pairs, previous, rest = 0, -1, hand
    while rest:
        level = known.cards[0, LOWEST[rest]]
        if previous >= 0:
            gap = known.upto[0, level] - previous
            tight, loose, spread = tight + SHARP[gap], loose + NEAR[gap], spread + WIDE[gap]
        split_pairs += known.unseen[0, level - TRICK] * (known.bit[0, level - 2 * TRICK] & hand != 0)
        previous = known.upto[0, level]
        rest &= rest - 1
    out[at + 12] = tight * 0.4
    out[at + 13] = loose * 0.3
    out[at + 14] = spread * 0.2
    out[at + 15] = split_pairs * 0.5
    out[at + 16] = COUNT[hand] * 0.2
    out[at + 17] = COUNT[pair_tops(known, 0, hand)] * 0.5
    out[at + 18] = (COUNT[hand & known.back_unseen[0]] + COUNT[facing(hand, 1) & known.back_unseen[1]]) * 0.12
    # Two piles may count on the same card here; the network learns how often that matters.
    for slot in range(1, 4):
        for cards in range(5, 0, -1):
            least = min(known.costs[0, cards], known.costs[slot, cards])
            for own in range(1, cards):
                least = min(least, known.costs[0, cards - own] + known.costs[slot, own])
            known.costs[0, cards] = least
    for cards in range(1, 6):
        out[at + 18 + cards] = squash(known.costs[0, cards], 6)
    out[at + 24] = squash(known.costs[0, known.minimum], 16)
    out[at + 25] = squash(known.costs[0, max(1, owed)], 3)
    out[at + 26] = squash(known.costs[0, max(1, owed)], 16)
    out[at + 27] = hand == 0


@compiled
def _describe_dead(known: Struct, hand: int, a: int, b: int, c: int, d: int, out: Floats) -> None:
    """The cards between the rear rising top `a` and the rear falling top `c`, which only a trick can save."""
    at = _DEAD_AT
    ceiling, high, floor, low = a, b, MIRROR - c, MIRROR - d
    doomed = saved_by_me = 0
    first, last = known.upto[0, floor], known.upto[0, ceiling]
    for index in range(first, last):
        level = known.listed[index]
        up, down = level + TRICK, level - TRICK
        mine = (known.bit[0, up] | known.bit[0, down]) & hand != 0
        on_top = (up == ceiling) | (up == high) | (down == floor) | (down == low)
        saved_by_me += mine | on_top
        doomed += not (mine | on_top | known.unseen[0, up] | known.unseen[0, down])
    dead_held = hand & known.above[0, floor] & ~known.above[0, ceiling]
    held_saved, rest = 0, dead_held
    while rest:
        level = known.cards[0, LOWEST[rest]]
        up, down = level + TRICK, level - TRICK
        mine = (known.bit[0, up] | known.bit[0, down]) & hand != 0
        on_top = (up == ceiling) | (up == high) | (down == floor) | (down == low)
        held_saved += mine | on_top
        doomed += not (mine | on_top | known.unseen[0, up] | known.unseen[0, down])
        rest &= rest - 1
    out[at] = squash(max(0, last - first), 2)
    out[at + 1] = squash(COUNT[dead_held], 2)
    out[at + 2] = doomed > 0
    out[at + 3] = doomed * 0.2
    out[at + 4] = saved_by_me * 0.5
    out[at + 5] = held_saved * 0.5
    out[at + 6] = squash(first - last, 8)
    out[at + 7] = squash(known.upto[0, low] - known.upto[0, high], 8)
    crossed, crossed_too = known.upto[0, low] - last, first - known.upto[0, high]
    out[at + 8] = squash(min(crossed, crossed_too), 8)
    out[at + 9] = squash(max(crossed, crossed_too), 8)
    mirrored = facing(hand, 1)
    rising = fitting(known, 0, hand, a) | fitting(known, 0, hand, b)
    falling = facing(fitting(known, 1, mirrored, c) | fitting(known, 1, mirrored, d), 1)
    out[at + 10] = COUNT[rising & falling] * 0.2
    out[at + 11] = SHARP[COUNT[rising | falling]]
    out[at + 12] = known.pairs_upto[0, MIRROR] / (known.unseen_cards + 2)


@compiled
def _describe_table(known: Struct, hand: int, owed: int, out: Floats) -> None:
    at, deck = _TABLE_AT, known.deck_size
    after_draw = max(0, deck - known.hand_size + COUNT[hand])
    out[at] = known.unseen_cards / 50
    out[at + 1] = WIDE[known.unseen_cards]
    out[at + 2] = NEAR[known.unseen_cards]
    out[at + 3] = deck == 0
    out[at + 4] = after_draw == 0
    out[at + 5] = SHARP[after_draw]
    out[at + 6] = NEAR[after_draw]
    out[at + 7] = WIDE[after_draw]
    out[at + 8] = (-after_draw % known.minimum) * WIDE[after_draw]
    for cards in range(3):
        out[at + 9 + cards] = owed > cards
    out[at + 12] = known.minimum > 2
    out[at + 13] = known.hand_size < (8 if known.players == 1 else 7 if known.players == 2 else 6)
    out[at + 14] = known.talk
    for players in range(2, 6):
        out[at + 13 + players] = known.players == players
    out[at + 19] = known.partners * 0.3
    out[at + 20] = known.next_size * 0.2
    out[at + 21] = known.least_size * 0.2
    out[at + 22] = (known.unseen_cards - deck) / max(1, known.unseen_cards)


@compiled
def describe(known: Struct, hand: int, owed: int, a: int, b: int, c: int, d: int, out: Floats) -> None:
    """Write the first `known.inputs` features. The direction with more room comes first, and in each the rear pile."""
    if a & TOP > b & TOP:
        a, b = b, a
    if c & TOP > d & TOP:
        c, d = d, c
    spent_rising = (known.upto[0, a & TOP] + known.upto[0, b & TOP]) * 256 + (a & TOP) + (b & TOP)
    spent_falling = (known.upto[1, c & TOP] + known.upto[1, d & TOP]) * 256 + (c & TOP) + (d & TOP)
    for place in range(HAND):
        known.nearest[place] = NEVER
    for direction in range(2):
        rear, front = (c, d) if direction else (a, b)
        side = direction ^ (spent_rising > spent_falling)
        _describe_direction(known, side, direction, facing(hand, direction), rear, front, out)
    _describe_hand(known, hand, owed, out)
    _describe_dead(known, hand, a & TOP, b & TOP, c & TOP, d & TOP, out)
    _describe_table(known, hand, owed, out)
    if known.fire:
        burning = FIERY[0, a & TOP] + FIERY[0, b & TOP] + FIERY[1, c & TOP] + FIERY[1, d & TOP]
        _describe_fire_in_hand(known, hand, burning, out)


@compiled
def _describe_fire_on_pile(known: Struct, slot: int, direction: int, hand: int, pile: int, out: Floats) -> None:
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
def _describe_fire_in_hand(known: Struct, hand: int, burning: int, out: Floats) -> None:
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
