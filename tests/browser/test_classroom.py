import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from research.browser import PHONE, PROJECTOR, Server
from tests.browser.test_copies import add_cell
from thegame.ui.launching import APP_FOLDER

CHART = ".tg-chart[role=img], .tb-dots"
OUTAGE = ("ERR_", "Failed to", "WebSocket", "status of 4", "status of 5", "fetch", "Unauthorized")

# What sticks out of the screen or of its own box, and which neighbours overlap.
MISFITS = """(board) => {
  const all = (selector) => [...board.querySelectorAll(selector)];
  const parts = [...document.querySelectorAll("h1.tg-lesson, .tg-sliders > div"),
    ...all(".tb-odds, .tb-asking, .tb-work > :not(.tb-dots)"),
    ...all(".tb-steps, .tb-tools, .tb-felt, .tb-slide > *, .tg-chart, .tb-dots > *"),
    ...all(".tb-remote > .tg-button, .tb-middle > *")];
  const boxes = parts.map((part) => [part.className, part.getBoundingClientRect()]).filter(([, box]) => box.height);
  const meet = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2
    && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 2;
  const outside = (box) => box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  const cut = (part) => part.scrollWidth > part.clientWidth + 2;
  return [
    ...boxes.filter(([, box]) => outside(box)).map(([name]) => `outside: ${name}`),
    ...boxes.flatMap(([name, box], at) =>
      boxes.slice(0, at).filter(([, other]) => meet(box, other)).map(([other]) => `${name} on ${other}`)),
    ...all(".tb-felt, .tb-dealt, .tb-reasoning, .tb-middle .tb-caption").filter(cut)
      .map((part) => `cut: ${part.className}`),
  ];
}"""


def press(page, action, value=None):
    page.locator(f'button[data-action="{action}"]' + ("" if value is None else f'[data-value="{value}"]')).last.click()


def heard(page):
    page.wait_for_function("[...window.theGameOutboxes].every((waiting) => !waiting.length)")


def chart_says(page, words):
    expect(page.locator(CHART)).to_have_attribute("aria-label", re.compile(words))


def guess(pupil, text):
    pupil.locator('[data-field="guess"]').fill(text)
    pupil.keyboard.press("Enter")


def open_room(teacher):
    press(teacher, "room")
    code = re.sub(r"\D", "", teacher.locator(".tb-code").inner_text())
    expect(teacher.locator(".tb-command")).to_contain_text(f"--host 0.0.0.0 --port {urlsplit(teacher.url).port}")
    teacher.keyboard.press("Escape")
    return code


def results(teacher):
    with teacher.expect_download() as download:
        press(teacher, "results")
    return [row.split(",")[0] for row in Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()[1:]]


def test_a_demo_from_guess_to_reveal_with_a_clicker(visitor, check_axe):
    page, frames = visitor("page=classroom&demo=1&projector=1", size=PROJECTOR), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    expect(page.get_by_role("heading", level=1)).to_have_text("How often does a hand hold two cards 10 apart?")

    field = page.get_by_label("Guesses in percent")
    field.fill("10, 25 3o%")
    page.keyboard.press("PageDown")
    heard(page)
    expect(page.get_by_role("alert")).to_contain_text("“3o%” is not a number")
    expect(field).to_have_value("10, 25 3o%")
    field.fill("10, 25 30%")
    page.keyboard.press("Enter")
    chart_says(page, "3 guesses. Middle guess: 25%")
    expect(field).not_to_be_focused()
    page.keyboard.press("ArrowRight")
    page.get_by_label("With a pair").fill("12")
    page.get_by_label("Without a pair").fill("18")
    chart_says(page, "12 of 30")

    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".tb-dealt li")).to_have_count(7)
    page.wait_for_url(re.compile("hand=7"))
    page.reload()
    expect(page.locator(".tb-dealt li")).to_have_count(7)
    page.get_by_role("slider").press("ArrowRight")
    chart_says(page, "12 of 30")

    # The simulation is left out until the answer is known, since it may hit the same figure by chance.
    press(page, "step", 3)
    for line in (1, 2, 3, 4):
        expect(page.get_by_text(f"Line {line} of 5")).to_be_visible()
        assert frames and not re.search(r"42\.6\\*%|0\.426", "".join(frames))
        page.keyboard.press("PageDown")
    expect(page.locator(".tb-formula .katex-html")).to_contain_text("42.6%")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Usual mistake: 51.8%")).to_be_visible()

    press(page, "step", 2)
    press(page, "deal", 1000)
    chart_says(page, r"of 1,000 .* Exact: 42\.6%")
    check_axe(page)
    press(page, "step", 4)
    press(page, "next")
    expect(page.locator(".tb-right")).to_contain_text("Keep it for later")
    press(page, "coach")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".tb-right")).to_contain_text(re.compile("Play the pair.*(Best|Fine)"))


