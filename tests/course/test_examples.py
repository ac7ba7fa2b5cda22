"""The examples are real games, and their comments hold up against the advisor."""

import re

import pytest

from thegame import GameError
from thegame.coach import review
from thegame.course.examples import example, examples

NUMBERS = range(1, len(examples()) + 1)


@pytest.mark.parametrize("number", NUMBERS)
def test_an_example_is_a_finished_game_told_in_both_languages(number):
    record = example(number)
    assert record.game.outcome is not None and len(record.comments) >= 5
    for text in (record.title, record.intro, *record.comments.values()):
        assert not re.search("[а-я]", text.original) and re.search("[а-я]", text.translations["ru"])


@pytest.mark.parametrize("number", NUMBERS)
def test_its_marks_agree_with_the_advisor(number):
    record = example(number)
    marked = [(turn, record.marks.get(play.card)) for turn in review(record).turns for play in turn.played]
    assert any(mark for _, mark in marked)
    for turn, mark in marked:
        assert mark is None or turn.grade.is_right == (mark == "!"), (turn.number, mark, turn.grade)


@pytest.mark.parametrize("number", [0, -1, len(examples()) + 1])
def test_there_are_no_others(number):
    with pytest.raises(GameError, match="no such example"):
        example(number)
