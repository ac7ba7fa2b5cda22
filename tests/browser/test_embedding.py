"""What the tutor does for the notebooks that it embeds. These tests guard its use of marimo's internals."""

import shutil

import pytest
from playwright.sync_api import expect

from research.browser import TUTOR, Server

NOTEBOOK = """import marimo
app = marimo.App()
@app.cell
def _():
    visit = None
    return (visit,)
@app.cell
def _(visit):
    import gc, sys, threading, weakref, marimo as mo
    from thegame.ui.kit import Chart
    {}
    return
"""
CELLS = {
    "play": "sys.first = weakref.ref(visit), threading.current_thread(); mo.md('Hello')",
    # Once the first visit's thread has ended, the next widget closes what it left.
    "learn": "sys.first[1].join(80); Chart(); gc.collect(); mo.md(f'Visit: {sys.first[0]() or 0}')",
    "review": "1 / 0",
    "classroom": "def (",
    "position": "from thegame.ui.kit import an_old_name\n    return\n@app.cell\ndef _(visit):\n    visit.renamed",
    "games": "mo.md(f'Local: {visit.local}')",
}


@pytest.fixture(scope="module")
def copy(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    (folder / "notebooks").mkdir()
    for page, cell in CELLS.items():
        (folder / "notebooks" / f"{page}.py").write_text(NOTEBOOK.format(cell), encoding="utf-8")
    with Server(shutil.copy(TUTOR, folder), ["--session-ttl", "1"]) as running:
        yield running


def test_a_broken_notebook_is_named_and_a_finished_visit_is_freed(visitor, copy):
    page = visitor("page=play", at=copy)
    expect(page.get_by_text("Hello")).to_be_visible()
    for name, cause in (("review", "ZeroDivisionError"), ("classroom", "SyntaxError")):
        page.goto(f"{copy.url}?page={name}")
        expect(page.locator(".tg-notice")).to_contain_text(f"The notebook {name}.py has an error.")
        assert cause in copy.log

    page.goto(f"{copy.url}?page=learn")
    assert page.get_by_text("Visit:").inner_text() == "Visit: 0"


def test_an_outdated_copy_says_once_how_to_update_it(visitor, copy):
    notice = visitor("page=review&tab=position", at=copy).locator(".tg-notice")
    expect(notice).to_contain_text("position.py is outdated")
    expect(notice).to_contain_text("thegame copy")
    expect(notice).to_have_count(1)
    assert "an_old_name" in copy.log and "renamed" in copy.log


def test_a_browser_on_this_machine_is_local_unless_it_came_through_a_proxy(visitor, copy):
    for headers, local in (({}, True), ({"X-Forwarded-For": "192.0.2.7", "thegame-local": "1"}, False)):
        page = visitor("page=review&tab=games", at=copy, extra_http_headers=headers)
        expect(page.get_by_text("Local:")).to_have_text(f"Local: {local}")
