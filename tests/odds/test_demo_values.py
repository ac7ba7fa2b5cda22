"""The exact values behind the classroom demos: known figures, and brute-force counts on small decks."""

from fractions import Fraction
from itertools import combinations, product
from math import comb
from statistics import median_low

import numpy as np
import pytest

from thegame.bots import load_bot
from thegame.engine.game import Game
from thegame.engine.rules import CARDS, END_TURN, Rules
from thegame.odds import at_least_one, wilson
from thegame.odds.evidence import Lead, asking
from thegame.odds.jumps import (
    jump_at_least,
    jump_exactly,
    mean_jump,
    mean_rising_jump,
    median_jump,
    opening_jump,
)
from thegame.odds.pairs import expected_pairs, hands_without_pair, pair_chance, pairs_in_deck
from thegame.odds.race import Gap, cards_left
from thegame.odds.sampling import binomial, coverage, margin, textbook_interval, usual_hits

MINE = (23, 35, 41, 52, 60, 68, 77)


def rounded(value, digits=4):
    return round(float(value), digits)


def share(cases):
    cases = list(cases)
    return Fraction(sum(cases), len(cases))


@pytest.mark.parametrize(
    ("hand", "without", "hands", "chance", "mean"),
    [
        (8, 90_317_614_707, 157_366_449_604, 0.426068, 0.5184),
        (7, 9_161_049_810, 13_834_413_152, 0.337807, 0.3888),
        (6, 786_475_899, 1_052_618_392, 0.252839, 0.2777),
    ],
)
def test_pairs(hand, without, hands, chance, mean):
    assert hands_without_pair(hand) == without
    assert pair_chance(hand) == 1 - Fraction(without, hands)
    assert (rounded(pair_chance(hand), 6), rounded(expected_pairs(hand))) == (chance, mean)


def test_two_cards_and_the_independence_trap():
    assert (pairs_in_deck(), pair_chance(2)) == (88, Fraction(88, 4753))
    assert rounded(1 - (1 - pair_chance(2)) ** comb(8, 2)) == 0.4074


@pytest.mark.parametrize(("top", "gap", "hand"), [(12, 3, 4), (15, 4, 5), (11, 1, 3), (9, 10, 4), (8, 2, 6)])
def test_pairs_by_counting_every_hand(top, gap, hand):
    cards = range(2, top)
    pairs = [sum(card + gap in held for card in held) for held in combinations(cards, hand)]
    assert pair_chance(hand, cards, gap) == share(each > 0 for each in pairs)
    assert expected_pairs(hand, cards, gap) == share(pairs)


def test_waiting_for_a_card():
    assert [at_least_one(40, 1, draws) for draws in (2, 6, 10)] == [Fraction(1, 20), Fraction(3, 20), Fraction(1, 4)]
    assert [str(at_least_one(40, 3, draws)) for draws in (2, 6, 10)] == ["19/130", "487/1235", "291/494"]
    assert at_least_one(20, 1, 4) == Fraction(1, 5)


@pytest.mark.parametrize(
    ("hand", "mean", "one", "up_to_three", "over_ten", "median", "rising"),
    [
        (8, 5.760584, 0.1574, 0.4085, 0.1490, 4, 11),
        (7, 6.446712, 0.1384, 0.3668, 0.1910, 5, 12.375),
        (6, 7.329283, 0.1193, 0.3226, 0.2440, 6, 14.143),
    ],
)
def test_jumps(hand, mean, one, up_to_three, over_ten, median, rising):
    assert (rounded(mean_jump(hand), 6), median_jump(hand), rounded(mean_rising_jump(hand), 3)) == (
        mean,
        median,
        rising,
    )
    chances = jump_exactly(1, hand), 1 - jump_at_least(4, hand), jump_at_least(11, hand)
    assert [rounded(chance) for chance in chances] == [one, up_to_three, over_ten]


