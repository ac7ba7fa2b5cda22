"""The short card's bot follows its five rules, and the study's players lack what they are said to lack."""

import pytest

from research.habits import naming, short_card
from research.measures.study import Study
from tests.ui.learning import Tab
from thegame.coach.habits import Habit
from thegame.course.strategy import SHORT_CARD, saving
from thegame.engine.notation import read
from thegame.engine.rules import write_turn

SOLO = "tops: 30 96 4 3/unseen: 70-89/hand: 90 91 93 "
TEAM = "players: 2/others: 7/tops: 30 50 4 3/unseen: 70-89/hand: 90 91 93 "


@pytest.mark.parametrize(
    ("position", "turn"),
    [
        (SOLO + "20 31 32 64 66", "20a 31a"),
        (SOLO + "27 37 31 64 66", "31a 37a 27a"),
        (SOLO + "35 45 55 41 66", "41a 55a 45a 35a"),
        (SOLO + "31 32 33 64 66", "31a 32a"),
        (TEAM + "31 32 37 43", "31a 32a 37a"),
        (TEAM + "31 32 57 59/requests: 2 keep-off a", "57b 59b"),
        (TEAM + "31 32 57 59/requests: 2 careful a", "57b 59b"),
        (TEAM + "31 32 67 69/requests: 2 keep-off a", "31a 32a"),
    ],
)
def test_the_bot_plays_the_card_as_written(position, turn):
    assert write_turn(short_card.ShortCard().plan(read(position.replace("/", "\n")).view)) == turn


@pytest.mark.parametrize(("cards", "said"), [("20 66", ["keep-off"]), ("31 32", ["keep-off"]), ("32 66", ["careful"])])
def test_the_bot_asks_in_the_words_of_the_lesson(cards, said):
    view = read((TEAM + cards + " 64 65").replace("/", "\n")).view
    assert [request.strength for request in short_card.ShortCard().ask(view)] == said


def test_the_card_is_short_and_quotes_the_study(tmp_path):
    savings, _ = short_card.measure(Study(tmp_path, scale=0))
    assert len(SHORT_CARD) <= 5 and [each.players for each in savings] == [1, 2, 3, 4, 5]
    assert f"about {saving(2).with_card:.0f} cards" in Tab("tab=short").words


@pytest.mark.slow
def test_a_player_without_a_habit_is_told_so():
    assert naming.named_habit("`card2` without requests", 1) == Habit.REQUESTS
