"""Turns, bots, requests, covers and undo at the Play table."""

from tests.ui.playing import after_bots, played_out, table_for
from tests.ui.tabs import Tab, blocks
from thegame import Pile, Request, Strength, search
from thegame.ui.jobs import JobAnswer
from thegame.ui.play.page import PlayPage


def after_first_turn(tab):
    return tab.lay("9a 84c").press("end-turn")


def test_the_player_ends_the_turn_and_new_cards_are_marked():
    tab = table_for().lay("9a 84c")
    assert tab.state.my_turn
    hand = tab.press("end-turn").frame["table"]["hand"]
    assert [card["card"] for card in hand if card["tag"] == "new"] == [38, 86]


def test_an_illegal_try_says_what_the_pile_accepts_and_changes_nothing():
    tab = table_for().lay("42a")
    game = tab.state.table.game
    assert tab.lay("39a").state.table.game == game
    assert tab.message == "39 does not fit pile A: it takes cards above 42, or exactly 32."


def test_a_repeated_click_plays_once_and_ends_one_turn():
    tab = table_for(players=1).lay("9a 9a 9b 22a")
    assert tab.tops == [22, 1, 100, 100]
    earlier = tab.frame["revision"]
    ended = tab.press("end-turn").state
    assert tab.press("undo", revision=earlier).state == ended
    assert tab.press("end-turn", revision=earlier).state == ended


def test_a_bot_plays_one_card_a_tick_and_its_turn_stays_marked():
    tab = after_first_turn(table_for()).answer()
    plan = tab.state.table.plan
    assert tab.press("tick").state.table.laid == plan[:1]
    piles = after_bots(tab).frame["table"]["piles"]
    assert sorted(card for pile in piles for card in pile["last"]) == sorted(play.card for play in plan)


def test_bots_wait_longest_before_their_first_card_and_not_at_all_behind_a_sheet_or_pause():
    def waiting():
        return after_first_turn(table_for()).answer()

    first = waiting().frame["tick"]
    assert waiting().press("tick").frame["tick"] < first < waiting().press("speed", "slow").frame["tick"]
    for stopped in (waiting().press("pause", "on"), waiting().press("sheet", "rules")):
        assert stopped.frame["tick"] is None
        assert stopped.press("tick").state.table.game == waiting().state.table.game
    assert after_first_turn(table_for(speed="waiting")).state.paused


def test_a_bot_heeds_my_request_and_its_earlier_plan_is_dropped():
    tab = after_first_turn(table_for())
    (question,) = tab.asking
    plan, tops = question.work(), tab.tops
    pile = max(plan, key=lambda play: play.pile.jump(tops[play.pile], play.card)).pile
    tab.answer().press("ask", "keep-off", pile=pile)
    assert Request(1, Strength.KEEP_OFF, pile) in tab.state.table.game.requests
    assert tab.feed(JobAnswer(question, plan)).state.table.plan is None
    assert tab.answer().state.table.plan != plan
    assert tab.press("ask", "clear", pile=pile).state.table.game.requests == ()


def test_bots_ask_while_i_am_to_move_and_i_cannot():
    tab = table_for()
    game = tab.state.table.game
    assert {request.seat for request in game.requests} == {2}
    assert tab.press("ask", "careful", pile=Pile.C).state.table.game == game


def test_undo_within_a_turn_is_free_and_the_card_no_longer_counts():
    tab, game = table_for().lay("9a 84c").press("undo"), table_for().lay("9a").state.table.game
    assert (tab.state.table.game, tab.state.table.record.practice) == (game, False)
    assert tab.press("end-turn").state.table.game == game


def test_undo_across_a_draw_is_practice():
    tab = table_for().lay("9a 84c")
    before = tab.state.table.game
    table = after_bots(tab.press("end-turn")).press("undo").state.table
    assert (table.game, table.record.practice, tab.frame["table"]["badge"]) == (before, True, "Practice")


def test_a_cover_falls_between_people_and_a_waiting_one_may_look_and_ask():
    tab = table_for(bots={})
    assert tab.state.covered
    game = after_first_turn(tab.press("look", 1)).state.table.game
    assert tab.frame["table"]["hand"] == []
    assert tab.lay("2b").state.table.game == tab.press("undo").state.table.game == game
    tab.press("look", 1).press("ask", "careful", pile=Pile.A).press("cover").press("look", 2)
    assert tab.hand == list(game.hands[1])
    assert tab.state.view.requests == (Request(1, Strength.CAREFUL, Pile.A),)


def test_nobody_may_look_at_a_bots_hand():
    assert table_for(players=3, bots={2: "greedy"}).press("look", 2).state.covered


def test_the_planner_stands_in_until_the_expert_is_compiled(monkeypatch):
    monkeypatch.setattr(search, "is_ready", lambda: False)
    tab = after_first_turn(table_for(bots={2: "expert"}))
    assert "The expert bot is starting up" in tab.message
    assert [question.bot for question in tab.press("tick").asking] == ["planner"]
    assert "planner" in tab.message
    monkeypatch.setattr(search, "is_ready", lambda: True)
    assert not after_bots(tab).state.standing_in


def test_the_end_screen_gives_the_score_the_deal_and_ways_on():
    tab = played_out(table_for(coach="off"))
    shown, game = tab.frame, tab.state.table.game
    assert f"{game.cards_left} card" in shown["message"]
    assert shown["table"]["seats"][1]["cards"] == list(game.hands[1])
    (deal,) = [block for block in shown["panel"] if block["kind"] == "Fold"]
    assert deal["blocks"][-1]["cards"] == list(game.order)
    assert [each["action"] for each in blocks(shown["actions"], "Button")] == ["same-deal", "next-deal"]
    assert Tab(PlayPage, **tab.address).press("undo").state.table.record.practice
    again = tab.press("same-deal").state.table
    assert (again.game.order, again.untouched, again.record.practice) == (game.order, True, True)


def test_a_table_of_bots_plays_to_the_end_on_its_own():
    assert after_bots(table_for(players=3, bots=dict.fromkeys((1, 2, 3), "greedy"))).state.table.over


def test_undoing_another_persons_turn_asks_first_and_can_be_redone():
    tab = after_first_turn(table_for(bots={}).press("look", 1)).press("look", 2)
    table = tab.lay("2b 90d").press("end-turn").press("look", 1).state.table
    tab.press("undo")
    assert (tab.state.table, tab.frame["sheet"][0]["text"]) == (table, "Take back other people's turns?")
    assert (tab.press("undo-turns").tops, tab.state.sheet) == ([9, 1, 84, 100], "")
    assert tab.presses("undo", "redo").state.table == table
    assert tab.presses("undo", "undo-turns").find("Button", action="redo")
    assert not tab.lay("77c").find("Button", action="redo")


def test_bots_that_wait_for_me_still_wait_after_a_reload():
    assert after_first_turn(table_for(speed="waiting")).reloaded().answer().frame["tick"] is None


def test_a_phone_keeps_its_shortcuts_without_the_tracker():
    assert list(table_for(tracker="off").frame["shortcuts"]) == ["panel", "bar"]
