"""The coach at the Play table, with the real search."""

import json
from dataclasses import replace

import pytest

from tests.ui.playing import (
    after_bots,
    answered,
    asking,
    drawn,
    lay,
    played_out,
    press,
    seat_for,
    update,
)
from tests.ui.tabs import blocks
from thegame import GameError
from thegame.bots import load_bot
from thegame.coach import advise
from thegame.engine.notation import Record, read, read_turn
from thegame.ui.jobs import JobAnswer, PartDone
from thegame.ui.play.coach import Mode
from thegame.ui.play.state import PlayState
from thegame.ui.turn import Hint

BLUNDER = "77a 84b"


def hinted(seat, steps=3):
    for _ in range(steps):
        seat = answered(press(seat, "hint"))
    return seat


def marked(seat):
    return {card["card"]: card["hint"] for card in drawn(seat)["table"]["hand"] if card.get("hint")}


def test_a_hint_gives_the_turn_away_only_at_its_third_step():
    nudge, idea, whole = (hinted(seat_for(), steps) for steps in (1, 2, 3))
    assert len({drawn(seat)["gist"] for seat in (nudge, idea, whole)}) == 3
    assert not any(card["lit"] for card in drawn(nudge)["table"]["hand"])
    assert marked(nudge) == marked(idea) == {}
    best = advise(whole.view).advised.turn
    assert marked(whole) == {card: {"order": order, "pile": pile.name} for order, (card, pile) in enumerate(best, 1)}


def test_a_hint_goes_on_while_it_is_followed_and_finishes_a_turn_that_i_began():
    seat = hinted(seat_for())
    assert answered(lay(seat, str(seat.advice.advised.turn[0]))).advice.view.played == 1
    strayed = lay(seat, "63a")
    assert strayed.advice is None
    assert hinted(strayed).advice == advise(strayed.view)


def test_a_late_hint_is_never_shown():
    asked = press(seat_for(), "hint")
    question = asked.hint
    assert question in asking(asked)
    moved = press(lay(asked, "9a"), "hint")
    assert update(moved, JobAnswer(question, question.work())).advice is None
    assert update(moved, PartDone(question, 0.5)) is moved


def test_a_coach_that_is_off_says_nothing():
    seat = press(press(lay(seat_for(coach=Mode.OFF), "9a"), "hint"), "why")
    assert seat.questions == ()
    assert "hint" not in [button["action"] for button in blocks(drawn(seat)["actions"], "Button")]


def test_the_coach_judges_my_last_turn_even_after_the_bots_have_played():
    seat = after_bots(press(lay(seat_for(), BLUNDER), "end-turn"))
    seat = answered(press(seat, "why"))
    assert seat.graded.grade.is_costly
    assert "The coach's turn: " in json.dumps(drawn(seat)["panel"])


def test_a_watching_coach_stops_a_costly_turn_before_the_draw():
    start = seat_for(coach=Mode.WATCHING)
    laid = lay(start, BLUNDER)
    stopped = answered(press(laid, "end-turn"))
    assert stopped.table.game == laid.table.game
    assert "The coach's turn: " not in json.dumps(drawn(stopped))
    assert press(stopped, "end-turn").table.game == laid.table.game
    assert press(stopped, "go-on").table.game.mover == 2
    assert (press(stopped, "rethink").table.game, press(stopped, "rethink").table.record.practice) == (
        start.table.game,
        False,
    )
    assert marked(answered(press(stopped, "show-me")))


def test_a_watching_coach_lets_a_good_turn_through():
    seat = seat_for(coach=Mode.WATCHING)
    while turn := advise(seat.view).advised.turn:
        seat = lay(seat, str(turn[0]))
    assert answered(press(seat, "end-turn")).table.game.mover == 2


def test_a_watching_coach_holds_the_card_that_would_lose_the_game():
    deck = [2, 3, 4, 50, 51, 97, 98, 99, 60, 61, 62, 63]
    deck += [card for card in range(2, 100) if card not in deck]
    record = read(f"deck: {' '.join(map(str, deck))}\n99a 98b 2c")
    seat = replace(PlayState.of(Record.of(record.game)), coach=Mode.WATCHING)
    held = lay(seat, "3d")
    assert (held.table.over, held.table.game) == (False, seat.table.game)
    assert press(held, "go-on").table.over


def test_a_coach_that_fails_holds_nothing_up():
    seat = press(lay(seat_for(coach=Mode.WATCHING), BLUNDER), "end-turn")
    seat = update(seat, JobAnswer(seat.coach_help.verdict, GameError("No answer.")))
    assert (seat.table.game.mover, drawn(seat)["message"]) == (2, "No answer.")


def test_a_deep_look_shows_progress_beside_the_quick_answer_and_can_be_cancelled():
    quick = hinted(seat_for())
    deep = update(press(quick, "deeper"), PartDone(Hint(quick.view, deep=True), 0.4))
    assert deep.advice == quick.advice
    assert '"share": 0.4' in json.dumps(drawn(deep)["panel"])
    assert asking(press(deep, "cancel")) == []


def test_a_hint_while_i_wait_stops_the_bots_and_says_what_to_ask():
    seat = press(press(lay(seat_for(), "9a 42a"), "end-turn"), "hint")
    assert seat.paused
    assert drawn(seat)["gist"].startswith("Ask ")


@pytest.mark.slow
def test_the_end_screen_names_something_done_well_and_something_to_practise():
    panel = json.dumps(drawn(answered(played_out(seat_for(players=1))))["panel"])
    assert "Going well" in panel
    assert "Work on this first" in panel and "tab=tonight&habit=" in panel and "mode=moment" in panel


def test_the_cover_keeps_a_good_turns_grade_and_none_of_its_cards():
    seat = press(seat_for(bots={}, coach=Mode.WATCHING), "look", "1")
    while turn := advise(seat.view).advised.turn:
        seat = lay(seat, str(turn[0]))
    covered = answered(press(seat, "end-turn"))
    assert drawn(covered)["message"].startswith("That turn: best")
    assert (covered.covered, covered.coach_help.verdict) == (True, None)


def test_a_hint_asked_during_compilation_says_so():
    assert "starting up" in drawn(press(replace(seat_for(), search_ready=False), "hint"))["gist"]


def test_a_notebooks_own_advisor_gives_the_verdicts_as_well_as_the_hints():
    def reckless(view, deep, progress):
        advice = advise(view, read_turn(BLUNDER))
        return replace(advice, advised=advice.tried, tried=None)

    def is_right(advisor):
        seat = press(lay(seat_for(coach=Mode.WATCHING, advisor=advisor), BLUNDER), "end-turn")
        return seat.coach_help.verdict.work().grade.is_right

    assert set(marked(hinted(seat_for(advisor=reckless)))) == {77, 84}
    assert is_right(reckless) and not is_right(advise)


@pytest.mark.slow
def test_a_notebooks_own_advisor_reviews_the_game_too_and_its_grades_stay_out_of_the_progress():
    def greedy(view, deep, progress):
        advice = advise(view, load_bot("greedy").plan(view))
        return replace(advice, advised=advice.tried, tried=None)

    def ended(advisor):
        return answered(played_out(seat_for(players=1, advisor=advisor)))

    def all_right(seat):
        return all(turn.grade.is_right for turn in seat.answers[seat.final_review].turns)

    own, usual = ended(greedy), ended(advise)
    assert all_right(own) and not all_right(usual)
    assert own.review_to_keep is None and usual.review_to_keep is not None
