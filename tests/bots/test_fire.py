"""The simple bots under On Fire and house rules."""

import pytest
from hypothesis import given, settings

from tests.tables import games, house_rules, quick, view_of
from thegame.bots import load_bot, play_out
from thegame.engine.rules import write_turn

BOTS = ["greedy", "planner", "card", "card2"]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
@settings(quick, max_examples=15)
@given(games(house_rules))
def test_a_bot_finishes_any_game_and_burns_only_with_no_cover_in_hand(name, game):
    end = play_out(game, load_bot(name))
    assert end.outcome
    assert game.outcome or not [play for play in end.view().legal if play.pile in end.outcome.burnt]


@pytest.mark.parametrize("name", BOTS)
def test_fire_is_covered_at_any_price_even_against_a_request(name):
    view = view_of("players: 2/fire: on/tops: 22 3 96 97/hand: 4 5 6 7 8 9 80/gone:/requests: 2 keep-off a")
    assert view.after(load_bot(name).plan(view)).due == ()


def test_card_lights_no_fire_for_a_small_gain_but_plays_one_that_it_can_cover():
    def plan(hand):
        return write_turn(load_bot("card").plan(view_of(f"fire: on/tops: 21 3 96 97/hand: {hand}/gone:")))

    assert plan("4 6 22 39 51 52 58 60") == "4b 6b"
    assert "22a 23a" in plan("4 5 22 23 51 52 58 60")
