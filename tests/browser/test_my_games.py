"""The library in a real browser: Back, a second tab, late answers, and storage that fails."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_steps import action, card, expect_top, pile, play, tops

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

    other = visitor("page=review&tab=games")
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.locator(".tb-item h2")).to_have_text(title)
    action(other, "resume").click()
    assert tops(other) == [9, 1, 84, 100]


REFUSE = "function (key) { if (key.startsWith('thegame/game/') && !window.spaceIsFree) throw new DOMException('No'); "
FULL = f"const write = Storage.prototype.setItem; Storage.prototype.setItem = {REFUSE} write.apply(this, arguments) }}"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError') } })"


@pytest.mark.parametrize(
    ("before", "words"), [(FULL, "storage is full"), (BLOCKED, "blocks saving")], ids=["full", "blocked"]
)
def test_trouble_with_the_storage_is_said_and_play_goes_on(visitor, before, words):
    # marimo reaches for the storage too.
    page = visitor(SOLO, before=before, tolerate=["SecurityError"])
    play(page, "9a 84c")
    expect(page.get_by_text(words)).to_be_visible()
    if before is FULL:
        page.evaluate("window.spaceIsFree = true")
        play(page, "77c")
        expect(page.get_by_text(words)).to_be_hidden()
        assert [key for key in page.evaluate("Object.keys(localStorage)") if "/game/" in key] == [
            f"thegame/game/{page.url.partition('game=')[2][:8]}"
        ]
    page.reload()
    expect_top(page, "a", 9)
