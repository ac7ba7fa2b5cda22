"""Several browsers at one table, on a server of their own, which gets killed."""

import json
import re

import pytest
from playwright.sync_api import expect

from research.browser import DESKTOP, PHONE, Server
from tests.browser.table_steps import action, card, expect_top, fitting, hand, message, pile, play, tops
from thegame import Game, Rules
from thegame.engine.notation import PlayedBy, Record, read, to_link
from thegame.table import PEOPLE_ONLY

OUTAGE = ("WebSocket", "Failed to", "ERR_", "401", "Unauthorized", "onnect", "500")


@pytest.fixture
def own_server(browser):
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log


def friend(visitor, host, server, **options):
    """On another device, so with games of their own."""
    options["extra_http_headers"] = {"X-Forwarded-For": "192.0.2.7"}
    link = host.locator("[data-invite]").get_attribute("data-invite")
    assert link.startswith(server.url)
    return visitor(link.removeprefix(server.url), at=server, tolerate=OUTAGE, **options)


def to_move(page):
    return page.title().startswith("●")


def lay_one(page):
    _, number, letter = fitting(page)[0]
    play(page, f"{number}{letter}")
    return letter, number


def finish_turn(page):
    end, over = action(page, "end-turn"), page.locator(".tb-seat .tb-small")
    while not over.count() and end.get_attribute("aria-disabled") == "true":
        lay_one(page)
    if not over.count():
        before = page.locator(".tb-top").inner_text(), hand(page), message(page).inner_text()
        end.click()
        while (page.locator(".tb-top").inner_text(), hand(page), message(page).inner_text()) == before:
            page.wait_for_timeout(20)


def test_three_browsers_and_a_bot_play_a_whole_game(visitor, own_server, check_axe):
    anna = visitor("players=4&rules=expert&tracker=off", at=own_server, tolerate=OUTAGE)
    action(anna, "invite").click()
    boris = friend(visitor, anna, own_server, size=PHONE, locale="ru-RU")
    boris.locator('[data-field="nickname"]').fill("<b>Боря</b>")
    expect(anna.get_by_text("2. <b>Боря</b>")).to_be_visible()
    carl = friend(visitor, anna, own_server)
    expect(anna).to_have_title(re.compile("3 of 4"))
    check_axe(anna)
    action(anna, "start").click()
    anna.locator('[data-choice="speed"]').select_option("fast")
    pages = anna, boris, carl
    for page in pages:
        action(page, "tracker").click()
        expect(page.locator("[data-card]")).to_have_count(6)
    assert len({number for page in pages for number in hand(page)}) == 18

    # Boris plays out of turn: on the page, and past it, through the events that a reload sends again.
    card(boris, hand(boris)[0]).click(force=True)
    pile(boris, "a").click(force=True)
    events = [{"action": "play", "card": hand(boris)[0], "pile": "a", "revision": 1001}]
    boris.add_init_script(
        f"""if (!sessionStorage.tried) sessionStorage.setItem("thegame/outbox",
          JSON.stringify({{ href: location.href, events: {json.dumps(events)} }})); sessionStorage.tried = 1"""
    )
    boris.reload()
    boris.locator('[data-ask="careful d"]').click()
    expect(anna.locator(".tb-request")).to_contain_text(["<b>Боря</b>"])
    assert tops(anna) == [1, 1, 100, 100]

    # Anna's card and Carl's request, at the same instant.
    lowest = hand(anna)[0]
    card(anna, lowest).click()
    moment = anna.evaluate("Date.now() + 1500")
    for target in (pile(anna, "a"), carl.locator('[data-ask="keep-off c"]')):
        target.evaluate("(element, moment) => void setTimeout(() => element.click(), moment - Date.now())", moment)
    for page in pages:
        expect_top(page, "a", lowest)
        expect(pile(page, "c")).to_have_attribute("aria-label", re.compile("(Player 3|Игрок 3|You): "))

    # The server is killed in mid-turn, and Anna's next card waits for it.
    own_server.kill()
    _, number, letter = fitting(anna)[0]
    card(anna, number).click()
    pile(anna, letter).click()
    own_server.start()
    for page in pages:
        expect_top(page, letter, number)

    # Boris's phone sleeps through the rest of her turn.
    boris.context.set_offline(True)
    expect(anna).to_have_title(re.compile("Away: <b>Боря</b>"))
    finish_turn(anna)
    expect(message(carl)).to_contain_text("is to move, but is away")

    # A bot plays a turn for him, the server is killed again, and he takes his seat back.
    action(anna, "seat-2", "bot").click()
    expect(carl).to_have_title(re.compile("^● Your turn"))
    own_server.kill()
    own_server.start()
    boris.context.set_offline(False)
    action(boris, "take-seat").click()
    expect(boris.locator("[data-card]")).to_have_count(6)
    assert tops(boris) == tops(carl)

    # Carl's Undo reaches the server, and he reloads before the answer comes.
    first, _ = lay_one(carl), lay_one(carl)
    undo = [{"action": "undo", "revision": 1003, "ticket": "twice"}]
    carl.add_init_script(
        f"""if ((sessionStorage.tries ??= "").length < 2) sessionStorage.setItem("thegame/outbox",
          JSON.stringify({{ href: location.href, events: {json.dumps(undo)} }})); sessionStorage.tries += 1"""
    )
    for _ in range(2):
        carl.reload()
        expect(carl.locator("[data-card]")).to_have_count(5)
        carl.wait_for_function("!JSON.parse(sessionStorage['thegame/outbox']).events.length")
    expect_top(carl, *first)

    while not action(anna, "again").count():
        for page in filter(to_move, pages):
            finish_turn(page)
        anna.wait_for_timeout(50)
    for page in pages:
        expect(page.locator(".tb-seat .tb-small").first).to_be_visible()
        expect(page.locator(".tb-actions a").first).to_have_attribute("href", re.compile("&game="))
    with boris.expect_download() as download:
        boris.get_by_text("Файлы").click()
        action(boris, "download").click()
    record = read(download.value.path().read_bytes())
    assert (record.names, record.played_by) == ({2: "<b>Боря</b>"}, {2: PlayedBy("expert", bot=True)})
    action(anna, "again").click()
    expect(boris).to_have_title(re.compile("^● Ваш ход"))
    assert tops(carl) == [1, 1, 100, 100]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_on_one_screen_a_second_tap_on_end_turn_shows_no_hand(visitor, size):
    people = to_link(Record.of(Game.deal(Rules(3), 42), extras=PEOPLE_ONLY))
    page = visitor(f"g={people}", size=size)
    action(page, "look", 1).click()
    expect(page.locator("[data-card]")).to_have_count(6)
    lay_one(page)
    lay_one(page)
    expect(action(page, "end-turn")).to_have_attribute("aria-disabled", "false")
    action(page, "end-turn").scroll_into_view_if_needed()
    tapped = action(page, "end-turn").bounding_box()
    action(page, "end-turn").click()
    expect(action(page, "look", 2)).to_be_visible()
    for seat in (1, 2, 3):
        button = action(page, "look", seat).bounding_box()
        assert button["y"] + button["height"] <= tapped["y"] or button["x"] + button["width"] <= tapped["x"]
