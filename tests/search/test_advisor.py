"""What the search promises its callers."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given

from research.training.saving import save
from tests.tables import games, house_rules, quick, view_of
from thegame import Game, IllegalMove, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import read_turn
from thegame.search import Cancelled, Method, best_turn, evaluate, rollouts, weights
from thegame.search import quick as quick_look
from thegame.search.estimates import Estimate, by_cards

OPENING = view_of("tops: 1 1 100 100 / hand: 3 12 24 38 55 71 86 98 / gone:")


@pytest.fixture(autouse=True)
def short_deep_looks(monkeypatch):
    monkeypatch.setattr(rollouts, "WORK", 1)


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_options_are_whole_turns_in_order_and_score_the_same_when_tried(game):
    view = game.view()
    if view.outcome:
        return
    evaluation = evaluate(view)
    assert best_turn(view) == evaluation.options[0].turn
    assert evaluate(view, [option.turn for option in evaluation.options]).tried == evaluation.options
    for option in evaluation.options:
        assert not (after := view.after(option.turn)).owed or after.outcome
        assert 0 <= option.win_chance <= option.near_win_chance <= 1
        assert 0 <= option.cards_left <= view.cards_left
        assert evaluation.method == Method.EXACT or option.score <= evaluation.options[0].score


@pytest.mark.slow
@pytest.mark.parametrize("deep", [False, True])
def test_a_plainly_bad_turn_is_far_behind_and_changes_no_option(deep):
    evaluation = evaluate(OPENING, [read_turn("55a 38c")], deep=deep)
    (bad,), best = evaluation.tried, evaluation.options[0]
    assert bad.cards_left - best.cards_left > max(3, bad.margin)
    assert evaluation.options == evaluate(OPENING, deep=deep).options
    assert (evaluation.method, evaluation.rollouts > 0) == (
        (Method.ROLLOUTS, True) if deep else (Method.NETWORK, False)
    )


@pytest.mark.slow
def test_advice_repeats_across_threads_and_processes():
    views = [Game.deal(Rules(players), 7).view() for players in (1, 2, 3, 5)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(evaluate, views)) == list(map(evaluate, views))
    program = (
        "from thegame import *; from thegame.search import *; rollouts = __import__('thegame.search.rollouts', "
        "fromlist=['WORK']); rollouts.WORK = 1; print(evaluate(Game.deal(Rules(2), 7).view(), deep=True))"
    )
    elsewhere = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert elsewhere.stdout.strip() == str(evaluate(views[1], deep=True))


def test_a_deep_look_reports_progress_and_can_be_cancelled():
    shares = []

    def cancel_soon(share):
        shares.append(share)
        if len(shares) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(OPENING, deep=True, progress=cancel_soon)
    assert 0 < shares[0] <= shares[1] <= 1


def test_a_finished_game_has_no_advice():
    lost = view_of("tops: 97 98 3 4 / hand: 10 50 / unseen:")
    with pytest.raises(IllegalMove, match="over"):
        evaluate(lost)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(1), Rules(2, "expert"), Rules(4, "expert-short"), Rules(5)], ids=str)
def test_the_shipped_weights_play_far_better_than_greedy(rules):
    def cards_left(bot):
        return sum(play_out(Game.deal(rules, seed), load_bot(bot)).cards_left for seed in range(8))

    assert cards_left("expert") < 0.7 * cards_left("greedy")


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(weights.FOLDER, tmp_path / "weights")


@pytest.mark.parametrize("harm", [lambda data: data[:-1], lambda data: data[:900] + b"?!" + data[902:]])
def test_damaged_weights_fail_loudly(copied, harm):
    file = copied / weights.manifest()["networks"]["solo"]["file"]
    file.write_bytes(harm(file.read_bytes()))
    with pytest.raises(weights.BadWeights, match=f"{file.name} is missing or damaged"):
        weights.load("solo", copied)


@pytest.mark.parametrize("text", ["", "[]", '{"design": 1}', json.dumps({"design": 999})])
def test_a_damaged_or_foreign_manifest_fails_loudly(copied, text):
    (copied / weights.MANIFEST).write_text(text)
    with pytest.raises(weights.BadWeights, match=r"manifest\.json"):
        weights.load("team", copied)


def test_weights_of_another_shape_fail_loudly(copied):
    save("solo", weights.load("solo")[1:], {}, copied)
    with pytest.raises(weights.BadWeights, match="another version"):
        weights.load("solo", copied)


def test_saving_a_network_spares_those_whose_names_begin_alike(copied):
    save("solo", weights.load("pair"), {}, copied)
    assert weights.load("solo-fire", copied)
    assert len(list(copied.glob("*.npz"))) == len(weights.manifest()["networks"])


def test_the_weights_stay_small():
    assert sum(file.stat().st_size for file in weights.FOLDER.glob("*.npz")) < 8_000_000


def test_a_turn_that_the_network_alone_condemns_gets_a_second_opinion(monkeypatch):
    turn, judged = read_turn("3a 98c 86c"), quick_look.judged
    monkeypatch.setattr(quick_look, "leading_turns", lambda view, most: [judged(view, read_turn("3a 98c"))])
    monkeypatch.setattr(quick_look, "judged", lambda view, turn: replace(judged(view, turn), win_chance=0.0))
    evaluation = evaluate(OPENING, [turn])
    assert evaluation.tried[0].win_chance > evaluation.options[0].win_chance / 2


@pytest.mark.parametrize(
    ("table", "safer_first"), [((3, 3, 40), True), ((3, 3, 0), False), ((3, 2, 40), False), ((1, 3, 40), False)]
)
def test_only_a_team_that_owes_three_cards_goes_by_the_cards_left_and_only_while_the_deck_lasts(table, safer_first):
    share = by_cards(*table)
    bolder, safer = Estimate((), 2.4, 0.51, 0.9, by_cards=share), Estimate((), 2.0, 0.5, 0.9, by_cards=share)
    assert (safer.score > bolder.score) == safer_first


def test_the_kernel_ranks_a_teams_turns_by_the_same_score():
    for seed in range(20):
        options = quick_look.leading_turns(Game.deal(Rules(3, "expert"), seed).view(), 5)
        assert options[0].by_cards > 0.8
        assert [each.score for each in options] == sorted((each.score for each in options), reverse=True)
