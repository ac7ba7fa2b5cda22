"""The Play page in a real browser."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from research.browser import PHONE, Server
from tests.browser.table_steps import action, card, expect_top, fitting, hand, message, pile, play, tops
from thegame import Game, Pile, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.engine.notation import Record, from_link, read, to_link

DEAL = "page=play&seed=42&players=2&speed=fast"


def game_in_address(page):
    return from_link(parse_qs(urlsplit(page.evaluate("location.href")).query)["g"][0]).game


def my_move_or_end(page):
    """Wait, and say whether the game goes on."""
    page.locator('.tb-playable, [data-action="same-deal"]').wait_for()
    return not action(page, "same-deal").count()


def test_a_whole_game_by_mouse(visitor, check_axe):
    page = visitor(DEAL)
    while my_move_or_end(page):
        if action(page, "end-turn").is_enabled():
            kept = hand(page)
            action(page, "end-turn").click()
            expect(page.locator("[data-card]")).not_to_have_count(len(kept))
        else:
            # The worst card there is keeps the game short.
            _, number, letter = fitting(page)[-1]
            play(page, f"{number}{letter}")
    game = game_in_address(page)
    expect(message(page)).to_contain_text(f"Lost with {game.outcome.cards_left} cards left")
    page.locator("summary", has_text="Decisions and luck, in numbers").click()
    expect(page.get_by_text(re.compile("^With this one shuffle, the expert"))).to_be_visible()
    check_axe(page)
    replay = parse_qs(
        urlsplit(page.locator(".tb-actions").get_by_role("link", name="Review").get_attribute("href")).query
    )
    assert (replay["page"], from_link(replay["g"][0]).game) == (["review"], game)
    action(page, "same-deal").click()
    action(page, "first", 1).click()
    play(page, "9a")


def test_a_whole_game_by_keyboard(visitor):
    expected = play_out(Game.deal(Rules(1, "expert"), 42), load_bot("greedy"))
    page = visitor("page=play&seed=42&players=1&rules=expert&tracker=off")
    card(page, 9).focus()
    for key in ("ArrowRight", "ArrowLeft", "Enter", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_top(page, "b", 9)
    page.keyboard.press("u")
    expect_top(page, "b", 1)
    for turn in Record.of(expected).turns:
        for number, onto in turn.plays:
            page.keyboard.press(str(turn.before.hand.index(number) + 1))
            page.keyboard.press(onto.letter)
            page.wait_for_selector(f'[data-pile="{onto.letter}"][data-top="{number}"]')
        if turn.end:
            page.keyboard.press("e")
            page.wait_for_selector("[data-gap]", state="detached")
    expect(action(page, "same-deal")).to_be_visible()
    assert game_in_address(page) == expected


def test_a_double_click_acts_once_and_a_reload_in_mid_turn_loses_nothing(visitor):
    page = visitor("page=play&seed=42&players=1", reduced_motion="no-preference")
    card(page, 9).dblclick()
    pile(page, "a").dblclick()
    expect_top(page, "a", 9)
    card(page, 22).drag_to(pile(page, "a"))
    expect_top(page, "a", 22)
    play(page, "84c")
    action(page, "undo").dblclick()
    expect_top(page, "c", 100)
    page.reload()
    assert tops(page) == [22, 1, 100, 100]
    action(page, "end-turn").dblclick()
    play(page, "36a")
    assert (len(game_in_address(page).steps), len(hand(page))) == (4, 7)

    page.get_by_role("link", name="Русский").or_(page.get_by_role("button", name="Русский")).click()
    expect(action(page, "undo")).to_have_text("Отменить")
    assert tops(page) == [36, 1, 100, 100]


def test_two_visitors_do_not_disturb_each_other_and_a_file_passes_between_them(visitor):
    one, other = visitor(DEAL), visitor(DEAL)
    play(one, "9a")
    play(other, "84d")
    play(one, "39a")
    assert (tops(one), tops(other)) == ([39, 1, 100, 100], [1, 1, 100, 84])

    action(one, "sheet", "share").click()
    with one.expect_download() as download:
        action(one, "download").click()
    saved = download.value.path().read_bytes()
    assert read(saved).game == game_in_address(one)

    action(other, "sheet", "share").click()
    upload = other.locator("input[type=file]")
    upload.set_input_files({"name": "bad.game", "mimeType": "text/plain", "buffer": b"seed: 42\n\n9a <b>x</b>"})
    expect(other.get_by_role("dialog")).to_contain_text("Line 3")
    assert tops(other) == [1, 1, 100, 84]
    upload.set_input_files({"name": "good.game", "mimeType": "text/plain", "buffer": saved})
    expect_top(other, "a", 39)

    one.goto(one.url.partition("?")[0])
    action(one, "resume").click()
    expect_top(one, "a", 39)


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_hints_requests_and_sheets_fit_and_are_accessible(visitor, check_axe, theme, language):
    page = visitor(f"page=play&seed=42&players=5&speed=waiting&lang={language}", theme=theme)
    for _ in range(3):
        action(page, "hint").click()
    page.locator(".tb-hand .tb-step").first.wait_for()
    card(page, 84).click()
    for part in (".tb-felt", ".tb-panel"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".tg-chart[role=img]").first).to_be_in_viewport(ratio=1)
    check_axe(page)

    play(page, "9a 84c")
    action(page, "end-turn").click()
    page.set_viewport_size(PHONE)
    ask = page.locator('[data-ask="keep-off d"]')
    ask.click()
    expect(ask).to_have_attribute("aria-pressed", "true")
    page.mouse.wheel(0, -2000)
    expect(page.locator(".tb-felt")).to_be_in_viewport(ratio=1)
    sizes = page.locator(".tb-board :is(button, select):visible").evaluate_all(
        "all => all.map(each => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sizes) >= 44
    check_axe(page)
    action(page, "sheet", "rules" if theme == "light" else "new").click()
    page.get_by_role("dialog").wait_for()
    check_axe(page)


def test_a_move_made_while_the_server_is_down_counts_when_it_is_back(visitor):
    with Server() as server:
        # marimo reports the outage on the console in many ways.
        page = visitor(DEAL, at=server, tolerate=[""])
        play(page, "9a")
        server.kill()
        card(page, 84).click()
        pile(page, "c").click()
        expect(page.locator(".tb-offline")).to_be_visible()
        server.start()
        expect_top(page, "c", 84)
        play(page, "77c")
        assert tops(page) == [9, 1, 77, 100]
        assert "Traceback" not in server.log


def test_the_table_works_in_a_notebook_of_its_own(visitor):
    with Server(Path(__file__).with_name("table_notebook.py")) as server:
        page = visitor(at=server)
        play(page, "9a 22a")
        expect(page.get_by_text("Tops: (22, 1, 100, 100)")).to_be_visible()
        assert "g=" not in page.url


def test_on_a_phone_both_requests_show_and_a_closed_sheet_leads_back_to_the_table(visitor):
    game = Game.deal(Rules(3), 42).after([Request(2, Strength.CAREFUL, Pile.A), Request(3, Strength.KEEP_OFF, Pile.A)])
    link = to_link(Record.of(game, extras={"hot-seat": "on"}))
    page = visitor(f"g={link}&tracker=off", size=PHONE)
    action(page, "look", 1).click()
    bubbles = page.locator(".tb-pile").first.locator(".tb-request")
    expect(bubbles.filter(visible=True)).to_have_count(2)
    assert (
        max((box := each.bounding_box())["x"] + box["width"] for each in bubbles.all())
        < pile(page, "b").bounding_box()["x"]
    )

    page.locator("[data-shortcut=bar]").click()
    expect(page.locator(".tb-felt")).not_to_be_in_viewport(ratio=1)
    action(page, "sheet", "rules").click()
    action(page, "close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".tb-felt")).to_be_in_viewport(ratio=1)

    # An AZERTY keyboard has & where others have 1.
    card(page, 39).dispatch_event("keydown", {"key": "&", "code": "Digit1", "bubbles": True})
    expect(card(page, 9)).to_have_attribute("aria-pressed", "true")
