"""Who probably holds what."""

from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given

from research.measures.holdings import brier_sums
from tests.tables import games, house_rules, quick, reshuffled, view_of
from thegame import END_TURN, Game, Pile, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.engine.notation import read_turn
from thegame.search import Holdings, evaluate
from thegame.search.rollouts import shuffles


def after_a_jump():
    """Seat 1 has opened with 20 and 35 on pile A."""
    first, second = [20, 35, 50, 51, 52, 53, 54], [60, 61, 62, 63, 64, 65, 66]
    deck = [*first, *second, *(card for card in range(99, 1, -1) if card not in first + second)]
    return Game.deal(Rules(2, requests=False), deck=deck).play_turn(read_turn("20a 35a")).view()


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_chances_add_up_to_each_hand_whatever_was_played_or_asked(game):
    view = game.view(1)
    holdings = Holdings(view)
    assert list(holdings.by_seat) == list(view.partners)
    for seat, chances in holdings.by_seat.items():
        assert list(chances) == list(view.unseen)
        assert sum(chances.values()) == pytest.approx(view.hand_sizes[seat - 1], abs=1e-4)
    for card in view.unseen:
        assert 0 <= sum(chances[card] for chances in holdings.by_seat.values()) <= 1 + 1e-6


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_the_history_leaks_no_hidden_card(game):
    view, twin = game.view(), reshuffled(game, game.mover, Random(1)).view()
    assert twin.history == view.history
    assert Holdings(twin).by_seat == Holdings(view).by_seat
    if not view.outcome:
        evaluation = evaluate(view)
        assert evaluate(twin) == evaluation
        rolled, again = (shuffles(each, [evaluation.options[0].turn], 2, 1, 0)[0] for each in (view, twin))
        assert (rolled == again).all()


def test_two_deals_that_look_alike_to_a_seat_are_read_alike():
    played = play_out(Game.deal(Rules(2, requests=False), 5), load_bot("planner")).rewound(25)
    seat, hidden = played.mover, played.view().unseen
    swapped = dict(zip(hidden, hidden[::-1], strict=True))
    twin = Game.deal(played.rules, deck=[swapped.get(card, card) for card in played.order]).after(played.steps)
    assert twin.hands[2 - seat] != played.hands[2 - seat]
    assert Holdings(twin.view()).by_seat == Holdings(played.view()).by_seat


def test_cards_that_a_partner_jumped_over_are_unlikely_but_possible():
    view = after_a_jump()
    chances, flat = Holdings(view).by_seat[1], 7 / len(view.unseen)
    assert all(0.15 * flat < chances[card] < 0.7 * flat for card in range(21, 35))
    assert fmean(chances[card] for card in range(40, 60)) > 1.2 * flat


def test_without_a_history_or_a_request_every_card_is_as_likely():
    view = replace(after_a_jump(), history=())
    assert set(Holdings(view).by_seat[1].values()) == {7 / len(view.unseen)}


def test_rollouts_are_dealt_by_the_same_chances():
    holdings = Holdings(after_a_jump())
    held = (holdings.deals(4000, 1) == 1).mean(axis=0)
    assert held.sum() == pytest.approx(7)
    for cards in (range(21, 35), range(40, 60), range(90, 100)):
        assert held[cards].sum() == pytest.approx(sum(holdings.by_seat[1][card] for card in cards), rel=0.15)


def test_a_request_that_no_hand_explains_leaves_the_other_clues_standing():
    view = view_of("players: 2 / tops: 20 50 80 70 / hand: 21 22 / unseen: 10 40 41 60 90 / others: 5")
    assert Holdings(view).heeded == ()
    view = view_of("players: 3 / tops: 20 50 80 70 / hand: 21 22 / unseen: 40 41 60 / others: 1 2")
    asked = (Request(2, Strength.CAREFUL, Pile.A), Request(2, Strength.KEEP_OFF, Pile.B))
    assert Holdings(replace(view, requests=asked), silence=False).by_seat[2][40] == pytest.approx(1)


def test_a_history_that_begins_at_a_position_is_read_from_there():
    played = play_out(Game.deal(Rules(2, requests=False), 5), load_bot("planner")).rewound(40)
    view = played.view()
    late = view.history[[event.step for event in view.history].index(END_TURN, 20) + 1 :]
    chances = list(Holdings(replace(view, history=late)).by_seat[view.partners[0]].values())
    assert sum(chances) == pytest.approx(7) and max(chances) > 2 * min(chances)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["card", "planner", "greedy"])
def test_the_model_beats_a_flat_chance(bot):
    model, flat = np.sum([brier_sums(bot, Rules(2, requests=False), seed) for seed in range(7000, 7006)], axis=0)
    assert model < 0.98 * flat
