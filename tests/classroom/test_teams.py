"""A room seated at tables with one deal."""

from types import SimpleNamespace

import pytest

from tests.classroom.school import School
from tests.ui.friends import Club
from tests.ui.tabs import blocks
from thegame import GameError, search
from thegame.store import codes
from thegame.store.tables import Tables
from thegame.ui.classroom.games import OneDeal, Teams
from thegame.ui.classroom.home import Home
from thegame.ui.classroom.pupil import Pupil
from thegame.ui.play import page as friends_page


@pytest.fixture
def day(tmp_path, monkeypatch):
    """Seven pupils in an open room, and the teacher about to seat them."""
    school, club = School(tmp_path / "rooms"), Club(tmp_path / "tables", monkeypatch)
    monkeypatch.setattr(friends_page, "server_rooms", lambda: school.rooms)
    monkeypatch.setattr("thegame.store.tables.seating.secret_seed", lambda: 2**62 + 42)
    teacher = school.page(Teams).presses("room", "close")

    def pupil(number):
        return school.page(Pupil, f"pupil {number}", room=school.room.code)

    def sit(number):
        (link,) = pupil(number).find("Link", label="Sit down")
        return club.open(f"pupil {number}", table=link["href"].partition("table=")[2].partition("&")[0])

    for number in range(1, 8):
        pupil(number)
    return SimpleNamespace(school=school, club=club, teacher=teacher, pupil=pupil, sit=sit)


def test_every_table_has_the_same_deal_and_the_teacher_gives_a_late_pupil_a_bots_seat(day):
    day.teacher.presses("size:4", "coaching:off", "next")
    seats = [day.sit(number) for number in range(1, 8)]
    one, other = (table.state.table for table in day.club.registry.tables)
    assert (one.game.order, one.people, other.people) == (other.game.order, (1, 2, 3, 4), (1, 2, 3))
    assert seats[0].hand == seats[1].hand != seats[2].hand
    assert seats[0].press("coaching", "on").state.coaching == "off" and seats[0].state.hosts
    assert not day.pupil(8).find("Link", label="Sit down") and not day.pupil(9).find("Link", label="Sit down")
    assert "belongs to a class" in day.club.open("pupil 8", table=seats[1].address["table"]).frame["message"]
    assert day.teacher.press("tick").find("Button", label="Seat 2 latecomers")
    assert not day.teacher.press("seat-late").find("Button", action="seat-late")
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
    assert [each["sign"] for each in teacher.find("Tile")] == ["96", "98", "98"]
    day.club.play_out(team)
    left = team[0].state.table.game.cards_left
    assert f"Finished: 1. Still playing: 2. Best score: {left} (table 1)." in teacher.press("tick").words
    assert [row[2:5] for row in teacher.rows] == [["Table 1; Deal 1", "1: =1+1; 2: Player 2; 3: Player 3", str(left)]]
    assert day.school.page(Home).press("closing").rows == teacher.rows


@pytest.mark.parametrize("how", ["close", "leave"])
def test_the_projector_says_so_when_a_table_stands_still_because_all_its_pupils_have_gone(day, how):
    day.teacher.presses("size:4", "next")
    team = [day.sit(number) for number in (2, 4, 6)]
    for tab in team:
        tab.take_turn()
    assert team[0].state.table.moving_bot and "away" not in str(day.teacher.press("tick").find("Tile")[1])
    for tab in team:
        (tab.press("leave") if how == "leave" else tab).close()
    day.club.wait(5)
    assert "away" in str(day.teacher.press("tick").find("Tile")[1])


def lose_fast(team):
    while not team[0].state.table.over:
        mover = next(tab for tab in team if tab.state.my_turn)
        view = mover.state.view
        card, pile = max(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))
        mover.press("play", card=card, pile=pile).press("end-turn")
    return team


@pytest.fixture
def teams(day):
    """Nine pupils at three tables, with no bot."""
    day.pupil(8), day.pupil(9)
    day.teacher.presses("size:3", "next")
    return [[day.sit(number) for number in range(first, 10, 3)] for first in (1, 2, 3)]


