from dataclasses import replace
from fractions import Fraction

from thegame import Rules, View
from thegame.language import translator
from thegame.ui.kit import CardPicker, Visit, card_places, card_sets, chance_rows

say = translator("en")
VIEW = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 50, 60, 71, 73, 90), (3, 3))


def test_only_unseen_cards_are_asked_about():
    assert card_sets(say, VIEW, 75, picked=(5, 45)) == {
        "Your pick": (5,),
        "A: back 60": (60,),
        "A: close 71, 73": (71, 73),
        "B: close 71, 73": (71, 73),
        "C: close 5": (5,),
        "D: close 5": (5,),
        "75 on A passes": (71, 73),
    }


def test_a_seat_is_named_as_on_the_table_and_no_place_is_certain():
    three = replace(VIEW, rules=Rules(3), hand_sizes=(3, 1, 2))
    places = card_places(say, three, 4, ["You", "Bot 2", "Bot 3"])
    assert {place.name: place.size for place in places} == {
        "With a partner": 3,
        "Bot 2": 1,
        "In the deck": 3,
        "In your next 3 draws": 3,
    }
    solo = replace(VIEW, rules=Rules(), hand_sizes=(3,))
    assert [place.name for place in card_places(say, solo, 1)] == ["In your next draw"]


def test_an_estimate_is_marked_and_an_exact_chance_gives_its_fraction():
    rows, words = chance_rows(say, {("60", "Deck"): Fraction(1, 3), ("71", "Deck"): 0.5})
    assert ([row["label"] for row in rows], words) == (["33%", "≈50%"], "60. Deck: 33.3% (1/3). 71. Deck: ≈50%.")


def test_a_picked_card_drops_out_once_it_is_seen_and_a_cover_clears_the_choice():
    picker = CardPicker(Visit())
    picker.among(VIEW)
    for card in (5, 90, 45, 100, "50"):
        picker.widget.receive({"action": "pick", "card": card})
    assert picker.among(VIEW) == (5, 90)
    assert picker.among(replace(VIEW, unseen=VIEW.unseen[1:])) == (90,)
    assert picker.among(None) == picker.among(VIEW) == ()
