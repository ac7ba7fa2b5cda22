"""How much a turn may cost before it earns each grade."""

from bisect import bisect_right
from enum import StrEnum
from typing import Final

CARDS_LOST: Final = (0.5, 2.0, 5.0)
"""Expected cards lost at which an inaccuracy, a mistake and a blunder begin."""

WIN_CHANCE_LOST: Final = (0.03, 0.08, 0.20)
"""The same for the chance to win."""


class Grade(StrEnum):
    """A turn against the best one. `FORCED` means that there was nothing to choose."""

    FORCED = "forced"
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def severity(self) -> int:
        return tuple(Grade).index(self)

    @property
    def is_right(self) -> bool:
        """Whether the turn counts as a right answer: no other is clearly better."""
        return self.severity <= Grade.FINE.severity

    @property
    def is_costly(self) -> bool:
        """Whether the turn is worth interrupting a player for."""
        return self.severity >= Grade.MISTAKE.severity


def grade(loss: float, win_loss: float, margin: float = 0.0, win_margin: float = 0.0) -> Grade:
    """The worse of the grades in cards and in chance. A loss within its margin may be noise, and does not count."""
    if loss == win_loss == 0:
        return Grade.BEST
    by_cards = bisect_right(CARDS_LOST, loss) if loss > margin else 0
    by_chance = bisect_right(WIN_CHANCE_LOST, win_loss) if win_loss > win_margin else 0
    return (Grade.FINE, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)[max(by_cards, by_chance)]


def size(loss: float, win_loss: float) -> float:
    """One measure for both units, to rank turns by cost: a mistake begins at 1."""
    return max(loss / CARDS_LOST[1], win_loss / WIN_CHANCE_LOST[1])
