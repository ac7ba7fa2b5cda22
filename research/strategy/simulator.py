"""Whole games of `card2` at any prices, compiled: thousands a second, under the standard rules with requests.

A test holds it in lockstep with the bot. It is one file, because numba's cache notices changes in no other.
"""

from dataclasses import fields
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.bots.card2 import LOW_DECK, OPENINGS, STEP, Prices
from thegame.engine.rules import CARDS, MOST_PLAYERS, START_TOPS, TRICK, Rules
from thegame.search.kernel.compiler import Struct, compiled, new

PRICES: Final = tuple(field.name for field in fields(Prices))

_DECK, _END = len(CARDS), CARDS.stop + 1
_GONE, _UNDRAWN = -1, MOST_PLAYERS
_CAREFUL, _KEEP_OFF = 1, 2
_HAND, _MOVES, _DECISIVE = 8, 128, 1000
_PRICES: Final = np.dtype([(name, "f8") for name in PRICES])
_LINE: Final = np.dtype(
    [
        ("price", "f8"),
        ("count", "i2"),
        ("kept", "i2"),  # bit n: the hand's card n is still held
        ("tops", "i1", 4),
        ("cards", "i1", _HAND),
        ("piles", "i1", _HAND),
    ]
)
_TABLE: Final = np.dtype(
    [
        ("holder", "i8", _END + 2 * TRICK),  # by card; those past either end stay gone
        ("tops", "i8", 4),
        ("requests", "i8", (MOST_PLAYERS, 4)),
        ("toll", "f8", (3, 3)),  # for a live card, by the rising and the falling piles that have passed it
        # The rest is the mover's view.
        *((name, "i8") for name in ("deck", "owed", "held")),
        ("hand", "i8", _HAND),
        ("bit", "i8", _END + 2 * TRICK),
        ("unseen", "i8", _END + 2 * TRICK),
        ("below", "i8", _END + 1),
        ("asked", "i8", 4),
    ]
)
_BEST, _RUN, _CHAIN, _FIRST, _SECOND = 0, 1, 2, 3, 3 + _MOVES
"""Places in the array of lines."""


def scores(prices: NDArray[np.float64], decks: NDArray[np.int64], players: int) -> NDArray[np.int64]:
    """The cards left from each row of `decks`. `prices` has one row for all, or one for each, ordered as `PRICES`."""
    rows = np.ascontiguousarray(np.broadcast_to(prices, (len(decks), len(PRICES))), np.float64).view(_PRICES)[:, 0]
    left, lines = np.zeros(len(decks), np.int64), np.zeros(_SECOND + _MOVES, _LINE)
    _play_all(new(_TABLE), lines, rows, decks, players, Rules(players).hand_size, left)
    return left


@compiled
def _back(pile: int, top: int) -> int:
    return top - TRICK if pile < 2 else top + TRICK


@compiled
def _toll(table: Struct, tops: Struct, card: int) -> float:
    toll: float = table.toll[int(card < tops[0]) + int(card < tops[1]), int(card > tops[2]) + int(card > tops[3])]
    return toll


