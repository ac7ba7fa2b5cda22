"""The editor, and following a real game, without a browser."""

from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import quick
from tests.ui.tabs import Profile, Tab, blocks
from thegame import END_TURN, Game, Outcome, Pile, Play, Request, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import Record, from_link, read, to_link, write
from thegame.ui.position import PositionPage
from thegame.ui.position.entries import BRUSHES, Entries

ENTRIES = {"a": "23", "b": "47", "c": "88", "d": "61", "hand": "26 34 36 55 59 70 84", "gone": "2-12, 90–97"}
FORGOTTEN = ENTRIES | {"memory": "deck", "deck": "40"}


def editor(entries=ENTRIES, profile=None):
    return Tab(PositionPage, profile, **entries)


def table(entries=ENTRIES, profile=None):
    return editor(entries, profile).press("study")


def opened(text):
    return editor().press("open").press("paste", text.replace("/", "\n")).press("open-pasted")


def tap(tab, *cards):
    for card in cards:
        tab.press("tap", card=card)
    return tab


def first_turn(tab):
    return tap(tab.lay("26a 59d").press("end-turn"), 13, 14).press("draw")


def kept(tab):
    return [entry.record for entry in tab.profile.library.entries.values()]


def actions(tab):
    return {button["action"] for button in blocks(tab.frame, "Button")}


def test_tapping_fills_the_tops_in_turn_and_then_the_hand():
    tab = tap(editor({}).press("brush", "a"), 23, 47, 88, 61, 26, 34, 35, 35)
    assert tab.state.entries == Entries(a="23", b="47", c="88", d="61", hand="26 34")


def test_a_tapped_card_leaves_its_old_place():
    entries = Entries(**ENTRIES).tapped("hand", 5).tapped("gone", 23)
    assert (entries.a, entries.gone, entries.hand[:4]) == ("", "2–4, 6–12, 23, 90–97", "5 26")


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"hand": ""}, "hand", "Enter the cards"),
        ({"hand": "26 34 36 55 59 70"}, "hand", "At a table of 2, a full hand has 7 cards, but yours has 6"),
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
        ({"players": "3"}, "hand", "Check the number of players"),
        ({"fire": "1", "lit": "b"}, "lit", "Pile B is not burning"),
        ({"fire": "1", "lit": "x"}, "lit", "no pile x"),
        ({"mover": "3"}, "mover", "no player 3"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause_and_the_entries_stay(change, field, cause):
    tab = editor(ENTRIES | change)
    entries = tab.state.entries
    assert (tab.press("study").state.entries, tab.state.record) == (entries, None)
    assert cause in tab.frame["error"]
    marked = {each["action"] for each in blocks(tab.frame, "Field") if each["invalid"]} - {"entry-played"}
    assert marked == {f"entry-{field}"} - {"entry-mover"}


def test_a_tap_does_not_wipe_text_that_cannot_be_read():
    tab = tap(editor().press("entry-hand", "26 3x"), 40)
    assert tab.frame["error"] and tab.state.entries.hand == "26 3x"


def test_forgotten_cards_are_saved_as_a_deck_size_and_any_card_may_still_turn_up():
    tab = table(FORGOTTEN).press("download")
    assert "deck-size: 40" in str(tab.downloads)
    view = tab.state.record.view
    guessed_gone = [card for card in view.gone if card not in view.tops][:2]
    view = tap(tab.lay("26a 59d").press("end-turn"), *guessed_gone).press("draw").state.record.view
    assert set(guessed_gone) <= set(view.hand) and view.deck_size == 38


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "seed"), [(Rules(1), 1), (Rules(3, "expert", False), 4), (Rules(2, fire=True, house_hand_size=4), 2)]
)
def test_a_real_game_is_followed_to_its_end_and_kept(rules, seed):
    game = play_out(Game.deal(rules, seed), load_bot("planner"))
    games = list(game.history())
    tab = Tab(PositionPage, g=to_link(games[0]))
    for before, step, now in zip(games, game.steps, games[1:], strict=False):
        if isinstance(step, Request):
            tab.press("ask", step.strength, pile=step.pile) if step.seat == 1 else tab.press("asked", step)
        elif step is END_TURN:
            drawn = set(now.hands[0]) - set(before.hands[0])
            tap(tab.press("end-turn"), *drawn).press("burn" if before.due else "draw")
        elif before.mover == 1:
            tab.lay(str(step))
        else:
            tap(tab, step.card).press("lay", step.pile.letter)
        assert (tab.state.error, tab.state.record.view) == (None, now.view(1))
    if not game.view(1).outcome:
        tab.press("stuck")
    assert [record.view.outcome for record in kept(tab)] == [game.outcome]
    assert from_link(tab.address["g"]).view.outcome == game.outcome


