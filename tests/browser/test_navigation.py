"""The bar and the address."""

from playwright.sync_api import expect

from research.browser import PHONE, PROJECTOR


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_a_game_survives_the_language_the_theme_another_page_and_back(visitor, check_axe):
    page = visitor("page=play&seed=42&players=2", size=PHONE)
    page.click('[data-card="9"]')
    page.click('[data-pile="a"]')
    pile = page.locator('[data-pile="a"]')
    expect(pile).to_have_attribute("data-top", "9")
    page.wait_for_url("**g=*")
    light = background(page)

    page.click("[data-switch=language]")
    expect(page.locator("header [aria-current=page]")).to_have_text("Играть")
    page.click("[data-switch=theme]")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(pile).to_have_attribute("data-top", "9")
    assert background(page) != light

    page.locator("header").get_by_role("link", name="Класс").click()
    expect(page).to_have_title("Класс · Игра")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_text("Штеффен Бенндорф")).to_be_visible()
    assert page.locator("#App").evaluate("app => app.scrollWidth <= app.clientWidth")
    check_axe(page)

    page.locator("header").get_by_role("link", name="Играть").click()
    expect(pile).to_have_attribute("data-top", "9")
    page.go_back()
    expect(page.locator("header [aria-current=page]")).to_have_text("Класс")


def test_the_projector_has_no_bar_and_is_light_whatever_the_system_prefers(visitor):
    page = visitor("page=classroom&demo=1&projector=1", size=PROJECTOR, theme="dark", locale="ru-RU")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator("main h1").first).to_be_visible()
    for hidden in (".tg-bar", "[data-testid=watermark]", "[data-testid=notebook-actions-dropdown]"):
        expect(page.locator(hidden)).to_be_hidden()
