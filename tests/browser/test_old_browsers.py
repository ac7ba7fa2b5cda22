"""A browser that cannot run the page is told so."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_steps import play


@pytest.mark.smoke
def test_todays_browser_plays_a_card_and_draws_a_chart(visitor):
    page = visitor("seed=42&players=2")
    play(page, "9a")
    ranges = page.get_by_role("img", name="Pile A takes")
    ranges.scroll_into_view_if_needed()
    expect(ranges).to_contain_text("takes 10–99")
    expect(page.locator("#tg-too-old")).to_have_count(0)


@pytest.mark.parametrize(
    "lacking",
    [{"before": "delete CSS.registerProperty"}, {"before": "delete window.CSS"}, {"java_script_enabled": False}],
)
def test_an_old_browser_gets_a_sentence_in_its_language(visitor, lacking):
    page = visitor(locale="ru-RU", tolerate=[""], **lacking)
    expect(page.locator("#tg-too-old")).to_be_visible()
    expect(page.locator("#tg-too-old")).to_contain_text("Firefox 128, Safari 16.4")
