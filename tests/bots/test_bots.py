"""One contract for all bots, and each one's habits."""

from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import given, settings

from tests.tables import games, quick, reshuffled, staged, view_of
from thegame import END_TURN, Game, Pile, Play, Request, Rules, Strength
from thegame.bots import BOT_NAMES, Bot, BotFailure, load_bot, play_out
from thegame.bots.bot import FunctionBot, next_steps
from thegame.engine.rules import write_turn


def planned(name, position):
    return write_turn(load_bot(name).plan(view_of(position)))


@pytest.mark.parametrize("name", BOT_NAMES)
@settings(quick, max_examples=15)
@given(games())
def test_a_bot_plays_a_whole_legal_turn_whatever_the_hidden_cards(name, game):
    bot = load_bot(name)
    turn = bot.plan(game.view())
    assert bot.plan(reshuffled(game, game.mover, Random(0)).view()) == turn
    after = game.after(turn)
    assert after.outcome or not after.view().owed
    for seat in () if game.outcome else game.view().partners:
        requests = bot.ask(game.view(seat))
        assert bot.ask(reshuffled(game, seat, Random(0)).view(seat)) == requests
        assert bot.ask(game.after(requests).view(seat)) == ()


def test_greedy_takes_the_trick_then_breaks_ties_by_card_and_pile_and_stops():
    assert planned("greedy", "tops: 40 22 90 80/hand: 12 13 14 41 50 51 79 89/unseen: 60") == "12b 13b"
    assert write_turn(load_bot("greedy").plan(Game.deal(Rules(), 42).view())) == "9a 22a"


def test_the_planner_counts_live_cards_and_plays_every_free_one():
    assert planned("planner", "tops: 10 98 3 2/hand: 40 41 42 60 62 64 66 68/unseen: 43 61") == "40a 41a 42a"


def test_the_planner_orders_a_pair_for_its_trick():
    assert planned("planner", "tops: 20 98 3 2/hand: 22 32 50 52 54 56 58 61/unseen: 21 23-31") == "32a 22a"


def test_the_planner_heeds_a_request():
    position = "players: 2/tops: 20 60 3 2/hand: 22 63/unseen: 21 61 62/others: 3"
    assert (planned("planner", position), planned("planner", position + "/requests: 2 careful a")) == ("22a", "63b")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scores"), [("greedy", [23, 11, 9, 16, 35]), ("planner", [40, 0, 1, 4, 1])])
def test_the_simple_bots_signatures(name, scores):
    assert [play_out(Game.deal(Rules(seats), seats), load_bot(name)).cards_left for seats in range(1, 6)] == scores


@dataclass
class Counting(Bot):
    name: str = "counting"
    asked: list = field(default_factory=list)

    def plan(self, view):
        self.asked.append(view.played)
        return tuple(Play(card, Pile.A) for card in view.hand[: 3 - view.played])


@pytest.mark.parametrize(("partners_cards", "plans"), [((70,), [0]), ((31,), [0, 2, 3])])
def test_a_plan_is_kept_until_a_partner_asks(partners_cards, plans):
    mover, game = Counting(), staged((20, 98, 3, 2), [(25, 29, 30, 40, 41), partners_cards])
    for each in next_steps(game, {1: mover, 2: load_bot("planner")}):
        if each.mover == 2:
            break
    assert mover.asked == plans


def test_bots_ask_and_then_wait_for_a_person():
    game = staged((40, 99, 2, 3), [(60, 61), (30,)])
    assert play_out(game, {2: load_bot("planner")}).steps == (Request(2, Strength.KEEP_OFF, Pile.A),)


@pytest.mark.parametrize(
    "function",
    [
        load_bot("greedy").choose,
        load_bot("greedy").plan,
        lambda view: [(play.card, play.pile.letter) for play in load_bot("greedy").plan(view)[:1]],
        lambda view: load_bot("greedy").plan(view)[0] if view.owed else None,
    ],
)
def test_a_function_may_answer_with_a_card_or_a_turn(function):
    game = Game.deal(Rules(2), 3)
    assert play_out(game, FunctionBot("mine", function)) == play_out(game, load_bot("greedy"))


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda view: END_TURN, "cannot end yet"),
        (lambda view: (view.unseen[0], 0), "does not hold"),
        (lambda view: (view.hand[0], 4), "no pile 4"),
        (lambda view: 17, "17 is not a play"),
        (lambda view: 1 / 0, "ZeroDivisionError.* at test_bots.py"),
    ],
)
def test_a_functions_mistake_comes_with_the_position(function, cause):
    game = Game.deal(Rules(), 3)
    with pytest.raises(BotFailure) as failure:
        play_out(game, FunctionBot("mine", function))
    assert failure.value.facts["view"] == game.view()
    with pytest.raises(ValueError, match=cause):
        raise failure.value.facts.get("reason", failure.value)


@pytest.mark.parametrize("name", ["clever", "no_such_module:play", "math:nothing", "math:pi", ":"])
def test_an_unknown_bot_is_refused(name):
    with pytest.raises(BotFailure):
        load_bot(name)
