import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.classroom.school import DEMOS, School, demo
from thegame import GameError
from thegame.language import translator
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.home import Home
from thegame.ui.classroom.plans import class_plan, younger_plan
from thegame.ui.classroom.printouts import SHEETS, Printing
from thegame.ui.launching import APP_FOLDER
from thegame.ui.routes import notebook_of


def paper(school, name, **params):
    return school.page(Printing, print=name, **params).press("download").downloads[-1]["text"]


def one(school, name, number, **settings):
    return paper(school, name, sheet=number, **settings)


def text_of(html):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", html, flags=re.S))


@pytest.mark.slow
@pytest.mark.parametrize(
    "about", [{}, {"plan": "younger"}, {"plan": "odds"}, *({"sheet": number} for number in DEMOS)], ids=str
)
def test_every_sheet_stands_alone_and_is_all_russian(school, about):
    for name in SHEETS:
        html = paper(school, name, lang="ru", **about)
        assert not re.search(r"<script|<link|src=|marimo-tex|\\[a-z]", html)
        assert set(re.findall(r"[A-Za-z]{4,}", text_of(html))) <= {"Game", "Page", "Down"}


@pytest.mark.parametrize(
    ("number", "answer"), [(1, "42.6%"), (2, "58.9%"), (3, "51.1%"), (5, "68.5%"), (6, "17.4"), (7, "1.97")]
)
def test_only_the_key_has_the_answer(school, number, answer):
    assert [answer in text_of(one(school, name, number)) for name in SHEETS] == [False, False, True]
    assert "42.6" not in paper(school, "worksheet") + one(school, "worksheet", 6)


def test_a_key_follows_the_sliders_and_draws_its_formulas(school):
    key = one(school, "key", 3, players=5)
    assert translator().percent(float(demo(3, players=5).questions[0].answer), 1) in key and "<mfrac>" in key


@pytest.mark.slow
@pytest.mark.parametrize("about", [{"line-up": "7,1"}, {"sheet": 1}, {"plan": "class"}, {"plan": "younger"}], ids=str)
def test_every_key_has_the_screen_s_numbers_also_next_morning_and_for_the_next_class(school, about):
    def is_for_five_cards():
        return "a hand of 5 cards" in paper(school, "key", **about)

    school.demo(1).slide(1, hand=5)
    assert is_for_five_cards()
    school.now += 48 * 3600
    school.restart()
    assert is_for_five_cards()
    school.page(Home).presses("room", "close-room")
    assert is_for_five_cards() and school.room.sliders(1) == {"hand": 5}
    school.demo(1, hand=5).press("start-over")
    assert not is_for_five_cards()


@pytest.mark.slow
def test_the_younger_class_reaches_demo_2_with_the_numbers_of_its_worksheet(school):
    (start,) = (link["href"] for link in school.page(Home).find("Link", label="Projector") if "younger" in link["href"])
    first = school.demo(1, params=parse_qsl(start.partition("&")[2])).presses("step:4", "next")
    assert demo(2, **first.link("Next demo")).moved_sliders == younger_plan(translator()).demos[2]


@pytest.mark.slow
def test_the_younger_class_leaves_the_sliders_of_the_next_class_as_they_were(school):
    own, younger = {"draws": 3}, younger_plan(translator()).demos[2]
    school.demo(2, **own).close()
    school.demo(2, params={"plan": "younger"}, **younger).press("guess-0", "10").close()
    assert school.room.sliders(2) == younger
    school.demo(2, **younger).presses("closing", "close-room")
    assert school.room.sliders(2) == own


def test_demo_6_s_worksheet_is_its_own(school):
    assert "19 samples in every 20" in (sheet := one(school, "worksheet", 6)) and "Without a pair" not in sheet


