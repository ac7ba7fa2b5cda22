"""The wait for the first hint while nothing is compiled yet: in the page, and on the command line."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Final

import psutil

from research.benchmarks import Measurement
from research.browser import DESKTOP, HOST, Server, chromium
from thegame.ui.addresses import is_answering

ROUNDS: Final = 5
_HINT: Final = """
import atexit, sys, time
from thegame.cli import main
atexit.register(lambda: print(time.process_time(), file=sys.stderr))
main(["hint", "-"])
"""


class _Listening(Server):
    """A user's browser comes as soon as the port is open. `/health` would wait for the search."""

    def is_up(self) -> bool:
        return is_answering(HOST, self.port)


def run(baseline: Path | None = None) -> list[Measurement]:
    # The releases take turns, because one start can differ from the next by more than they do.
    rounds = [(_waits(None), _waits(baseline) if baseline else {}) for _ in range(ROUNDS)]
    ours, theirs = ({name: median(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True))
    found = [Measurement(name, seconds, "s") for name, seconds in ours.items()]
    for name, seconds in theirs.items():
        note = f"it took {seconds:.1f} s"
        found.append(Measurement(f"{name}, against the other release", ours[name] / seconds, "times", 1, note=note))
    return found


def _waits(release: Path | None) -> dict[str, float]:
    with TemporaryDirectory() as cache, chromium() as browser:
        launched = perf_counter()
        with _Listening(release=release, variables={"NUMBA_CACHE_DIR": cache}) as server:
            page = browser.new_page(viewport=DESKTOP)
            page.set_default_timeout(600_000)
            page.goto(f"{server.url}?page=play&seed=42&players=1&lang=en")
            page.click('[data-action="hint"]')
            asked = perf_counter()
            # The third press marks the cards.
            for _ in range(2):
                page.click('[data-action="hint"]')
            page.wait_for_selector(".tb-hand .tb-step")
            shown, work = perf_counter(), sum(psutil.Process(server.pid).cpu_times()[:4])
    return {
        "From starting the server to the table": asked - launched,
        "From starting the server to the hint": shown - launched,
        "The server's processor time until then": work,
        "Processor time of `thegame hint`": _command(release),
    }


def _command(release: Path | None) -> float:
    with TemporaryDirectory() as cache:
        variables = {**os.environ, "NUMBA_CACHE_DIR": cache, **({"PYTHONPATH": str(release)} if release else {})}
        hint = [sys.executable, "-c", _HINT]
        done = subprocess.run(hint, input=b"seed: 42", env=variables, cwd=cache, capture_output=True, check=True)
    return float(done.stderr.split()[-1])
