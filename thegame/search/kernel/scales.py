"""How near a card is that passes n others, on three scales. A card that never fits is not near at all."""

from typing import Final

import numpy as np

from thegame.search.kernel.compiler import compiled

NEVER: Final = 127
SHARP, NEAR, WIDE = (np.append(np.exp(-np.arange(NEVER) / scale), 0).astype(np.float32) for scale in (1.5, 5.0, 16.0))


@compiled
def squash(count: int, scale: int) -> np.float32:
    return np.float32(count) / np.float32(abs(count) + scale)
