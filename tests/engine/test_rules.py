"""The rulebook, sentence by sentence."""

import pytest

from tests.tables import staged, view_of
from thegame import END_TURN, Game, GameError, IllegalMove, Outcome, Pile, Play, Request, Rules, Strength
from thegame.engine.asking import requests_to_make, wish
from thegame.engine.notation import read_turn as turn
from thegame.engine.rules import RULE_SETS, write_turn


def test_a_seed_deals_the_same_cards_for_ever():
    game = Game.deal(Rules(2), 42)
    assert game.order[:14] == (84, 39, 42, 63, 77, 9, 43, 22, 36, 66, 54, 48, 2, 90)
    assert game.hands == ((9, 39, 42, 43, 63, 77, 84), (2, 22, 36, 48, 54, 66, 90))
    assert game.deck == game.order[14:]


@pytest.mark.parametrize(
    ("name", "minimum", "sizes"),
    [("standard", 2, [8, 7, 6, 6, 6]), ("expert", 3, [8, 7, 6, 6, 6]), ("expert-short", 3, [7, 6, 5, 5, 5])],
)
def test_hands_and_minimums(name, minimum, sizes):
    for players, size in enumerate(sizes, 1):
        view = Game.deal(Rules(players, name), 1).view()
        assert (view.hand_sizes, view.owed, view.deck_size) == ((size,) * players, minimum, 98 - size * players)


@pytest.mark.parametrize(
    "deal",
    [
        lambda: Rules(0),
        lambda: Rules(6),
        lambda: Rules(name="easy"),
        lambda: Game.deal(Rules()),
        lambda: Game.deal(Rules(), -1),
        lambda: Game.deal(Rules(), 2**63),
        lambda: Game.deal(Rules(2), 1, first=3),
        lambda: Game.deal(Rules(), deck=range(2, 99)),
        lambda: Game.deal(Rules(), 1, deck=range(2, 100)),
    ],
)
def test_impossible_deals_are_refused(deal):
    with pytest.raises(GameError):
        deal()


def test_the_team_chooses_who_starts_without_changing_the_hands():
    game = Game.deal(Rules(3), 5, first=3)
    assert (game.mover, game.hands) == (3, Game.deal(Rules(3), 5).hands)


def test_both_end_cards_open_any_pile():
    assert write_turn(staged((1, 1, 100, 100), [(2, 99)]).view().legal) == "2a 2b 2c 2d 99a 99b 99c 99d"


def test_only_exactly_ten_back_fits():
    assert write_turn(view_of("tops: 98 81 3 22/hand: 31-33 70-72/unseen:").legal) == "32d 71b"


def test_backward_tricks_chain_within_a_turn():
    game = staged((45, 99, 2, 3), [(28, 38, 48, 70)]).after(turn("48a 38a 28a"))
    assert game.tops[Pile.A] == 28


def test_a_trick_may_be_the_only_move():
    view = view_of("tops: 96 99 2 5/hand: 15 44/unseen:")
    assert (view.outcome, write_turn(view.legal)) == (None, "15d")


@pytest.mark.parametrize(("name", "full"), list(zip(RULE_SETS, (2, 3, 3), strict=True)))
def test_the_minimum_falls_only_when_the_deck_is_empty(name, full):
    assert staged((5, 6, 90, 91), [(20, 21, 22)], [50], name).view().owed == full
    assert staged((5, 6, 90, 91), [(20, 21, 22)], [], name).view().owed == 1


def test_whoever_played_draws_back_to_a_full_hand():
    start = Game.deal(Rules(2), 42)
    game = start.after(turn("9a 39a 84c"))
    assert game.deck == start.deck
    game = game.play(END_TURN)
    assert game.hands == (tuple(sorted((42, 43, 63, 77, *start.deck[:3]))), start.hands[1])
    assert (game.mover, game.played, game.deck) == (2, 0, start.deck[3:])


def test_a_short_deck_gives_what_it_has():
    game = staged((5, 6, 90, 91), [range(20, 28)], [50]).play_turn(turn("20a 21a"))
    assert (game.hands, game.deck) == (((22, 23, 24, 25, 26, 27, 50),), ())
    assert len(game.play_turn(turn("22a")).hands[0]) == 6


def test_empty_hands_are_skipped_and_the_last_player_goes_on_alone():
    game, movers = staged((5, 6, 90, 91), [(20,), (), (), (21, 22, 23)]), []
    for play in turn("20a 21a 22a 23a"):
        movers.append(game.mover)
        game = game.play_turn((play,))
    assert (movers, game.outcome) == ([1, 4, 4, 4], Outcome(0))


