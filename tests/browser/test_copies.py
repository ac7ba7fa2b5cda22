"""Notebooks that somebody has copied and changed, today or from the first release."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table_steps import action, card, play
from thegame.lab.browser import Server

FIRST_RELEASE = Path(__file__).parents[1] / "first_release"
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
    notebook = folder / "notebooks/play.py"
    edit(notebook, "at_least_one(len(view.unseen), len(wanted), held)", "at_least_one(4, 1, 3)")
    designs = folder / "notebooks/charts.py"
    edit(designs, 'cells.mark_rect(color=colour("accent"), cornerRadius=4)', 'cells.mark_circle(color="orchid")')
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
        page.get_by_role("switch", name="Ask about unseen cards").click()
        chances = page.get_by_role("img", name="With a partner: 75.0% (3/4)")
        expect(chances.locator("path[fill=orchid]").first).to_be_visible()

        page.goto(f"{server.url}?page=review&example=1")
        expect(page.get_by_text("My cell: 0 played")).to_be_visible()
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


def test_a_copy_from_the_first_release_serves_every_page_with_its_edits(visitor, tmp_path):
    folder = shutil.copytree(FIRST_RELEASE, tmp_path / "copy")
    edit(folder / "notebooks/demo1_pairs.py", "Players hope for such a pair", "My class hopes for such a pair")
    for notebook in folder.glob("notebooks/*.py"):
        add_cell(notebook, f'f"Added to {notebook.stem} in " + visit.language')
    edit(folder / "notebooks/play.py", "Added to play in ", "Added to play with {host.table.view.hand[0]} in ")
    pages = {
        "page=review&example=1": ("review", "[data-pile=a]"),
        "page=review&tab=position": ("position", "[data-cell='50']"),
        "page=learn&lesson=1": ("learn", "[data-card]"),
        "page=classroom": ("classroom", "a[href*='demo=6']"),
        **{f"demo={demo.name[4]}": (demo.stem, "[data-action=next]") for demo in sorted(folder.glob("*/demo*"))[::-1]},
    }
    with Server(folder / "tutor.py") as server:
        page = visitor("seed=42&players=1", at=server)
        expect(page.get_by_text("Added to play with 9 in en")).to_be_visible()
        play(page, "9a")
        card(page, 84).click()
        expect(page.get_by_role("img", name="84 on C would close off 85–99")).to_be_visible()
        page.get_by_role("switch", name="Ask about unseen cards").click()
        page.get_by_role("switch", name="Pick cards").click()
        expect(page.locator("[data-cell='50']")).to_be_visible()
        page.get_by_role("link", name="My games").click()
        expect(page.locator(".tb-item")).to_have_count(1)
        for address, (notebook, part) in pages.items():
            page.goto(f"{server.url}?{address}")
            expect(page.get_by_text(f"Added to {notebook} in en")).to_be_visible()
            expect(page.locator(part).first).to_be_visible()
        expect(page.get_by_text("My class hopes for such a pair")).to_be_visible()
        assert "Traceback" not in server.log, server.log
