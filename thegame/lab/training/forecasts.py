"""Fits the outputs that correct a network's forecasts, and leaves the rest of it alone.

Training favours the gaps between turns over their level, and the best of many estimates is a flattered one. So the
expert plays on, from the deal and from weak openings, and a linear read-out of the last hidden layer learns the error.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thegame.engine.rules import ALMOST_WON_BELOW, Rules
from thegame.lab.training.recipe import Stage
from thegame.search.kernel.bridge import empty_table
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE, look
from thegame.search.kernel.playouts import follow
from thegame.search.kernel.samples import LIVE, SAMPLE, begin_sample
from thegame.search.kernel.table import ask, deal, is_over, play_greedily
from thegame.search.kernel.turns import TREE, search
from thegame.search.network import FEATURES, FORECASTS, LEFT, NEAR_WIN, WIN, Floats, Layers, activations
from thegame.search.quick import BUDGET, SLACK

GAMES: Final = 6000
_WEAK_OPENINGS, _HARD, _CARRY, _RIDGE, _ROUNDS = 0.55, 0.35, 0.85, 30.0, 12


def _decisions(table: Struct, tree: Struct, known: Struct, network: Struct) -> Iterator[Floats]:
    ask(table)
    while not is_over(table):
        look(known, table)
        node = search(tree, known, network, BUDGET, SLACK, False)
        begin_sample(tree, known, node, False, sample := np.zeros(SAMPLE, np.float32))
        follow(table, tree, node, True)
        if tree["value"][node, WIN] not in (0, 1):
            yield sample


def _games(layers: Layers, tables: Mapping[Rules, float], count: int) -> Iterator[tuple[Floats, int]]:
    """Each game's chosen positions, and its cards left."""
    random, network, tree, known = np.random.default_rng(0), packed(layers), new(TREE), new(KNOWLEDGE)
    for index in random.choice(len(tables), count, p=list(tables.values())):
        table = empty_table(rules := list(tables)[index], int(random.integers(2**63)))
        deal(table)
        if random.random() < _WEAK_OPENINGS:
            play_greedily(table, int(random.integers(80 // rules.minimum(1))))
        if samples := list(_decisions(table, tree, known, network)):
            yield np.array(samples), int(table["cards_left"])


def _returns(values: NDArray[np.float64], lengths: NDArray[np.int64], ends: ArrayLike) -> NDArray[np.float64]:
    """TD(λ) targets for games laid end to end: far less noisy than their results."""
    targets, future, last = np.zeros_like(values), np.array(ends, np.float64), np.cumsum(lengths) - 1
    for back in range(lengths.max()):
        going = lengths > back
        rows = last[going] - back
        targets[rows] = future[going]
        future[going] = _CARRY * future[going] + (1 - _CARRY) * values[rows]
    return targets


def calibrated(layers: Layers, stage: Stage, games: int) -> Layers:
    """The network with its corrections, fitted at the tables of its last stage, with more of the hard games."""
    tables = replace(stage, hard=max(stage.hard, _HARD), talk=0.5).tables
    played, results = zip(*_games(layers, tables, games), strict=True)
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
