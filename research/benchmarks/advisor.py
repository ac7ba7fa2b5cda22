"""The advisor's speed on one core, beside the pure-Python engine and the NumPy network."""

import subprocess
import sys
from functools import partial
from statistics import fmean
from timeit import repeat

import numpy as np
from threadpoolctl import threadpool_limits

from research.benchmarks import Measurement, percentile, seconds
from research.measures.study import FIRST_SEED
from research.training.learner import activations
from research.training.openings import empty_table, play_greedy_games
from thegame.bots import load_bot, play_out
from thegame.coach import advise
from thegame.engine.game import Game
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.engine.view import View
from thegame.search import evaluate, warm_up, weights
from thegame.search.exact import is_solvable
from thegame.search.kernel.bridge import network
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import BATCH, forward
from thegame.search.kernel.turns import TREE
from thegame.search.network import FEATURES
from thegame.search.rollouts import TO_THE_END, shuffles


def _hint(view: View) -> None:
    for option in advise(view).options:
        assert option.reasons


def _turn_starts(game: Game) -> list[View]:
    views = {each.cards_left: each.view() for each in game.history() if not each.played and not each.outcome}
    return list(views.values())


def _advice() -> list[Measurement]:
    deals = [Game.deal(Rules(players), FIRST_SEED + n) for players in range(1, MOST_PLAYERS + 1) for n in range(10)]
    deals += [Game.deal(Rules(1), FIRST_SEED + n) for n in range(10, 100)]
    games: list[Game] = []
    times = [seconds(lambda: games.append(play_out(deals[len(games)], load_bot("expert")))) for _ in deals]
    views = [view for game in games[:50] for view in _turn_starts(game) if not is_solvable(view)]
    # Each game's first solvable turn is its hardest.
    endings = [view for game in games for view in list(filter(is_solvable, _turn_starts(game)))[:1]]
    hints = [1000 * seconds(partial(_hint, view)) for view in views]
    exact = [seconds(partial(_hint, view)) for view in endings]
    deep = [seconds(partial(evaluate, view, deep=True)) for view in views[::60]]
    return [
        Measurement("Quick hint with reasons, 95th percentile", percentile(hints, 0.95), "ms", at_most=50),
        Measurement("Exact ending, 95th percentile", percentile(exact, 0.95), "s", 1, note=f"worst {max(exact):.2f} s"),
        Measurement("Deep look, worst", max(deep), "s", at_most=5, note=f"median {percentile(deep, 0.5):.2f} s"),
        Measurement("Whole expert game, mean", fmean(times[:50]), "s", at_most=0.25, note="exact endings included"),
    ]


def _playouts() -> list[Measurement]:
    rules, table = Rules(3, requests=False), empty_table(Rules(3))
    deals = [Game.deal(rules, FIRST_SEED + number) for number in range(200)]
    engine = len(deals) / seconds(lambda: [play_out(game, load_bot("greedy")) for game in deals])
    play_greedy_games(table, 1)
    kernel = 100_000 / seconds(lambda: play_greedy_games(table, 100_000))
    return [
        Measurement("Greedy playouts, engine", engine, "games/s"),
        Measurement("Greedy playouts, kernel", kernel, "games/s"),
        Measurement("Kernel against engine", kernel / engine, "times", at_least=100),
    ]


def _network() -> list[Measurement]:
    view, layers, rounds = Game.deal(Rules(1), FIRST_SEED).view(), weights.load("solo"), 10_000
    features = np.random.default_rng(0).random((BATCH, FEATURES), np.float32)
    tree, packed = new(TREE), network(view)
    tree["features"] = features
    forward(packed, tree, BATCH, FEATURES)
    compiled = BATCH / min(repeat(partial(forward, packed, tree, BATCH, FEATURES), number=rounds, repeat=3)) * rounds
    plain = BATCH / min(repeat(partial(activations, layers, features), number=rounds, repeat=3)) * rounds
    turns, work = [evaluate(view).options[0].turn], []
    shuffles(view, turns, 1, TO_THE_END, 0)
    taken = seconds(lambda: work.append(shuffles(view, turns, 1000, TO_THE_END, 0)[1]))
    return [
        Measurement(f"Network, NumPy, batches of {BATCH}", plain, "positions/s"),
        Measurement(f"Network, kernel, batches of {BATCH}", compiled, "positions/s", at_least=1e6),
        Measurement("Network in rollouts, with features and search", work[0] / taken, "positions/s"),
    ]


def _command() -> Measurement:
    hint = [sys.executable, "-m", "thegame", "hint", "-"]
    taken = seconds(lambda: subprocess.run(hint, input=b"seed: 42", capture_output=True, check=True))
    return Measurement("`thegame hint` in a new process, code cached", taken, "s", at_most=5)


def run() -> list[Measurement]:
    warm_up()
    with threadpool_limits(1):
        return [*_network(), *_playouts(), *_advice(), _command()]
