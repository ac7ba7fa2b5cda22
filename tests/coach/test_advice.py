from dataclasses import replace
from random import Random

import pytest

from thegame import END_TURN, Game, GameError, IllegalMove, Pile, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.coach import Grade, advise, advise_requests
from thegame.coach.grades import CARDS_LOST, WIN_CHANCE_LOST, grade
from thegame.coach.grading import grade_turn
from thegame.coach.guessing import plausible_views
from thegame.engine.asking import requests_to_make
from thegame.engine.notation import read, read_turn
from thegame.language import coaching, translator
from thegame.language.names import turn_words

EN, RU = translator("en"), translator("ru")
OPENING = Game.deal(Rules(2), 42).view()


def test_the_worse_unit_gives_the_grade():
    steps = [Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER]
    assert [grade(cards, 0) for cards in CARDS_LOST] == [grade(0, chance) for chance in WIN_CHANCE_LOST] == steps
    assert grade(CARDS_LOST[0], WIN_CHANCE_LOST[2]) == grade(CARDS_LOST[2], WIN_CHANCE_LOST[0]) == Grade.BLUNDER
    assert (grade(0, 0), grade(CARDS_LOST[0] / 2, WIN_CHANCE_LOST[0] / 2)) == (Grade.BEST, Grade.FINE)


def test_a_loss_within_its_margin_is_fine():
    assert grade(6, 0.3, margin=6.5, win_margin=0.35) == Grade.FINE
    assert grade(6, 0.3, margin=6.5, win_margin=0.1) == Grade.BLUNDER


def test_options_come_best_first_with_reasons_and_no_negative_loss():
    advice = advise(OPENING)
    assert advice.best.grade == Grade.BEST and advice.tried is None and len(advice.options) > 1
    assert all(option.loss >= 0 and option.win_loss >= 0 and option.reasons for option in advice.options)


def test_an_option_tried_gets_the_verdict_that_the_hint_gave_it():
    advice = advise(OPENING)
    for option in advice.options:
        again = advise(OPENING, option.turn)
        assert again.options == advice.options
        assert (again.tried.grade, again.tried.loss) == (option.grade, pytest.approx(option.loss, abs=1e-4))


def test_a_plainly_bad_turn_is_costly_and_explained():
    advice = advise(OPENING, read_turn("84a 9c"))
    assert advice.tried.grade.is_costly and advice.tried.drawbacks
    for say in (EN, RU):
        assert turn_words(say, advice.advised.turn) in coaching.comparison(say, advice)[2]


def test_the_coach_admits_it_when_it_has_no_reason():
    tried = advise(OPENING, read_turn("84a 9c")).tried
    assert "no simple reason" in coaching.objections(EN, replace(tried, coach=tried.turn))[0]


def test_a_turn_that_still_owes_a_card_is_completed():
    assert len(advise(OPENING, read_turn("9a")).tried.turn) >= 2


def test_the_only_turn_is_forced():
    assert advise(read("tops: 97 98 3 4\nhand: 50 87\nunseen:").view).best.grade == Grade.FORCED
    assert advise(read("tops: 97 98 3 4\nhand: 20 30 41 52 63 74 75 99\nunseen: 55").view).best.grade == Grade.FORCED
    assert advise(read("tops: 60 99 2 3\nhand: 62 70\nunseen:").view).best.grade == Grade.BEST


def test_an_ending_is_exact_and_says_so():
    advice = advise(read("players: 2\ntops: 60 99 2 3\nhand: 62 70\nunseen: 65\nothers: 1").view, read_turn("62a 70a"))
    assert (advice.best.turn, advice.best.win_chance, advice.tried.win_chance) == (read_turn("62a"), 1, 0)
    assert advice.tried.grade == Grade.BLUNDER and advice.tried.exact
    assert "Exact" in coaching.method_label(EN, advice)
    assert "estimate" in coaching.method_label(EN, advise(OPENING))


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (read("tops: 97 98 3 4\nhand: 10 50\nunseen:").view, "the game is lost"),
        (read("tops: 98 95 5 8\nhand: 99\nunseen:\n\n99a").view, "the game is won"),
        (Game.deal(Rules(2), 42).view(2), "player 1 is to move"),
    ],
)
def test_there_is_no_advice_without_a_move(view, cause):
    with pytest.raises(GameError, match=cause):
        advise(view)


