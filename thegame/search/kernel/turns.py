"""A best-first search over the rest of a turn. Orders that reach the same position share one node."""

import math
from typing import Final

import numpy as np

from thegame.engine.rules import ALMOST_WON_BELOW, TRICK
from thegame.search import estimates
from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.features import describe
from thegame.search.kernel.forward import ACTIVATIONS, BATCH, forward
from thegame.search.kernel.knowledge import COUNT, DUE, LOWEST, PILE_BITS, TOP, facing, fitting, pair_tops
from thegame.search.kernel.table import HAND, card_at
from thegame.search.network import GO_ON_LEFT, GO_ON_WIN, LEFT, NEAR_WIN, OUTPUTS, WIN

NODES: Final = 1500
NOTHING: Final = -1e9
_BUCKETS: Final = 4096
_PERSISTENCE: Final = 4

TREE: Final = np.dtype(
    [
        *ACTIVATIONS,
        *((name, np.int64) for name in ("grown", "judged", "best", "evaluations")),
        ("key", np.int64, NODES),
        ("piles", np.int64, (NODES, 4)),
        ("value", np.float64, (NODES, OUTPUTS)),  # the network's outputs, as chances and cards
        ("stop", np.float64, NODES),  # the score if the turn or the game ends here, else NOTHING
        ("promise", np.float64, NODES),  # the score expected of playing on, until the node is expanded
        *((name, np.int64, NODES) for name in ("hand", "parent", "card", "pile", "bucket", "playable", "doomed")),
        ("children", np.int64, 4 * HAND),  # of the node expanded last
        ("nodes", np.int16, _BUCKETS),  # the hash table: a node's index plus 1
    ]
)


_by_cards, _score = compiled(estimates.by_cards), compiled(estimates.score)


@compiled
def score(known: Struct, win: float, left: float) -> float:
    return _score(win, left, _by_cards(known.players, known.minimum, known.deck_size))


@compiled
def owed_at(tree: Struct, known: Struct, node: int) -> int:
    return max(0, int(known.owed - COUNT[known.hand] + COUNT[tree.hand[node]]))


@compiled
def describe_node(tree: Struct, known: Struct, node: int, out: Struct) -> None:
    piles = tree.piles[node]
    describe(known, tree.hand[node], owed_at(tree, known, node), piles[0], piles[1], piles[2], piles[3], out)


@compiled
def _can_play(tree: Struct, known: Struct, node: int) -> bool:
    for pile in range(4):
        if fitting(known, pile >> 1, facing(tree.hand[node], pile >> 1), tree.piles[node, pile] & TOP):
            return True
    return False


@compiled
def _fire_due(tree: Struct, known: Struct, node: int) -> tuple[bool, bool]:
    """Whether stopping here would leave fire due, and whether no card of the hand fits such a pile."""
    due = doomed = False
    for pile in range(4 if known.fire else 0):
        if tree.piles[node, pile] & DUE:
            due = True
            doomed |= not fitting(known, pile >> 1, facing(tree.hand[node], pile >> 1), tree.piles[node, pile] & TOP)
    return due, doomed


@compiled
def _judge(tree: Struct, known: Struct, network: Struct) -> None:
    """Value the nodes added since the last call: by the network, or by the rules where the game ends."""
    first, tree.judged = tree.judged, tree.grown
    for node in range(first, tree.grown):
        describe_node(tree, known, node, tree.features[node - first])
    forward(network, tree, tree.grown - first, known.inputs)
    tree.evaluations += tree.grown - first
    for node in range(first, tree.grown):
        value = tree.value[node]
        live = known.unseen_cards + COUNT[tree.hand[node]]
        for output in range(OUTPUTS):
            value[output] = 1 / (1 + math.exp(-tree.logits[node - first, output]))
        value[LEFT] *= live
        value[GO_ON_LEFT] *= live
        can_play, owes = _can_play(tree, known, node), owed_at(tree, known, node) > 0
        due, doomed = _fire_due(tree, known, node)
        if doomed:
            value[GO_ON_WIN], value[GO_ON_LEFT] = 0, live - 1
        if live == 0 or due or (owes and not can_play):
            value[WIN], value[LEFT], value[NEAR_WIN] = live == 0, live, live < ALMOST_WON_BELOW
        tree.playable[node], tree.doomed[node] = can_play, doomed
        tree.promise[node] = score(known, value[GO_ON_WIN], value[GO_ON_LEFT]) if can_play else NOTHING
        unfinished = (owes and can_play) or (due and not doomed)
        tree.stop[node] = NOTHING if unfinished else score(known, value[WIN], value[LEFT])
        if tree.stop[node] > tree.stop[tree.best]:
            tree.best = node


