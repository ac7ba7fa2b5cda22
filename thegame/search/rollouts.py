"""The deep look: each turn is played on from many shuffles of the unseen cards, the same shuffles for all turns."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS, Turn
from thegame.engine.view import View
from thegame.search.estimates import Estimate, Progress, is_rough, score
from thegame.search.holdings import Holdings
from thegame.search.kernel.bridge import network, table_of
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.knowledge import KNOWLEDGE
from thegame.search.kernel.playouts import roll_out
from thegame.search.kernel.table import FLOOR, GONE, HAND, TABLE
from thegame.search.kernel.turns import TREE
from thegame.search.network import LEFT, NEAR_WIN, WIN
from thegame.search.quick import estimate_of, share_by_cards

Results: TypeAlias = NDArray[np.float64]
"""One row per shuffle: the chance to win, the cards left and the chance of a near win."""

TO_THE_END: Final = 98
WORK: Final = 1_200_000
"""The network evaluations that the leading turns may use. Counting work, not seconds, makes advice repeat."""

_SHUFFLES_PER_ROUND, _MOST_ROUNDS, _LEAST_ROUNDS = 100, 60, 3
_SECOND_OPINION, _OPINION_ROUNDS = 80, 3
_BLUR_CARDS, _BLUR_CHANCE = 0.5, 0.03  # margins that could hide an inaccuracy
_SEPARATED, MARGIN = 3.0, 1.96  # in standard errors; the first is stricter because we look after every round


def horizon(view: View) -> int:
    """The mover's own further turns in a rollout, before the network's estimate stands in for the rest."""
    return 3 if view.rules.players == 1 else 2


def shuffles(view: View, turns: Sequence[Turn], count: int, own_turns: int, salt: object) -> tuple[Results, int]:
    """Results by turn and shuffle, and the work done. The shuffles depend on the view and `salt` alone."""
    seed = seed_of(view, salt)
    return played_on(view, turns, Holdings(view).deals(count, seed), own_turns, seed)


def seed_of(view: View, salt: object) -> int:
    facts = (view.tops, view.hand, view.unseen, view.hand_sizes, view.mover, salt)
    return int.from_bytes(sha256(repr(facts).encode()).digest()[:8])


def played_on(
    view: View, turns: Sequence[Turn], deals: NDArray[np.int8], own_turns: int, seed: int
) -> tuple[Results, int]:
    """As `shuffles`, on given deals of the unseen cards. The `seed` orders their decks."""
    results, work, _ = _rolled_out(view, table_of(view, seed), turns, deals, own_turns)
    return results, work


def left_at_the_end(view: View, turns: Sequence[Turn], count: int, progress: Progress) -> NDArray[np.bool_]:
    """By turn, shuffle and card, whether the expert in every seat leaves it. All turns get the same shuffles."""
    left, deals = np.zeros((len(turns), count, CARDS.stop), np.bool_), Holdings(view).deals(count, seed=1)
    for index, turn in enumerate(turns):
        table = table_of(view, seed=1)
        for shuffle in range(count):
            _, _, end = _rolled_out(view, table, [turn], deals[shuffle : shuffle + 1], TO_THE_END)
            left[index, shuffle] = end["holder"][FLOOR : FLOOR + CARDS.stop] != GONE
            progress((index + (shuffle + 1) / count) / len(turns))
    return left


def _rolled_out(
    view: View, table: Struct, turns: Sequence[Turn], deals: NDArray[np.int8], own_turns: int
) -> tuple[Results, int, Struct]:
    """The results, the work done, and the table at the end of the last rollout."""
    plays = np.zeros((len(turns), HAND, 2), np.int64)
    for index, turn in enumerate(turns):
        plays[index, : len(turn)] = np.reshape(turn, (-1, 2))
    tree, scratch, results = new(TREE), np.zeros(1, TABLE), np.zeros((len(deals), len(turns), 3))
    roll_out(table, scratch, tree, new(KNOWLEDGE), network(view), deals, plays, own_turns, results)
    return results.swapaxes(0, 1), int(tree["evaluations"]), scratch[0]


def scores(view: View, results: Results) -> NDArray[np.float64]:
    return score(results[..., WIN], results[..., LEFT], share_by_cards(view))


def compared(view: View, turn: Turn, results: Results, best: Results) -> Estimate:
    """The best turn's prospects plus the difference on the shuffles that both were played on."""
    return _shifted(view, turn, best.mean(axis=0), results - best[: len(results)])