def test_two_classes_in_a_row_with_a_killed_server_and_a_reopened_tab(visitor, check_axe):
    with Server() as server:
        teacher = visitor("page=classroom&demo=1", at=server, tolerate=OUTAGE)
        code = open_room(teacher)
        ann, bob = (
            visitor(f"room={code}&lang={lang}", size=PHONE, at=server, tolerate=OUTAGE) for lang in ("ru", "en")
        )
        cy = visitor("page=classroom", size=PHONE, at=server, tolerate=OUTAGE)
        cy.get_by_label("Pupils: type the room's code").fill(f"{code[:3]} {code[3:]}")
        cy.keyboard.press("Enter")
        for pupil, text in ((ann, "20,5"), (bob, "30"), (cy, "<b>lots</b>")):
            guess(pupil, text)
        expect(cy.get_by_text("“<b>lots</b>” is not a number")).to_be_visible()
        chart_says(teacher, "2 guesses")
        check_axe(ann)

        # What is typed while the server is dead arrives later, and pupils who only wait find their way back.
        server.kill()
        teacher.get_by_label("Guesses in percent").fill("10 60")
        guess(cy, "90")
        expect(teacher.get_by_text("The connection is lost")).to_be_visible()
        server.start()
        chart_says(teacher, "5 guesses. Middle guess: 30%")
        press(teacher, "next")
        for pupil in (ann, bob, cy):
            press(pupil, "deal")
        chart_says(teacher, " of 3 ")
        press(teacher, "step", 3)
        press(teacher, "reveal")
        expect(ann.get_by_text("42,6%")).to_be_visible()

        context = teacher.context
        teacher.close()
        teacher = context.new_page()
        teacher.goto(f"{server.url}?page=classroom&demo=1")
        expect(teacher.get_by_text("Line 5 of 5")).to_be_visible()
        press(teacher, "step", 0)
        chart_says(teacher, "5 guesses")
        expect(bob.locator('[data-field="guess"]')).to_have_count(0)
        press(teacher, "step", 4)
        press(bob, "choose", 1)
        expect(teacher.get_by_text("1 vote")).to_be_visible()
        press(teacher, "next")
        expect(bob.locator(".tb-right")).to_be_visible()
        check_axe(teacher)

        press(teacher, "room")
        press(teacher, "closing")
        assert results(teacher) == ["Predict"] * 5 + ["Try"] * 3 + ["Decide"]
        press(teacher, "close-room")
        expect(ann.get_by_text("Эта комната закрыта.")).to_be_visible()

        code = open_room(teacher)
        chart_says(teacher, "No guesses yet")
        for pupil, text in ((ann, "1"), (bob, "2"), (cy, "3")):
            pupil.locator('[data-field="code"]').fill(code)
            pupil.keyboard.press("Enter")
            guess(pupil, text)
        chart_says(teacher, "3 guesses. Middle guess: 2%")
        press(teacher, "menu")
        assert results(teacher) == ["Predict"] * 3
        assert "Traceback" not in server.log, server.log


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_step_of_every_demo_fits_the_projector(visitor, server, lang):
    page, misfits = visitor(f"page=classroom&lang={lang}", size=PROJECTOR), {}
    press(page, "room")
    page.locator(".tb-code").wait_for()
    for demo in range(1, 9):
        page.goto(f"{server.url}?demo={demo}&projector=1&lang={lang}")
        page.locator(CHART).wait_for()
        for presses in range(40):
            heard(page)
            if page.locator(".tb-decide .tb-right").count():
                press(page, "coach")
                expect(page.locator(".tb-said").first).not_to_be_empty()
            for drawn in page.locator(".tb-formula").all():
                drawn.locator(".katex").wait_for()
            if found := page.locator(".tb-board").evaluate(MISFITS):
                misfits[demo, presses] = found
            if not page.locator('.tb-remote > [data-action="next"]').count():
                break
            page.keyboard.press("PageDown")
    assert not misfits


