"""Fits the outputs that correct a network's forecasts, and leaves the rest of it alone.

Training favours the gaps between turns over their level, and the best of many estimates is a flattered one. So the
expert plays on, from the deal and from weak openings, and a linear read-out of the last hidden layer learns the error.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Final
from unittest.mock import patch

import numpy as np
from numpy.typing import ArrayLike, NDArray

from research.training.learner import activations
from research.training.recipe import Stage
from research.training.selfplay import LIVE, SAMPLE, begin_sample
from thegame.bots import Bot, load_bot, play_out
from thegame.bots.bot import next_steps
from thegame.engine.game import Game
from thegame.engine.rules import ALMOST_WON_BELOW, END_TURN, Rules, Turn
from thegame.engine.view import View
from thegame.search import best_turn, quick, weights
from thegame.search.exact import is_solvable
from thegame.search.kernel import bridge
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE, look
from thegame.search.network import FEATURES, FORECASTS, LEFT, NEAR_WIN, WIN, Floats, Layers

GAMES: Final = 6000
_WEAK_OPENINGS, _HARD, _CARRY, _RIDGE, _ROUNDS = 0.55, 0.35, 0.85, 30.0, 12


@dataclass
class _Noter(Bot):
    """The expert, with a note of the position after the network's favourite at each decision."""

    name: str = "expert"
    samples: list[Floats] = field(default_factory=list)

    def plan(self, view: View) -> Turn:
        tree, known = quick.searched(view), new(KNOWLEDGE)
        if tree["value"][tree["best"], WIN] not in (0, 1) and not is_solvable(view):
            look(known, bridge.table_of(view))
            self.samples.append(np.zeros(SAMPLE, np.float32))
            begin_sample(tree, known, tree["best"], False, self.samples[-1])
        return best_turn(view)


def _games(tables: Mapping[Rules, float], count: int) -> Iterator[tuple[Floats, int]]:
    """Each game's noted positions, and its cards left."""
    random, shares = np.random.default_rng(0), np.array(list(tables.values()))
    for seed, index in enumerate(random.choice(len(tables), count, p=shares / shares.sum())):
        game, expert = Game.deal(rules := list(tables)[index], seed), _Noter()
        if random.random() < _WEAK_OPENINGS:
            steps = next_steps(game, dict.fromkeys(rules.seats, load_bot("greedy")))
            turns = (each for each in steps if each.steps[-1] is END_TURN)
            game = [game, *islice(turns, int(random.integers(80 // rules.minimum(1))))][-1]
        left = play_out(game, expert).cards_left
        if expert.samples:
            yield np.array(expert.samples), left


def _returns(values: NDArray[np.float64], lengths: NDArray[np.int64], ends: ArrayLike) -> NDArray[np.float64]:
    """TD(λ) targets for games laid end to end: far less noisy than their results."""
    targets, future, last = np.zeros_like(values), np.array(ends, np.float64), np.cumsum(lengths) - 1
    for back in range(lengths.max()):
        going = lengths > back
        rows = last[going] - back
        targets[rows] = future[going]
        future[going] = _CARRY * future[going] + (1 - _CARRY) * values[rows]
    return targets


def calibrated(name: str, layers: Layers, stage: Stage, games: int) -> Layers:
    """The network with its corrections, fitted at those tables of its last stage at which it plays."""
    tables = replace(stage, hard=max(stage.hard, _HARD), talk=0.5).tables
    tables = {rules: share for rules, share in tables.items() if weights.network_for(rules) == name}
    # The whole process plays by these weights in place of the shipped ones.
    network = packed(layers)
    with patch.object(bridge, "_packed", lambda name: network):
        played, results = zip(*_games(tables, games), strict=True)
    samples, lengths, left = np.concatenate(played), np.array(list(map(len, played))), np.array(results)
    *_, hidden, logits = activations(layers, samples[:, :FEATURES])
    mean, spread = hidden.mean(axis=0), hidden.std(axis=0) + 0.01
    inputs = np.column_stack([(hidden - mean) / spread / 8, np.ones(len(hidden))])
    last = layers[-1].copy()
    for output, ends in ((WIN, left == 0), (LEFT, left), (NEAR_WIN, left < ALMOST_WON_BELOW)):
        scale = samples[:, LIVE] if output == LEFT else np.ones(len(samples))
        found = np.zeros(inputs.shape[1])
        for _ in range(_ROUNDS):
            share = (1 + np.tanh((logits[:, output] + inputs @ found) / 2)) / 2
            error = _returns(share * scale, lengths, ends) - share * scale
            ridge = _RIDGE * (10 if output == LEFT else 1)
            curve = inputs.T @ (inputs * (scale * share * (1 - share))[:, None]) + ridge * np.eye(len(found))
            found += np.linalg.solve(curve, inputs.T @ error - ridge * found)
        slopes = found[:-1] / spread / 8
        last[:, FORECASTS.start + output] = [*slopes, found[-1] - slopes @ mean]
    return [*layers[:-1], last]