def second_opinion(view: View, turn: Turn, best: Estimate) -> Estimate:
    """The best turn's estimate plus the difference that a few short rollouts find; a few more, if it is a blur."""
    base, gaps = np.array(best.numbers), np.zeros((0, 3))
    for number in range(_OPINION_ROUNDS):
        (leading, own), _ = shuffles(view, [best.turn, turn], _SECOND_OPINION, horizon(view) - 1, ("opinion", number))
        gaps = np.concatenate([gaps, own - leading])
        found = _shifted(view, turn, base, gaps)
        clear = (
            found.cards_left - best.cards_left > found.margin or best.win_chance - found.win_chance > found.win_margin
        )
        if clear or (found.margin < _BLUR_CARDS and found.win_margin < _BLUR_CHANCE):
            break
    return found


def _shifted(view: View, turn: Turn, base: NDArray[np.float64], gaps: Results) -> Estimate:
    value = base + gaps.mean(axis=0)
    value[[WIN, NEAR_WIN]], value[LEFT] = value[[WIN, NEAR_WIN]].clip(0, 1), max(0, value[LEFT])
    margins = (MARGIN * gaps.std(axis=0, ddof=1) / np.sqrt(len(gaps))).tolist()
    return replace(estimate_of(view, turn, value), margin=margins[LEFT], win_margin=margins[WIN])


class Race:
    """Rolls out the leading turns until one is clearly ahead or the work is spent. Turns far behind drop out."""

    def __init__(self, view: View, turns: Sequence[Turn], progress: Progress) -> None:
        self._view, self._progress = view, progress
        self._results = {turn: np.zeros((0, 3)) for turn in turns}
        running, rounds, work = list(turns), 0, 0
        while rounds < _LEAST_ROUNDS or (len(running) > 1 and work < WORK and rounds < _MOST_ROUNDS):
            work += self._play_round(running, rounds)
            rounds += 1
            self._best = max(running, key=lambda turn: float(scores(view, self._results[turn]).mean()))
            running = [turn for turn in running if not self._is_behind(turn)]
            self._share = 0.9 * min(1.0, max(work / WORK, rounds / _MOST_ROUNDS))
            progress(self._share)
        self.rollouts = len(self._results[self._best])
        estimates = sorted(map(self._estimate, turns), key=lambda each: (each.turn != self._best, -each.score))
        self.options = tuple(estimates)

    def late_entry(self, turn: Turn) -> Estimate:
        """Another turn on the same shuffles. It changes nothing about the leading ones."""
        self._results[turn] = np.zeros((0, 3))
        for number in range(self.rollouts // _SHUFFLES_PER_ROUND):
            self._play_round([turn], number)
            self._progress(self._share)
            if self._is_behind(turn):
                break
        return self._estimate(turn)

    def _play_round(self, turns: Sequence[Turn], number: int) -> int:
        own_turns = TO_THE_END if is_rough(self._view.rules) else horizon(self._view)
        results, work = shuffles(self._view, turns, _SHUFFLES_PER_ROUND, own_turns, number)
        for turn, rows in zip(turns, results, strict=True):
            self._results[turn] = np.concatenate([self._results[turn], rows])
        return work

    def _is_behind(self, turn: Turn) -> bool:
        own = scores(self._view, self._results[turn])
        gaps = scores(self._view, self._results[self._best])[: len(own)] - own
        clear = gaps.mean() > _SEPARATED * gaps.std() / np.sqrt(len(gaps))
        return bool(clear and len(gaps) >= _LEAST_ROUNDS * _SHUFFLES_PER_ROUND)

    def _estimate(self, turn: Turn) -> Estimate:
        return compared(self._view, turn, self._results[turn], self._results[self._best])