@pytest.mark.slow
@pytest.mark.parametrize(("plan", "params"), [(class_plan, {}), (younger_plan, {"plan": "younger"})])
def test_a_class_takes_45_minutes_and_asks_only_about_what_it_teaches(school, plan, params):
    plan, worksheet = plan(translator()), unescape(paper(school, "worksheet", **params))
    assert sum(slot.minutes for slot in plan.slots) == 45
    assert set(map(int, re.findall(r"Demo (\d)", " ".join(slot.title for slot in plan.slots)))) == set(plan.demos)
    for number in DEMOS:
        content = demo(number, **plan.demos.get(number, {}))
        sheet = content.younger if plan.younger and content.younger else content.sheet
        assert (content.cover.title in worksheet) == (number in plan.demos)
        assert not sheet.exit or (sheet.exit[0] in worksheet) == (number in plan.demos)
    assert ("C(" in text_of(paper(school, "key", **params)).replace(" ", "")) != plan.younger


@pytest.mark.slow
def test_a_teacher_follows_the_manual_to_a_demo_of_their_own(tmp_path):
    manual = (APP_FOLDER / "docs/teaching.md").read_text(encoding="utf-8")
    commands = re.search(r"## Your own demo.*?```\n(.*?)```", manual, re.S)[1].splitlines()
    copy, duplicate = (line.split("#")[0].split() for line in commands[:2])
    subprocess.run([sys.executable, "-m", *copy], cwd=tmp_path, check=True, capture_output=True)
    notebook = shutil.copy(tmp_path / duplicate[1], tmp_path / duplicate[2])
    notebook.write_text(notebook.read_text().replace("Will you hold a low card?", "Low <cards>"))

    school = School(tmp_path / "data", notebook.parent)
    assert notebook_of({"demo": "9"}, notebook.parent) == notebook
    assert "demo=9" in school.page(Home).find("Link", label="Low <cards>")[0]["href"]
    teacher = school.demo(9, low=5).presses("room", "close", "guess-0:15")
    pupil = school.pupil("ann", lang="ru").guess("25")
    for tab, actions in ((teacher, "next"), (pupil, "deal"), (teacher, "reveal step:4"), (pupil, "choose:0")):
        tab.presses(*actions.split())
    school.restart()
    rows = school.demo(9, low=5).rows
    assert [row[0] for row in rows] == ["Predict", "Predict", "Try", "Decide"]
    assert rows[0][1:5] == ["Low <cards>", "The highest low card: 5", "1", "25.0"]
    assert "Low &lt;cards&gt;" in (key := one(school, "key", 9, low=5)) and "29.3%" in key

    # Their own file of a number wins over ours, and a broken one costs only its own tile and words.
    mine = notebook.rename(notebook.with_name("demo7_a.py"))
    assert notebook_of({"demo": "7"}, mine.parent) == mine
    mine.write_text("def (")
    home = school.page(Home)
    assert "demo7_a.py has an error" in home.words and "Will my card come in time?" in home.words
    assert [row[4] for row in home.rows[:2]] == ["0.25", "0.15"]


@pytest.mark.slow
def test_a_demo_follows_an_edit_of_the_one_that_it_borrows_from(tmp_path):
    lender = Path(shutil.copy(APP_FOLDER / "notebooks/demo1_pairs.py", tmp_path))
    folder = DemoFolder(tmp_path, "en")
    assert "With a pair" in folder.read(6, {}).trial.groups
    lender.write_text(lender.read_text(encoding="utf-8").replace('"With a pair"', '"Lucky"'), encoding="utf-8")
    assert "Lucky" in folder.read(6, {}).trial.groups


def test_a_typo_in_a_demo_is_logged_with_its_own_file_and_line(tmp_path, caplog):
    text = (APP_FOLDER / "notebooks/template_demo.py").read_text(encoding="utf-8")
    (notebook := tmp_path / "demo9_typo.py").write_text(text.replace("= Question(", "= Qestion("), encoding="utf-8")
    with pytest.raises(GameError, match=notebook.name):
        DemoFolder(tmp_path, "en").read(9, {})
    line = text[: text.index("= Question(")].count("\n") + 1
    assert f'"{notebook}", line {line}' in caplog.text


def test_the_first_class_hands_out_its_sheet_after_asking_for_the_cards_and_has_one_exit_question(school):
    plan, sheet = (text_of(paper(school, name, plan="odds")) for name in ("plan", "worksheet"))
    assert plan.index("Ask which cards") < plan.lower().index("hand out")
    assert all("Exit question" in each and "Exit questions" not in each for each in (plan, sheet))
    assert "Exit questions" in paper(school, "worksheet", plan="class")
