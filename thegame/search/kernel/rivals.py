"""Rival turns from one position, played on with the same hidden cards, so that luck cancels in their gaps."""

import math
from typing import Final

import numpy as np

from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.playouts import follow, play_on
from thegame.search.kernel.samples import TARGETS, begin_sample
from thegame.search.kernel.table import TABLE, chance
from thegame.search.kernel.turns import NOTHING
from thegame.search.network import WIN, Floats

RIVALS: Final = 4
CONTEST: Final = np.dtype([("tables", TABLE, RIVALS), ("nodes", np.int64, RIVALS), ("result", np.float64, 3)])

# Most rivals are close to the best turn, since those decide the play. Some are far off, as a learner's are.
_CLOSE_NOISE, _FAR_NOISE, _FAR = 0.005, 0.05, 0.15


@compiled
def openness(tree: Struct) -> float:
    """1 in an open game, and little in one that is as good as won, where all turns are alike."""
    return min(1.0, float(0.05 + 15 * (1 - tree.value[tree.best, WIN])))


@compiled
def _next_rival(contest: Struct, table: Struct, tree: Struct, chosen: int, noise: float) -> int:
    """The best turn not yet chosen after adding Gumbel noise to every score, or -1."""
    rival, highest = -1, NOTHING / 2
    for node in range(tree.grown):
        free = tree.stop[node] > NOTHING
        for other in range(chosen):
            free &= contest.nodes[other] != node
        if free:
            appeal = tree.stop[node] - noise * math.log(-math.log(chance(table) + 1e-300))
            if appeal > highest:
                rival, highest = node, appeal
    return rival


@compiled
def open_contest(contest: Struct, samples: Floats, table: Struct, tree: Struct, known: Struct) -> bool:
    """Play the best turn and its rivals on copies of the table. False if the search met too few turns."""
    noise = _FAR_NOISE if chance(table) < _FAR else _CLOSE_NOISE
    for rival in range(RIVALS):
        node = contest.nodes[rival] = _next_rival(contest, table, tree, rival, noise) if rival else tree.best
        if node < 0:
            return False
        begin_sample(tree, known, node, False, samples[rival])
        contest.tables[rival] = table
        follow(contest.tables[rival], tree, node, False)
    return True


@compiled
def settle_contest(contest: Struct, samples: Floats, seat: int, tree: Struct, known: Struct, network: Struct) -> None:
    """Each rival's target is the seat's estimate after its next turn. This overwrites the tree."""
    for rival in range(RIVALS):
        play_on(contest.tables[rival], tree, known, network, seat, 1, contest.result)
        for output in range(3):
            samples[rival, TARGETS + output] = contest.result[output]
