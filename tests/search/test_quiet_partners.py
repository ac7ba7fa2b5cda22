"""Only a bot that always asks says something by keeping quiet."""

import pytest

from thegame import Game, Rules
from thegame.bots import BOT_NAMES, load_bot
from thegame.coach import advise
from thegame.engine.notation import Record
from thegame.engine.notation.record import ASKING_BOTS
from thegame.engine.rules import Pile, Request, Strength
from thegame.language import translator
from thegame.language.coaching import method_label
from thegame.search import Holdings
from thegame.table import PEOPLE_ONLY, Table

GAME = Game.deal(Rules(2), 42)
FLAT = 7 / 91


def views(bots):
    """Seat 1's first view, as Play and as Review get it."""
    record = Record.of(GAME, bots=bots, extras={} if bots else PEOPLE_ONLY)
    return Table(record).view(1), record.view, record.history[0]


@pytest.mark.parametrize("bots", [{}, {2: "greedy"}])
def test_the_silence_of_a_person_or_of_greedy_rules_out_no_card(bots):
    for view in views(bots):
        assert Holdings(view).by_seat[2][2] == pytest.approx(FLAT)
        assert Holdings(view, silence=True).by_seat[2][2] == 0


def test_the_silence_of_a_bot_that_asks_rules_out_the_closest_card():
    for view in (*views({2: "card"}), GAME.view()):
        assert Holdings(view).by_seat[2][2] == 0


@pytest.mark.parametrize(("bots", "is_said"), [({}, True), ({2: "greedy"}, True), ({2: "card"}, False)])
def test_a_forecast_says_when_it_takes_silence_for_nothing_to_ask(bots, is_said):
    for view in views(bots):
        assert ("silent partner" in method_label(translator(), advise(view))) == is_said


def test_a_persons_request_still_counts():
    view = Record.of(GAME.play(Request(2, Strength.CAREFUL, Pile.A))).view
    assert Holdings(view).by_seat[2][2] > 2 * FLAT


def test_the_list_of_bots_that_ask_is_right():
    waiting = [Game.deal(Rules(2), seed).view(2) for seed in range(10)]
    assert {name for name in BOT_NAMES if any(map(load_bot(name).ask, waiting))} == set(ASKING_BOTS)
