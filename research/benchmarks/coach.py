"""A hint with its words, in processor time on one core."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Final, TypeVar

from threadpoolctl import threadpool_limits

from research.benchmarks import Measurement, percentile
from research.strategy.dilemmas import turn_starts
from thegame.bots import load_bot, play_out
from thegame.coach import advise
from thegame.engine.game import Game
from thegame.engine.notation import Record, write
from thegame.engine.rules import Rules
from thegame.language import translator
from thegame.language.coaching import hint
from thegame.search import evaluate, warm_up
from thegame.search.exact import is_solvable

TABLES: Final = (1, 2, 3, 5)
FIRST_SEED: Final = 7_000_000
GAMES: Final = 4
"""For each size of table."""

Subject = TypeVar("Subject")

_RELEASED_HINT: Final = """
import json, sys, time
from thegame import search
from thegame.coach import advise
from thegame.engine.notation import read
from thegame.language import translator
from thegame.language.contrasts import hint_words

search.warm_up()
for text in json.load(sys.stdin):
    view, start = read(text).view, time.process_time()
    hint_words(translator("en"), advise(view))
    print(1000 * (time.process_time() - start))
"""


def run(baseline: Path | None = None) -> list[Measurement]:
    warm_up()
    say, card = translator("en"), load_bot("card")
    deals = (Game.deal(Rules(players), FIRST_SEED + number) for players in TABLES for number in range(GAMES))
    moments = [each for deal in deals for each in turn_starts(play_out(deal, card)) if not is_solvable(each.view())]
    views = [moment.view() for moment in moments]
    with threadpool_limits(1):
        searches = _milliseconds(views, evaluate)
        hints = _milliseconds(views, lambda view: hint(say, advise(view)).lines(say))
    measurements = [
        _tail("Hint with its words", hints),
        _tail("Baseline: the search alone", searches),
    ]
    return (
        [*measurements, _tail("Baseline: that release's hint", _released(baseline, moments))]
        if baseline
        else measurements
    )


def _milliseconds(subjects: list[Subject], work: Callable[[Subject], object]) -> list[float]:
    times = []
    for subject in subjects:
        start = process_time()
        work(subject)
        times.append(1000 * (process_time() - start))
    return times


def _released(checkout: Path, moments: list[Game]) -> list[float]:
    # Whole games, because a team's close calls are settled only where the history is known.
    positions = json.dumps([write(Record.of(moment)) for moment in moments])
    command = [sys.executable, "-c", _RELEASED_HINT]
    done = subprocess.run(command, cwd=checkout, input=positions, text=True, capture_output=True, check=True)
    return list(map(float, done.stdout.split()))


def _tail(name: str, times: list[float], at_most: float | None = None) -> Measurement:
    note = f"median {percentile(times, 0.5):.1f} ms, worst {max(times):.0f} ms, {len(times)} positions"
    return Measurement(f"{name}, 95th percentile", percentile(times, 0.95), "ms", at_most=at_most, note=note)