def test_live_odds_from_a_link_and_a_second_tab_that_leaves_the_phones_alone(visitor, server, check_axe):
    page = visitor("page=classroom&table=odds&seed=42&draws=5&projector=1", size=PROJECTOR)
    expect(page.locator("[data-unseen]")).to_have_count(90)
    phone = visitor(f"room={open_room(page)}", size=PHONE, extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
    page.locator('[data-unseen="37"]').click()
    press(page, "next")
    expect(phone.locator('[data-field="guess"]')).to_have_attribute("inputmode", "decimal")

    other = page.context.new_page()
    other.goto(f"{server.url}?demo=2")
    other.get_by_role("button", name="Bring them here").wait_for()
    other.close()
    guess(phone, "0.2")
    chart_says(page, "1 guess. Middle guess: 20%")
    expect(page.locator("[data-chance]")).to_have_count(0)
    press(page, "reveal")
    expect(page.locator("[data-chance]")).to_have_attribute("data-chance", "1/18")
    expect(phone.get_by_text("5.6%")).to_be_visible()
    page.locator(".tb-formula .katex").last.wait_for()
    assert not page.locator(".tb-board").evaluate(MISFITS)
    check_axe(page)
    press(page, "menu")
    press(page, "closing")
    press(page, "close-room")
    expect(phone.get_by_text("This room has closed")).to_be_visible()


def test_the_clicker_follows_a_line_up_and_the_browser_prints_every_page(visitor, server):
    page = visitor("page=classroom&demo=7&line-up=7,2&projector=1", size=PROJECTOR)
    press(page, "step", 4)
    press(page, "next")
    page.get_by_role("link", name="Next demo").wait_for()
    page.keyboard.press("PageDown")
    page.wait_for_url(re.compile("demo=2"))
    page.goto(f"{server.url}?page=classroom&print=key")
    page.locator("iframe").wait_for()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) > 1


def test_a_cell_of_one_s_own_follows_the_class(visitor, tmp_path):
    shutil.copy(APP_FOLDER / "tutor.py", tmp_path)
    (tmp_path / "notebooks").mkdir()
    notebook = Path(shutil.copy(APP_FOLDER / "notebooks/template_demo.py", tmp_path / "notebooks/demo9_low.py"))
    add_cell(notebook, "feed = lesson.feed")
    add_cell(notebook, 'mo.md(f"Highest guess: {max(feed.guesses, default=0)}") if feed else None')
    with Server(tmp_path / "tutor.py") as server:
        page = visitor("demo=9", at=server)
        guess(visitor(f"room={open_room(page)}", at=server), "75")
        expect(page.get_by_text("Highest guess: 0.75")).to_be_visible()
        press(page, "step", 2)
        press(page, "deal", 10)
        chart_says(page, "of 10 ")


def test_the_entries_that_version_1_kept_in_the_tab_move_in(visitor):
    entries = (Path(__file__).parents[1] / "samples/classroom-entries-1.json").read_text(encoding="utf-8")
    kept = f"location.port && sessionStorage.setItem('thegame/classroom/entries', `{entries}`)"
    with Server() as server:
        chart_says(visitor("demo=1", at=server, before=kept), "2 guesses")
