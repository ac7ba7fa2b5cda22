"""Turns, bots, requests, covers and undo at the Play table."""

from dataclasses import replace

from tests.ui.playing import after_bots, answered, buttons, drawn, lay, played_out, press, table_for
from thegame import Pile, Request, Strength
from thegame.ui.play.questions import Answer
from thegame.ui.play.state import Mode, Speed
from thegame.ui.play.update import update


def after_first_turn(table):
    return press(lay(table, "9a 84c"), "end-turn")


def test_the_player_ends_the_turn_and_new_cards_are_marked():
    table = lay(table_for(), "9a 84c")
    assert table.my_turn
    hand = drawn(press(table, "end-turn"))["table"]["hand"]
    assert [card["card"] for card in hand if card["tag"] == "new"] == [38, 86]


def test_an_illegal_try_says_what_the_pile_accepts_and_changes_nothing():
    table = lay(table_for(), "42a")
    refused = lay(table, "39a")
    assert refused.game == table.game
    assert drawn(refused)["message"] == "39 does not fit pile A: it takes cards above 42, or exactly 32."


def test_a_repeated_click_plays_once_and_ends_one_turn():
    table = lay(table_for(players=1), "9a 9a 9b 22a")
    assert table.game.tops == (22, 1, 100, 100)
    ended = press(table, "end-turn")
    assert press(ended, "undo", revision=table.revision) is ended
    assert press(ended, "end-turn", revision=table.revision) is ended


def test_a_bot_plays_one_card_a_tick_and_its_turn_stays_marked():
    table = answered(after_first_turn(table_for()))
    plan = table.plan
    assert press(table, "tick").laid == plan[:1]
    piles = drawn(after_bots(table))["table"]["piles"]
    assert sorted(card for pile in piles for card in pile["last"]) == sorted(play.card for play in plan)


def test_bots_wait_longest_before_their_first_card_and_not_at_all_behind_a_sheet_or_pause():
    table = answered(after_first_turn(table_for()))
    assert drawn(table)["tick"] > drawn(press(table, "tick"))["tick"]
    assert drawn(press(table, "speed", "slow"))["tick"] > drawn(table)["tick"]
    for stopped in (press(table, "pause", "on"), press(table, "sheet", "rules")):
        assert drawn(stopped)["tick"] is None
        assert press(stopped, "tick").game == table.game
    assert after_first_turn(table_for(speed=Speed.WAITING)).paused


def test_a_bot_heeds_my_request_and_its_earlier_plan_is_dropped():
    asking = after_first_turn(table_for())
    (question,) = asking.open_questions
    plan = question.work()
    pile = max(plan, key=lambda play: play.pile.jump(asking.game.tops[play.pile], play.card)).pile
    asked = press(answered(asking), "ask", "keep-off", pile=pile)
    assert Request(1, Strength.KEEP_OFF, pile) in asked.game.requests
    assert update(asked, Answer(question, plan)).plan is None
    assert answered(asked).plan != plan
    assert press(asked, "ask", "clear", pile=pile).game.requests == ()


def test_bots_ask_while_i_am_to_move_and_i_cannot():
    table = table_for()
    assert {request.seat for request in table.game.requests} == {2}
    assert press(table, "ask", "careful", pile=Pile.C).game == table.game


def test_undo_within_a_turn_is_free_and_the_card_no_longer_counts():
    table = press(lay(table_for(), "9a 84c"), "undo")
    assert (table.game, table.record.practice) == (lay(table_for(), "9a").game, False)
    assert press(table, "end-turn").game == table.game


def test_undo_across_a_draw_is_practice():
    before = lay(table_for(), "9a 84c")
    table = press(after_bots(press(before, "end-turn")), "undo")
    assert (table.game, table.record.practice) == (before.game, True)
    assert drawn(table)["table"]["badge"] == "Practice"


def test_a_cover_falls_between_people_and_a_waiting_one_may_look_and_ask():
    table = table_for(bots={})
    assert table.covered
    table = after_first_turn(press(table, "look", "1"))
    assert drawn(table)["table"]["hand"] == []
    assert lay(table, "2b").game == press(table, "undo").game == table.game
    table = press(press(press(table, "look", "1"), "ask", "careful", pile=Pile.A), "cover")
    table = press(table, "look", "2")
    assert [card["card"] for card in drawn(table)["table"]["hand"]] == list(table.game.hands[1])
    assert table.view.requests == (Request(1, Strength.CAREFUL, Pile.A),)


def test_nobody_may_look_at_a_bots_hand():
    table = table_for(players=3, bots={2: "greedy"})
    assert press(table, "look", "2").covered


def test_the_planner_stands_in_until_the_expert_is_compiled():
    table = after_first_turn(replace(table_for(bots={2: "expert"}), search_ready=False))
    assert "The expert is starting up" in drawn(table)["message"]
    table = press(table, "tick")
    assert [question.bot for question in table.questions] == ["planner"]
    assert "planner" in drawn(table)["message"]
    assert not after_bots(replace(table, search_ready=True)).standing_in


def test_the_end_screen_gives_the_score_the_deal_and_ways_on():
    table = played_out(table_for(coach=Mode.OFF))
    shown = drawn(table)
    assert f"{table.game.cards_left} card" in shown["message"]
    assert shown["table"]["seats"][1]["cards"] == list(table.game.hands[1])
    (deal,) = [block for block in shown["panel"] if block["kind"] == "Fold"]
    assert deal["blocks"][-1]["cards"] == list(table.game.order)
    assert [each["action"] for each in buttons(shown["actions"])] == ["same-deal", "next-deal"]
    again = press(table, "same-deal")
    assert (again.game.order, again.untouched, again.record.practice) == (table.game.order, True, True)
    assert press(table, "undo").record.practice


def test_a_table_of_bots_plays_to_the_end_on_its_own():
    assert after_bots(table_for(players=3, bots=dict.fromkeys((1, 2, 3), "greedy"))).over
