"""The pictures under the hand, and the questions one tap further."""

import pytest
from playwright.sync_api import expect

from research.browser import DESKTOP, PROJECTOR
from tests.browser.table_steps import action, card, play
from thegame.engine.notation import read, to_link

FROM_A_LINK = "g=" + to_link(read("players: 2\nseed: 42\n9a 39a\n2b 90d"))
POSITION = "page=review&tab=position&a=23&b=47&c=88&d=61&hand=26+34+36+55+59+70+84&gone=2-12"

# From here on, a frame in which the chart is missing or changes its size counts as a flicker.
COUNT_FLICKERS = """stage => {
    const height = stage.clientHeight;
    window.flickers = 0;
    const look = () => {
        const drawn = stage.querySelector(':scope > :not(.pending)')?.shadowRoot.querySelector('svg.marks g');
        window.flickers += !drawn || stage.clientHeight !== height;
        requestAnimationFrame(look);
    };
    look();
}"""


def picture(page, name):
    return page.locator(f"[data-picture={name}]")


def show_whole_hint(page):
    for _ in range(2):
        label = action(page, "hint").inner_text()
        action(page, "hint").click()
        expect(action(page, "hint")).not_to_have_text(label)
    action(page, "hint").click()
    page.locator(".tb-hand .tb-step").first.wait_for()


@pytest.mark.parametrize("query", ["seed=42&players=5&lang=ru", FROM_A_LINK, "example=2", "lesson=2", POSITION])
def test_both_pictures_are_on_a_laptops_first_screen(visitor, query):
    page = visitor(query, size=DESKTOP)
    if query == POSITION:
        action(page, "study").click()
    for name in ("ranges", "chances"):
        expect(picture(page, name).locator("svg.marks")).to_be_visible()
        expect(picture(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".tb-felt")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("query", "size"), [("seed=42&lang=ru", PROJECTOR), ("seed=42&tab=unknown", DESKTOP)])
def test_the_number_lines_axis_is_on_a_projectors_first_screen_and_under_a_notice(visitor, query, size):
    ranges = picture(visitor(query, size=size), "ranges")
    # The browser gives a label at a fractional place a ratio of 0.999998.
    expect(ranges.locator(".role-axis-label").get_by_text("50", exact=True)).to_be_in_viewport(ratio=0.999)


def test_the_pictures_follow_the_cards_the_theme_and_the_tracker_without_a_flicker(visitor):
    page = visitor("seed=42&players=2")
    ranges, chances = page.get_by_role("img", name="Pile A takes"), picture(page, "chances")
    expect(ranges).to_contain_text("takes 2–99")
    ranges.evaluate(COUNT_FLICKERS)
    drawn = ranges.locator("svg.marks").element_handle()
    card(page, 9).click()
    expect(ranges).to_contain_text("9 skips 7 cards")
    chances.get_by_text("10, 11, 12").click()
    # 1 − C(88, 7) / C(91, 7)
    expect(chances.locator(".tb-explained")).to_contain_text("holds 7 of the 91, so the chance of at least one is 22%")
    play(page, "9a")
    expect(ranges).to_contain_text("takes 10–99")
    assert page.evaluate("window.flickers") == 0
    assert drawn.evaluate("svg => svg.isConnected"), "the chart was compiled again for new rows"

    # marimo answers a new theme by drawing the rows that the chart started with.
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("svg => !svg.isConnected", arg=drawn)
    expect(ranges).to_contain_text("takes 10–99")
    action(page, "tracker").click()
    expect(chances).to_have_count(0)
    expect(ranges).not_to_contain_text("still to come")


def test_a_phone_shows_the_table_the_hint_and_its_arrows_together(visitor, check_axe):
    page = visitor("seed=42&players=2", size={"width": 390, "height": 760})
    show_whole_hint(page)
    expect(picture(page, "ranges").get_by_text("skips").first).to_be_visible()
    expect(picture(page, "ranges").get_by_text("A ↑")).to_be_visible()
    for part in (page.locator(".tb-felt"), page.locator(".tb-gist"), picture(page, "ranges")):
        expect(part).to_be_in_viewport(ratio=1)
    page.locator("[data-shortcut=chances]").click()
    expect(picture(page, "chances")).to_be_in_viewport(ratio=0.99)
    check_axe(page)


def test_a_covered_hand_has_no_pictures_and_the_next_person_no_picked_cards(visitor, check_axe):
    page = visitor("seed=42&players=2")
    action(page, "sheet", "new").click()
    page.locator("[data-choice=form-seat-2]").select_option("person")
    page.locator("[data-field=form-seed]").press_sequentially("42\n")
    action(page, "first", 1).click()
    action(page, "look", 1).click()
    page.get_by_role("switch", name="More questions").click()
    page.click('[data-cell="50"]')
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    # 1 − C(89, 7) / C(91, 7)
    expect(page.get_by_role("img", name="With a partner: 14.9% (")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_role("img", name="In your next 5 draws")).to_be_visible()
    check_axe(page)

    play(page, "9a 84c")
    action(page, "end-turn").click()
    expect(page.locator("[data-picture], [data-cell]")).to_have_count(0)
    action(page, "look", 2).click()
    expect(page.get_by_role("button", name="90: in your hand")).to_be_visible()
    expect(page.locator("[data-cell][aria-pressed=true]")).to_have_count(0)


def test_high_contrast_shows_the_tracker_and_the_chosen_option(visitor):
    page = visitor("seed=42&players=1", forced_colors="active")
    switch = "button => getComputedStyle(button, '::after').background"
    on = action(page, "tracker").evaluate(switch)
    action(page, "tracker").click()
    expect(action(page, "tracker")).to_have_attribute("aria-pressed", "false")
    assert "gradient" in on != action(page, "tracker").evaluate(switch)
    chosen, other = (action(page, "coach", mode) for mode in ("on-request", "off"))
    ground = "button => getComputedStyle(button).backgroundColor"
    assert chosen.evaluate(ground) != other.evaluate(ground)


def test_russian_request_buttons_stay_on_the_smallest_phone(visitor):
    page = visitor("seed=42&players=2&lang=ru&speed=waiting", size={"width": 320, "height": 640})
    play(page, "9a 84c")
    action(page, "end-turn").click()
    expect(page.locator("[data-ask]")).to_have_count(8)
    beyond_its_pile = "it => it.getBoundingClientRect().right - it.closest('.tb-pile').getBoundingClientRect().right"
    assert max(button.evaluate(beyond_its_pile) for button in page.locator("[data-ask]").all()) <= 0
