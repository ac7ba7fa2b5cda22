"""A training sample is a row: features, a target per output, the live cards, and 1 if it teaches playing on."""

from typing import Final

from thegame.search.kernel.compiler import Struct, compiled
from thegame.search.kernel.knowledge import COUNT
from thegame.search.kernel.turns import describe_node
from thegame.search.network import FEATURES, OUTPUTS, Floats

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
