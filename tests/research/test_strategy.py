"""The measurements behind the strategy card, and the mining of puzzles."""

from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from research import strategy
from research.measures.study import FIRST_SEED, Study
from research.strategy import mining, tuning
from research.strategy.choices import Choice, Question, choices
from research.strategy.games import SIZES, score
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.bots.card2 import ALONE, IN_A_TEAM
from thegame.coach.figures import Figures
from thegame.coach.themes import Theme
from thegame.course.exercises import Shortfall
from thegame.course.judging import flaws
from thegame.engine.notation import read

SOLO = "tops: 20 98 3 2/unseen: 23 24 60-70/hand: 21 22 25 "
TEAM = "players: 2/tops: 20 60 3 2/hand: 21 22 64 65 90 92 94/unseen: 61-63 70-80/others: 7/requests: 2 keep-off a"


@pytest.mark.parametrize(
    ("position", "turn", "first"),
    [
        (SOLO + "90 92 94 96 97", "21a 22a", Choice(Question.EXTRA, 2, False)),
        (SOLO + "90 92 94 96 97", "21a 22a 25a", Choice(Question.EXTRA, 2, True)),
        (SOLO + "35 92 94 96 97", "35a 25a", Choice(Question.PAIR, 2, True)),
        (SOLO + "35 92 94 96 97", "21a 22a", Choice(Question.PAIR, 2, False)),
        (TEAM, "64b 65b", Choice(Question.KEEP_OFF, 3, False)),
        (TEAM, "21a 22a", Choice(Question.KEEP_OFF, 3, True)),
    ],
)
def test_a_choice_is_seen_with_its_price(position, turn, first):
    assert next(choices(read(f"{position}//1. {turn}".replace("/", "\n")).turns[0])) == first


@pytest.mark.slow
def test_the_figures_are_paired_differences_from_reported_seeds(tmp_path):
    played = strategy.play(Study(tmp_path, scale=0))
    figures = played.figures()
    scores = [play_out(Game.deal(Rules(), seed), load_bot("card")).cards_left for seed in (1_000_000, 1_000_001)]
    careless = played.without[Theme.SMALL_STEPS, 1].scores
    assert figures.worth(Theme.SMALL_STEPS, 1).cards == (sum(careless) - sum(scores)) / 2
    assert figures.by_bot["card"][0].cards_left == sum(scores) / 2
    assert msgspec.json.decode(msgspec.json.encode(figures), type=Figures) == figures
    assert f"| `card` | {sum(scores) / 2:.1f} ± " in strategy.sections(played)["results"]


@pytest.mark.slow
def test_mining_adds_a_sound_puzzle_only_where_one_lacks_and_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    found = list(mining.mine(Study(tmp_path), 1, [Theme.STOPPING]))
    assert [(puzzle.theme, list(flaws(puzzle))) for puzzle in found] == [(Theme.STOPPING, [])]
    monkeypatch.setattr(mining, "play_out", None)
    assert list(mining.mine(Study(tmp_path), 1, [Theme.STOPPING])) == found
    assert list(mining.mine(Study(tmp_path), 1, [Theme.STOPPING], known=found)) == []


def test_a_full_theme_still_lacks_the_table_sizes_that_it_has_few_of():
    counts = Counter({(Theme.ORDER, 1): 30, (Theme.ORDER, 2): 3, (Theme.ORDER, 3): 2, (Theme.ORDER, 5): 3})
    assert mining.lacking(counts, 28, [Theme.ORDER]) == {(Theme.ORDER, 3), (Theme.ORDER, 4)}


@pytest.mark.slow
@pytest.mark.parametrize("players", SIZES)
def test_the_simulator_scores_each_deal_as_the_bot_does(players):
    deals = 30 if players == 1 else 12
    simulated = tuning.played(IN_A_TEAM if players > 1 else ALONE, players, deals).scores
    assert any(simulated) and simulated == tuple(score("card2", players, FIRST_SEED + deal) for deal in range(deals))


@pytest.mark.slow
def test_tuning_mends_a_bad_price_and_leaves_the_others():
    found = tuning.tuned(replace(ALONE, played=14), ["played"], 1, 100, lambda share: None)
    assert found.played < 13 and replace(found, played=ALONE.played) == ALONE


def test_a_gap_barely_beyond_its_margin_is_not_enough():
    assert [mining.is_separated(Shortfall(cards, 0.5, 0.01, 0.02, 200)) for cards in (0.9, 1.1)] == [False, True]
