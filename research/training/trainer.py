"""The training loop: play a few games, learn from recent samples, and now and then write a checkpoint."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from research.training.learner import Soap, gradients, untrained
from research.training.openings import empty_table
from research.training.recipe import Stage
from research.training.selfplay import RIVALS, SAMPLE, SELFPLAY, play_games
from thegame.search import weights
from thegame.search.estimates import Progress
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE
from thegame.search.kernel.turns import TREE
from thegame.search.network import Floats, Layers

_GAMES_PER_CHECKPOINT = 2000
_WARM_UP_STEPS, _MOST_SAMPLES_PER_GAME, _MOST_CONTESTS_PER_GAME = 60, 250, 60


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


def shipped_start(stages: Sequence[Stage]) -> Checkpoint | None:
    """The shipped network that has come farthest along these stages."""
    recipe, shipped = [stage.facts for stage in stages], weights.manifest()["networks"]
    on_the_way = [
        name for name, entry in shipped.items() if (done := entry.get("stages")) and done == recipe[: len(done)]
    ]
    if not on_the_way:
        return None
    name = max(on_the_way, key=lambda name: shipped[name]["games"])
    return Checkpoint(weights.load(name), weights.load(name), shipped[name]["games"], shipped[name]["core_seconds"])


def _stage_at(stages: Sequence[Stage], games: int) -> tuple[Stage, float]:
    """The stage that this many games have reached, and the learning rate there."""
    for stage in stages:
        if games < stage.games:
            break
        games -= stage.games
    return stage, stage.rate + (stage.last_rate - stage.rate) * games / stage.games


def _batches(
    stage: Stage, samples: Floats, contests: Floats, random: np.random.Generator
) -> Iterator[tuple[Floats, Floats]]:
    count = max(1, (len(samples) + RIVALS * len(contests)) // stage.batch)
    for _ in range(stage.passes):
        shuffled = (np.array_split(random.permutation(len(rows)), count) for rows in (samples, contests))
        for some_samples, some_contests in zip(*shuffled, strict=True):
            yield samples[some_samples], contests[some_contests]


@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def train(stages: Sequence[Stage], path: Path, progress: Progress) -> Checkpoint:
    """Train a network, resuming from `path`."""
    if path.exists():
        state = Checkpoint.read(path)
    else:
        layers = untrained(np.random.default_rng(0))
        state = Checkpoint(layers, [layer.copy() for layer in layers])
    random = np.random.default_rng(state.games)
    optimisers = [Soap(layer.shape) for layer in state.layers]
    run, tree, known = new(SELFPLAY), new(TREE), new(KNOWLEDGE)
    longest = max(stage.round for stage in stages)
    samples = np.zeros((_MOST_SAMPLES_PER_GAME * longest, SAMPLE), np.float32)
    contests = np.zeros((_MOST_CONTESTS_PER_GAME * longest, RIVALS, SAMPLE), np.float32)
    total = sum(stage.games for stage in stages)
    while state.games < total:
        started = time.process_time()
        stage, rate = _stage_at(stages, state.games)
        run.budget, run.slack, run.carry, run.daring = stage.budget, stage.slack, stage.carry, stage.daring
        run.longer, run.rivalry, run.written, run.contests = stage.longer, stage.rivalry, 0, 0
        tables, network = stage.tables, packed(state.average)
        for rules, games in zip(tables, random.multinomial(stage.round, list(tables.values())).tolist(), strict=True):
            table = empty_table(rules, int(random.integers(2**63)))
            play_games(run, samples, contests, table, tree, known, network, games)
        for batch in _batches(stage, samples[: run.written], contests[: run.contests], random):
            found = gradients(state.layers, *batch)
            for soap, layer, average, gradient in zip(optimisers, state.layers, state.average, found, strict=True):
                soap.step(layer, gradient, rate * min(1, (soap.steps + 1) / _WARM_UP_STEPS))
                average += (layer - average) / stage.averaging
        state.games += stage.round
        state.seconds += time.process_time() - started
        progress(min(1.0, state.games / total))
        if state.games % _GAMES_PER_CHECKPOINT == 0 or state.games >= total:
            state.write(path)
    return state
