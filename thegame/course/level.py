"""A learner's level: the cards lost per turn in recent games, on a scale that the bots mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Final

from thegame.course.progress import PlayedGame
from thegame.course.strategy.advanced import Mark, advanced

LADDER: Final = ("greedy", "planner", "card", "card2", "expert")
RECENT_GAMES: Final = 10
FEWEST_TURNS: Final = 5
"""A game with fewer unaided turns says too little."""


@dataclass(frozen=True)
class Level:
    """`marks` are the bots' losses, and `players` is the commonest table size of these `games`."""

    loss: float
    margin: float
    games: int
    players: int
    marks: dict[str, float]

    @property
    def bot(self) -> str:
        """The nearest one."""
        return self._nearest(self.loss)

    @property
    def span(self) -> tuple[str, str]:
        """The weakest and the strongest bot that the margin allows."""
        return self._nearest(self.loss + self.margin), self._nearest(max(self.loss - self.margin, 0))

    def _nearest(self, loss: float) -> str:
        # Larger losses vary more, and roots even that out.
        return min(self.marks, key=lambda bot: abs(sqrt(self.marks[bot]) - sqrt(loss)))


def level(games: Iterable[PlayedGame], *, team: bool, marks: Sequence[Mark] = ()) -> Level | None:
    """Alone or in teams, from games listed oldest first. None if none of them counts."""
    recent = [game for game in games if game.own_turns >= FEWEST_TURNS and (game.players > 1) == team][-RECENT_GAMES:]
    if not recent:
        return None
    known = {mark.bot: mark for mark in marks or advanced().marks if mark.team == team}
    turns, sizes = sum(game.own_turns for game in recent), [game.players for game in recent]
    loss = sum(game.own_loss for game in recent) / turns
    scale = {bot: known[bot].loss for bot in LADDER}
    players = max(reversed(sizes), key=sizes.count)
    # A few games cannot show their own spread, so the nearest bot's counts as two more.
    usual = known[Level(loss, 0, 0, players, scale).bot].spread
    seen = sum(((game.own_loss - loss * game.own_turns) * len(recent) / turns) ** 2 for game in recent)
    spread = sqrt((seen + 2 * usual**2) / (len(recent) + 1))
    return Level(loss, 2 * spread / sqrt(len(recent)), len(recent), players, scale)
