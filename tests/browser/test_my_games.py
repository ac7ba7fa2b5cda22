"""The library in a real browser: Back, a second tab, late answers, and a store that fails."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.table_steps import action, card, expect_top, pile, play, tops
from thegame.store.database import FILE

SOLO = "page=play&seed=42&players=1"


def tab(page, name):
    page.locator("header").get_by_role("link", name=name).click()
    expect(page.locator("header [aria-current=page]")).to_have_text(name)


def test_back_and_a_second_tab_go_on_from_the_latest_move(visitor):
    page = visitor(SOLO)
    play(page, "9a")
    tab(page, "Classroom")
    tab(page, "Play")
    play(page, "84c 77c")
    page.go_back()
    page.go_back()
    expect_top(page, "c", 77)
    play(page, "22a")

    second = page.context.new_page()
    second.goto(page.url)
    play(second, "63c")
    expect_top(page, "c", 63)
    page.get_by_role("link", name="My games").click()
    expect(page.locator(".tb-item")).to_have_count(1)
    expect(page.locator(".tb-item")).to_contain_text("93 cards to go")


def test_rename_delete_export_and_import_with_late_answers(visitor, check_axe):
    page = visitor(SOLO, late=300)
    play(page, "9a")
    # The link is pressed before the server has answered this card.
    card(page, 84).click()
    pile(page, "c").click()
    page.get_by_role("link", name="My games").click()
    expect(page.locator(".tb-item")).to_contain_text("96 cards to go")

    action(page, "rename").click()
    title = "<b>A slow</b> and  careful game"
    page.locator("[data-field=title]").press_sequentially(title, delay=40)
    expect(page.locator("[data-field=title]")).to_have_value(title)
    page.keyboard.press("Enter")
    expect(page.locator(".tb-item h2")).to_have_text(title)
    expect(page.locator(".tb-item")).to_contain_text("Cards lost per turn")
    check_axe(page)
    action(page, "delete").click()
    action(page, "restore").click()
    with page.expect_download() as download:
        action(page, "export").click()

    other = visitor("page=review&tab=games", extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
    expect(other.get_by_role("link", name="Play a game")).to_be_visible()
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.locator(".tb-item h2")).to_have_text(title)
    action(other, "resume").click()
    assert tops(other) == [9, 1, 84, 100]


def test_old_games_move_in_once_and_wait_out_a_lock_for_another_browser(visitor, server, library):
    entry = json.dumps((Path(__file__).parents[1] / "samples/library-entry-1.json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(server.data / FILE)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        page = visitor(SOLO, before=f"if (location.host) localStorage['thegame/game/0a1b2c3d'] = {entry}")
        play(page, "9a 84c")
        expect(page.get_by_text("Saving does not work just now")).to_be_in_viewport()
    expect(page.get_by_text("Saving does not work just now")).to_be_hidden()
    assert len(library().entries) == 2

    other = visitor("page=review&tab=games")
    other.locator(".tb-item", has_text="Opening #42").locator("[data-action=delete]").click()
    expect(other.get_by_text("Deleted: Opening #42")).to_be_visible()
    page.get_by_role("link", name="My games").click()
    expect(page.locator(".tb-item")).to_have_count(1)


BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError') } })"


def test_a_browser_that_blocks_its_storage_loses_nothing(visitor):
    # marimo reaches for the storage too.
    page = visitor(SOLO, before=BLOCKED, tolerate=["SecurityError"])
    play(page, "9a 84c")
    page.get_by_role("link", name="My games").click()
    expect(page.locator(".tb-item")).to_contain_text("96 cards to go")
