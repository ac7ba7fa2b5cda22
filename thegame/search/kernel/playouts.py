"""Playing on at an imagined table, where every seat searches with its own knowledge only."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import ALMOST_WON_BELOW
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import COUNT, look
from thegame.search.kernel.table import FLOOR, IN_DECK, ask, chance, draw, end_turn, is_over, play, shuffle, wish
from thegame.search.kernel.turns import search
from thegame.search.network import LEFT, NEAR_WIN, WIN

BRISK_BUDGET: Final = 14
BRISK_SLACK: Final = 0.012
"""The narrower search of the players in a rollout."""

_REDEALS = 150


@compiled
def follow(table: Struct, tree: Struct, node: int, listen: bool) -> None:
    """Play the turn that ends at a node. If `listen`, break off when a partner speaks, so as to think again."""
    for depth in range(COUNT[tree.hand[0]] - COUNT[tree.hand[node]] - 1, -1, -1):
        step = node
        for _ in range(depth):
            step = tree.parent[step]
        play(table, tree.card[step], tree.pile[step])
        if listen and ask(table):
            return
    if not is_over(table):
        end_turn(table)
        ask(table)


@compiled
def _take_back(table: Struct, seat: int) -> None:
    while table.sizes[seat]:
        table.sizes[seat] -= 1
        card = table.hands[seat, table.sizes[seat]]
        table.holder[card + FLOOR] = IN_DECK
        table.deck[table.deck_size] = card
        table.deck_size += 1


@compiled
def _deal_hand(table: Struct, seat: int, size: int) -> int:
    """Give a seat random cards from the deck, and count the piles where it would not have asked what it did."""
    while table.sizes[seat] < size:
        last, other = table.deck_size - 1, int(chance(table) * table.deck_size)
        table.deck[last], table.deck[other] = table.deck[other], table.deck[last]
        draw(table, seat, table.sizes[seat] + 1)
    surprises = 0
    for pile in range(4 if table.talk else 0):
        surprises += wish(table, seat, pile) != table.wishes[seat, pile]
    return surprises


@compiled
def imagine(table: Struct) -> None:
    """Deal the mover's unseen cards anew, in keeping with the standing requests as far as a few tries allow."""
    packed_sizes = 0
    for seat in range(table.players):
        if seat != table.mover:
            packed_sizes |= table.sizes[seat] << 4 * seat
            _take_back(table, seat)
    first = int(chance(table) * table.players)
    for offset in range(table.players):
        seat = (first + offset) % table.players
        size = (packed_sizes >> 4 * seat) & 15
        tries = 0
        while size and _deal_hand(table, seat, size) > tries // _REDEALS:
            _take_back(table, seat)
            tries += 1
    shuffle(table)


@compiled
def play_on(
    table: Struct, tree: Struct, known: Struct, network: Struct, seat: int, turns: int, result: NDArray[np.float64]
) -> None:
    """Play to the end, or until `seat` has finished that many more turns, and then take its estimate."""
    ask(table)
    while not is_over(table):
        look(known, table)
        node = search(tree, known, network, BRISK_BUDGET, BRISK_SLACK, False)
        mine = table.mover == seat
        follow(table, tree, node, True)
        turns -= mine and table.played == 0
        if turns == 0 and table.sizes[seat]:
            for output in (WIN, LEFT, NEAR_WIN):
                result[output] = tree.value[node, output]
            return
    result[WIN], result[LEFT] = table.cards_left == 0, table.cards_left
    result[NEAR_WIN] = table.cards_left < ALMOST_WON_BELOW


@compiled
def roll_out(
    start: Struct,
    scratch: Struct,
    tree: Struct,
    known: Struct,
    network: Struct,
    plays: NDArray[np.int64],
    turns: int,
    results: NDArray[np.float64],
) -> None:
    """Fill `results[shuffle, option]`. `plays[option]` lists (card, pile), then zeros; `scratch` holds one table."""
    for sample in range(len(results)):
        imagine(start)
        for option in range(len(plays)):
            scratch[0] = start
            table = scratch[0]
            for step in range(plays.shape[1]):
                if plays[option, step, 0]:
                    play(table, plays[option, step, 0], plays[option, step, 1])
            if not is_over(table):
                end_turn(table)
            play_on(table, tree, known, network, start.mover, turns, results[sample, option])