def test_a_partner_can_be_stuck_only_when_the_cards_allow_it_and_undo_takes_it_back():
    ending = "players: 2/tops: 80 90 9 20/hand: 5 6/others: 2/first: 2/unseen: 31 "
    assert "stuck" not in actions(opened(ending + "95"))
    tab = opened(ending + "40")
    assert "stuck" in actions(tab)
    assert tab.press("stuck").state.record.view.outcome == Outcome(4, stuck_seat=2)
    assert "4 cards left. Player 2 has no card that fits." in tab.frame["message"]
    assert tab.reloaded().press("undo").state.record.view.outcome is None


def test_the_page_asks_before_a_turn_ends_with_fire_due():
    tab = table(ENTRIES | {"a": "22", "fire": "1"}).lay("55b 59d").press("end-turn")
    assert "The 22 on pile A must be covered in this turn. You can cover it with: 26, 34, 36, 70, 84." in tab.words
    assert (tab.press("close").state.record.view.outcome, tab.state.drawn) == (None, None)
    assert tab.press("end-turn").press("burn").state.record.view.outcome.burnt == (Pile.A,)


def test_fire_and_house_rules_survive_the_editor():
    entries = {"a": "22", "d": "66", "hand": "26 34 36 55", "played": "1", "lit": "D"}
    tab = table(ENTRIES | entries | {"fire": "on", "hand-size": "5", "minimum": "3"})
    record = tab.state.record
    assert (record.rules, record.view.due) == (Rules(2, fire=True, house_hand_size=5, house_minimum=3), (Pile.A,))
    assert tab.press("edit").reloaded().press("study").state.record == record


def test_a_partners_misfit_is_refused_and_undo_goes_back_across_a_draw():
    tab = first_turn(table())
    record = tab.state.record
    assert (tap(tab, 40).press("lay", "b").state.record, tab.state.selected) == (record, 40)
    assert "does not fit pile B" in tab.frame["error"]
    assert tab.press("undo").state.record.seen == (Play(26, Pile.A), Play(59, Pile.D))


def test_a_late_second_press_takes_no_second_step():
    tab = table().press("play-turn", "26a 59d").press("play-turn", "26a 59d")
    assert (tab.state.error, len(tab.state.record.seen)) == (None, 2)
    tap(tab.press("end-turn"), 13, 14).press("draw").press("end-turn", revision=1)
    assert (tab.state.error, tab.state.record.view.mover) == (None, 2)


def test_a_reload_keeps_the_entries_and_a_draw_that_is_half_entered():
    assert editor().press("entry-gone", "2-1x").reloaded().state.entries.gone == "2-1x"
    tab = table().lay("26a 59d").press("end-turn").reloaded()
    assert tap(tab, 13).reloaded().state.drawn == (13,)


def test_an_old_address_goes_on_from_the_latest_move_or_offers_to():
    tab = table()
    address = tab.address
    latest = first_turn(tab).state.record
    assert Tab(PositionPage, tab.profile, **address).state.record.seen == latest.seen
    friend = Tab(PositionPage, tab.profile, g=address["g"])
    assert friend.state.record.seen == () and "already played past this point" in friend.words
    assert friend.press("resume").state.record.seen == latest.seen
    assert editor({}, tab.profile).press("resume").state.record.seen == latest.seen
    assert kept(tab) == [latest]


def test_correcting_a_position_leaves_one_game_but_turns_once_entered_stay():
    tab = table().press("edit").press("entry-b", "48").press("study")
    assert [record.view.tops[1] for record in kept(tab)] == [48]
    first_turn(tab).press("edit").press("entry-b", "49").press("study")
    assert sorted(len(record.seen) for record in kept(tab)) == [0, 3]


def test_another_position_does_not_replace_the_first():
    tab = table().press("edit").press("clear")
    for name, text in (ENTRIES | {"a": "24", "hand": "27 35 37 56 58 71 85"}).items():
        tab.press(f"entry-{name}", text)
    assert sorted(record.view.tops[0] for record in kept(tab.press("study"))) == [23, 24]


