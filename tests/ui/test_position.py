"""The editor, and following a real game, without a browser."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thegame import END_TURN, Game, Pile, Play, Request, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import Record, read, to_link, write
from thegame.language import translator
from thegame.ui.board import Event
from thegame.ui.board.frame import frame
from thegame.ui.position.desk import Desk, update
from thegame.ui.position.entries import BRUSHES, Entries, entries_at_fault
from thegame.ui.position.forms import form
from thegame.ui.position.scene import Counsel, scene
from thegame.ui.visit import Visit

say = translator("en")
ENTRIES = Entries(a="23", b="47", c="88", d="61", hand="26 34 36 55 59 70 84", gone="2-12, 90–97")
FORGOTTEN = replace(ENTRIES, memory="deck", deck="40")


def after(desk, *events):
    for event in events:
        desk = update(desk, Event(event) if isinstance(event, str) else event)
    return desk


def taps(*cards):
    return [Event("tap", card=card) for card in cards]


def test_tapping_fills_the_tops_in_turn_and_then_the_hand():
    desk = after(Desk(entries=Entries()), Event("brush", "a"), *taps(23, 47, 88, 61, 26, 34, 35, 35))
    assert desk.entries == Entries(a="23", b="47", c="88", d="61", hand="26 34")


def test_a_tapped_card_leaves_its_old_place():
    entries = ENTRIES.tapped("hand", 5).tapped("gone", 23)
    assert (entries.a, entries.gone, entries.hand[:4]) == ("", "2–4, 6–12, 23, 90–97", "5 26")


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"hand": ""}, "hand", "Enter the cards"),
        ({"hand": "26 34 36 55 59 70"}, "hand", "size of 7, not 6"),
        ({"hand": "26 34 36 55 59 70 70"}, "hand", "70"),
        ({"hand": "26 34 36 55 59 70 x"}, "hand", "x"),
        ({"hand": "23 34 36 55 59 70 84"}, "hand", "both in the hand and on top"),
        ({"gone": "26"}, "gone", "both in the hand and among the played"),
        ({"gone": "2 " * 300}, "gone", "at most 400"),
        ({"c": "101"}, "c", "Pile C cannot show 101"),
        ({"b": "4o"}, "b", "“4o”"),
        ({"memory": "deck"}, "deck", "Count the cards"),
        ({"memory": "deck", "deck": "90"}, "deck", "at most 80"),
        ({"others": "7 7"}, "others", "one hand size"),
        ({"mover": "3"}, "mover", "no seat 3"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause_and_the_entries_stay(change, field, cause):
    entries = replace(ENTRIES, **change)
    desk = after(Desk(entries=entries), "study")
    assert (desk.entries, desk.record) == (entries, None)
    assert cause in form(say, desk)["notice"]["text"]
    assert entries_at_fault(desk.error) == (field,)


def test_a_tap_does_not_wipe_text_that_cannot_be_read():
    desk = after(Desk(entries=replace(ENTRIES, hand="26 3x")), *taps(40))
    assert desk.error and desk.entries.hand == "26 3x"


def test_forgotten_cards_are_saved_as_a_deck_size_and_any_card_may_still_turn_up():
    desk = after(Desk(entries=FORGOTTEN), "study")
    assert "deck-size: 40" in write(desk.record)
    guessed_gone = [card for card in desk.record.view.gone if card not in desk.record.view.tops][:2]
    desk = after(desk, Event("play-turn", "26a 59d"), "end-turn", *taps(*guessed_gone), "draw")
    assert set(guessed_gone) <= set(desk.record.view.hand)
    assert desk.record.view.deck_size == 38


@pytest.mark.parametrize(("players", "seed"), [(1, 1), (3, 4)])
def test_a_real_game_is_followed_to_its_end_and_saved(players, seed):
    game = play_out(Game.deal(Rules(players), seed), load_bot("planner"))
    games = list(game.history())
    desk = after(Desk(entries=Entries.of(games[0].view(1), guessing=False)), "study")
    for before, step, now in zip(games, game.steps, games[1:], strict=False):
        if isinstance(step, Request):
            events = [Event("ask", step.strength, pile=step.pile) if step.seat == 1 else Event("asked", str(step))]
        elif step is END_TURN:
            drawn = set(now.hands[0]) - set(before.hands[0])
            events = ["end-turn", *taps(*drawn), *["draw"] * bool(drawn)]
        elif before.mover == 1:
            events = [Event("play", card=step.card, pile=step.pile)]
        else:
            events = [*taps(step.card), Event("lay", pile=step.pile)]
        desk = after(desk, *events)
        assert (desk.error, desk.record.view) == (None, now.view(1))
    assert read(write(desk.record)).view == game.view(1)
    assert Desk.arriving({"g": to_link(desk.record)}).record.seen == desk.record.seen


def test_a_partners_misfit_is_refused_and_undo_goes_back_across_a_draw():
    desk = after(Desk(entries=ENTRIES), "study", Event("play-turn", "26a 59d"), "end-turn", *taps(13, 14), "draw")
    refused = after(desk, *taps(40), Event("lay", pile=Pile.B))
    assert (refused.record, refused.selected) == (desk.record, 40)
    assert "does not fit pile B" in form(say, refused)["notice"]["text"]
    assert after(desk, "undo").record.seen == (Play(26, Pile.A), Play(59, Pile.D))


def test_editing_without_a_change_keeps_the_turns_and_a_change_keeps_the_requests():
    desk = after(Desk(entries=ENTRIES), "study", Event("asked", "2 keep-off b"))
    assert after(desk, "edit", "study").record is desk.record
    changed = after(desk, "edit", Event("brush", "gone"), *taps(15), "study").record
    assert (changed.view.requests, 15 in changed.view.gone) == (desk.record.view.requests, True)


def test_a_broken_file_or_link_loses_nothing():
    desk = after(Desk(entries=ENTRIES), "open", Event("paste", "tops: 1 2\nhand: 5"))
    assert (desk.entries, desk.pasted, desk.error.line) == (ENTRIES, "tops: 1 2\nhand: 5", 1)
    arrived = Desk.arriving({"g": "1.broken", **ENTRIES.texts()})
    assert arrived.entries == ENTRIES and arrived.error


def test_a_whole_game_is_opened_without_its_hidden_cards():
    game = Game.deal(Rules(3), 42, first=2)
    desk = after(Desk(entries=ENTRIES), Event("upload", data=write(Record.of(game)).encode("utf-16")))
    assert (desk.record.game, desk.record.view.hand) == (None, game.hands[1])


def test_an_address_of_the_editor_keeps_opening():
    address = "page=review&tab=position&players=2&rules=standard&a=23&b=47&c=88&d=61&hand=26+34+36+55+59+70+84"
    assert (
        Desk.arriving(dict(parse_qsl(f"{address}&memory=cards&gone=2-12%2C+90%E2%80%9397&mover=1"))).entries == ENTRIES
    )


ACTIONS = "tap brush study edit undo end-turn draw lay play play-turn ask asked select clear cancel paste"
EVENTS = st.builds(
    Event,
    st.sampled_from(ACTIONS.split()),
    st.sampled_from([*BRUSHES, "26a 59d", "careful", "2 keep-off a", "1 clear a"]) | st.text(max_size=5),
    st.none() | st.sampled_from([13, 14, 26, 50, 59]) | st.integers(2, 99),
    st.none() | st.sampled_from(Pile),
)
TYPED = st.dictionaries(st.sampled_from(list(ENTRIES.texts())), st.text("0123456789 -,x²", max_size=4), max_size=2)


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([ENTRIES, FORGOTTEN]), TYPED, st.lists(EVENTS, max_size=12))
def test_whatever_is_typed_or_pressed_the_page_can_be_drawn(entries, typed, events):
    desk = Desk(entries=entries.typed(typed))
    for event in ["study", *events]:
        desk = after(desk, event)
        assert desk.entries or desk.record
        json.dumps([form(say, desk), frame(say, scene(Visit(), desk, Counsel(), 0))])
