"""Compare turns, and the turns that the charts follow."""

from functools import partial

import pytest

from tests.tables import view_of
from tests.ui import reviewing
from tests.ui.tabs import Tab
from thegame import Pile
from thegame.coach import cards_at_risk, room
from thegame.coach.themes import Tip
from thegame.course.lessons import syllabus
from thegame.course.topics import tips_of
from thegame.engine.notation import read_turn
from thegame.language import translator
from thegame.ui.comparing import Risks, TurnName
from thegame.ui.play.page import PlayPage
from thegame.ui.position import PositionPage
from thegame.ui.review import view as review_view

EN = translator("en")
# The network would crash D from 76 to 41, though a turn on A is about as good.
FAR_FETCHED = (
    "tops: 60 17 75 76/hand: 31 41 43 44 81 90 91 97/"
    "unseen: 5 7 8 10 14 16 18-25 28-30 32 35 36 38-40 42 46-55 57 59 61-64 67-74 77-79 83 85 92 95 96 98 99"
)

solo = partial(Tab, PlayPage, seed=42, players=1)


def hinted(tab, steps=3):
    for _ in range(steps):
        tab.press("hint")
    tab.answer()
    return tab


def kinds(blocks):
    return [block["kind"] for block in blocks]


def test_more_opens_two_turns_and_closes_again():
    tab = hinted(solo()).press("more", "hint")
    assert tab.state.two_turns.turns[0] == tab.state.advice.advised.turn != tab.state.two_turns.turns[1]
    assert "Fold" in kinds(tab.frame["sheet"])
    assert not tab.press("close").frame["sheet"] and tab.state.coach_help.hint == 3


def test_more_gives_nothing_away_before_the_whole_turn_is_shown():
    tab = hinted(solo(), 2).press("more", "hint")
    assert tab.state.two_turns is None and not tab.state.charted.turns


def test_any_two_turns_can_be_built_and_compared():
    tab = hinted(solo()).press("more", "hint")
    for _ in range(8):
        tab.press("two-turns-second-back")
    tab.press("two-turns-second-add", "84a")
    assert "at least 1 more card" in tab.words and "Fold" not in kinds(tab.frame["sheet"])
    tab.press("two-turns-second-add", "9c").answer()
    assert "Tip:" in str(tab.frame["sheet"])
    assert tab.state.view.played == 0


@pytest.mark.parametrize(
    ("action", "value"), [("two-turns-second-add", "2a"), ("two-turns-third-back", ""), ("two-turns-", "x")]
)
def test_what_is_not_on_offer_changes_nothing(action, value):
    tab = hinted(solo()).press("more", "hint")
    before = tab.state.two_turns
    assert tab.press(action, value).state.two_turns == before and tab.state.error is None


def test_the_charts_follow_the_chosen_card_my_turn_and_the_coachs():
    tab = solo().press("play", card=9, pile=Pile.A).press("select", card=22)
    start, turns = tab.state.charted
    assert start.played == 0 and [len(turn) for turn in turns.values()] == [1, 2]
    assert room(start)[10] == 4 and room(start, turns[TurnName.CHOSEN])[10] == 3
    assert hinted(tab).state.charted.turns[TurnName.COACH][0].card == 9


def test_rollouts_are_made_only_for_a_chart_in_sight():
    def asked(tab):
        return any(isinstance(question, Risks) for question in tab.loop.page.questions(tab.state))

    tab = solo()
    assert not asked(tab) and asked(tab.press("risks", "on")) and not asked(tab.press("coach", "off"))
    assert not asked(solo().press("risks", "on").press("risks", "off"))


def test_a_stranded_card_is_always_left_and_a_safe_one_never():

    view = view_of("players: 3/tops: 60 99 2 3/hand: 62 70/unseen: 65 80/others: 1 1")
    careful, rash = cards_at_risk(view, [read_turn("62a"), read_turn("70a")])
    assert rash[65] == rash[62] == 1 and rash[80] < 1 and careful[65] < 1 and 62 not in careful


def test_more_calls_partners_as_the_table_does():
    tab = hinted(Tab(PlayPage, seed=42, players=3).answer()).press("more", "hint")
    assert "Bot 3 says" in tab.words and "Player 3" not in tab.words


def test_reviews_charts_keep_a_hidden_answer_and_then_show_it():
    turn = reviewing.graded().turn(reviewing.graded().moments[0])
    page = reviewing.opened().press("turn", turn.number)
    assert review_view.choices(page.state).turns == {TurnName.PLAYED: turn.played}
    assert review_view.choices(page.press("retry", turn.number).state).turns == {}
    assert review_view.choices(reviewing.tried(page, turn.played).state).turns == {TurnName.TRY: turn.played}
    assert review_view.choices(page.press("reveal").state).turns == {
        TurnName.TRY: turn.played,
        TurnName.COACH: turn.best,
    }


def test_reviews_rollouts_do_not_cancel_its_other_work():
    page = reviewing.opened().press("turn", len(reviewing.graded().turns) - 2).press("risks", "on").press("deep")
    task = page.state.task
    assert task and page.answer(Risks).state.task == task
    assert page.state.answer(review_view.risks_question(page.state), list)


def test_any_position_compares_the_chosen_card_with_the_coach_unless_it_guesses():
    entries = {"a": "23", "b": "47", "c": "88", "d": "61", "hand": "26 34 36 55 59 70 84", "gone": "2-12"}
    tab = Tab(PositionPage, **entries).press("study").answer()
    assert TurnName.COACH in tab.state.charted.turns and tab.state.risks is None
    assert tab.press("select", card=26).state.charted.turns[TurnName.CHOSEN] == read_turn("26a")
    assert tab.press("risks", "on").answer().state.answer(tab.state.risks, list)
    forgotten = Tab(PositionPage, **entries, memory="deck", deck="40").press("study").press("risks", "on")
    assert forgotten.state.charted is None and forgotten.state.risks is None


def test_the_table_marks_the_turn_that_the_hint_advises():
    tab = Tab(PositionPage).press("open").press("paste", FAR_FETCHED.replace("/", "\n")).press("open-pasted").answer()
    assert reviewing.marked_turn(tab) == {card for card, _ in tab.state.advice.advised.turn}


def test_each_tip_links_to_a_lesson_that_teaches_it():
    for tip in Tip:
        number = tip.advanced_lesson
        lesson = syllabus().lesson(number or tip.theme, advanced=bool(number))
        assert tip in tips_of(lesson.exercises[0].theme)
