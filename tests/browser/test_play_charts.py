"""The cells under the Play table."""

import re

from playwright.sync_api import expect

from research.browser import PHONE
from tests.browser.table_steps import action, play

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


def test_a_chart_follows_the_cards_the_theme_and_the_width_without_a_flicker(visitor):
    page = visitor("seed=42&players=2")
    ranges = page.get_by_role("img", name="Pile A takes")
    expect(ranges).to_contain_text("A 1 →")
    ranges.evaluate(COUNT_FLICKERS)
    picture = ranges.locator("svg.marks").element_handle()
    play(page, "9a")
    ranges.scroll_into_view_if_needed()
    expect(ranges.locator(":scope > :not(.pending)")).to_contain_text("A 9 →")
    assert page.evaluate("window.flickers") == 0
    assert picture.evaluate("svg => svg.isConnected"), "the chart was compiled again for new rows"
    ranges.locator(".mark-rect path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Pile A takes 90 live cards above 9.")

    # marimo answers a new theme by drawing the rows that the chart started with.
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("svg => !svg.isConnected", arg=picture)
    expect(ranges).to_contain_text("A 9 →")
    page.set_viewport_size(PHONE)
    expect(ranges.get_by_text("57", exact=True)).to_be_visible()


def test_a_hint_reaches_the_charts_and_opens_two_turns(visitor, check_axe):
    page = visitor("seed=42&players=1")
    for step in ("The idea", "Show turn"):
        action(page, "hint").click()
        expect(action(page, "hint")).to_have_text(step)
    action(page, "hint").click()
    expect(page.get_by_role("img", name="Coach, free:")).to_be_visible()
    page.get_by_role("heading", name="Cards at risk").evaluate("heading => heading.scrollIntoView()")
    expect(page.get_by_role("img", name=re.compile(r"Coach, \d+: ≈"))).to_be_visible()
    action(page, "more").click()
    page.locator("[data-choice=duel-second-add]").select_option(index=1)
    expect(page.locator(".tb-balance")).to_be_visible()
    check_axe(page)


def test_picked_cards_get_their_chance_and_the_next_person_starts_with_none(visitor, check_axe):
    page = visitor("seed=42&players=2")
    action(page, "sheet", "new").click()
    page.locator("[data-choice=form-seat-2]").select_option("person")
    page.locator("[data-field=form-seed]").press_sequentially("42\n")
    action(page, "first", 1).click()
    action(page, "look", 1).click()
    page.get_by_role("switch", name="Ask about unseen cards").click()
    page.get_by_role("switch", name="Pick cards").click()
    page.click('[data-cell="50"]')
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    # 1 − C(89, 7) / C(91, 7)
    expect(page.get_by_role("img", name="Your pick. With a partner: 14.9% (")).to_be_visible()
    check_axe(page)

    play(page, "9a 84c")
    action(page, "end-turn").click()
    action(page, "look", 2).click()
    expect(page.get_by_role("button", name="90: in your hand")).to_be_visible()
    expect(page.locator("[data-cell][aria-pressed=true]")).to_have_count(0)
