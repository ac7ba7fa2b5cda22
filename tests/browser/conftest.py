"""One server and one browser for the whole run. Any console error, server traceback or outside request fails a test."""

import os
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from research.browser import DESKTOP, HOST, Server, chromium, find_chromium
from thegame.store.database import FILE, Store
from thegame.store.library.games import LOCAL, read_library

PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)

# All that the server tells a page comes by websocket.
LATE_ANSWERS = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })), LATE_MS);
    });
  }
};"""


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None and not os.environ.get("CI"):
        pytest.skip("no chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def library(server):
    """`library()` is what this machine's user keeps on the server. Each test begins with nothing."""
    with closing(sqlite3.connect(server.data / FILE)) as database, closing(Store(server.data)) as store:
        database.execute("DELETE FROM texts")
        database.commit()
        yield lambda: read_library(store, LOCAL)


@pytest.fixture
def visitor(browser, server, library, pytestconfig):
    """`visitor("page=play&seed=42")` opens the tutor in a new browser on this machine, and returns the Playwright page.

    `at` is another server, `tolerate` lists parts of console errors that the test provokes, `before` is a script that
    runs ahead of the page's own, `late` delays the server's answers by at least so many milliseconds, and other
    keywords go to `new_context`.
    """
    contexts, faults = [], []
    logged = len(server.log)

    def arrive(query="", *, size=DESKTOP, theme="light", at=server, tolerate=(), before=None, late=0, **options):
        def complain(words):
            if not any(part in words for part in tolerate):
                faults.append(words)

        def check_host(request):
            if urlsplit(request.url).hostname not in (HOST, None):
                complain(f"request to {request.url}")

        # Each click would wait for the last animation to end.
        usual = {"locale": "en-GB", "reduced_motion": "reduce"}
        context = browser.new_context(viewport=size, color_scheme=theme, **usual | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and complain(message.text))
        context.on("weberror", lambda error: complain(str(error.error)))
        context.on("request", check_host)
        if late := max(late, pytestconfig.getoption("late")):
            context.add_init_script(LATE_ANSWERS.replace("LATE_MS", str(late)))
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(f"{at.url}?{query.removeprefix('?')}")
        return page

    yield arrive
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture(scope="session")
def check_axe():
    """`check_axe(page)` fails on any serious or critical fault that axe-core finds."""
    script = Axe().axe_script

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        # The library's own `run` loads axe again and carries every passed check back, which is slow.
        violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
        faults = [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not faults, "\n".join(faults)

    return check