@compiled
def _price(table: Struct, prices: Struct, line: Struct) -> None:
    """As `Pricing.priced`, but for a term that all lines of a turn share."""
    tops, below, price = line.tops, table.below, 0.0
    # The cards with so many rising and so many falling piles past them form one stretch.
    rising = (_END, max(tops[0], tops[1]) + 0, min(tops[0], tops[1]) + 0, 0)
    falling = (0, min(tops[2], tops[3]) + 0, max(tops[2], tops[3]) + 0, _END)
    for up in range(3):
        for down in range(3):
            count = below[min(rising[up], falling[down + 1])] - below[max(rising[up + 1], falling[down])]
            price += table.toll[up, down] * max(count, 0)
    stored = 0
    for pile in range(4):
        stored |= table.bit[_back(pile, tops[pile])]
        price -= prices.open_trick * table.unseen[_back(pile, tops[pile])]
        if table.asked[pile] and (tops[pile] > table.tops[pile] if pile < 2 else tops[pile] < table.tops[pile]):
            passes = below[tops[pile]] != below[table.tops[pile]]
            price += prices.keep_off if table.asked[pile] == _KEEP_OFF else prices.careful * passes
    for index in range(table.held):
        if not line.kept >> index & 1:
            continue
        card = table.hand[index]
        price += _toll(table, tops, card) - _toll(table, table.tops, card)
        if not table.deck:
            continue
        passed = _DECISIVE
        for pile in range(4):
            if card > tops[pile] if pile < 2 else card < tops[pile]:
                passed = min(passed, abs(below[card] - below[tops[pile]]))
        if stored >> index & 1:
            price, passed = price - prices.stored_trick, 0
        price -= prices.pair * (line.kept & table.bit[card + TRICK] != 0)
        price -= prices.half_pair * (table.unseen[card - TRICK] + table.unseen[card + TRICK])
        price -= max(0.0, prices.near_card - passed // STEP)
    if table.deck:
        price -= line.count * (prices.played_late if table.deck < LOW_DECK else prices.played)
    else:
        price -= line.count * prices.played_last + _DECISIVE * (not line.kept and not below[_END])
    line.price = price


@compiled
def _lay(table: Struct, line: Struct, card: int, pile: int) -> None:
    line.cards[line.count], line.piles[line.count], line.tops[pile] = card, pile, card
    line.count += 1
    line.kept ^= table.bit[card]


@compiled
def _tricks(table: Struct, prices: Struct, lines: Struct, pile: int, end: int) -> int:
    """Add a line for each step back that `lines[_CHAIN]` can take."""
    line = lines[_CHAIN]
    while line.kept & table.bit[_back(pile, line.tops[pile])]:
        _lay(table, line, _back(pile, line.tops[pile]), pile)
        _price(table, prices, line)
        lines[end], end = line, end + 1
    return end


@compiled
def _moves(table: Struct, prices: Struct, lines: Struct, line: Struct, end: int) -> int:
    """As `Pricing.moves`, in the same order. They are written from `end` on, and the new end is returned."""
    run = lines[_RUN]
    for pile in range(4):
        lines[_RUN] = lines[_CHAIN] = line
        end, top, step = _tricks(table, prices, lines, pile, end), line.tops[pile], 1 if pile < 2 else -1
        for index in range(table.held):
            card = table.hand[index if pile < 2 else table.held - 1 - index]
            if not line.kept & table.bit[card] or (card - top) * step < 0:
                continue
            _lay(table, run, card, pile)
            back, chain = _back(pile, card), 0
            if run.count == line.count + 1 or (line.kept & table.bit[back] and (back - top) * step < 0):
                _price(table, prices, run)
                lines[end], end = run, end + 1
            while line.kept & table.bit[back]:
                chain, back = chain | table.bit[back], _back(pile, back)
            if chain:
                lines[_CHAIN] = line
                for tucked in run.cards[line.count : run.count]:
                    if not chain & table.bit[tucked]:
                        _lay(table, lines[_CHAIN], tucked, pile)
                end = _tricks(table, prices, lines, pile, end)
    return end


@compiled
def _is_cheaper(line: Struct, other: Struct) -> bool:
    return bool(line.price < other.price or (line.price == other.price and line.count > other.count))


@compiled
def _offer(table: Struct, lines: Struct, line: Struct) -> None:
    covered, best = min(line.count, table.owed), min(lines[_BEST].count, table.owed)
    if covered > best or (covered == best and _is_cheaper(line, lines[_BEST])):
        lines[_BEST] = line


@compiled
def _plan(table: Struct, prices: Struct, lines: Struct) -> None:
    """As `Card2.plan` with two cards owed at most. The turn is left in `lines[_BEST]`."""
    best = lines[_BEST]
    best.count, best.kept = 0, (1 << table.held) - 1
    for pile in range(4):
        best.tops[pile] = table.tops[pile]
    _price(table, prices, best)
    end = _moves(table, prices, lines, best, _FIRST) if table.owed else _FIRST
    for first in range(_FIRST, end):
        if lines[first].count >= table.owed:
            _offer(table, lines, lines[first])
    for _ in range(OPENINGS):
        opening = 0
        for first in range(_FIRST, end):
            if lines[first].count < table.owed and (not opening or _is_cheaper(lines[first], lines[opening])):
                opening = first
        if opening:
            _offer(table, lines, lines[opening])
            for second in range(_SECOND, _moves(table, prices, lines, lines[opening], _SECOND)):
                _offer(table, lines, lines[second])
            lines[opening].count = table.owed  # so that it is not chosen again
    count = -1
    while count < best.count:
        count = best.count
        for longer in range(_FIRST, _moves(table, prices, lines, best, _FIRST)):
            _offer(table, lines, lines[longer])


@compiled
def _wish(table: Struct, seat: int, pile: int) -> int:
    """As `asking.wish`."""
    top, step, holder = table.tops[pile], 1 if pile < 2 else -1, table.holder
    for jump in range(TRICK):
        if holder[top + (jump - TRICK) * step] == seat and (not jump or holder[top + jump * step] == seat):
            return _KEEP_OFF
    close, seen, card = 0, 0, top + step
    while seen < 2 and 0 < card < _END:
        close, seen, card = close + (holder[card] == seat), seen + (holder[card] != _GONE), card + step
    return close


@compiled
def _look(table: Struct, mover: int) -> None:
    table.held = 0
    for card in range(_END):
        table.unseen[card], table.bit[card] = table.holder[card] != mover and table.holder[card] != _GONE, 0
        table.below[card + 1] = table.below[card] + table.unseen[card]
        if table.holder[card] == mover:
            table.hand[table.held], table.bit[card] = card, 1 << table.held
            table.held += 1
    for pile in range(4):
        table.asked[pile] = 0
        for seat in range(MOST_PLAYERS):
            table.asked[pile] = max(table.asked[pile], table.requests[seat, pile])


@compiled
def _turn(table: Struct, prices: Struct, lines: Struct, players: int, mover: int) -> int:
    """Play one turn as `bots.next_steps` does, and return how many cards it had."""
    played, laid, has_news, plan = 0, 0, True, lines[_BEST]
    while True:
        for seat in range(MOST_PLAYERS):
            for pile in range(4):
                wish = _wish(table, seat, pile) if seat < players and seat != mover else 0
                has_news, table.requests[seat, pile] = has_news or wish != table.requests[seat, pile], wish
        if has_news:
            _look(table, mover)
            table.owed = max(0, (2 if table.deck else 1) - played)
            _plan(table, prices, lines)
            laid, has_news = 0, False
        if laid == plan.count:
            return played
        card, pile = plan.cards[laid], plan.piles[laid]
        table.holder[card], table.tops[pile], played, laid = _GONE, card, played + 1, laid + 1
        for seat in range(players):
            table.requests[seat, pile] = 0


@compiled
def _play(table: Struct, prices: Struct, lines: Struct, deck: Struct, players: int, hand_size: int) -> int:
    for card in range(len(table.holder)):
        table.holder[card] = _GONE
    for index in range(_DECK):
        table.holder[deck[index]] = index // hand_size if index < players * hand_size else _UNDRAWN
    for pile in range(4):
        table.tops[pile] = START_TOPS[pile]
    for up in range(3):
        for down in range(3):
            shut = up + down
            further = (shut > 1) * prices.two_piles + (shut > 2) * prices.last_pile + (shut > 3) * prices.no_pile
            table.toll[up, down] = shut + (up // 2 + down // 2) * prices.twin + further
    table.deck, left, mover = _DECK - players * hand_size, _DECK, 0
    while left:
        played = _turn(table, prices, lines, players, mover)
        left -= played
        if table.held + played and played < (2 if table.deck else 1):
            break
        for _ in range(min(played, table.deck)):
            table.holder[deck[_DECK - table.deck]] = mover
            table.deck -= 1
        mover = (mover + 1) % players
    return left


@compiled
def _play_all(
    table: Struct, lines: Struct, prices: Struct, decks: Struct, players: int, hand_size: int, left: Struct
) -> None:
    for game in range(len(decks)):
        left[game] = _play(table, prices[game], lines, decks[game], players, hand_size)
