"""The Learn page in Chromium."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.table_steps import action, card, expect_top, message, play
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import to_link
from thegame.lab.browser import PHONE
from thegame.ui.pages.learn.guide_view import CARD_MS, READING_MS
from thegame.ui.runtime.keeping import PROGRESS

SAMPLES = Path(__file__).parents[1] / "samples"
# The partner's pauses are for people.
HURRY = f"""const wait = setTimeout;
setTimeout = (then, ms, ...rest) => wait(then, [{CARD_MS}, {READING_MS}].includes(ms) ? 20 : ms, ...rest);"""


def turn(page, cards):
    play(page, cards)
    action(page, "end-turn").click()


def says(page, words):
    expect(message(page)).to_contain_text(words)


def test_a_newcomer_plays_the_guided_game_and_a_lesson(visitor, check_axe):
    page = visitor("page=learn", before=HURRY)
    page.get_by_role("link", name="Deal me in").click()
    expect(page.get_by_text("Prepared deal")).to_be_visible()
    turn(page, "3a 97c")
    says(page, "Choose it anyway")
    turn(page, "4a 93c")
    says(page, "keep off D")
    turn(page, "6a 86c")
    page.get_by_role("button", name="Keep off: pile B").click()
    action(page, "leap").click()
    says(page, "the deck is empty")
    turn(page, "71a")
    says(page, "Finish the game")
    play(page, "83a 90a")
    says(page, "you won")

    page.get_by_role("button", name="First lesson").click()
    says(page, "A new game")
    turn(page, "3a 31a")
    says(page, "Not yet")
    expect(page.get_by_role("img", name=re.compile("A goes from 1 to 31"))).to_be_visible()
    check_axe(page)
    action(page, "hint").click()
    says(page, "the other two start at 100")
    play(page, "98d")
    expect(page).to_have_url(re.compile("laid=98d"))
    page.reload()
    expect_top(page, "d", 98)
    says(page, "the other two start at 100")
    for cards, onward in (("3b", "Next exercise"), ("79c 94d", "Next exercise"), ("37c 35c", "Finish the lesson")):
        turn(page, cards)
        says(page, "Right!")
        page.get_by_role("button", name=onward).click()
    expect(page.get_by_text("Lesson complete")).to_be_visible()
    page.get_by_role("link", name="Lessons", exact=True).click()
    expect(page.get_by_role("heading", name="Lesson 2: Make a backward trick")).to_be_visible()
    check_axe(page)
    page.go_back()
    expect(page.get_by_text("Lesson complete")).to_be_visible()


def test_a_finished_game_reaches_progress_and_its_mistakes_come_back(visitor, server, check_axe, tmp_path):
    game = play_out(Game.deal(Rules(), 7), load_bot("greedy"))
    page = visitor(f"page=play&coach=off&g={to_link(game)}", size=PHONE, theme="dark")
    page.wait_for_function(f"localStorage['{PROGRESS}']?.includes('cards_left')")
    page.goto(f"{server.url}?page=learn&tab=progress&lang=ru")
    expect(page.get_by_role("img", name=re.compile(f"осталось карт — {game.cards_left}"))).to_be_visible()
    check_axe(page)
    action(page, "reset").click()
    with page.expect_download() as download:
        action(page, "export").click()
    download.value.save_as(saved := tmp_path / "progress.json")
    action(page, "erase").click()
    page.wait_for_function(f"!localStorage['{PROGRESS}']")
    page.get_by_role("link", name="Мои партии").click()
    page.locator("[type=file]").set_input_files(saved)
    page.wait_for_function(f"localStorage['{PROGRESS}']")
    page.goto(f"{server.url}?page=learn&lang=ru")
    page.get_by_role("link", name="Исправить").click()
    says(page, "Когда-то вы здесь ошиблись")
    position = next(iter(json.loads(saved.read_bytes())["mistakes"].values()))["position"]
    expect(card(page, re.search(r"hand: (\d+)", position)[1])).to_be_visible()


def test_with_damaged_storage_the_card_prints_on_one_page_and_a_teachers_lesson_opens(visitor, check_axe):
    # The script also runs in the blank first page, which has no storage.
    damage = f"if (location.host) localStorage['{PROGRESS}'] ??= '{{damaged'"
    page = visitor("page=learn&tab=card&lang=ru", before=damage)
    expect(page.get_by_text("мы их не трогали")).to_be_visible()
    check_axe(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.get_by_role("link", name="Уроки").click()
    page.get_by_text("Учителю").click()
    page.locator("[type=file]").set_input_files(SAMPLES / "lesson-1.toml")
    turn(page, "18a 20a")
    says(page, "Верно!")
    expect(page).to_have_url(re.compile("ended=judged"))
    page.reload()
    says(page, "Верно!")
    assert page.evaluate(f"localStorage['{PROGRESS}']") == "{damaged"
