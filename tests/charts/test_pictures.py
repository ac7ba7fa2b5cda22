"""The pictures under the hand, as notebooks/charts.py draws them."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
import vl_convert
from hypothesis import given

from tests.tables import games, house_rules, quick
from tests.ui.playing import table_for
from thegame import Game, Pile, Play, Rules, View
from thegame.bots import load_bot, play_out
from thegame.charts import Situation
from thegame.coach.facts import TurnFacts
from thegame.engine.notation import Record, read_turn
from thegame.search import Holdings
from thegame.table import Table
from thegame.ui.drawing.number_line import number_line
from thegame.ui.drawing.palette import PALETTES
from thegame.ui.drawing.situation import Compared
from thegame.ui.embedding import functions_of
from thegame.ui.launching import NOTEBOOKS
from thegame.ui.play.view import scene_of
from thegame.ui.visit import Visit

charts = functions_of(NOTEBOOKS / "charts.py")
ENGLISH, RUSSIAN = Visit(), Visit({"lang": "ru"})
VIEW = View(Rules(2), (70, 67, 30, 20), (45, 57, 75), (5, 50, 60, 71, 73, 90), (3, 3))
VERDICT = Compared(VIEW, {"Mine": read_turn("75a 57b"), "Better": read_turn("57b 75b")})


def line(situation, width=930):
    return charts.ranges(ENGLISH, situation, width).datasets


def skipped(rows):
    """The strokes on the piles' rows. The one below the hand is the key."""
    return sorted(row["card"] for row in rows["skipped"] if row["y"] < rows["piles"][-1]["y"] + 10)


def cells(situation):
    return {row["key"]: row for row in charts.chances(ENGLISH, situation, 390).datasets["rows"]}


def words_of(drawing, theme, width):
    svg = vl_convert.vegalite_to_svg({**drawing.to_dict(theme), "width": width})
    assert "var(--" not in svg
    return re.findall(r">([^<>]+)</text>", svg)


def test_the_line_has_the_hand_the_cards_to_come_and_the_trick_cards():
    rows = line(Situation(VIEW))
    piles = {row["card"]: row["piles"] for row in rows["cards"] if row["card"] in VIEW.live}
    assert piles == {5: 2, 45: 0, 50: 0, 57: 1, 60: 1, 71: 2, 73: 2, 75: 2, 90: 2}
    assert [(row["card"], row["played"]) for row in rows["tricks"]] == [
        (60, False),
        (57, False),
        (40, True),
        (30, True),
    ]
    assert {"2 cards have one pile left", "2 cards have no pile; 1 card can never be played"} <= {
        row["text"] for row in rows["labels"]
    }


def test_a_chosen_card_shows_what_it_would_skip_on_each_pile():
    rows = line(Situation(VIEW, 75))
    assert [(row["start"], row["card"]) for row in rows["steps"]] == [(70, 75), (67, 75)]
    assert skipped(rows) == [71, 71, 73, 73] and not rows["numbers"]


def test_a_verdict_draws_both_turns_from_where_they_began():
    rows = line(Situation(VIEW.after(read_turn("75a")), compared=VERDICT))
    steps = {(row["own"], row["start"], row["card"]) for row in rows["steps"]}
    assert steps == {(True, 70, 75), (True, 67, 57), (False, 67, 57), (False, 57, 75)}


def test_nothing_that_was_counted_shows_without_the_tracker():
    other = replace(VIEW, unseen=(6, 7, 8, 91, 92, 93))
    first, second = (Situation(view, 75, read_turn("57b 75b"), counted=False) for view in (VIEW, other))
    assert charts.ranges(ENGLISH, first, 930) == charts.ranges(ENGLISH, second, 930)
    assert charts.chances(ENGLISH, first, 390) is None


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_a_hints_arrows_are_its_facts_and_no_two_cards_overlap(game):
    view = game.view()
    turn = () if view.outcome else load_bot("greedy").plan(view)
    steps = TurnFacts(view, turn).steps
    for width in (310, 930):
        rows = line(Situation(view, hinted=turn), width)
        assert sorted(row["number"] for row in rows["numbers"]) == list(range(1, len(turn) + 1))
        assert skipped(rows) == sorted(card for each in steps for card in each.skipped)
        assert all(right["x"] - left["x"] > 22 * 99 / width for left, right in pairwise(rows["hand"]))


def test_a_chance_is_the_share_of_the_partners_possible_hands():
    hands, found = list(combinations(VIEW.unseen, 3)), cells(Situation(VIEW))
    for key, wanted in {"A0": {60}, "A1": {71, 73}, "C1": {5}}.items():
        assert found[key]["chance"] == sum(bool(wanted & set(hand)) for hand in hands) / len(hands)
    assert (found["B0"]["cards"], found["C0"]["cards"]) == ("you hold 57", "40 is gone")
    assert "2 of the 6 cards" in found["A1"]["tip"] and "holds 3 of the 6" in found["A1"]["tip"]


