import re

import pytest
from markupsafe import Markup

from thegame.classroom.demos import DEMOS, Pairs
from thegame.classroom.plan import class_plan
from thegame.classroom.printouts import SHEETS, printout
from thegame.language import translator


def words(document):
    return Markup(str(document).partition("<body>")[2].replace("<", " <")).striptags()


@pytest.mark.parametrize("demo", [None, *(kind() for kind in DEMOS.values())], ids=str)
def test_every_sheet_stands_alone_and_is_all_russian(demo):
    for sheet in SHEETS:
        document = printout(translator("ru"), sheet, demo)
        assert not re.search(r"src=|href=|url\(|<script", document)
        assert set(re.findall(r"[A-Za-z]{3,}", words(document))) <= {"NSV", "Page", "Down"}


@pytest.mark.parametrize(
    ("number", "answer"),
    [(None, "42.6%"), (1, "42.6%"), (2, "58.9%"), (3, "51.1%"), (4, "median is 4"), (5, "29.2%"), (6, "17.7")],
)
def test_only_the_key_has_the_answer(number, answer):
    demo = DEMOS[number]() if number else None
    assert [sheet for sheet in SHEETS if answer in words(printout(translator("en"), sheet, demo))] == ["key"]


def test_a_key_follows_the_sliders():
    assert "33.8%" in words(printout(translator("en"), "key", Pairs(hand=7)))


def test_the_class_takes_45_minutes():
    assert sum(slot.minutes for slot in class_plan(translator("en"))) == 45