def knows_the_deal(tab):
    """Each way to it. They must all agree."""
    ways = [
        tab.state.may_see_deal,
        str(tab.state.table.game.seed) in tab.words,
        "page=review" in tab.words,
        any(seat["cards"] for seat in tab.frame["table"]["seats"]),
        bool(tab.press("download").downloads),
        bool(tab.profile.library.entries),
        bool(tab.state.questions),
    ]
    assert len(set(ways)) == 1, ways
    return ways[0]


@pytest.mark.slow
def test_nobody_learns_the_common_deal_until_every_table_has_finished(day, teams):
    for team in teams:
        day.club.wait(1)
        assert not any(knows_the_deal(tab) for each in teams for tab in each)
        lose_fast(team)
    day.club.wait(1)
    assert all(knows_the_deal(tab) for team in teams for tab in team)
    assert not any(score.practice for table in day.club.registry.tables for score in table.state.scores)


@pytest.mark.slow
def test_a_pupil_whose_turn_never_came_still_gets_the_game_and_the_teams_review(day, monkeypatch):
    monkeypatch.setattr("thegame.store.tables.seating.secret_seed", lambda: 2)
    day.teacher.presses("size:3", "next")
    last = lose_fast([day.sit(number) for number in (1, 4, 7)])[-1]
    day.teacher.presses("tick", "show-deal")
    assert not last.settled().state.own_turns
    assert "Team review" in last.words and len(last.profile.library.entries) == 1


@pytest.mark.slow
def test_a_player_with_a_full_library_is_told_and_gets_the_game_once_there_is_room(day, teams, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("thegame.store.library.games.MOST_MEGABYTES", 0)
        first = lose_fast(teams[0])[0]
        assert not first.frame["notice"], "the game only waits for the other tables"
        day.teacher.presses("tick", "show-deal")
        assert "no room" in first.settled().frame["notice"][0]["text"] and not first.profile.library
    assert not first.press("tick").frame["notice"] and first.profile.library


@pytest.mark.slow
def test_the_teacher_can_show_the_deal_early_and_the_other_tables_then_only_practise(day, teams):
    first = lose_fast(teams[0])[0]
    day.teacher.presses("tick", "show-deal")
    assert knows_the_deal(first.settled()) and not knows_the_deal(teams[1][0])
    assert teams[1][0].frame["table"]["badge"] == "Practice"


@pytest.mark.slow
def test_a_table_that_took_turns_back_stays_practice_and_is_never_the_best(day, teams):
    teams[0][0].take_turn().press("undo").press("wish")
    for tab in teams[0][1:]:
        tab.press("agree", 1)
    lose_fast(teams[0])
    assert "Best score" not in day.teacher.press("tick").words
    assert day.teacher.find("Tile")[0]["text"] == "finished · practice"


@pytest.mark.slow
def test_scores_stay_until_the_teacher_erases_them_and_the_pupils_then_get_their_games(day, teams):
    first = lose_fast(teams[0])[0]
    rows = day.teacher.rows
    day.club.now += 365 * 86400
    day.club.crash()
    day.club.registry.step()
    assert rows and day.teacher.rows == rows and not day.club.profile("pupil 1").library.entries
    day.teacher.press("start-over")
    (entry,) = day.club.profile("pupil 1").library.entries.values()
    assert entry.record.game == first.state.table.game and not day.club.registry.tables


def test_pupils_at_tables_are_called_back_and_closing_the_room_erases_the_tables(day):
    day.teacher.press("next")
    seat = day.sit(1).press("coach", "watching").take_turn()
    day.school.page(OneDeal)
    assert "The teacher has moved on" in seat.settled().words
    assert "go-on" in [button["action"] for button in blocks(seat.frame["actions"], "Button")], (
        "the coach holds the turn"
    )
    day.teacher.press("close-room")
    assert not day.club.registry.tables and "This table has closed" in seat.settled().words


def test_guessing_a_rooms_code_is_bounded_and_shuts_out_none_of_its_pupils(day):
    for guess in range(codes.MOST_MISSES_OF_ALL):
        with pytest.raises(GameError, match="No room is open"):
            day.school.rooms.find("1", f"stranger {guess}")
    assert "Too many wrong codes" in day.pupil(8).words and "Teams at tables" in day.pupil(1).words
