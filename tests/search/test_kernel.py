"""The compiled code against the engine and against NumPy."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from research.training.learner import activations
from research.training.openings import play_greedily
from tests.tables import games, house_rules, quick, staged, view_of
from thegame import END_TURN, Game, Pile, Play, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.engine.asking import wish
from thegame.search import Holdings, best_turn, evaluate, weights
from thegame.search.kernel import table as kernel
from thegame.search.kernel.bridge import network, table_of, turn_to
from thegame.search.kernel.compiler import new
from thegame.search.kernel.forward import BATCH, forward, packed
from thegame.search.kernel.knowledge import KNOWLEDGE, look
from thegame.search.kernel.playouts import imagine
from thegame.search.kernel.turns import NOTHING, TREE, describe_node, search
from thegame.search.network import FEATURES

STRENGTHS = (Strength.CLEAR, Strength.CAREFUL, Strength.KEEP_OFF)


def true_table(game):
    others = [card for seat, hand in enumerate(game.hands, 1) if seat != game.mover for card in hand]
    return table_of(game.view(), hidden=others + list(game.deck))


def hands_of(table):
    return tuple(tuple(table["hands"][seat, : table["sizes"][seat]].tolist()) for seat in range(table["players"]))


def searched(view, budget=10, every_play=False, table=None):
    tree, known = new(TREE), new(KNOWLEDGE)
    look(known, table_of(view) if table is None else table)
    search(tree, known, network(view), budget, 100.0, every_play)
    return tree, known


def features_of(view, table=None):
    tree, known = searched(view, 1, table=table)
    row = np.full(FEATURES, np.nan, np.float32)
    describe_node(tree, known, 0, row)
    return row[: known["inputs"]]


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_the_kernel_keeps_in_lockstep_with_the_engine(played):
    game = played.rewound()
    table = true_table(game)
    for step in played.steps:
        game = game.play(step)
        if step is END_TURN:
            kernel.end_turn(table)
        elif isinstance(step, Play):
            kernel.play(table, step.card, int(step.pile))
        else:
            table["wishes"][step.seat - 1, step.pile] = STRENGTHS.index(step.strength)
        view = game.view()
        assert hands_of(table) == game.hands
        assert tuple(kernel.card_at(int(top), pile) for pile, top in enumerate(table["tops"])) == game.tops
        assert (table["mover"] + 1, table["deck_size"], kernel.owed(table)) == (game.mover, len(game.deck), view.owed)
        assert kernel.is_over(table) == (game.outcome is not None)
        assert table["burnt"] == view.lost
        assert view.lost or tuple(np.flatnonzero(table["due"])) == view.due
        standing = {Request(s + 1, STRENGTHS[table["wishes"][s, p]], p) for s, p in np.argwhere(table["wishes"])}
        assert standing == set(game.requests)


@quick
@given(games())
def test_kernel_seats_ask_by_the_public_rule(game):
    table, live = true_table(game), game.view().live
    for seat, hand in enumerate(game.hands):
        asked = [STRENGTHS[kernel.wish(table, seat, int(pile))] for pile in Pile]
        assert asked == [wish(pile, game.tops[pile], hand, live) for pile in Pile]


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(1), Rules(2, "expert"), Rules(3), Rules(5, "expert-short"), Rules(1, fire=True), Rules(3, fire=True)),
        Rules(5, house_hand_size=8, house_minimum=1),
        Rules(2, fire=True, house_hand_size=4, house_minimum=4),
    ],
    ids=str,
)
def test_greedy_playouts_score_as_in_the_engine(rules):
    for seed in range(8):
        table = true_table(game := Game.deal(rules, seed))
        play_greedily(table, 98)
        assert table["cards_left"] == play_out(game, load_bot("greedy")).cards_left


@pytest.mark.parametrize("name", ["solo", "pair", "trio", "team"])
def test_the_forward_pass_agrees_with_numpy_and_ignores_other_rows(name):
    layers, tree = weights.load(name), new(TREE)
    tree["features"] = features = np.random.default_rng(1).random((BATCH, FEATURES), np.float32)
    forward(packed(layers), tree, BATCH, FEATURES)
    together = tree["logits"].copy()
    np.testing.assert_allclose(together, activations(layers, features)[-1], rtol=1e-3, atol=1e-3)
    tree["features"][0] = features[7]
    forward(packed(layers), tree, 1, FEATURES)
    assert (tree["logits"][0] == together[7]).all()


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_features_are_all_written_and_blind_to_hidden_cards(game):
    row = features_of(game.view(), table_of(game.view()))
    assert np.isfinite(row).all()
    assert (row == features_of(game.view(), true_table(game))).all()


def test_a_mirrored_table_with_swapped_piles_has_the_same_features():
    view = view_of("tops: 12 30 91 77 / hand: 20 22 35 45 60 87 88 / gone: 5 12 30 91 77 80 79 78 / players: 2")
    mirrored = replace(
        view,
        tops=tuple(101 - top for top in reversed(view.tops)),
        hand=tuple(sorted(101 - card for card in view.hand)),
        unseen=tuple(sorted(101 - card for card in view.unseen)),
    )
    np.testing.assert_allclose(features_of(view), features_of(mirrored), atol=1e-6)


@quick
@given(games(house_rules))
def test_every_searched_turn_is_legal_and_reaches_a_position_of_its_own(game):
    view = game.view()
    if view.outcome:
        return
    tree, _ = searched(view)
    reached = [view.after(turn_to(tree, node)) for node in range(tree["grown"])]
    assert len({(each.hand, each.tops) for each in reached}) == len(reached)
    coverable = [each.due and {play.pile for play in each.legal}.issuperset(each.due) for each in reached]
    ends = [
        not (each.owed or cover) or each.outcome is not None for each, cover in zip(reached, coverable, strict=True)
    ]
    assert ends == list(tree["stop"][: tree["grown"]] > NOTHING)


def test_an_unlimited_search_finds_every_position_that_the_engine_can_reach():
    def reachable(view):
        yield view.hand, frozenset(view.tops[:2]), frozenset(view.tops[2:])
        for play in view.legal if view.outcome is None else ():
            yield from reachable(view.play(play))

    view = view_of("players: 3 / tops: 70 85 20 34 / hand: 24 60 75 / unseen: 2-5 / others: 2 2")
    tree, _ = searched(view, 1000, every_play=True)
    assert tree["grown"] == len(set(reachable(view)))


def test_imagined_hands_keep_the_cards_and_fit_the_requests():
    view = view_of("players: 3 / tops: 47 1 100 100 / hand: 10-15 / gone: 20 47 / requests: 3 keep-off a")
    table, dealt = table_of(view), set()
    for places in Holdings(view).deals(30, 0):
        imagine(table, places)
        mine, second, third = hands_of(table)
        assert mine == view.hand
        assert sorted((*second, *third, *table["deck"][: table["deck_size"]])) == list(view.unseen)
        dealt.add((third, wish(Pile.A, view.tops[0], third, view.live)))
    assert len(dealt) >= 25
    assert {asked for _, asked in dealt} == {Strength.KEEP_OFF}


def test_the_search_covers_fire_that_is_due_at_any_price():
    game = staged((33, 1, 100, 100), [(2, 3, 4, 5, 6, 7, 8, 90)], range(40, 70), fire=True)
    view = replace(game.view(), due=(Pile.A,))
    assert Play(90, Pile.A) in best_turn(view)
    (left_burning,) = evaluate(view, [(Play(2, Pile.B), Play(3, Pile.B))]).tried
    assert (left_burning.win_chance, left_burning.cards_left) == (0, 36)


def test_fire_that_cannot_be_covered_ends_the_game_after_every_card_that_fits():
    game = staged((77, 1, 100, 100), [(2, 3, 4, 5, 6, 7, 8, 9)], range(40, 60), fire=True)
    best = evaluate(replace(game.view(), due=(Pile.A,))).options[0]
    assert (len(best.turn), best.win_chance, best.cards_left) == (8, 0, 20)


@pytest.mark.slow
def test_the_kernel_stays_within_its_arrays():
    if os.environ.get("NUMBA_BOUNDSCHECK"):
        # This is the run that the lines below have started, and its checks must bite.
        with pytest.raises(IndexError):
            kernel.play(table_of(Game.deal(Rules(), 1).view()), 50, 4)
        return
    checking = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
    files = [Path(__file__).with_name(f"test_{name}.py") for name in ("kernel", "exact", "holdings")]
    subprocess.run([sys.executable, "-m", "pytest", "-q", "-n", "0", *files], env=checking, check=True)
