"""Endings that are solved, not estimated."""

from collections.abc import Iterable
from math import factorial
from typing import Final

import numpy as np

from thegame.engine.rules import PILES, Pile, Turn
from thegame.engine.view import View
from thegame.search.estimates import Estimate, Progress
from thegame.search.kernel.compiler import new
from thegame.search.kernel.solver import DUE, ENDED, ENDING, HOPELESS, LIT, LIVE, MEMO_ROW, WIN_UNIT, solve

SOLVED_DECK: Final = 10
_MOST_MEMO_BITS = 20
_STEPS = 200_000
"""Positions between two reports of progress: some hundredths of a second."""


def is_solvable(view: View) -> bool:
    """A solo game with a short deck, or a team game whose unseen cards can only be in one partner's hand."""
    if view.rules.players == 1:
        return view.deck_size <= SOLVED_DECK
    return view.deck_size == 0 and sum(view.hand_sizes[seat - 1] > 0 for seat in view.partners) <= 1


class Ending:
    """The solver for one view and the rest of its turn."""

    def __init__(self, view: View, progress: Progress = lambda share: None) -> None:
        self._view, self._progress = view, progress
        self._live = view.live
        self._orders = factorial(view.deck_size)
        self._memo = np.zeros((1 << min(_MOST_MEMO_BITS, view.cards_left + view.deck_size), MEMO_ROW), np.int64)
        self._ending = ending = new(ENDING)
        ending["solo"], ending["hand_size"] = view.rules.players == 1, view.rules.hand_size
        ending["minimum"] = view.rules.minimum(1)
        for direction, pile in enumerate((Pile.A, Pile.C)):
            ending["accepts"][direction, : view.cards_left] = [self._pile(pile, top) for top in self._live]

    def best_turn(self, favourites: Iterable[Turn]) -> Turn:
        """The first of the favourites that is as good as any turn, or else one that is."""
        best = self._value(self._view, self._view.owed)
        for turn in favourites:
            if self._value_of(turn, to_beat=best - 1) == best:
                return turn
        return self.completed(())

    def completed(self, turn: Turn) -> Turn:
        """These cards and the best way on. It stops as early as it can, unless there is nothing to wait for."""
        view = self._view.after(turn)
        best = self._value(view, view.owed)
        while view.outcome is None:
            plays = (play for play in view.legal if self._value(after := view.play(play), after.owed, best - 1) == best)
            may_stop = not view.owed and self._value(view, ENDED, best - 1) == best
            if (may_stop and view.unseen) or (play := next(plays, None)) is None:
                break
            turn, view = (*turn, play), view.play(play)
        return turn

    def estimate(self, turn: Turn) -> Estimate:
        """The exact prospects after a whole turn."""
        view = self._view.after(turn)
        value, near_wins = self._solved(view, view.owed or ENDED, HOPELESS)
        cards_left = -value % WIN_UNIT
        wins = (value + cards_left) // WIN_UNIT
        return Estimate(turn, cards_left / self._orders, wins / self._orders, near_wins / self._orders)

    def _value_of(self, turn: Turn, to_beat: int) -> int:
        view = self._view.after(turn)
        return self._value(view, view.owed or ENDED, to_beat)

    def _value(self, view: View, owed: int, to_beat: int = HOPELESS) -> int:
        return self._solved(view, owed, to_beat)[0]

    def _solved(self, view: View, owed: int, to_beat: int) -> tuple[int, int]:
        a, b, c, d = (self._pile(pile, view.tops[pile], pile in view.due) for pile in PILES)
        hand, other = self._bits(view.hand), self._bits(view.unseen)
        steps = _STEPS
        while True:
            # It cannot tell how far it is, but whoever asked may have gone.
            self._progress(0)
            self._ending["steps"] = steps
            found = solve(self._ending, self._memo, hand, other, a | b << LIVE, c | d << LIVE, owed, to_beat)
            if self._ending["steps"] >= 0:
                return found
            # The next try skips what the memo holds. That may lose entries, so only more steps make an end certain.
            steps += steps // 8 + 1

    def _pile(self, pile: Pile, top: int, due: bool = False) -> int:
        fire = DUE if due else LIT * self._view.rules.burns(top)
        return fire | self._bits(card for card in self._live if pile.accepts(top, card))

    def _bits(self, cards: Iterable[int]) -> int:
        return sum(1 << self._live.index(card) for card in cards)
