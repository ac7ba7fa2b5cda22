"""The coach at the Play table, with the real search."""

import json
from dataclasses import replace

import pytest

from tests.ui.playing import after_bots, played_out, table_for
from tests.ui.tabs import Tab, blocks
from thegame import GameError, search
from thegame.bots import load_bot
from thegame.coach import advise
from thegame.engine.notation import read, read_turn, to_link
from thegame.ui.jobs import JobAnswer, PartDone
from thegame.ui.play.page import PlayPage
from thegame.ui.turn import Hint

BLUNDER = "77a 84b"


def hinted(tab, steps=3):
    for _ in range(steps):
        tab.send("hint")
    return tab


def marked(tab):
    return {card["card"]: card["hint"] for card in tab.frame["table"]["hand"] if card.get("hint")}


def as_advised(tab):
    while turn := advise(tab.state.view).advised.turn:
        tab.lay(str(turn[0]))
    return tab


def test_a_hint_gives_the_turn_away_only_at_its_third_step():
    nudge, idea, whole = (hinted(table_for(), steps) for steps in (1, 2, 3))
    assert len({tab.frame["gist"] for tab in (nudge, idea, whole)}) == 3
    assert not any(card["lit"] for card in nudge.frame["table"]["hand"])
    assert marked(nudge) == marked(idea) == {}
    best = advise(whole.state.view).advised.turn
    assert marked(whole) == {card: {"order": order, "pile": pile.name} for order, (card, pile) in enumerate(best, 1)}


def test_a_hint_goes_on_while_it_is_followed_and_finishes_a_turn_that_i_began():
    tab = hinted(table_for())
    assert tab.lay(str(tab.state.advice.advised.turn[0])).answer().state.advice.view.played == 1
    strayed = hinted(table_for()).lay("63a")
    assert strayed.state.advice is None
    assert hinted(strayed).state.advice == advise(strayed.state.view)


def test_a_late_hint_is_never_shown():
    tab = table_for().press("hint")
    question = tab.state.hint
    assert question in tab.asking
    moved = tab.lay("9a").press("hint").state
    assert tab.feed(JobAnswer(question, question.work())).state.advice is None
    assert tab.feed(PartDone(question, 0.5)).state == moved


def test_a_coach_that_is_off_says_nothing():
    tab = table_for(coach="off").lay("9a").presses("hint", "why")
    assert tab.state.questions == ()
    assert "hint" not in [button["action"] for button in blocks(tab.frame["actions"], "Button")]


def test_the_coach_judges_my_last_turn_even_after_the_bots_have_played():
    tab = after_bots(table_for().lay(BLUNDER).press("end-turn")).send("why")
    assert tab.state.graded.grade.is_costly
    assert "The coach's turn: " in json.dumps(tab.frame["panel"])


def test_a_watching_coach_stops_a_costly_turn_before_the_draw():
    def stopped():
        return table_for(coach="watching").play(BLUNDER)

    start, laid = (table_for().lay(turn).state.table.game for turn in ("", BLUNDER))
    assert stopped().state.table.game == stopped().press("end-turn").state.table.game == laid
    assert "The coach's turn: " not in stopped().words
    assert stopped().press("go-on").state.table.game.mover == 2
    again = stopped().press("rethink").state.table
    assert (again.game, again.record.practice) == (start, False)
    assert marked(stopped().send("show-me"))


def test_a_watching_coach_lets_a_good_turn_through():
    assert as_advised(table_for(coach="watching")).send("end-turn").state.table.game.mover == 2


def test_a_watching_coach_holds_the_card_that_would_lose_the_game():
    deck = [2, 3, 4, 50, 51, 97, 98, 99, 60, 61, 62, 63]
    deck += [card for card in range(2, 100) if card not in deck]
    record = read(f"deck: {' '.join(map(str, deck))}\n99a 98b 2c")
    tab = Tab(PlayPage, g=to_link(record), coach="watching").lay("3d")
    assert (tab.state.table.over, tab.state.table.game) == (False, record.game)
    assert tab.press("go-on").state.table.over


def test_a_coach_that_fails_holds_nothing_up():
    tab = table_for(coach="watching").lay(BLUNDER).press("end-turn")
    tab.feed(JobAnswer(tab.state.coach_help.verdict, GameError("No answer.")))
    assert (tab.state.table.game.mover, tab.message) == (2, "No answer.")


def test_a_deep_look_shows_progress_beside_the_quick_answer_and_can_be_cancelled():
    tab = hinted(table_for())
    quick = tab.state
    assert tab.press("deeper").feed(PartDone(Hint(quick.view, deep=True), 0.4)).state.advice == quick.advice
    assert '"share": 0.4' in json.dumps(tab.frame["panel"])
    assert tab.press("cancel").asking == []


def test_a_hint_while_i_wait_stops_the_bots_and_says_what_to_ask():
    tab = table_for().lay("9a 42a").presses("end-turn", "hint")
    assert tab.state.paused
    assert "“careful”" in tab.frame["gist"]


@pytest.mark.slow
def test_the_end_screen_names_something_done_well_and_something_to_practise():
    panel = json.dumps(played_out(table_for(players=1)).answer().frame["panel"])
    assert "Going well" in panel
    assert "Work on this first" in panel and "tab=tonight&habit=" in panel and "mode=moment" in panel


def test_the_cover_keeps_a_good_turns_grade_and_none_of_its_cards():
    tab = as_advised(table_for(bots={}, coach="watching").press("look", 1)).send("end-turn")
    assert tab.message.startswith("That turn: best")
    assert (tab.state.covered, tab.state.coach_help.verdict) == (True, None)


def test_a_hint_asked_during_compilation_says_so(monkeypatch):
    monkeypatch.setattr(search, "is_ready", lambda: False)
    assert "starting up" in table_for().press("hint").frame["gist"]


def test_a_notebooks_own_advisor_gives_the_verdicts_as_well_as_the_hints():
    def reckless(view, deep, progress):
        advice = advise(view, read_turn(BLUNDER))
        return replace(advice, advised=advice.tried, tried=None)

    def is_right(advisor):
        seat = table_for(coach="watching", advisor=advisor).lay(BLUNDER).press("end-turn").state
        return seat.coach_help.verdict.work().grade.is_right

    assert set(marked(hinted(table_for(advisor=reckless)))) == {77, 84}
    assert is_right(reckless) and not is_right(advise)


@pytest.mark.slow
def test_a_notebooks_own_advisor_reviews_the_game_too_and_its_grades_stay_out_of_the_progress():
    def greedy(view, deep, progress):
        advice = advise(view, load_bot("greedy").plan(view))
        return replace(advice, advised=advice.tried, tried=None)

    def ended(advisor):
        return played_out(table_for(players=1, advisor=advisor)).answer().state

    def all_right(seat):
        return all(turn.grade.is_right for turn in seat.answers[seat.final_review].turns)

    own, usual = ended(greedy), ended(advise)
    assert all_right(own) and not all_right(usual)
    assert own.review_to_keep is None and usual.review_to_keep is not None