def test_undo_loses_no_comment():
    tab = opened("tops: 1 1 100 100/hand: 2-9/gone:/1. 2a! {Mine.} ...").press("undo")
    assert (tab.state.error, tab.state.record.seen) == (None, ())
    assert [str(text) for record in kept(tab) for text in record.comments.values()] == ["Mine."]


def test_editing_without_a_change_keeps_the_turns_and_a_change_keeps_the_requests():
    tab = table().press("asked", "2 keep-off b")
    record = tab.state.record
    assert tab.press("edit").press("study").state.record is record
    changed = tap(tab.press("edit").press("brush", "gone"), 15).press("study").state.record
    assert (changed.view.requests, 15 in changed.view.gone) == (record.view.requests, True)


def test_a_broken_file_or_link_loses_nothing():
    state = opened("tops: 1 2/hand: 5").state
    assert (state.entries, state.pasted, state.error.line) == (Entries(**ENTRIES), "tops: 1 2\nhand: 5", 1)
    arrived = editor(ENTRIES | {"g": "1.broken"})
    assert arrived.state.entries == Entries(**ENTRIES) and "damaged" in arrived.frame["error"]


def test_the_page_says_what_it_understood_until_the_position_is_edited():
    page = editor().press("upload", data=b"Piles: 14 27 86 69\nI have 41-48\ndeck: 40\nmood: fine")
    assert "1 player · Standard rules · 40 cards in the deck\\nLine 4: Unknown key" in page.words
    assert "Read as" not in page.press("edit").words


def test_our_own_links_can_be_pasted():
    def pasted(query):
        return editor(ENTRIES | {"lang": "ru"}).press("paste", f"http://club.test/?{query}").press("open-pasted")

    followed = first_turn(table())
    link = followed.address["g"]
    assert pasted(f"page=review&tab=position&g={link}").state.record == followed.state.record
    for query in ("seed=42&fire=1", "example=1", f"page=review&g={link}&turn=2", "page=review&tab=position&a=23"):
        assert pasted(query).went == [f"?{query}&lang=ru"]


def test_a_whole_game_is_opened_without_its_hidden_cards():
    game = Game.deal(Rules(3), 42, first=2)
    record = editor().press("upload", data=write(Record.of(game)).encode("utf-16")).state.record
    assert (record.game, record.view.hand) == (None, game.hands[1])


def test_an_address_of_the_editor_keeps_opening():
    address = "tab=position&players=2&rules=standard&a=23&b=47&c=88&d=61&hand=26+34+36+55+59+70+84"
    tab = editor(dict(parse_qsl(f"{address}&memory=cards&gone=2-12%2C+90%E2%80%9397&mover=1")))
    assert tab.state.entries == Entries(**ENTRIES)


def test_advice_is_about_the_table_as_it_stands_and_a_deep_look_can_be_cancelled():
    tab = table()
    (first,) = tab.jobs
    assert tab.lay("26a").answer().state.advice.view == tab.state.record.view and first.cancelled
    deep = tab.press("deeper").jobs[-1]
    assert deep.question.slow and "stop" in actions(tab)
    assert "deeper" in actions(tab.press("stop")) and deep.cancelled


ACTIONS = "tap brush study edit undo end-turn draw lay play play-turn ask asked select clear cancel stuck burn resume"
EVENTS = st.tuples(
    st.sampled_from(ACTIONS.split()) | st.sampled_from([f"entry-{name}" for name in Entries().texts()]),
    st.sampled_from([*BRUSHES, "26a 59d", "careful", "2 keep-off a", "1"]) | st.text("0123456789 -,x²", max_size=4),
    st.none() | st.sampled_from([13, 14, 26, 50, 59]),
    st.none() | st.sampled_from(Pile),
)


@pytest.mark.slow
@settings(quick, max_examples=50)
@given(st.sampled_from([ENTRIES, FORGOTTEN | {"fire": "1", "a": "22"}]), st.lists(EVENTS, max_size=12))
def test_whatever_is_typed_or_pressed_a_reload_finds_the_same_game(entries, events):
    tab = table(entries, Profile())
    for action, value, card, pile in events:
        assert "server's log" not in tab.press(action, value, card=card, pile=pile).words
    assert read(write(tab.reloaded().state.record)).view == tab.state.record.view
