"""Stranded cards, and the price of the next turn, against trying every hand."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

import pytest

from thegame import Rules, View
from thegame.coach.next_turn import BANDS, next_turn
from thegame.engine.notation import read
from thegame.odds.key_cards import stranded


def cheapest(view, owed, due=()):
    """By trying every order of every card."""
    if owed <= 0 and not due:
        return 0
    prices = []
    for play in view.legal:
        if owed > len(due) or play.pile in due:
            rest = cheapest(view.play(play), owed - 1, tuple(pile for pile in due if pile != play.pile))
            sign = 1 if play.pile.jump(view.tops[play.pile], play.card) > 0 else -1
            prices += [] if rest is None else [sign * len(view.passed(play)) + rest]
    return min(prices, default=None)


def test_a_chain_of_tricks_saves_a_card_from_being_stranded():
    view = read("tops: 60 99 2 3\nhand: 41 47 55 65 30\nunseen:").view
    assert stranded(view) == (30, 41, 47)
    # 65, 55 and 45 bring the pile back far enough for 47, and nothing does for 41.
    assert stranded(replace(view, hand=(30, 41, 45, 47, 55, 65))) == (30, 41)


@pytest.mark.parametrize("seed", range(30))
def test_stranded_cards_are_those_that_no_order_of_play_reaches(seed):
    live = tuple(sorted(Random(seed).sample(range(35, 70), 8)))
    view = View(Rules(), (60, 99, 2, 3), tuple(card for card in live if card != 60), (), (8,), played=1)

    @cache
    def reachable(now):
        return frozenset().union(*({play.card} | reachable(now.play(play)) for play in now.legal))

    assert set(stranded(view)) == set(view.hand) - reachable(view)


@pytest.mark.parametrize("seed", range(36))
def test_the_next_turn_agrees_with_pricing_every_hand(seed):
    random = Random(seed)
    rules = Rules(1 + seed % 2, fire=seed % 3 == 0, house_hand_size=4, house_minimum=(2, 2, 1, 2, 2, 3)[seed // 2 % 6])
    tops = (random.choice([33, 36, 58]), random.choice([44, 47, 61]), random.choice([55, 52]), random.choice([30, 68]))
    cards = random.sample([card for card in range(20, 76) if card not in tops], 11)
    view = View(rules, tops, tuple(sorted(cards[:2])), tuple(sorted(cards[2:])), (2, 4)[: rules.players], played=4)
    known, unknown = (view.hand, 2) if rules.players == 1 else ((), 4)
    owed = rules.minimum(1)
    bands = Counter()
    for drawn in combinations(view.unseen, unknown):
        hand = tuple(sorted(known + drawn))
        dealt = replace(view, hand=hand, unseen=tuple(card for card in view.live if card not in hand), played=9)
        price = cheapest(dealt, owed, view.burning)
        bands[None if price is None else next(most for most in BANDS if price <= most)] += 1
    found = next_turn(view)
    assert found.exact and found.seat == rules.players
    assert [*found.chances, found.stuck] == [Fraction(bands[band], bands.total()) for band in (*BANDS, None)]


def test_a_next_turn_of_three_cards_is_sampled_and_says_so():
    view = read("rules: expert\nplayers: 3\nseed: 5").view
    found = next_turn(replace(view, played=3))
    assert not found.exact and sum(found.chances) + found.stuck == 1
