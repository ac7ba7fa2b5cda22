"""Positions that people describe, and games followed from one seat."""

import pytest

from thegame import END_TURN, GameError, ImpossiblePosition, Pile, Play, Request, Rules, Strength
from thegame.engine.notation import Record
from thegame.engine.positions import Draw, position

ENTRIES = {"tops": (20, 30, 80, 70), "hand": range(41, 48), "unseen": range(50, 66)}


def described(**changes):
    return position(Rules(2), **{**ENTRIES, **changes})


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"tops": (20, 30, 80)}, "tops", "four tops"),
        ({"tops": (100, 30, 80, 70)}, "tops", "starts at 1"),
        ({"tops": (20, 30, 1, 70)}, "tops", "starts at 100"),
        ({"tops": (20, 30, 20, 70)}, "tops", "20 appears more than once"),
        ({"tops": (1, 1, 100, 100)}, "tops", "still empty"),
        ({"hand": (20, *range(42, 48))}, "hand", "20 is both"),
        ({"hand": range(41, 49)}, "hand", "at most 7"),
        ({"hand": range(41, 47)}, "hand", "must have a size of 7"),
        ({"hand": (), "unseen": (50,), "others": (1,)}, "hand", "cannot be to move"),
        ({"played": 1}, "hand", "at most 6"),
        ({"played": 8}, "played", "0 to 7"),
        ({"unseen": range(47, 66)}, "unseen", "47 is both"),
        ({"unseen": range(50, 71)}, "unseen", "70 is both"),
        ({"unseen": (50, 51)}, "unseen", "hold more cards"),
        ({"unseen": (100,)}, "unseen", "no card 100"),
        ({"gone": (2, 3)}, "gone", "as still to come, or as played"),
        ({"others": (7, 7)}, "others", "1 in all, not 2"),
        ({"others": (6,)}, "others", "must have a size of 7"),
        ({"deck_size": 3}, "deck-size", "leave 9"),
        ({"unseen": None}, "deck-size", "needs the deck's size"),
        ({"unseen": None, "deck_size": 81}, "deck-size", "at most 80"),
        ({"unseen": None, "gone": (), "tops": (2, 1, 100, 100)}, "gone", "at least 2"),
        ({"unseen": None, "gone": (), "tops": (2, 1, 100, 100), "played": 2, "hand": range(5, 10)}, "played", "whole"),
        ({"requests": [Request(1, Strength.CAREFUL, Pile.A)]}, "requests", "is to move"),
        ({"mover": 3}, "first", "no player 3"),
    ],
)
def test_an_impossible_position_names_its_entry_and_cause(changes, key, cause):
    with pytest.raises(ImpossiblePosition, match=cause) as refusal:
        described(**changes)
    assert refusal.value.facts["key"] == key


def test_played_cards_say_the_same_as_unseen_ones_with_or_without_the_tops():
    gone = described().view.gone
    assert described(unseen=None, gone=gone) == described(unseen=None, gone=set(gone) - {20, 30}) == described()


def test_guesses_repeat_differ_and_keep_what_is_known():
    forgotten = described(unseen=None, deck_size=40)
    views = forgotten.views(16)
    assert views == forgotten.views(16)
    assert len(set(views)) == 16
    for view in views:
        assert view.deck_size == 40
        assert not set(view.unseen) & {*view.hand, *view.tops}


def test_guesses_take_cards_behind_the_tops_to_be_gone():
    views = described(unseen=None, deck_size=40).views(50)
    ahead, behind = (sum(card in view.unseen for view in views for card in range(low, low + 10)) for low in (50, 5))
    assert ahead > 480 > 250 > behind


def test_a_guess_adapts_to_the_cards_that_turn_up():
    record = Record.of(described(unseen=None, deck_size=9), following=True)
    low, high = (card for card in (2, 99) if card not in record.view.unseen)
    for step in (Play(41, Pile.B), Play(42, Pile.B), Draw((low, 50)), Play(high, Pile.A)):
        record = record.after(step)
    assert all(low in view.hand and view.tops[0] == high and view.deck_size == 7 for view in record.views())


MY_TURN = (Play(41, Pile.B), Play(42, Pile.B))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ((Draw((50, 51)),), "cannot end yet"),
        ((*MY_TURN, END_TURN), "is 2, not 0"),
        ((*MY_TURN, Draw((50, 50))), "more than once"),
        ((*MY_TURN, Draw((50, 43))), "43 is in your hand"),
        ((*MY_TURN, Draw((50, 41))), "41 has already been played"),
        ((*MY_TURN, Draw((50, 51)), Play(50, Pile.A)), "50 is in your hand"),
        ((*MY_TURN, Draw((50, 51)), Play(60, Pile.A), Play(55, Pile.A)), "does not fit"),
        ((*MY_TURN, Draw((50, 51)), Play(60, Pile.A), Play(61, Pile.A), Draw((62, 63))), "stay hidden"),
        ((*MY_TURN, Draw((50, 51)), *(Play(card, Pile.A) for card in range(52, 60))), "no cards left"),
    ],
)
def test_a_followed_game_refuses_what_cannot_happen(steps, cause):
    record = Record.of(described(), steps[:-1], following=True)
    with pytest.raises(GameError, match=cause):
        record.after(steps[-1])
