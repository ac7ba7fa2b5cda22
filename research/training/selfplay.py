"""Games against itself that yield the network's training samples. The kernel compiles them."""

import math
from typing import Final

import numpy as np

from research.training.openings import deal, play_greedily
from thegame.engine.rules import ALMOST_WON_BELOW, MOST_PLAYERS
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import COUNT, look
from thegame.search.kernel.playouts import follow, play_on
from thegame.search.kernel.table import TABLE, ask, chance, is_over
from thegame.search.kernel.turns import NOTHING, describe_node, expand, score, search
from thegame.search.network import FEATURES, GO_ON_LEFT, GO_ON_WIN, LEFT, NEAR_WIN, OUTPUTS, WIN, Floats

# A training sample is a row: features, a target per output, the live cards, and 1 if it teaches playing on.
TARGETS: Final = FEATURES
LIVE: Final = TARGETS + OUTPUTS
GOES_ON: Final = LIVE + 1
SAMPLE: Final = GOES_ON + 1


@compiled
def begin_sample(tree: Struct, known: Struct, node: int, goes_on: bool, sample: Floats) -> None:
    """Write everything but the targets."""
    describe_node(tree, known, node, sample)
    for feature in range(known.inputs, FEATURES):
        sample[feature] = 0
    sample[LIVE] = known.unseen_cards + COUNT[tree.hand[node]]
    sample[GOES_ON] = goes_on


# Rival turns from one position are played on with the same hidden cards, so that luck cancels in their gaps.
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


_DECISIONS = 200
# Shares of games or decisions that leave the beaten track, so that a beginner's positions are valued well too.
_GREEDY_START, _STRAY, _BLUNDER = 0.1, 0.15, 0.007
_STRAY_NOISE, _BLUNDER_NOISE = 0.01, 1.0
_MORE_CARDS_SLACK, _LONGER_AT_MOST = 0.03, 0.12
_GUIDE_SAMPLE, _SIDE_LOOK = 0.35, 0.12

SELFPLAY: Final = np.dtype(
    [
        *((name, np.int64) for name in ("written", "contests", "budget")),
        *((name, np.float64) for name in ("slack", "carry", "daring", "longer", "rivalry")),
        ("contest", CONTEST),
        ("row", np.int64, _DECISIONS),
        ("seat", np.int64, _DECISIONS),
        ("value", np.float64, (_DECISIONS, 3)),
        ("regret", np.float64, (_DECISIONS, 3)),
        ("future", np.float64, (MOST_PLAYERS, 3)),
    ]
)


@compiled
def _write(run: Struct, samples: Floats, tree: Struct, known: Struct, node: int, goes_on: bool) -> int:
    row = min(run.written, len(samples) - 1)
    run.written += 1
    begin_sample(tree, known, node, goes_on, samples[row])
    return int(row)


@compiled
def _playing_on(tree: Struct, known: Struct, node: int) -> float:
    value = tree.value[node]
    return score(known, value[GO_ON_WIN], value[GO_ON_LEFT]) if tree.playable[node] else NOTHING


@compiled
def _best_child(tree: Struct, known: Struct, network: Struct, node: int, every_play: bool) -> int:
    """The child that is best to stop at or to play on from, or 0 if no card fits."""
    chosen, highest = 0, NOTHING
    for index in range(expand(tree, known, network, node, every_play)):
        child = tree.children[index]
        worth = max(tree.stop[child], _playing_on(tree, known, child))
        if worth > highest:
            chosen, highest = child, worth
    return chosen


@compiled
def _teach_guide(run: Struct, samples: Floats, table: Struct, tree: Struct, known: Struct, network: Struct) -> None:
    """Teach that playing on from a node is worth its best child. Mostly nodes that matter, sometimes any."""
    node = int(chance(table) * tree.grown)
    if chance(table) > _SIDE_LOOK / _GUIDE_SAMPLE:
        node = tree.best if chance(table) < 0.3 else tree.parent[node]
    child = _best_child(tree, known, network, node, chance(table) < 0.1)
    if child:
        row = _write(run, samples, tree, known, node, True)
        win, left = (GO_ON_WIN, GO_ON_LEFT) if _playing_on(tree, known, child) > tree.stop[child] else (WIN, LEFT)
        samples[row, TARGETS + GO_ON_WIN] = tree.value[child, win]
        samples[row, TARGETS + GO_ON_LEFT] = tree.value[child, left]


