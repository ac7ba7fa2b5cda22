"""A demo's build-up in the server's processor time, and how soon 30 pupils see the teacher's next step."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import psutil

from research.benchmarks import Measurement, percentile
from research.browser import PROJECTOR, Server, chromium
from research.caller import Caller

PUPILS: Final = 30
_BATCHES: Final = 3
_STEPS: Final = 6
_PATIENCE: Final = 120

# Counts the animation frames in which the chart is missing or has been made anew.
_WATCH: Final = """(chart) => {
  const picture = () => chart.firstChild?.shadowRoot?.querySelector("svg.marks");
  const first = picture();
  window.watched = { flickers: 0 };
  const look = () => {
    window.watched.flickers += !first.isConnected || picture() !== first;
    requestAnimationFrame(look);
  };
  look();
}"""


def run(baseline: Path | None = None) -> list[Measurement]:
    with Server() as server:
        (cost, flickers), delays = _build_up(server), _delays(server)
    note = f"{_BATCHES} × 1,000 deals of demo 1 on the projector"
    found = [
        Measurement("Build-up: processor time of an update", cost, "ms", note=note),
        Measurement("Build-up: frames that flicker", flickers, "", at_most=0),
        Measurement(f"The last of {PUPILS} pupils sees a step, median", percentile(delays, 0.5), "s", at_most=0.5),
        Measurement(f"The last of {PUPILS} pupils sees a step, worst of {_STEPS}", max(delays), "s", at_most=0.5),
    ]
    if baseline is None:
        return found
    with Server(release=baseline) as server:
        before, _ = _build_up(server)
    return [
        *found,
        Measurement("Build-up: processor time of an update, baseline", before, "ms", note="baseline"),
        Measurement("Build-up: against the baseline", cost / before, "×", at_most=1.5),
    ]


def _build_up(server: Server) -> tuple[float, int]:
    """Milliseconds for each of the 25 updates that build up a thousand deals, and the frames that flickered."""
    process = psutil.Process(server.pid)
    with chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(1000 * _PATIENCE)
        page.goto(f"{server.url}?demo=1&projector=1")
        page.locator('[data-action="step"][data-value="2"]').click()

        def deal(total: int) -> None:
            page.locator('[data-action="deal"][data-value="1000"]').click()
            page.locator(f'.tg-chart[aria-label*="of {total:,} "]').wait_for()

        deal(1000)
        # The server compiles or loads the advisor after its first page.
        while process.cpu_percent(1) > 3:
            continue
        page.locator(".tg-chart").evaluate(_WATCH)
        start = sum(process.cpu_times()[:2])
        for batch in range(_BATCHES):
            deal(1000 * (batch + 2))
        spent = sum(process.cpu_times()[:2]) - start
        return 1000 * spent / (25 * _BATCHES), page.evaluate("window.watched.flickers")


def _delays(server: Server) -> list[float]:
    """From the teacher's press until the slowest pupil's page has the new task. Pupils use both languages."""
    with ExitStack() as stack, ThreadPoolExecutor(PUPILS) as pool:
        teacher = stack.enter_context(Caller(server, "demo=1"))
        teacher.send("room")
        code = re.findall(r"[?]room=(\d+)", str(teacher.frame))[0]
        pupils = [
            stack.enter_context(Caller(server, f"room={code}&lang={lang}")) for lang in ("en", "ru") * (PUPILS // 2)
        ]
        delays = []
        for step in range(_STEPS):
            value, sign = (("1", "'deal'"), ("4", "'Option'"), ("0", "'guess'"))[step % 3]
            seen, start = pool.map(_wait_for, pupils, [sign] * PUPILS), time.monotonic()
            teacher.send("step", value=value)
            list(seen)
            delays.append(time.monotonic() - start)
        return delays


def _wait_for(pupil: Caller, sign: str) -> None:
    pupil.wait_for(lambda: sign in str(pupil.frame))
