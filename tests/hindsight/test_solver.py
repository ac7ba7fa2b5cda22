from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.tables import staged
from thegame import END_TURN, Game, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import read_turn
from thegame.engine.rules import RULE_SETS
from thegame.hindsight import Winnable, last_win, solve
from thegame.hindsight.solver import search
from thegame.search.estimates import Cancelled


@cache
def winnable(game):
    """By brute force, through the engine."""
    if game.outcome:
        return game.outcome.won
    view = game.view()
    steps = view.legal if view.owed else (*view.legal, END_TURN)
    return any(winnable(replace(game.play(step), steps=())) for step in steps)


def ending(seed):
    """Few cards from a narrow range, so that backward tricks and the order of play decide."""
    random = Random(seed)
    players = seed % 3 + 1
    cards = random.sample(range(30, 70, 2), 11)
    tops = sorted(cards[:4], reverse=True)
    deck = cards[4 : 4 + seed % 2 * 2]
    held = cards[4 + len(deck) :]
    return staged(
        tuple(tops), [tuple(sorted(held[seat::players])) for seat in range(players)], deck, RULE_SETS[seed % 5 % 3]
    )


@pytest.mark.slow
def test_verdicts_on_small_endings_agree_with_brute_force():
    verdicts = [solve(ending(seed)).verdict for seed in range(80)]
    assert verdicts == [Winnable.WON if winnable(ending(seed)) else Winnable.IMPOSSIBLE for seed in range(80)]
    assert min(verdicts.count(Winnable.WON), verdicts.count(Winnable.IMPOSSIBLE)) >= 10


def burning_ending(seed, fire=True):
    """As `ending`, among fire cards and their neighbours, under house rules."""
    random = Random(seed)
    cards, players = random.sample([33, 44, 55, 66, 23, 34, 43, 45, 54, 56, 65], 11), seed % 2 + 1
    hands = [tuple(sorted(cards[4 + seat : 4 + 4 * players : players])) for seat in range(players)]
    deck = cards[4 + 4 * players :]
    game = staged(tuple(cards[:4]), hands, deck, fire=fire, house_hand_size=4, house_minimum=seed % 3 + 1)
    return replace(game, due=game.view().burning)


@pytest.mark.slow
def test_verdicts_under_fire_and_house_rules_agree_with_brute_force():
    games = [burning_ending(seed) for seed in range(100)]
    won = [solve(game).verdict == Winnable.WON for game in games]
    assert won == [winnable(game) for game in games]
    won_without_fire = sum(solve(burning_ending(seed, fire=False)).verdict == Winnable.WON for seed in range(100))
    lost_to_fire = won_without_fire - sum(won)
    assert min(sum(won), lost_to_fire) >= 10


def test_a_burnt_game_is_past_saving_although_its_cover_is_in_the_hand():
    game = staged((10, 12, 90, 95), [(22, 30, 80)], fire=True).play_turn(read_turn("22a")).play_turn(read_turn("80c"))
    assert solve(game).verdict == Winnable.IMPOSSIBLE


@pytest.mark.parametrize(
    "rules", [Rules(1), Rules(2, "expert"), Rules(3, fire=True), Rules(4, house_minimum=1), Rules(5, "expert")]
)
def test_a_whole_deal_is_won_by_legal_steps(rules):
    deal = Game.deal(rules, 1)
    assert deal.after(solve(deal).game.steps).outcome.won


def test_a_beam_that_overflowed_proves_nothing():
    assert search(Game.deal(Rules(3, "expert-short"), 1), 1, lambda _: True).verdict == Winnable.NONE_FOUND


def test_an_unfinished_game_that_can_still_be_won_is_won_from_now():
    game = Game.deal(Rules(2), 42).play_turn(read_turn("9a 84c"))
    rescue = last_win(game)
    assert (rescue.turn, rescue.start, rescue.game.steps[:3], rescue.game.cards_left) == (2, 3, game.steps, 0)


def test_a_lost_game_has_a_last_winnable_turn_and_progress_only_grows():
    game, shares = play_out(Game.deal(Rules(3), 1), load_bot("greedy")), []
    rescue = last_win(game, shares.append)
    assert (rescue.verdict, rescue.next_turn_lost, rescue.game.cards_left) == (Winnable.WON, True, 0)
    assert rescue.game.steps[: rescue.start] == game.steps[: rescue.start]
    next_start = game.steps.index(END_TURN, rescue.start) + 1
    assert rescue.turn == game.steps[:next_start].count(END_TURN)
    assert solve(game.rewound(next_start)).verdict == Winnable.IMPOSSIBLE
    assert (shares, shares[-1]) == (sorted(shares), 1)


def test_a_won_game_is_its_own_winning_line():
    won = solve(Game.deal(Rules(2), 1)).game
    rescue = last_win(won)
    assert (rescue.game, rescue.turn, rescue.next_turn_lost) == (won, won.steps.count(END_TURN) + 1, False)


def test_progress_can_cancel():
    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        last_win(Game.deal(Rules(), 1), cancel)
