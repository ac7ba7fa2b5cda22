"""The training loop: play a few games, learn from recent samples, and now and then write a checkpoint."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from thegame.lab.training.learner import Soap, gradients, untrained
from thegame.lab.training.recipe import TABLES, Stage
from thegame.search.kernel.bridge import empty_table
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE
from thegame.search.kernel.selfplay import SAMPLE, SELFPLAY, play_games
from thegame.search.kernel.turns import TREE
from thegame.search.network import Layers

_GAMES_PER_ROUND, _GAMES_PER_TABLE, _GAMES_PER_CHECKPOINT = 100, 4, 10_000
_WARM_UP_STEPS = 60


@dataclass
class Checkpoint:
    """The weights that learn, their running average, which plays and ships, and the work done so far."""

    layers: Layers
    average: Layers
    games: int = 0
    seconds: float = 0.0

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        with np.load(path, allow_pickle=False) as file:
            arrays = [file[key] for key in sorted(file) if key.startswith("arr_")]
            half = len(arrays) // 2
            return cls(arrays[:half], arrays[half:], int(file["games"]), float(file["seconds"]))

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part.npz")
        np.savez(draft, *self.layers, *self.average, games=self.games, seconds=self.seconds)
        draft.replace(path)


def _stage_at(stages: Sequence[Stage], games: int) -> tuple[Stage, float]:
    """The stage that this many games have reached, and the learning rate there."""
    for stage in stages:
        if games < stage.games:
            break
        games -= stage.games
    return stage, stage.rate + (stage.last_rate - stage.rate) * games / stage.games


@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def train(name: str, stages: Sequence[Stage], path: Path, report: Callable[[int, float, float], None]) -> Checkpoint:
    """Train a network, resuming from `path`. `report` gets the games so far, and recent wins and cards left."""
    if path.exists():
        state = Checkpoint.read(path)
    else:
        layers = untrained(np.random.default_rng(0))
        state = Checkpoint(layers, [layer.copy() for layer in layers])
    random = np.random.default_rng(state.games)
    optimisers = [Soap(layer.shape) for layer in state.layers]
    run, tree, known = new(SELFPLAY), new(TREE), new(KNOWLEDGE)
    tables = [empty_table(rules, int(random.integers(2**63))) for rules in TABLES[name]]
    samples = np.zeros((max(stage.window for stage in stages), SAMPLE), np.float32)
    total, due = sum(stage.games for stage in stages), 0.0
    while state.games < total:
        started, written = time.process_time(), run.written
        stage, rate = _stage_at(stages, state.games)
        run.budget, run.slack, run.carry, run.daring = stage.budget, stage.slack, stage.carry, stage.daring
        network = packed(state.average)
        for index in random.choice(len(tables), _GAMES_PER_ROUND // _GAMES_PER_TABLE, p=list(TABLES[name].values())):
            play_games(run, samples, tables[index], tree, known, network, _GAMES_PER_TABLE)
        # After a resumption the samples are gone: gather some before learning from them.
        if not state.games or run.written > min(stage.window // 4, state.games):
            due += (run.written - written) * stage.reuse / stage.batch
        while due >= 1:
            due -= 1
            ages = random.integers(min(run.written, stage.window), size=stage.batch)
            found = gradients(state.layers, samples[(run.written - 1 - ages) % len(samples)])
            for optimiser, layer, average, gradient in zip(optimisers, state.layers, state.average, found, strict=True):
                optimiser.step(layer, gradient, rate * min(1, (optimiser.steps + 1) / _WARM_UP_STEPS))
                average += (layer - average) / stage.averaging
        state.games += _GAMES_PER_ROUND
        state.seconds += time.process_time() - started
        report(state.games, run.wins / max(1, run.games), run.cards_left / max(1, run.games))
        if state.games % _GAMES_PER_CHECKPOINT == 0 or state.games >= total:
            state.write(path)
            run.games = run.wins = run.cards_left = 0
    return state
