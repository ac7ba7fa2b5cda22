"""The Learn page in Chromium."""

import json
import re
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import expect

from research.browser import PHONE
from tests.browser.table_steps import action, card, expect_top, message, play
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.course.lessons import syllabus
from thegame.course.puzzles import puzzles
from thegame.engine.notation import to_link
from thegame.engine.rules import write_turn
from thegame.store.database import Store
from thegame.store.library.games import LOCAL
from thegame.ui.learn.guided import CARD_MS, READING_MS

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
    page.get_by_role("link", name="Learn the rules").click()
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

    page.get_by_role("button", name="Get better tonight").click()
    expect(page.get_by_text("How many of you usually play?")).to_be_visible()
    page.get_by_role("link", name="Lessons").click()
    page.get_by_role("link", name="Small steps").click()
    says(page, "A new game")
    turn(page, "3a 27a")
    says(page, "Not yet")
    expect(page.get_by_role("img", name=re.compile("Your turn: On A, "))).to_be_visible()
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
    expect(page.get_by_text("✓ done")).to_be_visible()
    check_axe(page)
    page.go_back()
    expect(page.get_by_text("Lesson complete")).to_be_visible()


def until(page, holds):
    """For a change that only the server's store shows."""
    for _ in range(900):
        if holds():
            return
        page.wait_for_timeout(100)
    raise AssertionError("It never came.")


def test_a_finished_game_reaches_progress_and_its_mistakes_come_back(visitor, server, library, check_axe, tmp_path):
    game = play_out(Game.deal(Rules(), 7), load_bot("greedy"))
    page = visitor(f"page=play&coach=off&g={to_link(game)}", size=PHONE, theme="dark")
    page.get_by_role("button", name="Yes, it is mine").click()
    until(page, lambda: library().progress.games)
    page.goto(f"{server.url}?page=learn&tab=progress&lang=ru")
    expect(page.get_by_role("img", name=re.compile(f"осталось карт — {game.cards_left}"))).to_be_visible()
    check_axe(page)
    action(page, "reset").click()
    with page.expect_download() as download:
        action(page, "export").click()
    download.value.save_as(saved := tmp_path / "progress.json")
    action(page, "erase").click()
    until(page, lambda: not library().progress.games)
    page.get_by_role("link", name="Мои партии").click()
    page.locator("[type=file]").set_input_files(saved)
    until(page, lambda: library().progress.games)
    page.goto(f"{server.url}?page=learn&lang=ru")
    page.get_by_role("link", name="Задачи").click()
    page.get_by_role("link", name="Работа над ошибками").click()
    says(page, "Когда-то вы здесь ошиблись")
    position = next(iter(json.loads(saved.read_bytes())["mistakes"].values()))["position"]
    expect(card(page, re.search(r"hand: (\d+)", position)[1])).to_be_visible()


def test_with_damaged_storage_the_card_prints_on_one_page_and_a_teachers_lesson_opens(visitor, check_axe):
    # The script also runs in the blank first page, which has no storage.
    damage = "if (location.host) localStorage['thegame/progress'] ??= '{damaged'"
    page = visitor("page=learn&tab=card&lang=ru", before=damage, theme="dark")
    expect(page.get_by_role("link", name="Продвинутая стратегия")).to_be_visible()
    check_axe(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.get_by_role("link", name="Продвинутая стратегия").click()
    expect(page.get_by_text("Когда колода кончилась", exact=True)).to_be_visible()
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Уроки").click()
    page.get_by_text("Учителю").click()
    page.locator("[type=file]").set_input_files({"name": "broken.toml", "mimeType": "", "buffer": b"title = "})
    expect(page.locator(".tb-error")).to_be_in_viewport(ratio=1)
    page.locator("[type=file]").set_input_files(SAMPLES / "lesson-1.toml")
    turn(page, "18a 20a")
    says(page, "Верно!")
    expect(page).to_have_url(re.compile("ended=judged"))
    page.reload()
    says(page, "Верно!")
    assert page.evaluate("localStorage['thegame/progress']") == "{damaged"


def test_an_advanced_lesson_on_a_phone(visitor):
    page = visitor("page=learn&course=advanced&lesson=3", size=PHONE)
    expect(page.get_by_role("img", name=re.compile("The answer: On A, 58 .* On A, 60 "))).to_be_visible()
    for exercise in syllabus().advanced[3].exercises:
        page.get_by_role("button", name=re.compile("Now you try|Next exercise")).click()
        says(page, str(exercise.task))
        turn(page, write_turn(exercise.answer))
        says(page, str(exercise.why))
    page.get_by_role("button", name="Finish the lesson").click()
    expect(page.get_by_text("Lesson complete")).to_be_visible()
    expect(page.get_by_role("link", name="Advanced lesson 4")).to_be_visible()


def age(server, days):
    """Days pass by moving every stored date back."""
    with closing(Store(server.data)) as store:
        text = store.texts(LOCAL)["progress"]
        aged = re.sub(r"\d{4}-\d\d-\d\d", lambda day: str(date.fromisoformat(day[0]) - timedelta(days)), text)
        store.replace(LOCAL, {"progress": (text, aged)})


def test_the_stream_brings_a_miss_back_over_several_days(visitor, server, library):
    page = visitor("page=learn&tab=puzzles", size=PHONE)

    def train(days_later=0):
        if days_later:
            age(server, days_later)
            page.goto(f"{server.url}?page=learn&tab=puzzles")
        page.get_by_role("link", name="Train", exact=True).click()
        expect(page).to_have_url(re.compile("puzzle=[0-9a-f]"))
        return puzzles()[re.search("puzzle=([0-9a-f]+)", page.url)[1]]

    missed = train()
    turn(page, write_turn(missed.tempting))
    until(page, lambda: library().progress.drills)
    assert train(days_later=1) == missed
    turn(page, write_turn(missed.accepted[0]))
    expect(page.get_by_text("Theme: ")).to_be_visible()
    until(page, lambda: any(drill.streak for drill in library().progress.drills.values()))
    assert train(days_later=1) != missed
    assert train(days_later=2) == missed
