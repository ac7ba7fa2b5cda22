"""Crowds on one server: thirty at its start, sixty at play, and ten classes in a row."""

import time
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

from research.benchmarks import Measurement, percentile
from research.benchmarks._visitors import FIRST_SEED, SHORT_SESSIONS, Load, hold_class, megabytes, warmed
from research.browser import Server
from thegame import search

ROUNDS: Final = 5


class _Round(NamedTuple):
    """Times in seconds, by what they measure."""

    times: dict[str, float]
    faults: list[str]
    loads: list[Load]


def run(visitors: int = 30, classes: int = 10, playing: float = 18, baseline: Path | None = None) -> list[Measurement]:
    search.warm_up()
    ours, theirs = [], []
    # The releases take turns, because one crowd can differ from the next by more than they do.
    for _ in range(ROUNDS):
        ours.append(_crowds(Server(), visitors, playing))
        if baseline:
            theirs.append(_crowds(Server(options=SHORT_SESSIONS, release=baseline), visitors, playing))
    sizes, loads, faults = _classes(visitors, classes)
    loads += [load for each in ours for load in each.loads]
    faults += [fault for each in ours for fault in each.faults]

    found = []
    for name in ours[0].times:
        own, other = ([each.times[name] for each in rounds] for rounds in (ours, theirs))
        found.append(Measurement(name, median(own), "s", note=_spread(own)))
        if other:
            ratio, note = median(own) / median(other), f"it took {median(other):.3g} s, {_spread(other)}"
            found.append(Measurement(f"{name}, against the other release", ratio, "times", at_most=1, note=note))
    half, crowd = classes // 2, ours[-1].loads[-1]
    work = f"last round: {len(crowd.moves)} moves, {len(crowd.hints)} hint steps, {len(crowd.deep_looks)} deep looks"
    cold, warm, _, slow_move = (median(times) for times in zip(*(each.times.values() for each in ours), strict=True))
    return [
        *found,
        Measurement("Arriving just after the start, against later", cold / warm, "times", at_most=1.5),
        Measurement("The slow moves", 1000 * slow_move, "ms", at_most=500, note=work),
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


def _crowds(server: Server, visitors: int, playing: float) -> _Round:
    """All at one instant as soon as /health answers, the same again, and twice as many at play."""
    with server:
        cold = hold_class(server, visitors, 0, 0)
        warm = hold_class(warmed(server), visitors, 0, 0)
        crowd = hold_class(server, 2 * visitors, playing * 2 / 3, playing)
        faults = _faults(server, [cold, warm, crowd])
    times = {
        f"The last of {visitors} has a table, just after the start": max(cold.arrivals),
        f"The last of {visitors} has a table, later": max(warm.arrivals),
        f"A move among {2 * visitors} visitors, median": percentile(crowd.moves, 0.5),
        f"A move among {2 * visitors} visitors, 95th percentile": percentile(crowd.moves, 0.95),
    }
    return _Round(times, faults, [cold, warm, crowd])


def _classes(visitors: int, classes: int) -> tuple[list[float], list[Load], list[str]]:
    """The server's memory after each class, what each class saw, and what went wrong."""
    loads, sizes = [], []
    with Server() as server:
        for number in range(1, classes + 1):
            loads.append(hold_class(server, visitors, 1, 1, FIRST_SEED + 100 * number))
            time.sleep(0.5)
            sizes.append(megabytes(server))
        return sizes, loads, _faults(server, loads)


def _faults(server: Server, loads: list[Load]) -> list[str]:
    # The log goes with the server, and a rare fault may not come again.
    logged = [server.log[server.log.index("Traceback") :]] if "Traceback" in server.log else []
    return [fault for load in loads for fault in load.faults] + logged


def _spread(seconds: list[float]) -> str:
    return f"from {min(seconds):.3g} to {max(seconds):.3g}"
