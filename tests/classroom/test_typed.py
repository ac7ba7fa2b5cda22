import pytest

from thegame import GameError
from thegame.ui.classroom.demo import PERCENT, Question, Scale
from thegame.ui.classroom.entries import read_count, read_guess, read_guesses, read_results
from thegame.ui.classroom.first_release import read_entries, read_place


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("40", 0.4),
        (" 40 % ", 0.4),
        ("12,5", 0.125),
        ("12.5%", 0.125),
        ("1 / 4", 0.25),
        (".5", 0.5),
        ("0,7", 0.7),
        ("0.5%", 0.005),
        ("100", 1),
    ],
)
def test_a_guess_as_people_type_it(text, guess):
    assert read_guess(text, PERCENT) == guess


@pytest.mark.parametrize("text", ["", "many", "nan", "inf", "1e1", "-3", "101", "3/2", "1/0", "²", "=1+1", "9" * 9000])
def test_what_is_no_guess(text):
    with pytest.raises(GameError):
        read_guess(text, PERCENT)


def test_an_answer_in_percent_is_refused_with_the_cure():
    with pytest.raises(ValueError, match=r"0\.45 for 45%, and not 44\.794"):
        Question("Will it come?", 44.794)


def test_lists_as_people_type_them():
    assert read_guesses("10, 20;30%  40,50,\n", PERCENT) == (0.1, 0.2, 0.3, 0.4, 0.5)
    assert read_guesses("12,5 20, 30,40,50", PERCENT, decimal_comma=True) == (0.125, 0.2, 0.3, 0.4, 0.5)
    assert read_guesses("12,5 1 / 4", PERCENT) == (read_guess("12,5", PERCENT), 0.25)
    assert read_guesses("0.7 0,75 0.5 % 12,5%", PERCENT) == (0.7, 0.75, 0.005, 0.125)
    assert read_guesses("30x2, 12,5% × 2 1/4х1", PERCENT) == (0.3, 0.3, 0.125, 0.125, 0.25)
    assert read_guesses("1,75", Scale(4, digits=2)) == (1.75,)
    assert read_results("1, 3 3", range(1, 5)) == (1, 0, 2, 0)
    assert (read_count(" 13 "), read_count("")) == (13, 0)
    with pytest.raises(GameError, match="room for 200"):
        read_guesses("1 " * 201, PERCENT)
    with pytest.raises(GameError, match="“0” is not a whole number from 1 to 4"):
        read_results("1 0", range(1, 5))


JSON = ["", "[]", "null", '{"version": 2}', '{"version": 1}', '{"version": 1, "guesses": 3}', "[" * 100_000]
ENTRY = '{{"version": 1, "guesses": [], "tallies": [{{"demo": {}, "settings": {}, "values": {}}}]}}'


@pytest.mark.parametrize(
    "text",
    [
        *JSON,
        *(
            ENTRY.format(*parts)
            for parts in [(9, {}, [1, 2]), (1, '{"x": 1}', [1, 2]), (1, {}, [1]), (1, {}, "[1, 1e999]")]
        ),
    ],
    ids=lambda text: text[-40:],
)
def test_damaged_storage_is_refused(text):
    with pytest.raises(GameError):
        read_entries(text)
    assert read_place(text) is None
