"""The chance for the players who are really at the table."""

import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach.company import STRANGER, WEAKNESS, table_chance, weakness
from thegame.engine.notation import Record
from thegame.search import prospects


def weakness_shown_by(bot):
    games = (play_out(Game.deal(Rules(2, requests=False), seed), load_bot(bot)) for seed in range(4))
    return weakness((turn.before, turn.plays) for game in games for turn in Record.of(game).turns[:30] if turn.end)


@pytest.mark.slow
def test_a_person_who_plays_like_a_bot_is_taken_for_about_as_weak():
    shown = [weakness_shown_by(bot) for bot in WEAKNESS]
    assert shown == pytest.approx(list(WEAKNESS.values()), abs=0.2)
    assert shown[0] < shown[1] < shown[3]


def test_a_player_without_a_turn_is_a_stranger():
    assert weakness([]) == STRANGER


def test_the_chance_at_the_deal_falls_with_each_weaker_table():
    view = Game.deal(Rules(2), 1).view()
    best = prospects(view).win_chance
    expert, card, planner, greedy = (table_chance(view, best, {2: bot}, WEAKNESS[bot]) for bot in WEAKNESS)
    assert best == expert > card > planner > greedy
    assert 0.15 < planner < 0.5 and greedy < 0.06
