"""What happens to a class: second tabs, reloads, typos, a crash, and the next class."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.classroom.school import DEMOS, School, demo
from thegame import Game, GameError, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.rules import write_turn
from thegame.store import rooms
from thegame.ui.classroom import games
from thegame.ui.classroom.games import OneDeal, Voting, prepared_game, write_turns
from thegame.ui.classroom.home import Home
from thegame.ui.classroom.printouts import Printing
from thegame.ui.classroom.pupil import Pupil

SAMPLES = Path(__file__).parents[1] / "samples"


def may_guess(pupil):
    return bool(pupil.find("Field", action="guess"))


def may_vote(pupil):
    return bool(pupil.find("VoteOption", enabled=True))


@pytest.fixture
def teacher(school):
    return school.demo(1).press("room").press("close")


@pytest.mark.slow
@pytest.mark.parametrize("number", DEMOS)
def test_one_key_runs_a_demo_and_no_answer_travels_before_its_reveal(school, number):
    teacher, content = school.demo(number).presses("room", "close"), demo(number)
    pupil, steps = school.pupil("ann"), []
    for _ in range(40):
        steps.append(teacher.step)
        datasets = [json.loads(plot["content"])["datasets"] for plot in teacher.find("Plot")]
        shown = teacher.words + pupil.words
        if not school.room.place(f"demo{number}").get("revealed"):
            assert not teacher.find("Formula", latex=content.derivation.lines[-1][1])
            assert content.has_rounds or not any(plot["marks"] for plot in teacher.find("DotPlot"))
            assert not any(each.get("exact") or each.get("mistake") or each.get("levels", [0])[1:] for each in datasets)
            assert content.has_rounds or ("is the answer" not in shown and "Exact" not in shown)
        if not teacher.find("Button", action="next"):
            break
        assert content.decision.why not in shown and not teacher.find("VoteOption", right=True)
        teacher.press("next")
    assert list(dict.fromkeys(steps)) == ["predict", *["try"] * (number != 8), "simulate", "derive", "decide"]
    assert content.decision.why in teacher.words and content.decision.why in pupil.words
    assert not teacher.frame["error"] and not pupil.frame["error"]


def test_the_coach_grades_both_turns_once_they_are_revealed_and_it_is_asked(school):
    teacher = school.demo(7).press("step", 4).answer()
    assert "wins" not in teacher.words and "wins" not in teacher.press("next").words
    verdicts = [option["verdict"] for option in teacher.press("coach").find("VoteOption")]
    assert verdicts == ["Mistake: wins 0%", "Best: wins 10%"]


def test_deals_build_up_and_can_be_paused_stepped_and_reset(school):
    teacher = school.demo(1).presses("step:2", "deal:1000", "tick", "pause", "tick")
    assert "of 80 " in teacher.words and teacher.frame["tick"] is None
    spec = teacher.find("Plot")[0]["spec"]
    assert "of 81 " in teacher.press("deal", 1).words
    teacher.press("pause")
    while teacher.frame["tick"]:
        teacher.press("tick")
    assert "of 1,000 " in teacher.words and teacher.find("Plot")[0]["spec"] == spec
    assert school.demo(1).find("StyledText", look="simulated") == teacher.find("StyledText", look="simulated")
    assert "Start with one deal" in teacher.press("clear").words


def test_a_new_room_is_a_clean_class(school, teacher):
    first = school.pupil("ann").guess("20")
    teacher.press("guess-0", "10 30").presses("next", "hand-0:12", "reveal", "step:4", "next")
    assert len(teacher.rows) == 15 and teacher.press("closing").find("Button", action="results")
    teacher.presses("close-room", "room")
    assert "This room has closed" in first.words
    assert teacher.step == "predict" and teacher.rows == [] and teacher.find("Field")[0]["text"] == ""
    second = school.pupil("ann")
    assert may_guess(second) and "42.6" not in second.words + teacher.words
    assert not teacher.press("step", 4).find("VoteOption", right=True) and may_vote(second)


@pytest.mark.parametrize(("choice", "rows"), [("open-clean", 0), ("open-as-is", 2)])
def test_opening_a_room_asks_before_it_erases_or_hands_on_entries(school, choice, rows):
    teacher = school.demo(1).press("guess-0", "10 30").press("room")
    assert not school.room.code and teacher.find("Button", action=choice)
    assert len(teacher.press(choice).rows) == rows and school.room.code


@pytest.mark.slow
def test_a_crash_loses_nothing_and_reopens_no_guessing(school, teacher):
    school.pupil("ann").guess("12,5")
    teacher.press("guess-0", "12,5 40").presses("next")
    hand = school.pupil("bob").press("deal").find("Hand")
    teacher.presses("reveal", "step:4")
    school.pupil("ann").press("choose", 1)
    rows = teacher.press("next").rows
    school.restart()
    ann, teacher = school.pupil("ann"), school.demo(1)
    assert teacher.step == "decide" and teacher.find("VoteOption", votes="1 vote") and not may_vote(ann)
    assert school.page(Home).rows == rows and [row[3:5] for row in rows[:3]] == [
        ["1", "12.5"],
        ["", "12.5"],
        ["", "40.0"],
    ]
    teacher.press("step", 1)
    assert school.pupil("bob").press("deal").find("Hand") == hand
    teacher.press("step", 0)
    assert not may_guess(ann) and "42.6%" in ann.words
    assert "not counted" in ann.guess("42.6").words and teacher.rows == rows


def test_two_tabs_of_one_teacher_stay_together(school, teacher):
    other = school.demo(1, "ru")
    teacher.press("guess-0", "10 20").press("next")
    assert other.step == "try" and other.press("back").find("Field")[0]["text"] == "10 20"
    assert teacher.step == "predict" and [row[4] for row in other.rows] == ["10,0", "20,0"]


def test_a_stranger_s_demo_page_changes_nothing(school, teacher):
    pupil = school.pupil("ann")
    school.demo(1, browser="ann").presses("reveal", "start-over", "close-room")
    pupil.presses("next", "reveal", "close-room", "start-over")
    assert may_guess(pupil) and teacher.step == "predict" and school.room.code


@pytest.mark.parametrize("key", ["next", "back", "step:3", "reveal"])
def test_a_mistyped_entry_stays_with_its_error(school, teacher, key):
    teacher.press("guess-0", "10 25 4o 60").presses(key)
    assert teacher.step == "predict" and "“4o” is not a number" in teacher.words
    assert school.demo(1).find("Field", text="10 25 4o 60", invalid=True)
    teacher.press("guess-0", "10 25 40 60").presses("next", "hand-0:11", "hand-1:14.", key)
    assert teacher.step == "try" and "“14.” is not a whole number" in teacher.words and "11 of 11" not in teacher.words
    assert [field["text"] for field in teacher.find("Field")] == ["11", "14."]
    assert "11 of 25" in teacher.press("hand-1", "14").words


@pytest.mark.slow
def test_entries_stay_with_their_settings(teacher):
    teacher.press("guess-0", "10 25").slide(1, hand=7)
    assert teacher.find("Field", text="") and "Cards in the hand: 8" in teacher.words
    assert teacher.slide(1, low=3).find("Field", text="10 25")


@pytest.mark.parametrize(("first", "second", "guess"), [(1, 6, "5.0"), (6, 1, "40.0")])
def test_a_tally_that_two_demos_share_stays_until_both_are_started_over(school, teacher, first, second, guess):
    teacher.presses("guess-0:40", "next", "hand-0:12", "hand-1:18")
    pages = {1: teacher, 6: school.demo(6).presses("guess-0:5", "next")}
    assert len(pages[first].press("erasing").rows) == 32
    assert pages[first].press("start-over").step == "predict"
    assert [field["text"] for field in pages[second].find("Field")] == ["12", "18"]
    assert len(teacher.rows) == 31 and [row[4] for row in teacher.rows if row[0] == "Predict"] == [guess]
    assert pages[second].press("start-over").rows == []


@pytest.mark.parametrize("presses", [["next"] * 3, ["deal:1", "deal:10", "deal:1000"]])
def test_the_screen_deals_the_counts_that_the_worksheet_asks_for(school, presses):
    teacher = school.demo(1).press("step", 2)
    assert [teacher.presses(each).state.build_up.ordered for each in presses] == [1, 10, 1000]


def test_a_second_tab_and_a_restart_leave_the_phones_with_the_projector(school, teacher):
    asked = school.room.task
    other = school.demo(2, tab="second").presses("next", "menu", "close", "room").slide(2, deck=20)
    school.page(Voting, tab="third").answer()
    assert school.room.task == asked
    school.restart()
    other, teacher = school.demo(2, tab="second"), school.demo(1)
    assert school.room.task == asked and not teacher.find("Button", action="lead")
    other.press("lead")
    assert school.room.task.demo == 2 and teacher.find("Button", action="lead")
    school.demo(4, tab="second")
    assert school.room.task.demo == 4


def test_without_a_room_the_next_class_does_not_open_on_the_last_one_s_answer(school):
    first = school.demo(1).presses("guess-0:10", "reveal")
    assert "42.6" in school.demo(1, params=first.address).words
    second = school.demo(1).press("next")
    assert "42.6" not in second.words and "42.6" in second.press("same-class").words
    school.now += 3600
    second = school.demo(1, params=first.address)
    assert "42.6" not in second.words and len(second.press("closing").rows) == 1
    assert second.press("close-room").step == "predict" and second.rows == []


def test_a_pupil_s_device_gets_no_key_and_no_demo_during_a_class(school):
    assert not school.page(Printing, "ann", print="key").find("Paper") and school.page(Printing, print="key").find(
        "Paper"
    )
    pages = [
        school.page(Home, "ann"),
        school.page(Printing, "ann", print="plan"),
        school.demo(1, browser="ann").press("menu"),
    ]
    assert not any("print=key" in page.words for page in pages) and "print=key" in school.page(Home).words
    school.demo(1).press("room")
    own = school.demo(1, browser="ann").presses("reveal", "room")
    assert "42.6" not in own.words and not school.rooms.of("ann").code
    assert school.page(Home, "ann").find("Field", action="code", digits=True)
    assert school.pupil("ann").find("Field", action="guess", digits=True)


def test_the_teacher_s_other_browser_can_take_over_the_class_and_no_other_device_can(school):
    school.demo(1).press("guess-0", "10")
    assert school.page(Home, "ann").press("continue").rows == []
    school.page(Home, "teacher at another address").press("continue")
    school.restart()
    assert len(school.page(Home, "teacher at another address").rows) == 1


def test_the_results_give_the_unit_the_exact_answer_and_the_grade(school, teacher):
    ann = school.pupil("ann").guess("0.7")
    teacher.press("step", 4)
    ann.press("choose", demo(1).decision.better)
    guess, vote = teacher.rows
    assert guess[4:8] == ["70.0", "", "%", "42.6"] and vote[4] == vote[7] and vote[8] == "Better turn"


def test_the_clicker_runs_through_a_line_up_of_one_s_own(school):
    home = school.page(Home).presses("line-up:7", "line-up:3", "line-up:2", "line-up:3")
    assert home.address["line-up"] == "7,2" and "demo=7&line-up=7%2C2" in home.words
    for number, onward in ((7, "demo=2&line-up=7%2C2"), (2, "classroom&lang")):
        last = school.demo(number, params=home.address).presses("step:4", "next")
        assert onward in last.find("Link", primary=True)[0]["href"]
    sheet = school.page(Printing, print="worksheet", **home.address).find("Paper")[0]["html"]
    assert 0 < sheet.find(demo(7).cover.title) < sheet.find(demo(2).cover.title)


def test_after_a_reveal_another_setting_can_still_be_guessed(school, teacher):
    pupil = school.pupil("ann")
    teacher.presses("step:3", "reveal").slide(1, hand=7)
    assert teacher.find("Formula", latex=demo(1, hand=7).derivation.lines[-1][1]) and "is the answer" not in pupil.words
    teacher.press("step", 0)
    assert may_guess(pupil) and "is the answer" not in pupil.words
    assert "Exact" not in teacher.press("step", 3).words
    teacher.slide(1).press("step", 0)
    assert not may_guess(pupil)


def test_an_answer_to_a_question_that_has_gone_is_refused(school, teacher):
    pupil = school.pupil("ann").press("guess", "30")
    seen = pupil.frame["revision"]
    teacher.slide(1, hand=5)
    assert "not counted" in pupil.press("send", revision=seen).words and teacher.rows == []
    assert "“<b>” is not a number" in pupil.guess("<b>").words and pupil.find("Field", text="<b>", invalid=True)


@pytest.mark.slow
def test_each_round_of_forecasts_closes_and_each_pupil_has_a_score(school):
    teacher = school.demo(8).presses("room", "close")
    pupil = school.pupil("ann").guess("50")
    teacher.press("guess-0", "100").press("next")
    assert not may_guess(pupil) and "so far is 25.0" in pupil.words and "so far is 25.0" not in teacher.words
    teacher.press("next")
    assert may_guess(pupil) and "Round 2/8" in teacher.words and "so far" not in teacher.words
    teacher.press("back")
    assert not may_guess(pupil)
    assert "We guessed 75% in 1 question" in teacher.press("step", 2).words
    assert teacher.rows[0][2] == "Game: 1; Round: 1"


def test_the_class_votes_on_a_turn_and_a_reopened_tab_keeps_it_closed(school):
    teacher = school.page(Voting).answer().presses("room", "close")
    ann, bob = school.pupil("ann").press("choose", 2), school.pupil("bob").press("choose", 2)
    turn = teacher.press("next").find("VoteOption", pressed=True, votes="2 votes")[0]["turn"]
    school.restart()
    teacher, ann = school.page(Voting).answer(), school.pupil("ann")
    assert not may_vote(ann) and not may_vote(bob)
    right = [option["name"] for option in teacher.find("VoteOption", right=True)]
    assert right and right == [option["name"] for option in ann.find("VoteOption", right=True)]
    assert [option["name"] for option in ann.find("VoteOption")][:2] == ["1.", "2."] and all(
        row[8] for row in teacher.rows
    )
    teacher.press("back")
    assert not may_vote(ann)
    teacher.presses("next", "next").answer()
    assert turn[-1]["card"] in [pile["top"] for pile in ann.frame["table"]["piles"]] and may_vote(ann)
    assert [row[3] for row in teacher.rows] == ["1", "2"]


@pytest.mark.slow
def test_after_reveal_phones_show_the_votes_and_the_grades(school):
    teacher = school.page(Voting).answer().presses("room", "close")
    ann = school.pupil("ann").press("choose", 1)
    assert not any(option["votes"] or option["verdict"] for option in ann.find("VoteOption"))
    graded = [option["verdict"].partition(":")[0] for option in teacher.press("next").find("VoteOption")]
    assert all(graded) and graded == [option["verdict"] for option in ann.find("VoteOption")]
    assert ann.find("VoteOption", value="1", pressed=True, votes="1 vote")


@pytest.mark.slow
def test_the_vote_asks_for_one_card_once_the_deck_is_empty(school):
    assert "at least two" in school.page(Voting).words
    game, turns = prepared_game(), []
    while game.deck:
        turns.append(load_bot("expert").plan(game.view()))
        game = game.play_turn(turns[-1])
    school.room.move("vote", {"played": write_turns(turns)})
    words = school.page(Voting).press("same-class").words
    assert "one card is enough" in words and "at least two" not in words


def test_a_vote_that_fails_says_why_and_can_be_tried_again(school, monkeypatch):
    def fail(view):
        raise GameError("The kernel is damaged.")

    with monkeypatch.context() as patch:
        patch.setattr(games, "turns_on_offer", fail)
        teacher = school.page(Voting).answer()
        assert "The kernel is damaged." in teacher.words and "preparing" not in teacher.words
    assert teacher.press("again").answer().find("VoteOption")


@pytest.mark.slow
def test_one_deal_for_all_survives_a_reopened_tab_and_a_crash_and_names_the_best(school):
    teacher = school.page(OneDeal).presses("room", "close")
    game, bot = Game.deal(Rules(1), int(school.room.task.about)), load_bot("greedy")
    first = write_turn(bot.plan(game.view())).split()
    table = school.pupil("bob").frame["table"]
    assert school.pupil("ann").lay(first[0]).frame["table"] != table
    teacher.press("next")
    school.restart()
    teacher, ann = school.page(OneDeal), school.pupil("ann")
    assert school.pupil("bob").frame["table"] == table and teacher.find("Button", action="next", enabled=False)
    ann.lay(first[1]).press("end-turn")
    game = game.play_turn(bot.plan(game.view()))
    while not game.outcome:
        ann.lay(write_turn(turn := bot.plan(game.view()))).press("end-turn")
        game = game.play_turn(turn)
    left = play_out(game, bot).cards_left
    assert f"Best score: {left} (pupil 2)" in teacher.words and f"Greedy bot: {left}" in teacher.answer().words


def test_places_come_free_when_pupils_leave(school, teacher, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_PUPILS", 2)
    ann, _ = school.pupil("ann").guess("10"), school.pupil("bob")
    assert "This room is full" in school.pupil("cy").words and may_guess(school.pupil("bob"))
    ann.close()
    school.pupil("cy").guess("20")
    assert [row[3] for row in teacher.rows] == ["1", "3"]


def test_one_person_cannot_take_all_the_rooms(school, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_OPEN", 1)
    first = school.demo(1, browser="ann").press("room")
    assert "takes no more" in school.demo(1, browser="colleague").press("room").words
    first.close()
    school.demo(1, browser="colleague").press("room")
    school.demo(1).press("room")
    assert school.room.code and school.rooms.of("colleague").code and not school.rooms.of("ann").code


def test_a_code_lapses_and_the_results_stay_until_they_are_erased(school, teacher):
    code = school.room.code
    school.pupil("ann").guess("77.7")
    school.now = rooms.HOURS * 3600 - 1
    assert may_guess(school.page(Pupil, "ann", room=f"{code[:3]} {code[3:]}"))
    school.now += 400 * 24 * 3600
    assert "No room is open" in school.page(Pupil, "bob", room=code).words
    school.restart()
    teacher = school.demo(1).presses("guess-0:5", "next", "back")
    assert not school.demo(1, params=teacher.address).find("Button", action="same-class")
    assert not school.room.code and teacher.press("room").press("open-as-is").rows[0][3:5] == ["1", "77.7"]
    assert "77.7%" in school.page(Pupil, "ann", room=code).words
    teacher.press("close-room")
    assert not any(b"0.777" in file.read_bytes() for file in school.folder.iterdir())


def test_past_the_bound_a_new_class_is_refused_and_no_old_one_goes(school, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_KEPT", 1)
    first = school.demo(1, browser="colleague").press("guess-0", "10")
    assert "takes no more" in school.demo(1, browser="ann").press("guess-0", "20").words
    assert len(first.rows) == len(school.demo(1).press("guess-0", "30").rows) == 1


def test_visitors_who_only_move_sliders_leave_room_for_a_class(school, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_KEPT", 3)
    school.demo(1, hand=4).close()
    for number, stranger in enumerate("abcd"):
        school.now += 13 * 3600
        school.demo(1, browser=stranger, hand=5 + number % 2).close()
    school.restart()
    assert len(school.demo(1, browser="colleague").press("guess-0", "10").rows) == 1
    assert len(school.rooms.kept) == 3
    assert [room.sliders(1) for room in school.rooms.kept if not room.has_results] == [{"hand": 4}, {"hand": 6}]


def test_an_idle_room_s_sliders_are_not_written_again_and_again(school):
    school.demo(1, hand=4).press("next").close()
    school.now += 13 * 3600
    cleaned = school.room.changed
    school.now += 13 * 3600
    assert school.room.changed == cleaned and not school.room.place("demo1")


def test_a_bookmark_that_moves_a_slider_still_asks_who_the_class_is(school):
    teacher = school.demo(1, hand=5).presses("guess-0:10", "reveal")
    bookmark = teacher.address
    teacher.slide(1, hand=6).close()
    school.now += 3600
    assert school.demo(1, params=bookmark, hand=5).find("Button", action="same-class")


def test_a_room_keeps_a_limited_number_of_questions(teacher, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_TASKS", 1)
    assert "keeps 1 questions" in teacher.press("guess-0", "1").slide(1, hand=7).press("guess-0", "2").words


def test_without_a_folder_the_class_runs_from_memory_and_the_teacher_is_told(tmp_path):
    (tmp_path / "file").touch()
    school = School(tmp_path / "file" / "data")
    teacher = school.demo(1).presses("room", "close")
    school.pupil("ann").guess("10")
    assert "do not stop the server" in teacher.words and len(teacher.rows) == 1


@pytest.mark.slow
def test_what_the_first_release_kept_in_the_tab_moves_into_the_room(school):
    teacher = school.demo(1)
    for action, name in (("old-entries", "entries"), ("old-place", "place")):
        teacher.press(action, (SAMPLES / f"classroom-{name}-1.json").read_text(encoding="utf-8"))
    assert teacher.step == "derive" and "Exact: 42.6%" in teacher.words and teacher.state.build_up.ordered == 1011
    assert teacher.press("step", 0).find("Field", text="10 25") and "13 of 30" in teacher.press("next").words
    assert school.demo(4, hand=7).find("Field", text="3") and len(teacher.rows) == 63
    assert [field["text"] for field in school.demo(5, close=3).press("next").find("Field")] == ["3", "9", "18"]
    assert "could not be read" in teacher.press("old-entries", '{"version": 1}').words


def test_a_stored_room_of_version_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shared.sqlite")) as database:
        database.executescript((SAMPLES / "rooms-1.sql").read_text(encoding="utf-8"))
    school = School(tmp_path)
    assert "is your guess" in school.pupil("ann").words and not may_guess(school.pupil("bob"))
    school.now += 400 * 24 * 3600
    school.restart()
    assert [row[4] for row in school.demo(1).rows] == ["20.0", "10.0", "With a pair", "Without a pair"]


@pytest.mark.parametrize(
    ("number", "typed", "stacks", "middle"),
    [(1, "0 30x3 100", {"0%": 1, "30%": 3, "100%": 1}, "30%"), (6, "10x2 50", {"10": 2, "50": 1}, "10")],
)
def test_each_guess_is_a_dot_over_its_number(school, number, typed, stacks, middle):
    (plot,) = school.demo(number).press("guess-0", typed).find("DotPlot")
    assert {label: dots for label, dots in zip(plot["labels"], plot["dots"], strict=True) if dots} == stacks
    assert [at for at, _ in plot["marks"]] == pytest.approx([plot["labels"].index(middle)])
