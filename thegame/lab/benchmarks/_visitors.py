"""Visitors without browsers: they speak the page's own protocol to a server that the benchmark has started."""

import json
import random
import re
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import count
from math import nan
from typing import Any, Final

import psutil
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from thegame import search
from thegame.lab.benchmarks import percentile
from thegame.lab.browser import HOST, Server

SECONDS_PER_CARD: Final = 3
SESSION_SECONDS: Final = 2
"""How long the server keeps the session of a visitor who has left; two minutes by default."""

_PATIENCE: Final = 60
_HINT_SHARE: Final = 1 / 3
_DEEP_SHARE: Final = 1 / 3
_seeds = count(1_000_000)


@dataclass
class Load:
    """What the visitors of one class saw, in seconds, and the server's greatest size meanwhile."""

    arrivals: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    hints: list[float] = field(default_factory=list)
    deep_looks: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    peak_megabytes: float = 0

    def move_milliseconds(self, share: float) -> float:
        return 1000 * percentile(self.moves, share) if self.moves else nan


@contextmanager
def class_server() -> Iterator[Server]:
    """A server that one visitor has already played on, so that imports and compiling are behind it."""
    search.warm_up()
    with Server(options=("--session-ttl", str(SESSION_SECONDS))) as server:
        if faults := hold_class(server, 1, 0, 4 * SECONDS_PER_CARD).faults:
            raise RuntimeError(f"A single visitor could not play: {faults[0]}\n{server.log}")
        yield server


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 2**20


def hold_class(server: Server, visitors: int, arriving: float, playing: float) -> Load:
    """The visitors arrive evenly over `arriving` seconds, and all play until `playing` seconds after that."""
    load, start = Load(), time.monotonic()
    with ThreadPoolExecutor(visitors) as pool:
        visits = [
            pool.submit(_visit, server, load, start + arriving * index / visitors, start + arriving + playing)
            for index in range(visitors)
        ]
        while not all(visit.done() for visit in visits):
            load.peak_megabytes = max(load.peak_megabytes, megabytes(server))
            time.sleep(0.5)
    for visit in visits:
        visit.result()
    return load


def _visit(server: Server, load: Load, arrive: float, leave: float) -> None:
    time.sleep(max(0, arrive - time.monotonic()))
    seed, session = next(_seeds), f"s_{secrets.token_hex(3)}"
    address = f"ws://{HOST}:{server.port}/ws?session_id={session}&page=play&seed={seed}&players=2"
    try:
        token = re.search(r'(?:serverToken"\s*:\s*|data-token=)"([^"]+)"', _request(server, "GET", "/"))
        headers = {"Marimo-Session-Id": session, "Marimo-Server-Token": token[1] if token else ""}
        with connect(address, open_timeout=_PATIENCE, ping_interval=None, max_size=None, proxy=None) as socket:
            table = _Table(server, socket, headers)
            load.arrivals.append(time.monotonic() - arrive)
            table.play(load, random.Random(seed), leave)
    except (OSError, HTTPException, WebSocketException) as error:
        load.faults.append(f"{type(error).__name__}: {error}")


def _request(server: Server, method: str, path: str, body: str | None = None, **headers: str) -> str:
    with closing(HTTPConnection(HOST, server.port, timeout=_PATIENCE)) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        if response.status != 200:
            raise HTTPException(f"{path} answered {response.status}")
        return response.read().decode()


class _Table:
    """One visitor's copy of the board's state."""

    def __init__(self, server: Server, socket: ClientConnection, headers: dict[str, str]) -> None:
        self._server, self._socket, self._headers = server, socket, headers
        self._board = ""
        self._state: dict[str, Any] = {}
        deadline = time.monotonic() + _PATIENCE
        while not self._state.get("frame"):
            self._hear(deadline)

    def play(self, load: Load, rng: random.Random, leave: float) -> None:
        while time.monotonic() < leave:
            frame = self._state["frame"]
            if frame["table"]["playable"]:
                self._idle(rng.uniform(0.5, 1.5) * SECONDS_PER_CARD)
                self._consult(load, rng)
                self._move(load)
            elif frame["tick"] is not None:
                self._idle(frame["tick"] / 1000)
                self._send("tick")
            elif self._offers("next-deal"):
                self._send("next-deal")
            else:
                self._idle(0.2)

    def _consult(self, load: Load, rng: random.Random) -> None:
        if rng.random() >= _HINT_SHARE:
            return
        # A hint has three steps, and the last offers a deep look.
        for _ in range(3):
            load.hints.append(self._send("hint"))
            self._idle(0.3)
        if rng.random() < _DEEP_SHARE and self._offers("deeper"):
            load.deep_looks.append(self._send("deeper"))
            self._idle(SECONDS_PER_CARD)

    def _move(self, load: Load) -> None:
        """End the turn as soon as that is allowed; until then play the smallest jump."""
        frame = self._state["frame"]
        if any(button["action"] == "end-turn" and button["enabled"] for button in frame["actions"]):
            load.moves.append(self._send("end-turn"))
            if self._state["frame"]["revision"] == frame["revision"]:
                load.faults.append("a turn did not end")
            return
        _, card, index = min(
            (abs(each["card"] - frame["table"]["piles"][index]["top"]), each["card"], index)
            for each in frame["table"]["hand"]
            for index, preview in enumerate(each.get("previews", ()))
            if preview["kind"] != "misfit"
        )
        self._send("select", card=card)
        load.moves.append(self._send("play", card=card, pile=frame["table"]["piles"][index]["letter"]))
        if self._state["frame"]["table"]["piles"][index]["top"] != card:
            load.faults.append("a card did not reach its pile")

    def _offers(self, action: str) -> bool:
        return f'"action": "{action}"' in json.dumps(self._state["frame"])

    def _send(self, action: str, **facts: object) -> float:
        """The seconds until the server has handled an event, and sent the table that follows from it."""
        ticket, start = secrets.token_hex(6), time.monotonic()
        event = {"action": action, "ticket": ticket, "revision": self._state["frame"]["revision"], **facts}
        body = json.dumps({"modelId": self._board, "message": {"method": "custom", "content": event}, "buffers": []})
        _request(self._server, "POST", "/api/kernel/set_model_value", body, **self._headers)
        while self._state.get("heard") != ticket:
            self._hear(start + _PATIENCE)
        return time.monotonic() - start

    def _idle(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while True:
                self._hear(deadline)

    def _hear(self, deadline: float) -> None:
        event = json.loads(self._socket.recv(timeout=max(0, deadline - time.monotonic())))
        news = event.get("data", {}).get("marimo", {})
        if news.get("op") == "model-lifecycle":
            model, state = news["model_id"], news["message"].get("state", {})
            if model == self._board or (not self._board and "heard" in state):
                self._board = model
                self._state |= state
