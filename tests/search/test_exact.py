"""The exact solver against known values and against a plain recursion over the engine's views."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from tests.tables import view_of
from thegame import Rules, View
from thegame.engine.notation import read_turn
from thegame.search import Cancelled, Method, best_turn, evaluate, exact
from thegame.search.estimates import Estimate


@cache
def best_value(view):
    """The chance to win and minus the cards left, as a pair that compares in that order."""
    if view.outcome:
        return Fraction(view.outcome.won), -Fraction(view.cards_left)
    return max([best_value(view.play(play)) for play in view.legal] + ([] if view.owed else [stopped(view)]))


def stopped(view):
    if view.outcome:
        return best_value(view)
    if view.due:
        return Fraction(0), -Fraction(view.cards_left)
    view = replace(view, due=view.burning)
    if view.rules.players == 2 and view.unseen:
        other = 3 - view.seat
        return best_value(replace(view, hand=view.unseen, unseen=view.hand, seat=other, mover=other, played=0))
    values = []
    for draw in combinations(view.unseen, min(view.deck_size, view.rules.hand_size - len(view.hand))):
        hand, rest = tuple(sorted(view.hand + draw)), tuple(card for card in view.unseen if card not in draw)
        sizes = tuple(len(hand) * (seat == view.seat) for seat in view.rules.seats)
        values.append(best_value(replace(view, hand=hand, unseen=rest, hand_sizes=sizes, played=0)))
    return tuple(sum(part) / len(values) for part in zip(*values, strict=True))


def small_ending(seed):
    random = Random(seed)
    solo = seed % 2
    cards = random.sample(range(25, 70), 11 + 3 * solo)
    tops = (*sorted(cards[:4])[2:], *sorted(cards[:4])[:2])
    if solo:
        rules = Rules(1, random.choice(["standard", "expert-short"]))
        tops, size = (tops[0], 99, tops[3], 2), rules.hand_size
    else:
        rules, size = Rules(2), random.randint(1, 6)
    hand, unseen = sorted(cards[4 : 4 + size]), sorted(cards[4 + size :])
    return View(rules, tops, tuple(hand), tuple(unseen), (size,) if solo else (size, len(unseen)))


@pytest.mark.parametrize("seed", range(14))
def test_every_exact_option_has_the_value_of_the_plain_recursion(seed):
    view = small_ending(seed)
    if view.outcome:
        view = replace(view, tops=(20, *view.tops[1:]))
    check_against_the_recursion(view)


def fiery_ending(seed):
    """A few cards among which fire is common, under any house rules, at times with fire due."""
    random, players = Random(seed), 1 + seed % 2
    rules = Rules(players, fire=True, house_hand_size=4, house_minimum=random.randint(1, 4))
    cards = [33, 44, 55, 66, *random.sample([23, 34, 43, 45, 54, 56, 65, 76, 38, 49, 60, 71], 6)]
    random.shuffle(cards)
    hand, unseen = tuple(sorted(cards[2:6])), tuple(sorted(cards[6:]))
    view = View(rules, (min(cards[:2]), 99, max(cards[:2]), 2), hand, unseen, (4, 4)[:players])
    return replace(view, due=view.burning)


@pytest.mark.slow
def test_endings_with_fire_and_house_rules_have_the_values_of_the_plain_recursion():
    views = [view for view in map(fiery_ending, range(60)) if not view.outcome]
    for view in views:
        check_against_the_recursion(view)
    without_fire = (replace(view, rules=replace(view.rules, fire=False), due=()) for view in views)
    assert sum(best_value(view) != best_value(plain) for view, plain in zip(views, without_fire, strict=True)) > 10


def check_against_the_recursion(view):
    evaluation = evaluate(view)
    assert evaluation.method == Method.EXACT
    values = [stopped(view.after(option.turn)) for option in evaluation.options]
    assert values[0] == best_value(view)
    assert values == sorted(values, reverse=True)
    assert [(each.win_chance, -each.cards_left) for each in evaluation.options] == [
        (float(win), float(cards)) for win, cards in values
    ]
    assert best_turn(view) == evaluation.options[0].turn


def test_the_solver_does_not_peek_at_the_deck():
    view = view_of("tops: 99 58 2 62 / hand: 7 18 24 29 74 82 89 94 / unseen: 15 31 42 60 61 81")
    assert evaluate(view).options[0].win_chance == 59 / 90


@pytest.mark.slow
@pytest.mark.parametrize(
    "position",
    [
        "tops: 99 58 2 62 / hand: 7 18 24 29 74 82 89 94 / unseen: 11 15 31 42 50 60 61 77 81 97",
        "tops: 99 70 2 30 / hand: 28 29 45 47 52 56 71 75 / unseen: 12 35 38 41 44 49 59 61 66 88",
    ],
)
def test_the_longest_ending_is_the_mean_of_its_draws(position):
    def prospects(view):
        return Estimate((), view.cards_left, 0, view.cards_left < 10) if view.outcome else evaluate(view).options[0]

    view = view_of(position)
    best = evaluate(view).options[0]
    after = view.after(best.turn)
    following = [
        prospects(replace(view, tops=after.tops, hand=tuple(sorted(after.hand + draw)), unseen=rest))
        for draw in combinations(view.unseen, len(best.turn))
        for rest in [tuple(card for card in view.unseen if card not in draw)]
    ]
    assert len({each.cards_left for each in following}) > 1
    for figure in ("win_chance", "cards_left", "near_win_chance"):
        assert getattr(best, figure) == pytest.approx(fmean(getattr(each, figure) for each in following))


def test_one_more_card_in_the_deck_is_estimated():
    position = "tops: 99 58 2 62 / hand: 7 18 24 29 74 82 89 94 / unseen: 11 15 31 42 50 60 61 77 81 97"
    assert [evaluate(view_of(position + more)).method for more in ("", " 98")] == [Method.EXACT, Method.NETWORK]


def test_tried_turns_are_solved_too_and_a_short_one_is_completed():
    view = view_of("tops: 93 48 12 40 / hand: 20 27 29 30 77 79 80 92 / unseen: 4 49 54 60 75 88")
    good, bad, begun = evaluate(view, [read_turn(turn) for turn in ("20d 30d", "77b 79b", "20d")]).tried
    assert (good.win_chance, bad.win_chance, begun.win_chance) == (37 / 60, 0, 37 / 60)
    assert len(begun.turn) >= 2


def test_a_team_ending_stops_to_let_the_partner_in():
    view = view_of("players: 4 / tops: 60 99 2 3 / hand: 62 70 / unseen: 65 / others: 0 1 0")
    evaluation = evaluate(view, [read_turn("62a 70a")])
    assert (evaluation.method, evaluation.options[0].turn) == (Method.EXACT, read_turn("62a"))
    assert (evaluation.tried[0].win_chance, evaluation.tried[0].cards_left) == (0, 1)


@pytest.mark.parametrize(
    "position",
    [
        "players: 3 / tops: 60 99 2 3 / hand: 62 70 / unseen: 65 80 / others: 1 1",
        "players: 2 / tops: 60 99 2 3 / hand: 61-67 / unseen: 70-77",
    ],
)
def test_nothing_is_called_exact_while_a_partners_cards_are_hidden(position):
    assert evaluate(view_of(position)).method == Method.NETWORK


def test_a_solve_can_be_stopped_midway_and_its_pauses_change_nothing(monkeypatch):
    view = View(Rules(), (67, 85, 24, 14), (4, 29, 51, 53, 73, 74, 79, 95), (2, 9, 19, 34, 57, 83), (8,))
    whole, paused = [], []
    answer = evaluate(view, progress=whole.append)
    monkeypatch.setattr(exact, "_STEPS", 5)
    assert evaluate(view, progress=paused.append) == answer and len(paused) > 2 * len(whole)

    def gone(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(view, progress=gone)
