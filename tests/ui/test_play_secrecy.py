"""Nothing that the browser gets depends on a hidden card."""

import random
from dataclasses import replace

import pytest

from tests.ui.playing import after_bots, played_out, table_for
from thegame import Game


def reshuffled(tab, rng):
    """The same public history over another deal: the cards that the viewer has not seen change places."""
    seat, game = tab.state, tab.state.table.game
    hidden = [*game.view(seat.number).unseen, *(seat.view.hand if seat.covered else ())]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other = Game.deal(game.rules, deck=[swap.get(card, card) for card in game.order], first=game.first)
    record = replace(seat.table.record, game=other.after(game.steps))
    tab.loop.state = replace(seat, table=replace(seat.table, record=record))
    return tab


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_reshuffling_hidden_cards_changes_nothing_that_the_browser_gets(seed):
    def at(moment):
        tab = played_out(table_for(1 + seed % 5, seed, bots={} if seed % 4 == 3 else None), turns=1 + seed % 4)
        mover = tab.state.table.game.mover
        if moment != "my turn has ended":
            after_bots(tab)
        return tab.press("look", mover) if moment == "the mover looks" else tab

    rng = random.Random(seed)
    for moment in ("my turn has ended", "the bots have played", "the mover looks"):
        tab, twin = at(moment), reshuffled(at(moment), rng)
        for action, value in [("hint", "")] * 3 + [("why", ""), ("sheet", "share"), ("sheet", "new")]:
            assert tab.send(action, value).frame == twin.send(action, value).frame
            assert twin.state.table.game.order != tab.state.table.game.order
