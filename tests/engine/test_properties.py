"""What holds in every game."""

from dataclasses import replace
from random import Random

from hypothesis import given

from tests.tables import games, house_rules, quick, reshuffled
from thegame import END_TURN, Game, IllegalMove, Pile, Play
from thegame.engine.positions import Draw, Position, follow, position


@quick
@given(games(house_rules))
def test_cards_are_conserved(game):
    for each in game.history():
        played = [step.card for step in each.steps if isinstance(step, Play)]
        assert sorted([*played, *each.deck, *sum(each.hands, ())]) == list(range(2, 100))
    assert game.view().gone == tuple(sorted(played))


@quick
@given(games(house_rules))
def test_the_legal_plays_are_those_that_are_accepted(game):
    accepted = []
    for play in (Play(card, pile) for card in game.hands[game.mover - 1] for pile in Pile):
        try:
            game.play(play)
        except IllegalMove:
            continue
        accepted.append(play)
    assert tuple(accepted) == game.view().legal


@quick
@given(games(house_rules))
def test_a_view_does_not_depend_on_hidden_cards(game):
    for seat in game.rules.seats:
        assert reshuffled(game, seat, Random(seat)).view(seat) == game.view(seat)


@quick
@given(games(house_rules))
def test_the_history_is_every_step_with_the_table_before_it(game):
    states, turn = list(game.history()), 1
    for event, before, after in zip(game.view().history, states[:-1], states[1:], strict=True):
        held, drawn = len(before.hands[before.mover - 1]), len(before.deck) - len(after.deck)
        table = (before.tops, held, before.view().owed, before.due, before.requests)
        assert event == (turn, before.mover, after.steps[-1], *table, drawn)
        turn += event.step is END_TURN


@quick
@given(games(house_rules))
def test_the_history_is_outside_equality_and_the_same_whatever_is_hidden(game):
    view = game.view()
    assert view in {replace(view, history=())}
    assert "history" not in repr(view)
    shown = {step.card for step in game.steps if isinstance(step, Play)}
    hidden = iter([card for card in reversed(game.order) if card not in shown])
    other = Game.deal(
        game.rules, deck=[card if card in shown else next(hidden) for card in game.order], first=game.first
    )
    assert other.after(game.steps).view().history == view.history


@quick
@given(games(house_rules))
def test_a_game_burns_just_when_a_fire_card_has_outlasted_two_ends_of_turn(game):
    ends_outlasted = {}
    for step in game.steps:
        assert 2 not in ends_outlasted.values()
        if step is END_TURN:
            ends_outlasted = {pile: ends + 1 for pile, ends in ends_outlasted.items()}
        elif isinstance(step, Play):
            ends_outlasted.pop(step.pile, None)
            if game.rules.fire and step.card % 11 == 0 and 20 < step.card < 80:
                ends_outlasted[step.pile] = 0
    burnt = game.outcome.burnt if game.outcome else ()
    assert set(burnt) == {pile for pile, ends in ends_outlasted.items() if ends == 2}


@quick
@given(games(house_rules))
def test_following_from_one_seat_keeps_step_with_the_game(game):
    seat, history = game.rules.players, list(game.history())
    view = history[0].view(seat)
    for before, step, after in zip(history, game.steps, history[1:], strict=False):
        drawn = set(after.hands[seat - 1]) - set(before.hands[seat - 1])
        view = follow(view, Draw(tuple(drawn)) if step is END_TURN and drawn else step)
        assert view == after.view(seat)
    assert view.history == game.view().history


@quick
@given(games(house_rules))
def test_no_position_of_a_real_game_is_called_impossible(game):
    for each in list(game.history())[::-3]:
        for seat in {each.mover, 1}:
            known = Position.of(each.view(seat))
            entries = {name: getattr(known, name) for name in ("tops", "hand", "others", "played", "requests", "mover")}
            assert position(known.rules, unseen=known.unseen, due=known.due, **entries) == known
