"""New games, addresses, files and the way back to an unfinished game."""

from dataclasses import replace
from datetime import datetime

import pytest

from tests.ui.playing import after_bots, arrive, drawn, lay, played_out, press, reloaded, seat_for
from thegame import Game, Rules
from thegame.engine.deals import seed_of_day
from thegame.engine.notation import to_link, write
from thegame.engine.notation.text import MOST_BYTES
from thegame.ui.play.coach import Mode
from thegame.ui.seat import Speed


def dealt(seat, **entries):
    seat = press(seat, "sheet", "new")
    for entry, value in entries.items():
        seat = press(seat, f"form-{entry.replace('_', '-')}", value)
    return press(seat, "deal")


def test_a_bare_address_deals_for_me_and_the_expert():
    seat = arrive({}, spare_seed=5)
    assert (seat.table.game.seed, seat.table.record.bots, seat.my_turn, seat.sheet) == (5, {2: "expert"}, True, "")


def test_a_link_names_seed_players_and_rules():
    seat = arrive({"seed": "42", "players": "3", "rules": "expert-short"}, spare_seed=5)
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
    seat = arrive(params, spare_seed=5)
    assert cause in drawn(seat)["message"]
    assert seat.my_turn


def test_the_address_restores_game_seats_settings_and_practice_mark():
    seat = seat_for(players=3, bots={2: "greedy", 3: "planner"}, speed=Speed.FAST, tracker=False, coach=Mode.OFF)
    seat = press(after_bots(press(lay(seat, "9a 84c"), "end-turn")), "undo")
    again = reloaded(seat)
    assert (again.table.record, again.table.revision) == (seat.table.record, seat.table.revision)
    assert (again.speed, again.tracker, again.coach) == (Speed.FAST, False, Mode.OFF)
    assert again.table.record.practice


def test_people_at_one_screen_stay_people_after_a_reload():
    again = reloaded(press(seat_for(bots={}), "look", "1"))
    assert (again.table.people, again.covered) == ((1, 2), True)


def test_the_people_choose_who_starts_after_a_look_at_their_hands():
    seat = reloaded(dealt(seat_for(), players="3", seat_3="greedy", rules="expert", seed=" 1 000 "))
    assert (seat.table.choosing, seat.table.game.seed, seat.table.game.rules) == (True, 1000, Rules(3, "expert"))
    assert len(drawn(seat)["table"]["hand"]) == 6
    assert lay(seat, f"{seat.view.hand[0]}a").table.untouched
    started = press(seat, "first", "3")
    assert (started.table.game.first, started.table.game.order, started.table.moving_bot) == (
        3,
        seat.table.game.order,
        "greedy",
    )


def test_a_bad_seed_keeps_the_form_and_the_game():
    seat = lay(seat_for(), "9a")
    refused = dealt(seat, players="4", seed="abc")
    assert (refused.table.game, refused.sheet, len(refused.form.bots)) == (seat.table.game, "new", 4)
    assert "not abc" in drawn(refused)["error"]


def test_a_new_deal_starts_clean():
    used = press(played_out(seat_for(), turns=3), "undo")
    used = press(press(press(used, "select", card=used.view.hand[0]), "hint"), "pause", "on")
    assert dealt(used) == dealt(seat_for())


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
    seat = lay(seat_for(), "9a")
    refused = press(seat, "upload", data=data)
    assert refused.table.record == seat.table.record
    assert cause in drawn(refused)["message"]


def test_an_uploaded_game_keeps_its_comments_and_never_names_code_to_load():
    seat = press(seat_for(), "upload", data=b"seed: 42\nplayers: 2\nbots: 2 os\n1. 9a 84c {Mine.}")
    assert seat.table.record.bots == {2: "expert"}
    assert "{Mine.}" in write(seat.table.record)


def test_the_deal_of_the_day_is_the_dates():
    seat = replace(press(seat_for(), "sheet", "new"), now=datetime(2027, 1, 2))
    assert press(seat, "daily").table.game.seed == seed_of_day(seat.now.date())
