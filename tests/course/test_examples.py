"""The examples are real games, and their comments hold up against the table and the advisor."""

import re
from dataclasses import replace
from itertools import takewhile

import pytest

from tests.course import example_claims as claims
from thegame import GameError, Pile, Request
from thegame.bots import load_bot, play_out
from thegame.coach import advise, review
from thegame.coach.facts import TurnFacts
from thegame.course.examples import example, examples
from thegame.engine.notation import read_turn
from thegame.odds.key_cards import stranded

BEGINNER = 2
BLEMISHES = {1: [], 3: [], 7: [23]}


def view_at(number, turn):
    recorded = example(number).turns[turn - 1]
    return recorded.before.after(takewhile(lambda step: isinstance(step, Request), recorded.steps))


def verdict(view, turn):
    return advise(view, read_turn(turn)).tried


@pytest.mark.parametrize("number", claims.STORIES)
def test_an_example_is_a_finished_game_told_alike_in_both_languages(number):
    record = example(number)
    assert (record.rules.name, record.rules.players, record.game.outcome.cards_left) == claims.STORIES[number]
    assert len(record.comments) >= 8 and "language model" in record.intro.original
    for text in (record.title, record.intro, *record.comments.values()):
        english, russian = text.original, text.translations["ru"]
        assert not re.search("[а-я]", english) and re.search("[а-я]", russian)
        assert set(re.findall(r"\d+", re.sub(r"[Pp]layer \d", "", english))) == set(re.findall(r"\d+", russian))


@pytest.mark.slow
@pytest.mark.parametrize("number", claims.STORIES)
def test_the_advisor_agrees_with_the_marks_and_finds_no_unmarked_mistake_but_the_beginners(number):
    record = example(number)
    turns = review(record).turns
    marked = [(turn, record.marks[card]) for turn in turns for card, _ in turn.played if card in record.marks]
    assert len(marked) >= 3
    assert [turn.number for turn, mark in marked if turn.grade.is_right != (mark == "!")] == []
    assert [turn.number for turn, mark in marked if mark == "??" and not turn.grade.is_costly] == []
    faulted = {turn.number for turn in turns if not turn.grade.is_right}
    assert faulted & set(record.comments) <= {turn.number for turn, _ in marked}, "A comment ignores a verdict."
    if number != BEGINNER:
        assert {turn.number for turn in turns if turn.grade.is_costly} <= {turn.number for turn, _ in marked}
    if number in BLEMISHES:
        assert [turn.number for turn in turns if not turn.grade.is_right] == BLEMISHES[number]
        assert not any(turn.grade.is_costly for turn in turns)


@pytest.mark.parametrize(("number", "turn", "rejected", "preferred"), claims.WORSE)
def test_a_rejected_turn_is_worse(number, turn, rejected, preferred):
    worse, better = (verdict(view_at(number, turn), each) for each in (rejected, preferred))
    assert not worse.grade.is_right and better.grade.is_right
    assert not set(worse.turn) <= set(worse.coach) or set(better.turn) <= set(worse.coach), "The coach plays it."


def test_the_cards_skipped():
    counted = [(*each, TurnFacts(view_at(*each[:2]), read_turn(each[2])).skips) for *each, _ in claims.SKIPS]
    assert counted == claims.SKIPS


def test_the_tops_and_hands():
    for number, turn, pile, top in claims.TOPS:
        assert view_at(number, turn + 1).tops[Pile[pile]] == top, (number, turn)
    for number, turn, cards in claims.HOLDS:
        assert cards <= set(view_at(number, turn).hand), (number, turn)


def test_the_cards_shut_out():
    for number, turn, plays, card in claims.LOSES:
        view = view_at(number, turn)
        assert card in set(stranded(view.after(read_turn(plays)))) - set(stranded(view)), (number, turn)


@pytest.mark.parametrize(("number", "turn", "chance"), claims.CHANCES)
def test_an_exact_chance(number, turn, chance):
    option = advise(view_at(number, turn), example(number).turns[turn - 1].plays).tried
    assert option.exact and option.grade.is_right and option.win_chance == pytest.approx(chance)


@pytest.mark.parametrize(("number", "count"), [(1, 21), (8, 28)])
def test_the_tricks_counted(number, count):
    assert sum(len(TurnFacts(turn.before, turn.plays).tricks) for turn in example(number).turns) == count


def test_the_fires_handed_on():
    handed_on = {turn.number: turn.before.tops[pile] for turn in example(9).turns for pile in turn.before.due}
    assert handed_on == {26: 33, 27: 44, 35: 66}


@pytest.mark.slow
def test_the_beginners_deal_is_one_that_todays_expert_wins():
    assert example(2).game.order == example(3).game.order
    assert play_out(example(3).game.rewound(), load_bot("expert")).outcome.won
    assert advise(view_at(3, 27)).best.win_chance == pytest.approx(1 / 5, abs=0.04)


def test_it_is_the_request_that_saves_a_careful_player_from_the_cheapest_card():
    view, planner = view_at(5, 34), load_bot("planner")
    deaf = planner.plan(replace(view, requests=()))
    assert deaf == read_turn("40b 98a") and advise(view, deaf).tried.grade.is_costly
    assert advise(view, planner.plan(view)).tried.grade.is_right


@pytest.mark.parametrize("number", [0, -1, len(examples()) + 1])
def test_there_are_no_others(number):
    assert len(examples()) == len(claims.STORIES)
    with pytest.raises(GameError, match="no such example"):
        example(number)