def test_an_illegal_try_is_refused():
    with pytest.raises(IllegalMove, match="does not hold 10"):
        advise(OPENING, read_turn("10a"))


@pytest.mark.parametrize("players", [1, 2, 4])
def test_reshuffling_the_hidden_cards_changes_no_advice(players):
    game = Game.deal(Rules(players), 7)
    size = game.rules.hand_size
    hidden = Random(players).sample(game.order[size:], 98 - size)
    other = Game.deal(game.rules, deck=[*game.order[:size], *hidden])
    tried = load_bot("greedy").plan(game.view())
    first, second = advise(game.view(), tried), advise(other.view(), tried)
    assert first == second
    assert coaching.comparison(EN, first) == coaching.comparison(EN, second)


def test_a_hint_gives_away_more_at_each_step():
    advice = advise(OPENING)
    cards = [str(play.card) for play in advice.advised.turn]
    for say in (EN, RU):
        assert not any(card in coaching.nudge(say, advice).replace("10", "") for card in cards)
        assert coaching.the_idea(say, advice) not in (coaching.nudge(say, advice), coaching.whole_turn(say, advice))
        assert all(card in coaching.whole_turn(say, advice) for card in cards)


def test_a_request_in_mid_turn_starts_a_new_decision():
    first = advise(OPENING).best.turn[0]
    request = Request(2, Strength.KEEP_OFF, Pile.D)
    rest = advise(OPENING.after([first, request])).best.turn
    graded = grade_turn(OPENING, [first, request, *rest, END_TURN])
    assert [decision.earlier for decision in graded.decisions] == [(), (first,)]
    assert (graded.loss, graded.grade, graded.best) == (0, Grade.BEST, (first, *rest))


@pytest.mark.slow
def test_a_guess_uses_only_the_number_of_unseen_cards():
    view = read("players: 2\ntops: 30 12 71 90\nhand: 15 33 40 50 66 70 88\ndeck-size: 60").view
    other = plausible_views(view, 5)[-1]
    assert other.unseen != view.unseen and other.deck_size == 60
    advice, again = (advise(each, read_turn("88a 15c"), guessing=True) for each in (view, other))
    assert [(each.turn, each.cards_left) for each in advice.options] == [(e.turn, e.cards_left) for e in again.options]
    assert advice.tried.grade.is_costly and advice.tried.drawbacks and not advice.best.exact
    assert "guess" in coaching.method_label(EN, advice)


def test_request_advice_follows_the_public_rule_and_names_the_seats_own_cards():
    kinds = set()
    for game in play_out(Game.deal(Rules(2), 3), load_bot("planner")).history():
        view = game.view(3 - game.mover)
        advised = advise_requests(view)
        assert tuple(each.request for each in advised) == requests_to_make(view)
        assert advise_requests(game.view()) == ()
        for each in advised:
            assert set(each.cards) <= set(view.hand) and bool(each.cards) == (each.request.strength != Strength.CLEAR)
            assert all(str(card) in coaching.request_words(RU, each) for card in each.cards)
            kinds.add((each.request.strength, each.trick))
    assert len(kinds) >= 3


def test_the_label_explains_a_higher_chance_that_ranks_lower():
    best, second, *_ = (advice := advise(OPENING)).options
    for lead, explained in ((0.02, True), (0.0, False)):
        shown = replace(advice, options=(best, replace(second, win_chance=best.win_chance + lead)))
        assert ("may prefer fewer cards left" in coaching.method_label(EN, shown)) == explained


def test_a_turn_that_wins_as_surely_as_the_coachs_is_not_blamed():
    view = read("players: 1\ntops: 34 51 80 62\nhand: 24 40 55 58 72 90 91 95\nunseen: 35 57 60 77").view
    advice = advise(view, read_turn("40a 55b"))
    assert advice.tried.exact and advice.tried.win_chance == advice.advised.win_chance == 1
    assert coaching.comparison(translator("en"), advice)[0].startswith("About as good")
