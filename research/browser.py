"""A real server and a real browser, for tests and benchmarks. It needs Playwright, a development dependency."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import TYPE_CHECKING, Final, Self

from thegame.ui.launching import APP_FOLDER

if TYPE_CHECKING:
    from playwright.sync_api import Browser, ViewportSize

DESKTOP: Final["ViewportSize"] = {"width": 1366, "height": 768}
PHONE: Final["ViewportSize"] = {"width": 360, "height": 640}
PROJECTOR: Final["ViewportSize"] = {"width": 1024, "height": 768}

HOST: Final = "127.0.0.1"
TUTOR: Final = APP_FOLDER / "tutor.py"
_SECONDS_TO_START: Final = 300

# Chromium builds parts of its own window as web pages, even headless, at a second of processor time for each visitor.
_WINDOW_PAGES: Final = (
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton"
)
# Our switch replaces Playwright's, so it repeats the features that upset automation or call other hosts.
_UPSETTING: Final = "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding"
_CALLING: Final = "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"


class Server:
    """`marimo run` on a free port of this machine, for the length of a `with` block."""

    def __init__(
        self,
        notebook: Path = TUTOR,
        options: Sequence[str] = (),
        *,
        command: Sequence[str] = (),
        release: Path | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """`command` replaces `marimo run NOTEBOOK` with another that takes --host, --port and --headless.

        `release` is a checkout whose tutor and package are served in place of ours; `variables` join its environment.
        """
        notebook = release / TUTOR.name if release else notebook
        self._variables = {**({"PYTHONPATH": str(release)} if release else {}), **(variables or {})}
        with socket.create_server((HOST, 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}/"
        start = command or (sys.executable, "-m", "marimo", "run", str(notebook), "--no-check")
        self._command = [*start, "--host", HOST, "--port", str(self.port), "--headless", *options]

    def __enter__(self) -> Self:
        self._folder = tempfile.TemporaryDirectory(prefix="thegame-server-")
        self._log = Path(self._folder.name, "log")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def data(self) -> Path:
        return Path(self._folder.name)

    @property
    def log(self) -> str:
        """All that the server has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder.name,
                env={**os.environ, **self._variables, "THEGAME_DATA": self._folder.name},
            )
        deadline = time.monotonic() + _SECONDS_TO_START
        while not self.is_up():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.1)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self) -> None:
        """As after a crash: the same port, and no memory of any visitor."""
        self.kill()
        self.start()

    def is_up(self) -> bool:
        connection = HTTPConnection(HOST, self.port, timeout=5)
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()


def find_chromium() -> str | None:
    """The browser on PATH; Playwright's own download is not needed."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator["Browser"]:
    """A headless browser, for the length of a `with` block."""
    from playwright.sync_api import sync_playwright

    if (program := find_chromium()) is None:
        raise RuntimeError("No chromium was found on PATH.")
    switches = [f"--disable-features={_WINDOW_PAGES},{_UPSETTING},{_CALLING}"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=switches) as browser:
        yield browser
