"""New games, addresses, files and the way back to an unfinished game."""

from dataclasses import replace

import pytest

from tests.ui.playing import after_bots, played_out, table_for
from tests.ui.tabs import Tab
from thegame import Game, Rules
from thegame.engine.game import seed_of_day
from thegame.engine.notation import to_link, write
from thegame.engine.notation.text import MOST_BYTES
from thegame.ui.play.coach import Mode
from thegame.ui.play.page import PlayPage
from thegame.ui.seat import Speed


def dealt(tab, **entries):
    tab.press("sheet", "new")
    for entry, value in entries.items():
        tab.press(f"form-{entry.replace('_', '-')}", value)
    return tab.press("deal")


def test_a_bare_address_deals_for_me_and_the_expert(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 5)
    seat = Tab(PlayPage).state
    assert (seat.table.game.seed, seat.table.record.bots, seat.my_turn, seat.sheet) == (5, {2: "expert"}, True, "")


def test_a_link_names_seed_players_and_rules():
    seat = Tab(PlayPage, seed=42, players=3, rules="expert-short").state
    assert (seat.table.game.seed, seat.table.game.rules, seat.table.people) == (42, Rules(3, "expert-short"), (1,))


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"seed": "-1"}, "whole number"),
        ({"seed": "9" * 5000}, "whole number"),
        ({"seed": str(2**63)}, "whole number"),
        ({"players": "6"}, "1 to 5 players, not 6"),
        ({"players": "two"}, "1 to 5 players, not two"),
        ({"rules": "easy"}, "easy"),
        ({"g": to_link(Game.deal(Rules(), 1))[:-6]}, "damaged"),
    ],
)
def test_a_broken_address_gets_its_cause_and_a_playable_table(params, cause):
    tab = Tab(PlayPage, **params)
    assert cause in tab.message
    assert tab.state.my_turn


def test_the_address_restores_game_seats_settings_and_practice_mark():
    tab = table_for(players=3, bots={2: "greedy", 3: "planner"}, speed="fast", tracker="off", coach="off")
    seat = after_bots(tab.lay("9a 84c").press("end-turn")).press("undo").state
    again = Tab(PlayPage, **{name: value for name, value in tab.loop.board.address.items() if value}).state
    assert (again.table.record, again.table.revision) == (seat.table.record, seat.table.revision)
    assert (again.speed, again.tracker, again.coach) == (Speed.FAST, False, Mode.OFF)
    assert again.table.record.practice


def test_people_at_one_screen_stay_people_after_a_reload():
    again = table_for(bots={}).press("look", 1).reloaded().state
    assert (again.table.people, again.covered) == ((1, 2), True)


def test_the_people_choose_who_starts_after_a_look_at_their_hands():
    tab = dealt(table_for(), players="3", seat_3="greedy", rules="expert", seed=" 1 000 ").reloaded()
    table = tab.state.table
    assert (table.choosing, table.game.seed, table.game.rules, len(tab.hand)) == (True, 1000, Rules(3, "expert"), 6)
    assert tab.lay(f"{tab.hand[0]}a").state.table.untouched
    started = tab.press("first", 3).state.table
    assert (started.game.first, started.game.order, started.moving_bot) == (3, table.game.order, "greedy")


def test_a_bad_seed_keeps_the_form_and_the_game():
    tab = table_for().lay("9a")
    game = tab.state.table.game
    refused = dealt(tab, players="4", seed="abc").state
    assert (refused.table.game, refused.sheet, len(refused.form.bots)) == (game, "new", 4)
    assert "not abc" in tab.frame["error"]


def test_a_new_deal_starts_clean():
    used = played_out(table_for(), turns=3).press("undo")
    used.press("select", card=used.hand[0]).presses("hint", "pause:on")
    # Each game has an entry of its own in the library.
    one, other = (replace(dealt(tab, seed="7").state, bookmark=None) for tab in (used, table_for()))
    assert one == other


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"seed: 42\nplayers: 2\n1. 42a 39a", "Line 3: 39 does not fit pile A"),
        (b"tops: 60 99 2 3\nhand: 62 70\nunseen:", "a position"),
        (b"#" * (MOST_BYTES + 1), "MB"),
    ],
    ids=["illegal", "position", "large"],
)
def test_a_broken_file_gets_line_and_cause_and_the_game_stays(data, cause):
    tab = table_for().lay("9a")
    record = tab.state.table.record
    assert tab.press("upload", data=data).state.table.record == record
    assert cause in tab.message


def test_an_uploaded_game_keeps_its_comments_and_never_names_code_to_load():
    seat = table_for().press("upload", data=b"seed: 42\nplayers: 2\nbots: 2 os\n1. 9a 84c {Mine.}").state
    assert seat.table.record.bots == {2: "expert"}
    assert "{Mine.}" in write(seat.table.record)


def test_the_deal_of_the_day_is_the_dates():
    seat = table_for().presses("sheet:new", "daily").state
    assert seat.table.game.seed == seed_of_day(seat.now.date())