@compiled
def _child(tree: Struct, known: Struct, node: int, pile: int, level: int) -> int:
    """The node that a play leads to: a new one, unless another order or the twin pile has reached it."""
    child = tree.grown
    piles = tree.piles[child]
    for each in range(4):
        piles[each] = level if each == pile else tree.piles[node, each]
    hand = key = tree.hand[node] ^ facing(known.bit[pile >> 1, level], pile >> 1)
    for each in (0, 2):
        low, high = min(piles[each], piles[each + 1]), max(piles[each], piles[each + 1])
        key = (((key << PILE_BITS) | low) << PILE_BITS) | high
    bucket = ((key * 0x2545F4914F6CDD1D) >> 45) % _BUCKETS
    while tree.nodes[bucket]:
        if tree.key[tree.nodes[bucket] - 1] == key:
            return int(tree.nodes[bucket] - 1)
        bucket = (bucket + 1) % _BUCKETS
    tree.nodes[bucket], tree.bucket[child], tree.key[child] = child + 1, bucket, key
    tree.hand[child], tree.parent[child] = hand, node
    tree.card[child], tree.pile[child] = card_at(level, pile), pile
    tree.grown += 1
    return int(child)


@compiled
def _candidates(known: Struct, direction: int, hand: int, top: int) -> int:
    """The trick, the two nearest cards, the nearest one not kept for a trick, and the upper card of any pair."""
    ahead = hand & known.above[direction, top]
    pairs = pair_tops(known, direction, hand)
    beyond_nearest = ahead & (ahead - 1)
    chosen = (hand & known.bit[direction, top - TRICK]) | (ahead ^ (beyond_nearest & (beyond_nearest - 1)))
    while ahead and known.bit[direction, known.cards[direction, LOWEST[ahead]] + TRICK] & hand:
        ahead &= ahead - 1
    return int(chosen | (ahead & -ahead) | (pairs & known.above[direction, top]))


@compiled
def expand(tree: Struct, known: Struct, network: Struct, node: int, every_play: bool) -> int:
    """Add and judge a node's children, and say how many `tree.children` now lists."""
    children = 0
    for pile in range(4):
        direction, top = pile >> 1, tree.piles[node, pile] & TOP
        hand = facing(tree.hand[node], direction)
        cards = fitting(known, direction, hand, top) if every_play else _candidates(known, direction, hand, top)
        while cards:
            tree.children[children] = _child(tree, known, node, pile, known.cards[direction, LOWEST[cards]])
            children += 1
            cards &= cards - 1
    _judge(tree, known, network)
    tree.promise[node] = NOTHING
    return children


@compiled
def search(tree: Struct, known: Struct, network: Struct, budget: int, slack: float, every_play: bool) -> int:
    """Expand up to `budget` nodes that promise to come within `slack` of the best turn, and return its node."""
    for node in range(1, tree.grown):
        tree.nodes[tree.bucket[node]] = 0
    tree.grown, tree.judged, tree.best, tree.hand[0] = 1, 0, 0, known.hand
    for pile in range(4):
        tree.piles[0, pile] = known.piles[pile]
    chosen = 0
    for expanded in range(1, NODES):
        expand(tree, known, network, chosen, every_play)
        best = tree.stop[tree.best]
        # Until some turn is complete, deeper nodes come first.
        depth_bonus = 10.0 if best == NOTHING else 0.0
        chosen, promise = -1, NOTHING / 2
        for node in range(tree.grown):
            urgency = tree.promise[node] - depth_bonus * COUNT[tree.hand[node]]
            if urgency > promise:
                chosen, promise = node, urgency
        # A turn that loses to fire is no answer until the search has tried hard to find another.
        spent = expanded >= budget * (_PERSISTENCE if tree.doomed[tree.best] else 1)
        enough = best > NOTHING and (spent or promise < best - slack)
        if enough or chosen < 0 or tree.grown + 2 * BATCH > NODES:
            break
    return int(tree.best)
