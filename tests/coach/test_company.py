"""The chance for the players who are really at the table."""

import pytest

from thegame import Game, Rules
from thegame.bots import BOT_NAMES, load_bot, play_out
from thegame.coach.forecasts import STRANGER, WEAKNESS, table_chance, weakness
from thegame.engine.notation import Record
from thegame.search import evaluate


def weakness_shown_by(bot):
    seeds = range(10 if bot == "expert" else 30)  # The expert's games are slow, and vary least.
    games = (play_out(Game.deal(Rules(2, requests=False), seed), load_bot(bot)) for seed in seeds)
    return weakness((turn.before, turn.plays) for game in games for turn in Record.of(game).turns if turn.end)


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOT_NAMES)
def test_a_person_who_plays_like_a_bot_is_taken_for_about_as_weak(bot):
    half_the_gap = (WEAKNESS["planner"] - WEAKNESS["card"]) / 2
    assert weakness_shown_by(bot) == pytest.approx(WEAKNESS[bot], abs=half_the_gap)


def test_every_bot_has_a_weakness_in_the_order_of_their_strength():
    assert sorted(WEAKNESS, key=WEAKNESS.get, reverse=True) == list(BOT_NAMES)


def test_a_player_without_a_turn_is_a_stranger():
    assert weakness([]) == STRANGER


def test_the_chance_at_the_deal_falls_with_each_weaker_table():
    view = Game.deal(Rules(2), 1).view()
    best = evaluate(view).options[0].win_chance
    expert, card2, card, planner, greedy = (table_chance(view, best, {2: bot}, WEAKNESS[bot]) for bot in WEAKNESS)
    assert best == expert > card2 > card > planner > greedy
    assert 0.15 < planner < 0.5 and greedy < 0.06
