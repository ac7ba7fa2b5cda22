"""Someone at a real table."""

from playwright.sync_api import expect

from thegame.engine.notation import read
from thegame.lab.browser import PHONE

EDITOR = "page=review&tab=position"


def press(page, button):
    page.click(f'[data-pad="{button}"]')


def tap(page, *cards):
    for card in cards:
        page.click(f'.pad [data-cell="{card}"]')


def lay(page, card, pile):
    page.click(f'[data-card="{card}"]')
    page.click(f'[data-pile="{pile}"]')
    expect(page.locator(f'[data-pile="{pile}"]')).to_have_attribute("data-top", str(card))


def test_a_position_is_entered_on_a_phone_then_followed_and_saved(visitor, check_axe):
    page = visitor(EDITOR, size=PHONE, has_touch=True)
    press(page, "brush a")
    tap(page, 23, 47, 88, 61, 26, 34, 36, 55, 59, 70)
    page.locator("[name=gone]").press_sequentially("2-12, 90-97")
    press(page, "study")
    expect(page.locator(".pad .error")).to_contain_text("size of 7, not 6")
    check_axe(page)

    page.reload()
    expect(page.locator("[name=hand]")).to_have_value("26 34 36 55 59 70")
    expect(page.locator("[name=gone]")).to_have_value("2-12, 90-97")
    tap(page, 84)
    press(page, "study")
    expect(page.locator("[data-action=play-turn]")).to_be_visible()
    expect(page.get_by_role("img", name="Pile A takes 65 live cards above 23.")).to_be_visible()

    lay(page, 26, "a")
    lay(page, 59, "d")
    page.click("[data-action=end-turn]")
    tap(page, 13, 14)
    expect(page.locator("[data-pad=draw]")).to_have_text("Done 2/2")
    press(page, "draw")
    expect(page.locator(".pad.partner")).to_be_in_viewport()
    tap(page, 50)
    press(page, "lay b")
    expect(page.locator('[data-pile="b"]')).to_have_attribute("data-top", "50")
    assert page.locator("#App").evaluate("app => app.scrollWidth <= app.clientWidth")

    page.click("[data-action=share]")
    with page.expect_download() as saving:
        page.click("[data-action=download]")
    saved = read(saving.value.path().read_bytes()).view
    assert (saved.tops, saved.hand, saved.mover) == ((26, 50, 88, 59), (13, 14, 34, 36, 55, 70, 84), 2)
    page.reload()
    expect(page.locator('[data-pile="b"]')).to_have_attribute("data-top", "50")


def test_with_only_the_decks_size_the_coach_says_that_it_guesses(visitor, check_axe):
    page = visitor(EDITOR, theme="dark")
    title = "<b>*Friday*</b> $x$"
    text = f"title: {title}\ntops: 23 47 88 61\nhand: 26 34 36 55 59 70 84 90\ndeck-size: 52\n"
    page.click("[data-action=open]")
    page.set_input_files("input[type=file]", {"name": "a.game", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.get_by_text("A guess: an average")).to_be_visible()
    expect(page.locator(".tg-chart").first).to_contain_text("perhaps played")
    expect(page.locator(".chances")).to_be_hidden()
    check_axe(page)
    page.click("[data-action=edit]")
    expect(page.locator("[name=deck]")).to_have_value("52")
