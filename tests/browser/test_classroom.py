import re
from pathlib import Path

from playwright.sync_api import expect

from thegame.lab.browser import PHONE, PROJECTOR


def press(page, action, value=None):
    page.locator(f'button[data-action="{action}"]' + (f'[data-value="{value}"]' if value else "")).first.click()


def chart_says(page, words):
    expect(page.locator(".tg-chart")).to_have_attribute("aria-label", re.compile(words))


def guess(pupil, text):
    pupil.locator('[data-field="guess"]').fill(text)
    pupil.keyboard.press("Enter")


def test_a_demo_from_guess_to_reveal_with_a_clicker(visitor, check_axe):
    page, frames = visitor("page=classroom&demo=1&projector=1", size=PROJECTOR), []
    page.locator('[data-ready="true"]').wait_for()
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    expect(page.get_by_role("heading", level=1)).to_have_text("How often does a hand hold two cards 10 apart?")

    page.get_by_label("Guesses in percent").fill("10, 25 30%")
    page.keyboard.press("Enter")
    chart_says(page, "3 guesses. Middle guess: 25%")
    page.keyboard.press("PageDown")
    page.get_by_label("With a pair").fill("12")
    page.get_by_label("Without a pair").fill("18")
    page.keyboard.press("Enter")
    chart_says(page, "12 of 30")

    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".cards li")).to_have_count(7)
    page.reload()
    expect(page.locator(".cards li")).to_have_count(7)
    page.get_by_role("slider").press("ArrowRight")
    chart_says(page, "12 of 30")

    # The simulation is left out until the answer is known, since it may hit the same figure by chance.
    press(page, "step", 3)
    for line in (1, 2, 3):
        expect(page.get_by_text(f"Line {line} of 4")).to_be_visible()
        assert frames
        assert not re.search(r"42\.6%|0\.426", "".join(frames))
        page.keyboard.press("PageDown")
    expect(page.locator(".formula strong")).to_have_text("42.6%")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Usual mistake: 51.8%")).to_be_visible()

    press(page, "step", 2)
    press(page, "deal", 1000)
    press(page, "pause")
    page.get_by_role("button", name="Resume").click()
    chart_says(page, r"of 1,000 .* Exact: 42\.6%")
    expect(page.locator('[data-action="next"]')).to_be_in_viewport(ratio=1)
    check_axe(page)


def test_a_room_with_a_teacher_and_two_pupils(visitor, check_axe):
    teacher = visitor("page=classroom&demo=1", theme="dark")
    teacher.locator('[data-ready="true"]').wait_for()
    press(teacher, "room")
    code = teacher.locator("[data-room]").get_attribute("data-room")
    expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
    expect(teacher.get_by_text("Other devices cannot reach this server")).to_be_visible()

    honest = visitor(f"room={code}&lang=ru", size=PHONE)
    rogue = visitor("page=classroom", size=PHONE)
    rogue.get_by_label("Pupils: type the room's code").fill(f"{code[:3]} {code[3:]}")
    rogue.keyboard.press("Enter")
    expect(teacher.get_by_text("2 pupils have joined")).to_be_visible()
    press(teacher, "dismiss")

    guess(honest, "20,5")
    guess(rogue, "<b>lots</b>")
    expect(rogue.get_by_text("“<b>lots</b>” is not a number").first).to_be_attached()
    guess(rogue, "90")
    chart_says(teacher, "2 guesses")
    rogue.reload()
    expect(rogue.get_by_text("90%")).to_be_visible()
    guess(rogue, "30.5")
    chart_says(teacher, r"2 guesses. Middle guess: 25\.5%")

    # The teacher's keys do nothing on a pupil's page, and the teacher's own address gives no hold on the room.
    rogue.keyboard.press("PageDown")
    expect(rogue.locator('[data-action="reveal"], [data-action="room"], [data-action="menu"]')).to_have_count(0)
    rogue.goto(f"{teacher.url}&room={code}")
    rogue.locator('[data-ready="true"]').wait_for()
    expect(rogue.locator('[data-action="room"]')).to_have_text("Open a room")
    for action, value in (("step", 2), ("reveal", None), ("menu", None), ("start-over", None)):
        press(rogue, action, value)
    expect(rogue.locator(".stage.predict")).to_be_visible()
    chart_says(teacher, "2 guesses")
    expect(honest.locator('[data-field="guess"]')).to_be_visible()
    check_axe(honest)

    press(teacher, "next")
    press(honest, "deal")
    chart_says(teacher, "[01] of 1 ")
    for action, value in (("step", 3), ("reveal", None)):
        press(teacher, action, value)
    expect(honest.get_by_text("42,6%")).to_be_visible()
    check_axe(teacher)

    press(teacher, "room")
    press(teacher, "closing")
    with teacher.expect_download() as download:
        teacher.get_by_role("dialog", name="Close the room?").get_by_text("Download results").click()
    rows = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ["Activity", "Predict", "Predict", "Try"]
    press(teacher, "close-room")
    expect(honest.get_by_text("Эта комната закрыта.")).to_be_visible()
