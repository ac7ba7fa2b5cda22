"""A beam search, one card deep at a time. If the beam never overflows, finding no win proves that there is none."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, PILES, Play
from thegame.hindsight import tables as rules
from thegame.hindsight.tables import DIRECTIONS, PLACES, PLAYED, TOPS, Indices, Tables

# Many plays lead to the same table, so more are made than the beam will keep.
_SPARE: Final = 4


class Search(NamedTuple):
    """The won game, if one was found, and whether every line was tried."""

    won: Game | None
    exhaustive: bool


class _Layer(NamedTuple):
    """How each table of the beam came about: its parent, whether a turn ended first, and the card and its place."""

    parents: Indices
    after_a_draw: NDArray[np.bool_]
    cards: Indices
    rises: NDArray[np.bool_]
    covered: Tables


def search(game: Game, width: int, spend: Callable[[int], bool]) -> Search:
    """Look for a win. `spend` is told how many tables each layer holds, and stops the search by returning False."""
    if game.lost:
        return Search(None, exhaustive=True)
    beam, layers, exhaustive = rules.table_of(game), list[_Layer](), True
    for _ in range(game.cards_left):
        if not spend(len(beam)):
            return Search(None, exhaustive=False)
        may_stop = rules.may_stop(beam)
        parents = np.concatenate([np.arange(len(beam)), may_stop])
        tables = np.concatenate([beam, rules.with_turn_ended(beam[may_stop], game)])
        rows, cards, piles = rules.legal_plays(tables)
        best = np.argsort(-_room_after(tables, rows, cards, piles), kind="stable")[: _SPARE * width]
        reached = rules.after_plays(tables, rows[best], cards[best], piles[best])
        kept = _hopeful(reached, rules.distinct(reached), width + 1)
        exhaustive &= len(best) == len(rows) and len(kept) <= width
        if not len(kept):
            return Search(None, exhaustive)
        chosen = best[kept[:width]]
        rows, cards, piles = rows[chosen], cards[chosen], piles[chosen]
        layers.append(_Layer(parents[rows], rows >= len(beam), cards, piles < 2, tables[rows, TOPS + piles]))
        beam = reached[kept[:width]]
    return Search(_replayed(game, layers), exhaustive)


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
