"""What talk reveals."""

from dataclasses import replace

from tests.tables import view_of
from thegame import Pile, Rules
from thegame.coach.requests import tells
from thegame.language import translator
from thegame.language.partners import tell_words

EN = translator("en")


def test_a_request_raises_a_chance_and_silence_lowers_one():
    view = view_of(
        "players: 2/bots: 2 expert/tops: 20 30 90 80/hand: 44 47 50 55 60 64 68/gone:/requests: 2 keep-off a"
    )
    asked, silent = tells(view, [Pile.A, Pile.B])
    assert asked.cards == (10,) and asked.chance > 3 * asked.flat
    assert tell_words(EN, silent) == "Player 2 is silent on B: the chance that they hold 31 or 32 is 0%, not 16%."
    assert not tells(replace(view, rules=Rules(2, requests=False), requests=()))
