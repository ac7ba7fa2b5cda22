"""Four classes of thirty visitors on one server, each playing a card every few seconds and asking for hints."""

import time

from thegame.lab.benchmarks import Measurement, percentile
from thegame.lab.benchmarks._visitors import SESSION_SECONDS, class_server, hold_class, megabytes


def run(visitors: int = 30, classes: int = 4, playing: float = 40) -> list[Measurement]:
    with class_server() as server:
        alone = hold_class(server, 1, 0, playing)
        loads, sizes = [], []
        for _ in range(classes):
            loads.append(hold_class(server, visitors, playing / 2, playing))
            time.sleep(2 * SESSION_SECONDS)
            sizes.append(megabytes(server))
        faults = [fault for load in (alone, *loads) for fault in load.faults] + ["traceback"] * server.log.count(
            "Traceback"
        )

    moves = [1000 * each for load in loads for each in load.moves]
    hints, deep_looks = sum(len(load.hints) for load in loads), sum(len(load.deep_looks) for load in loads)
    work = f"{len(moves)} moves, {hints} hint steps, {deep_looks} deep looks; the visitors share the machine"
    arrivals = [each for load in loads for each in load.arrivals]
    later_growth = (sizes[-1] - sizes[min(1, classes - 1)]) / max(1, classes - 2)
    return [
        Measurement(
            f"move, {visitors} visitors, 95th percentile", percentile(moves, 0.95), "ms", at_most=500, note=work
        ),
        Measurement(f"move, {visitors} visitors, median", percentile(moves, 0.5), "ms"),
        Measurement("move, one visitor, 95th percentile", alone.move_milliseconds(0.95), "ms", note="baseline"),
        Measurement("arrival to table, 95th percentile", percentile(arrivals, 0.95), "s", note="page assets aside"),
        Measurement("lost moves and visitors", len(faults), "", at_most=0, note="; ".join(sorted(set(faults)))),
        Measurement("server memory, peak", max(load.peak_megabytes for load in loads), "MB", at_most=1500),
        Measurement(
            "growth per class, after the second",
            later_growth,
            "MB",
            at_most=5,
            note="after each class: " + ", ".join(f"{size:.0f}" for size in sizes),
        ),
    ]
