import json
from dataclasses import asdict

import numpy as np
import pytest

from thegame.lab.measures import Study, rewrite
from thegame.lab.training.learner import gradients, untrained
from thegame.lab.training.recipe import STAGES, Stage
from thegame.lab.training.trainer import Checkpoint, train
from thegame.search import weights
from thegame.search.kernel.selfplay import LIVE, SAMPLE, TARGETS
from thegame.search.network import FEATURES, WIN, activations


def test_the_gradient_is_the_slope_of_the_loss():
    random = np.random.default_rng(0)
    layers = [layer.astype(np.float64) + 0.05 * random.standard_normal(layer.shape) for layer in untrained(random)]
    samples = np.zeros((20, SAMPLE))
    samples[:, :FEATURES], samples[:, LIVE] = random.random((20, FEATURES)), 30
    # All outputs but the chance to win are already right, so they add no slope.
    predicted = 1 / (1 + np.exp(-activations(layers, samples[:, :FEATURES])[-1]))
    samples[:, TARGETS : TARGETS + 3] = predicted[:, :3] * [0, 30, 1]

    def loss(layers):
        return np.log1p(np.exp(activations(layers, samples[:, :FEATURES])[-1][:, WIN])).mean()

    nudges = [1e-7 * random.standard_normal(layer.shape) for layer in layers]
    expected = sum((slope * nudge).sum() for slope, nudge in zip(gradients(layers, samples), nudges, strict=True))
    nudged = [layer + nudge for layer, nudge in zip(layers, nudges, strict=True)]
    assert loss(nudged) - loss(layers) == pytest.approx(expected, rel=1e-3)


def test_training_repeats_and_resumes_from_its_checkpoint(tmp_path):
    stage, shares = Stage((0, 1, 1, 0, 0), 100, 0.01, 0.01, round=50, averaging=1), []
    first, again = (train([stage], tmp_path / name, shares.append) for name in ("a.npz", "b.npz"))
    assert (first.average[0] == again.average[0]).all()
    assert (first.average[-1] != untrained(np.random.default_rng(0))[-1]).any()
    shares.clear()
    train([stage, stage], tmp_path / "a.npz", shares.append)
    assert (shares, Checkpoint.read(tmp_path / "a.npz").games) == ([0.75, 1.0], 200)


@pytest.mark.parametrize("name", STAGES)
def test_the_shipped_weights_were_trained_by_the_recipe(name):
    assert weights.manifest()["networks"][name]["stages"] == json.loads(json.dumps(list(map(asdict, STAGES[name]))))


def test_a_study_resumes_and_rewrites_only_its_section(tmp_path):
    study, asked = Study(tmp_path), []
    first = study.gather("label", lambda seed: asked.append(seed) or seed, 3)
    assert study.gather("label", lambda seed: asked.append(seed) or seed, 5)[:3] == first
    assert asked == list(range(1_000_000, 1_000_005))
    (page := tmp_path / "page.md").write_text("before\n<!-- x -->\nold\n<!-- /x -->\nafter\n")
    rewrite(page, "x", r"new \1")
    assert page.read_text() == "before\n<!-- x -->\nnew \\1\n<!-- /x -->\nafter\n"
