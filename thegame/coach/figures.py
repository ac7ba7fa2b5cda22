"""What `research strategy` measured, as it stands in `figures.json`. Margins are 95% margins."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from msgspec import Struct

from thegame.coach.themes import Theme

TEAM: Final = 3
"""The table size at which habits are measured for teams."""


class Worth(Struct, frozen=True):
    """The further cards that the card bot leaves without one habit, on the same deals."""

    theme: int
    players: int
    cards: float
    margin: float
    games: int

    @property
    def is_clear(self) -> bool:
        return self.cards > self.margin


class Result(Struct, frozen=True):
    """How a bot does in every seat."""

    bot: str
    players: int
    cards_left: float
    margin: float
    wins: int
    games: int


class Figures(Struct, frozen=True):
    """In `upsets` of `upset_games` solo deals, `greedy` left fewer cards than the card bot."""

    habits: tuple[Worth, ...]
    results: tuple[Result, ...]
    upsets: int
    upset_games: int

    def worth(self, theme: Theme, players: int) -> Worth | None:
        """None where there is no such habit: requests in a solo game, or judging decisions."""
        return next((each for each in self.habits if (each.theme, each.players) == (theme, players)), None)

    @property
    def by_bot(self) -> Mapping[str, tuple[Result, ...]]:
        """Each bot's results by table size, the weakest bot first."""
        return {result.bot: tuple(each for each in self.results if each.bot == result.bot) for result in self.results}


@cache
def figures() -> Figures:
    return msgspec.json.decode((files(__package__) / "figures.json").read_bytes(), type=Figures)
