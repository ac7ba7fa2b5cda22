"""The round of shuffles that settles a team's close calls."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.tables import reshuffled
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import Grade, advise
from thegame.coach.grading import grade_turn
from thegame.language import coaching, translator
from thegame.search import Method, best_turn, close_calls, evaluate, quick
from thegame.search.exact import is_solvable


@cache
def late_turns(rules, seed):
    games = play_out(Game.deal(rules, seed), load_bot("card")).history()
    late = (game for game in games if not (game.played or game.outcome) and game.cards_left <= close_calls.MOST_CARDS)
    return [game for game in late if not is_solvable(game.view())]


@pytest.fixture(scope="module")
def overruled():
    """Turns' starts at which the shuffles prefer another turn than the network does."""
    games = [game for seed in range(4, 8) for game in late_turns(Rules(2 + seed % 2, requests=False), seed)]
    found = [game for game in games if best_turn(game.view()) != quick.leading_turns(game.view(), 1)[0].turn]
    assert found
    return found


def test_the_hint_and_the_bot_agree_and_the_level_stays_the_networks(overruled):
    for game in overruled:
        view = game.view()
        found, plain = evaluate(view), evaluate(replace(view, history=()))
        assert (found.method, found.options[0].turn) == (Method.NETWORK, best_turn(view))
        assert found.rollouts > 0 == plain.rollouts
        assert found.options[0].numbers == pytest.approx(plain.options[0].numbers)
        assert evaluate(view, [each.turn for each in found.options]).tried == found.options


def test_without_a_history_the_network_alone_decides(overruled):
    for game in overruled:
        view = replace(game.view(), history=())
        assert best_turn(view) == quick.leading_turns(view, 1)[0].turn


def test_a_hint_that_is_followed_card_by_card_keeps_its_mind_and_is_graded_best(overruled):
    for game in overruled:
        view = game.view()
        turn, favourite = best_turn(view), quick.leading_turns(view, 1)[0]
        for count in range(1, len(turn) + 1):
            whole = turn[:count] + best_turn(view.after(turn[:count]))
            is_a_find = quick.judged(view, whole).score > favourite.score  # the first search had missed it
            assert is_a_find or quick.reached(view, whole) == quick.reached(view, turn)
        assert grade_turn(view, turn).grade == Grade.BEST


def test_the_hidden_cards_change_nothing(overruled):
    for game in overruled:
        expected = evaluate(game.view())
        close_calls._settled.cache_clear()
        assert evaluate(reshuffled(game, game.mover, Random(1)).view()) == expected


def test_the_coach_says_that_it_shuffled(overruled):
    advice = advise(overruled[0].view())
    assert f"for a round, on {advice.rollouts} shuffles" in coaching.method_label(translator("en"), advice)


@pytest.mark.parametrize("rules", [Rules(1), Rules(2, "expert", requests=False)], ids=str)
def test_solo_and_the_hard_rules_go_without(rules):
    games = late_turns(rules, 5)
    assert games
    assert not any(evaluate(game.view()).rollouts for game in games)
