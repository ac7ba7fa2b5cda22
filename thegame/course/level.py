"""A learner's level: the cards lost per turn in recent games, beside what the bots lose in the same positions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Final

from thegame.course.progress import PlayedGame
from thegame.course.rivals import RIVALS
from thegame.course.strategy.advanced import Mark, advanced

LADDER: Final = (*RIVALS, "expert")
RECENT_GAMES: Final = 10
FEWEST_TURNS: Final = 5
"""A game with fewer unaided turns says too little."""


@dataclass(frozen=True)
class Level:
    """`marks` are the bots' losses, and `players` is the commonest table size of these `games`.

    The 95% `margin` is that of the distance to the nearest mark.
    """

    loss: float
    margin: float
    games: int
    players: int
    marks: dict[str, float]

    @property
    def bot(self) -> str:
        """The nearest one, or of equals the strongest. Larger losses vary more, and roots even that out."""
        return min(reversed(self.marks), key=lambda bot: abs(sqrt(self.marks[bot]) - sqrt(self.loss)))

    @property
    def span(self) -> tuple[str, str]:
        """The weakest and the strongest bot that the margin allows."""
        ends = {replace(self, loss=max(self.loss + each, 0)).bot for each in (-self.margin, self.margin)}
        allowed = [bot for bot in LADDER if bot in ends or abs(self.marks[bot] - self.loss) <= self.margin]
        return allowed[0], allowed[-1]


def level(games: Iterable[PlayedGame], *, team: bool, marks: Sequence[Mark] = ()) -> Level | None:
    """Alone or in teams, from games listed oldest first. None if none of them counts.

    A game that was stored without the bots' losses takes their usual `marks`.
    """
    recent = [game for game in games if game.own_turns >= FEWEST_TURNS and (game.players > 1) == team][-RECENT_GAMES:]
    if not recent:
        return None
    usual = {mark.bot: mark for mark in marks or advanced().marks if mark.team == team}

    def lost(bot: str, game: PlayedGame) -> float:
        return dict(zip(RIVALS, game.rivals, strict=False)).get(bot, usual[bot].loss * game.own_turns)

    count, turns, sizes = len(recent), sum(game.own_turns for game in recent), [game.players for game in recent]
    scale = {bot: sum(lost(bot, game) for game in recent) / turns for bot in LADDER}
    found = Level(sum(game.own_loss for game in recent) / turns, 0, count, max(reversed(sizes), key=sizes.count), scale)
    bot, gap = found.bot, found.loss - scale[found.bot]
    seen = sum(((game.own_loss - lost(bot, game) - gap * game.own_turns) * count / turns) ** 2 for game in recent)
    # A few games cannot show their own spread, so the nearest bot's counts as two more.
    return replace(found, margin=2 * sqrt((seen + 2 * usual[bot].spread ** 2) / (count + 1) / count))
