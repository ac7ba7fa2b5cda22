"""Each rule of the strategy card changes the bot's turn in the way that the card says."""

import pytest

from research.strategy.games import WITHOUT
from tests.tables import view_of
from thegame.bots import card
from thegame.bots.card import Card, Habits
from thegame.coach.themes import Theme
from thegame.course.strategy import rule
from thegame.engine.rules import Strength, write_turn

CASES = {
    Theme.SMALL_STEPS: ("tops: 20 40 3 2/hand: 21 22 44 70 71 72 73 74/unseen: 41-43 60-69", "21a 22a", "44b 21a 22a"),
    Theme.BACKWARD_TRICK: (
        "tops: 20 98 3 2/hand: 22 32 50 52 54 56 58 61/unseen: 21 23-31 40",
        "32a 22a",
        "22a 32a",
    ),
    Theme.FRESH_PILE: (
        "tops: 14 50 3 2/hand: 17 18 54 55 90 92 94 96/unseen: 15 16 51-53 70-80",
        "54b 55b",
        "17a 18a",
    ),
    Theme.ORDER: ("tops: 20 98 3 2/hand: 22 27 32 50 52 54 56 58/unseen: 21 23-26 40", "27a 32a 22a", "32a 22a"),
    Theme.STOPPING: ("tops: 20 98 3 2/hand: 21 22 25 90 92 94 96 97/unseen: 23 24 60-70", "21a 22a", "21a 22a 25a"),
    Theme.LEAST_BAD_JUMP: (
        "tops: 20 98 80 2/hand: 24 50 52 54 56 58 74 75/unseen: 21-23 25-40 60-69 76-79",
        "75c 74c",
        "24a 75c 74c",
    ),
    Theme.LIVE_CARDS: (
        "tops: 20 98 80 2/hand: 28 29 50 52 54 56 76 77/unseen: 30-40 60-69 78 79",
        "28a 29a",
        "77c 76c",
    ),
    Theme.REQUESTS: (
        "players: 2/tops: 20 60 3 2/hand: 22 63/unseen: 21 61 62/others: 3/requests: 2 keep-off a",
        "63b",
        "22a",
    ),
    Theme.ENDGAME: ("players: 2/tops: 60 99 2 3/hand: 62 70/unseen: 65/others: 1", "62a", "62a 70a"),
}


@pytest.mark.parametrize("theme", WITHOUT)
def test_a_habit_and_its_absence(theme):
    position, *turns = CASES[theme]
    assert [write_turn(Card(habits).plan(view_of(position))) for habits in (Habits(), WITHOUT[theme])] == turns


def test_it_pays_to_leave_a_trick_open():
    position = "players: 2/tops: 40 99 70 2/hand: 42 67/others: 6/unseen: 41 50 51 68 69 "
    assert [write_turn(Card().plan(view_of(position + last))) for last in ("97", "77")] == ["42a", "67c"]


def test_a_request_is_overruled_when_heeding_costs_more():
    position = "players: 2/tops: 20 60 3 2/hand: 22 68/unseen: 21 62-67/others: 7/requests: 2 {} a"
    turns = [write_turn(Card().plan(view_of(position.format(word)))) for word in ("careful", "keep-off")]
    assert turns == ["22a", "68b"]


def test_the_card_states_the_bots_prices():
    assert f"Take off {card.OPEN_TRICK} for each pile" in rule(Theme.BACKWARD_TRICK).text
    prices, text = card.REQUEST_PRICES, rule(Theme.REQUESTS).text
    assert f"“keep off” costs {prices[Strength.KEEP_OFF]} points" in text
    assert f"“careful” costs {prices[Strength.CAREFUL]} more" in text
