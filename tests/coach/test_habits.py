"""Habits are counted from the player's own view, and the weakest one is named."""

from dataclasses import replace

import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach.habits import Chance, Diagnosis, Habit, by_worth, diagnose, turn_chances
from thegame.engine.notation import Record, read, read_turn
from thegame.engine.rules import Pile, Request, Strength
from thegame.language import translator
from thegame.language.habits import count_words, miss_words

TEAM = "players: 2/others: 7/"
CASES = {
    Habit.STEPS: ("tops: 20 21 80 81/unseen: 24-44 46-76/hand: 22 23 45 77 78 79 90 92", "45a 77c", "22b 23b"),
    Habit.PAIRS: (
        TEAM + "tops: 30 60 80 81/unseen: 24-29 40-59 61-70/hand: 23 31 32 33 5 8 97",
        "31a 32a",
        "31a 32a 33a 23a",
    ),
    Habit.REQUESTS: (
        TEAM + "tops: 30 29 80 81/unseen: 20 33-70/hand: 31 32 5 8 90 94 97/requests: 2 keep-off a",
        "31a 32a",
        "31b 32b",
    ),
    Habit.COUNTING: (
        "tops: 99 75 3 19/hand: 21 27 46 76 80 86 87 89/unseen: 5 7 10 13 18 29 30 32 33 36 39 41 45 48 50 53 60 "
        "63 64 65 67 69 72 82 84 94 95 97",
        "89a 76b",
        "80b 86b",
    ),
    Habit.STOPPING: (
        "tops: 20 60 80 81/unseen: 23-39 41-59 61-79/hand: 21 22 40 5 8 94 96 97",
        "21a 22a 40a",
        "21a 22a",
    ),
    Habit.ENDING: (TEAM + "tops: 20 98 3 2/unseen: 22-28/hand: 21 40 41", "21a 40a", "21a"),
}


def position(habit):
    return read(CASES[habit][0].replace("/", "\n")).view


def missed(view, steps):
    return [chance for chance in turn_chances(view, steps) if chance.missed]


def game_of(bot, seed=3, partner="expert"):
    return Record.of(play_out(Game.deal(Rules(2), seed), {1: load_bot(bot), 2: load_bot(partner)}))


def first_seat(record):
    return diagnose(record, [turn.number for turn in record.turns if turn.seat == 1])


@pytest.mark.parametrize("habit", Habit)
def test_a_turn_without_the_habit_misses_a_chance_and_one_with_it_takes_it(habit):
    view, (bad, good) = position(habit), map(read_turn, CASES[habit][1:])
    (miss,) = turn_chances(view, bad, only=habit)
    assert (miss.habit, miss.missed) == (habit, True)
    assert not any(chance.missed for chance in turn_chances(view, good, only=habit))
    assert miss.tried_with(miss.played).missed and not miss.tried_with(miss.advice.advised.turn).missed
    assert miss_words(translator(), miss) != miss_words(translator("ru"), miss)


def test_a_request_counts_only_against_the_cards_that_came_after_it():
    view, ask = replace(position(Habit.REQUESTS), requests=()), Request(2, Strength.KEEP_OFF, Pile.A)
    first, second = read_turn("31a 32a")
    assert Habit.REQUESTS not in [chance.habit for chance in missed(view, (first, second, ask))]
    (miss,) = turn_chances(view, (ask, first, second), only=Habit.REQUESTS)
    assert miss.missed and miss.view.requests == (ask,)


@pytest.mark.parametrize("asks", [False, True])
def test_holding_a_trick_card_after_ones_turn_is_a_chance_to_ask(asks):
    first = (30, 20, 50, 60, 90, 95, 99, 35, 41, 43, 45, 47, 49, 71)
    game = Game.deal(Rules(2), deck=[*first, 64, 66, *(card for card in range(2, 100) if card not in (*first, 64, 66))])
    game = game.play_turn(read_turn("30a 95c")).after([Request(1, Strength.CAREFUL, Pile.A)] * asks)
    (chance,) = (each for each in first_seat(Record.of(game.play_turn(read_turn("35a 41a")))).chances if each.ask)
    assert (chance.number, chance.ask.cards, chance.missed) == (1, (20,), not asks)


def diagnosis(players, **counts):
    view = position(Habit.PAIRS)
    return Diagnosis(
        players,
        tuple(Chance(Habit(name), n < misses, view) for name, (misses, of) in counts.items() for n in range(of)),
    )


def test_the_habit_to_practise_is_the_one_worth_most_at_that_table():
    assert diagnosis(1, pairs=(4, 5), counting=(4, 5)).practise.habit == Habit.PAIRS
    assert diagnosis(5, pairs=(4, 5), counting=(4, 5)).practise.habit == Habit.COUNTING
    assert diagnosis(1, pairs=(1, 1), counting=(2, 4)).practise.habit == Habit.COUNTING
    assert Habit.REQUESTS not in by_worth(1)
    assert all(habit.worth(size) for size in range(1, 6) for habit in by_worth(size))


def test_a_slip_is_no_habit_and_a_weak_habit_is_never_praised():
    found = diagnosis(2, pairs=(1, 3), counting=(2, 9))
    assert (found.practise, found.strength.habit) == (None, Habit.COUNTING)
    found = diagnosis(1, stopping=(2, 10))
    assert (found.practise.habit, found.strength) == (Habit.STOPPING, None)


def test_a_count_says_its_chances_and_how_many_were_taken():
    words = count_words(translator(), diagnosis(2, pairs=(5, 7)).count(Habit.PAIRS))
    assert "7 turns" in words and "took 2" in words


@pytest.mark.slow
def test_the_smallest_steps_beside_an_expert_are_found_out_and_the_expert_is_not_blamed():
    found = first_seat(game_of("greedy"))
    assert found.practise.habit in (Habit.PAIRS, Habit.REQUESTS, Habit.COUNTING)
    assert all(chance.missed for chance in found.chances if chance.ask) and any(chance.ask for chance in found.chances)
    expert = first_seat(game_of("expert"))
    assert expert.chances and not any(chance.missed for chance in expert.chances)


@pytest.mark.slow
def test_a_count_does_not_depend_on_the_cards_that_came_later():
    record = game_of("greedy")
    earlier = Record.of(record.games[record.turns[20].start])
    assert first_seat(earlier).chances == first_seat(record).of_turns(range(21)).chances != ()
