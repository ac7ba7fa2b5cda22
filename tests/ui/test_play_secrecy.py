"""Nothing that the browser gets depends on a hidden card."""

import random
from dataclasses import replace

import pytest

from tests.ui.playing import after_bots, answered, drawn, played_out, press, seat_for
from thegame import Game


def reshuffled(seat, rng):
    """The same public history over another deal: the cards that the viewer has not seen change places."""
    game = seat.table.game
    hidden = [*game.view(seat.number).unseen, *(seat.view.hand if seat.covered else ())]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other = Game.deal(game.rules, deck=[swap.get(card, card) for card in game.order], first=game.first)
    record = replace(seat.table.record, game=other.after(game.steps))
    return replace(seat, table=replace(seat.table, record=record))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_reshuffling_hidden_cards_changes_nothing_that_the_browser_gets(seed):
    rng = random.Random(seed)
    begun = played_out(seat_for(1 + seed % 5, seed, bots={} if seed % 4 == 3 else None), turns=1 + seed % 4)
    for seat in (begun, after_bots(begun), press(after_bots(begun), "look", str(begun.table.game.mover))):
        twin = reshuffled(seat, rng)
        assert twin.table.game.order != seat.table.game.order
        for action, value in [("hint", "")] * 3 + [("why", ""), ("sheet", "share"), ("sheet", "new")]:
            seat, twin = (answered(press(each, action, value)) for each in (seat, twin))
            assert drawn(seat) == drawn(twin)
