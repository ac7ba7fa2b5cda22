"""A stock Firefox, headless, over WebDriver BiDi. Playwright drives only its own build, or the very newest."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

PATIENCE = 300

# Widgets and charts live in shadow roots.
ALL = """const all = (selector, root = document) => [...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("*")].flatMap((each) => each.shadowRoot ? all(selector, each.shadowRoot) : [])];"""


class Page:
    """`errors` gathers the exceptions that the page's scripts did not catch."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def wait_for(self, expression):
        """Until it is true. `all(selector)` lists elements."""
        script = {"expression": f"{{ {ALL} {expression} }}", "target": {"context": self._context}}
        deadline = time.monotonic() + PATIENCE
        while not (answer := self._send("script.evaluate", **script, awaitPromise=True)).get("result", {}).get("value"):
            assert time.monotonic() < deadline, f"never true: {expression}\n{answer}\n{self.errors}"
            time.sleep(0.3)

    def click(self, selector):
        self.wait_for(f"all({selector!r}).some((each) => each.checkVisibility() && !each.disabled && !each.click())")

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "No firefox was found on PATH."
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # Without names to look up, it calls no other host.
        Path(profile, "user.js").write_text(
            'user_pref("network.dns.disabled", true);user_pref("network.proxy.type", 0);'
        )
        log = Path(profile, "log")
        line = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with log.open("wb") as output, subprocess.Popen(line, stdout=output, stderr=output) as process:
            try:
                deadline = time.monotonic() + PATIENCE
                while not (found := re.search(rb"BiDi listening on (\S+)\s", log.read_bytes())):
                    assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
                    time.sleep(0.1)
                with connect(
                    f"{found[1].decode()}/session", open_timeout=PATIENCE, ping_interval=None, proxy=None
                ) as socket:
                    yield Page(socket)
            finally:
                process.kill()
