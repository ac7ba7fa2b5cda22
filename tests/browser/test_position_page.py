"""Someone at a real table."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from research.browser import PHONE
from thegame.engine.notation import from_link, read, to_link

EDITOR = "page=review&tab=position"


def press(page, button):
    action, _, value = button.partition(" ")
    page.click(f'[data-action="{action}"]' + (f'[data-value="{value}"]' if value else ""))


def tap(page, *cards):
    for card in cards:
        page.click(f'[data-cell="{card}"]')


def field(page, name):
    return page.locator(f"[data-field=entry-{name}]")


def lay(page, card, pile):
    page.click(f'[data-card="{card}"]')
    page.click(f'[data-pile="{pile}"]')
    expect(page.locator(f'[data-pile="{pile}"]')).to_have_attribute("data-top", str(card))


def test_a_position_is_entered_on_a_phone_then_followed_and_saved(visitor, check_axe):
    page = visitor(EDITOR, size=PHONE, has_touch=True)
    for control in ("[data-choice=entry-players]", "[data-action=entry-memory][data-value=deck]"):
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    press(page, "brush a")
    tap(page, 23, 47, 88, 61, 26, 34, 36, 55, 59, 70)
    field(page, "gone").press_sequentially("2-12, 90-97")
    press(page, "study")
    expect(page.get_by_role("alert")).to_contain_text("Check the number of players")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    check_axe(page)

    page.reload()
    expect(field(page, "hand")).to_have_value("26 34 36 55 59 70")
    expect(field(page, "gone")).to_have_value("2-12, 90-97")
    tap(page, 84)
    press(page, "study")
    expect(page.locator("[data-action=play-turn]")).to_be_visible()
    expect(page.get_by_role("img", name="Pile A takes cards above 23.")).to_be_visible()

    lay(page, 26, "a")
    lay(page, 59, "d")
    page.click("[data-action=end-turn]")
    tap(page, 13, 14)
    expect(page.locator("[data-action=draw]")).to_have_text("Done 2/2")
    press(page, "draw")
    expect(page.get_by_text("Player 2 is to move. Tap")).to_be_in_viewport()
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


def test_review_pressed_straight_after_the_winning_card_gets_the_won_game(visitor):
    record = read("tops: 90 91 9 8\nhand: 95 96\nunseen:\n1. 95a")
    page = visitor(f"{EDITOR}&g={to_link(record)}")
    page.click('[data-card="96"]')
    page.click('[data-pile="a"]')
    page.locator(".tb-bar").get_by_role("link", name="Review", exact=True).click()
    page.wait_for_url(lambda url: "tab=position" not in url)
    assert from_link(dict(parse_qsl(urlsplit(page.url).query))["g"]).view.outcome.won


def test_a_partners_request_is_a_clue_that_the_chances_can_count(visitor):
    record = read("players: 2\ntops: 30 40 90 80\nhand: 52-58\ngone:\nrequests: 2 keep-off a")
    page = visitor(f"{EDITOR}&g={to_link(record)}")
    page.get_by_role("switch", name="More questions").click()
    page.locator("[data-cell]:not([aria-disabled=true])").first.click()
    page.get_by_role("combobox", name="Clues").select_option("turns and requests")
    expect(page.get_by_role("img", name="With a partner: ≈")).to_be_visible()
    expect(page.get_by_role("img", name=": 0.0;")).to_contain_text("cards lost against the best turn")


def test_with_only_the_decks_size_the_coach_says_that_it_guesses(visitor, check_axe):
    page = visitor(EDITOR, theme="dark")
    title = "<b>*Friday*</b> $x$"
    text = f"title: {title}\ntops: 23 47 88 61\nhand: 26 34 36 55 59 70 84 90\ndeck-size: 52\n"
    page.click("[data-action=open]")
    page.set_input_files("input[type=file]", {"name": "a.game", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.get_by_text("This is a guess, because")).to_be_visible()
    expect(page.locator("[data-picture=ranges]")).to_be_visible()
    expect(page.locator("[data-picture=chances]")).to_be_hidden()
    check_axe(page)
    page.click("[data-action=edit]")
    expect(field(page, "deck")).to_have_value("52")
