"""The two notebooks that Learn shows with their code."""

from playwright.sync_api import expect

from tests.browser.table_steps import play


def test_the_tour_opens_from_learn_and_its_cells_follow_the_table(visitor):
    page = visitor("page=learn")
    page.locator("a[href*='notebook=start']").click()
    expect(page.locator(".tg-cell").filter(has_text="def trick_chance(view, draws):")).to_be_visible()
    expect(page.locator(".tg-body")).not_to_contain_text("visit.prose")
    play(page, "27b")
    expect(page.get_by_text("(40, 27, 94, 100)")).to_be_visible()
    expect(page.get_by_role("cell", name="27b", exact=True)).to_be_visible()
    expect(page.locator(".tg-notice")).to_have_count(0)


def test_the_coachs_notebook_follows_its_slider_in_russian(visitor):
    page = visitor("page=learn&notebook=coach&lang=ru")
    interval = page.locator(".tg-output").get_by_text("±")
    before = interval.inner_text()
    page.get_by_role("slider").last.press("End")
    expect(interval).not_to_have_text(before)
    assert float(interval.inner_text().split("±")[1]) < float(before.split("±")[1])
    expect(page.locator(".tg-notice")).to_have_count(0)
