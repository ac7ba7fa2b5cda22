"""Notebooks that somebody has copied and changed."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from research.browser import Server
from tests.browser.table_steps import action, play

ENDING = '\n\nif __name__ == "__main__":'


def edit(notebook, old, new):
    text = notebook.read_text(encoding="utf-8")
    assert old in text
    notebook.write_text(text.replace(old, new), encoding="utf-8")


def add_cell(notebook, code):
    edit(notebook, ENDING, f"\n\n@app.cell\ndef _():\n    {code}\n    return\n{ENDING}")


@pytest.fixture(scope="module")
def copy(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    subprocess.run([sys.executable, "-m", "thegame", "copy", folder], check=True, capture_output=True)
    for page in ("play", "review", "position"):
        add_cell(folder / f"notebooks/{page}.py", 'mo.md(f"My cell: {view and len(view.gone)} played")')
    designs = folder / "notebooks/charts.py"
    edit(designs, "1 - Fraction(comb(unseen - wanted, taken), comb(unseen, taken))", "Fraction(3, 4)")
    edit(designs, 'cells.mark_rect(color=colour("raised")', 'cells.mark_rect(color="orchid"')
    return folder


def test_an_added_cell_follows_every_card_and_an_edited_chart_and_formula_show(visitor, copy):
    with Server(copy / "tutor.py") as server:
        page = visitor("seed=42&players=2&speed=fast", at=server)
        felt = page.locator(".tb-felt").element_handle()
        play(page, "9a 84c")
        expect(page.get_by_text("My cell: 2 played")).to_be_visible()
        action(page, "end-turn").click()
        expect(page.locator(".tb-left")).not_to_contain_text("96")
        page.locator(".tb-playable").wait_for()
        left = int(page.locator(".tb-left").inner_text().split()[0])
        expect(page.get_by_text(f"My cell: {98 - left} played")).to_be_visible()
        assert left < 96 and felt.evaluate("felt => felt.isConnected"), "the table was built again"
        chances = page.locator("[data-picture=chances]")
        expect(chances).to_contain_text("75%")
        expect(chances.locator("path[fill=orchid]").first).to_be_visible()

        page.goto(f"{server.url}?page=review&example=1")
        expect(page.get_by_text("My cell: 0 played")).to_be_visible()
        expect(chances).to_contain_text("75%")
        action(page, "move", "next-card").click()
        expect(page.get_by_text("My cell: 1 played")).to_be_visible()
        page.goto(f"{server.url}?page=review&tab=position")
        expect(page.get_by_text("My cell: None played")).to_be_visible()
        assert "Traceback" not in server.log, server.log


def test_an_added_cell_follows_the_table_in_the_editor(visitor, copy, tmp_path, monkeypatch):
    (tmp_path / "marimo").mkdir()
    (tmp_path / "marimo/marimo.toml").write_text("[runtime]\nauto_instantiate = true\n", encoding="utf-8")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    editor = [sys.executable, "-m", "marimo", "edit", copy / "notebooks/play.py", "--no-token", "--skip-update-check"]
    with Server(command=list(map(str, editor))) as server:
        page = visitor("seed=42&players=1", at=server)
        play(page, "9a 84c")
        expect(page.get_by_text("My cell: 2 played")).to_be_visible()