def test_nobody_passes_and_the_mover_alone_decides_a_loss():
    game = staged((95, 96, 6, 7), [(40, 41), (97,)])
    assert game.outcome == Outcome(3, stuck_seat=1)
    with pytest.raises(IllegalMove, match="over"):
        game.play(END_TURN)


def test_the_one_playable_card_of_two_counts():
    game = staged((95, 96, 6, 7), [(40, 41, 98)], [50])
    assert game.outcome is None
    assert game.play(Play(98, Pile.B)).outcome == Outcome(3, 1)


def test_a_first_card_may_open_a_place_for_the_second():
    game = staged((95, 99, 6, 7), [(16, 12, 50)], [51])
    assert write_turn(game.view().legal) == "16c"
    assert game.play_turn(turn("16c 12c")).tops == (95, 99, 12, 7)


def test_being_unable_to_go_beyond_the_minimum_is_no_loss():
    assert staged((95, 96, 6, 7), [(40, 97, 98)], [99]).play_turn(turn("97a 98a")).outcome is None


def test_the_last_card_wins_at_once():
    assert staged((95, 96, 6, 7), [(2,), ()]).play(Play(2, Pile.C)).outcome.won


@pytest.mark.parametrize(("left", "almost"), [(0, False), (1, True), (9, True), (10, False)])
def test_almost_a_win(left, almost):
    assert Outcome(left).almost_won is almost


def test_a_card_taken_back_no_longer_counts():
    start = Game.deal(Rules(), 42)
    undone = start.after(turn("9a 84c")).rewound(1)
    assert undone == start.play(Play(9, Pile.A))
    with pytest.raises(IllegalMove, match="1 of at least 2"):
        undone.play(END_TURN)


def test_a_new_deal_starts_clean():
    played = Game.deal(Rules(2), 42).after([Request(2, Strength.CAREFUL, Pile.B), Play(9, Pile.A)])
    assert played.rewound() == Game.deal(Rules(2), 42)


@pytest.mark.parametrize(
    "step", [Play(9, -1), Play(9, 4), Play(9, "a"), Play(10, 0), Request(2, "please", 0), "9a", None]
)
def test_nonsense_steps_get_a_clear_refusal(step):
    with pytest.raises(IllegalMove):
        Game.deal(Rules(2), 42).play(step)


def test_a_refusal_says_what_the_pile_accepts():
    with pytest.raises(IllegalMove, match="above 63, or exactly 53"):
        Game.deal(Rules(), 42).after(turn("63a 9a"))


def test_requests_replace_each_other_lapse_and_never_bind():
    game = Game.deal(Rules(3), 42)
    asked = [Request(2, Strength.CAREFUL, Pile.A), Request(2, Strength.KEEP_OFF, Pile.A)]
    asked += [Request(seat, Strength.CAREFUL, Pile.D) for seat in (2, 3)]
    game = game.after(asked)
    assert game.requests == tuple(asked[1:])
    assert game.play(Request(3, Strength.CLEAR, Pile.D)).requests == tuple(asked[1:3])
    game = game.after(turn("9a 39a"))
    assert game.requests == tuple(asked[2:])
    assert game.play(END_TURN).requests == (asked[3],)


@pytest.mark.parametrize(
    ("game", "seat", "cause"),
    [
        (Game.deal(Rules(2), 1), 1, "is to move"),
        (Game.deal(Rules(2), 1), 3, "no player 3"),
        (Game.deal(Rules(2, requests=False), 1), 2, "without requests"),
        (staged((5, 6, 90, 91), [(20,), ()]), 2, "no cards"),
    ],
)
def test_who_may_not_ask(game, seat, cause):
    with pytest.raises(IllegalMove, match=cause):
        game.play(Request(seat, Strength.CAREFUL, Pile.A))


@pytest.mark.parametrize(
    ("hand", "strength"),
    [({30}, "keep-off"), ({34, 44}, "keep-off"), ({45, 50}, "keep-off"), ({50}, "careful"), ({60, 29}, "clear")],
)
def test_the_public_rule_for_asking_is_the_same_in_both_directions(hand, strength):
    live = hand | {45, 50, 60}
    assert wish(Pile.A, 40, hand, live) == strength
    assert wish(Pile.C, 61, {101 - card for card in hand}, {101 - card for card in live}) == strength


def test_a_standing_request_is_not_repeated():
    game = staged((40, 99, 2, 3), [(60, 61), (30,)])
    (request,) = requests_to_make(game.view(2))
    assert request == Request(2, Strength.KEEP_OFF, Pile.A)
    assert requests_to_make(game.play(request).view(2)) == ()
