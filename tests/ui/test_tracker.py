from dataclasses import replace

import pytest

from thegame import Game, Pile, Request, Rules, Strength, View
from thegame.bots import load_bot, play_out
from thegame.language import translator
from thegame.ui.tracker import Tracker
from thegame.ui.tracker.inquiry import Inquiry, answer

say = translator("en")
VIEW = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 50, 60, 71, 73, 90), (3, 3))
KEEP_OFF_A = replace(VIEW, requests=(Request(2, Strength.KEEP_OFF, Pile.A),))


def asking(*messages):
    inquiry = Inquiry()
    for message in messages:
        inquiry = inquiry.update(message)
    return inquiry


def test_ready_questions_say_what_is_known_and_give_a_chance_for_the_rest():
    panel, _ = answer(say, VIEW, Inquiry())
    buttons = {each["key"]: (each["cards"], each["note"]) for each in panel["questions"]}
    assert buttons["back-a"] == ("60", "50%")
    assert buttons["back-b"] == ("57", "yours")
    assert buttons["back-c"] == ("40", "played")
    assert buttons["close-a"] == ("71, 73", "80%")


def test_a_selected_card_asks_about_what_it_would_pass_unless_a_question_was_chosen():
    assert answer(say, VIEW, Inquiry(), 75)[0]["heading"].startswith("75 on A would pass unseen 71, 73.")
    assert answer(say, VIEW, asking({"ask": "back-a"}), 75)[0]["heading"].startswith("Where is 60")


def test_a_picked_card_drops_out_once_it_is_seen():
    inquiry = asking({"pick": 5}, {"pick": 90}, {"pick": 45}, {"draws": 1})
    panel, drawing = answer(say, VIEW, inquiry)
    assert panel["heading"].startswith("You picked 5, 90.")
    assert "In your next draw: 33.3% (1/3)" in drawing.description


def test_heeding_requests_is_labelled_and_moves_the_chances():
    panel, drawing = answer(say, KEEP_OFF_A, asking({"mode": "requests"}))
    partner = drawing.datasets["places"][0]
    assert panel["method"].startswith("An estimate")
    # 10 hands hold 60, and 3 more hold both close cards without it.
    assert (partner["plain"], partner["chance"]) == (0.5, pytest.approx(10 / 13, abs=0.03))
    assert answer(say, VIEW, asking({"mode": "requests"}))[0]["method"].startswith("Exact")


def test_requests_that_break_the_rule_are_ignored_with_a_word():
    view = replace(VIEW, requests=(Request(2, Strength.KEEP_OFF, Pile.C),))
    panel, drawing = answer(say, view, asking({"mode": "requests"}))
    assert panel["method"].startswith("No deal was found")
    assert "≈" not in drawing.description


@pytest.mark.parametrize("message", [{}, {"pick": 100}, {"pick": "5"}, {"draws": 0}, {"draws": 10**9}, {"mode": []}])
def test_nonsense_changes_nothing(message):
    assert Inquiry().update(message) == Inquiry()


@pytest.mark.parametrize("players", [1, 3])
def test_the_charts_follow_a_game_to_its_end_and_go_blank_under_a_cover(players):
    tracker = Tracker(say)
    tracker.chances.receive({"mode": "silence"})
    games = list(play_out(Game.deal(Rules(players), 5), load_bot("planner")).history())
    for view in (game.view(1) for game in games[::-15]):
        tracker.show(view, next(iter(view.hand), None))
        assert f"above {view.tops[0]}." in tracker.ranges.content["wide"]["description"]
        assert all(
            0 <= row["chance"] <= 1 for form in tracker.chances.content.values() for row in form["datasets"]["places"]
        )
    tracker.show(None)
    assert (tracker.ranges.content, tracker.chances.content, tracker.chances.panel) == ({}, {}, None)
