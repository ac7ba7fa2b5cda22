from fractions import Fraction

import pytest

from research.benchmarks import Measurement, names, percentile
from thegame import END_TURN, Rules
from thegame.bots import BotFailure
from thegame.engine.notation import read
from thegame.lab.arena import Comparison, Mean, Results, Team, difference_words, play_deals
from thegame.language import translator
from thegame.odds.sampling import binomial


def test_results_count_wins_near_wins_and_cards():
    results = Results((0, 9, 10, 21))
    assert (results.wins, results.win_rate, results.near_win_rate, results.mean_cards_left) == (1, 0.25, 0.5, 10)
    assert results.win_interval == pytest.approx((0.0456, 0.6994), abs=1e-3)
    assert results.cards_left_interval == pytest.approx((1.57, 18.43), abs=1e-2)


@pytest.mark.parametrize("scores", [(), (0,), (0, 0, 0), (30, 40)])
def test_batches_without_games_wins_or_losses_show_what_there_is(scores):
    results = Results(scores)
    (low, high), (fewest, most) = results.win_interval, results.cards_left_interval
    assert 0 <= low <= results.win_rate <= high <= 1
    assert 0 <= fewest <= results.mean_cards_left <= most <= 98
    assert Comparison(results, results).cards_left.mean == 0


def test_pairing_cancels_the_luck_of_the_deal():
    comparison = Comparison(Results((0, 20, 40)), Results((1, 22, 43)))
    assert comparison.cards_left == pytest.approx((-2, 1.96 / 3**0.5), abs=1e-3)
    assert comparison.win_rate.mean == pytest.approx(1 / 3)


@pytest.mark.parametrize("score", [0, 30])
def test_equal_results_prove_no_certainty(score):
    results = Results((score,) * 100)
    comparison = Comparison(results, results)
    assert comparison.win_rate == pytest.approx((0, 0.027), abs=1e-3)
    assert comparison.cards_left == pytest.approx((0, 3.63), abs=1e-2)
    assert results.cards_left_interval[1] == pytest.approx(score + 3.63, abs=1e-2)


@pytest.mark.parametrize("chance", [0.005, 0.02, 0.05, 0.3])
@pytest.mark.parametrize("games", [10, 100])
def test_the_margin_of_wins_holds_the_true_gap_when_one_side_never_wins(chance, games):
    def holds(wins):
        mean, margin = Comparison(Results((0,) * wins + (5,) * (games - wins)), Results((5,) * games)).win_rate
        return abs(mean - chance) <= margin

    assert binomial(Fraction(chance), games, filter(holds, range(games + 1))) >= 0.95


def test_rounding_leaves_a_margin():
    assert difference_words(translator(), Mean(0, 0.00001), 1, factor=100) == "0.0 ± 0.1"


@pytest.mark.slow
def test_processes_give_the_same_results_and_records_replay_to_them(tmp_path):
    team, rules, shares = Team("planner", partner="greedy"), Rules(3), []
    results = play_deals(team, rules, range(7, 11), jobs=2, records=tmp_path / "games", progress=shares.append)
    assert results == play_deals(team, rules, range(7, 11))
    records = [read((tmp_path / "games" / f"{seed}.game").read_bytes()) for seed in range(7, 11)]
    assert tuple(record.game.outcome.cards_left for record in records) == results.scores
    assert (records[0].bots, shares) == ({1: "planner", 2: "greedy", 3: "greedy"}, [0.25, 0.5, 0.75, 1])


def test_a_function_races_like_the_bot_that_it_imitates_whatever_the_jobs():
    def smallest_jump(view):
        jumps = {play: play.pile.jump(view.tops[play.pile], play.card) for play in view.legal}
        return min(jumps, key=jumps.get) if view.owed else END_TURN

    assert play_deals(Team(smallest_jump), Rules(2), range(3), jobs=2) == play_deals(Team("greedy"), Rules(2), range(3))


def test_a_traceback_names_the_broken_rule_and_the_position():
    with pytest.raises(BotFailure) as raised:
        play_deals(Team(lambda view: END_TURN), Rules(2), [42])
    rule, position = raised.value.__notes__
    assert "cannot end yet" in rule and "seed 42" in position
    assert read(position.partition("\n")[2]).view.hand == (9, 39, 42, 43, 63, 77, 84)


def test_the_frame_of_the_benchmarks():
    assert "hindsight" in names()
    assert [Measurement("x", 2, "s", **target).met for target in ({}, {"at_most": 1}, {"at_least": 1})] == [
        None,
        False,
        True,
    ]
    assert (percentile([3, 1, 2], 0.5), percentile(list(range(1, 101)), 0.95)) == (2, 95)
