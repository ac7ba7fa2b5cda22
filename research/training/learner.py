"""Gradient steps for the value network, in NumPy."""

import numpy as np

from research.training.selfplay import GOES_ON, LIVE, SAMPLE, TARGETS
from thegame.search.network import (
    FEATURES,
    GO_ON_LEFT,
    GO_ON_WIN,
    LEFT,
    NEAR_WIN,
    OUTPUTS,
    SHAPES,
    WIN,
    Floats,
    Layers,
)

# Each output's share of the loss; cards left count per card.
_IMPORTANCE = {WIN: 1, LEFT: 1 / 16, NEAR_WIN: 0.3, GO_ON_WIN: 1, GO_ON_LEFT: 1 / 16}
# Within a contest the gaps between rivals count far more than their common error, which is mostly luck.
_GAPS, _COMMON = 10.0, 0.25
_MOMENTUM, _MEMORY, _DECAY, _STEPS_PER_BASIS = 0.9, 0.99, 0.02, 80


def activations(layers: Layers, features: Floats) -> list[Floats]:
    """The inputs, each rectified layer and the logits, with one row per position."""
    values = [features]
    for layer in layers:
        value = values[-1] @ layer[:-1]
        value += layer[-1]
        values.append(value if layer is layers[-1] else np.maximum(value, 0, out=value))
    return values


def untrained(random: np.random.Generator) -> Layers:
    layers = [(random.standard_normal(shape) / np.sqrt(shape[0])).astype(np.float32) for shape in SHAPES]
    layers[-1] *= 0
    layers[-1][-1, [WIN, GO_ON_WIN]] = -3
    return layers


def gradients(layers: Layers, samples: Floats, contests: Floats) -> Layers:
    """The gradient of the mean cross-entropy. A sample teaches either the outputs for stopping or the guide."""
    first_rival = len(samples)
    samples = np.concatenate([samples, contests.reshape(-1, SAMPLE)])
    *inputs, logits = activations(layers, samples[:, :FEATURES])
    predicted = 1 / (1 + np.exp(-np.clip(logits[:, :OUTPUTS], -30, 30)))
    predicted[:, [LEFT, GO_ON_LEFT]] *= samples[:, [LIVE]]
    taught = samples[:, [GOES_ON]] == (np.arange(OUTPUTS) >= GO_ON_WIN)
    error = np.zeros_like(logits)
    error[:, :OUTPUTS] = (predicted - samples[:, TARGETS:LIVE]) * taught * list(_IMPORTANCE.values()) / len(samples)
    rivals = error[first_rival:].reshape(*contests.shape[:2], error.shape[1])
    common = rivals.mean(axis=1, keepdims=True)
    rivals[:] = _GAPS * (rivals - common) + _COMMON * common
    found = []
    for layer, values in zip(reversed(layers), reversed(inputs), strict=True):
        found.append(np.vstack([values.T @ error, np.ones(len(error), np.float32) @ error]))
        if layer is not layers[0]:
            error = error @ layer[:-1].T
            error *= values > 0
    return found[::-1]


class Soap:
    """Adam in the eigenbasis of one layer's gradients (the SOAP optimiser), which suits our correlated inputs."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.steps = 0
        self.spreads = [np.zeros((size, size), np.float32) for size in shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in shape]
        self.momentum = np.zeros(shape, np.float32)
        self.variance = np.zeros(shape, np.float32)

    def step(self, layer: Floats, gradient: Floats, rate: float) -> None:
        if self.steps % 2 == 0:
            for spread, product in zip(self.spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True):
                spread += (1 - _MEMORY) * (product - spread)
        if self.steps % _STEPS_PER_BASIS == 0 or self.steps in (4, 16, 40):
            self._turn_bases()
        self.steps += 1
        left, right = self.bases
        turned = left.T @ gradient @ right
        self.momentum += (1 - _MOMENTUM) * (turned - self.momentum)
        # The floor keeps dead units from sinking into denormal numbers, which are slow.
        self.variance += (1 - _MEMORY) * (turned * turned + 1e-14 - self.variance)
        self.momentum += 1e-20
        direction = self.momentum / np.sqrt(self.variance / (1 - _MEMORY**self.steps))
        layer -= rate * (left @ direction @ right.T + _DECAY * layer)

    def _turn_bases(self) -> None:
        bases = [np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32) for spread in self.spreads]
        left, right = (new.T @ old for new, old in zip(bases, self.bases, strict=True))
        self.momentum = left @ self.momentum @ right.T
        self.variance = left**2 @ self.variance @ right.T**2
        self.bases = bases
