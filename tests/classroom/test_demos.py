"""The mathematics in the notebooks."""

import re
from itertools import product
from math import comb, sqrt

import numpy as np
import pytest

from tests.classroom.school import DEMOS, NOTEBOOKS, demo
from thegame.charts.drawing import Drawing
from thegame.classroom.demo import Moment
from thegame.coach import advise
from thegame.coach.grades import size
from thegame.engine.asking import wish
from thegame.engine.rules import Pile, Strength
from thegame.language import translator
from thegame.odds.pairs import hands_without_pair
from thegame.ui.embedding import loaded
from thegame.ui.visit import Visit

say = translator()


def words(content):
    lines = [part for line in content.derivation.lines for part in line]
    decision, sheet = content.decision, content.sheet
    paper = [part for exercise in sheet.exercises for part in exercise]
    asked = [question.whole for question in content.questions]
    return " ".join([*asked, *lines, content.derivation.mistake[1], decision.question, decision.why, *paper])


def settings_of_the_decision(number):
    sliders = {name: each.values for name, each in demo(number).sliders.items() if each.during != "question"}
    # The race's sample changes what the class sees first, and never the position or the verdict.
    sliders.pop("sample", None)
    return [dict(zip(sliders, values, strict=True)) for values in product(*sliders.values())]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "answer", "mistake"),
    [(1, 0.4261, 0.5184), (2, 0.5891, 0.75), (3, 0.5112, 0.6522), (4, 4, 5.7606), (5, 0.6855, 1), (6, 0.177, 0.0333),
     (7, 1.9667, 1.5)],
)  # fmt: skip
def test_each_demo_as_it_opens(number, answer, mistake):
    content = demo(number)
    found = float(content.questions[0].answer), float(content.derivation.mistake[0])
    assert found == pytest.approx((answer, mistake), abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("number", DEMOS)
def test_the_advisor_agrees_with_every_verdict(number):
    verdicts = set()
    for settings in settings_of_the_decision(number):
        decision = demo(number, **settings).decision
        graded = [advise(decision.view, turn).tried for turn in decision.plays]
        better, other = graded[decision.better], graded[1 - decision.better]
        assert better.grade.is_right, (settings, better)
        if "toss-up" in decision.why:
            assert other.grade.is_right, (settings, other)
        else:
            assert size(better.loss, better.win_loss) <= size(other.loss, other.win_loss), (settings, graded)
        verdicts.add(decision.better)
    assert len(verdicts) == (1 if number == 8 else 2), "a slider must turn the verdict"


@pytest.mark.slow
@pytest.mark.parametrize(("number", "settings"), [(2, {"fourth": 4}), (2, {"fourth": 70}), (8, {})])
def test_in_an_ending_the_class_s_number_is_the_chance_to_win(number, settings):
    decision = demo(number, **settings).decision
    chances = [advise(decision.view, turn).tried.win_chance for turn in decision.plays]
    assert [float(each) / 100 for each in re.findall(r"([\d.]+)%", decision.why)[:2]] == pytest.approx(
        chances, abs=1e-3
    )


def test_the_bold_turn_wins_more_and_leaves_more():
    content = demo(7)
    safe, bold = (advise(content.decision.view, turn).tried for turn in content.decision.plays)
    assert (safe.win_chance, safe.cards_left, bold.win_chance) == pytest.approx((0, 1, 0.1))
    assert bold.cards_left == pytest.approx(float(content.questions[0].answer))


@pytest.mark.slow
@pytest.mark.parametrize("number", DEMOS)
@pytest.mark.parametrize("end", [0, -1])
def test_at_both_ends_of_the_sliders_the_simulation_meets_the_formula(number, end):
    content = demo(number, "ru", **{name: slider.values[end] for name, slider in demo(number).sliders.items()})
    experiment, deals = content.experiment, content.experiment.most // 10
    outcomes, answer = experiment.outcomes(1, deals), float(content.questions[0].answer)
    assert not re.search(r"(?<![\\a-z])[a-z]{4,}", words(content)), "English in the Russian"
    assert experiment.outcomes(1, 11).tolist() == outcomes[:11].tolist()
    assert experiment.outcome(np.array([experiment.cards(1, 11)]))[0].tolist() == outcomes[10].tolist()
    if number == 6:
        misses = abs(outcomes / content.settings["sample"] - float(demo(1).questions[0].answer))
        assert 0.88 < np.mean(misses <= answer) <= 1
    elif number == 8:
        points = content.picture.rows(Moment(outcomes))["rows"]
        assert [point["came"] for point in points] == pytest.approx([point["said"] for point in points], abs=0.06)
    else:
        tally = experiment.tally(outcomes)
        error = {4: 1, 7: 4 / sqrt(deals)}.get(number, 2 / sqrt(sum(tally[:2])))
        assert experiment.read(say, tally).value == pytest.approx(answer, abs=error)


@pytest.mark.slow
@pytest.mark.parametrize(("unseen", "close"), [(60, 5), (20, 9), (85, 1), (85, 9)])
def test_demo_5_s_partner_asks_as_the_bots_do(unseen, close):
    experiment = demo(5, unseen=unseen, close=close).experiment
    hands = experiment.deal(np.random.default_rng(0), 3000)
    live = set(hands.ravel().tolist())
    asks = [wish(Pile.A, 47, hand, live) is Strength.KEEP_OFF for hand in hands.tolist()]
    assert len(live) == unseen and asks == (experiment.outcome(hands) < 2).tolist()


def test_demo_1_shows_where_its_count_comes_from():
    lines = demo(1).derivation.lines
    ten, nine = (np.array([comb(n - j + 1, j) for j in range(6)], dtype=object) for n in (10, 9))
    counts = np.array([1], dtype=object)
    for chain in [ten] * 8 + [nine] * 2:
        counts = np.convolve(counts, chain)
    assert "1 + 10x + 36x^2" in lines[2][1] and counts[1] == 98
    assert counts[8] == hands_without_pair(8) and f"{counts[8]:,}".replace(",", "{,}") in lines[3][1]


@pytest.mark.slow
def test_demo_4_s_median_is_the_usual_one_and_is_not_given_away():
    content = demo(4)
    assert content.experiment.read(say, content.experiment.tally(np.array([1, 2, 3, 8, 9, 20]))).value == 5.5
    assert re.findall(r"\d+", content.questions[0].text) == ["1", "100", "8"]
    assert r"49.98\%" in " ".join(demo(4, hand=hand).derivation.lines[-1][1] for hand in range(3, 13))


@pytest.mark.slow
def test_demo_2_does_not_say_that_360_percent_would_pass_100():
    value, why = demo(2, deck=20, useful=6, draws=12).derivation.mistake
    assert value == 3.6 and "would pass" not in why
    assert "would pass" in demo(2).derivation.mistake[1]


@pytest.mark.slow
def test_forecasts_are_about_a_dwindling_deck_and_scored_by_brier_s_rule():
    rounds = demo(8).questions
    sizes = [len(each.cards) for each in rounds]
    assert sizes == sorted(set(sizes), reverse=True) and all(0 < each.answer < 1 for each in rounds)
    came = [each.outcome(()).startswith("Yes") for each in rounds[:2]]
    score = ((0.9 - came[0]) ** 2 + (0.5 - came[0]) ** 2 + (0.2 - came[1]) ** 2) / 3
    assert f"so far is {score:.3f}" in rounds[1].outcome([(0.9, 0.5), (0.2,)])


def test_a_link_gets_the_nearest_value_that_a_slider_has():
    assert demo(5, unseen=90, close="many").settings == {"unseen": 85, "close": 5, "detour": 6}


@pytest.mark.slow
@pytest.mark.parametrize("editing", [True, False])
def test_cells_show_their_answers_in_the_editor_alone(editing):
    outputs, _ = loaded(NOTEBOOKS / "demo1_pairs.py").run(defs={"visit": Visit(editing=editing)})
    shown = "".join(getattr(output, "text", "") for output in outputs)
    assert ["42.6%" in shown, "Keep it for later" in shown, any(isinstance(each, Drawing) for each in outputs)] == [
        editing
    ] * 3
