"""Whether a game can still be won with every card known, and the last turn from which it could."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, PILES, Play, Request
from thegame.hindsight import tables as rules
from thegame.hindsight.tables import DIRECTIONS, PLACES, PLAYED, TOPS, Indices, Tables
from thegame.search.estimates import Progress

_WIDTHS: Final = (100, 600, 4000)
# The budget counts tables and not seconds, so that an answer is the same on every machine.
_MOST_TABLES: Final = 400_000
# Many plays lead to the same table, so more are made than the beam will keep.
_SPARE: Final = 4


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
        if (found := search(game, width, budget.spend)).verdict != Winnable.NONE_FOUND:
            break
    return found


def _latest(starts: list[Game], found: int, won: Game) -> tuple[int, Game]:
    """A winning line may begin just as the players went on; then it is a win from a later turn."""
    line = [step for step in won.steps if not isinstance(step, Request)]
    for index in range(len(starts) - 1, found, -1):
        played = [step for step in starts[index].steps if not isinstance(step, Request)]
        if line[: len(played)] == played:
            return index, starts[index].after(line[len(played) :])
    return found, won


class _Layer(NamedTuple):
    """How each table of the beam came about: its parent, whether a turn ended first, and the card and its place."""

    parents: Indices
    after_a_draw: NDArray[np.bool_]
    cards: Indices
    rises: NDArray[np.bool_]
    covered: Tables


def search(game: Game, width: int, spend: Callable[[int], bool]) -> Solution:
    """A beam search, one card deep at a time. If the beam never overflows, finding no win proves that there is none.

    `spend` is told how many tables each layer holds, and stops the search by returning False.
    """
    if game.lost:
        return Solution(Winnable.IMPOSSIBLE)
    beam, layers, exhaustive = rules.table_of(game), list[_Layer](), True
    for _ in range(game.cards_left):
        if not spend(len(beam)):
            return Solution(Winnable.NONE_FOUND)
        may_stop = rules.may_stop(beam)
        parents = np.concatenate([np.arange(len(beam)), may_stop])
        tables = np.concatenate([beam, rules.with_turn_ended(beam[may_stop], game)])
        rows, cards, piles = rules.legal_plays(tables)
        best = np.argsort(-_room_after(tables, rows, cards, piles), kind="stable")[: _SPARE * width]
        reached = rules.after_plays(tables, rows[best], cards[best], piles[best])
        kept = _hopeful(reached, rules.distinct(reached), width + 1)
        exhaustive &= len(best) == len(rows) and len(kept) <= width
        if not len(kept):
            return Solution(Winnable.IMPOSSIBLE if exhaustive else Winnable.NONE_FOUND)
        chosen = best[kept[:width]]
        rows, cards, piles = rows[chosen], cards[chosen], piles[chosen]
        layers.append(_Layer(parents[rows], rows >= len(beam), cards, piles < 2, tables[rows, TOPS + piles]))
        beam = reached[kept[:width]]
    return Solution(Winnable.WON, _replayed(game, layers))


def _hopeful(tables: Tables, rows: Indices, enough: int) -> Indices:
    """The first of these rows that are not hopeless. The test is dear, so it stops once it has `enough`."""
    kept = rows[:0]
    while len(rows) and len(kept) < enough:
        some, rows = np.split(rows, [enough - len(kept) + enough // 2])
        kept = np.concatenate([kept, some[~rules.hopeless(tables.take(some, axis=0))]])
    return kept


def _room_after(tables: Tables, rows: Indices, cards: Indices, piles: Indices) -> NDArray[np.int16]:
    """For each play, the live cards still ahead of each pile, summed over the four."""
    below = np.zeros((len(tables), PLACES + 1), np.int8)
    np.cumsum((tables[:, :PLACES] != PLAYED).view(np.int8), axis=1, dtype=np.int8, out=below[:, 1:])
    tops, each, live = rules.tops_by_pile(tables), np.arange(len(tables)), below[:, -1].copy()
    ahead = np.vstack([live - below[each, tops[:2] + 1], below[each, tops[2:]]])
    under_card = below.take(rows * (PLACES + 1) + cards)
    ahead_of_card = np.where(piles < 2, live[rows] - under_card - 1, under_card)
    # The card no longer counts for the other piles that it was ahead of.
    fits = (cards.astype(np.int8) - tops.take(rows, axis=1)) * DIRECTIONS[:, None] > 0
    fits &= piles != np.arange(len(PILES))[:, None]
    room = ahead.sum(axis=0, dtype=np.int16)[rows] - ahead.take(piles * len(tables) + rows) + ahead_of_card
    return np.asarray(room - fits.sum(axis=0, dtype=np.int16), np.int16)


def _replayed(game: Game, layers: list[_Layer]) -> Game:
    """The best line, played through the engine, which would refuse any illegal step."""
    line, index = [], 0
    for layer in reversed(layers):
        line.append((layer, index))
        index = layer.parents[index]
    for layer, index in reversed(line):
        if layer.after_a_draw[index]:
            game = game.play(END_TURN)
        pile = next(p for p in PILES if p.rises == layer.rises[index] and game.tops[p] == layer.covered[index])
        game = game.play(Play(int(layer.cards[index]), pile))
    return game
