"""A team's close calls, late in a game that is in doubt: the leading turns are played one round on.

There the network errs by more than the gaps between good turns, and a round is short. The shuffles follow who probably
holds what, so this is where the quick look reads its partners.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from math import sqrt
from typing import Final

import numpy as np

from thegame.engine.rules import Play
from thegame.engine.view import History, View
from thegame.search import quick
from thegame.search.estimates import Estimate
from thegame.search.holdings import Holdings
from thegame.search.network import LEFT, WIN
from thegame.search.rollouts import MARGIN, played_on, scores, seed_of

MOST_CARDS: Final = 56
WORK: Final = 10_000
"""No round begins after this many network evaluations."""

_TURNS, _SHUFFLES_PER_ROUND, _MOST_ROUNDS = 3, 16, 4
_TRUST: Final = 16
"""The shuffles that the network's own verdict counts for."""
_DECIDED, _CLEAR = 0.02, 0.6


@dataclass(frozen=True)
class CloseCall:
    """What the shuffles add to a turn's `numbers`, by the position that it reaches; and a gap's margins."""

    changes: dict[object, list[float]] = field(default_factory=dict)
    shuffles: int = 0
    margin: float = 0.0
    win_margin: float = 0.0

    def applied(self, view: View, estimate: Estimate) -> Estimate:
        if not self.changes or (change := self.changes.get(quick.reached(view, estimate.turn))) is None:
            return estimate
        return estimate.moved(*change)


def close_call(view: View) -> CloseCall:
    """The same all through a turn until somebody speaks, so that a hint does not change its mind on the way."""
    rules = view.rules
    if not view.history or rules.players == 1 or rules.minimum(1) > 2:
        return CloseCall()
    start = _before_own_cards(view)
    if start.cards_left > MOST_CARDS or not start.history:
        return CloseCall()
    return _settled(start, start.history, start.quiet)


def _before_own_cards(view: View) -> View:
    own = list(takewhile(lambda event: isinstance(event.step, Play), view.history[::-1][: view.played]))
    if not own:
        return view
    first, cards = own[-1], [event.step.card for event in own if isinstance(event.step, Play)]
    return replace(
        view,
        tops=first.tops,
        hand=tuple(sorted([*view.hand, *cards])),
        hand_sizes=tuple(first.held if seat == view.mover else size for seat, size in enumerate(view.hand_sizes, 1)),
        played=view.played - len(own),
        requests=first.requests,
        due=first.due,
        history=view.history[: -len(own)],
    )


@lru_cache(maxsize=64)
def _settled(view: View, _history: History, _quiet: tuple[int, ...]) -> CloseCall:
    leading = quick.leading_turns(view, _TURNS)
    chance = leading[0].win_chance

    def doubt(played: int) -> float:
        """The gap in score that more shuffles could still overturn."""
        return _CLEAR * sqrt(chance * (1 - chance) / (_TRUST + played))

    close = [each for each in leading if each.win_chance and leading[0].score - each.score < doubt(0)]
    if len(close) < 2 or not _DECIDED < chance < 1 - _DECIDED:
        return CloseCall()
    turns, believed = [each.turn for each in close], np.array([each.numbers for each in close])
    deals = Holdings(view).deals(_MOST_ROUNDS * _SHUFFLES_PER_ROUND, seed_of(view, "close"))
    surprises, work = np.zeros((len(close), 0, 3)), 0
    for number in range(_MOST_ROUNDS):
        results, spent = played_on(view, turns, deals[number::_MOST_ROUNDS].copy(), 1, seed_of(view, number))
        surprises = np.concatenate([surprises, results - believed[:, None]], axis=1)
        played, work = surprises.shape[1], work + spent
        # What all the turns share is the luck of the shuffle.
        changes = (surprises - surprises.mean(axis=0)).sum(axis=1) / (_TRUST + played)
        second, first = np.sort(scores(view, believed + changes))[-2:]
        if work >= WORK or first - second > doubt(played):
            break
    positions = (quick.reached(view, turn) for turn in turns)
    margins = MARGIN * np.sqrt((surprises[1:] - surprises[0]).var(axis=1, ddof=1).mean(axis=0) / (_TRUST + played))
    return CloseCall(dict(zip(positions, changes.tolist(), strict=True)), played, *margins[[LEFT, WIN]].tolist())
