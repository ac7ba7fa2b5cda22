"""Three hundred visitors on one server: ten times what it is meant for. There is no target."""

from thegame.lab.benchmarks import Measurement, percentile
from thegame.lab.benchmarks._visitors import class_server, hold_class


def run(visitors: int = 300, playing: float = 60) -> list[Measurement]:
    with class_server() as server:
        crowd = hold_class(server, visitors, playing, playing)
        afterwards = hold_class(server, 1, 0, playing / 3)
    faults = "; ".join(sorted(set(crowd.faults)))
    return [
        Measurement(f"visitors who got a table, of {visitors}", len(crowd.arrivals), ""),
        Measurement("arrival to table, 95th percentile", percentile(crowd.arrivals, 0.95), "s"),
        Measurement("move, median", crowd.move_milliseconds(0.5), "ms", note=f"{len(crowd.moves)} moves"),
        Measurement("move, 95th percentile", crowd.move_milliseconds(0.95), "ms"),
        Measurement(
            "lost moves and visitors", len(crowd.faults), "", note=faults or "a visitor waits a minute at most"
        ),
        Measurement("server memory, peak", crowd.peak_megabytes, "MB"),
        Measurement("move, one visitor afterwards, median", afterwards.move_milliseconds(0.5), "ms", note="baseline"),
    ]
