"""The bar, the address, and a notebook opened on its own."""

from pathlib import Path

from playwright.sync_api import expect

from thegame.lab.browser import PHONE, PROJECTOR, Server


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


def test_the_charts_in_a_notebook_of_their_own(visitor, check_axe):
    with Server(Path(__file__).with_name("tracker_notebook.py")) as alone:
        page = visitor(at=alone)
        expect(page.locator("[data-switch=language]")).to_be_visible()
        ranges, chances = page.locator("#ranges .tg-chart"), page.locator(".chances .tg-chart")
        expect(ranges).to_contain_text("A 1 →")

        # From here on, a frame in which the chart is missing or changes its size counts as a flicker.
        ranges.evaluate("""stage => {
            const height = stage.clientHeight;
            window.flickers = 0;
            const look = () => {
                const drawn = stage.querySelector(':scope > :not(.pending)')?.shadowRoot.querySelector('svg.marks g');
                window.flickers += !drawn || stage.clientHeight !== height;
                requestAnimationFrame(look);
            };
            look();
        }""")
        picture = ranges.locator("svg.marks").element_handle()
        page.get_by_role("button", name="Play a card").click()
        expect(ranges.locator(":scope > :not(.pending)")).to_contain_text("A 9 →")
        assert page.evaluate("window.flickers") == 0
        assert picture.evaluate("svg => svg.isConnected"), "the chart was compiled again for new rows"
        ranges.locator(".mark-rect path").first.hover()
        expect(page.locator("#vg-tooltip-element")).to_contain_text("Pile A takes 90 live cards above 9.")

        page.click("[data-question=picked]")
        page.click('[data-cell="50"]')
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        # 1 − C(89, 7) / C(91, 7)
        expect(page.get_by_role("img", name="With a partner: 14.9% (")).to_be_visible()
        page.get_by_label("Partners' requests").select_option("silence")
        expect(chances).to_contain_text("exact chance without requests")
        expect(page.get_by_text("An estimate, within")).to_be_visible()
        check_axe(page)

        # marimo answers a new theme by drawing the rows that the chart started with.
        page.emulate_media(color_scheme="dark")
        page.wait_for_function("svg => !svg.isConnected", arg=picture)
        expect(ranges).to_contain_text("A 9 →")

        page.set_viewport_size(PHONE)
        expect(ranges.get_by_text("57", exact=True)).to_be_visible()
