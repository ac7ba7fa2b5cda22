"""The chart of who probably holds what, and its reasons."""

from dataclasses import replace

import pytest
from hypothesis import given

from tests.search.test_holdings import after_a_jump
from tests.tables import games, house_rules, quick, view_of
from thegame import Game, Play, Rules
from thegame.language import translator
from thegame.search import Holdings
from thegame.search.holdings import SignKind, signs
from thegame.ui.drawing import holders
from thegame.ui.drawing.holders import holder_rows, read_partners

say = translator("en")


@pytest.fixture(autouse=True)
def ready(monkeypatch):
    monkeypatch.setattr(holders, "is_ready", lambda: True)


def test_a_jump_is_named_and_every_unseen_card_has_a_bar():
    view = after_a_jump()
    rows, reasons = holder_rows(say, read_partners(view), ["Partner", "You"])
    assert "Partner jumped from 20 to 35, so probably does not hold 21–34." in reasons
    assert [row["card"] for row in rows] == list(view.unseen)
    assert "jumped from 20 to 35" in next(row["tip"] for row in rows if row["card"] == 27)


def test_a_request_is_named():
    view = view_of("players: 3 / tops: 47 1 100 100 / hand: 10-15 / gone: 20 47 / requests: 3 careful a")
    assert holder_rows(say, read_partners(view))[1] == [
        "Player 3 has made a request about pile A, so is more likely to hold 48, 49."
    ]


def test_there_is_no_estimate_without_a_clue_or_before_the_search_is_ready(monkeypatch):
    assert read_partners(Game.deal(Rules(2), 1).view()) is None
    assert read_partners(Game.deal(Rules(1), 1).view()) is None
    assert read_partners(replace(after_a_jump(), history=())) is None
    monkeypatch.setattr(holders, "is_ready", lambda: False)
    assert read_partners(after_a_jump()) is None


@pytest.mark.slow
@quick
@given(games(house_rules))
def test_every_reason_is_a_fact_of_the_table(game):
    view = game.view(1)
    moves = {(e.mover, e.tops[e.step.pile], e.step.card) for e in view.history if isinstance(e.step, Play)}
    for sign in signs(Holdings(view)):
        assert set(sign.cards) <= set(view.unseen)
        if sign.kind in (SignKind.JUMPED_OVER, SignKind.SMALLER_STEP):
            assert (sign.seat, sign.top, sign.play) in moves
        if sign.kind == SignKind.JUMPED_OVER:
            assert all(min(sign.top, sign.play) < card < max(sign.top, sign.play) for card in sign.cards)
        if sign.kind == SignKind.ASKED:
            assert (sign.seat, sign.pile) in {(request.seat, request.pile) for request in view.requests}
        if sign.kind == SignKind.TRICK_LEFT:
            assert sign.cards == (sign.pile.backward_card(sign.top),)
