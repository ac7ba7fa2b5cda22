"""On Fire and house rules."""

import pytest

from tests.tables import staged
from thegame import END_TURN, Game, IllegalMove, ImpossiblePosition, Outcome, Pile, Rules
from thegame.engine.notation import read_turn
from thegame.engine.positions import Draw, follow, position

A, B, C, D = Pile
TOPS = (10, 12, 90, 95)


def played(game, *turns):
    for turn in turns:
        game = game.play_turn(read_turn(turn))
    return game


def pair(**options):
    return staged(TOPS, [(13, 22, 25, 80), (14, 15, 23, 33)], range(40, 60), house_hand_size=4, **options)


def test_fire_is_due_in_the_turn_after_the_one_that_lit_it():
    lit = pair(fire=True).after(read_turn("22a 13b"))
    assert (lit.view().burning, lit.view().due) == ((A,), ())
    assert lit.play(END_TURN).view(1).due == lit.play(END_TURN).view(2).due == (A,)
    assert played(lit, "", "23a 14b").view().burning == ()


def test_ending_a_turn_with_fire_due_is_legal_and_loses():
    game = played(pair(fire=True), "22a 13b").after(read_turn("14b 15b"))
    assert game.outcome is None
    lost = game.play(END_TURN)
    assert lost.outcome == lost.view(1).outcome == Outcome(24, burnt=(A,))
    assert lost.hands == game.hands
    with pytest.raises(IllegalMove, match="over"):
        lost.after(read_turn("23a"))
    with pytest.raises(IllegalMove, match="fire on pile A"):
        follow(game.view(), Draw((42, 43)))


def test_fire_cards_are_plain_cards_without_the_option():
    assert played(pair(), "22a 13b", "14b 15b").outcome is None


def test_its_own_player_may_cover_fire_at_once():
    assert played(pair(fire=True), "22a 25a").view().due == ()


def test_fire_on_fire_has_a_deadline_of_its_own():
    game = played(pair(fire=True), "22a 13b", "33a 14b")
    assert (game.outcome, game.mover, game.due) == (None, 1, (A,))


@pytest.mark.parametrize("others", [[], [(), ()]])
def test_with_nobody_else_to_move_the_next_turn_is_ones_own(others):
    game = staged(TOPS, [(22, 70, 80), *others], fire=True)
    assert played(game, "22a", "80c").outcome == Outcome(1, burnt=(A,))


def test_the_last_card_wins_even_with_fire_due():
    assert played(staged(TOPS, [(22,), (77,)], fire=True), "22a", "77c").outcome.won


def test_a_mover_who_is_stuck_is_stuck_and_not_burnt():
    game = played(staged((70, 98, 3, 4), [(77,), (50,)], fire=True), "77a")
    assert game.outcome == Outcome(1, stuck_seat=2)


def test_house_rules_replace_the_numbers_until_the_deck_is_empty():
    rules = Rules(5, "expert-short", house_hand_size=8, house_minimum=4)
    game = Game.deal(rules, 42)
    assert (game.hands[0], len(game.deck)) == ((9, 22, 39, 42, 43, 63, 77, 84), 58)
    assert (game.view().owed, rules.minimum(0), rules.house) == (4, 1, True)


def test_a_house_rule_that_repeats_the_rule_set_is_none():
    assert Rules(2, house_hand_size=7, house_minimum=2) == Rules(2)
    assert not Rules(2, "expert", house_minimum=3).house


@pytest.mark.parametrize(
    "options", [{"house_hand_size": size} for size in (0, 3, 9, 5.0)] + [{"house_minimum": n} for n in (0, 5, True)]
)
def test_house_rules_have_limits(options):
    with pytest.raises(ImpossiblePosition, match=f"not {next(iter(options.values()))}"):
        Rules(**options)


def test_a_position_says_which_fire_is_due():
    def due(fire=True, **entries):
        return position(Rules(fire=fire), tops=(22, 5, 77, 90), hand=(30, 40), unseen=(), **entries).view.due

    assert due() == due(played=1) == (A, C)
    assert due(played=1, due=[C]) == (C,)
    assert due(fire=False) == ()
    with pytest.raises(ImpossiblePosition, match="Pile B is not burning"):
        due(due=[A, B, C])
    with pytest.raises(ImpossiblePosition, match="must be covered now"):
        due(played=1, due=[])
