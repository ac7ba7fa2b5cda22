"""More, and the turns that the charts follow."""

from functools import partial

import pytest

from tests.tables import view_of
from tests.ui.tabs import Tab
from thegame import Pile
from thegame.coach import cards_at_risk, room
from thegame.engine.notation import read_turn
from thegame.ui.pages.play.choices import Whose, choices
from thegame.ui.pages.play.page import PlayPage
from thegame.ui.pages.play.questions import Risks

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
    assert tab.state.duel.turns[0] == tab.state.advice.best.turn and "Balance" in kinds(tab.frame["sheet"])
    rows = next(block["rows"] for block in tab.frame["sheet"] if block["kind"] == "Balance")
    assert sum(points for _, points, _ in rows[:-1]) == rows[-1][1]
    assert not tab.press("close").frame["sheet"] and tab.state.counsel.hint == 3


def test_more_gives_nothing_away_before_the_whole_turn_is_shown():
    tab = hinted(solo(), 2).press("more", "hint")
    assert tab.state.duel is None and not choices(tab.state).turns


def test_any_two_turns_can_be_built_and_compared():
    tab = hinted(solo()).press("more", "hint")
    for _ in range(8):
        tab.press("duel-second-back")
    tab.press("duel-second-add", "84a")
    assert "at least 1 more card" in tab.words and "Balance" not in kinds(tab.frame["sheet"])
    tab.press("duel-second-add", "9c").answer()
    assert "The second turn" in tab.words and "Balance" in kinds(tab.frame["sheet"])
    assert tab.state.view.played == 0


@pytest.mark.parametrize(("action", "value"), [("duel-second-add", "2a"), ("duel-third-back", ""), ("duel-", "x")])
def test_what_is_not_on_offer_changes_nothing(action, value):
    tab = hinted(solo()).press("more", "hint")
    before = tab.state.duel
    assert tab.press(action, value).state.duel == before and tab.state.error is None


def test_the_charts_follow_the_chosen_card_my_turn_and_the_coachs():
    tab = solo().press("play", card=9, pile=Pile.A).press("select", card=22)
    start, turns = choices(tab.state)
    assert start.played == 0 and [len(turn) for turn in turns.values()] == [1, 2]
    assert room(start)[10] == 4 and room(start, turns[Whose.CHOSEN])[10] == 3
    assert tab.frame["table"]["room"][0]["cards"][10 - 2] == [3, 4, False]
    assert choices(hinted(tab).state).turns[Whose.COACH][0].card == 9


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
