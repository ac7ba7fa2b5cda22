import re
import time
from functools import cache

from playwright.sync_api import expect

from research.browser import PHONE
from tests.browser import table_steps
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.course.examples import example
from thegame.engine.notation import Record, from_link, read, to_link, write
from thegame.engine.rules import write_turn
from thegame.language import translator
from thegame.language.names import turn_words

TYPED = "<b>bold</b> **stars** ![x](http://example.invalid/x.png) $x^2$"


@cache
def reviewed():
    return review(play_out(Game.deal(Rules(2, requests=False), 5), load_bot("greedy")))


def press(page, name, value=None):
    table_steps.action(page, name, value).first.click()


def play(page, turn):
    expect(page.locator(".tb-playable")).to_be_visible()
    table_steps.play(page, write_turn(turn))
    press(page, "end-turn")


def parameter(page, name):
    return page.evaluate("name => new URL(location).searchParams.get(name)", name)


def test_a_game_is_reviewed_retried_and_won_with_hindsight(visitor, check_axe):
    found = reviewed()
    moment = found.turn(found.moments[0])
    page = visitor(f"page=review&g={to_link(found.record)}")
    expect(page.get_by_role("heading", name="Work on this first")).to_be_visible()
    expect(page.get_by_role("link", name="Practise")).to_be_visible()
    check_axe(page)

    # The graph's columns are the deal, and then the turns.
    graph = page.get_by_role("img", name="Expected cards left")
    graph.locator("g.mark-rect path").nth(moment.number).click()
    expect(page.locator("marimo-tex")).to_have_count(0)
    expect(page.get_by_role("heading", name=f"Turn {moment.number},")).to_be_visible()
    expect(page.get_by_text("Can you find it?")).to_be_visible()

    press(page, "retry")
    play(page, moment.played)
    expect(page.locator('[data-action="again"]')).to_be_visible()
    expect(page.get_by_text(f"The coach's turn: {turn_words(translator(), moment.best)}")).to_have_count(0)
    press(page, "again")
    play(page, moment.best)
    expect(page.get_by_text("Right!", exact=True)).to_be_visible()

    press(page, "leave")
    expect(page.get_by_text(f"The coach's turn: {turn_words(translator(), moment.best)}")).to_be_visible()
    press(page, "deep")
    expect(page.get_by_text("An estimate from")).to_be_attached()
    # Its label got its mark only when the grades came.
    page.locator('[data-choice="turn"]').select_option(str(found.moments[1]))
    expect(page.get_by_role("heading", name=f"Turn {found.moments[1]},")).to_be_visible()
    press(page, "summary")
    press(page, "win")
    expect(page.get_by_role("heading", name="A win, with hindsight")).to_be_visible()
    assert from_link(parameter(page, "g")) == found.record

    press(page, "summary")
    expect(page.get_by_role("heading", name="Work on this first")).to_be_visible()
    page.get_by_role("img", name="The piles now show").locator("g.mark-rect path").nth(1).click()
    expect(page.get_by_role("heading", name="Turn 2,")).to_be_visible()
    page.get_by_role("combobox", name="After each turn").select_option("Chance to win, %")
    expect(page.get_by_role("img", name="Chance to win: from")).to_be_visible()
    press(page, "branch")
    page.wait_for_url("**page=play*")
    practice = from_link(parameter(page, "g"))
    assert practice.practice and practice.bots == {1: "expert"}


def test_typed_text_stays_text_through_upload_comment_reload_and_export(visitor):
    page = visitor("page=review", theme="dark")
    record = Record.of(reviewed().record.game.rewound(12), title=TYPED, comments={1: TYPED})

    def upload(text):
        page.locator("input[type=file]").set_input_files({"name": "a.game", "mimeType": "", "buffer": text.encode()})

    upload(write(record))
    expect(page.get_by_role("heading", name=TYPED)).to_be_visible()
    press(page, "sheet", "open")
    upload("seed: 42\n\n9a 10b")
    expect(page.get_by_text("Line 3")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "move", "start")
    expect(page.get_by_role("paragraph").filter(has_text=TYPED)).to_be_visible()

    press(page, "move", "next-turn")
    expect(page.get_by_role("heading", name="Turn 2,")).to_be_visible()
    page.get_by_text("Your comment").click()
    # With the cursor still in the field, and perhaps before the server has heard the last letters.
    page.locator('[data-field="comment-2"]').fill("Mine: " + TYPED[:-6])
    page.keyboard.type(TYPED[-6:])
    page.reload()
    mine = page.get_by_role("paragraph").filter(has_text="Mine: " + TYPED)
    expect(mine).to_be_visible()

    press(page, "sheet", "open")
    page.get_by_text("Or paste").click()
    page.locator('[data-field="paste"]').fill("http://elsewhere.invalid/?example=1&turn=3")
    press(page, "open-pasted")
    expect(page.get_by_role("heading", name="Turn 3")).to_be_visible()
    page.wait_for_url("**example=1*")
    page.go_back()
    expect(mine).to_be_visible()

    press(page, "sheet", "save")
    saved = {}
    for kind in ("annotated", "page"):
        expect(table_steps.action(page, "export", kind)).to_have_attribute("aria-disabled", "false")
        with page.expect_download() as download:
            press(page, "export", kind)
        saved[kind] = download.value.path().read_bytes()
    assert str(read(saved["annotated"]).comments[2]).startswith("Mine: " + TYPED)
    paper = page.context.new_page()
    paper.set_content(saved["page"].decode())
    expect(paper.locator("h1")).to_have_text(TYPED)
    expect(paper.locator("td").filter(has_text="Mine: " + TYPED)).to_have_count(1)


def test_an_example_is_replayed_and_guessed_in_russian_on_a_phone(visitor, check_axe):
    record = example(1)
    page = visitor("page=review&example=1&lang=ru", size=PHONE, theme="dark")
    expect(page.get_by_text(record.intro.in_language("ru"))).to_be_visible()
    expect(page.locator(".tb-story")).to_have_text(record.comments[1].in_language("ru"))
    expect(page.locator(".tb-story")).to_be_in_viewport(ratio=1)
    assert page.locator(".tb-story").evaluate("story => story.scrollWidth <= story.clientWidth")
    card, pile = record.turns[0].plays[0]
    press(page, "move", "next-card")
    table_steps.expect_top(page, pile.letter, card)
    page.keyboard.press("ArrowLeft")
    press(page, "guess")
    expect(page.get_by_text("Как бы вы сыграли?")).to_be_visible()
    expect(table_steps.pile(page, "a")).to_be_in_viewport()
    play(page, review(record).turns[0].decisions[0].advice.best.turn)
    expect(page.get_by_text("Верно: 1 из 1")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Верно: 1 из 1")).to_be_visible()
    check_axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Шансы").click()
    expect(page.locator("[data-picture=chances]")).to_be_in_viewport()
    expect(page.get_by_role("img", name="Прогноз оставшихся карт")).to_be_attached()


def test_the_last_letters_survive_a_slow_reload_while_the_old_page_still_hears_the_server(visitor):
    page = visitor("page=review&example=1&turn=2", late=1200)
    page.get_by_text("Your comment").click()
    field = page.locator('[data-field="comment-2"]')
    field.wait_for()
    page.wait_for_function("[...theGameOutboxes].every((waiting) => !waiting.length)")

    def slowly(route):
        time.sleep(1.8)
        route.continue_()

    page.route(re.compile(r"/\?"), slowly)
    field.fill("Mine")
    page.keyboard.type(", to the end")
    page.reload()
    expect(page.get_by_role("paragraph").filter(has_text="Mine, to the end")).to_be_visible()
