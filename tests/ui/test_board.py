import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.tabs import Tab
from thegame import Game, Pile, Play, Rules
from thegame.charts import Drawing, Situation
from thegame.engine.notation import read
from thegame.language import translator
from thegame.ui.board import Board, Scene
from thegame.ui.board.scene import frame
from thegame.ui.browser import Event
from thegame.ui.play.page import PlayPage
from thegame.ui.turn import Attempt

say = translator("en")
VIEW = read("tops: 37 60 65 100\nhand: 27 40 61 75\nunseen: 30 38 62 70\nplayers: 2\nothers: 4").view


def previews(scene, card):
    (held,) = [each for each in frame(say, scene)["table"]["hand"] if each["card"] == card]
    return [(each["kind"], each["jump"], each["cost"]) for each in held["previews"]]


def test_a_chosen_card_shows_fit_jump_and_live_cards_on_every_pile():
    assert previews(Scene(VIEW, playable=True), 27) == [
        ("trick", "Backward trick!", "wins back 1 card"),
        ("misfit", "does not fit", ""),
        ("fits", "Jump", "skips 5 cards"),
        ("fits", "Jump", "skips 7 cards"),
    ]
    assert previews(Scene(VIEW, playable=True), 61)[1] == ("free", "Small step", "skips nothing")


def test_without_the_tracker_the_table_remembers_no_played_card():
    scene = Scene(VIEW, playable=True, tracker=False)
    assert previews(scene, 61)[1] == ("fits", "+1", "")
    assert frame(say, scene)["table"]["piles"][1]["label"].endswith("trick 50")
    assert frame(say, Scene(VIEW))["table"]["piles"][1]["label"].endswith("trick card 50 is gone")


def test_a_covered_hand_is_not_sent():
    table = frame(say, Scene(VIEW, covered=True))["table"]
    assert (table["hand"], table["faceDown"]) == ([], 4)


def test_a_played_card_leaves_a_gap_in_its_place():
    attempt = Attempt(VIEW).update(Event("play", card=40, pile=Pile.A))
    hand = frame(say, attempt.scene(say))["table"]["hand"]
    assert [(each["card"], "gap" in each) for each in hand] == [(27, False), (40, True), (61, False), (75, False)]


def test_an_attempt_refuses_with_what_the_pile_accepts():
    attempt = Attempt(VIEW).update(Event("play", card=40, pile=Pile.B))
    assert attempt.turn == ()
    assert "above 60, or exactly 50" in attempt.scene(say, message="Try it.").message


def test_a_card_taken_back_no_longer_counts():
    attempt = Attempt(Game.deal(Rules(2), 42).view())
    for event in (Event("play", card=9, pile=Pile.A), Event("play", card=84, pile=Pile.C), Event("undo")):
        attempt = attempt.update(event)
    assert attempt.turn == (Play(9, Pile.A),)
    assert not attempt.update(Event("end-turn")).finished
    assert attempt.update(Event("play", card=84, pile=Pile.D)).update(Event("end-turn")).finished


@pytest.mark.parametrize("pile", [-1, 4, 0, "e", "", None, ["a"]])
def test_a_pile_that_does_not_exist_plays_nothing(pile):
    assert Attempt(VIEW).update(Event.read({"action": "play", "card": 40, "pile": pile})) == Attempt(VIEW)


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@pytest.mark.slow
@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.dictionaries(st.sampled_from(["action", "value", "card", "pile", "revision", "data"]), JSON))
def test_any_message_is_a_well_typed_event(message):
    event = Event.read(message)
    assert [type(each) for each in (event.action, event.value, event.revision, event.data)] == [str, str, int, bytes]
    assert event.card in (None, *range(2, 100))


def test_a_repeated_message_is_handled_once():
    heard = []
    board = Board(heard.append)
    for ticket in "aaba":
        board.receive({"action": "upload", "data": base64.b64encode(b"seed: 1").decode(), "ticket": ticket})
    assert [event.data for event in heard] == [b"seed: 1"] * 2


def test_the_notebook_table_shows_itself_and_tells_its_game():
    from thegame.ui import table

    shown = table(Game.deal(Rules(), 42), lang="ru")
    assert "application/vnd.jupyter.widget-view+json" in shown._repr_mimebundle_()[0]
    board = shown.widget
    board.receive({"action": "play", "card": 9, "pile": "a", "revision": 1})
    assert shown.game.tops == shown.view.tops == (9, 1, 100, 100)
    assert "Колода" in json.dumps(board.frame, ensure_ascii=False)
    assert (board.address, board.library) == ({}, "")


def painted(tab):
    """The situations that a tab's board hands to its pictures, from now on."""
    seen = []
    tab.loop.board.draw_with({"ranges": lambda situation, width: seen.append(situation) or Drawing({"a": 1}, {}, "")})
    return seen


@pytest.mark.slow
def test_the_pictures_get_the_coachs_turn_only_at_the_third_press():
    tab = Tab(PlayPage, seed=42, players=1)
    seen = painted(tab)
    tab.press("hint").answer().press("hint").answer()
    assert seen == [Situation(tab.state.view, names=seen[0].names)], "nothing new to draw, so nothing was drawn again"
    tab.press("hint").answer()
    marked = sorted((card["hint"]["order"], card["card"]) for card in tab.frame["table"]["hand"] if card["hint"])
    assert marked and [play.card for play in seen[-1].hinted] == [card for _, card in marked]


def test_a_covered_hand_sends_no_picture():
    board = Board()
    board.draw_with({"ranges": lambda situation, width: Drawing({"a": 1}, {"hand": situation.view.hand}, "")})
    board.show(say, Scene(VIEW, charted=True))
    assert board.plots["ranges"]["datasets"] == {"hand": VIEW.hand}
    for hidden in ({"covered": True}, {"watching": True}):
        board.show(say, Scene(VIEW, charted=True, **hidden))
        assert board.plots == board.frame["pictures"] == {}


def test_a_picture_is_drawn_again_for_a_sensible_width_only():
    board, widths = Board(), []
    board.show(say, Scene(VIEW, charted=True))
    board.draw_with({"ranges": lambda situation, width: widths.append(width)})
    for name, width in (("ranges", 380), ("ranges", 0), ("ranges", "wide"), ("ranges", [380]), ("other", 500)):
        board.receive({"picture": name, "width": width})
    assert widths[1:] == [380]


def test_a_broken_picture_says_so_and_the_game_goes_on(caplog):
    tab = Tab(PlayPage, seed=42, players=1)
    tab.loop.board.draw_with({"ranges": lambda situation, width: 1 / 0})
    assert tab.press("play", card=9, pile=Pile.A).state.view.tops[0] == 9 and tab.state.error is None
    assert "error" in tab.frame["pictures"]["ranges"][0] and "ZeroDivisionError" in caplog.text
