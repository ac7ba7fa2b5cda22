"""What holds in every game."""

from random import Random

from hypothesis import given

from tests.tables import games, quick, reshuffled
from thegame import END_TURN, IllegalMove, Pile, Play
from thegame.engine.following import Draw, follow
from thegame.engine.positions import Position, position


@quick
@given(games())
def test_cards_are_conserved(game):
    for each in game.history():
        played = [step.card for step in each.steps if isinstance(step, Play)]
        assert sorted([*played, *each.deck, *sum(each.hands, ())]) == list(range(2, 100))
    assert game.view().gone == tuple(sorted(played))


@quick
@given(games())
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
@given(games())
def test_a_view_does_not_depend_on_hidden_cards(game):
    for seat in game.rules.seats:
        assert reshuffled(game, seat, Random(seat)).view(seat) == game.view(seat)


@quick
@given(games())
def test_following_from_one_seat_keeps_step_with_the_game(game):
    seat, history = game.rules.players, list(game.history())
    view = history[0].view(seat)
    for before, step, after in zip(history, game.steps, history[1:], strict=False):
        drawn = set(after.hands[seat - 1]) - set(before.hands[seat - 1])
        view = follow(view, Draw(tuple(drawn)) if step is END_TURN and drawn else step)
        assert view == after.view(seat)


@quick
@given(games())
def test_no_position_of_a_real_game_is_called_impossible(game):
    for each in list(game.history())[::-3]:
        for seat in {each.mover, 1}:
            known = Position.of(each.view(seat))
            entries = {name: getattr(known, name) for name in ("tops", "hand", "others", "played", "requests", "mover")}
            assert position(known.rules, unseen=known.unseen, **entries) == known
