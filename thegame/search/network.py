"""The value network's shape."""

from itertools import pairwise
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Layers: TypeAlias = list[Floats]
"""One matrix per layer, inputs by outputs. Its last row is the bias."""

PLAIN_FEATURES, FEATURES = 208, 248
"""The inputs that every position has, and those with fire as well."""
WIDTHS: Final = (FEATURES, 192, 128, 64, 16)
SHAPES: Final = tuple((inputs + 1, outputs) for inputs, outputs in pairwise(WIDTHS))

# The outputs are logits. The first three suppose that the turn ends here: the chance to win, the share of the live
# cards that will be left, and the chance of fewer than 10. The last two suppose one more card, and guide the search.
WIN, LEFT, NEAR_WIN, GO_ON_WIN, GO_ON_LEFT = range(5)
OUTPUTS: Final = 5
FORECASTS: Final = slice(OUTPUTS, OUTPUTS + 3)
"""Three more logits correct the first three, for the best turn's forecast. They take no part in choosing a turn."""

CUES, UNITS = 40, 32
READER_SHAPES: Final = ((CUES + 1, UNITS), (UNITS,))
"""The far smaller model that weighs what a turn says about one card."""
