"""What a player does at the card table, and what they can read from it."""

from playwright.sync_api import expect

from thegame import Pile


def action(page, name, value=None):
    return page.locator(f'[data-action="{name}"]' + (f'[data-value="{value}"]' if value else ""))


def card(page, number):
    return page.locator(f'[data-card="{number}"]')


def pile(page, letter):
    return page.locator(f'[data-pile="{letter}"]')


def tops(page):
    pile(page, "a").wait_for()
    return page.locator("[data-pile]").evaluate_all("piles => piles.map(pile => +pile.dataset.top)")


def hand(page):
    return page.locator("[data-card]").evaluate_all("cards => cards.map(card => +card.dataset.card)")


def message(page):
    return page.locator(".tb-message")


def expect_top(page, letter, number):
    expect(pile(page, letter)).to_have_attribute("data-top", str(number))


def play(page, turn):
    """Click cards written as in files, `9a 84c`, and wait for each to land."""
    for word in turn.split():
        card(page, word[:-1]).click()
        pile(page, word[-1]).click()
        expect_top(page, word[-1], word[:-1])


def fitting(page):
    """`(jump, card, pile letter)` for every card that fits, the smallest jump first."""
    now = tops(page)
    return sorted(
        (each.jump(now[each], held), held, each.letter)
        for held in hand(page)
        for each in Pile
        if each.accepts(now[each], held)
    )