@pytest.mark.parametrize(("deck", "hand"), [(12, 3), (13, 2), (9, 1), (14, 5)])
def test_jumps_by_counting_every_hand(deck, hand):
    hands = list(combinations(range(1, deck + 1), hand))
    jumps = [min(held[0], deck + 1 - held[-1]) for held in hands]
    assert all(jump_exactly(jump, hand, deck) == share(each == jump for each in jumps) for jump in range(1, deck))
    assert (mean_jump(hand, deck), median_jump(hand, deck)) == (share(jumps), median_low(jumps))
    assert mean_rising_jump(hand, deck) == share(held[0] for held in hands)


def test_a_request_by_counting_every_hand():
    couples = [(1, 2), (2, 3), (4, 5)]
    asked = [held for held in combinations(range(12), 5) if 0 in held or any({*two} <= {*held} for two in couples)]
    assert asking(12, 5, couples).asks == Fraction(len(asked), comb(12, 5))
    assert asking(12, 5, couples).trick_given_request == share(0 in held for held in asked)


def test_a_lead():
    lead = Lead.against(MINE, 12)
    figures = lead.if_careful, lead.if_random, lead.careful, lead.holds(95)
    assert [rounded(each, 6) for each in figures] == [0.016199, 0.010989, 0.595817, 0.026946]
    assert [rounded(Lead.against(MINE, card).careful) for card in (3, 20)] == [0.8590, 0.2250]


@pytest.mark.parametrize("other", [3, 50, 89])
def test_a_lead_by_counting_every_hand(other):
    unseen = (3, 9, 12, 30, 50, 70, 89, 95)
    cases = [
        (careful, held)
        for held, careful, picked in product(combinations(unseen, 3), (True, False), range(3))
        if (min(held, key=opening_jump) if careful else held[picked]) == 12
    ]
    assert Lead(12, unseen, 3).careful == share(careful for careful, _ in cases)
    assert Lead(12, unseen, 3).holds(other) == share(other in held for _, held in cases)


def test_margins():
    margins = [rounded(margin(float(pair_chance(8)), trials)) for trials in (30, 100, 400, 1000, 10_000)]
    assert margins == [0.1770, 0.0969, 0.0485, 0.0306, 0.0097]
    assert usual_hits(pair_chance(8), 30) == range(8, 19)
    assert rounded(binomial(pair_chance(8), 30, range(8, 19)), 3) == 0.959


def test_the_textbook_interval_fails_for_rare_events():
    assert [rounded(coverage(kind, Fraction(1, 50), 50)) for kind in (textbook_interval, wilson)] == [0.6354, 0.9216]
    assert [rounded(bound, 3) for bound in wilson(0, 100)] == [0, 0.037]


def test_binomial_by_counting_every_sequence():
    hits = [sum(roll < 2 for roll in rolls) for rolls in product(range(5), repeat=4)]
    assert binomial(Fraction(2, 5), 4, (1, 3)) == share(each in (1, 3) for each in hits)


@pytest.mark.parametrize("reach", [None, 2])
def test_the_race_is_played_as_the_engine_plays(reach):
    def score(deck):
        game, greedy = Game.deal(Rules(), deck=deck), load_bot("greedy")
        while game.outcome is None:
            view = game.view()
            jumps = {play: play.pile.jump(view.tops[play.pile], play.card) for play in view.legal}
            extra = [play for play in sorted(jumps, key=jumps.get) if reach and jumps[play] <= reach]
            game = game.play(greedy.choose(view) if view.owed else extra[0] if extra else END_TURN)
        return game.cards_left

    decks = np.array([*(np.random.default_rng(seed).permutation(CARDS) for seed in range(8)), CARDS], dtype=np.int8)
    assert cards_left(decks, reach).tolist() == [score(deck) for deck in decks.tolist()]


def test_a_race_may_start_in_mid_game():
    # 60 fits nowhere, and all the others follow each other up pile A.
    rest = np.array([[60, *range(81, 92)]], dtype=np.int8)
    assert cards_left(rest, start=(80, 99, 2, 3)).tolist() == [1]


def test_a_gap_is_the_mean_difference_with_its_margin():
    gap = Gap.between(np.array([5, 7, 9, 11]), np.array([4, 4, 4, 4]))
    assert (gap.mean, rounded(gap.margin, 2), gap.is_clear) == (4, 2.53, True)
