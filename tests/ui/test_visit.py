"""Addresses, and a widget's life."""

import threading
from urllib.parse import parse_qs

import pytest
from ipywidgets.widgets.widget import _instances

from thegame.ui.kit import Chart
from thegame.ui.launching import APP_FOLDER
from thegame.ui.routes import notebook_of
from thegame.ui.visit import Visit


@pytest.mark.parametrize(
    ("params", "notebook"),
    [
        ({}, "play"),
        ({"page": " Review"}, "review"),
        ({"page": "../tutor"}, "play"),
        ({"page": "review", "tab": "position"}, "position"),
        ({"page": "review", "tab": "games"}, "games"),
        ({"page": "classroom", "demo": "1"}, "demo1_pairs"),
        ({"page": "classroom", "demo": "*"}, "classroom"),
        ({"page": "classroom", "demo": "99"}, "classroom"),
        ({"room": "123456"}, "classroom"),
        ({"lesson": "3"}, "learn"),
    ],
)
def test_an_address_opens_its_notebook(params, notebook):
    assert notebook_of(params, APP_FOLDER / "notebooks") == APP_FOLDER / "notebooks" / f"{notebook}.py"


def test_links_carry_the_language_and_theme_and_nothing_else():
    link = Visit({"lang": "RU", "theme": "dark", "g": "old"}).link("review", title="a&b=<c>", turn=None)
    assert parse_qs(link[1:]) == {"page": ["review"], "title": ["a&b=<c>"], "lang": ["ru"], "theme": ["dark"]}


@pytest.mark.parametrize(
    ("typed", "number"), [("3", 3), (" 0 ", 0), ("-1", None), ("²", None), ("9" * 5000, None)], ids=range(5)
)
def test_only_whole_numbers_are_numbers(typed, number):
    assert Visit({"lesson": typed}).number("lesson") == number


def test_the_widgets_of_a_visitor_who_left_are_closed_by_the_next_one():
    made = []
    visit = threading.Thread(target=lambda: made.append(Chart()))
    visit.start()
    visit.join()
    left = made[0].model_id
    assert made[0].closed and left in _instances
    assert not Chart().closed and left not in _instances
