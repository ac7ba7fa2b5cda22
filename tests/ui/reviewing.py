"""Review tabs for tests. Each game is graded once for all of them."""

from functools import cache, partial

from tests.ui.tabs import Tab
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.engine.notation import Record, read, to_link, write
from thegame.engine.rules import write_turn
from thegame.ui.review.page import ReviewPage

GAME = play_out(Game.deal(Rules(2), 5), load_bot("greedy"))
LINK = to_link(GAME)


@cache
def _graded(text):
    return review(read(text))


def graded(record=GAME, progress=None):
    return _graded(write(record))


def tab(profile=None, **params):
    return Tab(partial(ReviewPage, reviewer=graded), profile, **params)


def opened(game=GAME, profile=None, **params):
    return tab(profile, g=to_link(game if isinstance(game, Record) else Record.of(game)), **params).answer()


def tried(page, turn):
    return page.lay(write_turn(turn)).press("end-turn").answer()


def pasted(page, text):
    return page.press("paste", text).press("open-pasted")


def marked_turn(page):
    """The cards that the table marks as the better turn."""
    return {card["card"] for card in page.frame["table"]["hand"] if card.get("hint")}
