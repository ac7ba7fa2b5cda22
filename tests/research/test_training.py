from importlib import import_module

import numpy as np
import pytest

from research.__main__ import regeneration_steps, research
from research.measures import Study, rewrite, section
from research.training.forecasts import calibrated
from research.training.learner import activations, gradients, untrained
from research.training.openings import empty_table
from research.training.recipe import STAGES, Stage
from research.training.selfplay import LIVE, RIVALS, SAMPLE, SELFPLAY, TARGETS, play_games
from research.training.trainer import Checkpoint, shipped_start, train
from thegame import Rules
from thegame.search import weights
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE
from thegame.search.kernel.turns import TREE
from thegame.search.network import FEATURES, FORECASTS, OUTPUTS, WIN

NO_CONTESTS = np.zeros((0, RIVALS, SAMPLE))


def chances(logits):
    return (1 + np.tanh(logits / 2)) / 2  # the logistic function, without overflow


def well_predicted(random):
    """A network, and samples whose targets it meets exactly."""
    layers = [layer.astype(np.float64) + 0.05 * random.standard_normal(layer.shape) for layer in untrained(random)]
    samples = np.zeros((20, SAMPLE))
    samples[:, :FEATURES], samples[:, LIVE] = random.random((20, FEATURES)), 30
    predicted = chances(activations(layers, samples[:, :FEATURES])[-1])
    samples[:, TARGETS : TARGETS + 3] = predicted[:, :3] * [1, 30, 1]
    return layers, samples


def test_the_gradient_is_the_slope_of_the_loss():
    layers, samples = well_predicted(random := np.random.default_rng(0))
    samples[:, TARGETS + WIN] = 0

    def loss(layers):
        return np.log1p(np.exp(activations(layers, samples[:, :FEATURES])[-1][:, WIN])).mean()

    nudges = [1e-7 * random.standard_normal(layer.shape) for layer in layers]
    slopes = gradients(layers, samples, NO_CONTESTS)
    expected = sum((slope * nudge).sum() for slope, nudge in zip(slopes, nudges, strict=True))
    nudged = [layer + nudge for layer, nudge in zip(layers, nudges, strict=True)]
    assert loss(nudged) - loss(layers) == pytest.approx(expected, rel=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(("errors", "factor"), [((1, 1, 1, 1), 0.25), ((1, -1, 2, -2), 10)])
def test_a_contest_teaches_the_gaps_between_rivals_far_more_than_their_shared_luck(errors, factor):
    layers, samples = well_predicted(np.random.default_rng(0))
    contests = samples.reshape(-1, RIVALS, SAMPLE)
    contests[:, :, TARGETS + WIN] += 0.01 * np.array(errors)
    together, apart = gradients(layers, samples[:0], contests), gradients(layers, samples, NO_CONTESTS)
    assert np.abs(apart[0]).max() > 1e-5 and together[0] == pytest.approx(factor * apart[0])


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 3])
def test_rivals_differ_and_share_their_luck(players):
    layers, run = weights.load(weights.network_for(Rules(players))), new(SELFPLAY)
    run.budget, run.daring, run.rivalry = 14, 0.1, 1
    samples, contests = np.zeros((9000, SAMPLE), np.float32), np.zeros((1500, RIVALS, SAMPLE), np.float32)
    table = empty_table(Rules(players, requests=False), 1)
    play_games(run, samples, contests, table, new(TREE), new(KNOWLEDGE), packed(layers), 80)
    assert run.contests == len(contests)
    assert (contests[:, 0, :FEATURES] != contests[:, 1, :FEATURES]).any(axis=1).mean() > 0.95
    predicted = chances(activations(layers, contests[..., :FEATURES])[-1][..., WIN])
    luck = contests[..., TARGETS + WIN] - predicted
    assert np.corrcoef(luck[:, 0], luck[:, 1])[0, 1] > 0.25


@pytest.mark.slow
def test_training_repeats_and_resumes_from_its_checkpoint(tmp_path):
    stage, shares = Stage((0, 1, 1, 0, 0), 100, 0.01, 0.01, round=50, averaging=1, rivalry=0.2), []
    first, again = (train([stage], tmp_path / name, shares.append) for name in ("a.npz", "b.npz"))
    assert (first.average[0] == again.average[0]).all()
    assert (first.average[-1] != untrained(np.random.default_rng(0))[-1]).any()
    shares.clear()
    train([stage, stage], tmp_path / "a.npz", shares.append)
    assert (shares, Checkpoint.read(tmp_path / "a.npz").games) == ([0.75, 1.0], 200)


@pytest.mark.parametrize("name", STAGES)
def test_the_shipped_weights_were_trained_by_the_recipe(name):
    assert weights.manifest()["networks"][name]["stages"] == [stage.facts for stage in STAGES[name]]


def test_a_study_resumes_and_rewrites_only_its_section(tmp_path):
    study, asked = Study(tmp_path), []
    first = study.gather("label", lambda seed: asked.append(seed) or seed, 3)
    assert study.gather("label", lambda seed: asked.append(seed) or seed, 5)[:3] == first
    assert asked == list(range(1_000_000, 1_000_005))
    (page := tmp_path / "page.md").write_text("before\n<!-- x -->\nold\n<!-- /x -->\nafter\n")
    rewrite(page, "x", r"new \1")
    assert page.read_text() == "before\n<!-- x -->\nnew \\1\n<!-- /x -->\nafter\n"


@pytest.mark.slow
def test_the_hindsight_study_sets_the_solver_beside_the_expert_at_every_table(tmp_path):
    rows = [line.split(" | ") for line in section("hindsight", Study(tmp_path, scale=0.01)).splitlines()[2:]]
    assert [(row[0], row[1][:6], row[2][1:6]) for row in rows] == [(f"| {n}", "2 of 2", " of 2") for n in range(1, 6)]


@pytest.mark.parametrize(("networks", "found"), [(None, "new"), (["solo"], "new"), (["pair"], "old"), ((), "old")])
def test_a_study_is_played_again_only_if_its_own_networks_change(tmp_path, monkeypatch, networks, found):
    Study(tmp_path).gather("label", lambda seed: "old", 1, networks=networks)
    monkeypatch.setitem(weights.manifest()["networks"]["solo"], "sha256", "retrained")
    assert Study(tmp_path).gather("label", lambda seed: "new", 1, networks=networks) == [found]


def test_onward_training_starts_from_the_shipped_network_that_has_come_farthest():
    more = Stage((0, 0, 1, 0, 0), 50, 0.01, 0.01, round=50)
    for name in ("trio", "team-fire"):
        start = shipped_start([*STAGES[name], more])
        assert start.games == sum(stage.games for stage in STAGES[name])
        assert (start.average[1] == weights.load(name)[1]).all()
    assert shipped_start([more]) is None


def test_calibration_takes_out_a_planted_error_and_leaves_the_choice_of_turns_alone():
    layers = weights.load("solo")
    layers[-1][-1, WIN] += 1
    fitted = calibrated("solo", layers, STAGES["solo"][-1], 60)
    assert (fitted[-1][:, :OUTPUTS] == layers[-1][:, :OUTPUTS]).all()
    assert fitted[-1][-1, FORECASTS.start + WIN] < -0.2


def test_every_step_of_regenerating_is_a_command_with_options_that_exist(tmp_path):
    for package, name, *arguments in regeneration_steps(jobs=1, scale=0.01, checkpoints=tmp_path):
        command = research.commands[name] if package == "research" else import_module(f"thegame.cli.{name}").command
        command.make_context(name, arguments)
