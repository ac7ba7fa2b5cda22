"""Crowds on one server: thirty at its start, sixty at play, and ten classes in a row."""

import time
from pathlib import Path

from research.benchmarks import Measurement, percentile
from research.benchmarks._visitors import FIRST_SEED, SHORT_SESSIONS, Load, hold_class, megabytes, warmed
from research.browser import Server
from thegame import search


def run(visitors: int = 30, classes: int = 10, playing: float = 18, baseline: Path | None = None) -> list[Measurement]:
    search.warm_up()
    with Server() as server:
        cold, warm, crowd = _crowds(server, visitors, playing)
        loads, sizes = [cold, warm, crowd], []
        for number in range(1, classes + 1):
            loads.append(hold_class(server, visitors, 1, 1, FIRST_SEED + 100 * number))
            time.sleep(0.5)
            sizes.append(megabytes(server))
        faults = [fault for load in loads for fault in load.faults] + ["traceback"] * server.log.count("Traceback")

    half = classes // 2
    work = f"{len(crowd.moves)} moves, {len(crowd.hints)} hint steps, {len(crowd.deep_looks)} deep looks"
    found = [
        Measurement(
            f"{visitors} arrive just after the start, against warm",
            _ratio(cold, warm),
            "times",
            at_most=1.5,
            note=_times(cold, warm),
        ),
        Measurement(
            f"A move among {2 * visitors} visitors, 95th percentile", _move(crowd, 0.95), "ms", at_most=500, note=work
        ),
        Measurement(f"A move among {2 * visitors} visitors, median", _move(crowd, 0.5), "ms"),
        Measurement("Lost moves and visitors", len(faults), "", at_most=0, note="; ".join(sorted(set(faults)))),
        Measurement("The server's memory at its peak", max(load.peak_megabytes for load in loads), "MB", at_most=1500),
        Measurement(
            "Its growth per class, over the later half",
            (sizes[-1] - sizes[half - 1]) / (classes - half),
            "MB",
            at_most=1,
            note="after each class: " + ", ".join(f"{size:.0f}" for size in sizes),
        ),
    ]
    if baseline:
        with Server(options=SHORT_SESSIONS, release=baseline) as server:
            cold, warm, crowd = _crowds(server, visitors, playing)
        lost = f"{len(crowd.moves)} moves; {sum(len(load.faults) for load in (cold, warm, crowd))} faults"
        found += [
            Measurement(
                "The other release: just after the start", _ratio(cold, warm), "times", note=_times(cold, warm)
            ),
            Measurement("The other release: a move, 95th percentile", _move(crowd, 0.95), "ms", note=lost),
        ]
    return found


def _crowds(server: Server, visitors: int, playing: float) -> tuple[Load, Load, Load]:
    """All at one instant as soon as /health answers, the same again, and twice as many at play."""
    cold = hold_class(server, visitors, 0, 0)
    warm = hold_class(warmed(server), visitors, 0, 0)
    return cold, warm, hold_class(server, 2 * visitors, playing * 2 / 3, playing)


def _ratio(cold: Load, warm: Load) -> float:
    return max(cold.arrivals) / max(warm.arrivals)


def _times(cold: Load, warm: Load) -> str:
    return f"the last has a table after {max(cold.arrivals):.1f} s, and when warm after {max(warm.arrivals):.1f} s"


def _move(load: Load, share: float) -> float:
    return 1000 * percentile(load.moves, share)
