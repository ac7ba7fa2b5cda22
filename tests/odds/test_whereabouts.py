"""The table's chances, against counting every deal of a small ending."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

from thegame import Game, Pile, Play, Request, Rules, Strength, View
from thegame.bots import load_bot, play_out
from thegame.engine.asking import wish
from thegame.odds import at_least_one, hypergeometric, wilson
from thegame.odds.clues import SAMPLES, clues, deals_that_fit, flat_chances
from thegame.odds.key_cards import close_cards, gentlest_play


def ending(tops, hand, unseen, others, requests=()):
    return View(Rules(1 + len(others)), tops, hand, unseen, (len(hand), *others), requests=requests)


def every_deal(unseen, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(unseen, sizes[0]):
        for rest in every_deal([card for card in unseen if card not in hand], sizes[1:]):
            yield (hand, *rest)


def requests_of(view, hands):
    wishes = (
        Request(seat, wish(pile, view.tops[pile], hand, view.live), pile)
        for seat, hand in enumerate(hands, 2)
        for pile in Pile
    )
    return tuple(request for request in wishes if request.strength != Strength.CLEAR)


@pytest.mark.parametrize("unseen", range(7))
def test_draws_match_counting(unseen):
    for wanted in range(unseen + 1):
        for taken in range(unseen + 1):
            hits = [sum(card < wanted for card in draw) for draw in combinations(range(unseen), taken)]
            assert at_least_one(unseen, wanted, taken) == Fraction(sum(map(bool, hits)), len(hits))
            for exactly in range(-1, unseen + 2):
                assert hypergeometric(unseen, wanted, taken, exactly) == Fraction(hits.count(exactly), len(hits))


@pytest.mark.parametrize("counts", [(5, 6, 1), (5, 1, 6), (5, -1, 1), (5, 1, -1)])
def test_impossible_draws_are_refused(counts):
    with pytest.raises(ValueError, match="must lie between"):
        at_least_one(*counts)


def test_wilsons_bounds_are_where_the_score_test_tips():
    for bound in wilson(7, 20):
        assert abs(7 / 20 - bound) / (bound * (1 - bound) / 20) ** 0.5 == pytest.approx(1.959964)
    assert (wilson(0, 0), wilson(0, 9)[0], wilson(9, 9)[1]) == ((0, 1), 0, 1)


def likely_deals(view, silence=False):
    return deals_that_fit(view, clues(view, silence), flat_chances(view), SAMPLES, 0)


@pytest.mark.parametrize("draws", [0, 1, 2, 9])
@pytest.mark.parametrize("cards", [(), (21,), (21, 40), (21, 30, 99)])
def test_whereabouts_match_every_order_of_the_unseen_cards(cards, draws):
    view = ending((20, 50, 80, 70), (30,), (21, 22, 40, 41, 60, 61), (2, 1))
    orders = list(permutations(view.unseen))

    def share(start, stop):
        return Fraction(sum(not set(cards).isdisjoint(order[start:stop]) for order in orders), len(orders))

    found = likely_deals(view).whereabouts(cards, draws)
    assert found.seats == pytest.approx({2: share(0, 2), 3: share(2, 3)}, abs=0.02)
    exact = share(0, 3), share(3, 6), share(3, 3 + draws)
    assert (found.partners, found.deck, found.drawn) == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("silence", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_chances_that_heed_requests_match_every_deal_that_obeys_the_rule(seed, silence):
    # The piles are close together, so that their reasons share cards.
    random = Random(seed)
    cards = random.sample(range(38, 62), 15)
    sizes = random.choice([(3, 2), (2, 2, 1), (5,)])
    view = ending(tuple(cards[:4]), tuple(sorted(cards[4:6])), tuple(sorted(cards[6:])), sizes)
    deals = {hands: requests_of(view, hands) for hands in every_deal(view.unseen, sizes)}
    made = random.choice(list(deals.values()))
    fitting = [hands for hands, asked in deals.items() if (asked == made if silence else set(made) <= set(asked))]

    estimate = likely_deals(replace(view, requests=made), silence)
    margin = 1.96 * 0.5 * (estimate.weights @ estimate.weights) ** 0.5
    for asked in [*combinations(view.unseen, 1), view.unseen[:3]]:
        found = estimate.whereabouts(asked, 2)
        for seat in view.partners:
            exact = sum(not set(asked).isdisjoint(hands[seat - 2]) for hands in fitting) / len(fitting)
            assert found.seats[seat] == pytest.approx(exact, abs=2 * margin)
        in_deck = [len(set(asked).difference(*hands)) for hands in fitting]
        drawn = sum(at_least_one(view.deck_size, count, 2) for count in in_deck) / len(fitting)
        assert found.drawn == pytest.approx(drawn, abs=2 * margin)
    assert margin < 0.1


@pytest.mark.parametrize("players", [2, 5])
def test_chances_add_up_to_each_hand_all_through_a_game(players):
    game = play_out(Game.deal(Rules(players), 3), load_bot("planner"))
    # Just before a card is played, every waiting seat has had its say.
    views = [before.view() for before, step in zip(game.history(), game.steps, strict=False) if isinstance(step, Play)]
    for view in views[::12]:
        deals = likely_deals(view, silence=True)
        chances = [deals.whereabouts([card], 0) for card in view.unseen]
        for seat in view.partners:
            assert sum(each.seats[seat] for each in chances) == pytest.approx(view.hand_sizes[seat - 1])
        assert sum(each.deck for each in chances) == pytest.approx(view.deck_size)


def test_requests_that_no_deal_explains_give_no_estimate():
    view = ending((20, 50, 80, 70), (21, 22), (40, 41, 60), (1,), (Request(2, Strength.CAREFUL, Pile.A),))
    assert likely_deals(view) is None


def test_the_silence_of_the_mover_says_nothing():
    view = replace(ending((20, 50, 80, 70), (30,), (10, 40, 41, 60), (2,)), mover=2)
    assert likely_deals(view, silence=True).chances()[2, 10] == pytest.approx(0.5, abs=0.03)


def test_questions_follow_each_piles_direction():
    view = ending((20, 50, 80, 70), (40, 66), (21, 25, 30, 68, 69, 79), (2,))
    assert [close_cards(view, pile) for pile in Pile] == [(21, 25), (66, 68), (79, 69), (69, 68)]
    assert (gentlest_play(view, 40), gentlest_play(view, 66)) == (Play(40, Pile.B), Play(66, Pile.B))
    assert gentlest_play(view, 21) is None
