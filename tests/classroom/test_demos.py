import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from math import sqrt

import pytest

from thegame.classroom.demos import DEMOS, OpeningJump, Pairs, Partners, PartnersRequest, Trust, Waiting
from thegame.classroom.demos.trust import race
from thegame.classroom.lesson import LINES
from thegame.classroom.simulation import Simulation
from thegame.engine.errors import GameError
from thegame.engine.rules import CARDS
from thegame.language import translator
from thegame.odds import at_least_one
from thegame.odds.jumps import mean_jump

say = translator("en")

EXTREMES = [
    kind(**dict(zip(kind.SLIDERS, ends, strict=True)))
    for kind in DEMOS.values()
    for ends in product(*((slider.values[0], slider.values[-1]) for slider in kind.SLIDERS.values()))
]


@pytest.mark.parametrize(
    ("players", "unseen", "held", "chances"),
    [
        (2, 91, 7, [0.0769, 0.2157, 0.3361, 0.5704]),
        (3, 92, 12, [0.1304, 0.3458, 0.5112, 0.7717]),
        (4, 92, 18, [0.1957, 0.4838, 0.6724, 0.9004]),
        (5, 92, 24, [0.2609, 0.6009, 0.7880, 0.9597]),
    ],
)
def test_partners_at_the_deal(players, unseen, held, chances):
    assert (Partners(players).unseen, Partners(players).held) == (unseen, held)
    assert [round(float(Partners(players, passed).answer), 4) for passed in (1, 3, 5, 10)] == chances


def test_partners_late_in_a_game():
    assert round(float(at_least_one(20, 3, 7)), 4) == 0.7491


def test_waiting_by_counting_every_place_of_the_useful_cards():
    places = list(combinations(range(20), 3))
    assert Waiting(20, 3, 5).answer == Fraction(sum(first < 5 for first, _, _ in places), len(places))


@pytest.mark.parametrize(
    ("demo", "answer", "wrong", "decision"),
    [
        (Pairs(), 0.4261, 0.5184, "Decline"),
        (Waiting(), 0.5891, 0.75, "Do not wait"),
        (Partners(), 0.5112, 0.6522, "Jump over them"),
        (OpeningJump(), 4, 5.7606, "Better: deal again"),
        (PartnersRequest(), 0.2920, 1, "Play there anyway"),
        (Trust(), 0.1770, 0.0333, "Too early to tell"),
    ],
)
def test_each_demo_as_it_opens(demo, answer, wrong, decision):
    assert (round(float(demo.answer), 4), round(demo.trap(say).value, 4)) == (answer, wrong)
    assert demo.decision(say).options[demo.decision(say).right] == decision


@pytest.mark.parametrize(
    "demo", [Pairs(12), Waiting(draws=12, useful=4), Partners(players=5), PartnersRequest(close=1), Trust(1000)]
)
def test_a_slider_can_turn_the_decision(demo):
    assert demo.decision(say).right != type(demo)().decision(say).right


def test_the_teachers_notes_name_the_subtler_mistakes():
    assert "40.7%" in Pairs().notes(say)[1]
    assert "54.1%" in Waiting().notes(say)[0]
    assert "between 8 and 18 hold a pair 95.9%" in Trust().notes(say)[0]


@pytest.mark.parametrize("demo", EXTREMES, ids=str)
def test_both_ends_of_every_slider(demo):
    assert 0 <= demo.answer * demo.SCALE.factor <= demo.SCALE.top
    cards = Simulation(demo.experiment, 1).cards(3)
    assert len(set(cards)) == len(cards)
    assert set(cards) <= set(CARDS)
    for words in map(translator, ("en", "ru")):
        assert len(demo.derivation(words)) == LINES
        assert demo.decision(words).right < len(demo.decision(words).options)
        assert set(demo.experiment.show(words, cards).lit) <= set(cards)
        told = str([demo.derivation(words), demo.decision(words), demo.exercises(words)[:3], demo.notes(words)])
        assert all(0 <= float(found.replace(",", ".")) <= 100 for found in re.findall(r"(-?[\d.,]*\d)%", told))


@pytest.mark.parametrize("demo", [each for each in EXTREMES if each.SCALE.unit == "%"], ids=str)
def test_simulated_chances_are_within_four_standard_errors(demo):
    hits, *others = demo.tally(Simulation(demo, 1_000_000).outcomes(10_000))
    trials, chance = hits + others[0], float(demo.answer)
    assert abs(hits / trials - chance) <= 4 * sqrt(chance * (1 - chance) / trials) + 1 / trials


@pytest.mark.parametrize("hand", [6, 7, 8])
def test_simulated_jumps(hand):
    jumps = Simulation(OpeningJump(hand), 1_000_000).outcomes(100_000)
    assert abs(jumps.mean() - mean_jump(hand)) < 4 * jumps.std() / sqrt(len(jumps))
    assert OpeningJump(hand).read_simulation(say, jumps).value == OpeningJump(hand).answer


def test_simulated_samples_miss_by_about_the_margin():
    demo = Trust(sample=100)
    assert demo.read_simulation(say, Simulation(demo, 1_000_000).outcomes(2000)).value == pytest.approx(
        demo.answer, abs=0.01
    )


def test_shared_deals_narrow_the_interval():
    assert race(3).lead(1000).margin < 0.7 * race(3).lead(1000, shared=False).margin


@pytest.mark.parametrize("kind", DEMOS.values())
def test_more_deals_keep_the_earlier_ones_and_show_their_own_cards(kind):
    simulation, last = Simulation(kind(), 5), kind.BLOCK + 2
    outcomes = simulation.outcomes(last)
    assert outcomes[:7].tolist() == simulation.outcomes(7).tolist()
    assert kind().tally_of([simulation.cards(deal) for deal in range(last - 4, last + 1)]) == kind().tally(
        outcomes[-5:]
    )
    assert outcomes.tolist() != Simulation(kind(), 6).outcomes(last).tolist()


def test_a_link_sets_only_values_that_a_slider_has():
    assert Waiting.from_link({"deck": "50", "useful": "99", "draws": "two", "page": "classroom"}) == Waiting(deck=50)
    with pytest.raises(GameError, match="runs from 3 to 12"):
        replace(Pairs(), hand=99)
