"""Addresses as chats hand them on."""

from urllib.parse import parse_qsl

import pytest

from tests.classroom.school import School
from tests.ui.tabs import Tab
from thegame import Game, Rules
from thegame.engine.notation import to_link
from thegame.language import translator
from thegame.ui.classroom.home import Home
from thegame.ui.classroom.plans import PLANS
from thegame.ui.classroom.printouts import SHEETS
from thegame.ui.learn.page import LearnPage
from thegame.ui.learn.summaries import STRATEGY_CARDS
from thegame.ui.play.coach import Mode
from thegame.ui.review.page import ReviewPage
from thegame.ui.routes import left_out_notice, mended, not_understood
from thegame.ui.seat import Speed

QUERIES = ["demo=3&players=5", "page=review&turn=2&laid=9a.39a", f"lang=ru&g={to_link(Game.deal(Rules(), 1))}"]


@pytest.mark.parametrize("query", QUERIES, ids=len)
@pytest.mark.parametrize("joint", ["&", "&amp;", "&amp;amp;"])
@pytest.mark.parametrize("end", ["", ".", ")", ").", "!", "»,", "\u200e"], ids=ascii)
def test_what_a_chat_adds_to_a_link_changes_nothing(query, joint, end):
    assert mended(dict(parse_qsl(query.replace("&", joint) + end))) == dict(parse_qsl(query))


def test_what_the_page_has_set_since_wins():
    assert mended({"players": "3", "amp;players": "5"}) == {"players": "3"}


def test_a_value_that_no_page_can_use_is_named_as_text():
    unusable = not_understood(mended({"page": "Learn", "demo": "<b>3", "lang": "fr", "turn": "", "other": "?"}))
    assert unusable == {"demo": "<b>3", "lang": "fr"}
    assert "demo=&lt;b&gt;3, lang=fr" in left_out_notice(translator("ru"), unusable)


def test_every_setting_of_play_is_understood():
    settings = [*({"coach": mode} for mode in Mode), *({"speed": speed} for speed in Speed)]
    assert not any(map(not_understood, settings))


@pytest.mark.parametrize(
    ("page", "name", "values"),
    [
        ("learn", "tab", ["tonight", "lessons", "puzzles", "progress", *STRATEGY_CARDS]),
        ("review", "tab", ["games", "position"]),
        ("review", "seat", ["2", "team"]),
        ("classroom", "print", SHEETS),
        ("classroom", "plan", PLANS),
    ],
)
def test_a_page_understands_its_own_values_and_names_any_other(page, name, values):
    assert not any(not_understood({"page": page, name: value}) for value in values)
    assert not_understood({"page": page, name: "other"}) == {name: "other"}


@pytest.mark.parametrize("name", ["turn", "cards", "seat"])
def test_review_names_a_number_that_its_game_does_not_have(name):
    assert f"{name}=99" in Tab(ReviewPage, example=1, **{name: 99}).words
    assert Tab(ReviewPage, example=1, **{name: 1}).state.error is None


def test_an_exercise_that_the_lesson_does_not_have_is_named():
    assert "exercise=99" in Tab(LearnPage, lesson=1, exercise=99).words


@pytest.mark.slow
def test_a_demo_that_does_not_exist_is_named(tmp_path):
    assert "demo=99" in School(tmp_path).page(Home, demo=99).frame["error"]
