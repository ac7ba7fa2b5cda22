"""The Learn page without a browser: events in, frames and storage out."""

import json
import re
from datetime import date
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import quick
from thegame import Pile
from thegame.course.guide import script
from thegame.course.lessons import syllabus
from thegame.course.progress import Progress, read_progress
from thegame.course.puzzles import puzzle_of_day
from thegame.engine.notation import read_turn
from thegame.engine.rules import write_turn
from thegame.ui import workers
from thegame.ui.board import Event
from thegame.ui.learn.guided import Guided, Stage
from thegame.ui.learn.page import LearnPage
from thegame.ui.learn.places import PARAMETERS
from thegame.ui.visit import Visit

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = (SAMPLES / "progress-1.json").read_text(encoding="utf-8")


@pytest.fixture(autouse=True, scope="module")
def no_threads():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "quick", lambda work, done, failed: done(work()))
        yield


class Tab:
    """One browser tab. `storage` is a list of one text, which tabs may share."""

    def __init__(self, query="", storage=None, blocked=False):
        self.storage, self.blocked, self.heard = storage or [""], blocked, {}
        self.page = LearnPage(Visit(dict(parse_qsl(query))))
        self.page.store.receive({"text": None if blocked else self.storage[0], "blocked": blocked})
        self.sync()

    def sync(self):
        for _ in range(5):
            if (order := self.page.store.order) == self.heard:
                return self
            self.heard = order
            if order["was"] == self.storage[0] and not self.blocked:
                self.storage[0] = order["text"]
            self.page.store.receive({"text": None if self.blocked else self.storage[0], "blocked": self.blocked})
        pytest.fail("the page keeps writing to the storage")

    def send(self, action, value="", **fields):
        self.page.handle(Event(action, value, revision=self.page.board.frame["revision"], **fields))
        return self.sync()

    def lay(self, turn):
        for card, pile in read_turn(turn):
            self.send("play", card=card, pile=pile)
        return self

    def play(self, turn):
        return self.lay(turn).send("end-turn")

    def reloaded(self):
        params = {name: value for name, value in self.page.desk.place["params"].items() if value}
        return Tab("&".join(f"{name}={value}" for name, value in params.items()), self.storage)

    @property
    def message(self):
        return self.page.board.frame["message"]

    @property
    def shown(self):
        frame, desk = self.page.board.frame, self.page.desk
        return json.dumps([frame["gist"], frame["panel"], desk.content], ensure_ascii=False) + desk.html

    @property
    def saved(self):
        return read_progress(self.storage[0]) if self.storage[0] else Progress()


@pytest.mark.parametrize("mirror", range(4))
def test_the_guided_game_can_be_won_on_either_twin_pile_and_reloaded_at_every_stage(mirror):
    tab, met = Tab("guide=1"), []
    while (guided := tab.page.place).stage is not Stage.SCORE:
        met.append(guided.stage)
        turn = script(mirror).turns[guided.scripted.turn]
        if guided.scripted.by_learner:
            tab.play(write_turn(turn.plays))
        elif guided.stage is Stage.ASKING:
            tab.send("ask", "keep-off", pile=turn.steps[0].pile)
        else:
            for _ in turn.plays:
                tab.send("tick")
            tab.send("tick" if guided.scripted.by_partner else "leap")
        assert tab.page.place.stage.value == guided.stage.value + 1
        assert tab.reloaded().page.place == tab.page.place
    assert met == list(Stage)[:-1] and tab.saved.guided and tab.page.place.view.outcome.won


def test_the_guided_game_lets_a_detour_be_laid_but_not_kept():
    tab = Tab("guide=1").play("3a 38a")
    assert "38 fits on A, but there is a better move" in tab.message and tab.page.place.stage is Stage.DIRECTIONS
    assert tab.send("undo").play("97d").page.place.stage is Stage.DRAWING
    assert "does not fit pile B" in Tab("guide=3").lay("4b").message
    assert "overrule" in Tab("guide=5").lay("86d").message
    asking = Tab("guide=6")
    assert "no business with C" in asking.send("ask", "keep-off", pile=Pile.C).message
    assert "The right pile" in asking.send("ask", "careful", pile=Pile.B).message


def test_a_wrong_answer_gets_its_own_reasons_and_chart_but_not_the_answer():
    tab = Tab("lesson=2&exercise=2").play("74c 84d")
    assert tab.message.startswith("Not yet") and "There is a backward trick here" in tab.shown
    assert "D goes from 98 to 84" in tab.shown and "84 rewinds" not in tab.shown and "84C" not in tab.shown
    assert tab.saved == Progress()


def test_hints_come_in_steps_and_survive_a_reload_with_the_cards_laid():
    tab = Tab("lesson=2&exercise=2").send("hint")
    assert "10 apart" in tab.page.board.frame["gist"] and not re.search("[0-9]{2} on", tab.shown)
    tab.send("hint").send("hint")
    assert tab.page.board.frame["gist"] == "Play 74 on C, 84 on C, then end your turn."
    assert tab.lay("74c").reloaded().page.board.frame["table"] == tab.page.board.frame["table"]
    assert tab.play("84c").reloaded().message == "Right! No turn is better."


