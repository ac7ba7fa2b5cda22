"""A race of simple solo strategies under the standard rules, played on a thousand deals at once."""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS, PILES, START_TOPS, TRICK, Rules, Tops
from thegame.odds.sampling import Z

__all__ = ["Gap", "cards_left"]

Deals: TypeAlias = NDArray[np.int8]
"""One row of cards for each deal, in dealing order."""
Counts: TypeAlias = NDArray[np.int64]

_RULES: Final = Rules(players=1)
_DIRECTIONS: Final = np.array([1 if pile.rises else -1 for pile in PILES], dtype=np.int8)
_NO_FIT: Final = len(CARDS) + 1


class Gap(NamedTuple):
    """A mean difference in cards left, with its 95% margin."""

    mean: float
    margin: float

    @classmethod
    def between(cls, first: Counts, second: Counts) -> "Gap":
        """How many more cards the first strategy leaves, game for game."""
        differences = first - second
        return cls(float(differences.mean()), Z * float(differences.std(ddof=1)) / len(differences) ** 0.5)

    @property
    def is_clear(self) -> bool:
        return abs(self.mean) > self.margin


def cards_left(decks: Deals, reach: int | None = None, start: Tops = START_TOPS) -> Counts:
    """Each deck's score for a player who always takes the smallest jump.

    With no `reach` they stop at the minimum, as the greedy bot does; otherwise they also play every jump up to it.
    A deck begins with the hand, and may be the rest of a game whose piles show `start`.
    """
    games, size = np.arange(len(decks)), decks.shape[1]
    hands = np.sort(decks[:, : _RULES.hand_size], axis=1)
    tops = np.tile(np.array(start, dtype=np.int8), (len(decks), 1))
    drawn = np.full(len(decks), _RULES.hand_size)
    played = np.zeros(len(decks), dtype=np.int64)
    while True:
        jumps = (hands[:, :, None] - tops[:, None, :]) * _DIRECTIONS
        fits = (hands[:, :, None] > 0) & ((jumps > 0) | (jumps == -TRICK))
        choices = np.where(fits, jumps, _NO_FIT).reshape(len(decks), -1)
        place, pile = np.divmod(choices.argmin(axis=1), len(PILES))
        jump = choices.min(axis=1)
        owes = played < np.where(drawn < size, _RULES.minimum(1), _RULES.minimum(0))
        plays = (jump != _NO_FIT) & (owes if reach is None else owes | (jump <= reach))
        stops = ~plays & ~owes
        if not (plays | stops).any():
            return np.asarray(size - drawn + (hands > 0).sum(axis=1), dtype=np.int64)

        tops[games[plays], pile[plays]] = hands[games[plays], place[plays]]
        hands[games[plays], place[plays]] = 0
        played = np.where(stops, 0, played + plays)

        gaps = (hands == 0) & stops[:, None]
        source = drawn[:, None] + gaps.cumsum(axis=1) - 1
        gaps &= source < size
        hands[gaps] = decks[gaps.nonzero()[0], source[gaps]]
        drawn += gaps.sum(axis=1)
        # Sorted hands make argmin break ties as the greedy bot does: the lower card, then the earlier pile.
        hands.sort(axis=1)
