"""A beam search, one card deep at a time. If the beam never overflows, finding no win proves that there is none."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, PILES, Play
from thegame.hindsight import tables as rules
from thegame.hindsight.tables import DIRECTIONS, MOVER, OWED, PLACES, PLAYED, TOPS, Indices, Tables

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
    beam, layers, exhaustive = rules.table_of(game), list[_Layer](), True
    for _ in range(game.cards_left):
        if not spend(len(beam)):
            return Search(None, exhaustive=False)
        may_stop = np.flatnonzero(beam[:, OWED] == 0)
        parents = np.concatenate([np.arange(len(beam)), may_stop])
        tables = np.concatenate([beam, rules.with_turn_ended(beam[may_stop], game)])
        rows, cards, piles = rules.legal_plays(tables)
        best = np.argsort(-_room_after(tables, rows, cards, piles), kind="stable")[: _SPARE * width]
        reached = rules.after_plays(tables, rows[best], cards[best], piles[best])
        kept = rules.distinct(reached)
        kept = kept[~rules.hopeless(reached[kept])]
        exhaustive &= len(best) == len(rows) and len(kept) <= width
        if not len(kept):
            return Search(None, exhaustive)
        chosen = best[kept[:width]]
        rows, cards, piles = rows[chosen], cards[chosen], piles[chosen]
        layers.append(_Layer(parents[rows], rows >= len(beam), cards, piles < 2, tables[rows, TOPS + piles]))
        beam = reached[kept[:width]]
    return Search(_replayed(game, layers), exhaustive)


def _room_after(tables: Tables, rows: Indices, cards: Indices, piles: Indices) -> NDArray[np.int16]:
    """For each play, the live cards still ahead of each pile, summed over the four."""
    below = np.zeros((len(tables), PLACES + 1), np.int16)
    np.cumsum(tables[:, :PLACES] != PLAYED, axis=1, dtype=np.int16, out=below[:, 1:])
    tops, each = tables[:, TOPS:MOVER], np.arange(len(tables))[:, None]
    ahead = np.hstack([below[:, -1:] - below[each, tops[:, :2] + 1], below[each, tops[:, 2:]]])
    ahead_of_card = np.where(piles < 2, below[rows, -1] - below[rows, cards + 1], below[rows, cards])
    # The card no longer counts for the other piles that it was ahead of.
    fits = (cards[:, None].astype(np.int8) - tops[rows]) * DIRECTIONS > 0
    fits[np.arange(len(rows)), piles] = False
    room = ahead.sum(axis=1, dtype=np.int16)[rows] - ahead[rows, piles] + ahead_of_card
    return np.asarray(room - fits.sum(axis=1), np.int16)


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
