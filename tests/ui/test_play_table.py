"""Turns, bots, requests, covers and undo at the Play table."""

from dataclasses import replace

from tests.ui.playing import (
    after_bots,
    answered,
    asking,
    drawn,
    lay,
    played_out,
    press,
    reloaded,
    seat_for,
    update,
)
from tests.ui.tabs import blocks
from thegame import Pile, Request, Strength
from thegame.ui.jobs import JobAnswer
from thegame.ui.play.coach import Mode
from thegame.ui.seat import Speed


def after_first_turn(seat):
    return press(lay(seat, "9a 84c"), "end-turn")


def test_the_player_ends_the_turn_and_new_cards_are_marked():
    seat = lay(seat_for(), "9a 84c")
    assert seat.my_turn
    hand = drawn(press(seat, "end-turn"))["table"]["hand"]
    assert [card["card"] for card in hand if card["tag"] == "new"] == [38, 86]


def test_an_illegal_try_says_what_the_pile_accepts_and_changes_nothing():
    seat = lay(seat_for(), "42a")
    refused = lay(seat, "39a")
    assert refused.table.game == seat.table.game
    assert drawn(refused)["message"] == "39 does not fit pile A: it takes cards above 42, or exactly 32."


def test_a_repeated_click_plays_once_and_ends_one_turn():
    seat = lay(seat_for(players=1), "9a 9a 9b 22a")
    assert seat.table.game.tops == (22, 1, 100, 100)
    ended = press(seat, "end-turn")
    assert press(ended, "undo", revision=seat.table.revision) == ended
    assert press(ended, "end-turn", revision=seat.table.revision) == ended


def test_a_bot_plays_one_card_a_tick_and_its_turn_stays_marked():
    seat = answered(after_first_turn(seat_for()))
    plan = seat.table.plan
    assert press(seat, "tick").table.laid == plan[:1]
    piles = drawn(after_bots(seat))["table"]["piles"]
    assert sorted(card for pile in piles for card in pile["last"]) == sorted(play.card for play in plan)


def test_bots_wait_longest_before_their_first_card_and_not_at_all_behind_a_sheet_or_pause():
    seat = answered(after_first_turn(seat_for()))
    assert drawn(seat)["tick"] > drawn(press(seat, "tick"))["tick"]
    assert drawn(press(seat, "speed", "slow"))["tick"] > drawn(seat)["tick"]
    for stopped in (press(seat, "pause", "on"), press(seat, "sheet", "rules")):
        assert drawn(stopped)["tick"] is None
        assert press(stopped, "tick").table.game == seat.table.game
    assert after_first_turn(seat_for(speed=Speed.WAITING)).paused


def test_a_bot_heeds_my_request_and_its_earlier_plan_is_dropped():
    waiting = after_first_turn(seat_for())
    (question,) = asking(waiting)
    plan = question.work()
    pile = max(plan, key=lambda play: play.pile.jump(waiting.table.game.tops[play.pile], play.card)).pile
    asked = press(answered(waiting), "ask", "keep-off", pile=pile)
    assert Request(1, Strength.KEEP_OFF, pile) in asked.table.game.requests
    assert update(asked, JobAnswer(question, plan)).table.plan is None
    assert answered(asked).table.plan != plan
    assert press(asked, "ask", "clear", pile=pile).table.game.requests == ()


def test_bots_ask_while_i_am_to_move_and_i_cannot():
    seat = seat_for()
    assert {request.seat for request in seat.table.game.requests} == {2}
    assert press(seat, "ask", "careful", pile=Pile.C).table.game == seat.table.game


def test_undo_within_a_turn_is_free_and_the_card_no_longer_counts():
    seat = press(lay(seat_for(), "9a 84c"), "undo")
    assert (seat.table.game, seat.table.record.practice) == (lay(seat_for(), "9a").table.game, False)
    assert press(seat, "end-turn").table.game == seat.table.game


def test_undo_across_a_draw_is_practice():
    before = lay(seat_for(), "9a 84c")
    seat = press(after_bots(press(before, "end-turn")), "undo")
    assert (seat.table.game, seat.table.record.practice) == (before.table.game, True)
    assert drawn(seat)["table"]["badge"] == "Practice"


def test_a_cover_falls_between_people_and_a_waiting_one_may_look_and_ask():
    seat = seat_for(bots={})
    assert seat.covered
    seat = after_first_turn(press(seat, "look", "1"))
    assert drawn(seat)["table"]["hand"] == []
    assert lay(seat, "2b").table.game == press(seat, "undo").table.game == seat.table.game
    seat = press(press(press(seat, "look", "1"), "ask", "careful", pile=Pile.A), "cover")
    seat = press(seat, "look", "2")
    assert [card["card"] for card in drawn(seat)["table"]["hand"]] == list(seat.table.game.hands[1])
    assert seat.view.requests == (Request(1, Strength.CAREFUL, Pile.A),)


def test_nobody_may_look_at_a_bots_hand():
    seat = seat_for(players=3, bots={2: "greedy"})
    assert press(seat, "look", "2").covered


def test_the_planner_stands_in_until_the_expert_is_compiled():
    seat = after_first_turn(replace(seat_for(bots={2: "expert"}), search_ready=False))
    assert "The expert bot is starting up" in drawn(seat)["message"]
    seat = press(seat, "tick")
    assert [question.bot for question in seat.questions] == ["planner"]
    assert "planner" in drawn(seat)["message"]
    assert not after_bots(replace(seat, search_ready=True)).standing_in


def test_the_end_screen_gives_the_score_the_deal_and_ways_on():
    seat = played_out(seat_for(coach=Mode.OFF))
    shown = drawn(seat)
    assert f"{seat.table.game.cards_left} card" in shown["message"]
    assert shown["table"]["seats"][1]["cards"] == list(seat.table.game.hands[1])
    (deal,) = [block for block in shown["panel"] if block["kind"] == "Fold"]
    assert deal["blocks"][-1]["cards"] == list(seat.table.game.order)
    assert [each["action"] for each in blocks(shown["actions"], "Button")] == ["same-deal", "next-deal"]
    again = press(seat, "same-deal")
    assert (again.table.game.order, again.table.untouched, again.table.record.practice) == (
        seat.table.game.order,
        True,
        True,
    )
    assert press(seat, "undo").table.record.practice


def test_a_table_of_bots_plays_to_the_end_on_its_own():
    assert after_bots(seat_for(players=3, bots=dict.fromkeys((1, 2, 3), "greedy"))).table.over


def test_undoing_another_persons_turn_asks_first_and_can_be_redone():
    seat = press(after_first_turn(press(seat_for(bots={}), "look", "1")), "look", "2")
    seat = press(press(lay(seat, "2b 90d"), "end-turn"), "look", "1")
    asked = press(seat, "undo")
    assert (asked.table, drawn(asked)["sheet"][0]["text"]) == (seat.table, "Take back other people's turns?")
    undone = press(asked, "undo-turns")
    assert (undone.table.game.tops, undone.sheet) == ((9, 1, 84, 100), "")
    assert press(press(undone, "undo"), "redo").table == seat.table
    assert "redo" not in [each["action"] for each in blocks(drawn(lay(undone, "77c"))["panel"], "Button")]


def test_bots_that_wait_for_me_still_wait_after_a_reload():
    assert drawn(answered(reloaded(after_first_turn(seat_for(speed=Speed.WAITING)))))["tick"] is None


def test_a_phone_keeps_its_shortcuts_without_the_tracker():
    assert list(drawn(seat_for(tracker=False))["shortcuts"]) == ["panel", "bar"]
