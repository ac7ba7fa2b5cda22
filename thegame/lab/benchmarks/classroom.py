"""A demo's build-up in the server's processor time, and how soon 30 pupils see the teacher's next step."""

import json
import re
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlencode

import psutil
from websockets.sync.client import ClientConnection, connect

from thegame.lab.benchmarks import Measurement, percentile
from thegame.lab.browser import HOST, PROJECTOR, Server, chromium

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
        teacher = stack.enter_context(_tab(server, demo=1))
        teacher.press("room")
        code = "".join(teacher.wait_for(r'"code", "text": "(\d{3})\D(\d{3})"').groups())
        pupils = [stack.enter_context(_tab(server, room=code, lang=("en", "ru")[n % 2])) for n in range(PUPILS)]
        delays = []
        for step in range(_STEPS):
            value, sign = (("1", '"action": "deal"'), ("4", '"Option"'), ("0", '"action": "guess"'))[step % 3]
            seen, start = pool.map(_Tab.wait_for, pupils, [sign] * PUPILS), time.monotonic()
            teacher.press("step", value)
            list(seen)
            delays.append(time.monotonic() - start)
        return delays


class _Tab:
    """A page without a browser: it speaks the page's own protocol."""

    def __init__(self, server: Server, socket: ClientConnection, headers: dict[str, str]) -> None:
        self._server, self._socket, self._headers = server, socket, headers
        self._board, self._frame = "", ""

    def press(self, action: str, value: str = "") -> None:
        message = {"method": "custom", "content": {"action": action, "value": value}}
        body = json.dumps({"modelId": self._board, "message": message, "buffers": []})
        _request(self._server, "POST", "/api/kernel/set_model_value", body, self._headers)

    def wait_for(self, pattern: str) -> re.Match[str]:
        while not (found := re.search(pattern, self._frame)):
            news: dict[str, Any] = json.loads(self._socket.recv(_PATIENCE)).get("data", {}).get("marimo", {})
            if news.get("op") == "model-lifecycle" and (frame := news["message"].get("state", {}).get("frame")):
                self._board, self._frame = news["model_id"], json.dumps(frame, ensure_ascii=False)
        return found


@contextmanager
def _tab(server: Server, **params: object) -> Iterator[_Tab]:
    session = f"s_{secrets.token_hex(3)}"
    token = re.search(r'(?:serverToken"\s*:\s*|data-token=)"([^"]+)"', _request(server, "GET", "/", None, {}))
    query = urlencode({"session_id": session, "query_params": urlencode(params)})
    address = f"ws://{HOST}:{server.port}/ws?{query}"
    with connect(address, open_timeout=_PATIENCE, ping_interval=None, max_size=None, proxy=None) as socket:
        tab = _Tab(server, socket, {"Marimo-Session-Id": session, "Marimo-Server-Token": token[1] if token else ""})
        tab.wait_for('"action": "guess')
        yield tab


def _request(server: Server, method: str, path: str, body: str | None, headers: dict[str, str]) -> str:
    with closing(HTTPConnection(HOST, server.port, timeout=_PATIENCE)) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        return connection.getresponse().read().decode()
