from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thegame.classroom.demo import PERCENT
from thegame.classroom.demos import OpeningJump, Pairs, PartnersRequest, Trust
from thegame.classroom.entries import Entries
from thegame.classroom.lesson import LINES, Lesson, Step
from thegame.classroom.typed import read_count, read_guess, read_guesses, read_results
from thegame.engine.errors import GameError

SAMPLES = Path(__file__).parents[1] / "samples"
ACTIONS = ["next", "back", "step", "try", "deal", "frame", "pause", "clear", "reveal", "nonsense"]


def dealt_out(lesson):
    while lesson.is_dealing:
        lesson = lesson.update("frame")
    return lesson


def test_one_key_runs_through_a_whole_demo():
    lesson, seen = Lesson(Pairs(), 1), []
    for _ in range(12):
        lesson = dealt_out(lesson.update("next"))
        seen.append((lesson.step.name, lesson.dealt, lesson.line, lesson.revealed + lesson.settled))
    assert seen == [
        ("TRY", 0, 1, 0),
        *(("SIMULATE", dealt, 1, 0) for dealt in (0, 1, 11, 1011)),
        *(("DERIVE", 1011, line, int(line >= 4)) for line in range(1, 6)),
        ("DECIDE", 1011, 5, 1),
        ("DECIDE", 1011, 5, 2),
    ]


def test_a_thousand_deals_build_up_and_can_be_paused_stepped_and_reset():
    paused = Lesson(Pairs(), 1).update("deal", "1000").update("frame").update("pause")
    assert 0 < paused.dealt < 100
    assert paused.update("frame") == paused
    assert (paused.update("deal", "1").dealt, paused.update("deal", "1").paused) == (paused.dealt + 1, True)
    assert dealt_out(paused.update("pause")).dealt == 1000
    assert (paused.update("clear").dealt, paused.update("clear").is_dealing) == (0, False)
    assert paused.update("clear").seed != paused.seed


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.sampled_from(["", "1", "3", "4", "9", "1000", "²"])), max_size=40)
)
def test_any_presses_keep_the_limits_and_the_secret(presses):
    lesson = Lesson(Trust(), 1)
    for action, value in presses:
        before, lesson = lesson, lesson.update(action, value)
        assert lesson.dealt <= lesson.ordered <= Trust.MOST_DEALS
        assert lesson.revealed or lesson.line < LINES
        if lesson.revealed and not before.revealed:
            assert action == "reveal" or (action == "next" and before.is_about_to_reveal)
    assert Lesson(Trust(), 9).restored(lesson.write()).write() == lesson.write()


@pytest.mark.parametrize(
    ("text", "guess"),
    [("40", 0.4), (" 40 % ", 0.4), ("12,5", 0.125), ("12.5%", 0.125), ("1 / 4", 0.25), (".5", 0.005), ("100", 1)],
)
def test_a_guess_as_people_type_it(text, guess):
    assert read_guess(text, PERCENT) == guess


@pytest.mark.parametrize("text", ["", "many", "nan", "inf", "1e1", "-3", "101", "3/2", "1/0", "²", "=1+1", "9" * 9000])
def test_what_is_no_guess(text):
    with pytest.raises(GameError):
        read_guess(text, PERCENT)


def test_lists_as_people_type_them():
    assert read_guesses("10, 20;30%  40,50,\n", PERCENT) == (0.1, 0.2, 0.3, 0.4, 0.5)
    assert read_guesses("12,5 20, 30,40,50", PERCENT, decimal_comma=True) == (0.125, 0.2, 0.3, 0.4, 0.5)
    assert read_results("1, 3 3", range(1, 5)) == (1, 0, 2, 0)
    assert (read_count(" 13 "), read_count("")) == (13, 0)
    with pytest.raises(GameError, match="room for 200"):
        read_guesses("1 " * 201, PERCENT)
    with pytest.raises(GameError, match="“0” is not a whole number from 1 to 4"):
        read_results("1 0", range(1, 5))


def test_stored_entries_and_places_of_version_1_still_open():
    entries = Entries.read((SAMPLES / "classroom-entries-1.json").read_text(encoding="utf-8"))
    assert entries.guesses == {Pairs(8): (0.1, 0.25), OpeningJump(7): (3,)}
    assert entries.tallies == {Pairs(8): (13, 17), PartnersRequest(60, 3): (3, 9, 18)}
    assert Entries.read(entries.write()) == entries
    lesson = Lesson(Pairs(), 1).restored((SAMPLES / "classroom-place-1.json").read_text(encoding="utf-8"))
    assert (lesson.seed, lesson.step, lesson.dealt, lesson.revealed) == (42, Step.DERIVE, 1011, True)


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
        Entries.read(text)
    assert Lesson(Pairs(), 1).restored(text) == Lesson(Pairs(), 1)
