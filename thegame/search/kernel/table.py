"""An imagined table and the rules on it, for playouts. Seats count from 0 here.

A card's height on a pile grows in the pile's direction, so one rule serves all four piles. Heights start at `FLOOR`,
which leaves room to look two backward tricks behind any top without a bounds check.
"""

from typing import Final

import numpy as np

from thegame.engine.asking import CLOSE
from thegame.engine.rules import FIRE_CARDS, MOST_PLAYERS, TRICK
from thegame.search.kernel.compiler import Struct, compiled

HAND: Final = 8
FLOOR: Final = 20
MIRROR: Final = 101 + 2 * FLOOR
HEIGHTS: Final = 144
SILENT, CAREFUL, KEEP_OFF = range(3)
GONE, IN_DECK = -2, -1
FIERY: Final = np.zeros((2, HEIGHTS), np.int64)
"""1 for a fire card, by direction and height."""
FIERY[0, [FLOOR + card for card in FIRE_CARDS]] = FIERY[1, [MIRROR - FLOOR - card for card in FIRE_CARDS]] = 1

TABLE: Final = np.dtype(
    [
        ("random", np.uint64),
        *((name, np.int64) for name in ("players", "hand_size", "minimum", "talk", "mover", "played", "deck_size")),
        *((name, np.int64) for name in ("cards_left", "fire", "burnt")),
        ("due", np.int64, 4),  # 1 for a pile whose fire must be covered in this turn
        ("tops", np.int64, 4),
        ("sizes", np.int64, MOST_PLAYERS),
        ("hands", np.int64, (MOST_PLAYERS, HAND)),
        ("wishes", np.int64, (MOST_PLAYERS, 4)),
        ("deck", np.int16, 100),  # drawn from the end
        ("holder", np.int16, HEIGHTS),  # by rising height: a seat, IN_DECK or GONE
    ]
)


@compiled
def height(card: int, pile: int) -> int:
    return card + FLOOR if pile < 2 else MIRROR - FLOOR - card


@compiled
def card_at(level: int, pile: int) -> int:
    return level - FLOOR if pile < 2 else MIRROR - FLOOR - level


@compiled
def chance(table: Struct) -> float:
    """The table's next random number from 0 to 1 (SplitMix64)."""
    table.random += np.uint64(0x9E3779B97F4A7C15)
    mixed = (table.random ^ (table.random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@compiled
def owed(table: Struct) -> int:
    return max(0, int((table.minimum if table.deck_size else 1) - table.played))


@compiled
def shuffle(table: Struct) -> None:
    for place in range(table.deck_size - 1, 0, -1):
        other = int(chance(table) * (place + 1))
        table.deck[place], table.deck[other] = table.deck[other], table.deck[place]


@compiled
def draw(table: Struct, seat: int, size: int) -> None:
    """Fill a hand up to `size` as far as the deck allows, and keep it sorted."""
    while table.sizes[seat] < size and table.deck_size:
        table.deck_size -= 1
        card, place = table.deck[table.deck_size], table.sizes[seat]
        while place and table.hands[seat, place - 1] > card:
            table.hands[seat, place] = table.hands[seat, place - 1]
            place -= 1
        table.hands[seat, place] = card
        table.holder[card + FLOOR] = seat
        table.sizes[seat] += 1


@compiled
def play(table: Struct, card: int, pile: int) -> None:
    seat = table.mover
    table.sizes[seat] -= 1
    for place in range(table.sizes[seat]):
        if table.hands[seat, place] >= card:
            table.hands[seat, place] = table.hands[seat, place + 1]
    table.holder[card + FLOOR] = GONE
    table.tops[pile], table.due[pile] = height(card, pile), 0
    table.played += 1
    table.cards_left -= 1
    for other in range(table.players):
        table.wishes[other, pile] = SILENT


@compiled
def end_turn(table: Struct) -> None:
    for pile in range(4 if table.fire else 0):
        table.burnt |= table.due[pile]
        table.due[pile] = FIERY[pile >> 1, table.tops[pile]]
    if table.burnt:
        return
    draw(table, table.mover, table.hand_size)
    table.played = 0
    for _ in range(table.players):
        table.mover = (table.mover + 1) % table.players
        if table.sizes[table.mover]:
            break
    for pile in range(4):
        table.wishes[table.mover, pile] = SILENT


@compiled
def is_over(table: Struct) -> bool:
    if table.cards_left == 0 or table.burnt:
        return True
    for place in range(table.sizes[table.mover]):
        for pile in range(4):
            jump = height(table.hands[table.mover, place], pile) - table.tops[pile]
            if jump > 0 or jump == -TRICK:
                return False
    return owed(table) > 0


@compiled
def wish(table: Struct, seat: int, pile: int) -> int:
    """The rule of `engine.asking`."""
    forward = 1 if pile < 2 else -1
    top = card_at(table.tops[pile], pile) + FLOOR
    for jump in range(TRICK):
        level = top + forward * jump
        if table.holder[level - forward * TRICK] == seat and (jump == 0 or table.holder[level] == seat):
            return KEEP_OFF
    held = live = 0
    level = top + forward
    while live < CLOSE and FLOOR < level < MIRROR - FLOOR:
        live += table.holder[level] != GONE
        held += table.holder[level] == seat
        level += forward
    return held


@compiled
def ask(table: Struct) -> bool:
    """Let the waiting seats renew their requests. True if anybody spoke."""
    spoke = False
    for seat in range(table.players if table.talk else 0):
        if seat != table.mover:
            for pile in range(4):
                wanted = wish(table, seat, pile)
                spoke |= wanted != table.wishes[seat, pile]
                table.wishes[seat, pile] = wanted
    return spoke
