from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from thegame import Game, GameError, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import Grade, Theme, advise, review
from thegame.coach.grading import grade_turn
from thegame.coach.reviewing import draw_luck
from thegame.engine.notation import Record, read, read_turn
from thegame.language import translator
from thegame.language.reviewing import ledger, summary
from thegame.odds.sampling import Mean
from thegame.search import Cancelled


@cache
def played(bot, players, seed=5):
    return play_out(Game.deal(Rules(players), seed), load_bot(bot))


@cache
def reviewed(bot, players):
    return review(played(bot, players))


@pytest.mark.parametrize("steps", [0, 1, 3, 40, None])
def test_start_losses_and_luck_add_up_to_the_result(steps):
    game = played("greedy", 2)
    found = reviewed("greedy", 2) if steps is None else review(game.rewound(steps))
    assert found.start == advise(game.rewound().view()).best.cards_left
    assert found.start + sum(turn.loss + turn.luck for turn in found.turns) == pytest.approx(found.result)
    assert all(turn.loss >= 0 for turn in found.turns)
    assert found.result == (game.cards_left if steps is None else advise(game.rewound(steps).view()).best.cards_left)
    *terms, total = (float(value.replace("−", "-")) for value, _ in ledger(translator("en"), found))
    assert sum(terms) == pytest.approx(total)


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 3])
def test_luck_averages_to_zero_over_the_draws_that_could_have_come(players):
    whole = Record.of(played("greedy", players))
    turn = next(turn for turn in whole.turns if turn.before.deck_size <= 24)
    game, deck = whole.games[turn.start + len(turn.steps) + 1], whole.games[turn.start].deck

    def luck(draw):
        order = [*game.order[: -len(deck)], *draw, *(card for card in deck if card not in draw)]
        record = Record.of(Game.deal(game.rules, deck=order).after(game.steps))
        return draw_luck(record, record.turns[turn.number - 1])

    lucks = [luck(draw) for draw in combinations(deck, len(turn.plays))]
    assert fmean(lucks) == pytest.approx(0, abs=0.1) and min(lucks) < -1 < 1 < max(lucks)


@pytest.mark.slow
def test_weak_play_is_not_called_lucky():
    reviews = (review(played("greedy", 1, seed)) for seed in range(16))
    shown = ({caption: figure for figure, caption in ledger(translator("en"), each)} for each in reviews)
    mean, margin = Mean.of([float(figures["draws"].replace("−", "-")) for figures in shown])
    assert abs(mean) < margin < 5


def test_the_card_that_saves_the_game_is_good_luck_and_no_draw_is_none():
    start = "tops: 95 96 5 4\nhand: 2 3 40 41 42 43 44 97\nunseen: 50 51 52 53 54 55 98 99\nfollowing: on\n"
    saved, stuck, undrawn = (review(read(f"{start}3d 2d {end}")).draws for end in ("+98 +99", "+50 +51", "..."))
    assert saved < undrawn == 0 < stuck


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_the_experts_own_game_has_no_loss(players):
    found = reviewed("expert", players)
    assert any(len(turn.decisions) > 1 for turn in found.turns)
    assert {turn.grade for turn in found.turns} <= {Grade.BEST, Grade.FORCED}
    assert (found.loss, found.moments, found.habits.practise) == (0, (), None)
    assert found.expert == played("expert", players).outcome


def test_a_planted_blunder_is_found_and_offered():
    game = Game.deal(Rules(2, requests=False), 5)
    for _ in range(4):
        game = game.play_turn(advise(game.view()).best.turn)
    for _ in range(2):
        view = game.view()
        game = game.play(max(view.legal, key=lambda play: len(view.passed(play))))
    found = review(play_out(game.play_turn(()), load_bot("expert")))
    assert found.moments == (5,)
    assert found.turn(5).grade == Grade.BLUNDER and found.turn(5).theme != Theme.JUDGEMENT


def test_the_same_turn_with_another_future_gets_the_same_grade():
    game = Game.deal(Rules(2), 5)
    other = Game.deal(game.rules, deck=[*game.order[:7], *Random(1).sample(game.order[7:], 91)])
    turn = load_bot("greedy").plan(game.view())
    first, second = (review(each.play_turn(turn)).turns[0] for each in (game, other))
    assert (first.grade, first.loss, first.best) == (second.grade, second.loss, second.best)
    assert first.draws != second.draws


def test_hint_grade_and_retry_agree():
    for turn in reviewed("greedy", 2).turns[::3]:
        view = turn.advice.view
        assert advise(view).best.turn == turn.advice.best.turn
        assert advise(view, turn.played).tried.grade == grade_turn(view, turn.played).grade == turn.grade
        assert advise(view, turn.best).tried.grade.is_right


def test_moments_are_the_costliest_and_then_other_themes():
    found = reviewed("greedy", 2)
    moments = [found.turn(number) for number in found.moments]
    assert len(moments) == 3 and moments[0] == found.mistakes[0]
    themes = {turn.theme for turn in found.mistakes if turn.grade.is_costly}
    assert len({turn.theme for turn in moments}) >= min(len(themes), 3)


def test_a_bots_turns_are_not_the_players_mistakes():
    found = replace(reviewed("greedy", 2), record=Record.of(played("greedy", 2), bots={2: "greedy"}))
    assert {found.turn(number).seat for number in found.moments} == {1}
    assert found.loss_per_turn == pytest.approx(sum(turn.loss for turn in found.turns[::2]) / len(found.turns[::2]))


def test_a_turn_not_yet_ended_is_not_blamed_for_stopping():
    game = Game.deal(Rules(2), 5)
    assert review(game.play(advise(game.view()).best.turn[0])).turns[0].loss == 0


def test_in_a_followed_game_only_the_known_hand_is_graded():
    start = "players: 2\ntops: 1 1 100 100\nhand: 9 39 42 43 63 77 84\ngone:\nfollowing: on\n"
    found = review(read(start + "9a 84c +12 +45\n2b 90d\n12a 77c +3 +4"))
    assert [(turn.number, turn.played) for turn in found.turns] == [(1, read_turn("9a 84c")), (3, read_turn("12a 77c"))]
    assert found.start + found.loss + found.luck == pytest.approx(found.result)
    assert found.expert is None
    with pytest.raises(GameError, match="nothing to review"):
        review(read(start + "first: 2\n2b ..."))


def test_a_review_reports_progress_and_can_be_cancelled():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        review(played("greedy", 2), progress=progress)
    assert len(shares) > 5 and shares == sorted(shares)


@pytest.mark.slow
def test_a_teams_summary_says_what_the_rest_includes():
    assert "partners" in " ".join(summary(translator("en"), reviewed("greedy", 2)))
    assert "partners" not in " ".join(summary(translator("en"), review(Game.deal(Rules(1), 1).rewound()))[:3])
