"""100,000 simulated deals of each classroom demo, beside a plain Python shuffle."""

import random
from functools import partial
from itertools import count
from typing import Final

from research.benchmarks import Measurement, percentile, seconds
from thegame.engine.rules import CARDS
from thegame.odds.pairs import pairs_of
from thegame.ui.classroom.demo import Demo
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.launching import APP_FOLDER

DEALS: Final = 100_000

# Simulations are cached by seed, so each timing needs a new one.
_seeds = count(1_000_000)


def run() -> list[Measurement]:
    note = "median of 5, dealt and scored"
    shelf = DemoFolder(APP_FOLDER / "notebooks", "en")
    timings = [
        Measurement(
            f"100,000 deals, demo {number}", _median_seconds(shelf.read(number, {})), "s", at_most=0.5, note=note
        )
        for number in shelf.numbers
    ]
    return [*timings, Measurement("100,000 deals, demo 1 in plain Python", seconds(_plain), "s", note="baseline")]


def _median_seconds(demo: Demo) -> float:
    deals = -(-DEALS // demo.settings.get("sample", 1))
    return percentile([seconds(partial(demo.experiment.outcomes, next(_seeds), deals)) for _ in range(5)], 0.5)


def _plain() -> int:
    rng = random.Random(next(_seeds))
    return sum(bool(pairs_of(rng.sample(CARDS, 8))) for _ in range(DEALS))