def test_a_partners_chances_say_that_they_leave_out_requests():
    team, alone = (charts.chances(ENGLISH, Situation(Game.deal(Rules(size), 42).view()), 390) for size in (2, 1))
    assert "counting alone" in team.note and "Requests" in team.caption
    assert "counting alone" not in alone.note and "Requests" not in alone.caption


def test_the_chances_follow_the_chosen_card():
    assert cells(Situation(VIEW, 57))["B1"]["cards"] == "60, 71, 73"


def test_alone_the_chances_are_about_the_cards_that_the_turn_will_draw():
    view = Game.deal(Rules(), 42).view()
    for played, drawn in ((0, 2), (1, 2), (3, 3)):
        after = view.after(Play(card, Pile.A) for card in view.hand[:played])
        assert cells(Situation(after))["C1"]["chance"] == float(charts.chance(90, 3, drawn))


def test_while_a_partner_moves_the_chances_are_about_that_hand():
    view = replace(VIEW, rules=Rules(3), hand_sizes=(3, 1, 2), mover=3)
    assert cells(Situation(view))["A0"]["chance"] == 2 / 6
    assert cells(Situation(replace(view, mover=1)))["A0"]["chance"] == 1 / 6


def test_picked_cards_have_exact_chances_or_marked_estimates():
    exact = charts.whereabouts(ENGLISH, VIEW, [71, 73], 2)
    assert [Fraction(row["chance"]).limit_denominator(9) for row in exact.datasets["rows"]] == [
        Fraction(4, 5),
        Fraction(4, 5),
        Fraction(3, 5),
    ]
    estimated = charts.whereabouts(ENGLISH, VIEW, [71, 73], 2, Holdings(VIEW))
    assert all(row["label"].startswith("≈") for row in estimated.datasets["rows"])


def test_risks_show_only_above_the_noise():
    assert charts.at_risk(ENGLISH, {}) is charts.at_risk(ENGLISH, {"Best": {5: 0.02, 50: 0.09}}) is None
    assert [row["name"] for row in charts.at_risk(ENGLISH, {"Best": {5: 0.02, 50: 0.4}}).datasets["rows"]] == ["50"]


@pytest.mark.slow
@pytest.mark.parametrize(("width", "theme"), [(930, "light"), (370, "dark")])
def test_both_pictures_render_in_russian(width, theme):
    for picture in (charts.ranges, charts.chances):
        drawing = picture(RUSSIAN, Situation(VIEW, 75, read_turn("57b 75b")), width)
        words = [*words_of(drawing, theme, width), drawing.title, drawing.note, drawing.caption, drawing.description]
        assert any("откат" in word for word in words[:-4]) and not re.search("[a-z]", " ".join(words))


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", PALETTES.values(), ids=list(PALETTES))
def test_every_text_colour_is_readable_where_it_is_used(palette):
    inks = ("ink", "muted", "accent", "rise", "fall", "mine", "good", "warn", "bad")
    pairs = [(ink, ground) for ink in inks for ground in ("bg", "surface", "raised")]
    pairs += [("on-accent", "accent"), ("on-felt", "felt"), ("muted", "gone")]
    pairs += [(ink, "card") for ink in ("card-ink", "rise-ink", "fall-ink")]
    for pair in pairs:
        darker, lighter = sorted(luminance(palette[name]) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair


@pytest.mark.parametrize(("width", "heads"), [(380, [6]), (1400, [3, 4, 6])])
def test_small_steps_share_one_arrowhead_where_several_would_overlap(width, heads):
    situation = Situation(replace(VIEW, tops=(2, 67, 30, 20), hand=(3, 4, 6)), hinted=read_turn("3a 4a 6a"))
    rows = number_line(ENGLISH.say, situation, width).rows
    assert [row["card"] for row in rows["steps"] if row["head"]] == heads


@pytest.mark.parametrize("width", [380, 930])
def test_words_under_one_pile_do_not_meet_those_over_the_next(width):
    view = replace(VIEW, tops=(40, 44, 80, 20))
    turns = {"Mine": read_turn("57b 75c"), "Better": read_turn("45a 57b")}
    labels = number_line(ENGLISH.say, Situation(view, compared=Compared(view, turns)), width).rows["labels"]
    lines = sorted({row["y"] for row in labels if row["text"] in ("Mine:", "Better:")})
    assert len(lines) == 4 and all(lower - upper >= 16 for upper, lower in pairwise(lines))


def test_no_chances_are_shown_once_a_partner_is_stuck():
    lost = play_out(Game.deal(Rules(2), 42), load_bot("greedy"))
    seat = replace(table_for().state, table=Table.of(Record.of(lost)), number=3 - lost.mover)
    situation = scene_of(ENGLISH.say, seat).situation
    assert situation.view.unseen and not situation.view.outcome
    assert charts.chances(ENGLISH, situation, 390) is None
