"""New games, addresses, files and the way back to an unfinished game."""

from dataclasses import replace
from datetime import date

import pytest

from tests.ui.playing import after_bots, drawn, lay, played_out, press, table_for
from thegame import Game, Rules
from thegame.engine.deals import seed_of_day
from thegame.engine.notation import to_link, write
from thegame.engine.notation.lines import MOST_BYTES
from thegame.language import translator
from thegame.ui.play.host import Host
from thegame.ui.play.seating import address, arrive, link
from thegame.ui.play.state import Mode, Speed


def reloaded(table):
    return arrive({name: value for name, value in address(table).items() if value}, spare_seed=0)


def dealt(table, **entries):
    table = press(table, "sheet", "new")
    for entry, value in entries.items():
        table = press(table, f"form-{entry.replace('_', '-')}", value)
    return press(table, "deal")


def test_a_bare_address_deals_for_me_and_the_expert():
    table = arrive({}, spare_seed=5)
    assert (table.game.seed, table.record.bots, table.my_turn, table.sheet) == (5, {2: "expert"}, True, "")


def test_a_link_names_seed_players_and_rules():
    table = arrive({"seed": "42", "players": "3", "rules": "expert-short"}, spare_seed=5)
    assert (table.game.seed, table.game.rules, table.people) == (42, Rules(3, "expert-short"), (1,))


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
    table = arrive(params, spare_seed=5)
    assert cause in drawn(table)["message"]
    assert table.my_turn


def test_the_address_restores_game_seats_settings_and_practice_mark():
    table = table_for(players=3, bots={2: "greedy", 3: "planner"}, speed=Speed.FAST, tracker=False, coach=Mode.OFF)
    table = press(after_bots(press(lay(table, "9a 84c"), "end-turn")), "undo")
    again = reloaded(table)
    assert (again.record, again.settings, again.revision) == (table.record, table.settings, table.revision)
    assert again.record.practice


def test_people_at_one_screen_stay_people_after_a_reload():
    again = reloaded(press(table_for(bots={}), "look", "1"))
    assert (again.people, again.covered) == ((1, 2), True)


def test_the_people_choose_who_starts_after_a_look_at_their_hands():
    table = reloaded(dealt(table_for(), players="3", seat_3="greedy", rules="expert", seed=" 1 000 "))
    assert (table.choosing, table.game.seed, table.game.rules) == (True, 1000, Rules(3, "expert"))
    assert len(drawn(table)["table"]["hand"]) == 6
    assert lay(table, f"{table.view.hand[0]}a").untouched
    started = press(table, "first", "3")
    assert (started.game.first, started.game.order, started.moving_bot) == (3, table.game.order, "greedy")


def test_a_bad_seed_keeps_the_form_and_the_game():
    table = lay(table_for(), "9a")
    refused = dealt(table, players="4", seed="abc")
    assert (refused.game, refused.sheet, len(refused.form.seats)) == (table.game, "new", 4)
    assert any("not abc" in block.get("text", "") for block in drawn(refused)["sheet"])


def test_the_deal_of_the_day_is_the_dates():
    host = Host(translator("en"), press(table_for(), "sheet", "new"))
    before = seed_of_day(date.today())
    host.board.receive({"action": "daily"})
    assert host.table.game.seed in (before, seed_of_day(date.today()))


def test_a_new_deal_starts_clean():
    used = press(played_out(table_for(), turns=3), "undo")
    used = press(press(press(used, "select", card=used.view.hand[0]), "hint"), "pause", "on")
    assert replace(dealt(used), earlier=None) == dealt(table_for())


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
    table = lay(table_for(), "9a")
    refused = press(table, "upload", data=data)
    assert refused.record == table.record
    assert cause in drawn(refused)["message"]


def test_an_uploaded_game_keeps_its_comments_and_never_names_code_to_load():
    table = press(table_for(), "upload", data=b"seed: 42\nplayers: 2\nbots: 2 os\n1. 9a 84c {Mine.}")
    assert table.record.bots == {2: "expert"}
    assert "{Mine.}" in write(table.record)


def test_an_unfinished_game_can_be_resumed_after_a_new_visit_or_a_new_deal():
    begun = lay(table_for(), "9a")
    visit = press(arrive({}, spare_seed=5), "recall", data=link(begun.record).encode())
    assert press(visit, "resume").game == press(dealt(begun), "resume").game == begun.game


@pytest.mark.parametrize(
    "stored", [b"\xff junk", link(played_out(table_for(players=1)).record).encode()], ids=["junk", "over"]
)
def test_damaged_storage_or_a_finished_game_is_not_offered(stored):
    table = arrive({}, spare_seed=5)
    assert press(table, "recall", data=stored) == table
