"""Live odds: its chances against brute force, and a class from the first question to the real cards."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import permutations, product
from math import comb

import numpy as np
import pytest

from tests.classroom.school import NOTEBOOKS
from thegame import Game, Rules
from thegame.engine.notation import to_link, write
from thegame.language import translator
from thegame.ui.classroom.live_odds import LiveOdds
from thegame.ui.classroom.odds import PREPARED, OddsPlace
from thegame.ui.classroom.plans import odds_plan
from thegame.ui.embedding import loaded
from thegame.ui.visit import Visit

SMALL = [
    (cards, wanted, draws, put_back)
    for cards in range(1, 6)
    for wanted, draws, put_back in product(range(1, cards + 1), range(1, cards + 1), (False, True))
]


@cache
def mathematics():
    _, names = loaded(NOTEBOOKS / "live_odds.py").run(defs={"visit": Visit()})
    return names["screen"]._loop.page.kind.keywords["mathematics"]


def brute_force(cards, wanted, draws, put_back):
    ways = list(product(range(cards), repeat=draws) if put_back else permutations(range(cards), draws))
    return Fraction(sum(min(way) < wanted for way in ways), len(ways))


def odds(school, **params):
    return school.page(partial(LiveOdds, mathematics=mathematics()), **params)


def chance_on(screen):
    return [Fraction(block["fraction"]) for block in screen.find("RevealedChance")]


def value_of(latex):
    """What the left side of a formula on the screen comes to."""
    text = re.split(r" (?:=|\\approx) ", latex)[0].replace(r"\times", "*").replace(r"\left", "").replace(r"\right", "")
    text = re.sub(r"\^\{(\d+)\}", r"**\1", re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"Fraction(\1, \2)", text))
    return eval(text, {"Fraction": Fraction, "C": comb})


def test_every_chance_product_and_formula_equals_brute_force():
    for case in SMALL:
        expected, (all_miss, _, formula) = brute_force(*case), mathematics().explain(*case)
        assert mathematics().chance(*case) == 1 - value_of(all_miss[1]) == value_of(formula[1]) == expected, case


@pytest.mark.parametrize("put_back", [False, True])
def test_trials_settle_on_the_chance(put_back):
    rows = mathematics().trials(np.random.default_rng(1), range(5), 3, put_back, 20_000)
    assert np.mean(rows.min(axis=1) < 1) == pytest.approx(brute_force(5, 1, 3, put_back), abs=0.015)
    assert any(len(set(row)) < 3 for row in rows[:100]) == put_back


def test_the_key_has_the_screen_s_figures(school):
    plan, teacher = odds_plan(translator()), odds(school).presses("next", "reveal")
    answers = " ".join(answer for _, answer in plan.sheet.exercises)
    assert chance_on(teacher) == [brute_force(20, 3, 4, False)] and sum(slot.minutes for slot in plan.slots) == 45
    for shown in (teacher.find("RevealedChance")[0], teacher.presses("put-back", "reveal").find("RevealedChance")[0]):
        figure = shown["text"].split()[-1]
        assert figure in answers and figure not in str(plan.slots) + str([text for text, _ in plan.sheet.exercises])
    assert str(brute_force(8, 2, 2, False)) in plan.sheet.exit[1]


def test_a_link_opens_its_game_and_the_chance_waits_for_reveal(school):
    deck = Game.deal(Rules(1), 42).view().unseen
    teacher = odds(school, seed=42, draws=5).press("pick", deck[3]).press("pick", 1).press("pick", deck[0])
    assert teacher.find("Deck", cards=list(deck), wanted=[deck[0], deck[3]]) and not chance_on(teacher)
    assert chance_on(teacher.press("reveal")) == [1 - Fraction(85 * 84, 90 * 89)]
    assert chance_on(odds(school, **teacher.address)) == chance_on(teacher)
    assert not chance_on(teacher.press("pick", deck[0])) and not odds(school, seed=42).find("Deck")[0]["wanted"]


def test_nothing_before_the_play_depends_on_the_real_deck_s_order(school):
    def screens(shuffle):
        teacher = odds(school, browser=f"teacher {shuffle}")
        teacher.activity.keep(OddsPlace(name=1, trial=2, shuffle=shuffle))
        shown = []
        while not teacher.frame["table"]:
            shown.append(teacher.press("next").press("tick").words)
        return shown

    assert OddsPlace(shuffle=1).game.deck != OddsPlace(shuffle=2).game.deck and screens(1) == screens(2)


def test_the_fraction_changes_with_each_card_unless_it_goes_back(school):
    teacher = odds(school).presses("pick:48", "step:2")
    teacher.activity.keep(replace(teacher.activity.place, trial=3))
    assert "1/20" in teacher.press("tick").words and "1/19" not in teacher.words
    assert "1/19" in teacher.press("next").words and len(teacher.find("Deck")[0]["out"]) == 1
    assert "1/19" not in teacher.presses("put-back", "next").words and not teacher.find("Deck")[0]["out"]


def test_phones_guess_and_the_real_cards_answer(school):
    teacher = odds(school).presses("room", "close", "next", "next")
    ann = school.pupil("ann").guess("70")
    teacher.press("odds-0", "30x2 0.9").press("next")
    assert not ann.find("Field") and "50.9" not in ann.words + teacher.words
    assert "50.9%" in teacher.press("reveal").words and "50.9%" in ann.words
    first = teacher.press("step", 5).activity.place.game.deck[:4]
    assert len(teacher.press("next").activity.place.attempt.turn) == 4
    while not teacher.activity.place.history:
        teacher.press("next")
    came = not {48, 54, 67}.isdisjoint(first)
    assert ("Yes: a gold card came" in teacher.words) == came and not teacher.find("Plot")
    school.restart()
    teacher = odds(school).press("next")
    assert len(teacher.find("Deck")[0]["cards"]) < len(PREPARED.unseen) and not chance_on(teacher)
    assert [row[4:8:3] for row in teacher.rows] == [[guess, "50.9"] for guess in ("70.0", "30.0", "30.0", "90.0")]


@pytest.mark.slow
def test_from_the_third_question_a_chart_sets_the_guesses_beside_what_came(school):
    teacher = odds(school, seed=42)
    for asked, guess in enumerate(("10", "30 20 90", "70"), 1):
        teacher.presses("next", "next").press("odds-0", guess).press("step", 5)
        while len(teacher.activity.place.history) < asked:
            teacher.press("next")
        plots = teacher.find("Plot")
        assert bool(plots) == (asked == 3)
        teacher.press("next")
    first, second, third = (came for _, came in teacher.activity.place.history)
    bars = [(row["said"], row["came"]) for row in json.loads(plots[0]["content"])["datasets"]["guessed"]]
    assert bars == [(pytest.approx(0.2), (first + second) / 2), (pytest.approx(0.7), third)]


def test_reveal_asks_for_a_card_first_and_a_link_sets_the_draws_in_an_open_room(school):
    teacher = odds(school, seed=42, draws=5).presses("room", "close", "reveal")
    assert teacher.frame["error"] and not chance_on(teacher)
    assert chance_on(odds(school, seed=42, draws=3).presses("pick:37", "reveal")) == [Fraction(3, 90)]


def test_a_game_of_one_s_own(school):
    solo, team = Game.deal(Rules(1), 7), Game.deal(Rules(3), 7)
    assert odds(school, g=to_link(solo)).activity.place.game == solo
    teacher = odds(school).presses("menu").press("pasted", write(team)).press("own")
    assert teacher.find("Deck", cards=list(team.view().unseen))
    assert teacher.press("menu").press("pasted", "hello").press("own").frame["error"]
    assert odds(school, seed="x").frame["error"] and teacher.find("Deck", cards=list(team.view().unseen))


def test_the_first_class_opens_on_the_prepared_position_after_a_rehearsal(school):
    odds(school, seed=42).presses("next", "next")
    assert odds(school, prepared=1).find("Deck", cards=list(PREPARED.unseen), wanted=[])


@pytest.mark.slow
def test_one_key_plays_a_whole_game(school):
    teacher = odds(school)
    for _ in range(400):
        if teacher.find("Button", action="new"):
            break
        assert not teacher.press("next").frame["error"]
    assert "Game over" in teacher.words and len(teacher.activity.place.history) > 1
