"""The mathematics in the notebooks."""

import re
import shutil
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import sqrt
from pathlib import Path
from runpy import run_path
from statistics import median_low

import numpy as np
import pytest

from tests.classroom.school import DEMOS, NOTEBOOKS, School, demo
from thegame.coach import advise
from thegame.coach.grades import size
from thegame.engine.asking import wish
from thegame.engine.rules import Pile, Strength
from thegame.language import translator
from thegame.odds.evidence import Lead
from thegame.odds.pairs import hands_without_pair
from thegame.ui.classroom.demo import ResultsSoFar
from thegame.ui.drawing import Drawing
from thegame.ui.embedding import loaded
from thegame.ui.visit import Visit

say = translator()
LEAD = Lead.against((23, 35, 41, 52, 60, 68, 77), 12)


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
    [(1, 0.4261, 0.5184), (2, 0.5891, 0.75), (3, 0.5112, 0.6522), (4, 4, 5.7606), (5, 0.6855, 1), (6, 0.174, 0.0333),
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
        points = content.picture.rows(ResultsSoFar(outcomes))["rows"]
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


@cache
def formulas(number):
    """The functions that a notebook defines in cells of their own."""
    (notebook,) = NOTEBOOKS.glob(f"demo{number}_*.py")
    return run_path(str(notebook))


def share(cases):
    cases = list(cases)
    return Fraction(sum(cases), len(cases))


@pytest.mark.parametrize(("deck", "gap", "hand"), [(10, 3, 4), (13, 4, 5), (9, 1, 3), (12, 10, 2), (6, 2, 6)])
def test_demo_1_against_every_hand(deck, gap, hand):
    def with_a_pair(size):
        return share(any(card + gap in held for card in held) for held in combinations(range(deck), size))

    assert formulas(1)["chance_of_pair"](hand, deck, gap) == with_a_pair(hand)
    assert formulas(1)["two_cards_pair"](deck, gap) == with_a_pair(2)


@pytest.mark.parametrize("deck", [1, 4, 6])
def test_demos_2_3_and_8_against_every_order_of_the_deck(deck):
    for gold, taken in product(range(deck + 1), repeat=2):
        counts = [sum(card < gold for card in order[:taken]) for order in permutations(range(deck))]
        chance = share(count > 0 for count in counts)
        assert formulas(2)["chance_to_come"](deck, gold, taken) == chance
        assert formulas(3)["chance_they_hold"](deck, taken, gold) == chance
        assert formulas(8)["chance_of_gold"](deck, gold, taken) == chance
        for k in range(gold + 1):
            assert formulas(3)["chance_of_exactly"](k, deck, taken, gold) == share(count == k for count in counts)


@pytest.mark.parametrize(("deck", "hand"), [(12, 3), (13, 2), (9, 1), (14, 5)])
def test_demo_4_against_every_hand(deck, hand):
    jumps = [min(held[0], deck + 1 - held[-1]) for held in combinations(range(1, deck + 1), hand)]
    assert all(formulas(4)["more_than"](j, hand, deck) == share(jump > j for jump in jumps) for j in range(deck))
    assert formulas(4)["median_and_mean"](hand, deck) == (median_low(jumps), share(jumps))


@pytest.mark.parametrize("couples", [[(1, 2)], [(1, 2), (3, 4), (5, 6)], [(1, 2), (2, 3), (4, 5), (6, 7)]])
@pytest.mark.parametrize("hand", [2, 5, 7])
def test_demo_5_against_every_hand(couples, hand):
    hands = [set(held) for held in combinations(range(11), hand)]
    only_a_couple = share(0 not in held and any(held >= set(couple) for couple in couples) for held in hands)
    assert formulas(5)["causes"](11, hand, couples) == (share(0 in held for held in hands), only_a_couple)


@pytest.mark.parametrize(("good", "sides", "n"), [(2, 5, 6), (3, 7, 5), (1, 2, 12), (1, 3, 9)])
def test_demo_6_against_every_sample(good, sides, n):
    samples = product(range(sides), repeat=n)
    misses = sorted(abs(sum(roll < good for roll in rolls) / n - good / sides) for rolls in samples)
    assert formulas(6)["margin"](good / sides, n) == pytest.approx(misses[-(-19 * len(misses) // 20) - 1])


@pytest.mark.slow
def test_demo_1_estimates_on_screen_and_keeps_the_full_count_in_the_key():
    content = demo(1)
    assert content.derivation.lines[3][1].endswith(r"41\%") and "41%" in content.sheet.exercises[-1][1]
    assert f"{hands_without_pair(8):,}" in content.sheet.notes[0]


@pytest.mark.slow
def test_the_keys_keep_wilson_s_interval_the_race_on_other_shuffles_and_the_first_card():
    *_, interval, race = demo(6).sheet.notes
    shared, own = map(float, re.findall(r"± (\d\.\d+)", race))
    assert "33.2% and 66.8%" in interval and shared < own
    assert all(figure in demo(5).sheet.notes[-1] for figure in ("6.7%", say.percent(float(LEAD.careful), 1)))


@pytest.mark.slow
@pytest.mark.parametrize("number", DEMOS)
def test_a_demo_shows_its_cards_and_uses_only_school_mathematics(number):
    content = demo(number)
    assert all(question.table for question in content.questions)
    assert not re.search(r"C\(|P\(|\\sum|\\sigma|\b(live|unseen|passe[sd]|variance)\b", words(content))


@pytest.mark.slow
def test_demo_2_draws_from_a_deck_in_sight_card_by_card(school):
    teacher = school.demo(2, deck=20, useful=1, draws=12).press("step", "1")
    seen = []
    while teacher.step == "try":
        seen.append([hand["cards"] for hand in teacher.find("Hand")])
        teacher.press("next")
    (whole,), *later = seen
    assert len(whole) == 20 and [len(drawn) for _, drawn in later] == list(range(1, len(later) + 1))
    assert all(sorted(deck + drawn) == whole for deck, drawn in later)
    assert later[-1][1][-1] == 37 or len(later) == 12


@pytest.mark.slow
def test_demo_2_s_chart_ends_at_the_last_draw():
    rows = demo(2, draws=4).picture.rows(ResultsSoFar(np.array([2, 12])))
    assert [row["share"] for row in rows] == [0, 0.5, 0.5, 0.5]


@pytest.mark.slow
def test_demo_7_shows_the_position_that_it_asks_about():
    content = demo(7)
    view, shown = content.decision.view, [tuple(row.cards) for row in content.questions[0].table]
    assert shown == [*((top,) for top in view.tops), tuple(view.unseen), tuple(view.hand)]


@pytest.mark.slow
def test_demo_8_s_second_game_opens_at_its_first_round(school):
    teacher = school.demo(8).presses(*["next"] * 15)
    assert "Round 8/8" in teacher.words
    assert "Round 1/8" in teacher.slide(8, deal=2).words


@pytest.mark.slow
@pytest.mark.parametrize(
    "template", [Path(__file__).parents[1] / "samples/teachers-demo-1.py.txt", NOTEBOOKS / "template_demo.py"]
)
def test_a_teacher_s_demo_from_the_first_template_or_today_s_runs_to_its_end(tmp_path, template):
    shutil.copy(template, tmp_path / "demo9_low.py")
    teacher = School(tmp_path / "data", tmp_path).demo(9, low=12)
    assert "62.9%" in teacher.presses("step:3", "reveal").words
    assert "Small jumps leave room" in teacher.presses("step:4", "reveal").words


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
    sizes = [len(each.table[0].cards) for each in rounds]
    assert sizes == sorted(set(sizes), reverse=True) and all(0 < each.answer < 1 for each in rounds)
    came = [each.outcome(()).startswith("Yes") for each in rounds[:2]]
    score = ((0.9 - came[0]) ** 2 + (0.5 - came[0]) ** 2 + (0.2 - came[1]) ** 2) / 3
    assert f"so far is {100 * score:.1f}" in rounds[1].outcome([(0.9, 0.5), (0.2,)])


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
