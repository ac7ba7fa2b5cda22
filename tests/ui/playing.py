"""Opening the Play page at a known deal, and playing on."""

from functools import partial

from tests.ui.tabs import Tab
from thegame import Game, Play, Rules
from thegame.bots import load_bot
from thegame.coach import advise
from thegame.engine.notation import Record, to_link
from thegame.ui.play.page import PlayPage


def table_for(players=2, seed=42, *, bots=None, advisor=advise, **params):
    """Seed 42 deals seat 1 of two the cards 9 39 42 43 63 77 84."""
    bots = dict.fromkeys(range(2, players + 1), "planner") if bots is None else bots
    record = Record.of(Game.deal(Rules(players), seed), bots=bots, extras={} if bots else {"hot-seat": "on"})
    return Tab(partial(PlayPage, advisor=advisor), g=to_link(record), **params)


def after_bots(tab):
    while tab.state.table.moving_bot:
        tab.answer().press("tick")
    return tab


def played_out(tab, turns=200):
    """The people play as the greedy bot does."""
    for _ in range(turns):
        if after_bots(tab).state.table.over:
            break
        tab.press("look", tab.state.table.game.mover)
        while not tab.state.table.over and isinstance(step := load_bot("greedy").choose(tab.state.view), Play):
            tab.lay(str(step))
        tab.press("end-turn")
    return tab
