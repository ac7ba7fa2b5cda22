"""Playing on at an imagined table, where every seat searches with its own knowledge only."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import ALMOST_WON_BELOW
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import COUNT, look
from thegame.search.kernel.table import FLOOR, GONE, IN_DECK, ask, end_turn, is_over, play, shuffle
from thegame.search.kernel.turns import search
from thegame.search.network import LEFT, NEAR_WIN, WIN

BRISK_BUDGET: Final = 14
BRISK_SLACK: Final = 0.012
"""The narrower search of the players in a rollout."""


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
def imagine(table: Struct, places: NDArray[np.int8]) -> None:
    """Move each of the mover's unseen cards to its place, a seat counted from 1 or 0 for the deck, and shuffle."""
    table.deck_size = 0
    for seat in range(table.players):
        table.sizes[seat] *= seat == table.mover
    for card in range(2, 100):
        if table.holder[card + FLOOR] != GONE and table.holder[card + FLOOR] != table.mover:
            seat = table.holder[card + FLOOR] = places[card] - 1
            if seat == IN_DECK:
                table.deck[table.deck_size] = card
                table.deck_size += 1
            else:
                table.hands[seat, table.sizes[seat]] = card
                table.sizes[seat] += 1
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
        if turns == 0 and table.sizes[seat] and not table.burnt:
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
    deals: NDArray[np.int8],
    plays: NDArray[np.int64],
    turns: int,
    results: NDArray[np.float64],
) -> None:
    """Fill `results[shuffle, option]`. `plays[option]` lists (card, pile), then zeros; `scratch` holds one table."""
    for sample in range(len(results)):
        imagine(start, deals[sample])
        for option in range(len(plays)):
            scratch[0] = start
            table = scratch[0]
            for step in range(plays.shape[1]):
                if plays[option, step, 0]:
                    play(table, plays[option, step, 0], plays[option, step, 1])
            if not is_over(table):
                end_turn(table)
            play_on(table, tree, known, network, start.mover, turns, results[sample, option])
