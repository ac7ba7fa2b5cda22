"""A hint with its comparison, and the exact charts, in processor time on one core."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Final, TypeVar

from threadpoolctl import threadpool_limits

from research.benchmarks import Measurement, percentile
from research.benchmarks.reasons import FIRST_SEED, TABLES
from research.ledger import turn_starts
from thegame.bots import load_bot, play_out
from thegame.coach import Advice, advise, next_turn, room
from thegame.engine.game import Game
from thegame.engine.notation import Record, write
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.language import translator
from thegame.language.contrasts import hint_words
from thegame.search import evaluate, warm_up
from thegame.search.exact import is_solvable

GAMES: Final = 4
"""For each size of table."""

Subject = TypeVar("Subject")

_RELEASED_HINT: Final = """
import json, sys, time
from thegame import search
from thegame.coach import advise
from thegame.engine.notation import read
from thegame.language import translator
from thegame.language.coaching import explanation

search.warm_up()
for text in json.load(sys.stdin):
    view, start = read(text).view, time.process_time()
    explanation(translator("en"), advise(view).best)
    print(1000 * (time.process_time() - start))
"""


def run(baseline: Path | None = None) -> list[Measurement]:
    warm_up()
    say, card = translator("en"), load_bot("card")
    deals = (Game.deal(Rules(players), FIRST_SEED + number) for players in TABLES for number in range(GAMES))
    views = [view for deal in deals for view in turn_starts(play_out(deal, card)) if not is_solvable(view)]
    with threadpool_limits(1):
        searches = _milliseconds(views, evaluate)
        hints = _milliseconds(views, lambda view: hint_words(say, advise(view)))
        charts = _milliseconds([advise(view) for view in views], _charts)
    measurements = [
        _tail("Hint with its comparison", hints, 30),
        _tail("Room and Next turn for two turns", charts, 50),
        _tail("Baseline: the search alone", searches),
    ]
    return (
        [*measurements, _tail("Baseline: that release's hint", _released(baseline, views))]
        if baseline
        else measurements
    )


def _charts(advice: Advice) -> None:
    for option in (advice.best, advice.rival or advice.options[-1]):
        room(advice.view, option.turn)
        next_turn(advice.view, option.turn)


def _milliseconds(subjects: list[Subject], work: Callable[[Subject], object]) -> list[float]:
    times = []
    for subject in subjects:
        start = process_time()
        work(subject)
        times.append(1000 * (process_time() - start))
    return times


def _released(checkout: Path, views: list[View]) -> list[float]:
    positions = json.dumps([write(Record.of(view)) for view in views])
    command = [sys.executable, "-c", _RELEASED_HINT]
    done = subprocess.run(command, cwd=checkout, input=positions, text=True, capture_output=True, check=True)
    return list(map(float, done.stdout.split()))


def _tail(name: str, times: list[float], at_most: float | None = None) -> Measurement:
    note = f"median {percentile(times, 0.5):.1f} ms, worst {max(times):.0f} ms, {len(times)} positions"
    return Measurement(f"{name}, 95th percentile", percentile(times, 0.95), "ms", at_most=at_most, note=note)