@pytest.mark.parametrize("number", range(1, 11))
def test_each_lesson_can_be_finished_in_russian_from_its_hints_alone(number):
    tab, lesson = Tab(f"lesson={number}&lang=ru"), syllabus().lesson(number)
    for exercise in lesson.exercises:
        if exercise.is_about_asking:
            assert tab.send("end-turn").send("reveal").page.place.sitting.misses == 1
            for pile in re.findall("[A-D]", tab.page.board.frame["gist"]):
                sentence = next(each for each in tab.page.board.frame["gist"].split(". ") if pile in each)
                tab.send("ask", "keep-off" if "трога" in sentence else "careful", pile=Pile[pile])
            tab.send("end-turn")
        else:
            assert tab.play(write_turn(exercise.tempting)).page.board.frame["tone"] == "warn"
            tab.play(write_turn(tab.send("reveal").page.place.sitting.advice.best.turn))
        assert tab.message.startswith("Верно!") and not re.search("[a-z]{3}", tab.page.board.frame["gist"])
        tab.send("go", tab.page.board.frame["actions"][-1]["value"])
    assert tab.saved.lessons == (lesson.name,) and "Урок пройден" in tab.shown and "Что это даёт" in tab.shown


def test_asking_for_too_much_or_too_little_is_explained():
    tab = Tab("lesson=8&exercise=4").send("ask", "keep-off", pile=Pile.B).send("ask", "careful", pile=Pile.D)
    faults = tab.send("end-turn").reloaded().shown
    assert "B is the right pile" in faults and "nothing about C" in faults and "nothing close to D" in faults


def test_a_puzzle_is_clean_only_at_the_first_try():
    daily = puzzle_of_day(date.today())
    right, wrong = write_turn(daily.accepted[0]), write_turn(daily.tempting)
    assert Tab("puzzles=daily").play(right).saved.puzzles[daily.name].clean
    tab = Tab("puzzles=daily").play(wrong).reloaded().send("retry").play(right)
    assert not tab.saved.puzzles[daily.name].clean
    assert "Solved! There is a new one tomorrow." in tab.send("go", "tab=puzzles").shown
    assert Tab(f"puzzles={int(daily.theme)}", tab.storage).page.place.assignment.name != daily.name


def test_a_mistake_comes_back_until_it_is_solved_without_the_answer():
    tab = Tab("puzzles=mistakes", [SAVED]).send("reveal").play("38a 40a")
    assert tab.message.startswith("Right") and tab.saved.mistakes
    tab = Tab("puzzles=mistakes", tab.storage).play("38a 40a")
    assert not tab.saved.mistakes and "Your turn in the game (38 on B, 40 on A)" in tab.shown
    assert "None is waiting" in tab.reloaded().shown


def test_two_tabs_do_not_undo_each_other():
    storage = [""]
    one, other = Tab("lesson=1", storage), Tab("lesson=2", storage)
    one.play("3a 98c")
    assert len(other.play("18a 20a").saved.exercises) == 2


@pytest.mark.parametrize("text", ["{damaged", SAVED.replace('"version": 1', '"version": 2')], ids=["damaged", "newer"])
def test_unreadable_storage_is_replaced_only_when_the_learner_says_so(text):
    tab = Tab("lesson=1", [text]).play("3a 98c")
    assert tab.storage == [text] and "we have left it untouched" in tab.shown
    assert len(tab.send("replace").saved.exercises) == 1 and "untouched" not in tab.shown


def test_with_blocked_storage_progress_lasts_for_the_visit():
    tab = Tab("lesson=1", blocked=True).play("3a 98c").send("go", "")
    assert "does not let us save" in tab.shown and "1/3" in tab.shown


def test_import_adds_and_reset_asks_first():
    tab = Tab("lesson=1").play("3a 98c").send("import", "old.json", data=SAVED.encode("utf-16"))
    assert len(tab.saved.exercises) == 2 and "0.75 lost per turn" in tab.shown
    assert "bad.json: Line 1: The text is damaged" in tab.send("import", "bad.json", data=b"[").shown
    assert tab.send("erase").send("reset").send("keep").saved.guided
    assert tab.send("reset").send("erase").saved == Progress()
    assert len(tab.send("go", "lesson=1").play("3a 98c").saved.exercises) == 1


def test_a_teachers_file_opens_as_text_and_comes_back_after_a_reload():
    source = (SAMPLES / "lesson-1.toml").read_bytes().replace(b"Our club", b"<img src=x>")
    tab = Tab().send("open-lesson", "club.toml", data=source)
    again = tab.reloaded()
    again.send("recall", data=next(iter(tab.page.board.keep.values())).encode())
    assert again.message == tab.message == "Turn a pile back."
    html = tab.send("go", "").page.desk.html
    assert "&lt;img src=x&gt;" in html and "<img" not in html
    assert "&lt;b&gt;.toml, “title”" in tab.send("open-lesson", "<b>.toml", data=b"format = 1").shown


@pytest.mark.parametrize("query", ["lesson=0", "lesson=11", "lesson=x", "puzzle=nothing"])
def test_an_address_that_leads_nowhere_says_so_above_the_list(query):
    assert re.search('role="alert".*There is no such.*ld-tiles', Tab(query).shown)


@pytest.mark.parametrize("among", ["nothing", "11", "\ud800"], ids=ascii)
def test_an_unknown_set_of_puzzles_becomes_the_theme_of_the_puzzle(among):
    place = LearnPage(Visit({"puzzles": among})).place
    assert place.params["puzzles"] == str(int(place.assignment.exercise.theme))


@quick
@given(
    st.sampled_from([{"guide": "3"}, {"lesson": "8"}, {"lesson": "9"}, {"puzzles": "daily"}, {}]),
    st.dictionaries(
        st.sampled_from(PARAMETERS),
        st.text(max_size=6) | st.sampled_from(["1", "2", "end", "own", "76a 86a", "4a 99z", "2 careful a"]),
        max_size=4,
    ),
)
def test_any_address_opens_something(start, params):
    page = LearnPage(Visit(start | params))
    assert page.board.frame["table"] or "ld-tabs" in page.desk.html
    assert isinstance(page.place, Guided) == ("guide" in start | params)
