from dataclasses import replace

from thegame import Rules, View
from thegame.ui.kit import CardPicker, Visit

VIEW = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 50, 60, 71, 73, 90), (3, 3))


def test_a_picked_card_drops_out_once_it_is_seen_and_a_cover_clears_the_choice():
    picker = CardPicker(Visit())
    picker.among(VIEW)
    for card in (5, 90, 45, 100, "50"):
        picker.widget.receive({"action": "pick", "card": card})
    assert picker.among(VIEW) == (5, 90)
    assert picker.among(replace(VIEW, unseen=VIEW.unseen[1:])) == (90,)
    assert picker.among(None) == picker.among(VIEW) == ()