@compiled
def _longer_turn(table: Struct, tree: Struct, known: Struct, network: Struct) -> int:
    """The best turn and a few cards more, unless that looks dear. A turn never tried would stay underrated for ever."""
    node = tree.best
    while tree.playable[node]:
        node = _best_child(tree, known, network, node, False)
        if tree.stop[node] > _playing_on(tree, known, node) + _MORE_CARDS_SLACK * chance(table):
            break
    return int(node if tree.stop[node] > tree.stop[tree.best] - _LONGER_AT_MOST * chance(table) else tree.best)


@compiled
def _choose(table: Struct, tree: Struct, noise: float) -> int:
    """The best turn after adding Gumbel noise to every score."""
    chosen, highest = tree.best, NOTHING / 2
    for node in range(tree.grown if noise else 0):
        if tree.stop[node] > tree.stop[tree.best] - 8 * noise:
            appeal = tree.stop[node] - noise * math.log(-math.log(chance(table) + 1e-300))
            if appeal > highest:
                chosen, highest = node, appeal
    return int(chosen)


@compiled
def _set_targets(run: Struct, samples: Floats, decisions: int, cards_left: int) -> None:
    """TD(λ) along each seat's own decisions. What a stray turn gave away is added back to the turns before it."""
    for seat in range(MOST_PLAYERS):
        run.future[seat, WIN] = cards_left == 0
        run.future[seat, LEFT] = cards_left
        run.future[seat, NEAR_WIN] = cards_left < ALMOST_WON_BELOW
    for decision in range(decisions - 1, -1, -1):
        seat = run.seat[decision]
        for output in range(3):
            target = run.future[seat, output]
            samples[run.row[decision], TARGETS + output] = target
            run.future[seat, output] = run.carry * target + (1 - run.carry) * run.value[decision, output]
            for each in range(MOST_PLAYERS):
                run.future[each, output] += run.regret[decision, output]


@compiled
def play_games(
    run: Struct,
    samples: Floats,
    contests: Floats,
    table: Struct,
    tree: Struct,
    known: Struct,
    network: Struct,
    games: int,
) -> None:
    """Play games under the table's rules and add their samples, and those of contests between rival turns."""
    for _ in range(games):
        deal(table)
        if chance(table) < _GREEDY_START * run.daring:
            play_greedily(table, int(chance(table) * 80 / table.minimum))
        ask(table)
        decisions = 0
        while not is_over(table):
            look(known, table)
            search(tree, known, network, run.budget, run.slack, False)
            if chance(table) < _GUIDE_SAMPLE:
                _teach_guide(run, samples, table, tree, known, network)
            whim = chance(table) / run.daring
            noise = _BLUNDER_NOISE if whim < _BLUNDER else _STRAY_NOISE if whim < _STRAY else 0.0
            longer = chance(table) < run.longer
            chosen = _longer_turn(table, tree, known, network) if longer else _choose(table, tree, noise)
            best = tree.best
            run.row[decisions] = _write(run, samples, tree, known, chosen, False)
            run.seat[decisions] = table.mover
            for output in range(3):
                run.value[decisions, output] = tree.value[chosen, output]
                run.regret[decisions, output] = tree.value[best, output] - tree.value[chosen, output]
            decisions += 1
            contested = run.contests < len(contests) and chance(table) < run.rivalry * openness(tree)
            contested = contested and open_contest(run.contest, contests[run.contests], table, tree, known)
            follow(table, tree, chosen, chosen == best)
            if contested:
                settle_contest(run.contest, contests[run.contests], run.seat[decisions - 1], tree, known, network)
                run.contests += 1
        _set_targets(run, samples, decisions, table.cards_left)
