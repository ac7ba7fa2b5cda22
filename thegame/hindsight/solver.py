"""Whether a game can still be won with every card known, and the last turn from which it could."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Request
from thegame.hindsight.beam import search
from thegame.search.estimates import Progress

_WIDTHS: Final = (100, 600, 4000)
# The budget counts tables and not seconds, so that an answer is the same on every machine.
_MOST_TABLES: Final = 400_000


class Winnable(StrEnum):
    """`IMPOSSIBLE` is a proof: every line was tried. `NONE_FOUND` is not."""

    WON = "won"
    NONE_FOUND = "none-found"
    IMPOSSIBLE = "impossible"


@dataclass(frozen=True, slots=True)
class Solution:
    """The verdict, and the game played on to a win if there is one."""

    verdict: Winnable
    game: Game | None = None


@dataclass(frozen=True, slots=True)
class Rescue:
    """The last turn from whose start a win was found. `game` keeps the first `start` steps, and then wins.

    `verdict` is about the deal. `next_turn_lost` says that it is proven that no win exists a turn later.
    """

    verdict: Winnable
    turn: int | None = None
    start: int = 0
    game: Game | None = None
    next_turn_lost: bool = False


@dataclass
class _Budget:
    progress: Progress | None
    spent: int = 0

    def spend(self, tables: int) -> bool:
        self.spent += tables
        if self.progress:
            self.progress(min(self.spent / _MOST_TABLES, 1.0))
        return self.spent <= _MOST_TABLES

    def close(self) -> None:
        self.spend(_MOST_TABLES)


def solve(game: Game, progress: Progress | None = None) -> Solution:
    """Look for a win from where the game stands. `progress` cancels by raising."""
    budget = _Budget(progress)
    solution = _solve(game, _WIDTHS, budget)
    budget.close()
    return solution


def last_win(game: Game, progress: Progress | None = None) -> Rescue:
    """Look for the latest turn of a game from which it can still be won. `progress` cancels by raising."""
    starts = [each for each in game.history() if not each.steps or each.steps[-1] is END_TURN]
    budget = _Budget(progress)
    solution = Solution(Winnable.WON, game) if not game.cards_left else _solve(starts[0], _WIDTHS, budget)
    if solution.game is None:
        budget.close()
        return Rescue(solution.verdict)
    # A win from one turn is a win from all earlier ones: halve the range with a narrow beam, then push on with all.
    (found, won), missed = _latest(starts, 0, solution.game), len(starts)
    while missed - found > 1:
        middle = (found + missed) // 2
        if line := _solve(starts[middle], _WIDTHS[:1], budget).game:
            found, won = _latest(starts, middle, line)
        else:
            missed = middle
    while found + 1 < len(starts) and (solution := _solve(starts[found + 1], _WIDTHS, budget)).game:
        found, won = _latest(starts, found + 1, solution.game)
    budget.close()
    return Rescue(Winnable.WON, found + 1, len(starts[found].steps), won, solution.verdict is Winnable.IMPOSSIBLE)


def _solve(game: Game, widths: tuple[int, ...], budget: _Budget) -> Solution:
    for width in widths:
        won, exhaustive = search(game, width, budget.spend)
        if won:
            return Solution(Winnable.WON, won)
        if exhaustive:
            return Solution(Winnable.IMPOSSIBLE)
    return Solution(Winnable.NONE_FOUND)


def _latest(starts: list[Game], found: int, won: Game) -> tuple[int, Game]:
    """A winning line may begin just as the players went on; then it is a win from a later turn."""
    line = [step for step in won.steps if not isinstance(step, Request)]
    for index in range(len(starts) - 1, found, -1):
        played = [step for step in starts[index].steps if not isinstance(step, Request)]
        if line[: len(played)] == played:
            return index, starts[index].after(line[len(played) :])
    return found, won
