"""A room seated at tables with one deal."""

from types import SimpleNamespace

import pytest

from tests.classroom.school import School
from tests.ui.friends import Club
from thegame import GameError, search
from thegame.shared import attempts
from thegame.shared.tables import Tables
from thegame.ui.pages.classroom.contest import Contest
from thegame.ui.pages.classroom.pupil import Pupil
from thegame.ui.pages.classroom.teams import Teams
from thegame.ui.pages.play.friends import page as friends_page


@pytest.fixture
def day(tmp_path, monkeypatch):
    """Seven pupils in an open room, and the teacher about to seat them."""
    school, club = School(tmp_path / "rooms"), Club(tmp_path / "tables", monkeypatch)
    monkeypatch.setattr(friends_page, "server_rooms", lambda: school.rooms)
    teacher = school.page(Teams).presses("room", "close")

    def pupil(number):
        return school.page(Pupil, f"pupil {number}", room=school.room.code)

    def sit(number):
        (link,) = pupil(number).find("Link", label="Sit down")
        return club.open(f"pupil {number}", table=link["href"].partition("table=")[2].partition("&")[0])

    for number in range(1, 8):
        pupil(number)
    return SimpleNamespace(school=school, club=club, teacher=teacher, pupil=pupil, sit=sit)


def test_every_table_has_the_same_deal_and_a_late_pupil_takes_over_from_a_bot(day):
    day.teacher.presses("size:4", "coaching:off", "next")
    seats = [day.sit(number) for number in range(1, 8)]
    one, other = (table.state.table for table in day.club.registry.tables)
    assert (one.game.order, one.people, other.people) == (other.game.order, (1, 2, 3, 4), (1, 2, 3))
    assert seats[0].hand == seats[1].hand != seats[2].hand
    assert seats[0].press("coaching", "on").state.settings.coach == "off" and seats[0].state.hosts
    assert day.sit(8).hand == seats[6].hand
    assert day.sit(9).hand == seats[0].hand and len(day.club.registry.tables) == 3
    assert str(one.game.seed) not in day.teacher.press("tick").words


@pytest.mark.slow
def test_the_projector_follows_the_tables_through_a_restart_and_names_the_best(day):
    search.warm_up()
    day.teacher.presses("size:3", "next")
    team = [day.sit(number) for number in (1, 4, 7)]
    team[0].press("nickname", "=1+1").take_turn()
    day.school.restart()
    restarted = Tables(day.club.registry.store)
    assert [table.state.table.game.cards_left for table in restarted.tables].count(96) == 1
    teacher = day.school.page(Teams)
    assert [each["text"] for each in teacher.find("Words", look="tally")] == ["96", "98", "98"]
    day.club.play_out(team)
    left = team[0].state.table.game.cards_left
    assert f"Finished: 1. Still playing: 2. Best score: {left} (table 1)." in teacher.press("tick").words
    assert teacher.rows == [["1", "1", str(left), "0", "'=1+1", "Player 2", "Player 3", "", ""]]


def test_pupils_at_tables_are_called_back_and_closing_the_room_erases_the_tables(day):
    day.teacher.press("next")
    seat = day.sit(1)
    day.school.page(Contest)
    assert "The teacher has moved on" in seat.settled().frame["message"]
    day.teacher.press("close-room")
    assert not day.club.registry.tables and "This table has closed" in seat.settled().words


def test_guessing_a_rooms_code_is_bounded_and_shuts_out_none_of_its_pupils(day):
    for guess in range(attempts.MOST_OF_ALL):
        with pytest.raises(GameError, match="No room is open"):
            day.school.rooms.find("1", f"stranger {guess}")
    assert "Too many wrong codes" in day.pupil(8).words and "Teams at tables" in day.pupil(1).words
