"""On Fire and house rules at the Play table."""

from pathlib import Path

import pytest

from tests.ui.tabs import Tab
from thegame import Game, Pile, Rules
from thegame.engine.notation import Record, from_link, read, read_turn, to_link
from thegame.ui.games import GamesPage
from thegame.ui.play.page import PlayPage
from thegame.ui.review.page import ReviewPage

HOUSE = Rules(2, fire=True, house_hand_size=5, house_minimum=3)


def deadlines(tab):
    return {pile["name"]: pile["fire"]["text"] for pile in tab.frame["table"]["piles"] if pile["fire"]}


def test_a_link_names_the_options_and_the_address_keeps_them():
    tab = Tab(PlayPage, **{"seed": 42, "fire": 1, "hand-size": 5, "minimum": 3})
    assert tab.state.view.rules == from_link(tab.address["g"]).rules == HOUSE
    assert {"fire", "hand-size", "minimum"}.isdisjoint(tab.address)
    assert tab.frame["table"]["options"]["text"] == "On Fire · hand of 5 · minimum 3"
    assert tab.press("sheet", "new").press("deal").state.view.rules == HOUSE


@pytest.mark.parametrize(
    ("name", "text", "cause"), [("fire", "hot", "on or off"), ("hand-size", "9", "4 to 8"), ("minimum", "x", "1 to 4")]
)
def test_a_bad_option_in_a_link_is_named(name, text, cause):
    assert cause in Tab(PlayPage, **{name: text}).frame["message"]


def test_the_form_sets_and_clears_the_options():
    tab = Tab(PlayPage).press("sheet", "new").press("form-fire", "on").press("form-hand-size", 5)
    assert "Hand size: 5. Minimum per turn: 3." in tab.press("form-minimum", 3).press("form-minimum", 7).words
    assert tab.press("deal").state.view.rules == HOUSE
    tab.press("sheet", "new").press("form-fire", "off").press("form-hand-size").press("form-minimum")
    assert tab.press("deal").state.view.rules == Rules(2)


def test_a_fire_shows_its_deadline_and_the_page_asks_before_it_loses_the_game():
    tab = Tab(PlayPage, seed=42, players=1, fire=1)
    assert [card["card"] for card in tab.frame["table"]["hand"] if card["fiery"]] == [22, 77]
    assert deadlines(tab.lay("77c 9a")) == {"C": "Cover next turn"}
    assert deadlines(tab.press("end-turn")) == {"C": "Cover now!"}
    assert "at least 2" in tab.press("end-turn").frame["message"] and not tab.frame["sheet"]
    assert tab.lay("84d 63d").frame["message"] == "Pile C is on fire: cover it in this turn."
    assert tab.press("burn").state.view.outcome is None
    assert "End the turn, and lose?" in tab.press("end-turn").words
    assert not tab.press("close").frame["sheet"] and tab.state.view.outcome is None
    assert tab.press("end-turn").press("burn").state.view.outcome.burnt == (Pile.C,)
    assert deadlines(tab) == {"C": "Not covered"}
    assert tab.frame["message"] == "Lost with 94 cards left. The fire on pile C was not covered in time."
    assert deadlines(tab.reloaded().press("undo")) == {"C": "Cover now!"}


def test_my_games_names_the_options():
    tab = Tab(PlayPage, seed=42, fire=1, minimum=3).lay("9a")
    assert "Standard rules · On Fire · minimum 3" in Tab(GamesPage, tab.profile).words


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "cause"), [("game", "The fire on pile C was not covered in time."), ("followed", "7 cards left")]
)
def test_review_goes_through_a_game_that_burnt_or_ended_with_a_partner_stuck(sample, cause):
    record = read((Path(__file__).parents[1] / "samples" / f"{sample}-2.game").read_bytes())
    for turn in range(len(record.turns) + 1):
        assert Tab(ReviewPage, g=to_link(record), turn=turn).answer().state.error is None
    assert cause in Tab(ReviewPage, g=to_link(record)).answer().press("last").words


def test_a_bot_covers_my_fire():
    game = Game.deal(Rules(2, fire=True), 42).play_turn(read_turn("77c 9a"))
    tab = Tab(PlayPage, g=to_link(Record.of(game, bots={2: "card"})))
    while tab.state.view.mover == 2 and not tab.state.view.outcome:
        tab.answer().press("tick")
    assert tab.state.view.outcome is None and tab.state.view.tops[Pile.C] != 77
