"""A visitor without a browser: it speaks the page's own protocol to a server that we have started."""

import json
import re
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any, Final, Self
from urllib.parse import urlencode

from websockets.sync.client import connect

from research.browser import HOST, Server
from thegame.ui.addresses import cookie, new_secret

PATIENCE: Final = 120


class Caller:
    """One open page. Like the real one, it reports its storage and echoes each change, so that the cells run."""

    def __init__(self, server: Server, query: str = "", ticket: str = "", **socket_options: Any) -> None:
        self.ticket, self.session = ticket or new_secret(), f"s_{secrets.token_hex(3)}"
        self.state: dict[str, Any] = {}
        self.sent_to: list[str] = []
        self.charts = 0
        """How often a chart has got new rows."""
        self._server, self._board, self._echoed = server, "", 0
        self._headers = {"Cookie": cookie(self.ticket).partition(";")[0]}
        token = re.search(r'(?:serverToken"\s*:\s*|data-token=)"([^"]+)"', self._request("GET", "/"))
        address = f"ws://{HOST}:{server.port}/ws?{urlencode({'session_id': self.session, 'query_params': query})}"
        patient: dict[str, Any] = {"open_timeout": PATIENCE, "ping_interval": None, "max_size": None, "max_queue": None}
        self.socket = connect(
            address, additional_headers=self._headers, proxy=None, **patient | socket_options
        ).__enter__()
        self._headers |= {"Marimo-Session-Id": self.session, "Marimo-Server-Token": token[1] if token else ""}
        self._ran = False
        self.wait_for(lambda: self._ran and self.state.get("frame"))
        if self.state.get("library"):
            self.send("hello")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close(1001)

    @property
    def frame(self) -> dict[str, Any]:
        frame: dict[str, Any] = self.state["frame"]
        return frame

    def offers(self, action: str) -> bool:
        return f'"action": "{action}"' in json.dumps(self.frame)

    def send(self, action: str, **facts: object) -> float:
        """The seconds until the server has handled an event, and sent the table that follows from it."""
        ticket, start = secrets.token_hex(6), time.monotonic()
        event = {"action": action, "ticket": ticket, "revision": self.frame["revision"], **facts}
        self._post({"method": "custom", "content": event})
        while self.state.get("heard") != ticket:
            self._hear(start + PATIENCE)
        seconds = time.monotonic() - start
        self._echo()
        return seconds

    def wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self._hear(deadline)

    def idle(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with suppress(TimeoutError):
            while True:
                self._hear(deadline)
                self._echo()

    def _echo(self) -> None:
        if (changes := self.state.get("changes", 0)) != self._echoed:
            self._echoed = changes
            self._post({"method": "update", "state": {"echo": changes}, "bufferPaths": []})

    def _post(self, message: dict[str, Any]) -> None:
        body = json.dumps({"modelId": self._board, "message": message, "buffers": []})
        self._request("POST", "/api/kernel/set_model_value", body)

    def _request(self, method: str, path: str, body: str | None = None) -> str:
        with closing(HTTPConnection(HOST, self._server.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json", **self._headers})
            response = connection.getresponse()
            if response.status != 200:
                raise HTTPException(f"{path} answered {response.status}")
            return response.read().decode()

    def _hear(self, deadline: float) -> None:
        self._take(str(self.socket.recv(timeout=max(0, deadline - time.monotonic()))))

    def _take(self, text: str) -> None:
        self._ran = self._ran or '"completed-run"' in text[:80]
        if '"model-lifecycle"' not in text[:80]:
            return
        self.charts += '"datasets":' in text
        news = json.loads(text)["data"]["marimo"]
        model, message = news["model_id"], news["message"]
        if model == self._board or (not self._board and "frame" in message.get("state", {})):
            self._board = model
            self.state |= message.get("state", {})
            self.sent_to += filter(None, [message.get("content", {}).get("go")])
