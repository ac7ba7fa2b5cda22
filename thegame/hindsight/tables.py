"""Many tables of one deal at once, a row of bytes each, and the rules on such rows.

Columns 2 to 99 say where that card is: played, in a seat's hand, or in the deck. The rest hold the tops, the turn,
and for each pile whether its fire is due.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.game import Game
from thegame.engine.rules import FIRE_CARDS, TRICK

Tables: TypeAlias = NDArray[np.int8]
Indices: TypeAlias = NDArray[np.intp]

PLAYED: Final = 0
IN_DECK: Final = -1
PLACES: Final = 100
TOPS: Final = 100
MOVER: Final = 104
OWED: Final = 105
DECK_SIZE: Final = 106
DUE: Final = 107
WIDTH: Final = 112

NUMBERS: Final = np.arange(PLACES, dtype=np.int8)
DIRECTIONS: Final = np.array([1, 1, -1, -1], np.int8)

_MIXERS: Final = np.random.default_rng(0).integers(2**63, size=WIDTH // 8, dtype=np.uint64) * 2 + 1


def table_of(game: Game) -> Tables:
    """The one row of a game as it stands."""
    table = np.zeros((1, WIDTH), np.int8)
    for place, cards in ((IN_DECK, game.deck), *enumerate(game.hands, 1)):
        table[0, list(cards)] = place
    table[0, TOPS : DECK_SIZE + 1] = (*game.tops, game.mover, game.view().owed, len(game.deck))
    table[0, [DUE + pile for pile in game.due]] = 1
    return table


def may_stop(tables: Tables) -> Indices:
    """The rows whose turn can end without losing: no card is owed, and no fire is due."""
    return np.flatnonzero((tables[:, OWED] | np.ascontiguousarray(tables[:, DUE : DUE + 4]).view(np.int32)[:, 0]) == 0)


def with_turn_ended(tables: Tables, game: Game) -> Tables:
    """The tables after the draw, with the next seat that has cards to move."""
    ended, rules = tables.copy(), game.rules
    places, mover, before = ended[:, :PLACES], tables[:, MOVER], tables[:, DECK_SIZE]
    after = np.maximum(before - rules.hand_size + (places == mover[:, None]).sum(axis=1, dtype=np.int8), 0)
    from_bottom = np.zeros(PLACES, np.int8)
    from_bottom[list(game.deck)] = range(len(game.deck), 0, -1)
    np.copyto(places, mover[:, None], where=(places == IN_DECK) & (from_bottom > after[:, None]))
    ended[:, DECK_SIZE], ended[:, OWED] = after, np.where(after > 0, rules.minimum(1), rules.minimum(0))
    if rules.fire:
        ended[:, DUE : DUE + 4] = np.isin(ended[:, TOPS:MOVER], FIRE_CARDS)
    for offset in range(rules.players - 1, 0, -1):
        seat = (mover + offset - 1) % rules.players + 1
        has_cards = (places == seat[:, None]).any(axis=1)
        ended[has_cards, MOVER] = seat[has_cards]
    return ended


def legal_plays(tables: Tables) -> tuple[Indices, Indices, Indices]:
    """The row, card and pile of every legal play."""
    # NumPy finds flat indices several times as fast as pairs.
    rows, cards = np.divmod(np.flatnonzero(tables[:, :PLACES] == tables[:, MOVER, None]), PLACES)
    jumps = (cards.astype(np.int8) - tops_by_pile(tables).take(rows, axis=1)) * DIRECTIONS[:, None]
    plays = np.flatnonzero(((jumps > 0) | (jumps == -TRICK)).T)
    held = plays // len(DIRECTIONS)
    return rows[held], cards[held], plays - held * len(DIRECTIONS)


def tops_by_pile(tables: Tables) -> Tables:
    """A row for each pile, because NumPy is slow along an axis of four."""
    return np.ascontiguousarray(tables[:, TOPS:MOVER].T)


def after_plays(tables: Tables, rows: Indices, cards: Indices, piles: Indices) -> Tables:
    """One table per play. Twin piles are put in order, since it does not matter which is which."""
    played, each = tables.take(rows, axis=0), np.arange(len(rows))
    played[each, cards] = PLAYED
    played[each, TOPS + piles] = cards
    played[:, OWED] = np.maximum(played[:, OWED] - 1, 0)
    played[each, DUE + piles] = 0
    for pile in (0, 2):
        swapped = np.flatnonzero(played[:, TOPS + pile] > played[:, TOPS + pile + 1])
        for one in (TOPS + pile, DUE + pile):
            played[swapped, one], played[swapped, one + 1] = played[swapped, one + 1], played[swapped, one]
    return played


def distinct(tables: Tables) -> Indices:
    """The rows that repeat no earlier row. A hash only brings equal rows together; all their bytes decide."""
    words = tables.view(np.uint64)
    hashes = (words ^ words >> np.uint64(29)) @ _MIXERS
    order = np.argsort(hashes, kind="stable")
    alike = np.flatnonzero(np.diff(hashes[order]) == 0)
    earlier, later = order[alike], order[alike + 1]
    new = np.ones(len(order), np.bool_)
    new[later] = (words.take(later, axis=0) != words.take(earlier, axis=0)).any(axis=1)
    return np.flatnonzero(new)


def hopeless(tables: Tables) -> NDArray[np.bool_]:
    """Where a live card is behind all four piles, and no series of backward tricks could bring one back to it."""
    live, tops = tables[:, :PLACES] != PLAYED, tables[:, TOPS:MOVER]
    low, high = np.minimum(tops[:, 0], tops[:, 1]), np.maximum(tops[:, 2], tops[:, 3])
    lost: NDArray[np.bool_] = (live & (low[:, None] > NUMBERS) & (high[:, None] < NUMBERS)).any(axis=1)
    live, tops = live[lost], tops[lost]
    # Falling piles are rising ones in a mirror, in which card c is 101 - c.
    mirrored = np.zeros_like(live)
    mirrored[:, 2:] = live[:, :1:-1]
    low, high = _lowest_reach(live, tops[:, :2]), 101 - _lowest_reach(mirrored, 101 - tops[:, 2:])
    lost[lost.copy()] = (live & (low[:, None] > NUMBERS) & (high[:, None] < NUMBERS)).any(axis=1)
    return lost


def _lowest_reach(live: NDArray[np.bool_], tops: Tables) -> Tables:
    """How low two rising piles could ever get, if any live card could be played at any time."""
    may_show = live.copy()
    may_show[np.arange(len(tops))[:, None], tops] = True
    # Column c says that card c - 10 could be played as a trick, so the ten cards under a top start at its own column.
    tricks = np.zeros((len(live), PLACES + TRICK), np.bool_)
    np.logical_and(live[:, :-TRICK], may_show[:, TRICK:], out=tricks[:, TRICK:PLACES])
    under = np.lib.stride_tricks.sliding_window_view(tricks, TRICK, axis=1)
    low: Tables = np.minimum(tops[:, 0], tops[:, 1])
    moving = np.arange(len(low))
    while len(moving):
        within = under[moving, low[moving]]
        lowest = within.argmax(axis=1)
        moves = within[np.arange(len(moving)), lowest]
        moving = moving[moves]
        low[moving] += lowest[moves] - TRICK
    return low
