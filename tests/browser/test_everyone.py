"""Every page in Russian: axe in both themes, and on a phone no small target, no sideways scroll and no English."""

import re

import pytest
from playwright.sync_api import expect

from research.browser import DESKTOP, PHONE

TARGET_PX = 44
# The grid of cards keeps ten to a row, so that a backward card is the cell above or below.
GRID_CELL_PX = 30

# For each page: its addresses, and what is drawn last at each.
PAGES = {
    "classroom": {
        "": "a[href*='demo=']",
        "table=vote": "[data-action=choose]",
        "table=deal": "[data-action=room]",
        "print=worksheet": "[data-action=print]",
        "demo=5": "[data-action=next]",
    },
    "review": {"": "[data-action=example]", "example=1": "[data-action=guess]", "tab=position": "[data-cell]"},
    "learn": {
        "guide=1": "[data-card]",
        "tab=puzzles": "a[href*='puzzles=']",
        "lesson=2": "[data-card]",
        "tab=card": "table",
        "tab=progress": "[data-action=reset]",
        "": "a[href*='lesson=']",
    },
    "play": {"seed=42": "[role=switch]"},
}
# The extension of a game's file, the commands that open the workshop, and its language.
NAMES = {"game", "thegame", "copy", "mine", "marimo", "edit", "notebooks", "your", "Python"}

# A link inside a sentence is exempt, and so is a card that cannot be played. A field is also pressed through its
# label, and a tile's link covers the tile.
SMALL_TARGETS = """(controls, [least, cell]) => controls.flatMap((control) => {
  const stretched = control.matches("a") && getComputedStyle(control, "::after").position === "absolute";
  const target = stretched ? control.offsetParent : (control.closest("label") ?? control);
  const { width, height } = target.getBoundingClientRect();
  const fits = height > least - 0.5 && width > ("cell" in control.dataset ? cell : least) - 0.5;
  const inline = control.matches("p > a") && getComputedStyle(control).display === "inline";
  const onShow = control.matches("[data-card][aria-disabled=true]");
  if (fits || inline || onShow) return [];
  return [`${Math.round(width)} x ${Math.round(height)}: ${control.outerHTML.slice(0, 120)}`];
})"""
# Nobody sees a formula's LaTeX.
OWN_WORDS = """(elements) => elements.filter((element) => element.checkVisibility({ opacityProperty: true }))
  .filter((element) => !element.matches("marimo-tex, annotation"))
  .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
  .map((node) => node.data).join(" ")"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_for_everyone(visitor, server, check_axe, subtests, name):
    # One visitor for all addresses, so that marimo's scripts are fetched once.
    page = None
    for place, last_drawn in PAGES[name].items():
        query = f"page={name}&lang=ru&{place}"
        if page is None:
            page = visitor(query, size=PHONE, theme="dark", has_touch=True, reduced_motion="reduce")
        else:
            dress(page, PHONE, "dark")
            page.goto(f"{server.url}?{query}")
        with subtests.test(query):
            expect(page.locator(last_drawn).first).to_be_visible()
            check_phone(page)
            check_axe(page)
            dress(page, DESKTOP, "light")
            check_axe(page)


def dress(page, size, theme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html").first).to_have_attribute("data-theme", theme)


def check_phone(page):
    expect(page.locator("html").first).to_have_attribute("data-theme", "dark")
    expect(page.locator(".tg-credit")).to_be_visible()
    controls = page.locator("a[href], button, input, select, summary, textarea").filter(visible=True)
    assert controls.evaluate_all(SMALL_TARGETS, [TARGET_PX, GRID_CELL_PX]) == []
    assert page.locator("#App").evaluate("app => app.scrollWidth <= app.clientWidth")
    words = page.locator("#App *").evaluate_all(OWN_WORDS)
    assert "Бенндорф" in words
    assert set(re.findall("[A-Za-z]{4,}", words)) <= NAMES
